//! The menus, and beside them the latest news or what to watch in the demo.

use egui::{
    Align, AtomExt, Button, Label, Layout, MenuBar, PopupCloseBehavior, RichText, Ui,
    containers::menu::{MenuConfig, SubMenuButton},
    vec2,
};
use egui_phosphor::regular as icon;

use crate::{
    context::Context,
    controls::{Control, Effect, MENUS},
    theme::Colours,
};

pub fn ui(ui: &mut Ui, news: Option<&str>, context: &mut Context) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        for menu in MENUS {
            ui.menu_button(menu.name, |ui| {
                for (index, group) in menu.groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for control in *group {
                        let is_enabled = (control.is_enabled)(context.view);
                        ui.add_enabled_ui(is_enabled, |ui| entry(ui, control, context));
                    }
                }
            });
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            caption(ui, news, context);
        });
    });
}

fn entry(ui: &mut Ui, control: &Control, context: &mut Context) {
    let symbol = match control.effect {
        Effect::Toggle(flag) if *flag(context) => icon::CHECK_SQUARE,
        Effect::Toggle(_) => icon::SQUARE,
        _ => control.icon,
    };
    let label = (
        RichText::new(symbol).size(14.0).atom_size(vec2(18.0, 16.0)),
        control.name,
    );
    match control.effect {
        Effect::Submenu(entries) => {
            SubMenuButton::new(label).ui(ui, |ui| entries(ui, context));
        }
        Effect::Form(entries) => {
            let stays_open =
                MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            SubMenuButton::new(label)
                .config(stays_open)
                .ui(ui, |ui| entries(ui, context));
        }
        Effect::Do(_) | Effect::Toggle(_) => {
            let button = Button::new(label).shortcut_text(control.keys(ui.ctx()));
            if ui.add(button).on_hover_text(control.help).clicked() {
                control.perform(context);
            }
        }
    }
}

fn caption(ui: &mut Ui, news: Option<&str>, context: &Context) {
    let title = context.view.title.as_deref();
    if let Some(news) = news {
        let colours = Colours::of(ui);
        ui.add(Label::new(RichText::new(news).color(colours.accent)).truncate());
    } else if let Some(demo) = dhr_bundle::DEMOS
        .iter()
        .find(|demo| title == Some(demo.name))
    {
        ui.add(Label::new(RichText::new(demo.watch).weak()).truncate())
            .on_hover_text(demo.credit);
    }
}
