//! Passing over waiting loops changes nothing: each run is compared with one that is watched instruction by instruction.

use dhr_machine::{Scanner, Timing};
use dhr_opcodes::{Mnemonic::*, Mode::*, OPCODES};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use crate::*;

/// Counts the instructions that it is shown.
struct Tally {
    seen: u64,
    can_miss_waiting: bool,
}

impl Observer for Tally {
    fn can_miss_waiting(&self) -> bool {
        self.can_miss_waiting
    }

    fn before(&mut self, _: Registers, _: Location, _: u64) -> bool {
        self.seen += 1;
        false
    }
}

/// A loop that goes back by `branch` until it falls through, and then starts again.
fn loop_of(body: &[Line], branch: Mnemonic) -> Machine {
    let size: u16 = body.iter().map(|line| line.1.size()).sum();
    let back = (branch, Relative, 0xFE - size);
    let mut machine = machine(
        &[
            body,
            &[back, (Inc, ZeroPage, 0x80), (Jmp, Absolute, ORIGIN)],
        ]
        .concat(),
    );
    // The handler counts interrupts and acknowledges timer 1.
    poke(
        &mut machine,
        Bank::Main,
        IRQ_HANDLER,
        &[0xE6, 0x11, 0x2C, 0x04, 0xC4, 0x40],
    );
    machine
}

/// Gives the share of the instructions that were really run, in percent.
fn assert_passing_over_changes_nothing(mut quick: Machine, slice: u64) -> u64 {
    let mut slow = quick.clone();
    let mut scanners = [Scanner::new(&quick), Scanner::new(&slow)];
    let mut tallies = [true, false].map(|can_miss_waiting| Tally {
        seen: 0,
        can_miss_waiting,
    });
    for until in (0..8 * Timing::Ntsc.cycles_per_frame()).step_by(slice as usize) {
        quick.run(until, &mut tallies[0], Some(&mut scanners[0]));
        slow.run(until, &mut tallies[1], Some(&mut scanners[1]));
        assert_eq!(quick, slow);
        assert!(scanners[0].frame() == scanners[1].frame());
    }
    100 * tallies[0].seen / tallies[1].seen
}

#[test]
fn the_usual_waiting_loops_are_mostly_passed_over() {
    let loops: [(&[Line], Mnemonic); 7] = [
        (&[], Bra),
        (&[(Lda, Absolute, 0xC000)], Bpl),
        (&[(Inc, ZeroPage, 0x4E), (Bit, Absolute, 0xC000)], Bpl),
        (&[(Lda, Absolute, 0xC019)], Bmi),
        (&[(Dex, Implied, 0)], Bne),
        (&[(Nop, Implied, 0), (Iny, Implied, 0)], Bne),
        (&[(Sec, Implied, 0), (Sbc, Immediate, 1)], Bne),
    ];
    for (body, branch) in loops {
        let share = assert_passing_over_changes_nothing(loop_of(body, branch), 20_000);
        assert!(share < 70, "{body:?}: {share}%");
    }
}

#[test]
fn a_key_is_noticed_wherever_in_the_loop_it_arrives() {
    for cycle in 100..112 {
        let mut machine = loop_of(&[(Inc, ZeroPage, 0x4E), (Bit, Absolute, 0xC000)], Bpl);
        machine.run(cycle, &mut (), None);
        machine.press(b'K');
        // A machine that has just been restored traces at once.
        assert_passing_over_changes_nothing(at_cycle(&machine, machine.cycles()), 20_000);
    }
}

/// Mostly what waiting loops are made of, with some of everything else, and all of it on the same few addresses.
fn instruction() -> impl Strategy<Value = Line> {
    let usual = vec![
        (Inx, Implied),
        (Dex, Implied),
        (Iny, Implied),
        (Dey, Implied),
        (Inc, Accumulator),
        (Dec, Accumulator),
        (Inc, ZeroPage),
        (Dec, Absolute),
        (Inc, AbsoluteX),
        (Sbc, Immediate),
        (Sec, Implied),
        (Lda, Absolute),
        (Bit, Absolute),
        (Sta, Absolute),
    ];
    let others: Vec<_> = OPCODES
        .iter()
        .filter(|opcode| !matches!(opcode.mnemonic, Brk | Jmp | Jsr | Rti | Rts | Reserved))
        .map(|opcode| (opcode.mnemonic, opcode.mode))
        .collect();
    let addresses = vec![
        0, 1, 1, 0x11, 0x401, 0x6001, 0xC000, 0xC010, 0xC019, 0xC061, 0xC404, 0xD001,
    ];
    (
        prop_oneof![select(usual), select(others)],
        select(addresses),
    )
        .prop_map(|((mnemonic, mode), address)| (mnemonic, mode, address))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_short_loop_ends_up_the_same(
        body in vec(instruction(), 0..4),
        branch in select(vec![Bne, Bne, Beq, Bpl, Bmi, Bcs, Bcc, Bvc, Bra]),
        [a, x, y, p, timer, switches] in any::<[u8; 6]>(),
        slice in 3000..40_000_u64,
    ) {
        let mut machine = loop_of(&body, branch);
        edit_registers(&mut machine, |registers| *registers = Registers { a, x, y, p, ..*registers });
        machine.type_keys(b"KEYS");
        if switches < 128 {
            for (address, value) in [(0xC40B, 0x40), (0xC40E, 0xC0), (0xC405, timer)] {
                machine.touch(address, Some(value));
            }
        }
        machine.set_switch(Switch::RamWrt, switches % 8 == 0);
        assert_passing_over_changes_nothing(machine, slice);
    }
}
