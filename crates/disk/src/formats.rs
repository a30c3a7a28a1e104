//! Image files as bytes: recognising one, and storing a disk back into it.

mod detect;
mod error;
mod field;
mod nib;
mod plain;
mod two_img;
mod woz;

use crate::{disk::Disk, sector::Order};
pub use error::{Refusal, Unfit};
use plain::{Encoding, Plain};

/// The file name endings of disk images, in lower case. The last two are known only so as to say
/// why they are refused.
pub const EXTENSIONS: [&str; 10] = [
    "dsk", "do", "po", "nib", "woz", "2mg", "2img", "hdv", "d13", "a2r",
];

/// How a file holds its disk.
enum Layout {
    Plain(Plain),
    TwoImg(Plain),
    Woz,
}

impl Layout {
    /// A signature in the file counts for more than its `extension`.
    fn of(image: &[u8], extension: &str) -> Result<Self, Refusal> {
        if woz::has_signature(image) {
            return Ok(Self::Woz);
        }
        if image.starts_with(two_img::SIGNATURE) {
            return two_img::layout(image).map(Self::TwoImg);
        }
        let plain = match extension {
            "dsk" | "do" | "d13" => Plain::of_sectors(image, Order::Dos),
            "po" => Plain::of_sectors(image, Order::ProDos),
            "nib" => Plain::new(image, Encoding::Nibbles),
            "hdv" => Plain::new(image, Encoding::Blocks(Order::ProDos)),
            "woz" => Err(Refusal::Signature("WOZ")),
            "2mg" | "2img" => Err(Refusal::Signature("2MG")),
            _ => Err(Refusal::Extension),
        };
        plain.map(Self::Plain).map_err(|refusal| match image {
            [b'A', b'2', b'R', ..] => Refusal::Flux,
            [b'N', 0xF5, b'F', 0xE9, ..] => Refusal::ShrinkIt,
            _ => refusal,
        })
    }

    fn store(&self, disk: &Disk, image: &mut Vec<u8>) -> Result<(), Unfit> {
        match self {
            Self::Plain(plain) => plain.store_without_header(disk, image),
            Self::TwoImg(plain) => two_img::store(plain, disk, image),
            Self::Woz => woz::store(disk.floppy().ok_or(Unfit::Size)?, image),
        }
    }
}

/// Each `extension` is that of the image's file name, in lower case.
impl Disk {
    pub fn from_image(image: &[u8], extension: &str) -> Result<Self, Refusal> {
        let disk = match Layout::of(image, extension)? {
            Layout::Plain(plain) => plain.decode(image),
            Layout::TwoImg(plain) => two_img::decode(&plain, image),
            Layout::Woz => woz::decode(image)?,
        };
        match disk.floppy().and_then(|floppy| floppy.track(0)) {
            Some(track) if crate::sector::has_thirteen(track) => Err(Refusal::ThirteenSectors),
            _ => Ok(disk),
        }
    }

    /// A new image of this disk.
    pub fn to_image(&self, extension: &str) -> Result<Vec<u8>, Unfit> {
        let natural = if self.is_floppy() {
            Encoding::sectors(Order::ProDos)
        } else {
            Encoding::Blocks(Order::ProDos)
        };
        let plain = |encoding| {
            (
                Layout::Plain(Plain::for_disk(self, 0, encoding)),
                Vec::new(),
            )
        };
        let (layout, mut image) = match extension {
            "dsk" | "do" => plain(Encoding::sectors(Order::Dos)),
            "po" => plain(natural),
            "hdv" => plain(Encoding::Blocks(Order::ProDos)),
            "nib" => plain(Encoding::Nibbles),
            "2mg" | "2img" => {
                let header = two_img::header(self);
                (
                    Layout::TwoImg(Plain::for_disk(self, header.len(), natural)),
                    header,
                )
            }
            "woz" => {
                let floppy = self.floppy().ok_or(Unfit::Size)?;
                (
                    Layout::Woz,
                    woz::without_tracks(floppy, self.write_protected()),
                )
            }
            _ => return Err(Unfit::Extension),
        };
        if let Layout::Plain(plain) | Layout::TwoImg(plain) = &layout {
            image.resize(plain.data.end, 0);
        }
        layout.store(self, &mut image)?;
        // A small volume may pass for a floppy of another size under any name but .hdv.
        match Self::from_image(&image, extension) {
            Ok(copy) if copy.block_count() == self.block_count() => Ok(image),
            _ => Err(Unfit::Size),
        }
    }

    /// The image that this disk came from, with every byte left alone that need not change.
    pub fn to_updated_image(&self, image: &[u8], extension: &str) -> Result<Vec<u8>, Unfit> {
        let mut updated = image.to_vec();
        let layout = Layout::of(image, extension).map_err(|_| Unfit::Extension)?;
        layout.store(self, &mut updated)?;
        // An image in another order than its name says is told by its file system, which may now be
        // gone.
        if let (Layout::Plain(before), Ok(Layout::Plain(after))) =
            (&layout, Layout::of(&updated, extension))
            && let (Encoding::Sectors { order: was, .. }, Encoding::Sectors { order, .. }) =
                (before.encoding, after.encoding)
            && order != was
        {
            after.store(self, &mut updated)?;
        }
        Ok(updated)
    }
}
