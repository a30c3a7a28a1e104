//! What the colours of a chart mean.

use egui::{Color32, RichText, Sense, Ui, vec2};

pub fn ui(ui: &mut Ui, keys: &[(&str, Color32)]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for &(name, colour) in keys {
            let (swatch, _) = ui.allocate_exact_size(vec2(8.0, 8.0), Sense::hover());
            ui.painter().rect_filled(swatch, 2.0, colour);
            ui.label(RichText::new(name).size(11.0).weak());
            ui.add_space(5.0);
        }
    });
}
