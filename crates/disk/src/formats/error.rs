//! Why an image cannot be read, or a disk stored in one.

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
    #[error("this is a ShrinkIt archive; unpack it first")]
    ShrinkIt,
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
    #[error("this kind of image cannot hold the DOS volume number {0}; a .2mg or a .woz can")]
    VolumeNumber(u8),
    #[error("this kind of image cannot hold a disk of this size; a .2mg can")]
    Size,
    #[error("the name of a disk image should end in {USABLE_ENDINGS}")]
    Extension,
}
