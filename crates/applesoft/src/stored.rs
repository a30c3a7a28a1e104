//! A program as it lies in memory or in a file: each line is a link to the next, its number, its tokens and a zero.

use crate::line::Line;

impl Line {
    /// The bytes that it takes in memory.
    pub fn size(&self) -> usize {
        self.tokens.len() + 5
    }
}

/// With links for this address, and the zero link that ends it.
pub fn to_bytes(lines: &[Line], address: u16) -> Vec<u8> {
    let mut bytes = Vec::new();
    for line in lines {
        let next = usize::from(address) + bytes.len() + line.size();
        bytes.extend((next as u16).to_le_bytes());
        bytes.extend(line.number.to_le_bytes());
        bytes.extend(&line.tokens);
        bytes.push(0);
    }
    bytes.extend([0, 0]);
    bytes
}

/// The program at the start of these bytes, whatever address it was linked for. `None` if they are not one.
pub fn from_bytes(bytes: impl IntoIterator<Item = u8>) -> Option<Vec<Line>> {
    let mut bytes = bytes.into_iter();
    let mut lines = Vec::new();
    let mut last_link = None;
    // Some tools leave off the final link.
    while let (Some(low), Some(high @ 1..)) = (bytes.next(), bytes.next()) {
        let link = u16::from_le_bytes([low, high]);
        let number = u16::from_le_bytes([bytes.next()?, bytes.next()?]);
        let tokens = bytes
            .by_ref()
            .take(256)
            .take_while(|&byte| byte != 0)
            .collect();
        let line = Line { number, tokens };
        if line.size() > 256
            || last_link.is_some_and(|last| link.wrapping_sub(last) != line.size() as u16)
        {
            return None;
        }
        last_link = Some(link);
        lines.push(line);
    }
    Some(lines)
}
