//! Art laid out as a program would show it, to be seen on the monitor.

use dhr_picture::{COLOUR_WIDTH, Grid};

use crate::{Area, Kind, Point, Sheet, shapes::stamp};

const SCREEN_HEIGHT: usize = 192;
/// Enough background around a sprite for its fringes.
const BORDER: Point = Point::new(2, 4);
const SAMPLE: [&str; 4] = ["The quick", "brown fox", "JUMPS OVER", "0123456789"];

/// At most a screenful. Larger art is shown from `corner`.
pub fn scene(sheet: &Sheet, index: usize, kind: Kind, background: u8, corner: Point) -> Grid {
    let frame = sheet.frame(index);
    let (width, height) = (frame.width(), frame.height());
    let mut art = match kind {
        // Its neighbours show whether a tile's edges meet.
        Kind::Tiles if width < COLOUR_WIDTH && height < SCREEN_HEIGHT => {
            Grid::from_fn(3 * width, 3 * height, |x, y| {
                frame.get(x % width, y % height)
            })
        }
        Kind::Font if sheet.count() == 96 => sample_text(sheet, index),
        _ => frame.clone(),
    };
    let (extra_x, extra_y) = (2 * BORDER.x as usize, 2 * BORDER.y as usize);
    if kind != Kind::Tiles
        && art.width() + extra_x <= COLOUR_WIDTH
        && art.height() + extra_y <= SCREEN_HEIGHT
    {
        let mut bordered =
            Grid::from_fn(art.width() + extra_x, art.height() + extra_y, |_, _| None);
        stamp(&mut bordered, &art, BORDER);
        art = bordered;
    }
    let (width, height) = (
        art.width().min(COLOUR_WIDTH),
        art.height().min(SCREEN_HEIGHT),
    );
    let furthest = Point::new((art.width() - width) as i32, (art.height() - height) as i32);
    let Point { x: left, y: top } = Area::between(Point::default(), furthest).nearest(corner);
    Grid::from_fn(width, height, |x, y| {
        art.get(left as usize + x, top as usize + y)
            .or(Some(background))
    })
}

/// The character that is being drawn among others, then [`SAMPLE`], spaced as `DH_TEXT` does.
fn sample_text(font: &Sheet, index: usize) -> Grid {
    let character = char::from(b' ' + index as u8);
    let first = format!("{character} H{character}H n{character}n");
    let size = font.frame_size();
    let mut text = Grid::from_fn(10 * size.width, 5 * (size.height + 2), |_, _| None);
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
