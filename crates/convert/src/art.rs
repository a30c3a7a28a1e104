//! The kinds for sprites, tiles, maps and fonts.

use std::{fmt::Display, str::FromStr};

use dhr_merlin::{Conversion, ReadFile};
use dhr_sprites::{Asset, BLOCK, Constant, Error, MapOptions, SpriteOptions, with_image};

use crate::{packed, refuse_options, source};

pub fn sprite(conversion: &Conversion, read: ReadFile) -> Result<String, String> {
    let mut options = SpriteOptions::default();
    for option in Setting::all(conversion) {
        match (option.name.as_str(), option.value) {
            ("frame", _) => options.frame = Some(option.parse()?),
            ("shifts", _) => options.shifts = option.parse()?,
            ("clear", _) => options.clear = Some(option.parse()?),
            ("compiled", None) => options.compiled = true,
            ("mirror", None) => options.mirror = true,
            ("walk", None) => options.walk = true,
            _ => return option.refuse("frame=WxH, compiled, mirror, walk, shifts=N and clear=N"),
        }
    }
    let sprite = |image: &_| dhr_sprites::sprite(image, options);
    written(conversion, with_image(&conversion.file, read, sprite))
}

pub fn tiles(conversion: &Conversion, read: ReadFile) -> Result<String, String> {
    let (mut size, mut packed) = (BLOCK, false);
    for option in Setting::all(conversion) {
        match (option.name.as_str(), option.value) {
            ("tile", _) => size = option.parse()?,
            ("packed", None) => packed = true,
            _ => return option.refuse("tile=WxH and packed"),
        }
    }
    let tiles = |image: &_| dhr_sprites::tiles(image, size);
    let write = if packed { written_packed } else { written };
    write(conversion, with_image(&conversion.file, read, tiles))
}

pub fn map(conversion: &Conversion, read: ReadFile) -> Result<String, String> {
    let (mut options, mut packed) = (MapOptions::default(), false);
    for option in Setting::all(conversion) {
        match (option.name.as_str(), option.value) {
            ("tile", _) => options.tile = Some(option.parse()?),
            ("tiles", Some(file)) => options.tiles = Some(file.into()),
            ("packed", None) => packed = true,
            _ => return option.refuse("tile=WxH, tiles=FILE and packed"),
        }
    }
    if packed && options.tiles.is_none() {
        return Err(
            "a packed map needs tiles=FILE, since its own tiles would have no label".into(),
        );
    }
    let write = if packed { written_packed } else { written };
    write(
        conversion,
        dhr_sprites::map(&conversion.file, &options, read),
    )
}

pub fn font(conversion: &Conversion, read: ReadFile) -> Result<String, String> {
    refuse_options(conversion)?;
    written(
        conversion,
        with_image(&conversion.file, read, dhr_sprites::font),
    )
}

fn written(conversion: &Conversion, asset: Result<Asset, Error>) -> Result<String, String> {
    let asset = asset.map_err(|error| error.to_string())?;
    Ok(source::asset(&conversion.label, &asset))
}

/// The label `NAME` also gets `NAME_SIZE`, the size when unpacked.
fn written_packed(conversion: &Conversion, asset: Result<Asset, Error>) -> Result<String, String> {
    let mut asset = asset.map_err(|error| error.to_string())?;
    asset
        .constants
        .push(Constant::count("SIZE", asset.bytes.len()));
    asset.bytes = packed::pack(conversion, &asset.bytes)?;
    written(conversion, Ok(asset))
}

/// An option: `name` or `name=value`.
struct Setting<'a> {
    text: &'a str,
    /// In lower case.
    name: String,
    value: Option<&'a str>,
}

impl<'a> Setting<'a> {
    fn all(conversion: &'a Conversion) -> impl Iterator<Item = Self> {
        conversion.options.iter().map(|text| {
            let mut parts = text.splitn(2, '=');
            Self {
                text,
                name: parts.next().unwrap_or_default().to_ascii_lowercase(),
                value: parts.next().map(|value| value.trim_matches(['"', '\''])),
            }
        })
    }

    fn parse<T: FromStr<Err: Display>>(&self) -> Result<T, String> {
        let Some(value) = self.value else {
            return Err(format!("{} needs = and a value, with no spaces", self.text));
        };
        let wrong = |error| format!("{}: {error}", self.text);
        value.parse().map_err(wrong)
    }

    fn refuse(&self, known: &str) -> Result<String, String> {
        Err(format!(
            "unknown option {}: this kind takes {known}",
            self.text
        ))
    }
}
