mod saving;

use std::{fmt::Write, fs, process};

use dhr_debugger::Position;
use dhr_gui::{
    context::{Draft, Panel},
    panels::source::SourcePanel,
};
use dhr_session::Command;
use egui::{Event, Key, Modifiers, PointerButton, vec2};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::rig::{FILL, Rig};

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;

const TWICE: [(&str, &str); 2] = [
    (
        "MAIN.S",
        " ORG $6000\nTWO MAC\n INY\n INY\n <<<\n PUT PART\n NOP\n PUT PART\n TWO\n BRK\n",
    ),
    ("PART.S", "* A part\n INX\n DEY\n"),
];

fn rig() -> Rig<SourcePanel> {
    Rig::new([600.0, 420.0])
}

impl Rig<SourcePanel> {
    #[track_caller]
    fn click_after(&mut self, text: &str) {
        self.click_at(
            self.find(text).rect.right_center() + vec2(3.0, 0.0),
            PointerButton::Primary,
        );
    }

    #[track_caller]
    fn margin_of(&self, kind: &str, line: usize) -> String {
        format!(
            "{kind} at {}",
            Position::Line {
                path: self.path("FILL.S"),
                line
            }
        )
    }

    fn text(&mut self) -> String {
        self.click("Source text");
        self.press(CTRL, Key::A);
        self.event(Event::Copy);
        self.clipboard.clone()
    }

    fn saved(&mut self, name: &str) -> Vec<u8> {
        self.call(SourcePanel::save);
        fs::read(self.path(name)).unwrap()
    }
}

#[test]
fn the_margin_has_each_lines_address_bytes_and_cycles() {
    let rig = rig().open(&FILL);
    assert_eq!(rig.row("JSR"), "6 6006 20 10 60 6 AGAIN JSR STORE");
    assert_eq!(rig.row("BPL"), "8 600A 10 FA 2-3 BPL AGAIN");
    assert_eq!(rig.row("DFB"), "14 6015 A9 01 TABLE DFB $A9,$01");
}

#[test]
fn stepping_follows_each_copy_of_a_file_and_goes_into_macros() {
    let mut rig = rig().open(&TWICE);
    assert_eq!(
        (rig.row("DEY"), rig.row("At")),
        (
            "3 6001 88 2 DEY".into(),
            "At MAIN.S:6 › PART.S:2 Assemble MAIN.S".into()
        )
    );
    rig.console("step 2");
    assert!(rig.shows("NOP") && !rig.shows("DEY"));
    rig.console("step");
    assert_eq!(
        (rig.row("DEY"), rig.row("At")),
        (
            "3 6004 88 2 DEY".into(),
            "At MAIN.S:8 › PART.S:2 Assemble MAIN.S".into()
        )
    );
    rig.console("step 3");
    assert_eq!(rig.row("At"), "At MAIN.S:9 › MAIN.S:4 Assemble MAIN.S");
}

#[test]
fn the_right_copy_is_shown_after_a_rebuild_stops_at_the_same_moment() {
    let mut rig = rig().open(&TWICE);
    rig.console("step 3");
    rig.runner.finish(Command::Restart).unwrap();
    rig.console("step 3");
    assert_eq!(rig.row("DEY"), "3 6004 88 2 DEY");
}

#[test]
fn a_line_that_the_program_changes_shows_its_present_operand() {
    let mut rig = rig().open(&[(
        "SELF.S",
        " ORG $6000\n LDA #<BLUE\n STA PATCH+1\nPATCH ORA RED,X\n BRK\nRED DFB 1\nBLUE DFB 2\n",
    )]);
    assert!(!rig.shows("now "));
    rig.console("step 2");
    assert_eq!(
        rig.row("ORA"),
        "4 6005 1D 0A 60 4-5 PATCH ORA RED,X now ORA BLUE,X"
    );
}

#[test]
fn an_overlay_that_is_not_loaded_is_not_taken_for_changed_code() {
    let rig = rig().open(&[(
        "TWO.S",
        " ORG $6000\n LDA #1\n BRK\n ORG $6000\n LDX #2\n RTS\n",
    )]);
    assert_eq!(rig.row("LDX"), "5 6000 A2 02 2 LDX #2");
}

#[test]
fn typing_does_not_follow_the_pc_into_another_file() {
    let mut rig = rig().open(&TWICE);
    rig.click_after("DEY");
    rig.console("step 2");
    rig.type_text("oops");
    assert!(rig.call(|panel, _| panel.drafts()).is_empty());
}

#[test]
fn a_closed_file_comes_back_when_it_is_opened_again() {
    let mut rig = rig().open(&FILL);
    rig.click("×");
    assert!(rig.shows("No source is open"));
    rig.runner
        .finish(Command::Open(vec![rig.path("FILL.S")]))
        .unwrap();
    rig.console("set pc=300");
    assert!(rig.has_widget("FILL.S"));
}

#[test]
fn clicks_in_the_margin_set_breakpoints_and_the_lap_marker() {
    let mut rig = rig().open(&FILL);
    rig.click(&rig.margin_of("Lap marker", 6));
    rig.click(&rig.margin_of("Breakpoint", 9));
    rig.console("run");
    assert_eq!(rig.view().machine.registers().pc, 0x600C);
    assert_eq!(
        rig.view().lap.as_ref().unwrap().latest,
        Some(6 + 2 + 6 + 6 + 2 + 3)
    );
    rig.click(&rig.margin_of("Breakpoint", 9));
    assert!(rig.view().breakpoints.is_empty());
}

#[test]
fn the_margin_stays_with_its_lines_while_text_is_added_above() {
    let mut rig = rig().open(&FILL);
    rig.click_after("LDY  #2");
    rig.event(Event::Paste("\r\n NOP\r\n CLC".into()));
    assert_eq!(
        (rig.row("CLC"), rig.row("DEY")),
        ("7 CLC".into(), "9 6009 88 2 DEY".into())
    );
    rig.click_after("DEY");
    assert_eq!(
        rig.call(|panel, _| panel.cursor_position()),
        Some(Position::Line {
            path: rig.path("FILL.S"),
            line: 7
        })
    );
    rig.call(SourcePanel::assemble);
    assert_eq!(rig.row("DEY"), "9 600B 88 2 DEY");
    assert_eq!(fs::read_to_string(rig.path("FILL.S")).unwrap(), FILL[0].1);
}

#[test]
fn the_context_menu_runs_to_a_line() {
    let mut rig = rig().open(&FILL);
    rig.click_at(rig.position_of("RTS"), PointerButton::Secondary);
    rig.click("Run to here");
    assert_eq!(rig.view().machine.registers().pc, 0x6014);
}

#[test]
fn the_profile_is_in_the_margin() {
    let mut rig = rig().open(&FILL);
    rig.console("profile on");
    rig.console("run");
    // Three stores of 6 cycles, in 7 + 3 * 25 - 1 + 4 cycles.
    assert_eq!(
        rig.row("(POINTER),Y"),
        "12 6012 91 06 6 21.2% STA (POINTER),Y"
    );
}

#[test]
fn pointing_at_a_label_shows_its_value_and_contents() {
    let mut rig = rig().open(&FILL);
    rig.console("step 2");
    rig.hover(rig.position_of("(POINTER)"));
    assert!(rig.shows("POINTER = $06 (6)") && rig.shows("as a pointer: $2000"));
}

#[test]
fn a_local_label_is_the_one_in_its_own_scope() {
    let mut rig = rig().open(&[(
        "LOCAL.S",
        " ORG $6000\nONE\n:L NOP\n NOP\n BNE :L\nTWO\n:L NOP\n BEQ :L\n",
    )]);
    rig.hover(rig.find("BNE").rect.right_center() - vec2(5.0, 0.0));
    assert!(rig.shows("ONE:L = $6000"));
}

#[test]
fn errors_are_at_their_lines_in_any_file_and_the_old_program_stays() {
    let mut rig = rig().open(&TWICE);
    rig.click_after("DEY");
    rig.type_text("Z");
    rig.click("MAIN.S");
    rig.call(SourcePanel::assemble);
    let message = rig.view().diagnostics[0].message.clone();
    assert!(rig.row("DEYZ").ends_with(&message) && rig.has_widget(&format!("PART.S:3: {message}")));
    assert_eq!(rig.view().machine.peek(0x6001), 0x88);
}

#[test]
fn text_is_selected_cut_pasted_and_undone() {
    let mut rig = rig();
    rig.call(|panel, _| panel.paste("ONE\nTWO\nTHREE"));
    rig.drag(
        rig.find("ONE").rect.left_center(),
        rig.find("THREE").rect.left_center(),
    );
    rig.event(Event::Cut);
    assert_eq!(rig.clipboard, "ONE\nTWO\n");
    rig.press(NONE, Key::End);
    rig.press(NONE, Key::Backspace);
    rig.press(NONE, Key::Tab);
    rig.type_text("RTS");
    assert_eq!(rig.text(), "THRE      RTS");
    (0..4).for_each(|_| rig.press(CTRL, Key::Z));
    rig.press(CTRL, Key::Y);
    assert_eq!(rig.text(), "THREE");
}

#[test]
fn find_goes_round_in_either_case_and_replaces() {
    let mut rig = rig().open(&FILL);
    rig.call(|panel, _| panel.find());
    rig.type_text("pointer");
    assert!(rig.shows("1 of 3"));
    rig.press(Modifiers::SHIFT, Key::Enter);
    assert!(rig.shows("3 of 3"));
    rig.click_at(
        rig.find("Replace with").rect.center(),
        PointerButton::Primary,
    );
    rig.type_text("P");
    rig.click("All");
    assert_eq!(rig.text(), FILL[0].1.replace("POINTER", "P"));
}

#[test]
fn a_program_built_with_ca65_is_stepped_in_its_own_files() {
    let mut rig = rig();
    fs::write(
        rig.path("game.s"),
        ".code\nstart: ldx #1 + 2\n.include \"part.inc\"\n",
    )
    .unwrap();
    fs::write(rig.path("part.inc"), "    stx $06 ; keep\n    rts\n").unwrap();
    for line in [
        "ca65 -g game.s",
        "ld65 -t none -S 0x6000 --dbgfile game.dbg -o game game.o",
    ] {
        let words: Vec<_> = line.split(' ').collect();
        assert!(
            process::Command::new(words[0])
                .args(&words[1..])
                .current_dir(rig.path(""))
                .status()
                .unwrap()
                .success()
        );
    }
    rig.execute(Command::OpenBinary {
        path: rig.path("game"),
        address: 0x6000,
    });
    assert_eq!(rig.row("ldx"), "2 6000 A2 03 2 start: ldx #1 + 2");
    rig.console("step");
    assert_eq!(rig.row("stx"), "1 6002 86 06 3 stx $06 ; keep");
    rig.call(SourcePanel::assemble);
    assert!(rig.view().diagnostics.is_empty() && rig.view().machine.registers().pc == 0x6000);
}

#[test]
fn a_long_source_draws_only_the_lines_in_sight() {
    let text = (1..=10_000).fold(" ORG $2000\n".to_owned(), |mut text, line| {
        writeln!(text, "L{line} NOP").unwrap();
        text
    });
    let mut rig = rig().open(&[("LONG.S", &text)]);
    rig.console("until L9000");
    assert_eq!(rig.row("L9000 "), "9001 4327 EA 2 L9000 NOP");
    assert!(
        rig.painted()
            .iter()
            .filter(|painted| painted.text.contains("NOP"))
            .count()
            < 30
    );
}

#[test]
fn tab_completes_labels_opcodes_and_library_modules() {
    let mut rig = rig();
    rig.call(|panel, _| panel.paste("COLUMN NOP\n"));
    rig.press(CTRL, Key::End);
    for typed in [" JS", " col", "\n", "PUT DH.ROWSE"] {
        if typed == "\n" {
            rig.press(NONE, Key::Enter);
        } else {
            rig.type_text(typed);
            rig.press(NONE, Key::Tab);
        }
    }
    assert_eq!(rig.text(), "COLUMN NOP\n JSR COLUMN\n PUT DH.ROWSET");
}

#[test]
fn pointing_gives_the_documentation_of_opcodes_directives_switches_and_routines() {
    let mut rig = rig();
    rig.call(|panel, _| panel.paste("FLIP EQU $C055\n STA FLIP+0\n JSR DH_CLEAR\n HEX 00\n"));
    for (word, expected) in [
        ("STA", "$91  STA ($12),Y   6 cycles"),
        ("FLIP+", "Turns PAGE2 on"),
        ("  DH_CLEAR", "Fills the screen"),
        ("HEX", "hex bytes"),
    ] {
        rig.event(Event::PointerGone);
        rig.hover(rig.position_of(word));
        rig.find(expected);
    }
}

#[test]
fn errors_appear_while_typing_and_nothing_is_loaded() {
    let mut rig = rig().open(&FILL);
    rig.click_after("DEY");
    rig.type_text("Z");
    rig.wait_until(|rig| rig.shows("1 error"));
    assert!(rig.row("DEYZ").matches("DEYZ").count() > 1 && rig.view().diagnostics.is_empty());
    rig.press(NONE, Key::Backspace);
    rig.wait_until(|rig| !rig.shows("1 error"));
}

#[test]
fn a_restored_edit_of_a_library_module_is_built_with_its_program() {
    let mut rig = rig().open(&[("MAIN.S", " ORG $6000\n NOP\n PUT DH.INIT\n BRK\n")]);
    let draft = Draft {
        path: "DH.INIT.S".into(),
        bytes: b" LDA #$77\n".into(),
    };
    rig.call(|panel, context| panel.restore(draft, context));
    rig.call(SourcePanel::assemble);
    assert_eq!(rig.view().machine.peek(0x6002), 0x77);
}

#[test]
fn a_basic_program_in_memory_has_one_tab_that_follows_it() {
    let mut rig = rig();
    rig.console("E000G");
    for (line, shown) in [("10 PRINT 1", "1 10 PRINT 1"), ("5 HOME", "2 10 PRINT 1")] {
        rig.console(&format!("type {line}\\r"));
        rig.console("run 500000");
        rig.click("PROGRAM.bas");
        assert_eq!(rig.row("PRINT"), shown);
    }
}

#[test]
fn a_pasted_listing_with_a_mistake_replaces_the_one_before() {
    let mut rig = rig();
    for number in [64000, 65000] {
        let listing = format!("10 A=1\n20 A=2\n{number} END\n");
        rig.execute(Command::Paste(listing.clone()));
        assert_eq!(rig.text(), listing);
    }
}

fn any_input() -> impl Strategy<Value = Event> {
    use Key::*;
    let keys = [
        ArrowLeft, ArrowRight, ArrowUp, ArrowDown, PageUp, PageDown, Home, End, Backspace, Delete,
        Tab, Enter, A, Z, Y,
    ];
    let key = (
        select(keys.to_vec()),
        select(vec![NONE, CTRL | Modifiers::CTRL, Modifiers::SHIFT]),
    );
    prop_oneof![
        4 => key.prop_map(|(key, modifiers)| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }),
        1 => "[a:;'é漢 ]{1,3}".prop_map(Event::Text),
        1 => "[L\t\r\n\u{A0}\u{301}\u{1}😀\" ]{0,9}".prop_map(Event::Paste),
        1 => Just(Event::Cut),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn whatever_is_typed_can_be_undone(events in prop::collection::vec(any_input(), 60)) {
        let mut rig = rig().open(&TWICE);
        rig.click("MAIN.S");
        rig.click("Source text");
        for event in &events {
            rig.harness.event(event.clone());
            rig.harness.step();
        }
        events.iter().for_each(|_| rig.harness.key_press_modifiers(CTRL, Key::Z));
        prop_assert_eq!(rig.text(), TWICE[0].1);
    }
}
