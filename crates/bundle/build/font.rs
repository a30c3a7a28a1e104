//! Reads the text art of `assets/font.txt`.

type Glyph = [u8; 8];

/// Eight rows for each screen code of the alternate character set.
pub fn parse(art: &str) -> Vec<u8> {
    let lines: Vec<Vec<u8>> = art
        .lines()
        .filter_map(|line| line.strip_prefix('|'))
        .map(rows)
        .collect();
    let across = |band: &[Vec<u8>]| -> Vec<Glyph> {
        (0..band[0].len())
            .map(|place| std::array::from_fn(|row| band[row][place]))
            .collect()
    };
    let glyphs: Vec<Glyph> = lines.chunks(8).flat_map(across).collect();
    assert_eq!(
        glyphs.len(),
        128,
        "font.txt has 32 MouseText and 96 ASCII characters"
    );

    let inverse = |glyph: Glyph| glyph.map(|row| row ^ 0x7F);
    let glyph = |code: usize| match code {
        0x00..0x20 => inverse(glyphs[code + 0x40]),
        0x40..0x60 | 0x80..0xA0 => glyphs[code - 0x40],
        0x20..0x40 | 0x60..0x80 => inverse(glyphs[code]),
        _ => glyphs[code - 0x80],
    };
    (0..256).flat_map(glyph).collect()
}

/// One row of each character on a line, with the leftmost dot in bit 0.
fn rows(line: &str) -> Vec<u8> {
    let row = |dots: &str| {
        assert_eq!(dots.len(), 7, "font.txt: {line}");
        dots.bytes()
            .rev()
            .fold(0, |row, dot| row << 1 | u8::from(dot == b'#'))
    };
    line.split_whitespace().map(row).collect()
}
