//! Programs of several parts, opened as source and booted from their disks.

use serde_json::Value;

use crate::folder::{Folder, text};

/// Each part's name, its `PART` line's operands, and where the console finds it.
const PARTS: [(&str, &str, &str, usize); 7] = [
    ("A", "AUX,$0200", "aux/200", 0x1301),
    ("B", "MAIN,$9000,LATER", "main/9000", 700),
    ("C", "MAIN,$DF80", "main/DF80", 0x1680),
    ("D", "MAIN1,$D001", "main1/D001", 0xFFF),
    ("E", "AUX,$BEFF,LATER", "aux/BEFF", 257),
    ("F", "MAIN,$2000", "main/2000", 1),
    ("G", "MAIN,$D000,LATER", "main/D000", 256),
];

fn contents(name: &str, size: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(name.as_bytes()[0].into());
    (0..size).map(|_| rng.u8(..)).collect()
}

fn with_program() -> Folder {
    let folder = Folder::new();
    let mut source = vec![" ORG $6000\nIDLE BRA IDLE\n PUT DH.DISK".to_owned()];
    for (name, operands, _, size) in PARTS {
        folder.write(name, contents(name, size));
        source.push(format!("{name} PART {operands}\n PUTBIN {name}"));
    }
    folder.write("game.s", source.join("\n"));
    let output = folder.dhr(&["asm", "game.s", "-o", "game.dsk", "--symbols", "game.sym"]);
    assert!(output.status.success(), "{}", text(&output.stderr));
    folder
}

const BOOTED: &[&str] = &["game.dsk", "--symbols", "game.sym"];
const OPENED: &[&str] = &["game.s"];

/// Starts the program, and gives the last reply.
fn after(folder: &Folder, opened: &[&str], lines: &[String]) -> Value {
    let lines = ["until 6000"]
        .into_iter()
        .chain(lines.iter().map(|line| &**line));
    let mut replies = folder.console(opened, &lines.collect::<Vec<_>>());
    replies.pop().unwrap()
}

fn call(routine: &str, part: usize) -> Vec<String> {
    vec![format!("set a={part:X}"), format!("call {routine}")]
}

/// Saves a part's memory to the file `found`.
fn look_at(at: &str, size: usize) -> Vec<String> {
    let start = usize::from_str_radix(at.split('/').nth(1).unwrap(), 16).unwrap();
    vec![format!("save {at}.{:X} found", start + size - 1)]
}

#[test]
fn parts_for_later_arrive_only_when_they_are_loaded() {
    let folder = with_program();
    let cases = [BOOTED, OPENED].map(|opened| (1..).zip(PARTS).map(move |part| (opened, part)));
    for (opened, (number, (name, operands, at, size))) in cases.into_iter().flatten() {
        after(&folder, opened, &look_at(at, size));
        let is_there = folder.read("found") == contents(name, size);
        assert_eq!(is_there, !operands.ends_with("LATER"), "{name}");

        let lines = [call("DH_LOAD", number), look_at(at, size)].concat();
        assert_eq!(after(&folder, opened, &lines)["a"], 0);
        assert!(folder.read("found") == contents(name, size), "{name}");
    }
}

/// Left out are the bytes that the firmware and the loader work in: their zero page, stack, vectors, text screen and buffers.
#[test]
fn opening_the_source_and_booting_its_disk_give_the_same_machine() {
    let folder = with_program();
    let regions = [
        "main/50.FF",
        "main/200.3EF",
        "main/800.BFFF",
        "main/D000.F5FF",
        "main/FE00.FFFF",
        "main1/D000.DFFF",
        "aux/0.BFFF",
        "aux/D000.FFFF",
    ];
    let [booted, opened] = [BOOTED, OPENED].map(|opened| {
        let mut lines = vec!["savedisk 1 disk.dsk".to_owned()];
        lines.extend(
            (0..)
                .zip(regions)
                .map(|(n, at)| format!("save {at} {n}.bin")),
        );
        lines.push("switches".into());
        let end = after(&folder, opened, &lines);
        let state = ["pc", "a", "x", "y", "s", "p", "switches"].map(|name| end[name].clone());
        let memory: Vec<_> = (0..regions.len())
            .map(|n| folder.read(&format!("{n}.bin")))
            .collect();
        (state, memory, folder.read("disk.dsk"))
    });
    assert_eq!(booted.0, opened.0);
    for (region, (one, other)) in regions.iter().zip(booted.1.iter().zip(&opened.1)) {
        let differing: Vec<_> = (0..one.len()).filter(|&at| one[at] != other[at]).collect();
        assert_eq!(differing, [0; 0], "{region}");
    }
    assert!(booted.2 == opened.2);
}

#[test]
fn an_opened_source_can_save_without_touching_any_file() {
    let folder = with_program();
    let before = folder.read("game.dsk");
    let lines = [
        vec!["poke 2000 5A".into()],
        call("DH_SAVE", 6),
        vec!["poke 2000 00".into()],
        call("DH_LOAD", 6),
        vec!["peek 2000".into()],
    ];
    let end = after(&folder, &["game.dsk", "game.s"], &lines.concat());
    assert_eq!(end["bytes"], "5A");
    assert!(folder.read("game.dsk") == before);
}

#[test]
fn a_saved_part_comes_back_at_the_next_boot_and_the_others_are_unharmed() {
    let folder = with_program();
    let changed = [1, 2, 4, 7];
    let mut lines = Vec::new();
    for number in changed {
        let (name, _, at, size) = PARTS[number - 1];
        let file = format!("{name}.new");
        folder.write(&file, contents(&name.to_lowercase(), size));
        lines.push(format!("load {file} {at}"));
        lines.extend(call("DH_SAVE", number));
    }
    lines.push("savedisk 1 saved.dsk".into());
    assert_eq!(after(&folder, BOOTED, &lines)["a"], 0);

    for (number, (name, _, at, size)) in (1..).zip(PARTS) {
        let lines = [call("DH_LOAD", number), look_at(at, size)].concat();
        after(&folder, &["saved.dsk", "--symbols", "game.sym"], &lines);
        let seed = if changed.contains(&number) {
            name.to_lowercase()
        } else {
            name.into()
        };
        assert!(folder.read("found") == contents(&seed, size), "{name}");
    }
}

#[test]
fn trouble_with_the_disk_is_an_error_that_the_program_can_handle() {
    let folder = with_program();
    folder.write("other.s", " ORG $800\n DS $8000,$60");
    folder.dhr(&["asm", "other.s", "-o", "other.dsk"]);
    for (trouble, routine, part, error) in [
        ("regs", "DH_LOAD", 8, 1),
        ("eject 1", "DH_LOAD", 2, 1),
        ("eject 1", "DH_SAVE", 2, 1),
        ("protect 1 on", "DH_SAVE", 2, 2),
        ("insert 1 other.dsk", "DH_SAVE", 2, 3),
    ] {
        let lines = [vec![trouble.into()], call(routine, part)].concat();
        let end = after(&folder, BOOTED, &lines);
        assert_eq!(end["a"], error, "{trouble}");
        assert_eq!(end["p"].as_u64().unwrap() & 1, 1, "the carry");
    }
}

#[test]
fn several_parts_go_only_on_a_disk() {
    let folder = with_program();
    let output = folder.dhr(&["asm", "game.s", "-o", "game.bin"]);
    assert!(text(&output.stderr).contains("can only be written as a .dsk"));
    assert!(!folder.path("game.bin").exists());
}

#[test]
fn a_pictures_halves_load_straight_onto_the_screen() {
    let (folder, picture) = (Folder::new(), contents("P", 0x4000));
    folder.write("title.a2fc", &picture);
    let half = |bank| format!(" PART {bank},$2000\n CONVERT picture,title.a2fc,{bank}\n");
    let source = [
        " ORG $6000\n NOP\nIDLE BRA IDLE\n".into(),
        half("AUX"),
        half("MAIN"),
    ];
    folder.write("game.s", source.concat());
    folder.console(OPENED, &["picture found.a2fc 1"]);
    assert!(folder.read("found.a2fc") == picture);
}
