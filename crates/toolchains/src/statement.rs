//! The little of assembly source that must be read to fill in what symbol files leave out.

/// A line without its comment, cut at each of the marks that is outside quotes. Each piece comes
/// with the mark after it.
pub fn split<'a>(line: &'a str, marks: &[char]) -> Vec<(&'a str, Option<char>)> {
    let (mut pieces, mut start, mut end, mut quote) = (Vec::new(), 0, line.len(), None);
    for (at, c) in line.char_indices() {
        match (quote, c) {
            (Some(opening), _) if c == opening => quote = None,
            (None, '"' | '\'') => quote = Some(c),
            (None, ';') => {
                end = at;
                break;
            }
            (None, _) if marks.contains(&c) => {
                pieces.push((line[start..at].trim(), Some(c)));
                start = at + 1;
            }
            _ => {}
        }
    }
    pieces.push((line[start..end].trim(), None));
    pieces
}

/// The name or directive that a text starts with, and the rest.
pub fn first_word(text: &str) -> (&str, &str) {
    let is_in_word =
        |&(at, c): &(usize, char)| c.is_alphanumeric() || c == '_' || at == 0 && ".!@+".contains(c);
    let (word, rest) = text.split_at(
        text.char_indices()
            .find(|c| !is_in_word(c))
            .map_or(text.len(), |(at, _)| at),
    );
    (word, rest.trim_start())
}

pub fn quoted(text: &str) -> Option<&str> {
    text.split('"').nth(1)
}

/// The value of a sum of numbers and known names.
pub fn evaluate(text: &str, value_of: impl Fn(&str) -> Option<u16>) -> Option<u16> {
    let (mut sum, mut is_negative) = (0u16, false);
    for (term, mark) in split(text, &['+', '-']) {
        let radix = [("$", 16), ("0x", 16), ("%", 2), ("", 10)];
        let number = radix
            .iter()
            .find_map(|&(sign, radix)| u16::from_str_radix(term.strip_prefix(sign)?, radix).ok());
        let value = number.or_else(|| value_of(term))?;
        sum = if is_negative {
            sum.wrapping_sub(value)
        } else {
            sum.wrapping_add(value)
        };
        is_negative = mark == Some('-');
    }
    Some(sum)
}
