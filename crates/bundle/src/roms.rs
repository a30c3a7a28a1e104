//! Recognising the user's own ROMs, by their size and the bytes that Apple documents for telling models apart.

use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UserRom {
    /// `$C000-$FFFF`.
    System(Arc<[u8; 0x4000]>),
    /// In the form of [`FONT`](crate::FONT).
    Video(Arc<[u8; 0x800]>),
    DiskII(Arc<[u8; 256]>),
}

/// What a file seems to be, when it is none of the ROMs that we can use.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(
        "this seems to be {0}, and only an enhanced Apple IIe's system and video ROMs and a Disk II's will do"
    )]
    Other(&'static str),
    #[error(
        "this seems to be only the {0} chip of a IIe's system ROM; give the other chip's file along with it"
    )]
    Half(&'static str),
    #[error(
        "these {0} bytes are not an enhanced Apple IIe's system ROM (16 or 32 KB) or video ROM (2, 4 or 8 KB), \
         or a Disk II's ROM (256 bytes)"
    )]
    Unknown(usize),
}

const K: usize = 1024;

/// Like [`recognise`], but the two 8 KB chips of a system ROM are joined. A refusal comes with its file's index.
pub fn recognise_all(files: &[impl AsRef<[u8]>]) -> Result<Vec<UserRom>, (usize, Refusal)> {
    let files = || files.iter().map(AsRef::as_ref);
    let chip = |name| files().rfind(|file| recognise(file) == Err(Refusal::Half(name)));
    let recognise_joined = |file| match (recognise(file), chip("CD"), chip("EF")) {
        (Err(Refusal::Half(_)), Some(low), Some(high)) => recognise(&[low, high].concat()),
        (result, ..) => result,
    };
    files()
        .enumerate()
        .map(|(index, file)| recognise_joined(file).map_err(|refusal| (index, refusal)))
        .collect()
}

pub fn recognise(bytes: &[u8]) -> Result<UserRom, Refusal> {
    let found = match bytes.len() {
        256 => card(bytes),
        0x800 | 0x1000 | 0x2000 => video(bytes).or_else(|| chip(bytes).map(Err)),
        0x3000 | 0x5000 => Some(Err(Refusal::Other(match model(bytes) {
            Some(Model::Other(name)) => name,
            Some(Model::Enhanced) => "an enhanced IIe's ROM that is cut short or padded",
            None => return Err(Refusal::Unknown(bytes.len())),
        }))),
        // Some dumps leave out the page that the soft switches hide.
        0x3F00 => system(&[&[0; 256], bytes].concat()),
        0x4000 | 0x8000 => bytes
            .rchunks(16 * K)
            .filter_map(system)
            .min_by_key(Result::is_err),
        0x2_0000 | 0x4_0000 => Some(Err(Refusal::Other("an Apple IIgs's ROM, by its size"))),
        _ => None,
    };
    found.unwrap_or(Err(Refusal::Unknown(bytes.len())))
}

/// `None` when the bytes match no ROM that we know of.
type Match = Option<Result<UserRom, Refusal>>;

enum Model {
    Enhanced,
    Other(&'static str),
}

/// From a ROM of at least 2 KB that ends at `$FFFF`.
fn model(rom: &[u8]) -> Option<Model> {
    let at = |address: usize| rom[rom.len() + address - 0x1_0000];
    let resets_into_monitor = at(0xFFFD) >= 0xF8;
    Some(Model::Other(match (at(0xFBB3), at(0xFBC0), at(0xFE1F)) {
        (0x06, 0xE0, 0x60) => return Some(Model::Enhanced),
        _ if !resets_into_monitor => return None,
        (0x06, 0xE0, _) => "an Apple IIgs's ROM",
        (0x06, 0xEA, _) => "an unenhanced Apple IIe's ROM",
        (0x06, 0x00, _) => "an Apple IIc's ROM",
        (0xEA, _, 0x60) => "an Apple II Plus's ROM",
        (0xC9, _, 0x60) => "an Apple II J-Plus's ROM",
        (0x38, _, 0x60) => "an original Apple II's ROM",
        _ => return None,
    }))
}

fn system(rom: &[u8]) -> Match {
    Some(match model(rom)? {
        Model::Enhanced if has_slot_3(rom) => Ok(UserRom::System(Arc::new(rom.try_into().ok()?))),
        Model::Enhanced => Err(Refusal::Other(
            "an enhanced IIe's ROM without its $C100-$CFFF part",
        )),
        Model::Other(name) => Err(Refusal::Other(name)),
    })
}

/// Whether a ROM that starts at `$C000` has the 80-column firmware's ID bytes.
fn has_slot_3(rom: &[u8]) -> bool {
    [rom[0x305], rom[0x307], rom[0x30B]] == [0x38, 0x18, 0x01]
}

/// One chip of several that make up a system ROM.
fn chip(rom: &[u8]) -> Option<Refusal> {
    match (model(rom), rom.len() == 8 * K) {
        (Some(Model::Other(name)), _) => Some(Refusal::Other(name)),
        (Some(Model::Enhanced), true) => Some(Refusal::Half("EF")),
        (Some(Model::Enhanced), false) => Some(Refusal::Other(
            "only the end of an enhanced IIe's system ROM",
        )),
        (None, true) if has_slot_3(rom) => Some(Refusal::Half("CD")),
        (None, _) => None,
    }
}

/// Text is the first 2 KB of each 4 KB, with 0 for a lit dot. An 8 KB chip has a national set, then the American one.
fn video(rom: &[u8]) -> Match {
    let text = &rom[rom.len().saturating_sub(4 * K)..];
    let font: [u8; 0x800] = std::array::from_fn(|at| !text[at] & 0x7F);
    let glyph = |code: usize| &font[code * 8..][..8];
    let is_inverse_of = |code, other| {
        glyph(code)
            .iter()
            .zip(glyph(other))
            .all(|(a, b)| a ^ b == 0x7F)
    };
    let has_letters = glyph(0xC1) != glyph(0xC2) && glyph(0xC1) == glyph(0x81);

    if !has_letters {
        None
    } else if glyph(0xA0) != [0; 8] || !is_inverse_of(0x01, 0xC1) {
        Some(Err(Refusal::Other(
            "the video ROM of an Apple II, a II Plus or a clone",
        )))
    } else if glyph(0x41) == glyph(0x01) {
        Some(Err(Refusal::Other(
            "an unenhanced Apple IIe's video ROM, with no MouseText",
        )))
    } else {
        Some(Ok(UserRom::Video(Arc::new(font))))
    }
}

fn card(rom: &[u8]) -> Match {
    Some(Err(Refusal::Other(
        match [rom[1], rom[3], rom[5], rom[7], rom[0xFF]] {
            [0x20, 0x00, 0x03, 0x3C, 0x00] => {
                return Some(Ok(UserRom::DiskII(Arc::new(rom.try_into().ok()?))));
            }
            [0x20, 0x00, 0x03, 0x3C, 0xFF] => "a 13-sector Disk II's ROM",
            [0x20, 0x00, 0x03, ..] => "a hard disk card's ROM",
            _ => return None,
        },
    )))
}
