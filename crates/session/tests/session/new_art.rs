//! A change to a file that a source converts brings the program back to where the user had it.

use dhr_debugger::Goal;
use dhr_session::{Command, Reply};

use crate::rig::Rig;

/// Counts keys in $06, and copies the converted byte to $07.
const SOURCE: &str = " ORG $6000
 LDA ART
 STA $07
WAIT BIT $C000
 BPL WAIT
 STA $C010
 INC $06
 BRA WAIT
ART CONVERT data,art.bin
";

fn played() -> Rig {
    let mut rig = Rig::new();
    rig.write("art.bin", [1]);
    rig.open("MAIN.S", SOURCE).unwrap();
    rig.ask("run 5000 | type AB | run 5000 | hold C | run 5000");
    rig
}

fn reload(rig: &mut Rig, name: &str, contents: impl AsRef<[u8]>) {
    rig.write(name, contents);
    rig.finish(Command::Reload).unwrap();
}

#[test]
fn the_keys_are_pressed_again_and_none_is_left_down() {
    let mut rig = played();
    for art in 2..4 {
        reload(&mut rig, "art.bin", [art]);
        assert_eq!(rig.ask("peek 6.7")["bytes"], format!("030{art}"));
        rig.ask("expect [C010] < 80");
    }
}

#[test]
fn a_long_pause_is_shortened() {
    let mut rig = played();
    rig.ask("run 15000000 | type D | run 15000000");
    reload(&mut rig, "art.bin", [2]);
    assert_eq!(rig.ask("peek 6.7")["bytes"], "0402");
    assert!(rig.debugger().machine().cycles() < 13_000_000);
}

#[test]
fn with_no_key_pressed_only_a_new_image_skips_the_start_up() {
    for (name, bytes) in [("art.png", "0002"), ("tune.txt", "0000")] {
        let mut rig = Rig::new();
        rig.write(name, [1]);
        rig.open("MAIN.S", SOURCE.replace("art.bin", name)).unwrap();
        rig.ask("run 500000");
        reload(&mut rig, name, [2]);
        assert_eq!(rig.ask("peek 6.7")["bytes"], bytes, "{name}");
    }
}

#[test]
fn the_run_that_follows_stops_for_a_breakpoint_that_the_play_met() {
    for (line, pc, bytes) in [
        ("break 6000", 0x6000, "0000"),
        ("break 6003", 0x6003, "0000"),
        ("watch write 7", 0x6005, "0002"),
        ("watch write 6", 0x600F, "0102"),
        ("break 600D hits 2", 0x600D, "0102"),
    ] {
        let mut rig = played();
        rig.ask(line);
        reload(&mut rig, "art.bin", [2]);
        let reply = rig.finish(Command::run(Goal::FromStart)).unwrap();
        assert!(
            matches!(reply, Reply::Stopped(stop) if stop.breakpoint().is_some()),
            "{line}"
        );
        assert_eq!(rig.debugger().machine().registers().pc, pc, "{line}");
        assert_eq!(rig.ask("peek 6.7")["bytes"], bytes, "{line}");
    }
}

#[test]
fn changed_source_starts_from_the_beginning() {
    let mut rig = played();
    reload(&mut rig, "MAIN.S", format!("{SOURCE} NOP\n"));
    assert_eq!(rig.ask("regs")["cycles"], 0);
}

#[test]
fn keys_are_not_pressed_again_with_a_files_disk_in_a_drive() {
    let mut rig = played();
    rig.ask("blank 2 @work.dsk");
    reload(&mut rig, "art.bin", [2]);
    assert_eq!(rig.ask("regs")["cycles"], 0);
}
