//! The Drives panel's browser, and the Build panel.

use std::fs;

use dhr_disk::Drive;
use dhr_diskfile::{DiskFile, open_volume};
use dhr_gui::panels::{build::BuildPanel, drives::DrivesPanel, source::SourcePanel};
use dhr_session::Command;
use dhr_volume::{File, FileType, Volume};
use egui::{Key, Modifiers};

use crate::rig::Rig;

/// ` ORG $300` and ` NOP`, as Merlin saves them.
const SOURCE: &[u8] = b"\xA0\xCF\xD2\xC7\xA0\xA4\xB3\xB0\xB0\x8D\xA0\xCE\xCF\xD0\x8D";

fn make_disk<P: dhr_gui::context::Panel + Default>(rig: &Rig<P>) {
    let mut volume = Volume::new_prodos("WORK", 280, 0).unwrap();
    volume
        .write("SRC/MAIN.S", &File::new(FileType::TEXT, 0, SOURCE))
        .unwrap();
    volume
        .write(
            "CODE",
            &File::new(FileType::BINARY, 0x6000, [0xA9, 0x00, 0x60]),
        )
        .unwrap();
    DiskFile::create(&rig.path("work.po"), volume.disk()).unwrap();
}

#[test]
fn files_are_previewed_added_extracted_and_opened() {
    let mut rig = Rig::<DrivesPanel>::new([700.0, 300.0]);
    make_disk(&rig);
    rig.execute(Command::Insert(Drive::Floppy1, rig.path("work.po")));
    rig.click("Files");
    assert!(rig.shows("/WORK"));

    rig.click_at(rig.position_of("CODE"), egui::PointerButton::Primary);
    assert!(rig.shows("6000: A9 00 60"));
    rig.click("Extract…");
    rig.choose(rig.path("out"));
    assert_eq!(
        fs::read(rig.path("out/CODE#066000")).unwrap(),
        [0xA9, 0x00, 0x60]
    );

    rig.click_at(rig.position_of("MAIN.S"), egui::PointerButton::Primary);
    assert!(rig.shows("ORG $300"));
    fs::write(rig.path("notes.txt"), "Hello\n").unwrap();
    rig.click("Add text…");
    rig.choose(rig.path("notes.txt"));
    assert!(rig.shows("NOTES.TXT"));
    let added = open_volume(&rig.path("work.po"))
        .unwrap()
        .read("SRC/NOTES.TXT");
    assert_eq!(added.unwrap().bytes, b"Hello\r");

    rig.click("Open");
    assert_eq!(rig.view().machine.registers().pc, 0x300);
}

#[test]
fn a_source_in_an_image_is_saved_back() {
    let mut rig = Rig::<SourcePanel>::new([700.0, 300.0]);
    make_disk(&rig);
    rig.execute(Command::Open(vec![rig.path("work.po/SRC/MAIN.S")]));
    rig.click_at(rig.position_of("NOP"), egui::PointerButton::Primary);
    rig.press(Modifiers::NONE, Key::End);
    rig.type_text(";");
    rig.call(dhr_gui::context::Panel::save);
    let saved = open_volume(&rig.path("work.po"))
        .unwrap()
        .read("SRC/MAIN.S")
        .unwrap();
    assert_eq!(saved.bytes, [&SOURCE[..14], b"\xBB\x8D"].concat());
}

#[cfg(unix)]
#[test]
fn a_build_command_runs_only_once_it_is_given_and_again_at_each_save() {
    let mut rig = Rig::<BuildPanel>::new([600.0, 300.0]).open(&[
        ("A.S", " ORG $300\n NOP\n"),
        (
            "Makefile",
            "all:\n\ttouch ran; echo A.S:2: Error: no good; false\n",
        ),
    ]);
    rig.call(BuildPanel::save_and_build);
    assert!(!rig.path("ran").exists());

    rig.enter("Command", "make -s");
    rig.wait_until(|rig| !rig.view().diagnostics.is_empty());
    let error = &rig.view().diagnostics[0];
    assert_eq!((error.line, error.message.as_str()), (2, "no good"));

    fs::remove_file(rig.path("ran")).unwrap();
    fs::write(rig.path("A.S"), " ORG $300\n RTS\n").unwrap();
    rig.wait_until(|rig| rig.path("ran").exists());
}

#[cfg(unix)]
#[test]
fn a_source_that_is_saved_during_a_build_is_built_too() {
    let mut rig = Rig::<BuildPanel>::new([600.0, 300.0]).open(&[("A.S", " ORG $300\n NOP\n")]);
    rig.enter(
        "Command",
        "grep -q RTS A.S && touch built || echo ' RTS' >> A.S",
    );
    rig.wait_until(|rig| rig.path("built").exists());
}
