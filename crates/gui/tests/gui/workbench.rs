//! The whole workbench with its worker, used as a person would.

mod art;
mod reopening;

use std::{
    fs,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use dhr_debugger::Activity;
use dhr_gui::{launch::Launch, workbench::Workbench};
use dhr_session::View;
use egui::{Event, Key, Modifiers, accesskit::Role};
use egui_kittest::{Harness, kittest::Queryable};

/// Shows double hi-res, then makes the first pixel white and then magenta, by the stores at $0319 and $031E.
const TWO_STORES: &str = "CALL -151
300: 8D 01 C0 8D 0D C0 8D 5E C0 8D 50 C0 8D 57 C0 8D
310: 52 C0 8D 55 C0 EA EA A9 0F 8D 00 20 A9 08 8D 00
320: 20 00
300G
";

struct Window(Harness<'static, Option<Workbench>>);

impl Window {
    fn new(launch: Launch) -> Self {
        let mut launch = Some(launch);
        let frame = move |egui: &egui::Context, workbench: &mut Option<Workbench>| {
            workbench
                .get_or_insert_with(|| Workbench::new(egui, launch.take().unwrap()))
                .ui(egui);
        };
        Self(
            Harness::builder()
                .with_size([1280.0, 720.0])
                .build_state(frame, None),
        )
    }

    fn with_demo() -> Self {
        let mut window = Self::new(Launch::default());
        window.wait_for(|view| view.activity == Activity::Running);
        window
    }

    fn with_file(path: &Path) -> Self {
        Self::new(Launch {
            files: vec![path.into()],
            ..Launch::default()
        })
    }

    fn with_two_stores() -> Self {
        let mut window = Self::with_demo();
        window.0.event(Event::Paste(TWO_STORES.into()));
        window.wait_for_pc(0x321);
        window
    }

    fn view(&self) -> &View {
        self.0.state().as_ref().unwrap().view()
    }

    #[track_caller]
    fn wait_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        self.0.step();
        while !is_so(self) {
            assert!(start.elapsed() < Duration::from_secs(30), "gave up waiting");
            thread::sleep(Duration::from_millis(10));
            self.0.step();
        }
        self.0.run_steps(2);
    }

    #[track_caller]
    fn wait_for(&mut self, is_so: impl Fn(&View) -> bool) {
        self.wait_until(|window| is_so(window.view()));
    }

    #[track_caller]
    fn wait_for_pc(&mut self, pc: u16) {
        self.wait_for(|view| {
            matches!(view.activity, Activity::Stopped(_)) && view.machine.registers().pc == pc
        });
    }

    #[track_caller]
    fn wait_for_text(&mut self, text: &str) {
        self.wait_until(|window| window.0.query_all_by_label_contains(text).next().is_some());
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.0.run_steps(3);
    }

    fn click_at(&mut self, pos: egui::Pos2) {
        self.0.event(Event::PointerMoved(pos));
        for pressed in [true, false] {
            self.0.event(Event::PointerButton {
                pos,
                button: egui::PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
    }

    fn type_in_console(&mut self, text: &str, key: Key) {
        let fields = self.0.get_all_by_role(Role::TextInput);
        fields
            .min_by(|one, other| one.rect().left().total_cmp(&other.rect().left()))
            .unwrap()
            .focus();
        self.0.run_steps(2);
        self.0.event(Event::Text(text.into()));
        self.0.key_press(key);
        self.0.step();
    }

    /// Opens the list that has this key with Ctrl and Shift, and takes the best match.
    fn pick(&mut self, key: Key, text: &str) {
        self.0
            .key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, key);
        self.0.run_steps(4);
        self.0.event(Event::Text(text.into()));
        self.0.key_press(Key::Enter);
        self.0.run_steps(3);
    }

    fn first_dot(&self) -> [u8; 3] {
        let mut texture = vec![0; 1120 * 384 * 4];
        self.0.state().as_ref().unwrap().draw_picture(&mut texture);
        [texture[16], texture[17], texture[18]]
    }
}

#[test]
fn one_click_stops_in_the_plot_routine() {
    let mut window = Window::with_demo();
    window.click("Stop at DH.PLOT");
    window.wait_for_text("Paused at");
    let view = window.view();
    let line = view
        .symbols
        .source_at(&view.machine, view.machine.registers().pc)
        .unwrap();
    assert!(line.file().path.ends_with("DH.PLOT.S"));
    assert!(
        line.program
            .spans
            .iter()
            .all(|span| span.place.file != line.span().place.file || span.place.line >= line.line())
    );
}

#[test]
fn keys_and_buttons_step_both_ways_and_the_paused_screen_follows() {
    let mut window = Window::with_two_stores();
    let magenta = window.first_dot();
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::F11);
    window.wait_for_pc(0x31E);
    assert!(window.first_dot()[1] > magenta[1]);
    window.click("Step");
    window.wait_for_pc(0x321);
    assert_eq!(window.first_dot(), magenta);
}

#[test]
fn a_clicked_pixel_leads_back_through_its_writers() {
    let mut window = Window::with_two_stores();
    window.click_at(window.0.get_by_label("Apple screen").rect().min + egui::vec2(1.0, 1.0));
    window.wait_for_text("white (15) → magenta (1)");
    window.0.get_by_label("x 0 of 140, y 0");
    window.0.get_by_label("aux/2000  00001000 $08");
    window.click("Go to that moment");
    window.wait_for_pc(0x31E);
    window.click("The writer before");
    window.wait_for_text("→ white (15)");
    window.click("Go to that moment");
    window.wait_for_pc(0x319);
}

#[test]
fn the_screen_shows_another_page_without_touching_the_switches() {
    let mut window = Window::with_two_stores();
    let switches = window.view().machine.switches();
    assert_ne!(window.first_dot(), [0, 0, 0]);
    window.0.get_by_value("page 1").click();
    window.0.run_steps(3);
    window.click("page 2");
    assert_eq!(window.first_dot(), [0, 0, 0]);
    assert_eq!(window.view().machine.switches(), switches);
}

#[test]
fn the_timeline_goes_to_an_earlier_moment() {
    let mut window = Window::with_demo();
    window.wait_for(|view| view.machine.cycles() > 100_000);
    window.click_at(
        window
            .0
            .get_by_role_and_label(Role::Slider, "History")
            .rect()
            .center(),
    );
    window.wait_for_text("Paused at");
    let share = window.view().machine.cycles() as f64 / *window.view().history.end() as f64;
    assert!((0.05..0.51).contains(&share), "{share}");
}

#[test]
fn the_console_completes_and_recalls() {
    let mut window = Window::with_two_stores();
    window.type_in_console("pok", Key::Tab);
    window.type_in_console("9000 2A", Key::Enter);
    window.wait_for(|view| view.machine.peek(0x9000) == 0x2A);
    window.type_in_console("", Key::ArrowUp);
    window.type_in_console(" 2B", Key::Enter);
    window.wait_for(|view| view.machine.peek(0x9001) == 0x2B);
    window.0.get_by_label("> poke 9000 2A 2B");
}

#[test]
fn a_dump_with_a_mistake_names_its_line_and_changes_nothing() {
    let mut window = Window::with_two_stores();
    window.0.event(Event::Paste(
        "9000: 01 02\n9002: 03 04\n9004: 05 0X6\n".into(),
    ));
    window.wait_for_text("Nothing of the paste was applied: line 3");
    assert_eq!(window.view().machine.peek(0x9000), 0);
}

#[test]
fn other_pasted_text_is_typed() {
    let mut window = Window::with_two_stores();
    window.0.event(Event::Paste("HELLO\n".into()));
    window.wait_for(|view| {
        view.machine.peek(0xC000) == b'H' | 0x80 && view.machine.pending_keys() >= 5
    });
}

#[test]
fn a_dropped_binary_is_asked_for_its_address() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("nops.bin");
    fs::write(&path, [0xEA, 0xEA, 0x00]).unwrap();
    let mut window = Window::with_demo();
    window.0.input_mut().dropped_files.push(egui::DroppedFile {
        path: Some(path),
        ..Default::default()
    });
    window.wait_for_text("Where does nops.bin go?");
    window.0.event(Event::Text("$4321".into()));
    window.0.key_press(Key::Enter);
    window.wait_for_pc(0x4323);
}

#[test]
fn a_source_saved_outside_runs_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("A.S");
    fs::write(&path, " ORG $300\n BRK\n").unwrap();
    let mut window = Window::with_file(&path);
    window.wait_for_pc(0x300);
    dhr_host::overwrite(&path, b" ORG $300\n NOP\n BRK\n").unwrap();
    window.wait_for_pc(0x301);
    fs::write(&path, " ORG $300\n NOP\n NOP\n BRK\n").unwrap();
    window.wait_for_pc(0x302);
}

#[test]
fn a_binary_runs_again_after_its_folder_is_cleaned_and_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    let build = folder.path().join("build");
    let make = |bytes: &[u8]| {
        fs::create_dir(&build).unwrap();
        fs::write(build.join("GAME#066000"), bytes).unwrap();
    };
    make(&[0x00]);
    let mut window = Window::with_file(&build.join("GAME#066000"));
    window.wait_for_pc(0x6000);
    fs::remove_dir_all(&build).unwrap();
    window.wait_for_text("Waiting for the build");
    make(&[0xEA, 0x00]);
    window.wait_for_pc(0x6001);
}

#[test]
fn text_typed_in_the_same_frame_as_the_key_is_assembled() {
    let mut window = Window::with_demo();
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::N);
    window.0.run_steps(3);
    let assemble = Event::Key {
        key: Key::F7,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    window.0.input_mut().events.extend([
        Event::Paste(" ORG $300\n NOP\n".into()),
        Event::Text(" BRK".into()),
        assemble,
    ]);
    window.wait_for_pc(0x301);
    assert!(
        window
            .view()
            .main_source
            .as_ref()
            .unwrap()
            .text
            .contains("BRK")
    );
}

#[test]
fn pasted_source_puts_the_users_modules_before_the_built_in_ones() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("DH.INIT.S");
    fs::write(&path, " LDA #$5A\n BRK\n").unwrap();
    let mut window = Window::with_file(&path);
    window.wait_for(|view| view.machine.registers().a == 0x5A);
    window
        .0
        .event(Event::Paste(" ORG $300\n PUT DH.INIT\n BRK\n".into()));
    window.0.key_press(Key::F7);
    window.wait_for_pc(0x302);
    assert!(!folder.path().join("Untitled.S").exists());
}

#[test]
fn an_assemblers_warning_needs_no_dismissing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("A.S");
    fs::write(&path, " ORG $300\n AND #001111\n BRK\n").unwrap();
    let mut window = Window::with_file(&path);
    window.wait_for_text("A.S:2:");
    assert!(window.0.query_by_label("Dismiss").is_none());
}

#[test]
fn a_disk_can_be_protected_and_ejected() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work.dsk");
    fs::write(&path, vec![0; 143_360]).unwrap();
    let mut window = Window::with_file(&path);
    window.wait_for(|view| view.drives[0].is_some());

    assert!(
        window.0.query_by_label("Source text").is_none(),
        "a disk opens in the Play layout"
    );
    window.click("Drive 1 light");
    window.click("Protect");
    window.wait_for(|view| view.drives[0].as_ref().unwrap().write_protected);
    window.click("Drive 1 light");
    window.click("Eject");
    window.wait_for(|view| view.drives[0].is_none());
}

#[test]
fn a_quick_snapshot_brings_the_machine_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(Launch {
        folder: Some(folder.path().join("new")),
        ..Launch::default()
    });
    window.0.event(Event::Paste(TWO_STORES.into()));
    window.wait_for_pc(0x321);
    window.0.key_press(Key::F2);
    window.wait_for_text("Saved the quick snapshot");
    window.type_in_console("poke 300 00", Key::Enter);
    window.wait_for(|view| view.machine.peek(0x300) == 0);
    window.0.key_press_modifiers(Modifiers::SHIFT, Key::F2);
    window.wait_for(|view| view.machine.peek(0x300) == 0x8D);
}

#[test]
fn the_palette_finds_commands_and_the_manual_and_runs_console_lines() {
    let mut window = Window::with_two_stores();
    window.pick(Key::P, "step back");
    window.wait_for_pc(0x31E);
    window.pick(Key::P, "poke 9000 2A");
    window.wait_for(|view| view.machine.peek(0x9000) == 0x2A);
    window.pick(Key::P, "joystick keyboard");
    window.wait_for_text("Keys go to the Apple unless");

    // Only the part of a page that is in sight is laid out.
    let far_below = "Where the desktop also offers X11";
    window.0.run_steps(3);
    assert!(window.0.query_by_label_contains(far_below).is_none());
    window.pick(Key::P, "wayland");
    window.wait_for_text(far_below);
}

#[test]
fn the_outline_references_and_line_numbers_lead_to_their_lines() {
    let mut window = Window::with_demo();
    window
        .0
        .event(Event::Paste(" ORG $300\n JSR FAR\n RTS\nFAR RTS\n".into()));
    window.0.run_steps(3);
    window.pick(Key::O, "far");
    window.wait_for_text("Line 4");
    window.pick(Key::U, "jsr");
    window.wait_for_text("Line 2");
    window.pick(Key::L, "3");
    window.wait_for_text("Line 3");
}

#[test]
fn pausing_in_the_library_stays_in_the_users_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("GAME.S");
    fs::write(&path, " ORG $300\nWAIT JSR $FD0C\n JMP WAIT\n").unwrap();
    let mut window = Window::with_file(&path);
    window.wait_for(|view| view.activity == Activity::Running && !view.calls.is_empty());
    window.click("Pause");
    window.wait_for_text("Paused at $");
    window.0.get_by_label("Breakpoint at GAME.S:2");
}

#[test]
fn pausing_in_a_library_subroutine_shows_its_call() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("GAME.S");
    let gap = "*\n".repeat(100);
    for routine in ["DH_VBL", "WAIT"] {
        let code = format!("GO JSR {routine}\n JMP GO\nWAIT JMP DH_VBL\n");
        let source = format!(" ORG $6000\n JMP GO\n PUT DH.LIB\n{gap}{code}");
        fs::write(&path, source).unwrap();
        let mut window = Window::with_file(&path);
        window.wait_for(|view| view.activity == Activity::Running && !view.calls.is_empty());
        window.click("Pause");
        window.wait_for_text("Paused at $");
        window.0.get_by_label("Breakpoint at GAME.S:104");
    }
}

#[test]
fn the_toolbar_has_room_for_every_button() {
    let window = Window::with_demo();
    let rect = |name| window.0.get_by_label(name).rect();
    assert!(rect("Stop at DH.PLOT").right() < rect("Play layout").left());
}

#[test]
fn a_pasted_listing_runs_and_is_stepped_by_statement() {
    let mut window = Window::with_demo();
    let listing = "10 DIM A(2):N$=\"HI\"\n20 A(1)=7:I=I+1\n30 GOTO 20\n";
    window.0.event(Event::Paste(listing.into()));
    window.wait_for_text("Breakpoint at pasted.bas:3");
    window.click("Breakpoint at pasted.bas:3");
    window.wait_for_text("Paused at line 30");
    window.click("Step");
    window.wait_for_text("Paused at line 20");
    window.pick(Key::P, "variables");
    window.0.get_by_label("A(2)");
}

#[test]
fn a_pause_at_basics_prompt_leaves_the_listing_in_front() {
    let mut window = Window::with_demo();
    window.0.event(Event::Paste("10 A=1\n20 END\n".into()));
    window.wait_for_text("Breakpoint at pasted.bas:2");
    window.wait_for(|view| view.machine.cycles() > 100_000);
    window.click("Pause");
    window.wait_for_text("Paused at $");
    window.0.get_by_label("Breakpoint at pasted.bas:2");
}

#[test]
fn the_apples_mouse_is_dragged_with_its_button_down() {
    let mut window = Window::with_demo();
    let listing = "10 PR#2: PRINT CHR$(1): PR#0: IN#2
20 INPUT X,Y,S: POKE 768,X/256: POKE 769,S: GOTO 20";
    window.0.event(Event::Paste(listing.into()));
    // The quarter of the screen that the mouse is in, and its button: 1 if held and 4 if up.
    let reads = |bytes| move |view: &View| [768, 769].map(|at| view.machine.peek(at)) == bytes;
    window.wait_for(reads([0, 4]));
    let screen = window.0.get_by_label("Apple screen").rect();
    let across = |share| screen.lerp_inside(egui::vec2(share, 0.5));
    window.0.hover_at(across(0.4));
    window.0.drag_at(across(0.4));
    window.wait_for(reads([1, 1]));
    window.0.hover_at(across(0.6));
    window.wait_for(reads([2, 1]));
    window.0.drop_at(across(0.6));
    window.wait_for(reads([2, 4]));
}
