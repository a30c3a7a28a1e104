//! Lets the Apple's mouse follow the host's pointer over the screen, without capturing it.

use dhr_debugger::Input;
use dhr_machine::MouseInput;
use egui::{Align2, CursorIcon, FontId, Pos2, Rect, Response, Ui, vec2};

use super::raster::Raster;
use crate::{
    context::{Action, Context},
    theme::Colours,
    video::Dot,
};

/// How long the hint stays after the pointer has come onto the screen, in seconds.
const HINT_TIME: f64 = 4.0;

const HINT: &str = "The Apple has the mouse. To find who drew a pixel, pause, or hold Ctrl and Shift as you click.";

#[derive(Default)]
pub struct Mouse {
    pointer: Option<Dot>,
    button: bool,
    /// When the pointer came onto the screen.
    entered_at: Option<f64>,
}

impl Mouse {
    /// `is_running` says whether the machine can take input. True if the Apple has the pointer.
    pub fn follow(
        &mut self,
        ui: &Ui,
        picture: &Response,
        raster: &Raster,
        is_running: bool,
        context: &mut Context,
    ) -> bool {
        let is_inspecting = ui.input(|input| input.modifiers.shift && input.modifiers.command);
        if !is_running || is_inspecting || !context.view.machine.slots().mouse_is_on() {
            self.set_button(false, context);
            self.pointer = None;
            self.entered_at = None;
            return false;
        }
        let is_held =
            picture.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        let dot = context.video.hovered;
        if let Some(Dot { x, line }) = dot.filter(|_| dot != self.pointer) {
            send(MouseInput::Point { dot: x, line }, context);
        }
        self.pointer = dot;
        // A quick click can begin and end within one frame.
        if dot.is_some() && ui.input(|input| input.pointer.primary_pressed()) {
            self.set_button(true, context);
        }
        self.set_button(is_held, context);
        if dot.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::None);
            self.hint(ui, raster.rect);
        } else {
            self.entered_at = None;
        }
        true
    }

    fn set_button(&mut self, down: bool, context: &mut Context) {
        if std::mem::replace(&mut self.button, down) != down {
            send(MouseInput::Button { down }, context);
        }
    }

    fn hint(&mut self, ui: &Ui, picture: Rect) {
        let now = ui.input(|input| input.time);
        if now - *self.entered_at.get_or_insert(now) > HINT_TIME {
            return;
        }
        let (colours, painter) = (Colours::of(ui), ui.painter());
        let text = painter.layout(
            HINT.into(),
            FontId::proportional(12.0),
            colours.text,
            picture.width() - 24.0,
        );
        let anchor = Pos2::new(picture.center().x, picture.bottom() - 8.0);
        let rect = Align2::CENTER_BOTTOM.anchor_size(anchor, text.size());
        painter.rect_filled(rect.expand2(vec2(8.0, 4.0)), 4.0, colours.panel);
        painter.galley(rect.min, text, colours.text);
    }
}

fn send(input: MouseInput, context: &mut Context) {
    context.out.push(Action::Control(Input::Mouse(input)));
}
