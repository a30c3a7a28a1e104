//! Art laid out as a program would show it, to be seen on the monitor.

use std::ops::Range;

use dhr_picture::Grid;

use crate::{Kind, Point, Sheet, Size, shapes::stamp};

/// Enough background around a sprite for its fringes.
const BORDER: Size = Size::new(2, 4);
const SAMPLE: [&str; 5] = ["A quick", "brown", "FOX JUMP", "01234", "56789"];

/// Which part of a scene to show.
#[derive(Clone, Copy)]
pub struct Window {
    /// The most pixels that there is room for.
    pub size: Size,
    /// The pixel to keep in view, if not all can be.
    pub centre: Point,
}

/// At most a screenful, with no transparent pixels.
pub fn scene(sheet: &Sheet, index: usize, kind: Kind, background: u8, window: Window) -> Grid {
    let frame = sheet.frame(index);
    let (width, height) = (frame.width(), frame.height());
    let art = match kind {
        // Its neighbours show whether a tile's edges meet.
        Kind::Tiles if width < Size::SCREEN.width && height < Size::SCREEN.height => {
            &Grid::from_fn(3 * width, 3 * height, |x, y| {
                frame.get(x % width, y % height)
            })
        }
        Kind::Font if sheet.count() == 96 => &sample_text(sheet, index),
        _ => frame,
    };
    let has_border = matches!(kind, Kind::Sprite | Kind::Font);
    let border = if has_border { BORDER } else { Size::new(0, 0) };
    let across = visible(
        art.width(),
        border.width,
        window.size.width.min(Size::SCREEN.width),
        window.centre.x,
    );
    let down = visible(
        art.height(),
        border.height,
        window.size.height.min(Size::SCREEN.height),
        window.centre.y,
    );
    Grid::from_fn(across.len(), down.len(), |x, y| {
        let point = Point::new(across.start + x as i32, down.start + y as i32);
        point.get(art).or(Some(background))
    })
}

/// Along one side: as much of the art and its borders as there is room for, around `centre`.
fn visible(length: usize, border: usize, room: usize, centre: i32) -> Range<i32> {
    let shown = (length + 2 * border).min(room.max(1)) as i32;
    let (first, last) = (-(border as i32), (length + border) as i32 - shown);
    let start = (centre - shown / 2).clamp(first, last);
    start..start + shown
}

/// The character that is being drawn among others, then [`SAMPLE`], spaced as `DH_TEXT` does.
fn sample_text(font: &Sheet, index: usize) -> Grid {
    let character = char::from(b' ' + index as u8);
    let first = format!("H{character}H n{character}n");
    let size = font.frame_size();
    let mut text = Grid::from_fn(
        8 * size.width,
        (1 + SAMPLE.len()) * (size.height + 2),
        |_, _| None,
    );
    for (row, line) in [&*first].into_iter().chain(SAMPLE).enumerate() {
        let mut corner = Point::new(0, (row * (size.height + 2)) as i32);
        for code in line.bytes() {
            let glyph = font.frame(usize::from(code - b' '));
            let ink = Grid::from_fn(size.width, size.height, |x, y| {
                glyph.get(x, y).filter(|&colour| colour != 0)
            });
            stamp(&mut text, &ink, corner);
            let last = ink
                .rows()
                .filter_map(|row| row.iter().rposition(Option::is_some));
            corner.x += last.max().map_or(3, |x| x as i32 + 2);
        }
    }
    text
}
