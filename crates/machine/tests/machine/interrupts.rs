//! When the CPU takes a card's interrupt, with a Mockingboard's timer as the source.

use dhr_opcodes::{Mnemonic::*, Mode::*};

use crate::*;

const LINE_IS_LOW: u8 = 0;

/// About to run `program`, with timer 1 started from `count` in cycle 0 and its interrupt enabled.
fn timed(program: &[Line], count: u8, masked: bool) -> Machine {
    let mut machine = machine(program);
    edit_registers(&mut machine, |registers| {
        registers.p = u8::from(masked) << 2;
    });
    for (address, value) in [(0xC40E, 0xC0), (0xC404, count), (0xC405, 0)] {
        machine.touch(address, Some(value));
    }
    machine
}

#[derive(Debug, Default, PartialEq)]
struct Taken {
    from: u16,
    cycle: u64,
}

impl Observer for Taken {
    fn interrupt(&mut self, from: u16, to: u16, _: Location, _: u8, cycle: u64) -> bool {
        assert_eq!(to, IRQ_HANDLER);
        *self = Self { from, cycle };
        true
    }
}

/// The first interrupt, which must be the same in one run as in single steps.
fn first_interrupt(machine: &mut Machine) -> Option<Taken> {
    let (mut stepped, mut taken) = (machine.clone(), Taken::default());
    let stopped = machine.run(100, &mut taken, None);
    while stepped.cycles() < machine.cycles() {
        let is_due = stepped.is_interrupt_due();
        assert_eq!(
            is_due,
            stepped.run(stepped.cycles() + 1, &mut Taken::default(), None)
        );
    }
    assert_eq!(stepped, *machine);
    stopped.then_some(taken)
}

fn then_nops(start: &[Line]) -> Vec<Line> {
    [start, &[(Nop, Implied, 0); 60]].concat()
}

#[test]
fn a_line_that_falls_in_an_instruction_s_last_cycle_waits_for_the_next() {
    // A count of N pulls the line in cycle N + 2.
    for (count, cycle) in [(8, 12), (9, 14), (10, 14)] {
        let mut machine = timed(&then_nops(&[]), count, false);
        let from = ORIGIN + cycle as u16 / 2;
        assert_eq!(first_interrupt(&mut machine), Some(Taken { from, cycle }));
        assert_eq!(
            (machine.cycles(), machine.instructions()),
            (cycle + 7, cycle / 2 + 1)
        );
        assert_eq!(
            [0x1FD, 0x1FE].map(|at| machine.peek(at)),
            [0x20, from as u8]
        );
    }
}

#[test]
fn one_more_instruction_runs_after_cli_or_plp() {
    for unmask in [Cli, Plp] {
        let program = then_nops(&[(Bit, Absolute, 0), (Nop, Implied, 0), (unmask, Implied, 0)]);
        let taken = first_interrupt(&mut timed(&program, LINE_IS_LOW, true));
        assert_eq!(taken.unwrap().from, ORIGIN + 6);
    }
}

#[test]
fn an_interrupt_comes_straight_after_sei_and_stacks_the_flag_set() {
    let mut machine = timed(
        &then_nops(&[(Bit, Absolute, 0), (Cli, Implied, 0), (Sei, Implied, 0)]),
        LINE_IS_LOW,
        true,
    );
    assert_eq!(first_interrupt(&mut machine).unwrap().from, ORIGIN + 5);
    assert_eq!(machine.peek(0x1FD) & 4, 4);
}

#[test]
fn rti_unmasks_at_once() {
    let mut machine = timed(&[(Bit, Absolute, 0), (Rti, Implied, 0)], LINE_IS_LOW, true);
    poke(&mut machine, Bank::Main, 0x100, &[0, 0x34, 0x12]);
    assert_eq!(
        first_interrupt(&mut machine),
        Some(Taken {
            from: 0x1234,
            cycle: 10
        })
    );
}

#[test]
fn a_masked_or_acknowledged_interrupt_is_not_taken() {
    assert_eq!(
        first_interrupt(&mut timed(&then_nops(&[]), LINE_IS_LOW, true)),
        None
    );
    let program = then_nops(&[(Bit, Absolute, 0xC404), (Cli, Implied, 0)]);
    assert_eq!(
        first_interrupt(&mut timed(&program, LINE_IS_LOW, true)),
        None
    );
}

#[test]
fn a_timer_that_is_started_during_a_run_cuts_it_short() {
    let mut machine = timed(&then_nops(&[(Stz, Absolute, 0xC405)]), 200, false);
    machine.touch(0xC406, Some(9));
    assert_eq!(first_interrupt(&mut machine).unwrap().cycle, 3 + 9 + 4);
}
