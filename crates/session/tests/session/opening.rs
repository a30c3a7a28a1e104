use dhr_session::{Command, Error, Reply};

use crate::rig::{Rig, at};

#[test]
fn a_binarys_name_gives_its_address() {
    for (name, address) in [
        ("A@300", 0x300),
        ("B#066000", 0x6000),
        ("C.SYSTEM", 0x2000),
        ("D#FF0000", 0x2000),
        ("E#060800.bin", 0x800),
    ] {
        let mut rig = Rig::new();
        rig.open(name, [0xEA, 0x00]).unwrap();
        assert_eq!(rig.stop("run"), at("brk", address + 1), "{name}");
    }
    assert!(matches!(
        Rig::new().open("E.bin", [0x60]),
        Err(Error::NeedsAddress(_))
    ));
    assert!(
        Rig::new()
            .open("F@BFFF", [1, 2])
            .unwrap_err()
            .to_string()
            .contains("I/O space")
    );
}

#[test]
fn exported_programs_open_again() {
    for name in ["out.txt", "out.as", "out.dsk"] {
        let mut rig = Rig::with_source(" LDA #$42\nSPIN BRA SPIN");
        assert_eq!(
            rig.ask(&format!("export @{name} | open @{name} | until 6002"))["a"],
            0x42,
            "{name}"
        );
    }
}

#[test]
fn one_bad_file_leaves_the_machine_as_it_was() {
    let mut rig = Rig::new();
    let (before, files) = (
        rig.debugger().machine().clone(),
        vec![
            rig.write("a.txt", "300:01"),
            rig.write("b.txt", "301:02\n302:0G1"),
        ],
    );
    assert!(
        rig.finish(Command::Open(files))
            .unwrap_err()
            .to_string()
            .contains("b.txt:2:")
    );
    assert!(*rig.debugger().machine() == before);
}

#[test]
fn a_paste_cannot_run_console_commands() {
    let mut rig = Rig::new();
    let paste = format!("300:01\nsave 300 {}", rig.path("stolen").display());
    assert!(rig.finish(Command::Paste(paste)).is_err());
    assert_eq!(
        (rig.path("stolen").exists(), rig.bytes("300")),
        (false, "00".into())
    );
}

#[test]
fn a_paste_with_a_g_lands_in_main_memory_whatever_was_running() {
    let mut rig = Rig::with_source(" STA $C005\n STA $C001\n STA $C055\nSPIN BRA SPIN");
    rig.ask("run 100");
    rig.send(Command::Paste("400:60\n900:60\n900G".into()));
    assert_eq!([rig.bytes("main/400"), rig.bytes("main/900")], ["60", "60"]);
    assert_eq!(rig.ask("run")["stop"], "returned");
}

#[test]
fn the_rest_of_a_paste_waits_for_an_earlier_g_even_through_a_breakpoint() {
    let mut rig = Rig::new();
    rig.ask("break 303");
    assert_eq!(
        rig.send(Command::Paste("300:EE 00 09 60\n300G\n901<900.900M".into()))["stop"],
        "breakpoint"
    );
    assert_eq!(rig.bytes("900.901"), "0100");
    assert_eq!(rig.ask("run")["cycles"], 12);
    assert_eq!(rig.bytes("900.901"), "0101");
}

#[test]
fn a_picture_stays_on_the_screen() {
    let (mut rig, picture) = (
        Rig::new(),
        (0..0x4000).map(|at| (at % 127) as u8).collect::<Vec<_>>(),
    );
    rig.open("in.a2fc", &picture).unwrap();
    rig.ask("run 60 frames | picture @out.a2fc");
    assert_eq!(std::fs::read(rig.path("out.a2fc")).unwrap(), picture);
    assert_eq!(
        rig.debugger().machine().display().mode,
        dhr_machine::Mode::DoubleHiRes
    );
}

#[test]
fn a_snapshot_remembers_a_routine_that_has_yet_to_return_and_a_damaged_one_changes_nothing() {
    let mut rig = Rig::with_source(" JSR SUB\n RTS\nSUB NOP\n RTS");
    rig.ask("step | snapshot @s.dhrsnap | run");
    let mut damaged = std::fs::read(rig.path("s.dhrsnap")).unwrap();
    damaged[100] ^= 1;
    assert!(rig.open("bad.dhrsnap", damaged).is_err());
    assert_eq!(rig.debugger().machine().cycles(), 20);
    assert_eq!(rig.ask("open @s.dhrsnap | calls")["calls"][0]["pc"], 0x6000);
    assert_eq!(rig.ask("run")["stop"], "returned");
}

#[test]
fn a_half_written_file_is_waited_for() {
    let mut rig = Rig::with_source(" LDA #1\nSPIN BRA SPIN");
    rig.ask("export @game.dsk | open @game.dsk | until 6002");
    let mut disk = rig.read("game.dsk");
    disk[143_359] ^= 1;
    rig.write("game.dsk", &disk[..5000]);
    assert!(matches!(rig.finish(Command::Reload), Ok(Reply::Message(_))));
    assert_eq!(rig.ask("regs")["pc"], 0x6002);
    rig.write("game.dsk", &disk);
    assert_eq!(rig.send(Command::Reload)["cycles"], 0);
}

#[test]
fn a_source_beside_a_disk_is_found_unasked() {
    let mut rig = Rig::with_source(" NOP\nSPIN BRA SPIN");
    rig.ask("export @MAIN.dsk | open @MAIN.dsk | until SPIN");
    assert_eq!(rig.place().unwrap(), "MAIN.S:3");
}

#[test]
fn a_recording_has_a_picture_every_three_frames() {
    let mut rig = Rig::with_source("AGAIN INC $400\n LDA #60\n JSR $FCA8\n BRA AGAIN");
    rig.ask("record @a.gif | run 60 frames | record off");
    let mut gif = gif::DecodeOptions::new()
        .read_info(std::fs::File::open(rig.path("a.gif")).unwrap())
        .unwrap();
    assert_eq!((gif.width(), gif.height()), (560, 384));
    let delays: Vec<_> =
        std::iter::from_fn(|| gif.read_next_frame().unwrap().map(|frame| frame.delay)).collect();
    assert_eq!(delays, [5; 20]);
}

#[test]
fn a_binary_finds_himem_set_and_may_leave_through_dos() {
    let mut rig = Rig::new();
    rig.open("C@803", [0xA5, 0x74, 0x4C, 0xD0, 0x03]).unwrap();
    let reply = rig.ask("run");
    assert_eq!(
        (&reply["stop"], &reply["a"]),
        (&"returned".into(), &0x96.into())
    );
}

#[test]
fn symbols_that_arrive_after_their_binary_are_still_picked_up() {
    let mut rig = Rig::new();
    rig.write("game.lbl", "al 006001 .again\n");
    rig.open("game@6000", [0xEA, 0x80, 0xFE]).unwrap();
    rig.ask("break again");
    std::fs::remove_file(rig.path("game.lbl")).unwrap();
    rig.write("game@6000", [0xEA, 0xEA, 0x80, 0xFE]);
    rig.send(Command::Reload);
    rig.write("game.lbl", "al 006002 .again\n");
    rig.send(Command::Reload);
    assert_eq!(rig.stop("run"), at("breakpoint", 0x6002));
}

#[test]
fn a_users_program_inherits_nothing_from_a_demo() {
    let mut rig = Rig::new();
    rig.ask("demo lines | run 20 frames");
    rig.open("own@300", [0x60]).unwrap();
    assert_eq!(
        (
            rig.ask("switches")["switches"]["TEXT"].as_bool(),
            rig.bytes("6000")
        ),
        (Some(true), "00".into())
    );
    assert!(rig.view().lap.is_none());
}

#[test]
fn a_pasted_program_replaces_a_demo_and_a_pasted_patch_does_not() {
    let mut rig = Rig::new();
    rig.ask("demo lines | run 20 frames");
    rig.send(Command::Paste("300:60\n300G".into()));
    assert_eq!(
        (rig.debugger().machine().cycles(), rig.bytes("6000")),
        (0, "00".into())
    );
    rig.ask("demo lines");
    rig.send(Command::Paste("300:60\n6000G".into()));
    assert_eq!(rig.bytes("6000"), "8D");
}

#[test]
fn a_whole_bank_loads_without_flipping_switches() {
    let mut rig = Rig::new();
    let before = rig.ask("poke aux/FFFF 7 | save aux/0.FFFF @all | switches");
    assert_eq!(
        rig.ask("load @all main/0 | switches")["switches"],
        before["switches"]
    );
    assert_eq!(rig.bytes("main/FFFF"), "07");
}

#[test]
fn a_dump_opens_from_an_apple_disk_or_from_notepad() {
    let high_bit = b"300:A9 07\r".map(|byte| byte | 0x80);
    for contents in [&high_bit[..], b"300\x96\xA0A9 07\r\n", b"300:A9 07\r\0\0"] {
        let mut rig = Rig::new();
        rig.open("a.txt", contents).unwrap();
        assert_eq!(rig.bytes("300.301"), "A907");
    }
}
