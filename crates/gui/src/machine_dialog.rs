//! The dialog that chooses the machine's cards and frame rate.

use dhr_machine::{CardKind, Config, Timing};
use dhr_ntsc::Look;
use dhr_session::Command;
use egui::{Button, ComboBox, Grid, Ui};

use crate::{context::Context, dialogs};

pub fn open(context: &mut Context) {
    let mut config = context.view.machine.config();
    context.dialog(move |ui, context| show(ui, &mut config, context));
}

fn show(ui: &mut Ui, config: &mut Config, context: &mut Context) {
    dialogs::title(ui, "Cards and frame rate");
    let grid = Grid::new("machine").spacing([16.0, 4.0]);
    grid.min_row_height(24.0).show(ui, |ui| {
        for slot in 1..=7 {
            let label = ui.label(format!("Slot {slot}"));
            card_choice(ui, config, slot).labelled_by(label.id);
            ui.end_row();
        }
        ui.label("Auxiliary slot");
        ui.checkbox(&mut config.rgb_card, "RGB card").on_hover_text(
            "Adds black-and-white and mixed double hi-res, which show on the RGB monitor",
        );
        ui.end_row();
        ui.label("Frame rate");
        ui.horizontal(|ui| {
            ui.radio_value(&mut config.timing, Timing::Ntsc, "60 Hz");
            ui.radio_value(&mut config.timing, Timing::Pal, "50 Hz")
                .on_hover_text("A European IIe, which many demos need");
        });
        ui.end_row();
    });
    ui.weak("A change restarts the machine with what is open, and is remembered.");
    let present = context.view.machine.config();
    ui.horizontal(|ui| {
        if ui
            .add_enabled(*config != present, Button::new("Apply and restart"))
            .clicked()
        {
            if config.rgb_card && !present.rgb_card {
                context.settings.picture.signal.look = Look::Rgb;
            }
            context.send(Command::Configure(*config));
            ui.close();
        }
        if ui.button("Defaults").clicked() {
            *config = Config {
                date: config.date,
                ..Config::default()
            };
        }
        dialogs::closing_button(ui, "Cancel");
    });
}

fn card_choice(ui: &mut Ui, config: &mut Config, slot: usize) -> egui::Response {
    let cards = CardKind::ALL.iter().copied().map(Some);
    let choices: Vec<_> = [None]
        .into_iter()
        .chain(cards)
        .filter(|&card| Config::check_slot(slot, card).is_ok())
        .collect();
    match choices[..] {
        [None] => ui.weak("Hidden by the 80-column firmware"),
        [only] => ui.weak(name(only)),
        _ => {
            let choice = ComboBox::from_id_salt(slot)
                .width(150.0)
                .selected_text(name(config.slots[slot]));
            let list = |ui: &mut Ui| {
                for card in choices {
                    ui.selectable_value(&mut config.slots[slot], card, name(card));
                }
            };
            choice.show_ui(ui, list).response
        }
    }
}

fn name(card: Option<CardKind>) -> String {
    let (first, rest) = card.map_or("empty", CardKind::name).split_at(1);
    first.to_uppercase() + rest
}
