//! The Art, Convert and Graphics panels.

use std::{fs, path::PathBuf};

use dhr_gui::{
    context::{Action, Tab},
    launch::Launch,
};
use dhr_machine::Page;
use dhr_picture::{Grid, RgbaImage, encode_png};
use dhr_session::View;
use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::Window;

/// One pixel of art at `$6003` that has a neighbour on each side.
const BALL: &str = " ORG $6000\n BRK\nBALL DB 3,1 ;Kept\n HEX 1110\n";

fn folder_with(name: &str, bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

fn small_sprite() -> (TempDir, PathBuf) {
    folder_with("hero.png", Grid::from_fn(3, 1, |_, _| None).png())
}

impl Window {
    fn reveal(&mut self, tab: &'static str) {
        self.0
            .state_mut()
            .as_mut()
            .unwrap()
            .perform(Action::Reveal(Tab(tab)));
        self.0.run_steps(3);
    }

    /// Clicks the middle pixel.
    fn draw(&mut self, colour: &str) {
        self.wait_for_text("Canvas");
        self.click(colour);
        self.click_at(self.0.get_by_label("Canvas").rect().center());
        self.0.run_steps(3);
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.0.run_steps(3);
    }
}

#[test]
fn drawing_on_typed_art_changes_the_source_and_the_running_program() {
    let (_folder, path) = folder_with("BALL.S", BALL);
    let mut window = Window::with_file(&path);
    window.wait_for(|view| view.machine.peek(0x6003) == 0x11);
    window.reveal("Art");
    window.click("BALL in BALL.S (sprite)");
    window.click("Save as I draw");
    window.draw("3 orange");
    window.wait_for(|view| view.machine.peek(0x6003) == 0x13);
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        BALL.replace("1110", "1310")
    );

    window.press(Modifiers::COMMAND, Key::Z);
    window.wait_for(|view| view.machine.peek(0x6003) == 0x11);
}

#[test]
fn an_image_that_a_source_names_is_drawn_and_then_followed_by_the_program() {
    let (folder, path) = folder_with(
        "A.S",
        " ORG $6000\n BRK\nDOT CONVERT sprite,dot.png,frame=3x1\n",
    );
    let mut window = Window::with_file(&path);
    window.wait_for_text("The source has errors");
    window.reveal("Art");
    window.click("dot.png (sprite)");
    window.click("Save as I draw");
    let sprite = |view: &View| {
        (0x6001..0x6080)
            .map(|at| view.machine.peek(at))
            .collect::<Vec<_>>()
    };
    window.draw("3 orange");
    window.wait_for(|view| view.symbols.programs().next().is_some());
    let orange = sprite(window.view());
    window.draw("6 green");
    window.wait_for(|view| sprite(view) != orange);
    let saved = Grid::decode(&fs::read(folder.path().join("dot.png")).unwrap()).unwrap();
    assert_eq!(saved.get(1, 0), Some(6));
}

#[test]
fn saving_one_missing_image_of_two_leaves_the_drawing_in_front() {
    let source = " BRK\n CONVERT sprite,dot.png,frame=3x1\n CONVERT map,road.png\n";
    let (_folder, path) = folder_with("A.S", source);
    let mut window = Window::with_file(&path);
    window.wait_for_text("The source has errors");
    window.reveal("Art");
    window.click("dot.png (sprite)");
    window.draw("3 orange");
    window.press(Modifiers::COMMAND, Key::S);
    window.wait_for(|view| view.diagnostics.len() == 1);
    window.click("+");
    window.click("road.png (map)");
    window.wait_for_text("140 x 192");
}

#[test]
fn a_small_image_opens_for_drawing_and_its_frames_are_saved() {
    let (_folder, path) = small_sprite();
    let mut window = Window::with_file(&path);
    window.draw("6 green");
    window.press(Modifiers::NONE, Key::N);
    window.press(Modifiers::NONE, Key::ArrowRight);
    window.press(Modifiers::COMMAND, Key::S);
    let wanted = Grid::from_fn(6, 1, |x, _| (x == 1 || x == 5).then_some(6));
    assert_eq!(Grid::decode(&fs::read(path).unwrap()).unwrap(), wanted);
}

#[test]
fn unsaved_art_is_asked_about_and_survives_a_crash() {
    let (folder, path) = small_sprite();
    let launch = |files| Launch {
        files,
        folder: Some(folder.path().join("settings")),
        ..Launch::default()
    };
    let mut window = Window::new(launch(vec![path.clone()]));
    window.draw("3 orange");
    drop(window);

    let mut window = Window::new(launch(Vec::new()));
    window.wait_for_text("Restore your unsaved work?");
    window.click("Restore");
    window.press(Modifiers::COMMAND, Key::Q);
    window.wait_for_text("hero.png has edits that are not saved");
    window.click("Save");
    window.wait_until(|window| window.0.state().as_ref().unwrap().has_quit());
    assert_eq!(
        Grid::decode(&fs::read(path).unwrap()).unwrap().get(1, 0),
        Some(3)
    );
}

#[test]
fn a_photograph_is_converted_again_as_its_options_change() {
    let image = RgbaImage::from_pixel(300, 200, [255, 100, 0, 255].into());
    let (_folder, path) = folder_with("photo.png", encode_png(&image));
    let mut window = Window::with_file(&path);
    window.wait_for_text("300 x 200");
    window.click("140 colour");
    window.click("Dither");
    window.wait_for_text("Finished");
    // Orange, on the Apple.
    window.wait_for(|view| view.machine.picture(Page::One)[0x428] == 0x4C);
    window.0.get_by_label_contains("Draw on it").click();
    window.wait_for_text("Canvas");
    window
        .0
        .hover_at(window.0.get_by_label("Canvas").rect().center());
    window.wait_for_text(": 3 orange");
}

#[test]
fn a_damaged_image_is_named() {
    let (_folder, path) = folder_with("photo.jpg", b"\xFF\xD8\xFF\xE0 and no more");
    Window::with_file(&path).wait_for_text("photo.jpg: the image is damaged");
}

#[test]
fn the_byte_behind_a_dot_of_either_page_is_named() {
    let mut window = Window::with_two_stores();
    window.reveal("Graphics");
    let room = window.0.get_by_label("Memory as graphics").rect();
    // The middle of the screen is in line 96, which starts at $228.
    for (across, address) in [(0.25, "/$223"), (0.75, "/$423")] {
        window
            .0
            .hover_at(room.lerp_inside(vec2(across, 0.5)) + vec2(0.0, 0.7));
        window.wait_for_text(address);
    }
}

#[test]
fn the_panels_come_back_from_being_squeezed() {
    let (folder, path) = small_sprite();
    let photo = folder.path().join("photo.png");
    fs::write(&photo, Grid::from_fn(140, 192, |_, _| Some(1)).png()).unwrap();
    for (path, tab, text) in [
        (&path, "Art", "Canvas"),
        (&photo, "Convert", "pixel for pixel"),
        (&path, "Graphics", "Dots"),
    ] {
        let mut window = Window::with_file(path);
        window.0.run_steps(3);
        window.reveal(tab);
        window.wait_for_text(text);
        for size in [vec2(300.0, 700.0), vec2(900.0, 150.0), vec2(1280.0, 720.0)] {
            window.0.set_size(size);
            window.0.hover_at((size * 0.7).to_pos2());
            window.0.run_steps(3);
        }
        window.wait_for_text(text);
    }
}
