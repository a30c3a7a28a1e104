//! Plays Dynamole from its disk, `disks/dynamole.dsk`. With `DHR_REBUILD` set, the first test writes that.

mod player;

use std::{env, fs, sync::LazyLock};

use dhr_bundle::{BOOT_LOADER, DEMOS};
use dhr_disk::{BootDisk, Disk, Drive};
use dhr_machine::{Bank, Machine};

use self::player::View;
use crate::rig::Rig;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../disks/dynamole.dsk");
const FRAME: u64 = 17_030;

fn assembled() -> Rig {
    let demo = DEMOS.iter().find(|demo| demo.name == "dynamole").unwrap();
    Rig::new(demo.source)
}

fn image(rig: &Rig) -> Vec<u8> {
    let disk = BootDisk::new(BOOT_LOADER, &[rig.assembly.program.blocks()]);
    disk.unwrap().image()
}

/// The first picture of the first cave, on a machine that booted the disk.
fn started() -> Rig {
    static STARTED: LazyLock<Rig> = LazyLock::new(|| {
        let mut rig = assembled();
        rig.allow(Bank::Main, 0..=0xFFFF);
        rig.allow(Bank::Aux, 0..=0xFFFF);
        rig.machine = Machine::new(dhr_bundle::built_in_roms());
        let disk = Disk::from_image(&image(&rig), "dsk").unwrap();
        rig.machine.slots_mut().insert(Drive::Floppy1, disk);
        rig.run_to(rig.address("PICTURE"));
        tap(&mut rig, b' ');
        rig.run_to(rig.address("RUN_CAVE"));
        rig
    });
    STARTED.clone()
}

/// Lets the player press a key if the mole is standing, and runs to the next picture of a cave.
fn play(rig: &mut Rig) -> u64 {
    if rig.get("PROGRESS") == 0
        && let Some(key) = View::of(rig).key()
    {
        tap(rig, key);
    }
    wait(rig)
}

fn tap(rig: &mut Rig, key: u8) {
    rig.machine.press(key);
    rig.machine.set_key_held(false);
}

fn wait(rig: &mut Rig) -> u64 {
    rig.run_to(rig.address("RUN_CAVE"))
}

fn word(rig: &Rig, label: &str) -> u16 {
    u16::from_le_bytes(rig.bytes(label, 2).try_into().unwrap())
}

#[test]
fn the_disk_is_what_the_sources_build() {
    let built = image(&assembled());
    if env::var_os("DHR_REBUILD").is_some() {
        fs::write(PATH, &built).unwrap();
    }
    let remedy = "DHR_REBUILD=1 cargo test -p dhr-bundle --test demos disk";
    assert!(
        fs::read(PATH).unwrap() == built,
        "disks/dynamole.dsk is out of date, or has a saved score; run {remedy}"
    );
}

#[test]
fn a_player_clears_the_first_cave_with_the_keys_at_twenty_pictures_a_second() {
    let mut rig = started();
    assert_eq!((rig.get("LIVES"), rig.get("GEMS")), (3, 6));
    let (mut pictures, mut cycles) = (0, 0);
    loop {
        let taken = play(&mut rig);
        if rig.get("LEVEL") == 1 {
            break;
        }
        (pictures, cycles) = (pictures + 1, cycles + taken);
        assert!(pictures < 2500, "the player is stuck");
    }
    assert!(word(&rig, "SCORE") >= 6 * 10, "each gem is 100 points");
    let frames = cycles as f64 / f64::from(pictures) / FRAME as f64;
    assert!((2.99..3.1).contains(&frames), "{frames} frames a picture");
    assert_ne!(rig.get("DH_PLAYING"), 0);
}

#[test]
fn standing_on_dynamite_ends_the_game_and_the_best_score_is_there_after_a_boot() {
    let mut rig = started();
    rig.set("SCORE", &1234_u16.to_le_bytes());
    for lives in [3, 2] {
        assert_eq!(rig.get("LIVES"), lives);
        rig.set("SHIELD", &[0]);
        tap(&mut rig, b' ');
        (0..75).for_each(|_| _ = wait(&mut rig));
    }
    rig.set("SHIELD", &[0]);
    tap(&mut rig, b' ');
    rig.run_to(rig.address("LOSE"));
    rig.run_to(rig.address("TITLE"));

    rig.machine.power_cycle();
    rig.run_to(rig.address("TITLE"));
    // Two points for each count of the clock, and 100 for each life; each new world gave one.
    assert_eq!(word(&rig, "BEST"), 1234);
}

#[test]
fn every_cave_can_be_cleared_and_the_last_ends_the_game() {
    let mut rig = started();
    for level in 0..12 {
        assert_eq!(rig.get("LEVEL"), level);
        let gate = rig.get("GATE_CELL").into();
        assert!(View::of(&rig).can_be_cleared(gate), "cave {}", level + 1);
        assert!(rig.get("GEMS") >= 5);
        rig.set("CLEARED", &[0x80]);
        // The notices between caves would take most of the test's time.
        let hold = rig.address("HOLD");
        rig.store(hold, &[0x60]);
        rig.run_to(rig.address(if level == 11 { "WIN" } else { "RUN_CAVE" }));
    }
    rig.run_to(rig.address("TITLE"));
    // Two points for each count of the clock, and 100 for each life; each new world gave one.
    assert_eq!(word(&rig, "BEST"), 12 * 2 * 99 + 6 * 100);
}

#[test]
fn a_held_stick_walks_until_a_crate_and_escape_stops_everything() {
    let mut rig = started();
    rig.machine.set_paddle(0, 255);
    (0..40).for_each(|_| _ = wait(&mut rig));
    assert_eq!((rig.get("CELL"), rig.get("PROGRESS")), (25, 0));

    tap(&mut rig, 0x1B);
    rig.run_to(rig.address("PAUSE:WAIT"));
    let now = rig.get("NOW");
    rig.machine
        .run(rig.machine.cycles() + 20 * FRAME, &mut (), None);
    assert_eq!((rig.get("NOW"), rig.get("DH_PLAYING")), (now, 0));
    tap(&mut rig, b' ');
    wait(&mut rig);
    assert_ne!(rig.get("DH_PLAYING"), 0);
    wait(&mut rig);
    assert_eq!(rig.get("STICKS_LAID"), 0, "that Space only ended the pause");
}
