//! The Apple's screen.

mod overlay;
mod raster;

use std::time::Instant;

use dhr_debugger::{Activity, Command, Screen, Subject, View};
use dhr_machine::{Beam, Display, Frame, Mode, Page, Pixel};
use dhr_ntsc::Look;
use egui::{
    Align, Color32, ComboBox, CursorIcon, Label, Layout, PointerButton, PopupCloseBehavior, Pos2,
    Rect, Response, RichText, Sense, Slider, Stroke, StrokeKind, TextureId, Ui,
    containers::menu::{MenuButton, MenuConfig},
};

use self::{overlay::Overlay, raster::Raster};
use super::{Action, Context, pixel};
use crate::{
    settings::{Joystick, Picture, Settings},
    theme::Colours,
};

/// A dot and its line.
pub type Dot = [u16; 2];

#[derive(Default)]
pub struct ScreenPanel {
    /// The texture that holds the picture.
    pub texture: TextureId,
    /// Whether a paused machine shows what the beam has drawn, in place of memory as it stands.
    pub beam: bool,
    /// Whether the Pixel panel can be seen. If not, a tooltip stands in for it.
    pub has_inspector: bool,
    /// What to show in place of what the switches select.
    mode: Option<Mode>,
    page: Option<Page>,
    screen: Screen,
    signal: dhr_ntsc::Settings,
    shows_beam: bool,
    hovered: Option<Dot>,
    buttons: [bool; 2],
    /// Whether a text field had the keyboard when the pointer's button last went down.
    was_typing: bool,
    overlay: Overlay,
}

impl ScreenPanel {
    /// Brings the picture up to date, whether or not the panel is in front.
    pub fn update(&mut self, view: &View, taken: Instant, picture: &Picture, slow_motion: bool) {
        self.overlay.measure(view, taken);
        if std::mem::replace(&mut self.signal, picture.signal) != picture.signal {
            self.screen = Screen::new(picture.signal);
        }
        let is_slow = slow_motion || view.activity != Activity::Running;
        let is_displayed = self.mode.is_none() && self.page.is_none();
        self.shows_beam = is_displayed && is_slow && self.beam;
        if is_displayed && (self.beam || !is_slow) {
            self.screen.show(&view.frame, view.machine.roms());
        } else {
            self.screen.show(
                &Frame::still(&view.machine, self.display(view)),
                view.machine.roms(),
            );
        }
    }

    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// Fills [`Self::texture`]'s RGBA, which is twice as wide and as high as the picture.
    pub fn draw(&self, picture: &Picture, texture: &mut [u8]) {
        raster::enlarge(self.screen.rgba(), picture.scan_lines, texture);
    }

    pub fn hovered(&self) -> Option<Dot> {
        self.hovered
    }

    /// How memory is being shown.
    pub fn display(&self, view: &View) -> Display {
        let displayed = view.machine.display();
        let page = self.page.unwrap_or(displayed.page);
        match self.mode {
            Some(mode) => Display {
                alternate_characters: displayed.alternate_characters,
                ..Display::new(mode, page)
            },
            None => Display { page, ..displayed },
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, context: &mut Context, settings: &mut Settings) {
        let view = context.view;
        ui.spacing_mut().interact_size.y = 20.0;
        ui.horizontal(|ui| self.choices(ui, view, &mut settings.picture));
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK);
        let raster = Raster::fit(
            response.rect,
            ui.pixels_per_point(),
            settings.picture.scan_lines > 0.0,
        );
        painter.image(
            self.texture,
            raster.rect,
            Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)),
            Color32::WHITE,
        );
        let response = ui.interact(raster.rect, response.id.with("picture"), Sense::CLICK);
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::WidgetType::Image, true, "Apple screen")
        });

        if self.shows_beam {
            let beam = view.machine.beam();
            if !beam.is_in_vertical_blank() {
                let at = raster.centre([
                    beam.column.saturating_sub(Beam::FIRST_VISIBLE_COLUMN) * 14,
                    beam.line,
                ]);
                painter.hline(
                    raster.rect.x_range(),
                    at.y,
                    Stroke::new(1.0, Color32::from_white_alpha(110)),
                );
                painter.circle(at, 4.0, Color32::RED, Stroke::new(1.0, Color32::WHITE));
            }
        }
        if let Some(pixel) = pixel::asked_about(view).filter(|_| view.activity != Activity::Running)
        {
            let rect = raster.area(pixel.dots(), pixel.lines()).expand(2.0);
            painter.rect_stroke(
                rect,
                2.0,
                Stroke::new(3.0, Color32::BLACK),
                StrokeKind::Outside,
            );
            painter.rect_stroke(
                rect.expand(1.0),
                2.0,
                Stroke::new(1.0, Color32::WHITE),
                StrokeKind::Outside,
            );
        }
        if settings.picture.overlay {
            self.overlay.ui(ui, raster.rect, view, self.shows_beam);
        }

        let hovered = response.hover_pos().map(|position| raster.dot_at(position));
        let moved = std::mem::replace(&mut self.hovered, hovered) != hovered;
        if settings.joystick == Joystick::Mouse && view.activity == Activity::Running {
            self.steer(ui, context, moved);
        } else {
            self.inspect(ui, response, context);
        }
    }

    fn steer(&mut self, ui: &Ui, context: &mut Context, moved: bool) {
        if let Some([dot, line]) = self.hovered.filter(|_| moved) {
            context.out.push(Action::Joystick([
                (u32::from(dot) * 255 / 559) as u8,
                (line * 255 / 191) as u8,
            ]));
        }
        for (number, button) in [PointerButton::Primary, PointerButton::Secondary]
            .into_iter()
            .enumerate()
        {
            let down =
                self.hovered.is_some() && ui.input(|input| input.pointer.button_down(button));
            if std::mem::replace(&mut self.buttons[number], down) != down {
                context.out.push(Action::Button(number, down));
            }
        }
    }

    fn inspect(&mut self, ui: &Ui, response: Response, context: &mut Context) {
        let Some([dot, line]) = self.hovered else {
            return;
        };
        if !response.clicked() && !response.is_pointer_button_down_on() {
            self.was_typing = ui.ctx().wants_keyboard_input();
        }
        if response.clicked() && self.was_typing && context.view.activity == Activity::Running {
            context.out.push(Action::Notify(
                "The Apple has the keyboard. Click again to find who drew a pixel.".into(),
            ));
        } else if response.clicked() {
            context.send(Command::Who(Subject::Pixel(Pixel::at(
                self.display(context.view),
                dot,
                line,
            ))));
            context.out.push(Action::ShowPixel);
        }
        let response = response.on_hover_cursor(CursorIcon::Crosshair);
        if !self.has_inspector {
            response.on_hover_ui_at_pointer(|ui| pixel::tooltip(ui, context, self));
        }
    }

    fn choices(&mut self, ui: &mut Ui, view: &View, picture: &mut Picture) {
        let (display, colours) = (self.display(view), Colours::of(ui));
        let label = |text: String, chosen: bool| {
            RichText::new(text).color(if chosen {
                colours.warning
            } else {
                colours.text
            })
        };
        let mixed = if display.mixed && !display.mode.is_text() {
            ", mixed"
        } else {
            ""
        };

        let modes = ComboBox::from_id_salt("mode").selected_text(label(
            format!("{}{mixed}", display.mode.name()),
            self.mode.is_some(),
        ));
        let modes = modes.width(150.0).show_ui(ui, |ui| {
            ui.selectable_value(&mut self.mode, None, "as displayed");
            for mode in Mode::COMMON {
                ui.selectable_value(&mut self.mode, Some(mode), mode.name());
            }
        });
        modes
            .response
            .on_hover_text("See memory in any mode. The machine's switches stay as they are");

        let name = |page: Page| format!("page {}", page as u8);
        let pages = ComboBox::from_id_salt("page")
            .selected_text(label(name(display.page), self.page.is_some()));
        let pages = pages.width(70.0).show_ui(ui, |ui| {
            ui.selectable_value(&mut self.page, None, "as displayed");
            for page in [Page::One, Page::Two] {
                ui.selectable_value(&mut self.page, Some(page), name(page));
            }
        });
        pages
            .response
            .on_hover_text("See either page, even the hidden one");

        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new("Picture")
            .config(stays_open)
            .ui(ui, |ui| picture.ui(ui));
        ui.toggle_value(&mut self.beam, "Beam").on_hover_text(
            "While paused, show what the beam has drawn and where it is, in place of memory as it stands",
        );
        ui.toggle_value(&mut picture.overlay, "Overlay")
            .on_hover_text("Cycles, speed and the lap");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let keys = if ui.ctx().wants_keyboard_input() {
                "Click the screen to type"
            } else {
                "Keys go to the Apple"
            };
            ui.add(Label::new(RichText::new(keys).small().weak()).truncate());
        });
    }
}

impl Picture {
    pub fn ui(&mut self, ui: &mut Ui) {
        for (look, name) in [
            (Look::Composite, "Composite monitor"),
            (Look::Rgb, "RGB, sharp"),
            (Look::White, "White"),
            (Look::Green, "Green"),
            (Look::Amber, "Amber"),
        ] {
            ui.radio_value(&mut self.signal.look, look, name);
        }
        ui.separator();
        ui.add(
            Slider::new(&mut self.signal.hue, -45.0..=45.0)
                .fixed_decimals(0)
                .suffix("°")
                .text("Hue"),
        );
        ui.add(
            Slider::new(&mut self.signal.saturation, 0.0..=2.0)
                .fixed_decimals(2)
                .text("Saturation"),
        );
        ui.add(
            Slider::new(&mut self.scan_lines, 0.0..=1.0)
                .fixed_decimals(2)
                .text("Scan lines"),
        );
        if ui.button("Back to the defaults").clicked() {
            *self = Self {
                overlay: self.overlay,
                ..Self::default()
            };
        }
    }
}
