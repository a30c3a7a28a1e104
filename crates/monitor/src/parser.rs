//! From lines to steps: what depends on the lines before and after.

use crate::{
    address::Number,
    block::Block,
    commands::{Cursor, is_call_151},
    line::{Line, Word, is_hex, lines, without_prompt},
    listing::{Layout, dummy_section, moves_address, starts_with_digit},
    row::{Head, Kind, Row},
    step::{Action, Mistake, Step},
    tables,
};

/// Reads a paste or a file, which must hold some Monitor input.
pub fn parse(text: &str) -> Result<Vec<Step>, Mistake> {
    let steps = Parser::default().parse(text)?;
    if steps.is_empty() {
        return Err(Mistake {
            line: 1,
            column: 1,
            message: "there is no Monitor input here".into(),
        });
    }
    Ok(steps)
}

/// Whether a text is meant for the Monitor, even if it has mistakes, rather than for typing into a
/// program.
pub fn looks_like_dump(text: &str) -> bool {
    lines(text).filter(|line| !line.is_too_long()).any(|line| {
        let words = without_prompt(&line.words());
        let is_row = |head: Head| {
            let pairs = head.rest.iter().take_while(|word| word.is_pair()).count();
            let is_all_bytes =
                head.has_bytes() && head.rest.iter().all(|word| word.byte().is_some());
            let is_enough = if head.is_marked {
                pairs >= 2 || is_all_bytes
            } else {
                pairs >= 4
            };
            head.at.digits >= 3 && is_enough || head.row_with_characters().is_some()
        };
        is_call_151(&words)
            || is_go(&words)
            || Head::of(&words).is_some_and(is_row)
            || layout_of(&line).is_some()
    })
}

/// Reads one console line after another, remembering where `:A9 00` and `.3FF` go on from.
#[derive(Clone, Debug, Default)]
pub struct Parser {
    cursor: Cursor,
    follows_store: bool,
}

impl Parser {
    /// Reads any number of lines. A blank line or a comment gives no steps; a mistake changes
    /// nothing.
    pub fn parse(&mut self, text: &str) -> Result<Vec<Step>, Mistake> {
        if let Some(line) = lines(text).find(Line::is_too_long) {
            let message = "this line is longer than a dump of the whole memory".into();
            return Err(Mistake {
                line: line.number,
                column: 1,
                message,
            });
        }
        let layout = lines(text)
            .filter_map(|line| layout_of(&line))
            .reduce(Layout::join);
        let mut reader = Reader {
            parser: self.clone(),
            layout,
            ..Reader::default()
        };
        for line in lines(text) {
            reader.line(&line)?;
        }
        if reader.repeats {
            reader.block.refuse_open_repeat()?;
        }
        reader.block.end(&mut reader.steps)?;
        *self = reader.parser;
        Ok(reader.steps)
    }

    /// Notes that the console has had some other command, so that a short address is not a wrapped
    /// store.
    pub fn interrupt(&mut self) {
        self.follows_store = false;
    }
}

fn layout_of(line: &Line) -> Option<Layout> {
    let words = without_prompt(&line.words());
    if tables::row(&words).is_some() {
        Some(Layout::default())
    } else {
        Layout::shown_by(&words)
    }
}

#[derive(Default)]
struct Reader {
    parser: Parser,
    /// `None` unless the text is a listing.
    layout: Option<Layout>,
    steps: Vec<Step>,
    block: Block,
    /// Whether the last line was the `*` with which `hexdump` stands for repeated rows.
    repeats: bool,
    /// The line of a listing's latest data, which the next row must follow on from.
    open_data: Option<usize>,
    /// Between Merlin's `DUM` and `DEND`, the bytes that a listing shows are no part of the
    /// program.
    is_in_dummy: bool,
}

impl Reader {
    fn line(&mut self, line: &Line) -> Result<(), Mistake> {
        let whole = line.words();
        let words = without_prompt(&whole);
        let Some(&first) = words.first() else {
            self.repeats |= line.text.trim() == "*";
            return Ok(());
        };
        if self.layout.is_some() {
            self.is_in_dummy = dummy_section(&whole).unwrap_or(self.is_in_dummy);
        }
        let row = self.row(&words)?;
        let is_blank = row
            .as_ref()
            .is_none_or(|row| row.bytes.iter().all(|&byte| byte == 0));
        match row {
            Some(_) if self.is_in_dummy => {}
            Some(row) => self.place(row, first)?,
            None if is_aside(&whole, &words) => {}
            None => self.commands(&words)?,
        }
        if self.open_data.is_some() && is_blank && moves_address(&whole) {
            self.open_data = None;
        }
        self.repeats = false;
        Ok(())
    }

    fn row(&self, words: &[Word]) -> Result<Option<Row>, Mistake> {
        if let Some(row) = tables::row(words) {
            return row.map(Some);
        }
        let Some(head) = self.layout.unwrap_or_default().head(words) else {
            return Ok(None);
        };
        if let Some(row) = head.row_with_characters() {
            return Ok(Some(row));
        }
        // The offset with which `hexdump` ends.
        if head.rest.is_empty() && head.at.digits >= 6 && !self.block.is_empty() {
            return Ok(Some(head.row(&[], Kind::Dump)));
        }
        if let Some(layout) = self.layout
            && let Some(row) = layout.row(&head)?
        {
            // An address without bytes may be only the value of an equate.
            return Ok(Some(Row {
                at: row.at.filter(|_| !row.bytes.is_empty()),
                ..row
            }));
        }
        match (
            head.plain_row()?,
            head.rest.iter().find(|word| word.byte().is_none()),
        ) {
            (None, Some(word)) if !head.is_marked && head.has_bytes() => Err(word.is_not_a_byte()),
            (row, _) => Ok(row),
        }
    }

    fn place(&mut self, row: Row, first: Word) -> Result<(), Mistake> {
        let next = self.parser.cursor.store;
        let Some(at) = row
            .at
            .or(next)
            .filter(|_| row.at.is_some() || !row.bytes.is_empty())
        else {
            return Ok(());
        };
        if let (Some(line), Some(next)) = (self.open_data, next)
            && next.value != at.value
        {
            let (end, start) = (next.value, at.value);
            let message = format!(
                "the bytes shown end before ${end:04X}, but the listing goes on at ${start:04X}"
            );
            return Err(Mistake {
                line,
                column: 1,
                message,
            });
        }
        if self.repeats {
            self.block.repeat_up_to(at, first)?;
        }
        if row.bytes.is_empty() {
            return Ok(());
        }
        self.open_data = match row.kind {
            Kind::Data => Some(first.line),
            Kind::Dump => self.open_data,
            Kind::Instruction => None,
        };
        self.parser.cursor.store = Some(at.plus(row.bytes.len()));
        self.parser.follows_store = true;
        self.block.push(first, at, row.bytes, &mut self.steps)?;
        if row.kind == Kind::Dump {
            Ok(())
        } else {
            self.block.end(&mut self.steps)
        }
    }

    fn commands(&mut self, words: &[Word]) -> Result<(), Mistake> {
        refuse_semicolon_for_colon(words)?;
        let words = &words[..words
            .iter()
            .take_while(|word| !word.starts_comment())
            .count()];
        self.refuse_bytes_without_address(words)?;
        if self
            .layout
            .is_some_and(|layout| !is_input_in_listing(words, layout))
        {
            return if starts_like_row(words) {
                Err(words[0].is_not("an address"))
            } else {
                Ok(())
            };
        }
        self.block.end(&mut self.steps)?;
        let actions = self.parser.cursor.read(words)?;
        let ends_in_colon = words
            .last()
            .is_some_and(|word| word.text.ends_with([':', '-']));
        self.parser.follows_store =
            ends_in_colon || matches!(actions.last(), Some(Action::Store { .. }));
        self.open_data = None;
        self.steps.extend(actions.into_iter().map(|action| Step {
            line: words[0].line,
            action,
        }));
        Ok(())
    }

    /// The Monitor would take them for addresses to examine, and they would be lost.
    fn refuse_bytes_without_address(&self, words: &[Word]) -> Result<(), Mistake> {
        let is_bare = |word: &Word| word.text.len() <= 2 && word.byte().is_some();
        let bare = words.iter().take_while(|word| is_bare(word)).count();
        let is_numbered = self.layout.is_some_and(Layout::is_numbered);
        let first = words[0];
        if is_numbered && first.is_line_number() && bare <= 2 {
            return Ok(());
        }
        let is_wrapped = bare == words.len() || bare >= 2;
        if is_wrapped && self.parser.follows_store {
            return Err(first.mistake(
                "bytes with no address: if a long line has wrapped, start this one with `:`",
            ));
        }
        if bare >= 3 {
            return Err(first.mistake("bytes with no address: put one in front, as in `300:A9 00`"));
        }
        if self.layout.is_none() && words.len() >= 2 && words.iter().all(|word| is_hex(word.text)) {
            if first.text.len() == 7 {
                return Err(first.mistake(
                    "this may be octal, or have its bytes swapped: use `hexdump -C` or `xxd`",
                ));
            }
            if let Some(word) = words[1..]
                .iter()
                .find(|word| !is_bare(word))
                .filter(|_| first.text.len() >= 6)
            {
                return Err(word.is_not_a_byte());
            }
            if words.len() >= 3 && words[1..].iter().all(is_bare) {
                return Err(first.mistake("to store these bytes, put `:` after the address"));
            }
        }
        Ok(())
    }
}

/// `300;A9 00` would be an address and a comment.
fn refuse_semicolon_for_colon(words: &[Word]) -> Result<(), Mistake> {
    let [address, mark, following @ ..] = words else {
        return Ok(());
    };
    let Some(end) = mark
        .text
        .strip_prefix(';')
        .filter(|_| mark.gap == 0 && is_hex(address.text))
    else {
        return Ok(());
    };
    let has_bytes = mark
        .ending(end, following)
        .first()
        .is_some_and(|word| word.is_pair());
    if has_bytes {
        Err(mark.mistake("to store these bytes, put `:` after the address, not `;`"))
    } else {
        Ok(())
    }
}

/// Comments, and what is published around a dump but does nothing to memory.
fn is_aside(whole: &[Word], words: &[Word]) -> bool {
    let first = words[0];
    let is_starred =
        whole[0].is("*") || whole[0].text.starts_with("**") || whole[0].text.starts_with("*-");
    let could_be_input = || {
        first
            .text
            .starts_with(|c: char| c.is_ascii_digit() || c == ':')
            || starts_like_row(words)
            || Cursor::default().read(words).is_ok()
    };
    let key = first.text.trim_matches(['<', '>', '[', ']', '(', ')']);
    let leaves_monitor = ["^C", "CTRL-C", "CTRL+C", "CONTROL-C"]
        .iter()
        .any(|name| key.eq_ignore_ascii_case(name));
    let is_heading = ["OFFSET", "ADDRESS", "ADDR"]
        .iter()
        .any(|name| first.is(name))
        || first.text.starts_with("====")
        || first.text.starts_with("----");
    let is_around =
        leaves_monitor || is_heading || first.is("BSAVE") || first.text.starts_with("```");
    first.starts_comment() || is_around || is_starred && !could_be_input()
}

fn is_go(words: &[Word]) -> bool {
    let is_go = |(at, rest): (Number, &str)| at.digits >= 3 && rest.eq_ignore_ascii_case("G");
    matches!(words, [word] if Number::split(word.text).is_some_and(is_go))
}

/// A listing's own lines start with a line number or a label, which could pass for an address.
fn is_input_in_listing(words: &[Word], layout: Layout) -> bool {
    let first = words[0];
    let is_symbol = |head: &Head| matches!(head.rest[..], [name] if name.text.len() > 2 && !starts_with_digit(name));
    let is_store = layout.head(words).is_some_and(|head| {
        head.is_marked && (head.has_bytes() || head.at.digits >= 4 && !is_symbol(&head))
    });
    let is_continuation = first
        .text
        .strip_prefix(':')
        .is_some_and(|end| end.is_empty() || first.tail(end).is_pair());
    let is_copy = Number::split(first.text).is_some_and(|(_, rest)| rest.starts_with('<'));
    is_call_151(words) || is_go(words) || is_store || is_continuation || is_copy
}

/// Whether a line has bytes after something like an address. A slip in that address must not make
/// it a comment.
fn starts_like_row(words: &[Word]) -> bool {
    let (address, end) = words[0]
        .text
        .split_once([':', '-'])
        .unwrap_or((words[0].text, ""));
    let has_bytes = words[0]
        .ending(end, &words[1..])
        .first()
        .is_some_and(|word| word.is_pair());
    let is_like_digit = |c: &char| c.is_ascii_hexdigit() || "OoIl".contains(*c);
    let is_address =
        address.len() >= 3 && address.chars().filter(|c| !is_like_digit(c)).count() <= 1;
    has_bytes && is_address && !words[0].is_line_number()
}
