//! The row above the screen, which chooses what is shown and how it looks.

use dhr_machine::{Mode, Page};
use dhr_ntsc::Look;
use egui::{
    Align, ComboBox, Label, Layout, PopupCloseBehavior, RichText, Slider, Ui,
    containers::menu::{MenuButton, MenuConfig},
};
use egui_phosphor::regular as icon;

use crate::{context::Context, settings::Picture, theme::Colours};

pub fn ui(ui: &mut Ui, context: &mut Context) {
    let (display, colours) = (context.video.display(context.view), Colours::of(ui));
    let video = &mut *context.video;
    let label = |text: String, is_forced: bool| {
        RichText::new(text).color(if is_forced {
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

    let mode = label(
        format!("{}{mixed}", display.mode.name()),
        video.mode.is_some(),
    );
    let modes = ComboBox::from_id_salt("mode")
        .selected_text(mode)
        .width(130.0);
    let modes = modes.show_ui(ui, |ui| {
        ui.selectable_value(&mut video.mode, None, "as displayed");
        for mode in Mode::COMMON {
            ui.selectable_value(&mut video.mode, Some(mode), mode.name());
        }
    });
    modes
        .response
        .on_hover_text("See memory in any mode. The machine's switches stay as they are");

    let name = |page: Page| format!("page {}", page as u8);
    let page = label(name(display.page), video.page.is_some());
    let pages = ComboBox::from_id_salt("page")
        .selected_text(page)
        .width(70.0);
    let pages = pages.show_ui(ui, |ui| {
        ui.selectable_value(&mut video.page, None, "as displayed");
        for page in [Page::One, Page::Two] {
            ui.selectable_value(&mut video.page, Some(page), name(page));
        }
    });
    pages
        .response
        .on_hover_text("See either page, even the hidden one");

    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new("Picture")
        .config(stays_open)
        .ui(ui, |ui| picture_settings(ui, context));
    ui.toggle_value(&mut context.settings.picture.crt, "CRT")
        .on_hover_text("Scan lines, phosphor stripes and glow, as on a picture tube");
    ui.toggle_value(&mut context.video.beam, "Beam")
        .on_hover_text("While paused, show what the beam has drawn and where it is, in place of memory as it stands");
    ui.with_layout(Layout::right_to_left(Align::Center), keyboard_hint);
}

fn keyboard_hint(ui: &mut Ui) {
    let colours = Colours::of(ui);
    let (text, colour) = if ui.ctx().wants_keyboard_input() {
        ("Click the screen to type", colours.dim)
    } else {
        ("Keys go to the Apple", colours.on)
    };
    ui.label(RichText::new(icon::KEYBOARD).size(16.0).color(colour))
        .on_hover_text(text);
    if ui.available_width() > 130.0 {
        ui.add(Label::new(RichText::new(text).small().weak()));
    }
}

pub fn picture_settings(ui: &mut Ui, context: &mut Context) {
    let picture = &mut context.settings.picture;
    for (look, name) in [
        (Look::Composite, "Composite monitor"),
        (Look::Rgb, "RGB, sharp"),
        (Look::White, "White"),
        (Look::Green, "Green"),
        (Look::Amber, "Amber"),
    ] {
        ui.radio_value(&mut picture.signal.look, look, name);
    }
    ui.separator();
    ui.horizontal(|ui| {
        ui.radio_value(&mut picture.crt, false, "Exact");
        ui.radio_value(&mut picture.crt, true, "CRT");
    });
    let hue = Slider::new(&mut picture.signal.hue, -45.0..=45.0);
    ui.add(hue.fixed_decimals(0).suffix("°").text("Hue"));
    let saturation = Slider::new(&mut picture.signal.saturation, 0.0..=2.0);
    ui.add(saturation.fixed_decimals(2).text("Saturation"));
    let scan_lines = Slider::new(&mut picture.scan_lines, 0.0..=1.0);
    ui.add_enabled(
        !picture.crt,
        scan_lines.fixed_decimals(2).text("Scan lines"),
    );
    if ui.button("Back to the defaults").clicked() {
        *picture = Picture {
            overlay: picture.overlay,
            ..Picture::default()
        };
    }
}
