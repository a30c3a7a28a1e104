//! Reading and writing image files.

use std::{io::Cursor, path::Path};

use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage,
    metadata::Orientation,
};

use crate::Crop;

/// The endings of the image files that can be read.
pub const EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "gif", "bmp"];

/// Room for an uncompressed BMP of the largest size.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// Above the 108 million pixels of large phone cameras.
const MAX_PHOTOGRAPH_PIXELS: u64 = 120_000_000;

/// The most that JPEG and GIF allow.
const MAX_SIDE: u32 = 65_535;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this is not a PNG, JPEG, GIF or BMP image")]
    NotAnImage,
    #[error("the image is {width} x {height}, and the limit is {} million pixels and {MAX_SIDE} a side", limit / 1_000_000)]
    TooLarge { width: u32, height: u32, limit: u64 },
    #[error("the image is damaged: {0}")]
    Damaged(String),
    #[error("the image cannot be read: {0}")]
    Unsupported(String),
    #[error("the crop {crop} is empty or reaches outside the image, which is {width} x {height}")]
    Crop { crop: Crop, width: u32, height: u32 },
}

impl From<ImageError> for Error {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Unsupported(_) | ImageError::Limits(_) => {
                Self::Unsupported(error.to_string())
            }
            _ => Self::Damaged(error.to_string().trim().to_owned()),
        }
    }
}

/// Whether a name has one of the [`EXTENSIONS`], in either case.
pub fn is_image_name(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// An image file's pixels, turned as its EXIF data says. An animation gives its first frame.
pub fn decode(bytes: &[u8]) -> Result<RgbaImage, Error> {
    decode_up_to(bytes, MAX_PHOTOGRAPH_PIXELS)
}

/// As [`decode`], with a limit in pixels.
pub fn decode_up_to(bytes: &[u8], limit: u64) -> Result<RgbaImage, Error> {
    let format = image::guess_format(bytes)
        .ok()
        .filter(ImageFormat::reading_enabled)
        .ok_or(Error::NotAnImage)?;
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    match u64::from(width) * u64::from(height) {
        0 => return Err(Error::Damaged("it has no pixels".into())),
        pixels if pixels > limit || width.max(height) > MAX_SIDE => {
            return Err(Error::TooLarge {
                width,
                height,
                limit,
            });
        }
        _ => {}
    }
    // The JPEG decoder would fill the missing part with grey and report nothing.
    if format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err(Error::Damaged("the file is cut short".into()));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

/// Whether the end marker follows the first scan (ITU T.81, annex B). The segments before the scan
/// are skipped, because one of them may hold a thumbnail with markers of its own.
fn jpeg_is_whole(mut bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    loop {
        let skip = match *bytes {
            [] => return false,
            [0xFF, START_OF_SCAN, ..] => return bytes.windows(2).any(|pair| pair == END_OF_IMAGE),
            [0xFF, 0xC0..=0xCF | 0xDB..=0xFE, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
        bytes = bytes.get(skip..).unwrap_or_default();
    }
}

/// Whether a file is a PNG with frames that [`decode`] does not give.
pub fn is_animated_png(bytes: &[u8]) -> bool {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info();
    reader.is_ok_and(|reader| reader.info().is_animated())
}

/// A PNG file. Panics if the image has no pixels.
pub fn encode_png(image: &RgbaImage) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image
        .write_to(&mut file, ImageFormat::Png)
        .expect("the image has pixels, and memory takes any write");
    file.into_inner()
}
