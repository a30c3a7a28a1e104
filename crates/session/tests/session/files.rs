//! Folders, files inside images, and programs under ProDOS.

use std::fs;

use dhr_disk::Drive;
use dhr_diskfile::{DiskFile, change_volume};
use dhr_session::{Command, DiskChange};
use dhr_volume::{File, FileType, Volume};

use crate::rig::Rig;

/// A boot block that stands in for ProDOS, which is not ours to ship. It runs the second file of the volume, and its
/// one call copies the path at `$280` to `$300`, or quits through the vector at `$BF03`.
const STAND_IN: &str = " ORG $800
 DFB 1
 LDA #2
 LDX #$10
 JSR READ
 LDA $1063
 LDX #$20
 JSR READ
 LDX #$50
COPY LDA STORED,X
 STA $BF00,X
 DEX
 BPL COPY
 JMP $2000
READ STA $46
 STX $45
 STZ $44
 STZ $47
 LDA #1
 STA $42
 LDA $C7FF
 STA GO+1
GO JMP $C700
 ASC 'PRODOS'
STORED ORG $BF00
 JMP CALL
QUIT JMP *
CALL PLA
 STA 0
 PLA
 STA 1
 LDY #1
 LDA (0),Y
 CMP #$65
 BEQ QUIT
 LDX #$40
KEEP LDA $280,X
 STA $300,X
 DEX
 BPL KEEP
 LDA 1
 PHA
 LDA 0
 CLC
 ADC #3
 PHA
 LDA #0
 RTS
";

fn with_prodos() -> Rig {
    let mut rig = Rig::new();
    let mut boot = dhr_session::assemble_file(&rig.write("BOOT.S", STAND_IN))
        .unwrap()
        .program
        .bytes;
    boot.resize(512, 0);
    let mut volume = Volume::new_prodos("SYSTEM", 280, 0).unwrap();
    volume
        .write("PRODOS", &File::new(FileType::SYSTEM, 0, [0]))
        .unwrap();
    let mut disk = volume.disk().clone();
    disk.write_block(0, &boot.try_into().unwrap()).unwrap();
    DiskFile::create(&rig.path("prodos.po"), &disk).unwrap();
    rig.ask("prodos @prodos.po");
    fs::create_dir_all(rig.path("game/data")).unwrap();
    rig
}

fn open(rig: &mut Rig, names: &[&str]) {
    let paths = names.iter().map(|name| rig.path(name)).collect();
    rig.finish(Command::Open(paths)).unwrap();
}

fn path_at(rig: &Rig, address: u16) -> String {
    let machine = rig.debugger().machine();
    (1..=machine.peek(address))
        .map(|at| char::from(machine.peek(address + u16::from(at))))
        .collect()
}

fn in_drive(rig: &Rig, drive: Drive) -> Volume {
    Volume::open(rig.debugger().machine().slots().disk(drive).unwrap()).unwrap()
}

const QUITS: &str = " ORG $6000\nHERE JSR $BF00\n DFB $65\n";

#[test]
fn the_first_folder_that_was_named_is_the_prefix_through_restarts_and_rebuilds() {
    let mut rig = with_prodos();
    rig.write("game/MAIN.S", QUITS);
    open(&mut rig, &["game/MAIN.S", "game/data"]);
    for (turn, command) in [Command::Reload, Command::Restart, Command::Reload]
        .into_iter()
        .enumerate()
    {
        assert_eq!(
            [path_at(&rig, 0x300), path_at(&rig, 0x280)],
            ["/DATA", "/DATA/MAIN.S"]
        );
        assert_eq!(rig.stop("run").0, "returned");
        rig.write("game/MAIN.S", format!("* {turn}\n{QUITS}"));
        rig.finish(command).unwrap();
    }
    assert!(rig.view().drives[Drive::Block2.index()].is_none());
}

#[test]
fn with_no_folder_named_the_program_gets_a_copy_of_its_own() {
    let mut rig = with_prodos();
    rig.write("game/MAIN.S", QUITS);
    open(&mut rig, &["game/MAIN.S"]);
    assert_eq!(path_at(&rig, 0x300), "/GAME");
    let delete = DiskChange::Delete("MAIN.S".into());
    rig.finish(Command::ChangeDisk(Drive::Block1, delete))
        .unwrap();
    assert!(rig.notices().contains("wrote to a copy") && rig.path("game/MAIN.S").exists());
    rig.ask("snapshot @a.dhrsnap | open @a.dhrsnap");
    rig.notices();
    rig.ask("snapshot @b.dhrsnap");
    assert!(
        rig.notices()
            .contains("holds the files of the folder game/ (a copy)")
    );
}

#[test]
fn a_folder_leaves_with_the_program_that_it_was_named_with() {
    let mut rig = with_prodos();
    for name in ["a", "b", "c"] {
        fs::create_dir_all(rig.path(&format!("{name}/data"))).unwrap();
        rig.write(&format!("{name}/MAIN.S"), QUITS);
        open(
            &mut rig,
            &[&format!("{name}/MAIN.S"), &format!("{name}/data")],
        );
        let [.., first, second] = rig.view().drives;
        assert!(
            first
                .unwrap()
                .path
                .unwrap()
                .ends_with(format!("{name}/data"))
                && second.is_none()
        );
    }
    rig.write("game/MAIN.S", QUITS);
    open(&mut rig, &["game/MAIN.S"]);
    assert_eq!(path_at(&rig, 0x300), "/GAME");
    rig.ask("prodos off");
    assert!(rig.view().drives.iter().all(Option::is_none));
}

#[test]
fn a_folder_that_was_opened_by_hand_or_holds_the_next_program_stays() {
    let mut rig = with_prodos();
    rig.write("game/MAIN.S", QUITS);
    rig.write("game/data/TOOL.S", QUITS);
    open(&mut rig, &["game/MAIN.S", "game"]);
    open(&mut rig, &["game/data/TOOL.S"]);
    assert_eq!(path_at(&rig, 0x300), "/GAME");
    rig.ask("eject h1 | insert h2 @game/data");
    open(&mut rig, &["game/MAIN.S"]);
    assert_eq!(path_at(&rig, 0x300), "/DATA");
}

#[test]
fn a_program_of_several_parts_has_its_own_disk_and_no_prodos() {
    let mut rig = with_prodos();
    rig.write("game/MAIN.S", " ORG $6000\n RTS\n PART AUX,$8000\n DFB 1\n");
    open(&mut rig, &["game/MAIN.S"]);
    let names = rig.view().drives.map(|drive| Some(drive?.name));
    assert_eq!(names, [Some("built.dsk".into()), None, None, None]);
    assert_eq!(
        (rig.bytes("BF00.BF00"), rig.notices()),
        ("00".into(), String::new())
    );

    rig.write("game/MAIN.S", format!("{QUITS} PART AUX,$8000\n DFB 1\n"));
    rig.finish(Command::Reload).unwrap();
    assert!(rig.notices().contains("starts without ProDOS"));
    rig.write("game/MAIN.S", QUITS);
    rig.finish(Command::Reload).unwrap();
    assert!(rig.view().drives[0].is_none() && path_at(&rig, 0x300) == "/GAME");
}

#[test]
fn a_folder_waits_while_prodos_is_writing() {
    let mut rig = Rig::with_source("LOOP BRA LOOP");
    fs::create_dir(rig.path("game")).unwrap();
    rig.ask("insert h1 @game | poke BF00 4C | poke 300 20 00 BF CB 00 00 | poke BF9B 80 06 03");
    rig.write("game/NEW#060300", "x");
    for (call, has_arrived) in [("CB", false), ("CA", true)] {
        rig.ask(&format!("poke 303 {call}"));
        rig.finish(Command::Reload).unwrap();
        assert_eq!(
            in_drive(&rig, Drive::Block1).find("NEW").is_ok(),
            has_arrived
        );
    }
}

#[test]
fn a_file_waits_while_prodos_says_that_it_is_open() {
    let mut rig = Rig::with_source("LOOP BRA LOOP\nREFUSE LDA #$50\n JMP $2006");
    fs::create_dir(rig.path("game")).unwrap();
    rig.write("game/A#060300", "old");
    rig.ask("insert h1 @game | poke BF00 4C 02 60");
    rig.write("game/A#060300", "new");
    for (buffer, contents) in [("BB", b"old"), ("00", b"new")] {
        rig.ask(&format!("poke BF71 {buffer}"));
        rig.finish(Command::Reload).unwrap();
        assert_eq!(
            in_drive(&rig, Drive::Block1).read("A").unwrap().bytes,
            contents
        );
    }
}

#[test]
fn the_program_that_was_opened_last_is_the_one_whose_files_are_at_hand() {
    let mut rig = with_prodos();
    rig.write("game/MAIN.S", QUITS);
    rig.write("game/data/TOOL#064000", [0x60]);
    rig.ask("prodos off | open @game/MAIN.S | open @game/data/TOOL#064000 | prodos @prodos.po");
    assert_eq!(path_at(&rig, 0x280), "/DATA/TOOL");
    assert_eq!(rig.view().prodos, Some(rig.path("prodos.po")));
}

#[test]
fn a_program_in_an_image_has_its_address_and_its_directory() {
    let mut rig = with_prodos();
    let program = File::new(FileType::BINARY, 0x4000, [0xA9, 0x2A, 0x60]);
    change_volume(&rig.path("prodos.po"), |volume| {
        volume.write("BIN/ANSWER", &program)
    })
    .unwrap();
    open(&mut rig, &["prodos.po/bin/answer"]);
    assert_eq!(path_at(&rig, 0x280), "/SYSTEM/BIN/ANSWER");
    assert_eq!(rig.ask("run")["a"], 0x2A);
}

#[test]
fn a_program_that_cannot_have_prodos_is_told() {
    let mut rig = with_prodos();
    rig.open("A.S", " ORG $BF00\n RTS\n").unwrap();
    assert!(rig.notices().contains("starts without ProDOS"));
    rig.ask("prodos off");
    rig.open("mouse@803", b"\x60\x20\x00\xBF\x40").unwrap();
    assert!(rig.notices().contains("--prodos"));
    rig.open("command@2000", b"\x20\x03\xBE\x60").unwrap();
    assert!(rig.notices().contains("--prodos"));
    rig.open("A.bas", "10 PRINT CHR$ (4);\"CAT\"\n").unwrap();
    assert!(rig.notices().contains("--prodos"));
}

#[test]
fn a_change_on_the_host_reaches_the_apple_as_an_input() {
    let mut rig = Rig::with_source("LOOP BRA LOOP");
    fs::create_dir(rig.path("game")).unwrap();
    rig.ask("insert h1 @game");
    rig.ask("run 1000");
    rig.write("game/NEW#060300", "x");
    // On a busy host, the look before this run may have been slow enough to be followed by a rest.
    while in_drive(&rig, Drive::Block1).find("NEW").is_err() {
        rig.ask("run 1000");
    }
    rig.ask("seek 500");
    assert!(in_drive(&rig, Drive::Block1).find("NEW").is_err());
}

#[test]
fn a_source_in_an_image_finds_its_parts_and_is_rebuilt_when_they_change() {
    let mut rig = Rig::new();
    let text = |text: &str| File::new(FileType::TEXT, 0, text);
    let mut volume = Volume::new_dos().unwrap();
    volume
        .write(
            "MAIN.S",
            &File::new(FileType::BINARY, 0x901, " ORG $300\r PUT PART\r RTS\r"),
        )
        .unwrap();
    volume.write("T.PART", &text(" LDA #1\r")).unwrap();
    DiskFile::create(&rig.path("a.dsk"), volume.disk()).unwrap();
    open(&mut rig, &["a.dsk/MAIN.S"]);
    assert_eq!(rig.ask("run")["a"], 1);
    assert!(
        rig.runner
            .session
            .watched_files()
            .contains(&rig.path("a.dsk"))
    );

    change_volume(&rig.path("a.dsk"), |volume| {
        volume.write("T.PART", &text(" LDA #2\r"))
    })
    .unwrap();
    rig.finish(Command::Reload).unwrap();
    assert_eq!(rig.ask("run")["a"], 2);
}
