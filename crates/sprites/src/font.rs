//! Fonts, laid out as DH.TEXT.FONT.S is.

use dhr_picture::Grid;

use crate::{Asset, Problem, Size, sheet::Sheet};

/// ASCII from space to DEL.
const CHARACTERS: Size = Size::new(16, 6);
const ROWS: usize = 8;
/// Not counting the gap.
const WIDEST: usize = 5;

/// Every pixel that is neither transparent nor black is part of its character.
pub fn font(image: &Grid) -> Result<Asset, Problem> {
    let cell = Size::new(image.width() / CHARACTERS.width, ROWS);
    let wanted = Size::new(cell.width * CHARACTERS.width, ROWS * CHARACTERS.height);
    if Size::of(image) != wanted {
        return Err(Problem::FontSize(Size::of(image)));
    }

    let mut lines: [Vec<u8>; ROWS + 1] = Default::default();
    for (character, glyph) in (' '..).zip(Sheet::new(image, cell, "characters")?.parts()) {
        let is_ink = |x, y| glyph.get(x, y).is_some_and(|colour| colour != 0);
        let last = (0..cell.width).rfind(|&x| (0..ROWS).any(|y| is_ink(x, y)));
        if last >= Some(WIDEST) {
            return Err(Problem::WideCharacter(character));
        }
        for (y, line) in lines[..ROWS].iter_mut().enumerate() {
            line.push((0..WIDEST).fold(0, |bits, x| bits << 1 | u8::from(is_ink(x, y))));
        }
        // A blank character, such as the space, counts as two columns.
        let columns = last.map_or(2, |x| x + 1);
        lines[ROWS].push(columns as u8 + 1);
    }
    Ok(Asset {
        bytes: lines.concat(),
        in_both_banks: true,
        ..Asset::default()
    })
}
