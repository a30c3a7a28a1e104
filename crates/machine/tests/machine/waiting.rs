//! Passing over waiting loops changes nothing: each run is compared with one that is watched instruction by instruction.

use dhr_disk::{Disk, Drive};
use dhr_machine::{Scanner, Timing};
use dhr_opcodes::{Mnemonic::*, Mode::*, OPCODES};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use crate::*;

/// Counts the instructions that it is shown.
struct Tally {
    seen: u64,
    can_miss: bool,
}

impl Observer for Tally {
    fn can_miss(&self, _: u16) -> bool {
        self.can_miss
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
    let mut tallies = [true, false].map(|can_miss| Tally { seen: 0, can_miss });
    for until in (0..8 * Timing::Ntsc.cycles_per_frame()).step_by(slice as usize) {
        quick.run(until, &mut tallies[0], Some(&mut scanners[0]));
        slow.run(until, &mut tallies[1], Some(&mut scanners[1]));
        assert_eq!(quick, slow);
        assert!(scanners[0].frame() == scanners[1].frame());
    }
    100 * tallies[0].seen / tallies[1].seen
}

#[test]
fn the_usual_waiting_loops_are_passed_over() {
    let loops: [(&[Line], Mnemonic); 11] = [
        (&[], Bra),
        (&[(Lda, Absolute, 0xC000)], Bpl),
        (&[(Inc, ZeroPage, 0x4E), (Bit, Absolute, 0xC000)], Bpl),
        (&[(Lda, Absolute, 0xC019)], Bmi),
        (&[(Dex, Implied, 0)], Bne),
        (&[(Nop, Implied, 0), (Iny, Implied, 0)], Bne),
        (&[(Iny, Implied, 0)], Bne),
        (&[(Dec, Accumulator, 0)], Bne),
        (&[(Sbc, Immediate, 1)], Bne),
        (
            &[(Dex, Implied, 0), (Bne, Relative, 0), (Dey, Implied, 0)],
            Bne,
        ),
        (&[(Sec, Implied, 0), (Sbc, Immediate, 1)], Bne),
    ];
    for (body, branch) in loops {
        let share = assert_passing_over_changes_nothing(loop_of(body, branch), 20_000);
        assert!(share < 85, "{body:?}: {share}%");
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

/// Reads nibbles for ever, with some work after each, and keeps their sum.
fn reading_disk(
    poll: Line,
    work: &[Line],
    seed: u64,
    ticks_per_cell: u8,
    half_tracks: u16,
) -> Machine {
    let sum = [(Adc, ZeroPage, 0x10), (Sta, ZeroPage, 0x10)];
    let mut machine = loop_of(
        &[
            &[(Ldx, Immediate, 0x60), poll, (Bpl, Relative, 0xFB)],
            &sum[..],
            work,
        ]
        .concat(),
        Bra,
    );
    let image: Vec<u8> = (0..143_360)
        .map(|at: u64| (at.wrapping_mul(seed | 1) >> 23) as u8)
        .collect();
    let mut disk = Disk::from_image(&image, "dsk").unwrap();
    disk.floppy_mut().unwrap().ticks_per_cell = ticks_per_cell;
    machine.slots_mut().insert(Drive::Floppy1, disk);
    machine.touch(0xC0E9, None);
    // Between two tracks there is only noise.
    for magnet in 0..half_tracks {
        machine.touch(0xC0E3 + 2 * magnet, None);
    }
    machine
}

#[test]
fn the_wait_for_a_nibble_is_passed_over() {
    let machine = reading_disk((Lda, AbsoluteX, 0xC08C), &[], 1, 32, 0);
    let share = assert_passing_over_changes_nothing(machine, 20_000);
    assert!(share < 70, "{share}%");
}

#[test]
fn an_instruction_that_the_observer_wants_is_never_missed() {
    struct Visits {
        address: u16,
        count: u64,
    }
    impl Observer for Visits {
        fn can_miss(&self, pc: u16) -> bool {
            pc != self.address
        }
        fn before(&mut self, registers: Registers, _: Location, _: u64) -> bool {
            self.count += u64::from(registers.pc == self.address);
            false
        }
    }
    let delays: [&[Line]; 2] = [
        &[(Dex, Implied, 0)],
        &[(Dex, Implied, 0), (Nop, Implied, 0)],
    ];
    for (delay, cycles) in delays.into_iter().zip([5, 7]) {
        for address in [ORIGIN, ORIGIN + 1] {
            let mut visits = Visits { address, count: 0 };
            loop_of(delay, Bne).run(200 * cycles, &mut visits, None);
            assert_eq!(visits.count, 200);
        }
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

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_loop_that_reads_a_disk_ends_up_the_same(
        poll in select(vec![(Lda, AbsoluteX, 0xC08C), (Lda, Absolute, 0xC0EC), (Ldy, AbsoluteX, 0xC08C), (Ldx, Absolute, 0xC0EC)]),
        work in vec(select(vec![(Nop, Implied, 0), (Inc, ZeroPage, 0x11), (Bit, Absolute, 0xC0ED), (Bit, Absolute, 0xC0E8)]), 0..3),
        seed in any::<u64>(),
        ticks_per_cell in select(vec![32, 32, 28, 16, 64]),
        half_tracks in 0..2_u16,
        slice in 50..20_000_u64,
    ) {
        assert_passing_over_changes_nothing(reading_disk(poll, &work, seed, ticks_per_cell, half_tracks), slice);
    }
}
