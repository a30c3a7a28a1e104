use std::sync::Arc;

use dhr_history::{History, Replayable};
use dhr_machine::{Bank, Location, Machine, Observer, Registers, Roms, Scanner};

/// `INC $06`, `STZ $07`, and a branch back.
const PROGRAM: [u8; 6] = [0xE6, 0x06, 0x64, 0x07, 0x80, 0xFA];
const LAP: u64 = 5 + 3 + 3;

/// A machine whose only input is a store to $08.
#[derive(Clone)]
struct Counter(Machine);

impl Replayable for Counter {
    type Input = u8;
    type Event = bool;
    type Notes = ();
    type Counts = u64;

    fn machine(&self) -> &Machine {
        &self.0
    }

    fn notes(&self) {}

    fn from_parts(machine: Machine, (): &()) -> Self {
        Self(machine)
    }

    fn counts(&self) -> u64 {
        self.0.cycles()
    }

    fn apply(&mut self, byte: &u8) {
        self.0.poke_at(Location::new(Bank::Main, 8), *byte);
    }

    fn heap_size(_: &u8) -> usize {
        0
    }

    fn run(
        &mut self,
        until: u64,
        observer: &mut impl Observer,
        scanner: Option<&mut Scanner>,
    ) -> bool {
        self.0.run(until, observer, scanner)
    }
}

fn counting() -> History<Counter> {
    let roms = Roms {
        system: Arc::new([0; _]),
        video: Arc::new([0; _]),
        disk_ii: [0; _],
        block: [0; _],
        ..Roms::default()
    };
    let mut machine = Machine::new(roms);
    for (address, byte) in (0x300..).zip(PROGRAM) {
        machine.poke_at(Location::new(Bank::Main, address), byte);
    }
    machine.set_registers(Registers {
        pc: 0x300,
        ..Registers::default()
    });
    History::new(Counter(machine))
}

fn seek(history: &mut History<Counter>, cycle: u64) {
    history.approach(cycle, |cycles| cycles);
    while history.cycles() < cycle {
        history.run(cycle, &mut (), None);
    }
}

#[test]
fn going_back_lap_by_lap_undoes_each_edit_and_replays_little() {
    let mut history = counting();
    for hundred in 1..=200 {
        seek(&mut history, hundred * 100 * LAP);
        history.apply(hundred as u8);
    }
    for lap in (10_000..20_000).rev().step_by(7) {
        history.approach(lap * LAP, |cycles| cycles);
        assert!(lap * LAP - history.cycles() < 3000);
        seek(&mut history, lap * LAP);
        let machine = &history.state().0;
        assert_eq!(
            [machine.peek(6), machine.peek(8)],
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
        assert!(history.size() < 2 * Location::COUNT);
    }
}

#[test]
fn checkpoints_share_the_memory_that_has_not_changed() {
    let mut history = counting();
    let start = history.state().0.clone();
    seek(&mut history, 20 << 20);
    assert!(history.size() < 2 * Location::COUNT);
    seek(&mut history, 0);
    assert_eq!(history.state().0, start);
}

#[test]
fn any_observer_can_watch_a_replay() {
    struct Stores(u64);
    impl Observer for Stores {
        fn write(&mut self, _: Location, _: u16, _: u8, _: u8) {
            self.0 += 1;
        }
    }
    let mut history = counting();
    seek(&mut history, 100 * LAP);
    let mut stores = Stores(0);
    history.replay_to(&mut history.moment(40 * LAP), 50 * LAP, &mut stores, None);
    assert_eq!((stores.0, history.cycles()), (20, 100 * LAP));
}
