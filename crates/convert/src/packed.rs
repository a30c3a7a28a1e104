//! Compressed data and pictures, for `DH.UNPACK`.

use std::{
    collections::VecDeque,
    path::Path,
    sync::{Mutex, PoisonError},
};

use dhr_host::Fingerprint;
use dhr_merlin::{Conversion, ReadFile};
use dhr_picture::{Mode, Options, Picture};

use crate::{refuse_options, source};

/// Any file. A label `NAME` also gets `NAME_SIZE`, the size when unpacked.
pub fn data(conversion: &Conversion, read: ReadFile) -> Result<String, String> {
    refuse_options(conversion)?;
    let bytes = read(&conversion.file)?;
    let packed = remembered(conversion, &bytes, || {
        dhr_kit::pack(&bytes).map_err(|error| error.to_string())
    })?;
    let size = match conversion.label.as_str() {
        "" => String::new(),
        label => format!("{label}_SIZE = {}\n", bytes.len()),
    };
    Ok(source::data(&packed) + &size)
}

/// A double hi-res picture, or an image to convert into one.
pub fn picture(conversion: &Conversion, read: ReadFile) -> Result<String, String> {
    let is_image = dhr_picture::is_image_name(Path::new(&conversion.file));
    if !is_image {
        refuse_options(conversion)?;
    }
    let options = image_options(&conversion.options)?;
    let bytes = read(&conversion.file)?;
    let packed = remembered(conversion, &bytes, || {
        let picture = if is_image {
            let image = dhr_picture::decode(&bytes);
            let picture = image.and_then(|image| dhr_picture::convert(&image, &options));
            Some(picture.map_err(|error| error.to_string())?)
        } else {
            Picture::from_file(&bytes)
        };
        let file = picture.and_then(|picture| picture.file().try_into().ok());
        let file = file.ok_or("this is not an image or a double hi-res picture")?;
        Ok(dhr_kit::pack_picture(&file))
    })?;
    Ok(source::data(&packed))
}

fn image_options(words: &[String]) -> Result<Options, String> {
    let mut options = Options::default();
    for word in words {
        let word = word.to_lowercase();
        match (word.parse(), word.parse()) {
            (Ok(mode), _) if mode != Mode::HiRes => options.mode = mode,
            (_, Ok(fit)) => options.fit = fit,
            _ if word == "no-dither" => options.dither = false,
            _ => {
                return Err(format!(
                    "CONVERT picture has no option {word}: it has composite, colour, mono, whole, fill, stretch and no-dither"
                ));
            }
        }
    }
    Ok(options)
}

struct Remembered {
    conversion: Conversion,
    file: Fingerprint,
    packed: Vec<u8>,
}

/// Packing a picture takes most of a second, and the window builds again after every edit.
pub fn remembered(
    conversion: &Conversion,
    bytes: &[u8],
    pack: impl FnOnce() -> Result<Vec<u8>, String>,
) -> Result<Vec<u8>, String> {
    const MOST: usize = 64;
    static RECENT: Mutex<VecDeque<Remembered>> = Mutex::new(VecDeque::new());
    let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);

    let file = Fingerprint::of(bytes);
    let is_same = |old: &&Remembered| old.file == file && old.conversion == *conversion;
    if let Some(old) = recent().iter().find(is_same) {
        return Ok(old.packed.clone());
    }
    let packed = pack().map_err(|problem| format!("{}: {problem}", conversion.file))?;
    let mut recent = recent();
    recent.push_front(Remembered {
        conversion: conversion.clone(),
        file,
        packed: packed.clone(),
    });
    recent.truncate(MOST);
    Ok(packed)
}
