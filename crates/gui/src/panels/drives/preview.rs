//! What a file on a disk looks like.

use dhr_host::printable;
use dhr_picture::Picture;
use dhr_volume::{Entry, FileType, Volume};
use egui::{Label, RichText, ScrollArea, TextStyle, Ui, vec2};

use crate::{
    context::Context,
    panels::texture::{Texture, colour_image, filling},
    theme::Colours,
};

/// Of a file that is shown as hex.
const BYTES_SHOWN: usize = 0x1_0000;
const LONGEST_LINE: usize = 500;

pub enum Preview {
    Picture(Picture, Texture<dhr_ntsc::Settings>),
    Lines(Vec<String>),
    Unreadable(String),
}

impl Preview {
    pub fn of(volume: &Volume, entry: &Entry) -> Self {
        let file = match volume.read_entry(entry) {
            Ok(file) => file,
            Err(error) => return Self::Unreadable(printable(&error.to_string()).into()),
        };
        let is_screen = file.file_type == FileType::PICTURE
            || file.file_type == FileType::BINARY && matches!(file.aux_type, 0x2000 | 0x4000);
        if let Some(picture) = Picture::from_file(&file.bytes).filter(|_| is_screen) {
            return Self::Picture(picture, Texture::default());
        }
        let text = dhr_diskfile::as_host_text(&file).unwrap_or_else(|| {
            dhr_monitor::dump(
                file.aux_type,
                &file.bytes[..file.bytes.len().min(BYTES_SHOWN)],
            )
        });
        let shown = |line| printable(line).chars().take(LONGEST_LINE).collect();
        Self::Lines(text.lines().map(shown).collect())
    }

    pub fn ui(&mut self, ui: &mut Ui, context: &Context) {
        match self {
            Self::Picture(picture, texture) => {
                let (_, room) = ui.allocate_space(ui.available_size());
                let signal = context.settings.picture.signal;
                texture.paint(ui, filling(vec2(560.0, 384.0), room), signal, |signal| {
                    colour_image(&picture.render(*signal))
                });
            }
            Self::Lines(lines) => {
                ui.spacing_mut().item_spacing.y = 0.0;
                let height = ui.text_style_height(&TextStyle::Monospace);
                let area = ScrollArea::both().id_salt("preview").auto_shrink(false);
                area.show_rows(ui, height, lines.len(), |ui, rows| {
                    for line in &lines[rows] {
                        ui.add(Label::new(RichText::new(line).monospace()).extend());
                    }
                });
            }
            Self::Unreadable(cause) => {
                ui.colored_label(Colours::of(ui).error, cause.as_str());
            }
        }
    }
}
