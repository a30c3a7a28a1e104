//! The Apple's screen, drawn as a monitor.

mod choices;
mod mouse;
mod overlay;
mod raster;

pub use choices::picture_settings;
use dhr_debugger::{Activity, Input, Motion, Subject};
use dhr_machine::Beam;
use dhr_session::Command;
use egui::{
    Color32, CursorIcon, Painter, PointerButton, Pos2, Rect, Response, Sense, Stroke, StrokeKind,
    Ui, WidgetInfo, WidgetType, vec2,
};

use self::{overlay::Overlay, raster::Raster};
use super::pixel;
use crate::{
    context::{Action, Context, Panel, Tab},
    crt::{self, Glow},
    settings::{Joystick, Layout, Picture},
    theme::Colours,
    video::{Dot, Video},
};

/// The width of the monitor's case around the glass, in points.
const BEZEL: f32 = 6.0;
/// The black border on each side of the picture, as a share of the picture's size.
const BORDER: f32 = 0.025;

#[derive(Default)]
pub struct ScreenPanel {
    /// The mouse's buttons, while it is the joystick.
    buttons: [bool; 2],
    /// Whether a text field had the keyboard when the pointer's button last went down.
    was_typing: bool,
    mouse: mouse::Mouse,
    overlay: Overlay,
    glow: Glow,
}

/// Fills [`Video::texture`]'s RGBA, which is twice as wide and as high as the picture.
pub fn fill_texture(video: &Video, picture: &Picture, texture: &mut [u8]) {
    raster::enlarge(video.screen().rgba(), picture.exact_scan_lines(), texture);
}

impl Panel for ScreenPanel {
    fn update(&mut self, context: &mut Context) {
        self.overlay.measure(context.view, context.view_time);
    }

    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let is_playing = context.settings.layout == Layout::Play;
        if !is_playing || context.video.mode.is_some() || context.video.page.is_some() {
            ui.spacing_mut().interact_size.y = 20.0;
            ui.horizontal(|ui| choices::ui(ui, context));
        }
        // The Play layout has no frame around the panel.
        let margin = if is_playing { BEZEL } else { 0.0 };
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK);
        let raster = self.monitor(ui, &painter, response.rect.shrink(margin), context);
        mark_beam(&painter, &raster, context);
        mark_pixel(&painter, &raster, context);

        // Without DRAG, the picture would lose the pointer as soon as that moved with a button down.
        let sense = Sense::CLICK | Sense::DRAG;
        let response = ui.interact(raster.rect, response.id.with("picture"), sense);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Apple screen"));
        let hovered = response
            .hover_pos()
            .map(|at| raster.dot_at(raster.rect.clamp(at)));
        let moved = std::mem::replace(&mut context.video.hovered, hovered) != hovered;
        let is_running = context.view.activity == Activity::Running;
        if self
            .mouse
            .follow(ui, &response, &raster, is_running, context)
        {
            return;
        }
        if is_running && context.settings.joystick == Joystick::Mouse {
            self.steer(ui, context, moved);
        } else if !(is_running && is_playing) {
            self.inspect(ui, response, context);
        }
    }
}

impl ScreenPanel {
    /// Draws the case, the glass, the picture and the overlay, as large as fits in `room`.
    fn monitor(&mut self, ui: &Ui, painter: &Painter, room: Rect, context: &Context) -> Raster {
        let picture = context.settings.picture;
        let chin = if picture.overlay {
            overlay::HEIGHT
        } else {
            0.0
        };
        let inside = room.shrink(BEZEL).with_max_y(room.bottom() - BEZEL - chin);
        let raster = Raster::fit(
            Rect::from_center_size(inside.center(), inside.size() / (1.0 + 2.0 * BORDER)),
            ui.pixels_per_point(),
            picture.exact_scan_lines() > 0.0,
        );
        let glass = raster.rect.expand2(raster.rect.size() * BORDER);
        let case = glass
            .expand(BEZEL)
            .with_max_y(glass.bottom() + BEZEL + chin);
        painter.rect_filled(case, 12.0, Colours::of(ui).monitor);
        painter.rect_filled(glass, 8.0, Color32::BLACK);
        if picture.crt {
            crt::paint(painter, raster.rect);
            self.glow.paint(
                &painter.with_clip_rect(glass),
                raster.rect,
                context.video.screen().rgba(),
            );
        } else {
            let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
            painter.image(context.video.texture, raster.rect, whole, Color32::WHITE);
        }
        if picture.overlay {
            let strip = case
                .with_min_y(glass.bottom())
                .shrink2(vec2(2.0 * BEZEL, 0.0));
            self.overlay
                .draw(ui, strip, context.view, context.video.shows_beam());
        }
        raster
    }

    fn steer(&mut self, ui: &Ui, context: &mut Context, moved: bool) {
        if moved && let Some(Dot { x, line }) = context.video.hovered {
            let (x, y) = ((u32::from(x) * 255 / 559) as u8, (line * 255 / 191) as u8);
            context.out.push(Action::Control(Input::Joystick { x, y }));
        }
        for (number, button) in [PointerButton::Primary, PointerButton::Secondary]
            .into_iter()
            .enumerate()
        {
            let down = context.video.hovered.is_some()
                && ui.input(|input| input.pointer.button_down(button));
            if std::mem::replace(&mut self.buttons[number], down) != down {
                context
                    .out
                    .push(Action::Control(Input::Button { number, down }));
            }
        }
    }

    fn inspect(&mut self, ui: &Ui, response: Response, context: &mut Context) {
        let Some(pixel) = context.video.hovered_pixel(context.view) else {
            return;
        };
        if !response.clicked() && !response.is_pointer_button_down_on() {
            self.was_typing = ui.ctx().wants_keyboard_input();
        }
        if response.clicked() && self.was_typing && context.view.activity == Activity::Running {
            context.notify("The Apple has the keyboard. Click again to find who drew a pixel.");
        } else if response.clicked() {
            context.send(Command::Move(Motion::Who(Subject::Pixel(pixel))));
            context.reveal(Tab::PIXEL);
        }
        let response = response.on_hover_cursor(CursorIcon::Crosshair);
        if !context.visible.contains(&Tab::PIXEL) {
            response.on_hover_ui_at_pointer(|ui| pixel::tooltip(ui, context));
        }
    }
}

fn mark_beam(painter: &Painter, raster: &Raster, context: &Context) {
    let beam = context.view.machine.beam();
    if context.video.shows_beam() && !beam.is_in_vertical_blank() {
        let x = beam.column.saturating_sub(Beam::FIRST_VISIBLE_COLUMN) * 14;
        let at = raster.centre(Dot { x, line: beam.line });
        let faint = Stroke::new(1.0, Color32::from_white_alpha(110));
        painter.hline(raster.rect.x_range(), at.y, faint);
        painter.circle(at, 4.0, Color32::RED, Stroke::new(1.0, Color32::WHITE));
    }
}

/// Outlines the pixel of the latest "who drew this?".
fn mark_pixel(painter: &Painter, raster: &Raster, context: &Context) {
    if context.view.activity != Activity::Running
        && let Some(pixel) = pixel::asked_about(context.view)
    {
        let rect = raster.area(pixel.dots(), pixel.lines()).expand(2.0);
        let outline = |rect, width, colour| {
            painter.rect_stroke(rect, 2.0, Stroke::new(width, colour), StrokeKind::Outside);
        };
        outline(rect, 3.0, Color32::BLACK);
        outline(rect.expand(1.0), 1.0, Color32::WHITE);
    }
}
