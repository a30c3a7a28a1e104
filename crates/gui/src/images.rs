//! Images that are opened, dropped or pasted: each goes to the Art panel or the Convert panel.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use dhr_picture::RgbaImage;

use crate::{
    context::Context,
    panels::{
        art::{self, ArtPanel},
        convert::{ConvertPanel, Source},
    },
};

/// Sprites, tiles and the running program's own art are drawn on. Anything else is converted.
pub fn open(path: PathBuf, context: &mut Context) {
    let path = std::path::absolute(&path).unwrap_or(path);
    if is_small_art(&path) || art::places(context.view).iter().any(|it| it.path == path) {
        context.with_panel(move |art: &mut ArtPanel, context| art.open_file(path, context));
    } else {
        convert(Source::File(path), context);
    }
}

/// Pastes the clipboard's image, if it has one and no text field has the keyboard.
pub fn paste(context: &mut Context) {
    let is_drawing = art::has_focus(context.egui);
    if context.egui.wants_keyboard_input() && !is_drawing {
        return;
    }
    let Ok(pasted) = arboard::Clipboard::new().and_then(|mut it| it.get_image()) else {
        return;
    };
    let (width, height) = (pasted.width as u32, pasted.height as u32);
    let Some(image) = RgbaImage::from_raw(width, height, pasted.bytes.into()) else {
        return;
    };
    if is_drawing {
        context.with_panel(move |art: &mut ArtPanel, context| art.paste(&image, context));
    } else {
        convert(Source::Pasted(image), context);
    }
}

fn convert(source: Source, context: &mut Context) {
    context.with_panel(move |panel: &mut ConvertPanel, context| panel.open(source, context));
}

/// Whether a file has few colours, and is less tall than the screen.
fn is_small_art(path: &Path) -> bool {
    let Ok(file) = dhr_host::read(path, 16 << 10) else {
        return false;
    };
    dhr_picture::decode_up_to(&file, 1_000_000).is_ok_and(|image| {
        let colours: HashSet<_> = image.pixels().collect();
        (image.height() as usize) < dhr_ntsc::HEIGHT && colours.len() <= 17
    })
}
