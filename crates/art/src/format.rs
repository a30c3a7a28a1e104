//! Reading art from its file, and writing it back with all else in the file as it was.

use std::path::PathBuf;

use dhr_host::{FileError, Text, WriteError};
use dhr_picture::{Grid, Picture, Resolution, decode, encode_png, palette};
use dhr_sprites::Size;

use crate::{
    Kind, Place, Sheet, hex,
    place::{has_extension, is_screen_name},
};

/// A map of a hundred and fifty screens.
pub const MAX_PIXELS: usize = 4_000_000;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Read(#[from] FileError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("{}: {problem}", path.display())]
    Art { path: PathBuf, problem: Problem },
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Image(#[from] dhr_picture::Error),
    #[error("the image is {0}, and the most that can be drawn on is 4 million pixels")]
    TooLarge(Size),
    #[error("this is not a double hi-res picture of 16 KB")]
    NotAScreen,
    #[error("only art of 140x192 can be saved as a double hi-res picture")]
    NotScreenSize,
    #[error("art can be saved as .png or .a2fc")]
    Name,
    #[error("this is an animated PNG, whose other frames would be lost. Save under another name")]
    Animated,
    #[error("{0}")]
    Text(String),
    #[error("there is no HEX art of this size at {0}. Save it as a PNG instead")]
    Gone(String),
    #[error("another program changed this art. Choose which to keep, then save")]
    Conflict,
}

impl Problem {
    pub(crate) fn at(self, place: &Place) -> Error {
        Error::Art {
            path: place.path.clone(),
            problem: self,
        }
    }
}

/// Whether the file can hold only opaque pixels, and only at one size.
pub fn is_fixed(place: &Place) -> bool {
    place.label.is_some() || is_screen_name(&place.path)
}

pub fn is_writable(place: &Place) -> bool {
    is_fixed(place) || has_extension(&place.path, "png")
}

pub fn read(place: &Place, file: &[u8]) -> Result<Sheet, Problem> {
    if let Some(label) = &place.label {
        let (text, run) = typed_art(label, file)?;
        return Ok(run.read(text.text()));
    }
    let image = if is_screen_name(&place.path) {
        screen(file)?.to_grid()
    } else {
        Grid::decode(file)?
    };
    let size = Size::of(&image);
    if size.width * size.height > MAX_PIXELS {
        return Err(Problem::TooLarge(size));
    }
    let character = Size::new(size.width / 16, size.height / 6);
    let frame = match place.kind {
        Kind::Font => Some(character),
        Kind::Map => None,
        _ => place.frame,
    };
    Ok(Sheet::cut(&image, frame))
}

/// The new contents of a file that holds `old`, if it exists.
pub fn write(place: &Place, sheet: &Sheet, old: Option<&[u8]>) -> Result<Vec<u8>, Problem> {
    if let Some(label) = &place.label {
        let (text, run) = typed_art(label, old.unwrap_or_default())?;
        let new = run
            .write(text.text(), sheet)
            .ok_or(Problem::Gone(label.clone()))?;
        let new = text
            .edited(&new)
            .map_err(|error| Problem::Text(error.to_string()))?;
        Ok(new.bytes().into())
    } else if is_screen_name(&place.path) {
        if sheet.image_size() != Size::SCREEN {
            return Err(Problem::NotScreenSize);
        }
        let mut picture = old.map_or(Ok(Picture::from_dots(|_, _| false)), screen)?;
        picture.draw(&sheet.image());
        let length = old.map_or(picture.file().len(), <[u8]>::len);
        Ok(picture.file()[..length].into())
    } else if is_writable(place) {
        png(&sheet.image(), old)
    } else {
        Err(Problem::Name)
    }
}

fn typed_art(label: &str, file: &[u8]) -> Result<(Text, hex::Run), Problem> {
    let text = Text::from_bytes(file).map_err(|error| Problem::Text(error.to_string()))?;
    let run = hex::runs(text.text())
        .into_iter()
        .find(|run| run.label == label);
    Ok((text, run.ok_or(Problem::Gone(label.into()))?))
}

fn screen(file: &[u8]) -> Result<Picture, Problem> {
    Picture::from_file(file)
        .filter(|picture| picture.resolution() == Resolution::Double)
        .ok_or(Problem::NotAScreen)
}

/// An image that was painted in other colours than ours keeps them wherever it was not drawn on.
fn png(art: &Grid, old: Option<&[u8]>) -> Result<Vec<u8>, Problem> {
    let Some(old) = old else {
        return Ok(art.png());
    };
    if dhr_picture::is_animated_png(old) {
        return Err(Problem::Animated);
    }
    let old = decode(old)?;
    let is_ours = |&[red, green, blue, alpha]: &[u8; 4]| {
        alpha == 0 || alpha == 255 && palette::exact([red, green, blue]).is_some()
    };
    if old.as_chunks().0.iter().all(is_ours) {
        return Ok(art.png());
    }
    let (old_art, mut image) = (Grid::from_image(&old), art.to_image());
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        if let Some(&kept) = old.get_pixel_checked(x, y)
            && old_art.get(x as usize, y as usize) == art.get(x as usize, y as usize)
        {
            *pixel = kept;
        }
    }
    Ok(encode_png(&image))
}
