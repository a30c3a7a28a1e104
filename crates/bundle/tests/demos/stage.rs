//! Starting a demo, and reading its tables and timings.

use dhr_bundle::{DEMOS, Demo};
use dhr_machine::{Bank, Location, Page};
use fastrand::Rng;

use crate::{picture::PAGES, rig::Rig};

const MANUAL: &str = include_str!("../../../../docs/demos.md");

fn demo(name: &str) -> &'static Demo {
    DEMOS.iter().find(|demo| demo.name == name).unwrap()
}

/// A demo at the start of its first lap, on memory full of rubbish. It may not write to main `$0200-$07FF`, where the
/// disk's menu stays, or to the language card, where the loader does.
pub fn started(name: &str) -> Rig {
    let (mut rig, rng) = (Rig::new(demo(name).source), &mut Rng::with_seed(5));
    for bank in [Bank::Main, Bank::Aux] {
        (0..0xC000).for_each(|address| {
            rig.machine
                .poke_at(Location::new(bank, address), rng.u8(..));
        });
        rig.allow(bank, (0..0x200).chain(0x800..0xC000));
    }
    rig.allow(Bank::Aux, 0x200..0x800);
    let assembly = rig.assembly.clone();
    rig.store(assembly.origin, &assembly.program.bytes);
    rig.lap(name);
    rig
}

impl Rig {
    pub fn lap(&mut self, name: &str) -> u64 {
        self.run_to(self.address(demo(name).lap))
    }

    pub fn bytes(&self, label: &str, count: usize) -> Vec<u8> {
        (self.address(label)..)
            .take(count)
            .map(|address| self.machine.peek(address))
            .collect()
    }

    /// The value of an equate.
    pub fn number(&self, label: &str) -> usize {
        self.address(label).into()
    }

    pub fn shown_page(&self) -> u16 {
        PAGES[usize::from(self.machine.display().page == Page::Two)]
    }

    /// What the stopwatch wrote at that label.
    pub fn timing(&self, label: &str) -> u64 {
        String::from_utf8(self.bytes(label, 5))
            .unwrap()
            .trim_start()
            .parse()
            .unwrap()
    }

    /// The demo's own timings must be the cycles that the machine counted, and so must the manual's.
    #[track_caller]
    pub fn assert_timings(&self, fast: u64, slow: u64) {
        assert_eq!(
            [self.timing("FAST_TIME"), self.timing("SLOW_TIME")],
            [fast, slow]
        );
        assert!(fast < slow);
        assert_manual_says(&format!("| {fast} | {slow} |"));
    }
}

#[track_caller]
pub fn assert_manual_says(text: &str) {
    assert!(
        MANUAL.replace(',', "").contains(text),
        "docs/demos.md should say {text}"
    );
}

/// The operands of each use of a macro that holds art, in the order of the source.
pub fn art(name: &str, macro_name: &str) -> Vec<Vec<&'static str>> {
    let fields = demo(name)
        .source
        .lines()
        .filter_map(|line| line.split_once(&format!(" {macro_name} ")));
    fields
        .map(|(_, operands)| {
            operands
                .split_whitespace()
                .next()
                .unwrap()
                .split(';')
                .collect()
        })
        .collect()
}

#[test]
fn the_manual_has_every_demo_and_the_laps_of_the_fills() {
    DEMOS
        .iter()
        .for_each(|demo| assert_manual_says(&format!("`{}`", demo.name)));
    for name in ["fill-call", "fill-inline", "fill-rowset", "fill-fast"] {
        assert_manual_says(&format!("| {} |", started(name).lap(name)));
    }
}
