use std::{fs, process::Output};

use dhr_disk::self_booting;

use crate::folder::{Folder, replies, text};

/// A boot block. Each key that is typed goes to the start of block 5, and is counted in $F0.
const SCRIBE: &str = "
         ORG   $800
         DFB   1
         STX   $43
KEY      LDA   $C000
         BPL   KEY
         STA   $C010
         STA   $2000
         LDA   #2
         STA   $42
         STZ   $44
         LDA   #$20
         STA   $45
         LDA   #5
         STA   $46
         STZ   $47
         STA   $C0F0
         INC   $F0
         BRA   KEY
";

const BLOCK_5: usize = 5 * 512;
const WAIT: &str = "run 300 frames";

fn assemble(folder: &Folder, source: &str, output: &str) -> Output {
    folder.write("source.s", source);
    folder.dhr(&["asm", "source.s", "-o", output])
}

fn assembled(folder: &Folder, source: &str) -> Vec<u8> {
    let output = assemble(folder, source, "source.bin");
    assert!(output.status.success(), "{}", text(&output.stderr));
    folder.read("source.bin")
}

/// A folder with the scribe on `a.hdv`.
fn with_scribe() -> Folder {
    let folder = Folder::new();
    let mut volume = assembled(&folder, SCRIBE);
    volume.resize(400 * 512, 0);
    folder.write("a.hdv", volume);
    folder
}

fn run(folder: &Folder, opened: &str, lines: &[&str]) -> Output {
    folder.write("script", lines.join("\n"));
    folder.dhr(&["run", opened, "--json", "--script", "script"])
}

fn key_in(folder: &Folder, name: &str) -> char {
    char::from(folder.read(name)[BLOCK_5] & 0x7F)
}

fn assert_fails_with(output: &Output, cause: &str) {
    assert!(
        output.status.code() == Some(1) && text(&output.stderr).contains(cause),
        "{}",
        text(&output.stderr)
    );
}

#[test]
fn the_loader_puts_a_program_anywhere_and_touches_nothing_else() {
    let folder = Folder::new();
    for (address, len) in [
        (0x0200, 0xBE00),
        (0x0803, 5),
        (0x1F80, 0x80),
        (0x6000, 0x1301),
        (0xBFFE, 2),
    ] {
        let mut program: Vec<u8> = (0..len)
            .map(|index| (index % 251 + index / 251) as u8 | 1)
            .collect();
        program[..2].copy_from_slice(&[0x80, 0xFE]);
        folder.write(
            "a.dsk",
            self_booting(dhr_bundle::BOOT_LOADER, &[(address as u16, &program)]).unwrap(),
        );
        let lines = [
            "until 801",
            "save 0.BFFF before",
            "run 8000000",
            "save 0.BFFF after",
        ];
        let end = &folder.console(&["a.dsk"], &lines)[3];
        assert_eq!(
            [&end["pc"], &end["a"], &end["x"], &end["y"]],
            [address, 0, 0, 0]
        );

        let (mut expected, after) = (folder.read("before"), folder.read("after"));
        expected[0x300..0x3F0].fill(0);
        expected[0x800..0x900].fill(0);
        expected[address..address + len].copy_from_slice(&program);
        assert!(
            after[0x200..] == expected[0x200..] && after[0x50..0x100] == expected[0x50..0x100],
            "{address:X}"
        );
    }
}

#[test]
fn the_loader_stops_the_motor_and_a_return_reaches_the_monitor() {
    let folder = Folder::new();
    assert!(
        assemble(&folder, " ORG $6000\n RTS", "a.dsk")
            .status
            .success()
    );
    folder.console(
        &["a.dsk"],
        &[
            "until 6000",
            "until FF69",
            "run 1100000",
            "snapshot end.dhrsnap",
        ],
    );
    let machine = dhr_snapshot::decode(&folder.read("end.dhrsnap"))
        .unwrap()
        .machine;
    assert!(
        !machine
            .slots()
            .is_busy(dhr_disk::Drive::Floppy1, machine.device_time())
    );
}

#[test]
fn one_program_starts_another() {
    let folder = Folder::new();
    let menu = assembled(&folder, " INC $F0\n LDA $F0\n BIT $C080\n JMP $F900");
    let mut far = assembled(&folder, " INC $F1\n LDA #0\n BIT $C080\n JMP $F900");
    far.resize(0x5000, 0);
    let programs = [(0x0300, &menu[..]), (0x2000, &far), (0x0800, &[0x80, 0xFE])];
    folder.write(
        "a.dsk",
        self_booting(dhr_bundle::BOOT_LOADER, &programs).unwrap(),
    );
    let end = &folder.console(&["a.dsk"], &["run 8000000", "peek F0.F1"])[1];
    assert_eq!((&end["pc"], &end["bytes"]), (&0x800.into(), &"0201".into()));
}

#[test]
fn a_program_that_the_loader_cannot_reach_makes_no_disk() {
    let folder = Folder::new();
    assert_fails_with(
        &assemble(&folder, " ORG $100\n RTS", "a.dsk"),
        "within $0200-$BFFF",
    );
    assert!(!folder.path("a.dsk").exists());
}

#[test]
fn every_floppy_format_boots() {
    let folder = Folder::new();
    assert!(
        assemble(&folder, " ORG $6000\n RTS", "a.dsk")
            .status
            .success()
    );
    for name in ["b.do", "b.po", "b.nib", "b.woz", "b.2mg"] {
        folder.console(&["a.dsk"], &[&format!("savedisk 1 {name}")]);
        assert_eq!(
            folder.console(&[name, "--max-cycles", "3000000"], &["until 6000"])[0]["pc"],
            0x6000
        );
    }
}

#[test]
fn images_that_cannot_be_used_are_refused_for_what_they_are() {
    let folder = Folder::new();
    for (name, image, cause) in [
        ("a.d13", &vec![0; 116_480][..], "13-sector"),
        ("a.a2r", b"A2R3", "flux"),
    ] {
        folder.write(name, image);
        assert_fails_with(&folder.dhr(&["run", name]), cause);
    }
}

#[test]
fn the_first_disk_is_the_one_that_boots() {
    let folder = with_scribe();
    assert!(
        assemble(&folder, " ORG $6000\n RTS", "a.dsk")
            .status
            .success()
    );
    assert_eq!(
        folder.console(
            &["a.dsk", "a.hdv", "--max-cycles", "3000000"],
            &["until 6000"]
        )[0]["pc"],
        0x6000
    );
}

#[test]
fn writes_reach_the_file_soon_and_at_exit() {
    let folder = with_scribe();
    let lines = [
        WAIT,
        "type A",
        WAIT,
        "insert h2 a.hdv",
        "savedisk h2 soon.hdv",
        "type B",
        "run 100",
    ];
    folder.console(&["a.hdv"], &lines);
    assert_eq!(
        [key_in(&folder, "soon.hdv"), key_in(&folder, "a.hdv")],
        ['A', 'B']
    );
}

#[test]
fn a_protected_disk_is_not_written() {
    let folder = with_scribe();
    folder.console(&["a.hdv"], &[WAIT, "protect h1 on", "type A", WAIT]);
    assert_eq!(key_in(&folder, "a.hdv"), '\0');
}

#[test]
fn going_back_takes_the_disk_back_but_not_the_file() {
    let folder = with_scribe();
    let output = run(
        &folder,
        "a.hdv",
        &[WAIT, "type A", WAIT, "seek 1000000", "poke 300 1", WAIT],
    );
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{}",
        text(&output.stderr)
    );
    assert_eq!(key_in(&folder, "a.hdv"), 'A');
    folder.console(
        &["a.hdv"],
        &[WAIT, "type B", WAIT, "seek 1000000", "savedisk h1 past.hdv"],
    );
    assert_eq!(
        [key_in(&folder, "past.hdv"), key_in(&folder, "a.hdv")],
        ['A', 'B']
    );
}

#[test]
fn writes_after_going_back_never_replace_newer_ones_unasked() {
    let diverge = [WAIT, "type A", WAIT, "seek 1000000", "type B", WAIT];
    for ending in [&[][..], &["back", "poke 300 1"], &["eject h1"], &["seek 0"]] {
        let folder = with_scribe();
        assert_fails_with(
            &run(&folder, "a.hdv", &[&diverge, ending].concat()),
            "went back",
        );
        assert_eq!(key_in(&folder, "a.hdv"), 'A');
    }
    for (ending, name, key) in [
        ("savedisk h1 b.hdv", "b.hdv", 'B'),
        ("savedisk h1 a.hdv", "a.hdv", 'B'),
        ("eject h1 discard", "a.hdv", 'A'),
    ] {
        let folder = with_scribe();
        folder.console(&["a.hdv"], &[&diverge[..], &[ending]].concat());
        assert_eq!(key_in(&folder, name), key);
    }
}

#[test]
fn saving_goes_on_once_the_disk_is_the_file_again() {
    let folder = with_scribe();
    folder.console(
        &["a.hdv"],
        &[
            WAIT,
            "type A",
            WAIT,
            "seek 1000000",
            "type A",
            WAIT,
            "type C",
            WAIT,
        ],
    );
    assert_eq!(key_in(&folder, "a.hdv"), 'C');
}

#[test]
fn a_file_that_changed_underneath_is_not_overwritten() {
    let folder = with_scribe();
    let output = run(
        &folder,
        "a.hdv",
        &[WAIT, "save 0.1FF a.hdv --force", "type A", WAIT],
    );
    assert_fails_with(&output, "changed the file");
    assert_eq!(fs::metadata(folder.path("a.hdv")).unwrap().len(), 512);
}

#[test]
fn a_snapshot_holds_its_disk_and_writes_no_file() {
    let folder = with_scribe();
    folder.console(
        &["a.hdv"],
        &[WAIT, "type A", WAIT, "snapshot a.dhrsnap", "type B", WAIT],
    );
    let output = run(&folder, "a.dhrsnap", &["type C", WAIT, "peek F0"]);
    assert!(output.status.success() && text(&output.stderr).contains("has no file"));
    assert_eq!(replies(&output)[2]["bytes"], "02");
    folder.console(&["a.dhrsnap"], &["savedisk h1 restored.hdv"]);
    assert_eq!(
        [key_in(&folder, "restored.hdv"), key_in(&folder, "a.hdv")],
        ['A', 'B']
    );
}

#[test]
fn a_restored_disk_keeps_its_open_file_only_if_that_is_no_newer() {
    for (between, key) in [("regs", 'C'), ("type B", 'B')] {
        let folder = with_scribe();
        folder.console(
            &["a.hdv"],
            &[
                WAIT,
                "snapshot a.dhrsnap",
                between,
                WAIT,
                "open a.dhrsnap",
                "type C",
                WAIT,
            ],
        );
        assert_eq!(key_in(&folder, "a.hdv"), key);
    }
}
