use dhr_debugger::Input;
use dhr_gui::{panels::memory::MemoryPanel, theme::DARK};
use dhr_machine::{Bank, Location, Switch};
use dhr_session::Command;
use dhr_session::Describe;
use egui::{Event, Key, Modifiers, PointerButton};

use crate::rig::{FILL, Rig};

fn rig() -> Rig<MemoryPanel> {
    Rig::<MemoryPanel>::new([680.0, 200.0]).open(&FILL)
}

#[test]
fn it_goes_to_a_label_and_says_when_there_is_none() {
    let mut rig = rig();
    rig.enter("Go to address", "TABLE");
    assert!(
        rig.row("6010").starts_with("6010 A9 2A 91 06 60 A9 01 00")
            && rig.shows("main/6015 TABLE = 169")
    );
    rig.enter("Go to address", "NOWHERE");
    assert!(
        rig.shows(
            &rig.view()
                .symbols
                .region("NOWHERE")
                .unwrap_err()
                .to_string()
        )
    );
}

#[test]
fn typing_edits_the_bank_that_is_shown() {
    let mut rig = rig();
    rig.console("poke aux/2000 77");
    rig.enter("Go to address", "2000");
    assert!(!rig.shows("77"));
    rig.click("Aux");
    rig.click_at(rig.position_of("77"), PointerButton::Primary);
    rig.press(Modifiers::NONE, Key::ArrowDown);
    rig.type_text("a55");
    let peek = |bank, address| rig.view().machine.peek_at(Location::new(bank, address));
    assert_eq!(
        [
            peek(Bank::Aux, 0x2010),
            peek(Bank::Aux, 0x2011),
            peek(Bank::Main, 0x2010)
        ],
        [0xA5, 0, 0]
    );
}

#[test]
fn a_narrow_panel_has_eight_bytes_in_a_row() {
    let mut rig = Rig::<MemoryPanel>::new([316.0, 200.0]).open(&FILL);
    rig.enter("Go to address", "STORE");
    assert_eq!(rig.row("A9"), "6010 A9 2A 91 06 60 A9 01 00 )*··`)··");
}

#[test]
fn rom_cannot_be_edited() {
    let mut rig = rig();
    rig.enter("Go to address", "F800");
    rig.click("Bytes");
    rig.type_text("12");
    assert!(rig.complained_of("is not RAM"));
}

#[test]
fn a_byte_is_lit_for_the_step_that_changed_it() {
    let mut rig = rig();
    rig.enter("Go to address", "2000");
    rig.console("until 6014");
    assert_eq!(rig.find("2A").colour, DARK.changed);
    rig.console("step");
    assert_eq!(rig.find("2A").colour, DARK.text);
}

#[test]
fn it_follows_stores_into_the_other_bank_until_the_user_goes_elsewhere() {
    let mut rig = rig();
    rig.console("until 6012");
    assert!(rig.shows("main/2002 = 0"));
    rig.execute(Command::Input(Input::Switch(Switch::RamWrt, true)));
    rig.console("step");
    assert!(rig.shows("aux/2002 = 42"));
    rig.enter("Go to address", "300");
    rig.console("set pc=6012 y=9");
    rig.console("step");
    assert!(rig.shows("aux/0300"));
}

#[test]
fn a_dragged_range_is_copied_as_a_dump_and_watched() {
    let mut rig = rig();
    rig.enter("Go to address", "START");
    rig.drag(rig.position_of("85"), rig.position_of("A0"));
    rig.event(Event::Copy);
    assert_eq!(rig.clipboard.trim_end(), "6002: 85 07 A0");
    rig.click("…");
    rig.click("Watch reads");
    assert_eq!(
        rig.view().breakpoints[0].trigger.describe(),
        "watch read $6002.$6004"
    );
}

#[test]
fn the_writer_of_a_byte_is_found_and_gone_back_to() {
    let mut rig = rig();
    rig.console("run");
    rig.enter("Go to address", "2001");
    rig.click("Who wrote this?");
    assert!(
        rig.shows("$00 → $2A by STA (POINTER),Y")
            && rig.has_widget("FILL.S:12")
            && rig.has_widget("FILL.S:6")
    );
    rig.click("Go to that moment");
    let registers = rig.view().machine.registers();
    assert_eq!((registers.pc, registers.y), (0x6012, 1));
}

#[test]
fn a_search_goes_through_the_banks() {
    let mut rig = rig();
    rig.console("poke aux/4000 A9 2A 91");
    rig.enter("Find in memory", "A9 ?? 91");
    assert!(rig.shows("1 of 2") && rig.shows("main/$6010.$6012"));
    rig.click(egui_phosphor::regular::CARET_DOWN);
    assert!(rig.shows("2 of 2") && rig.shows("aux/$4000.$4002"));
}

#[test]
fn labels_and_equates_stand_beside_their_rows() {
    let mut rig = rig();
    rig.click("Labels");
    assert!(rig.row("POINTER").starts_with("0000 00"));
    assert!(rig.shows("0008"));
}
