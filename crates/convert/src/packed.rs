//! Compressed data and pictures, for `DH.UNPACK`.

use std::{
    collections::VecDeque,
    sync::{Mutex, PoisonError},
};

use dhr_host::Fingerprint;
use dhr_merlin::{Conversion, ReadFile};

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

pub fn picture(conversion: &Conversion, read: ReadFile) -> Result<String, String> {
    refuse_options(conversion)?;
    let bytes = read(&conversion.file)?;
    let packed = remembered(conversion, &bytes, || {
        let picture = bytes[..].try_into();
        let picture = picture.map_err(|_| "this is not a double hi-res picture of 16,384 bytes")?;
        Ok(dhr_kit::pack_picture(picture))
    })?;
    Ok(source::data(&packed))
}

struct Remembered {
    conversion: Conversion,
    file: Fingerprint,
    packed: Vec<u8>,
}

/// Packing a picture takes most of a second, and the window builds again after every edit.
fn remembered(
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
