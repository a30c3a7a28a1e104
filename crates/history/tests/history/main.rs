use std::sync::Arc;

use dhr_history::{History, Input, Mark, Marks, State, Watch};
use dhr_machine::{Bank, Location, Machine, Registers, Roms};

/// `INC $06`, `STZ $07`, and a branch back.
const PROGRAM: [u8; 6] = [0xE6, 0x06, 0x64, 0x07, 0x80, 0xFA];
const LAP: u64 = 5 + 3 + 3;

fn main_ram(address: u16) -> Location {
    Location::new(Bank::Main, address)
}

fn counting() -> History {
    let roms = Roms {
        system: Arc::new([0; _]),
        video: Arc::new([0; _]),
        disk_ii: [0; _],
        block: [0; _],
        ..Roms::default()
    };
    let mut history = History::new(State::new(Machine::new(roms), None));
    history.apply(Input::Store((0x300..).map(main_ram).zip(PROGRAM).collect()));
    history.apply(Input::Registers(Registers {
        pc: 0x300,
        ..Registers::default()
    }));
    history
}

fn seek(history: &mut History, cycle: u64) {
    history.approach(cycle, |state| state.machine.cycles());
    while history.cycles() < cycle {
        history.run(cycle, &mut Watch::default());
    }
}

fn peek(history: &History, address: u16) -> u8 {
    history.state().machine.peek(address)
}

#[test]
fn going_back_lap_by_lap_undoes_each_edit_and_replays_little() {
    let mut history = counting();
    for hundred in 1..=200 {
        seek(&mut history, hundred * 100 * LAP);
        history.apply(Input::Store(vec![(main_ram(8), hundred as u8)]));
    }
    for lap in (10_000..20_000).rev().step_by(7) {
        history.approach(lap * LAP, |state| state.machine.cycles());
        assert!(lap * LAP - history.cycles() < 3000);
        seek(&mut history, lap * LAP);
        assert_eq!(
            [peek(&history, 6), peek(&history, 8)],
            [lap as u8, (lap / 100) as u8]
        );
    }
}

#[test]
fn seeking_to_and_fro_does_not_pile_up_checkpoints() {
    let (mut history, end) = (counting(), 400_000 * LAP);
    seek(&mut history, end);
    for turn in 1..200 {
        seek(&mut history, turn * 1_234_567 % end);
        assert!(history.size() < 32 * Location::COUNT);
    }
}

#[test]
fn a_mark_for_changes_passes_over_stores_of_the_same_value() {
    for (mark, address, is_seen) in [
        (Mark::Write, 7, true),
        (Mark::Change, 7, false),
        (Mark::Change, 6, true),
    ] {
        let (mut history, mut marks) = (counting(), Marks::default());
        marks.add(mark, address..=address);
        let mut watch = Watch {
            marks: Some(marks),
            ..Watch::default()
        };
        history.run(10 * LAP, &mut watch);
        assert_eq!(watch.accesses.len(), usize::from(is_seen));
    }
}
