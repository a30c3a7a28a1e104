//! Image files as bytes: recognising one, and storing a disk back into it.

mod nib;
mod order;
mod plain;
mod two_img;
mod woz;

use std::ops::Range;

use crate::{disk::Disk, sector::Order};
use plain::Encoding;

/// The file name endings of disk images, in lower case. The last two are known only so as to say why they are refused.
pub const EXTENSIONS: [&str; 10] = [
    "dsk", "do", "po", "nib", "woz", "2mg", "2img", "hdv", "d13", "a2r",
];

const USABLE_ENDINGS: &str = ".dsk, .do, .po, .nib, .woz, .2mg or .hdv";

/// Why a file is not a disk that can be used.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(
        "this is a 13-sector (DOS 3.2) disk, which the 16-sector Disk II controller cannot boot"
    )]
    ThirteenSectors,
    #[error(
        "this is a WOZ image of a 3.5-inch disk; convert it to .po or .2mg to use it as a block device"
    )]
    ThreeAndAHalfInch,
    #[error("this image holds flux timings; export it as a WOZ image with bit tracks only")]
    Flux,
    #[error("this image is compressed; unpack it first")]
    Compressed,
    #[error("this volume is larger than the 32 MB that ProDOS can use")]
    TooLarge,
    #[error("not a disk image: it has {found} bytes, but {expected}")]
    Size {
        found: usize,
        expected: &'static str,
    },
    #[error("not a {0} image: it does not start as one")]
    Signature(&'static str),
    #[error("the image is damaged: {0}")]
    Damaged(&'static str),
    #[error("not a disk image: its name should end in {USABLE_ENDINGS}")]
    Extension,
}

/// Why a disk cannot be stored in a kind of image.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfit {
    #[error("this kind of image cannot hold track {} as it now is; a .woz can", *quarter_track as f32 / 4.0)]
    Track { quarter_track: usize },
    #[error("this kind of image cannot hold a disk of this size; a .2mg can")]
    Size,
    #[error("the name of a disk image should end in {USABLE_ENDINGS}")]
    Extension,
}

/// Where in a file its disk lies, and in what form.
#[derive(Clone)]
pub enum Layout {
    Plain {
        data: Range<usize>,
        encoding: Encoding,
    },
    Woz,
}

impl Layout {
    /// Makes `image` hold `disk`, leaving alone every byte that need not change.
    pub fn store(&self, disk: &Disk, image: &mut Vec<u8>) -> Result<(), Unfit> {
        match self {
            Self::Plain { data, encoding } => encoding.store(disk, &mut image[data.clone()]),
            Self::Woz => woz::store(disk.floppy().ok_or(Unfit::Size)?, image),
        }
    }
}

/// A signature in the file counts for more than its `extension`, which is in lower case.
pub fn decode(image: &[u8], extension: &str) -> Result<(Layout, Disk), Refusal> {
    let (layout, disk) = match (image, extension) {
        _ if woz::has_signature(image) => (Layout::Woz, woz::decode(image)?),
        _ if image.starts_with(two_img::SIGNATURE) => two_img::decode(image)?,
        _ => decode_plain(image, extension)
            .map_err(|refusal| foreign_kind(image).unwrap_or(refusal))?,
    };
    match disk.floppy().and_then(|floppy| floppy.track(0)) {
        Some(track) if crate::sector::has_thirteen(track) => Err(Refusal::ThirteenSectors),
        _ => Ok((layout, disk)),
    }
}

fn decode_plain(image: &[u8], extension: &str) -> Result<(Layout, Disk), Refusal> {
    let encoding = match extension {
        "dsk" | "do" | "d13" => {
            Encoding::sectors_or_blocks(order::detect(image, Order::Dos), image.len())
        }
        "po" => Encoding::sectors_or_blocks(order::detect(image, Order::ProDos), image.len()),
        "nib" => Encoding::Nibbles,
        "hdv" => Encoding::Blocks,
        "woz" => return Err(Refusal::Signature("WOZ")),
        "2mg" | "2img" => return Err(Refusal::Signature("2MG")),
        _ => return Err(Refusal::Extension),
    };
    Ok((
        Layout::Plain {
            data: 0..image.len(),
            encoding,
        },
        encoding.decode(image)?,
    ))
}

fn foreign_kind(image: &[u8]) -> Option<Refusal> {
    match image {
        [b'A', b'2', b'R', ..] => Some(Refusal::Flux),
        [0x1F, 0x8B, ..] | [b'P', b'K', 3, 4, ..] | [b'N', 0xF5, b'F', 0xE9, ..] => {
            Some(Refusal::Compressed)
        }
        _ => None,
    }
}

/// A new image of `disk`, of the kind that `extension` names.
pub fn encode(disk: &Disk, extension: &str) -> Result<(Layout, Vec<u8>), Unfit> {
    let plain = |header: Vec<u8>, encoding: Encoding| {
        let data = header.len()..header.len() + encoding.size(disk);
        let image = [header, vec![0; data.len()]].concat();
        (Layout::Plain { data, encoding }, image)
    };
    let natural = if disk.is_floppy() {
        Encoding::sectors(Order::ProDos)
    } else {
        Encoding::Blocks
    };
    let (layout, mut image) = match extension {
        "dsk" | "do" => plain(Vec::new(), Encoding::sectors(Order::Dos)),
        "po" | "hdv" => plain(Vec::new(), natural),
        "nib" => plain(Vec::new(), Encoding::Nibbles),
        "2mg" | "2img" => plain(two_img::header(disk), natural),
        "woz" => (
            Layout::Woz,
            woz::without_tracks(disk.floppy().ok_or(Unfit::Size)?, disk.write_protected()),
        ),
        _ => return Err(Unfit::Extension),
    };
    layout.store(disk, &mut image)?;
    // Such as a very small volume, which under another name than .hdv would pass for a truncated floppy.
    decode(&image, extension).map_err(|_| Unfit::Size)?;
    Ok((layout, image))
}

impl Disk {
    /// Reads an image held in memory; `extension` is its file name's, in lower case.
    pub fn from_image(image: &[u8], extension: &str) -> Result<Self, Refusal> {
        decode(image, extension).map(|(_, disk)| disk)
    }

    pub fn to_image(&self, extension: &str) -> Result<Vec<u8>, Unfit> {
        encode(self, extension).map(|(_, image)| image)
    }
}

/// The little-endian number in a field, if the image reaches that far.
fn number(image: &[u8], field: Range<usize>) -> Option<usize> {
    Some(
        image
            .get(field)?
            .iter()
            .rev()
            .fold(0, |number, &byte| number << 8 | usize::from(byte)),
    )
}

fn set_number(image: &mut [u8], field: Range<usize>, number: usize) {
    let len = field.len();
    image[field].copy_from_slice(&number.to_le_bytes()[..len]);
}
