//! The tool and the colour that are in use, and the column of buttons that chooses them.

use dhr_art::Tool::{Fill, Line, Pencil, Rectangle, Select};

use egui::{
    Align2, Button, Color32, FontId, Key, Response, RichText, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icon;

use super::ink::{chequer, colour, ink_name};
use crate::theme::Colours;

const BUTTON: Vec2 = vec2(30.0, 27.0);
pub const COLUMN_WIDTH: f32 = 2.0 * BUTTON.x + 10.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Draw(dhr_art::Tool),
    Eraser,
    Pick,
}

struct Choice {
    tool: Tool,
    name: &'static str,
    icon: &'static str,
    key: Key,
    help: &'static str,
}

#[rustfmt::skip]
const TOOLS: [Choice; 7] = [
    Choice { tool: Tool::Draw(Pencil), name: "Pencil", icon: icon::PENCIL_SIMPLE, key: Key::B, help: "The right button erases" },
    Choice { tool: Tool::Eraser, name: "Eraser", icon: icon::ERASER, key: Key::E, help: "Makes pixels transparent" },
    Choice { tool: Tool::Draw(Line), name: "Line", icon: icon::LINE_SEGMENT, key: Key::L, help: "Drag from end to end" },
    Choice { tool: Tool::Draw(Rectangle), name: "Rectangle", icon: icon::RECTANGLE, key: Key::U, help: "Drag from corner to corner" },
    Choice { tool: Tool::Draw(Fill), name: "Fill", icon: icon::PAINT_BUCKET, key: Key::G, help: "Recolours an area of one colour" },
    Choice { tool: Tool::Pick, name: "Pick", icon: icon::EYEDROPPER, key: Key::I, help: "Takes a pixel's colour, as Ctrl and a click do" },
    Choice { tool: Tool::Draw(Select), name: "Select", icon: icon::SELECTION, key: Key::M, help: "Drag out a rectangle, then drag it to move it" },
];

pub struct Brush {
    pub tool: Tool,
    /// `None` erases.
    pub ink: Option<u8>,
    /// The tool to go back to after picking a colour.
    before_pick: Tool,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            tool: Tool::Draw(Pencil),
            ink: Some(15),
            before_pick: Tool::Draw(Pencil),
        }
    }
}

impl Brush {
    /// Takes a colour, and a tool that draws with it.
    pub fn pick(&mut self, ink: Option<u8>) {
        self.ink = ink;
        if matches!(self.tool, Tool::Pick | Tool::Eraser) {
            self.tool = self.before_pick;
        }
    }

    pub fn press_key(&mut self, key: Key) {
        if let Some(choice) = TOOLS.iter().find(|choice| choice.key == key) {
            self.choose(choice.tool);
        }
    }

    fn choose(&mut self, tool: Tool) {
        self.tool = tool;
        if matches!(tool, Tool::Draw(Pencil | Line | Rectangle | Fill)) {
            self.before_pick = tool;
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, has_transparency: bool) {
        ui.spacing_mut().item_spacing = Vec2::splat(3.0);
        for pair in TOOLS.chunks(2) {
            ui.horizontal(|ui| {
                for choice in pair {
                    let help = format!("{} ({}). {}", choice.name, choice.key.name(), choice.help);
                    if icon_button(ui, choice.icon, choice.name, self.tool == choice.tool)
                        .on_hover_text(help)
                        .clicked()
                    {
                        self.choose(choice.tool);
                    }
                }
            });
        }
        ui.add_space(8.0);
        let inks = (0..8).map(|row| vec![Some(row), Some(row + 8)]);
        for row in inks.chain(has_transparency.then(|| vec![None])) {
            ui.horizontal(|ui| {
                for ink in row {
                    if swatch(ui, ink, self.ink == ink).clicked() {
                        self.pick(ink);
                    }
                }
            });
        }
    }
}

/// `name` is for screen readers.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str, is_on: bool) -> Response {
    let button = Button::selectable(is_on, RichText::new(icon).size(16.0));
    let response = ui.add_sized(BUTTON, button);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), name));
    response
}

fn swatch(ui: &mut Ui, ink: Option<u8>, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(BUTTON, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, ink_name(ink)));
    let (colours, fill) = (Colours::of(ui), ink.map_or(chequer(0), colour));
    let outline = if is_chosen {
        (2.5, colours.text)
    } else {
        (1.0, colours.outline)
    };
    ui.painter()
        .rect(rect, 4.0, fill, outline, StrokeKind::Middle);
    let text = ink.map_or(icon::CHECKERBOARD.into(), |number| format!("{number:X}"));
    let shade = if fill.intensity() > 0.5 {
        Color32::BLACK
    } else {
        Color32::WHITE
    };
    let font = FontId::proportional(if ink.is_some() { 11.0 } else { 16.0 });
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        text,
        font,
        shade.gamma_multiply(0.75),
    );
    response.on_hover_text(ink_name(ink))
}
