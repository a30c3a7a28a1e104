//! Edits, and the files that they are saved in.

use super::*;

#[test]
fn saving_keeps_line_ends_and_encoding() {
    let high_bit = |text: &str| text.bytes().map(|byte| byte | 0x80).collect::<Vec<_>>();
    for (before, after) in [
        (b" NOP\r\n".into(), b" NOP\r\n RTS\r\n ".into()),
        (high_bit(" NOP\r"), high_bit(" NOP\r RTS\r ")),
    ] {
        let mut rig = rig();
        fs::write::<_, Vec<u8>>(rig.path("OLD.S"), before).unwrap();
        rig.execute(Command::Open(vec![rig.path("OLD.S")]));
        rig.click("Source text");
        rig.type_text(" RTS");
        rig.press(NONE, Key::Enter);
        assert_eq!(rig.saved("OLD.S"), after as Vec<u8>);
    }
}

#[test]
fn a_change_on_disk_is_taken_in_unless_it_would_lose_edits() {
    let mut rig = rig().open(&[("A.S", " NOP\n")]);
    fs::write(rig.path("A.S"), " INX ;outside\n").unwrap();
    rig.settle();
    rig.click_after("outside");
    rig.type_text(" and mine");
    fs::write(rig.path("A.S"), " INY\n").unwrap();
    rig.execute(Command::Reload);
    assert!(rig.shows("outside and mine"));
    assert_eq!(rig.saved("A.S"), b" INY\n");
    assert!(rig.complained_of("changed by another program"));
    rig.click("Keep my edits");
    assert_eq!(rig.saved("A.S"), b" INX ;outside and mine\n");
}

#[test]
fn edits_survive_opening_something_else_and_are_all_saved() {
    let mut rig = rig().open(&TWICE);
    rig.click_after("DEY");
    rig.type_text(" ;mine");
    let mut rig = rig.open(&FILL);
    assert!(rig.has_widget("PART.S ●") && !rig.has_widget("MAIN.S"));
    rig.call(SourcePanel::save_all);
    assert!(
        fs::read_to_string(rig.path("PART.S"))
            .unwrap()
            .contains("DEY ;mine")
    );
}

#[test]
fn closing_an_edited_tab_asks_first() {
    let mut rig = rig();
    rig.call(|panel, _| panel.paste(" RTS"));
    rig.click("×");
    assert!(rig.has_widget("Untitled.S ●"));
    rig.click("Discard");
    assert!(!rig.shows("Untitled"));
}

#[test]
fn a_built_in_file_is_edited_run_and_saved_as_a_copy() {
    let mut rig = rig().open(&[("MAIN.S", " ORG $6000\n PUT DH.INIT\n BRK\n")]);
    rig.click("Source text");
    rig.press(CTRL, Key::A);
    rig.type_text(" LDA #$77");
    rig.call(SourcePanel::assemble);
    assert_eq!(rig.view().machine.peek(0x6001), 0x77);
    rig.call(SourcePanel::save);
    rig.choose(rig.path("DH.INIT.S"));
    assert_eq!(fs::read(rig.path("DH.INIT.S")).unwrap(), b" LDA #$77");
}

#[test]
fn a_new_file_runs_before_it_is_saved_and_is_watched_after() {
    let mut rig = rig().open(&FILL);
    rig.call(|panel, _| panel.new_file());
    rig.event(Event::Paste(" ORG $300\n LDX #9\n".into()));
    rig.call(SourcePanel::assemble);
    assert_eq!(rig.row("LDX"), "2 0300 A2 09 2 LDX #9");
    let path = rig.path("NEW.S");
    rig.call(SourcePanel::save);
    rig.choose(path.clone());
    assert!(rig.runner.session.watched_files().contains(&path) && !rig.has_widget("Untitled.S"));
}
