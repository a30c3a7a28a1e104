//! The dialogs that ask for sizes.

use dhr_art::{Document, Kind, Place, Sheet, Size};
use dhr_picture::Grid;
use egui::{Button, DragValue, Key, Ui};

use crate::{context::Context, dialogs};

const KINDS: [(Kind, &str, &str); 5] = [
    (
        Kind::Sprite,
        "Sprite",
        "A shape with see-through parts, in one frame or several.",
    ),
    (
        Kind::Tiles,
        "Tiles",
        "Pieces of a background. Their size is a multiple of 7 x 8.",
    ),
    (
        Kind::Font,
        "Font",
        "The 96 characters of ASCII, each up to five pixels wide.",
    ),
    (
        Kind::Picture,
        "Picture",
        "A whole screen of 140 x 192 pixels.",
    ),
    (
        Kind::Map,
        "Map",
        "A background drawn whole. Its tiles, of this size, are shared where they look alike.",
    ),
];

pub fn new_art(context: &mut Context, then: fn(Document, &mut Context)) {
    let mut place = Place::new(Kind::Sprite);
    context.dialog(move |ui, context| {
        ui.heading("New art");
        ui.horizontal(|ui| {
            for (kind, name, _) in KINDS {
                if ui.selectable_label(place.kind == kind, name).clicked() {
                    place = Place::new(kind);
                }
            }
        });
        for (.., help) in KINDS.iter().filter(|(kind, ..)| *kind == place.kind) {
            ui.weak(*help);
        }
        let mut problem = None;
        if let Some(size) = &mut place.frame {
            size_ui(ui, size, Size::SCREEN);
            let is_uneven = size.width % 7 != 0 || size.height % 8 != 0;
            problem = (place.kind != Kind::Sprite && is_uneven)
                .then_some("That is not a multiple of 7 x 8.");
        }
        if confirmed(ui, "Create", problem) {
            then(new_document(place.clone()), context);
        }
    });
}

/// A font starts as a copy of the text screen's, since changing letters is quicker than drawing them.
pub fn new_document(place: Place) -> Document {
    let mut document = Document::blank(place);
    if document.place().kind == Kind::Font {
        let cell = document.editor.sheet().frame_size();
        let font = Grid::from_fn(16 * cell.width, 6 * cell.height, |x, y| {
            let code = 0xA0 + y / cell.height * 16 + x / cell.width;
            let rows = &dhr_bundle::FONT[8 * code..][..8];
            let left = rows
                .iter()
                .fold(0x80, |all, row| all | row)
                .trailing_zeros() as usize;
            let column = x % cell.width;
            (column < 5 && u16::from(rows[y % 8]) >> (left + column) & 1 == 1).then_some(15)
        });
        document.editor.replace(Sheet::cut(&font, Some(cell)));
        document.editor.go_to(usize::from(b'A' - b' '));
    }
    document
}

pub fn resize(document: &Document, context: &mut Context, then: fn(Size, &mut Context)) {
    let (mut size, count) = (
        document.editor.sheet().frame_size(),
        document.editor.sheet().count(),
    );
    context.dialog(move |ui, context| {
        ui.heading("Resize the frames");
        ui.weak("Pixels are added or removed at the right and the bottom.");
        size_ui(ui, &mut size, Size::new(8192, 8192));
        let problem = (!Document::can_hold(size, count))
            .then_some("That is more than 4 million pixels in all.");
        if confirmed(ui, "Resize", problem) {
            then(size, context);
        }
    });
}

pub fn cut(document: &Document, context: &mut Context, then: fn(Sheet, &mut Context)) {
    let (mut size, image) = (
        document.editor.sheet().frame_size(),
        document.editor.sheet().image(),
    );
    context.dialog(move |ui, context| {
        ui.heading("Cut into frames");
        ui.weak(format!(
            "The image is {} x {}. How large is one frame or tile?",
            image.width(),
            image.height()
        ));
        size_ui(ui, &mut size, Size::new(image.width(), image.height()));
        let is_uneven = image.width() % size.width != 0 || image.height() % size.height != 0;
        if confirmed(
            ui,
            "Cut",
            is_uneven.then_some("The image is not a whole number of these."),
        ) {
            then(Sheet::cut(&image, Some(size)), context);
        }
    });
}

fn size_ui(ui: &mut Ui, size: &mut Size, most: Size) {
    ui.horizontal(|ui| {
        for (name, side, most) in [
            ("Width", &mut size.width, most.width),
            ("Height", &mut size.height, most.height),
        ] {
            let label = ui.label(name);
            ui.add(DragValue::new(side).range(1..=most).speed(0.2))
                .labelled_by(label.id);
        }
    });
}

/// The dialog's two buttons. True if the first was pressed, which closes the dialog.
fn confirmed(ui: &mut Ui, action: &str, problem: Option<&str>) -> bool {
    if let Some(problem) = problem {
        ui.colored_label(ui.visuals().warn_fg_color, problem);
    }
    let buttons = ui.horizontal(|ui| {
        let clicked = ui
            .add_enabled(problem.is_none(), Button::new(action))
            .clicked();
        dialogs::closing_button(ui, "Cancel");
        clicked
    });
    let is_confirmed =
        buttons.inner || problem.is_none() && ui.input(|input| input.key_pressed(Key::Enter));
    if is_confirmed {
        ui.close();
    }
    is_confirmed
}
