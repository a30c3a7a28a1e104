//! The bytes of the string directives and of `HEX`.

use crate::{
    line::{is_merlin32_sign, opens_string},
    problem::Problem,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    LastFlipped,
    Inverse,
    Flashing,
    Reversed,
    /// After a length of this many bytes.
    Counted(usize),
}

/// A character's code. Delimiters that come before `'` in ASCII, such as `"`, set the high bit.
pub fn character(character: char, delimiter: char) -> Result<u8, Problem> {
    match [delimiter, character].into_iter().find(|c| !c.is_ascii()) {
        Some(other) => Err(Problem::NotAscii(other)),
        None => Ok(character as u8 | if delimiter < '\'' { 0x80 } else { 0 }),
    }
}

/// Pairs of digits, with or without commas between, or a `$` in front.
pub fn hex(operand: &str) -> Result<Vec<u8>, Problem> {
    let digit = |digit: &u8| char::from(*digit).to_digit(16);
    let byte = |pair: &[u8]| Some((digit(pair.first()?)? << 4 | digit(pair.get(1)?)?) as u8);
    let pairs = operand
        .split([',', '$'])
        .flat_map(|group| group.as_bytes().chunks(2));
    pairs
        .map(byte)
        .collect::<Option<_>>()
        .ok_or_else(|| Problem::BadHex(operand.into()))
}

/// Strings and hex bytes in any order. Hex after the last string is neither styled nor counted,
/// unless it is joined on with Merlin32's `+` or `#`.
pub fn encode(operand: &str, style: Style) -> Result<Vec<u8>, Problem> {
    let (mut bytes, mut rest) = (Vec::new(), operand);
    while let Some((at, delimiter)) = rest
        .char_indices()
        .find(|&(at, _)| opens_string(&rest[at..]))
    {
        bytes.extend(hex(&rest[..at])?);
        let before = &operand[..operand.len() - rest.len() + at];
        if is_merlin32_sign(before, &rest[at..]) {
            rest = &rest[at + 1..];
            if let Some(byte) = rest.get(..3).filter(|byte| byte.starts_with('$')) {
                bytes.extend(hex(byte)?);
                rest = &rest[3..];
            }
            continue;
        }
        let inside = &rest[at + delimiter.len_utf8()..];
        character(' ', delimiter)?;
        let (string, after) = inside
            .split_once(delimiter)
            .ok_or(Problem::OpenString(delimiter))?;
        for c in string.chars() {
            let code = character(c, delimiter)?;
            bytes.push(match style {
                // The alternate character set has inverse lower case where ASCII has it.
                Style::Inverse if c.is_ascii_lowercase() => code & 0x7F,
                Style::Inverse => code & 0x3F,
                Style::Flashing => code & 0x3F | 0x40,
                _ => code,
            });
        }
        rest = after;
    }
    match style {
        Style::LastFlipped => {
            if let Some(last) = bytes.last_mut() {
                *last ^= 0x80;
            }
        }
        Style::Reversed => bytes.reverse(),
        Style::Counted(size) if bytes.len() >> (8 * size) != 0 => {
            return Err(Problem::StringTooLong);
        }
        Style::Counted(size) => bytes = [&bytes.len().to_le_bytes()[..size], &bytes].concat(),
        Style::Plain | Style::Inverse | Style::Flashing => {}
    }
    bytes.extend(hex(rest)?);
    Ok(bytes)
}
