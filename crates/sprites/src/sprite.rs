//! Sprites, as DH.SPRITE.S describes them.

mod compiled;
mod runs;

use dhr_picture::Grid;

pub use compiled::library_name;

use crate::{
    Asset, Constant, Label, Problem, Size,
    dots::{self, DOTS_IN_BYTE, DOTS_IN_PIXEL},
    sheet::Sheet,
};

/// Coordinates reach 116 columns left of the screen.
const LARGEST: Size = Size::new(116, 192);
const MOST_BYTES: usize = 48 * 1024;
/// A pixel's places among the bytes, before they repeat.
const PHASES: usize = 7;

const CONVERTED: u8 = 0x80;
const COPIES: usize = 2;
const NEXT: usize = 16;
const EDGES: usize = 18;
/// As a row's first column, with 0 after its last, this touches nothing.
const NO_COLUMN: usize = 127;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpriteOptions {
    /// The size of each frame of a sheet.
    pub frame: Option<Size>,
    pub compiled: bool,
    /// Adds the frames again, facing the other way.
    pub mirror: bool,
    /// Each row of the sheet becomes one frame, whose picture changes with its column.
    pub walk: bool,
    /// How many of every seven columns it can be drawn at.
    pub shifts: usize,
    /// A colour that is see-through, as transparent pixels are.
    pub clear: Option<u8>,
}

impl Default for SpriteOptions {
    fn default() -> Self {
        Self {
            frame: None,
            compiled: false,
            mirror: false,
            walk: false,
            shifts: PHASES,
            clear: None,
        }
    }
}

/// The pictures of one frame, spread over the phases. Only a walk has more than one.
struct Frame {
    pictures: Vec<Grid>,
    is_mirrored: bool,
}

impl Frame {
    fn at_phase(&self, phase: usize) -> &Grid {
        // A mirrored walk goes left, and so meets the phases in reverse.
        let step = if self.is_mirrored {
            PHASES - 1 - phase
        } else {
            phase
        };
        &self.pictures[step * self.pictures.len() / PHASES]
    }

    fn mirrored(&self) -> Self {
        let mirror = |picture: &Grid| {
            let Size { width, height } = Size::of(picture);
            Grid::from_fn(width, height, |x, y| picture.get(width - 1 - x, y))
        };
        Self {
            pictures: self.pictures.iter().map(mirror).collect(),
            is_mirrored: true,
        }
    }

    /// Each row's first column, then each row's column after the last.
    fn edges(&self, size: Size) -> Vec<u8> {
        let is_solid = |x, y| self.pictures.iter().any(|one| one.get(x, y).is_some());
        let solid = |y| (0..size.width).filter(move |&x| is_solid(x, y));
        let firsts = (0..size.height).map(|y| solid(y).next().unwrap_or(NO_COLUMN));
        let afters = (0..size.height).map(|y| solid(y).next_back().map_or(0, |x| x + 1));
        firsts.chain(afters).map(|column| column as u8).collect()
    }
}

pub fn sprite(image: &Grid, options: SpriteOptions) -> Result<Asset, Problem> {
    let size = options.frame.unwrap_or(Size::of(image));
    if size.width > LARGEST.width || size.height > LARGEST.height {
        return Err(Problem::SpriteTooLarge(size));
    }
    if !(1..=PHASES).contains(&options.shifts) {
        return Err(Problem::Shifts(options.shifts));
    }
    if let Some(colour @ 16..) = options.clear {
        return Err(Problem::Colour(colour));
    }
    let image = Grid::from_fn(image.width(), image.height(), |x, y| {
        image
            .get(x, y)
            .filter(|&colour| Some(colour) != options.clear)
    });
    let mut frames = frames(&Sheet::new(&image, size, "frames")?, options.walk)?;
    if options.mirror {
        let mirrored: Vec<_> = frames.iter().map(Frame::mirrored).collect();
        frames.extend(mirrored);
    }

    let mut asset = Asset {
        constants: vec![
            Constant::count("WIDTH", size.width),
            Constant::count("HEIGHT", size.height),
            Constant::count("FRAMES", frames.len()),
        ],
        in_both_banks: options.compiled,
        ..Asset::default()
    };
    for (number, frame) in frames.iter().enumerate() {
        let start = asset.bytes.len();
        if frames.len() > 1 {
            asset.labels.push(Label {
                suffix: number.to_string(),
                offset: start,
            });
        }
        add_frame(&mut asset, frame, size, options);
        let is_last = number + 1 == frames.len();
        let next = if is_last { 0 } else { asset.bytes.len() };
        set_word(&mut asset, start + NEXT, next.wrapping_sub(start));
        if asset.bytes.len() > MOST_BYTES {
            return Err(Problem::TooMuchSprite);
        }
    }
    Ok(asset)
}

fn frames(sheet: &Sheet, walk: bool) -> Result<Vec<Frame>, Problem> {
    // More than this cannot fit, which the caller finds from their size.
    const MOST: usize = MOST_BYTES / EDGES + 1;
    let frame = |pictures| Frame {
        pictures,
        is_mirrored: false,
    };
    if !walk {
        let pictures = sheet.used_parts().take(MOST);
        return Ok(pictures.map(|picture| frame(vec![picture])).collect());
    }
    if sheet.size.width > PHASES {
        return Err(Problem::LongWalk(sheet.size.width));
    }
    let is_used = |picture: &Grid| picture.rows().flatten().any(Option::is_some);
    let walks = (0..sheet.size.height).take(MOST).map(|row| {
        let mut pictures: Vec<_> = sheet.row(row).collect();
        pictures.truncate(pictures.iter().rposition(is_used).unwrap_or(0) + 1);
        frame(pictures)
    });
    Ok(walks.collect())
}

fn add_frame(asset: &mut Asset, frame: &Frame, size: Size, options: SpriteOptions) {
    let start = asset.bytes.len();
    asset.bytes.push(size.width as u8 | CONVERTED);
    asset.bytes.push(size.height as u8);
    asset.bytes.resize(start + EDGES, 0);
    asset.bytes.extend(frame.edges(size));

    for shift in 0..options.shifts {
        let phase = (shift * PHASES).div_ceil(options.shifts);
        let indent = phase * DOTS_IN_PIXEL % (2 * DOTS_IN_BYTE);
        let rows = frame.at_phase(phase).rows();
        let rows: Vec<_> = rows.map(|row| dots::bytes_of(row, indent)).collect();

        let copy = asset.bytes.len();
        set_word(asset, start + COPIES + 2 * phase, copy - start);
        asset.bytes.extend([0, 0]);
        // Compiled code cannot be cut by an edge of the screen, so it has runs as well.
        asset.bytes.extend(runs::encode(&rows));
        if options.compiled {
            let code = asset.bytes.len();
            set_word(asset, copy, code - start);
            asset.bytes.extend(compiled::compile(&rows));
            asset.code.push(code..asset.bytes.len());
        }
    }
}

fn set_word(asset: &mut Asset, at: usize, value: usize) {
    asset.bytes[at..at + 2].copy_from_slice(&(value as u16).to_le_bytes());
}
