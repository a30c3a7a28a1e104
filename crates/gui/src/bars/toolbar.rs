//! The toolbar: groups of buttons for the commonest controls, and the choice of layout.

use dhr_session::Speed;
use egui::{
    Align, Button, Color32, ComboBox, Frame, Layout, RichText, TextFormat, TextStyle, Ui,
    WidgetInfo, WidgetType, text::LayoutJob, vec2,
};
use strum::VariantArray;

use crate::{
    context::Context,
    controls, menus, settings,
    theme::{self, Colours},
};

const HEIGHT: f32 = 26.0;
/// In a narrower window most buttons lose their words.
const WIDE: f32 = 1230.0;
/// The width of the layouts' buttons with their words.
const LAYOUT_WORDS: f32 = 312.0;

pub fn ui(ui: &mut Ui, context: &mut Context) {
    let is_wide = ui.available_width() >= WIDE;
    let word = |word| if is_wide { word } else { "" };
    let (colours, is_playing) = (
        Colours::of(ui),
        context.settings.layout == settings::Layout::Play,
    );
    ui.spacing_mut().interact_size.y = HEIGHT + 4.0;
    ui.horizontal(|ui| {
        group(ui, |ui| {
            Tool::new("Open…", if is_playing { word("Open") } else { "" }).ui(ui, context);
            Tool::new("Demos…", word("Demos")).ui(ui, context);
        });
        group(ui, |ui| {
            if !is_playing {
                Tool::new("Assemble and run", word("Assemble")).ui(ui, context);
            }
            Tool::new("Restart", "").ui(ui, context);
            let (name, colour) = if context.is_stopped() {
                ("Run", colours.on)
            } else {
                ("Pause", colours.warning)
            };
            Tool {
                icon_colour: Some(colour),
                width: 68.0,
                ..Tool::new(name, name)
            }
            .ui(ui, context);
        });
        if is_playing {
            group(ui, |ui| {
                Tool {
                    is_selected: context.settings.picture.crt,
                    ..Tool::new("CRT look", word("CRT"))
                }
                .ui(ui, context);
                Tool {
                    is_selected: context.settings.sound,
                    ..Tool::new("Sound", word("Sound"))
                }
                .ui(ui, context);
                for name in ["Save screenshot…", "Record GIF…", "Full screen"] {
                    Tool::new(name, "").ui(ui, context);
                }
            });
        } else {
            stepping(ui, word("Back"), context);
        }
        group(ui, |ui| {
            Tool::new("Reset", if is_playing { word("Reset") } else { "" }).ui(ui, context);
            Tool::new("Power cycle", if is_playing { word("Power") } else { "" }).ui(ui, context);
            if ui.available_width() > 330.0 {
                speed(ui, context);
            }
        });
        if context.view.recording {
            call_to_action(
                ui,
                "Finish recording",
                word("Finish recording"),
                colours.error,
                context,
            );
        }
        call_to_action(
            ui,
            "Stop at DH.PLOT",
            word("Stop at DH.PLOT"),
            colours.accent,
            context,
        );
        let words = ui.available_width() >= LAYOUT_WORDS;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            group(ui, |ui| layouts(ui, words, context));
        });
    });
}

/// Backwards on the left and forwards on the right, with the single steps in the middle.
fn stepping(ui: &mut Ui, back: &'static str, context: &mut Context) {
    group(ui, |ui| {
        for name in ["Rewind", "Step back out", "Step back over"] {
            Tool::new(name, "").ui(ui, context);
        }
        Tool::new("Step back", back).ui(ui, context);
    });
    group(ui, |ui| {
        Tool::new("Step", "Step").ui(ui, context);
        for name in ["Step over", "Step out", "Run to cursor", "Next frame"] {
            Tool::new(name, "").ui(ui, context);
        }
    });
}

fn group(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::NONE
        .fill(Colours::of(ui).panel)
        .corner_radius(7)
        .inner_margin(2);
    frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().interact_size.y = HEIGHT;
        ui.spacing_mut().button_padding = vec2(4.0, 2.0);
        ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
        contents(ui);
    });
}

fn speed(ui: &mut Ui, context: &mut Context) {
    let mut text = RichText::new(context.settings.speed.to_string());
    if context.settings.speed != Speed::REAL {
        text = text.color(Colours::of(ui).warning);
    }
    let list = ComboBox::from_id_salt("speed")
        .selected_text(text)
        .width(96.0)
        .height(400.0);
    let list = list.show_ui(ui, |ui| menus::speeds(ui, context));
    list.response
        .on_hover_text("Speed (Ctrl+PageUp, Ctrl+PageDown)");
}

/// A filled button, shown only while its control is enabled.
fn call_to_action(
    ui: &mut Ui,
    name: &'static str,
    word: &'static str,
    fill: Color32,
    context: &mut Context,
) {
    if (controls::named(name).is_enabled)(context.view) {
        Tool {
            fill: Some(fill),
            ..Tool::new(name, word)
        }
        .ui(ui, context);
    }
}

/// Drawn from right to left.
fn layouts(ui: &mut Ui, with_words: bool, context: &mut Context) {
    for &layout in settings::Layout::VARIANTS.iter().rev() {
        let (name, word) = (format!("{layout} layout"), layout.to_string());
        let is_selected = context.settings.layout == layout;
        Tool {
            is_selected,
            ..Tool::new(&name, if with_words { &word } else { "" })
        }
        .ui(ui, context);
    }
}

/// A button for the control called `name`, with its icon and perhaps a word.
#[derive(Default)]
struct Tool<'a> {
    name: &'a str,
    word: &'a str,
    /// Draws the icon solid, in this colour.
    icon_colour: Option<Color32>,
    fill: Option<Color32>,
    is_selected: bool,
    width: f32,
}

impl<'a> Tool<'a> {
    fn new(name: &'a str, word: &'a str) -> Self {
        Self {
            name,
            word,
            width: 26.0,
            ..Self::default()
        }
    }

    fn ui(self, ui: &mut Ui, context: &mut Context) {
        let (control, colours) = (controls::named(self.name), Colours::of(ui));
        let colour = if self.fill.is_some() {
            colours.field
        } else {
            colours.text
        };
        let format = |font, colour| TextFormat {
            valign: Align::Center,
            ..TextFormat::simple(font, colour)
        };
        let mut text = LayoutJob::default();
        let font = theme::icon_font(ui.ctx(), 17.0, self.icon_colour.is_some());
        text.append(
            control.icon,
            0.0,
            format(font, self.icon_colour.unwrap_or(colour)),
        );
        if !self.word.is_empty() {
            text.append(
                self.word,
                4.0,
                format(TextStyle::Button.resolve(ui.style()), colour),
            );
        }

        let mut button = Button::new(text)
            .selected(self.is_selected)
            .corner_radius(5);
        if let Some(fill) = self.fill {
            button = button.fill(fill);
        }
        let is_enabled = (control.is_enabled)(context.view);
        let response = ui.add_enabled(is_enabled, button.min_size(vec2(self.width, HEIGHT)));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, is_enabled, control.name));
        let tip = format!(
            "{} ({})\n{}",
            control.name,
            control.keys(ui.ctx()),
            control.help
        );
        if response
            .on_hover_text(&tip)
            .on_disabled_hover_text(tip)
            .clicked()
        {
            control.perform(context);
        }
    }
}
