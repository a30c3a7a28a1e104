//! Listings whose bytes have a column of their own: ca65's and Merlin32's.

use crate::{
    address::Number,
    line::{Word, leading_bytes},
    row::{Head, Kind, Row},
    step::Mistake,
};

/// The row, if the line is from ca65's listing or Merlin32's.
pub fn row(words: &[Word]) -> Option<Result<Row, Mistake>> {
    ca65(words).or_else(|| merlin32(words))
}

/// `000300  1  A9 0A        start: lda #10`
fn ca65(words: &[Word]) -> Option<Result<Row, Mistake>> {
    let [address, depth, rest @ ..] = words else {
        return None;
    };
    let (at, mark) = Number::split(address.text)?;
    if at.digits != 6
        || !matches!(mark, "" | "r")
        || depth.column != address.column + 8
        || depth.byte().is_none()
    {
        return None;
    }
    if depth.is_pair() {
        return None;
    }
    let width = rest
        .iter()
        .take_while(|word| word.column < address.column + 24)
        .count();
    // `xx` is reserved space, which has no bytes.
    let bytes = &rest[..rest[..width]
        .iter()
        .rposition(|word| !word.is("xx"))
        .map_or(0, |last| last + 1)];
    if let Some(word) = bytes.iter().find(|word| mark == "r" || word.is("rr")) {
        return Some(Err(word.mistake(
            "ca65 left these addresses for the linker to fill in: load the binary instead",
        )));
    }
    Some(whole_column(mark.is_empty().then_some(at), bytes))
}

/// `5 | 1 add.s 5 | Code | 11 | | 2 | 00/0300 : A9 0A | START LDA #10`
fn merlin32(words: &[Word]) -> Option<Result<Row, Mistake>> {
    let mut cells = words.split(|word| word.is("|"));
    let (size, code, _source) = (cells.nth(5)?, cells.next()?, cells.next()?);
    match Head::of(code) {
        Some(head) if head.is_marked => Some(whole_column(Some(head.at), &head.rest)),
        _ if size.is_empty() => Some(whole_column(None, code)),
        _ => None,
    }
}

fn whole_column(at: Option<Number>, words: &[Word]) -> Result<Row, Mistake> {
    match words.iter().find(|word| !word.is_pair()) {
        Some(word) => Err(word.is_not_a_byte()),
        None => Ok(Row {
            at,
            bytes: leading_bytes(words),
            kind: Kind::Data,
        }),
    }
}
