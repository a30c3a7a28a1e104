//! Builds `disks/demos.dsk`. With `DHR_REBUILD` set, the first test writes it.

use std::{env, fs};

use dhr_bundle::{BOOT_LOADER, DEMOS, Demo};
use dhr_disk::{Disk, Drive};
use dhr_machine::{Bank, Machine};

use crate::rig::Rig;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../disks/demos.dsk");
const MENU: &str = include_str!("../../../../assets/menu/MENU.S");

/// The game has its own disk, because here any key goes back to the menu.
fn demos() -> impl Iterator<Item = &'static Demo> {
    DEMOS.iter().filter(|demo| demo.name != "dynamole")
}

fn menu() -> Rig {
    let titles: Vec<_> = demos()
        .map(|demo| format!(" ENTRY '{}'", demo.title))
        .collect();
    Rig::new(&MENU.replace("PUT  TITLES", &format!("\n{}", titles.join("\n"))))
}

/// A demo that calls the menu's `poll` once a lap, to look for a key.
fn with_way_back(demo: &Demo, poll: u16) -> Rig {
    let lines = demo
        .source
        .lines()
        .map(|line| match line.strip_prefix(demo.lap) {
            Some(rest) if rest.is_empty() || rest.starts_with(' ') => {
                format!("{} JSR ${poll:X}\n{rest}", demo.lap)
            }
            _ => line.into(),
        });
    Rig::new(&lines.collect::<Vec<_>>().join("\n"))
}

/// The menu, then the demos.
fn programs() -> Vec<Rig> {
    let menu = menu();
    let poll = menu.address("POLL");
    [menu]
        .into_iter()
        .chain(demos().map(|demo| with_way_back(demo, poll)))
        .collect()
}

fn image(programs: &[Rig]) -> Vec<u8> {
    let parts: Vec<_> = programs
        .iter()
        .map(|rig| (rig.assembly.origin, &rig.assembly.program.bytes[..]))
        .collect();
    dhr_disk::self_booting(BOOT_LOADER, &parts).unwrap()
}

#[test]
fn the_disk_is_what_the_sources_build() {
    let built = image(&programs());
    if env::var_os("DHR_REBUILD").is_some() {
        fs::write(PATH, &built).unwrap();
    }
    let remedy = "DHR_REBUILD=1 cargo test -p dhr-bundle --test demos disk";
    assert!(
        fs::read(PATH).unwrap() == built,
        "disks/demos.dsk is out of date; run {remedy}"
    );
}

#[test]
fn the_menu_starts_every_demo_and_a_key_or_reset_comes_back() {
    let programs = programs();
    let mut rig = programs[0].clone();
    [Bank::Main, Bank::Aux]
        .into_iter()
        .for_each(|bank| rig.allow(bank, 0..=0xFFFF));
    let roms = dhr_bundle::built_in_roms();
    rig.machine = Machine::new(roms);
    rig.machine.slots_mut().insert(
        Drive::Floppy1,
        Disk::from_image(&image(&programs), "dsk").unwrap(),
    );

    // Programs share addresses, so each is known by its bytes as it starts.
    let arrive = |rig: &mut Rig, program: &Rig, label: &str| {
        let (origin, bytes) = (program.assembly.origin, &program.assembly.program.bytes);
        rig.run_to(0xF900);
        rig.run_to(origin);
        assert!(
            (origin..)
                .zip(bytes)
                .all(|(address, &byte)| rig.machine.peek(address) == byte),
            "{label}"
        );
        rig.run_to(program.address(label));
    };
    arrive(&mut rig, &programs[0], "WAIT");
    for ((number, demo), program) in (0..).zip(demos()).zip(&programs[1..]) {
        // The menu remembers the last choice, so down and Return choose the next.
        let ways: [&[u8]; 3] = [&[b'A' + number], b"\n\r", &[b'?', b'a' + number]];
        rig.machine.type_keys(ways[usize::from(number % 3)]);
        arrive(&mut rig, program, demo.lap);
        rig.run_to(program.address(demo.lap));
        if number % 2 == 0 {
            rig.machine.type_keys(b"\x1B");
        } else {
            rig.machine.run(rig.machine.cycles() + 9_999, &mut (), None);
            rig.machine.reset();
        }
        arrive(&mut rig, &programs[0], "WAIT");
    }
}
