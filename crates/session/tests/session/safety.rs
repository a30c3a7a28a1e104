//! Nothing of the user's is lost.

use std::time::Instant;

use dhr_debugger::{Goal, Input};
use dhr_session::{Command, Error, Reply, RequestId};

use crate::rig::Rig;

/// Writes $2000-$21FF to block 1 of the volume in h1, through its ProDOS driver.
const WRITER: &str = "WRITE LDA #2\n STA $42\n LDA #$70\n STA $43\n STZ $44\n LDA #$20\n STA $45\n\
                      \x20LDA #1\n STA $46\n STZ $47\n LDA $C7FF\n STA GO+1\nGO JMP $C700";
const WRITE: &str = "poke 2000 AA | call WRITE";

fn with_volume() -> Rig {
    let mut rig = Rig::with_source(WRITER);
    let files = vec![rig.write("v.hdv", vec![0; 409_600]), rig.path("MAIN.S")];
    rig.finish(Command::Open(files)).unwrap();
    rig
}

#[test]
fn no_output_replaces_an_input_or_a_file_of_another_kind() {
    let mut rig = with_volume();
    rig.write("notes.txt", "Things to do\nand more things to do\n");
    rig.write("data.bin", [1, 2, 3]);
    rig.ask("load @data.bin 300 | record @a.gif");
    for name in ["MAIN.S", "v.hdv", "notes.txt", "data.bin"] {
        for command in [
            "save 0.FF",
            "picture",
            "screenshot",
            "snapshot",
            "export",
            "record",
            "savedisk h1",
        ] {
            let before = rig.read(name);
            let text = rig.text(&format!("{command} @{name}"));
            assert!(
                rig.read(name) == before && !text.starts_with("Saved"),
                "{command} {name}: {text}"
            );
        }
    }
    rig.ask("save 0.FF @notes.txt --force");
    assert_eq!(rig.read("notes.txt").len(), 256);
}

#[test]
fn our_own_outputs_can_be_made_again() {
    let mut rig = Rig::with_source(" RTS");
    for _ in 0..2 {
        rig.ask("save 0.FF @a.bin | load @a.bin 300 | screenshot @a.png | export @a.dsk | export @a.txt");
        rig.ask("snapshot @a.dhrsnap");
    }
    rig.ask("open @a.dhrsnap | step | snapshot @a.dhrsnap | open @a.dhrsnap");
    assert_eq!(rig.ask("regs")["instructions"], 1);
}

#[test]
fn a_name_that_promises_another_address_is_refused() {
    let mut rig = Rig::with_source(" RTS");
    for name in ["X.SYSTEM", "X#062000", "X@300"] {
        assert!(
            rig.text(&format!("export @{name}"))
                .contains("ORG is $6000"),
            "{name}"
        );
    }
}

#[test]
fn a_restart_keeps_the_drives_as_they_are() {
    for line in [
        "protect h1 on",
        "savedisk h1 @copy.hdv",
        "eject h1",
        "blank h1 @other.po",
        "protect h1 on | insert h1 @v.hdv",
    ] {
        let mut rig = with_volume();
        rig.ask(&format!("{line} | restart | {WRITE}"));
        assert_eq!(rig.read("v.hdv")[512], 0, "{line}");
    }
    let mut rig = with_volume();
    rig.ask(&format!("savedisk h1 @copy.hdv | restart | {WRITE}"));
    assert_eq!(rig.read("copy.hdv")[512], 0xAA);
}

#[test]
fn a_restart_in_the_past_takes_the_disk_as_its_file_has_it() {
    let mut rig = with_volume();
    rig.ask(&format!(
        "{WRITE} | seek 0 | restart | poke 2001 BB | call WRITE"
    ));
    assert_eq!(
        (rig.read("v.hdv")[513], rig.notices()),
        (0xBB, String::new())
    );
}

#[test]
fn only_a_change_of_contents_reloads() {
    let mut rig = with_volume();
    rig.ask(WRITE);
    for name in ["v.hdv", "MAIN.S"] {
        rig.write(name, rig.read(name));
        assert!(
            matches!(rig.finish(Command::Reload), Ok(Reply::Done)),
            "{name}"
        );
    }
    rig.write("v.hdv", vec![1; 409_600]);
    assert!(matches!(rig.finish(Command::Reload), Ok(Reply::Started(_))));
    assert!(matches!(rig.finish(Command::Reload), Ok(Reply::Done)));
}

#[test]
fn a_binary_that_a_source_includes_is_watched() {
    let mut rig = Rig::new();
    rig.write("data.bin", [1]);
    rig.open("MAIN.S", " ORG $6000\n PUTBIN data.bin\n")
        .unwrap();
    rig.write("data.bin", [2]);
    rig.send(Command::Reload);
    assert_eq!(rig.bytes("6000"), "02");
}

#[test]
fn disks_that_history_has_forgotten_are_let_go() {
    let mut rig = Rig::with_source("SPIN BRA SPIN");
    for fill in 1..=14 {
        rig.write(&format!("{fill}.hdv"), vec![fill; 16 << 20]);
        rig.ask(&format!("insert h1 @{fill}.hdv | run 1000"));
    }
    assert!(rig.debugger().history().size() < 230 << 20);
    assert!(*rig.debugger().history().span().start() > 0);
}

#[test]
fn files_open_as_other_tools_leave_them() {
    let mut rig = Rig::new();
    let with_header = [0x34, 0x12, 3, 0, 0xA9, 0x2A, 0x60];
    let padded = [&with_header[..], &[0; 249]].concat();
    for (name, file) in [
        ("a.bin", &with_header[..]),
        ("b.bin@1234", &with_header),
        ("C#061234", &padded),
    ] {
        assert_eq!(
            rig.open(name, file)
                .map(|_| rig.ask("regs")["pc"].clone())
                .unwrap(),
            0x1234,
            "{name}"
        );
        assert_eq!(rig.bytes("1234.1236"), "A92A60", "{name}");
    }
    for (fill, (name, size, bank)) in (1..).zip([
        ("A#082000", 0x4000, "aux"),
        ("B#062000", 0x4000, "aux"),
        ("c.hgr", 0x1FF8, "main"),
    ]) {
        rig.open(name, vec![fill; size]).unwrap();
        assert_eq!(
            rig.bytes(&format!("{bank}/2000")),
            format!("{fill:02X}"),
            "{name}"
        );
        assert_eq!(
            rig.ask("switches")["switches"]["DHIRES"],
            bank == "aux",
            "{name}"
        );
    }
    assert!(matches!(
        rig.open("d.bin", [0x34, 0x12, 1, 0, 1, 2]),
        Err(Error::NeedsAddress(_))
    ));
}

#[test]
fn a_rom_can_be_opened_like_any_file() {
    let mut rig = Rig::with_source(" RTS");
    let mut rom = dhr_bundle::SYSTEM_ROM;
    rom[0x1360] ^= 0xFF;
    rig.open("mine.bin", rom).unwrap();
    assert_eq!(
        (rig.bytes("D360"), rig.bytes("6000")),
        (format!("{:02X}", rom[0x1360]), "60".into())
    );
}

#[test]
fn quick_keys_all_arrive_but_auto_repeat_is_never_queued() {
    // It takes a key about every other frame.
    let source = "WAIT LDA $C000\n BPL WAIT\n STA $C010\n STA $300,X\n INX\n LDA #110\n JSR $FCA8\n BRA WAIT";
    let (mut rig, now) = (Rig::with_source(source), Instant::now());
    rig.runner
        .submit(RequestId(1), Command::run(Goal::Forever), now);
    let taps = b"LLO"
        .iter()
        .flat_map(|&key| [Input::KeyDown(key), Input::KeyUp]);
    let held = std::iter::repeat_n(Input::KeyDown(b'A'), 90).chain([Input::KeyUp]);
    for input in taps.chain(held) {
        rig.runner.control(input);
    }
    for _ in 0..10 {
        rig.runner.poll(now);
    }
    assert_eq!(rig.bytes("300.305"), "CCCCCFC10000");
}
