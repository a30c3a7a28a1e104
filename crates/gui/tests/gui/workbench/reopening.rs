//! What one launch keeps for the next.

use std::fs;

use dhr_debugger::Activity;
use dhr_gui::launch::Launch;
use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::{TWO_STORES, Window};

#[test]
fn unsaved_source_is_offered_after_the_window_ends_without_asking() {
    let folder = tempfile::tempdir().unwrap();
    let open = || {
        Window::new(Launch {
            folder: Some(folder.path().into()),
            ..Launch::default()
        })
    };
    let mut window = open();
    window
        .0
        .event(Event::Paste(" ORG $300\n NOP\n BRK\n".into()));
    window.0.run_steps(3);
    drop(window);

    let mut window = open();
    window.wait_for(|view| view.activity == Activity::Running);
    window.click("Restore");
    window.0.key_press(Key::F7);
    window.wait_for_pc(0x301);
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::Q);
    window.wait_for_text("Untitled.S has edits that are not saved");
    window.click("Discard");
    window.wait_until(|window| window.0.state().as_ref().unwrap().has_quit());
    drop(window);
    assert!(open().0.query_by_label("Restore").is_none());
}

#[test]
fn the_next_launch_opens_the_same_program_with_its_breakpoints() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("MY GAME.S");
    fs::write(&path, " ORG $300\nA NOP\nB LDX #1\nC NOP\n BRK\n").unwrap();
    let open = |files| {
        Window::new(Launch {
            files,
            folder: Some(folder.path().join("settings")),
            ..Launch::default()
        })
    };
    let mut window = open(vec![path]);
    window.wait_for_pc(0x304);
    for line in [
        "break \"MY GAME.S:4\" if x == 1",
        "break 301",
        "disable 2",
        "lap 300",
    ] {
        window.type_in_console(line, Key::Enter);
    }
    window.wait_for(|view| view.lap.is_some());
    drop(window);

    let mut window = open(Vec::new());
    window.wait_for_pc(0x303);
    assert!(window.view().lap.is_some() && window.view().breakpoints.len() == 2);
}

#[test]
fn a_named_dump_comes_back_with_its_watches_and_breakpoints() {
    let folder = tempfile::tempdir().unwrap();
    let launch = || Launch {
        folder: Some(folder.path().into()),
        ..Launch::default()
    };
    let mut window = Window::new(launch());
    window.wait_for(|view| view.activity == Activity::Running);
    window.0.event(Event::Paste(TWO_STORES.into()));
    window.wait_for_pc(0x321);
    for line in [
        "label 31E SECOND",
        "label 2000 DOT",
        "break SECOND hits 1",
        "display aux/DOT as decimal",
    ] {
        let command = dhr_session::Command::Line(line.into());
        let workbench = window.0.state_mut().as_mut().unwrap();
        workbench.perform(dhr_gui::context::Action::Debugger(command));
    }
    window.wait_for(|view| !view.watches.is_empty());
    drop(window);

    let mut window = Window::new(launch());
    window.wait_for_pc(0x31E);
    assert_eq!(window.view().watches[0].shown.as_deref(), Some("15"));
}
