//! Guest code made at random, most of it aimed at `$C000-$CFFF` and the screens.

use dhr_machine::{Scanner, State, Timing};
use dhr_opcodes::OPCODES;
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use crate::*;

fn instruction(address: impl Strategy<Value = u16>, jumps: bool) -> impl Strategy<Value = Line> {
    use Mnemonic::{Brk, Jmp, Jsr, Rti, Rts};
    let stays = |opcode: &dhr_opcodes::Opcode| {
        opcode.mode != Mode::Relative && !matches!(opcode.mnemonic, Brk | Jmp | Jsr | Rti | Rts)
    };
    let opcodes: Vec<_> = OPCODES
        .into_iter()
        .filter(|opcode| jumps || stays(opcode))
        .collect();
    (prop::sample::select(opcodes), address)
        .prop_map(|(opcode, address)| (opcode.mnemonic, opcode.mode, address))
}

fn looping(mut program: Vec<Line>) -> Machine {
    program.push((Mnemonic::Jmp, Mode::Absolute, ORIGIN));
    machine(&program)
}

/// Stopping after every instruction keeps the scanner level with the beam, so it checks the lazy one.
fn assert_slicing_changes_nothing(mut whole: Machine) {
    let mut stepped = whole.clone();
    let (mut lazy, mut eager) = (Scanner::new(&whole), Scanner::new(&whole));
    let mut unwatched = whole.clone();
    for end in [
        Timing::Ntsc.cycles_per_frame() / 3,
        3 * Timing::Ntsc.cycles_per_frame(),
    ] {
        whole.run(end, &mut (), Some(&mut lazy));
        while stepped.cycles() < end {
            stepped.run(stepped.cycles() + 1, &mut (), Some(&mut eager));
        }
        events(&mut unwatched, end);
        assert_eq!((&whole, &whole), (&stepped, &unwatched));
        assert!(lazy.frame() == eager.frame());
        assert_eq!(Machine::from(State::from(&whole)), whole);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn code_that_touches_the_hardware_runs_the_same_however_it_is_sliced(
        program in vec(instruction(prop_oneof![0xC000..0xC100_u16, 0xC000..0xD000_u16, any::<u16>()], true), 1..200),
    ) {
        assert_slicing_changes_nothing(looping(program));
    }

    #[test]
    fn a_byte_that_never_rests_is_caught_as_the_beam_passes(address in prop_oneof![0x400..0xC00_u16, 0x2000..0x6000_u16]) {
        let mut machine = looping(vec![(Mnemonic::Inc, Mode::Absolute, address)]);
        machine.set_switch(Switch::Text, address < 0x2000);
        machine.set_switch(Switch::Hires, true);
        machine.set_switch(Switch::Page2, matches!(address, 0x800..0xC00 | 0x4000..));
        assert_slicing_changes_nothing(machine);
    }

    #[test]
    fn code_that_draws_shows_the_same_however_it_is_sliced(
        switches in prop::sample::subsequence(&[Switch::Hires, Switch::Mixed, Switch::Page2, Switch::Store80], 0..4),
        program in vec(instruction(prop_oneof![9 => 0x400..0xC00_u16, 9 => 0x2000..0x5F00_u16, 1 => 0xC050..0xC060_u16], false), 1..200),
    ) {
        let mut machine = looping(program);
        show(&mut machine, &switches);
        assert_slicing_changes_nothing(machine);
    }
}
