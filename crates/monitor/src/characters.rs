//! The character column of a dump, which is known by its agreeing with the bytes.

use crate::line::{Word, leading_bytes};

/// No dump has wider rows, and the limit keeps the search short.
const WIDEST: usize = 64;

/// How many of the words are bytes, if the rest show those bytes as characters. If a column is
/// expected, any agreement will do.
pub fn bytes_before_column(words: &[Word], is_expected: bool) -> Option<usize> {
    if words.len() > 2 * WIDEST + 2 {
        return None;
    }
    let bytes = leading_bytes(words);
    (1..=bytes.len().min(words.len().saturating_sub(1))).find(|&count| {
        // In `41 A` the agreement could be chance.
        let is_likely =
            is_expected || words[count].is_set_apart() || count >= 4 || bytes.len() < words.len();
        let column = || {
            words[count..]
                .iter()
                .flat_map(|word| word.text.chars())
                .take(WIDEST + 3)
                .collect::<Vec<_>>()
        };
        is_likely && words.len() - count <= count + 2 && is_column(&column(), &bytes[..count])
    })
}

fn is_column(column: &[char], bytes: &[u8]) -> bool {
    match column {
        [
            '|' | '>' | '[' | '\'' | '"',
            inner @ ..,
            '|' | '<' | ']' | '\'' | '"',
        ] if shows(inner, bytes) => true,
        _ => shows(column, bytes),
    }
}

/// The column comes without its spaces, and a space may have been printed as a dot, so both
/// readings are followed.
fn shows(column: &[char], bytes: &[u8]) -> bool {
    // Bit n is set if the bytes so far can account for n characters.
    let reached = bytes.iter().fold(1u128, |reached, &byte| {
        let fits = column
            .iter()
            .rev()
            .fold(0, |fits, &c| fits << 1 | u128::from(stands_for(c, byte)));
        (reached & fits) << 1 | if byte & 0x7F == b' ' { reached } else { 0 }
    });
    reached >> column.len() & 1 == 1
}

fn stands_for(c: char, byte: u8) -> bool {
    let ascii = byte & 0x7F;
    c == char::from(ascii) || !byte.is_ascii_graphic() && (c == '.' || !c.is_ascii())
}
