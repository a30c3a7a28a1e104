//! Compressed data and pictures, for `DH.UNPACK`.

use std::path::Path;

use dhr_merlin::{Conversion, ReadFile};
use dhr_picture::{Mode, Options, Picture, Resolution};

use crate::{cache::remembered, refuse_options, source};

/// The options that choose one bank's half of a picture, in the order of its file.
const HALVES: [&str; 2] = ["aux", "main"];

/// Any file. A label `NAME` also gets `NAME_SIZE`, the size when unpacked.
pub fn data(conversion: &Conversion, read: ReadFile) -> Result<String, String> {
    refuse_options(conversion)?;
    let bytes = read(&conversion.file)?;
    let size = match conversion.label.as_str() {
        "" => String::new(),
        label => format!("{label}_SIZE = {}\n", bytes.len()),
    };
    Ok(source::data(&pack(conversion, &bytes)?) + &size)
}

pub fn pack(conversion: &Conversion, bytes: &[u8]) -> Result<Vec<u8>, String> {
    remembered("pack", bytes, || {
        dhr_kit::pack(bytes).map_err(|error| format!("{}: {error}", conversion.file))
    })
}

/// A double hi-res picture, or an image to convert into one. Each half is packed by itself, unless
/// an option asks for one half as it is.
pub fn picture(conversion: &Conversion, read: ReadFile) -> Result<String, String> {
    let (options, half) = picture_options(&conversion.options)?;
    let bytes = read(&conversion.file)?;
    let in_file = |problem: &dyn ToString| format!("{}: {}", conversion.file, problem.to_string());
    let file = if dhr_picture::is_image_name(Path::new(&conversion.file)) {
        remembered(&format!("{options:?}"), &bytes, || {
            let image = dhr_picture::decode(&bytes);
            let picture = image.and_then(|image| dhr_picture::convert(&image, &options));
            Ok(picture.map_err(|error| in_file(&error))?.file().to_vec())
        })?
    } else if options == Options::default() {
        Picture::from_file(&bytes)
            .filter(|picture| picture.resolution() == Resolution::Double)
            .ok_or_else(|| in_file(&"this is not an image or a double hi-res picture"))?
            .file()
            .to_vec()
    } else {
        return Err(in_file(&"only an image takes a mode, a fit or no-dither"));
    };

    let halves: Vec<_> = file.chunks(file.len() / 2).collect();
    Ok(source::data(&match half {
        Some(half) => halves[half].to_vec(),
        None => [pack(conversion, halves[0])?, pack(conversion, halves[1])?].concat(),
    }))
}

/// How to convert an image, and which of [`HALVES`] is wanted.
fn picture_options(words: &[String]) -> Result<(Options, Option<usize>), String> {
    let (mut options, mut half) = (Options::default(), None);
    for word in words {
        let word = word.to_lowercase();
        match (word.parse(), word.parse()) {
            (Ok(mode), _) if mode != Mode::HiRes => options.mode = mode,
            (_, Ok(fit)) => options.fit = fit,
            _ if word == "no-dither" => options.dither = false,
            _ if HALVES.contains(&&*word) => half = HALVES.iter().position(|name| *name == word),
            _ => {
                return Err(format!(
                    "CONVERT picture has no option {word}: it has composite, colour, mono, whole, fill, stretch, no-dither, aux and main"
                ));
            }
        }
    }
    Ok((options, half))
}
