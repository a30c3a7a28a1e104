//! The options and commands for cards and 50 Hz.

use crate::folder::{Folder, text};

#[test]
fn a_bad_slot_rate_or_date_is_refused_with_the_reason() {
    for (option, value, reason) in [
        ("--slot", "6=mouse", "slot 6 always holds the Disk II"),
        ("--slot", "3=clock", "80-column firmware"),
        ("--slot", "8=clock", "no slot 8"),
        ("--slot", "4=printer", "mockingboard, mouse, clock or empty"),
        ("--slot", "mouse", "give a slot and a card"),
        ("--hz", "55", "50 or 60"),
        ("--date", "2026-02-29T10:00", "no such date"),
        ("--date", "2026-02-28T10:00:61", "no such date"),
        ("--date", "4 May", "such as 2026-05-04T10:20"),
    ] {
        let output = Folder::new().dhr(&["run", option, value]);
        assert_eq!(output.status.code(), Some(2));
        assert!(
            text(&output.stderr).contains(reason),
            "{value}: {}",
            text(&output.stderr)
        );
    }
}

#[test]
fn an_option_that_has_no_effect_says_so() {
    let folder = Folder::new();
    let warning = |arguments: &[&str]| text(&folder.dhr(&[&["run"], arguments].concat()).stderr);
    assert_eq!(warning(&["--hz", "50", "-e", "snapshot pal.dhrsnap"]), "");
    assert_eq!(warning(&["pal.dhrsnap", "-e", "regs"]), "");
    assert!(warning(&["pal.dhrsnap", "--rgb-card", "-e", "regs"]).contains("keeps its own"));
    assert!(warning(&["--date", "2026-05-04T10:20", "-e", "regs"]).contains("--slot 1=clock"));
    assert!(warning(&["--slot", "2=empty", "-e", "mouse 1 1"]).contains("no mouse card"));
}

#[test]
fn the_mouse_moves_either_way_and_goes_back_with_history() {
    let folder = Folder::new();
    let source = " ORG $6000\n LDX $C212\n LDA #1\n JSR CALL\nLOOP LDX $C214\n JSR CALL\n JMP LOOP\nCALL STX GO+1\nGO JMP $C200";
    folder.write("mouse.s", source);
    let look = ["run 1 frame", "peek 47A", "peek 4FA", "peek 77A"];
    let lines = [
        &["run 1 frame", "mouse 50 60", "mouse -8 -70", "hold mouse"][..],
        &look,
        &["release"],
        &look,
        &["seek 1000", "peek 47A"],
    ];
    let replies = folder.console(&["mouse.s", "--hz", "50"], &lines.concat());
    let bytes: Vec<_> = replies
        .iter()
        .filter_map(|reply| reply["bytes"].as_str())
        .collect();
    assert_eq!(bytes, ["2A", "00", "C0", "2A", "00", "00", "00"]);
    assert_eq!(replies[0]["cycles"].as_u64().unwrap() / 10, 2028);
}

#[test]
fn a_held_key_is_down_until_it_is_released() {
    let lines = [
        "hold left",
        "peek C010",
        "release",
        "peek C010",
        "hold a",
        "peek C000",
    ];
    let replies = Folder::new().console(&[], &lines);
    assert_eq!(
        [1, 3, 5].map(|line| replies[line]["bytes"].clone()),
        ["88", "08", "E1"]
    );
}
