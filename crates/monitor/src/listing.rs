//! Rows of disassemblies and assembler listings, where a line number, a label or a mnemonic follows
//! the bytes.

use dhr_opcodes::{Mnemonic, Mode, OPCODES};

use crate::{
    line::{Word, is_hex, leading_bytes},
    row::{Head, Kind, Row, column_width},
    step::Mistake,
};

const DATA_DIRECTIVES: [&str; 20] = [
    "ADR", "ASC", "BYT", "BYTE", "DA", "DB", "DC", "DCI", "DDB", "DFB", "DS", "DW", "FCB", "FCC",
    "FLS", "HEX", "INV", "REV", "STR", "WORD",
];
const MOVING_DIRECTIVES: [&str; 16] = [
    "ALIGN", "BS", "DEND", "DFS", "DS", "DSECT", "DUM", "EP", "OR", "ORG", "PH", "RELOC", "RES",
    "SEG", "SEGMENT", "SKIP",
];

/// How a listing's columns are laid out. It is learnt from the unambiguous rows, and used to read
/// the others.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    number_before_address: bool,
    number_after_bytes: bool,
    /// `8D30C0`
    packed: bool,
}

impl Layout {
    /// What a line shows, if it is plainly from a listing.
    pub fn shown_by(words: &[Word]) -> Option<Self> {
        [(false, false), (false, true), (true, false), (true, true)]
            .into_iter()
            .find_map(|(number_first, packed)| {
                let layout = Self {
                    number_before_address: number_first,
                    number_after_bytes: false,
                    packed,
                };
                let head = layout.head(words)?;
                let size = instruction_size(&head.rest).or_else(|| data_size(&head.rest))?;
                let number_after_bytes = after_target(&head.rest[size..]).first()?.is_line_number();
                head.row_with_characters().is_none().then_some(Self {
                    number_after_bytes,
                    ..layout
                })
            })
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            number_before_address: self.number_before_address || other.number_before_address,
            number_after_bytes: self.number_after_bytes || other.number_after_bytes,
            packed: self.packed || other.packed,
        }
    }

    pub fn is_numbered(self) -> bool {
        self.number_before_address || self.number_after_bytes
    }

    pub fn head<'a>(self, words: &[Word<'a>]) -> Option<Head<'a>> {
        let mut head = match words {
            [number, address, ..] if self.number_before_address && number.is_line_number() => {
                Head::of(&words[1..]).filter(|_| address.gap <= 4)?
            }
            _ => Head::of(words)?,
        };
        if self.packed
            && let Some(pairs) = head
                .rest
                .first()
                .filter(|word| word.gap <= 3)
                .and_then(|word| word.pairs())
        {
            head.rest.splice(..1, pairs);
        }
        Some(head)
    }

    /// The row, if source follows its bytes.
    pub fn row(self, head: &Head) -> Result<Option<Row>, Mistake> {
        let words = &head.rest[..];
        if let Some(size) = instruction_size(words) {
            return Ok(Some(head.row(&words[..size], Kind::Instruction)));
        }
        if let Some(word) = words
            .first()
            .filter(|word| word.text.split_once("...").is_some_and(|(a, _)| is_hex(a)))
        {
            return Err(word.mistake(
                "the listing leaves out some of this line's bytes: load the binary instead",
            ));
        }
        let size = if self.number_after_bytes {
            size_before_number(words)
        } else {
            size_before_source(words)
        };
        let Some((bytes, source)) = size.map(|size| words.split_at(size)) else {
            return Ok(None);
        };
        let Some(&name) = operation(source, |word| {
            is_directive(word) || mnemonic(word).is_some()
        }) else {
            return Ok(Some(head.row(bytes, Kind::Data)));
        };
        let row = head.row(bytes, Kind::Data);
        if bytes.is_empty()
            || operation(source, is_directive).is_some()
            || are_instructions(&row.bytes)
        {
            return Ok(Some(row));
        }
        Err(bytes[0].mistake(format!(
            "these bytes are not the `{}` that follows them",
            name.text
        )))
    }
}

/// Whether a line may set the address, so that the next row need not follow on.
pub fn moves_address(words: &[Word]) -> bool {
    words
        .iter()
        .take_while(|word| !word.starts_comment())
        .any(|word| {
            let name = word.text.trim_start_matches(['.', '!']);
            word.text.starts_with("*=")
                || MOVING_DIRECTIVES
                    .iter()
                    .any(|known| name.eq_ignore_ascii_case(known))
        })
        || words
            .windows(2)
            .any(|pair| pair[0].is("*") && pair[1].text.starts_with('='))
}

/// Whether a line starts or ends a dummy section, if it does either.
pub fn dummy_section(words: &[Word]) -> Option<bool> {
    let line = &words[..words
        .iter()
        .take_while(|word| !word.starts_comment())
        .count()];
    // The directive comes straight after the line number, which tells it from an operand of the
    // same name.
    let starts_source = |word: &Word| word.is_line_number() || word.is("|");
    match *line {
        [.., before, name, at]
            if starts_source(&before) && name.is("DUM") && mnemonic(at).is_none() =>
        {
            Some(true)
        }
        [.., before, name] if starts_source(&before) && (name.is("DSECT") || name.is(".DUMMY")) => {
            Some(true)
        }
        [.., name] if name.is("DEND") || name.is(".ED") => Some(false),
        _ => None,
    }
}

/// The size of the instruction whose bytes come first and whose mnemonic follows.
fn instruction_size(words: &[Word]) -> Option<usize> {
    let opcode = OPCODES[usize::from(words.first()?.byte()?)];
    let column = words[..column_width(words)]
        .iter()
        .take_while(|word| word.is_pair())
        .count();
    if words.get(column).is_some_and(|word| word.is("???")) {
        return Some(column);
    }
    let size = usize::from(opcode.mode.size());
    let (bytes, source) = words.split_at_checked(size)?;
    let is_even = bytes[1..]
        .iter()
        .all(|byte| byte.gap <= 2 && byte.gap == bytes[1].gap);
    let has_more_bytes = column > size && words.get(column).is_some_and(|word| word.is_set_apart());
    let is_named = operation(source, |word| mnemonic(word) == Some(opcode.mnemonic)).is_some();
    let is_target = opcode.mode == Mode::Relative || after_target(source).len() == source.len();
    (bytes.iter().all(|byte| byte.is_pair()) && is_even && !has_more_bytes && is_named && is_target)
        .then_some(size)
}

/// The size of a column of bytes that is set apart from a data directive.
fn data_size(words: &[Word]) -> Option<usize> {
    let (bytes, source) = words.split_at(column_width(words));
    let is_data =
        bytes.iter().all(|byte| byte.is_pair()) && operation(source, is_directive).is_some();
    // The last of four could be a line number that a full column has left no room to set apart.
    let is_clear = bytes.len() != 4
        || !bytes[3].is_line_number()
        || source.first().is_some_and(|w| w.is_line_number());
    (is_data && is_clear).then_some(bytes.len())
}

fn size_before_number(words: &[Word]) -> Option<usize> {
    // A row that only carries on the bytes of a long line has no number.
    if words
        .iter()
        .enumerate()
        .all(|(at, word)| word.is_pair() && word.gap <= if at == 0 { 4 } else { 2 })
    {
        return None;
    }
    // `DA`, `DB` and `DC` are directives where only an operand follows.
    let end = words
        .iter()
        .take_while(|word| !word.starts_comment())
        .count();
    let is_byte = |&at: &usize| words[at].is_pair() && !(at + 2 == end && is_directive(words[at]));
    let pairs = (0..column_width(words)).take_while(is_byte).count();
    if after_target(&words[pairs..])
        .first()
        .is_some_and(|word| word.is_line_number())
    {
        return Some(pairs);
    }
    // A line number looks like a byte, and a label after it may too. A third such word means that
    // the label was a mistyped byte.
    let number = (pairs.saturating_sub(2)..pairs).rfind(|&at| words[at].is_line_number())?;
    let is_name =
        |word: &&Word| is_directive(**word) || word.text.len() > 2 && !starts_with_digit(**word);
    let mut short = words[pairs..]
        .iter()
        .take(3)
        .take_while(|word| !is_name(word) && is_alphanumeric(word.text));
    (!short.any(|&word| starts_with_digit(word))).then_some(number)
}

fn size_before_source(words: &[Word]) -> Option<usize> {
    let size = words[..column_width(words)]
        .iter()
        .take_while(|word| word.is_pair())
        .count();
    let source = &words[size..];
    let first = *source.first()?;
    let is_source = if first.is_set_apart() {
        leading_bytes(source).is_empty() || operation(source, is_directive).is_some()
    } else {
        operation(source, is_directive).is_some() && first.text.len() > 2
    };
    (is_source && !starts_with_digit(first)).then_some(size)
}

fn is_alphanumeric(text: &str) -> bool {
    text.bytes().all(|c| c.is_ascii_alphanumeric())
}

pub fn starts_with_digit(word: Word) -> bool {
    word.text.starts_with(|c: char| c.is_ascii_digit())
}

/// Skips the value that some assemblers print between the bytes and the line number.
fn after_target<'a, 'b>(source: &'a [Word<'b>]) -> &'a [Word<'b>] {
    match source {
        [target, number, ..] if number.is_line_number() => {
            let digits = target.text.trim_start_matches('=');
            &source[usize::from(digits.len() == 4 && is_hex(digits))..]
        }
        _ => source,
    }
}

/// The wanted word, where it stands after at most a line number and a label.
fn operation<'a, 'b>(
    source: &'a [Word<'b>],
    is_wanted: impl Fn(Word) -> bool,
) -> Option<&'a Word<'b>> {
    let source = after_target(source);
    let source = &source[usize::from(source.first()?.is_line_number())..];
    let has_label = source
        .first()
        .is_some_and(|&word| !word.starts_comment() && !starts_with_digit(word));
    source
        .iter()
        .take(1 + usize::from(has_label))
        .find(|&&word| is_wanted(word))
}

fn mnemonic(word: Word) -> Option<Mnemonic> {
    let (name, suffix) = word.text.split_at_checked(3)?;
    let aliases = [
        ("BLT", Mnemonic::Bcc),
        ("BGE", Mnemonic::Bcs),
        ("INA", Mnemonic::Inc),
        ("DEA", Mnemonic::Dec),
    ];
    let alias = || {
        aliases
            .iter()
            .find(|(alias, _)| name.eq_ignore_ascii_case(alias))
            .map(|&(_, mnemonic)| mnemonic)
    };
    name.parse()
        .ok()
        .or_else(alias)
        .filter(|_| !suffix.starts_with(char::is_alphanumeric))
}

fn is_directive(word: Word) -> bool {
    let is_marked = word
        .text
        .strip_prefix(['.', '!'])
        .is_some_and(|name| name.len() >= 2 && is_alphanumeric(name));
    is_marked || DATA_DIRECTIVES.iter().any(|name| word.is(name))
}

/// Whether the bytes are whole instructions. They need not match the mnemonic, since authors patch
/// a byte and leave the text.
fn are_instructions(bytes: &[u8]) -> bool {
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        at += usize::from(OPCODES[usize::from(byte)].mode.size());
    }
    at == bytes.len()
}
