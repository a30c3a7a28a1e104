//! The Monitor's own commands.

use crate::{
    address::Number,
    line::Word,
    step::{Action, Mistake},
};

/// Where commands that give no address go on from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    /// For `:A9 00`.
    pub store: Option<Number>,
    /// For `.3FF`.
    examine: Option<Number>,
}

pub fn is_call_151(words: &[Word]) -> bool {
    words.len() <= 3
        && words
            .iter()
            .map(|word| word.text)
            .collect::<String>()
            .eq_ignore_ascii_case("CALL-151")
}

impl Cursor {
    /// Reads a line that has no prompt or comment.
    pub fn read(&mut self, words: &[Word]) -> Result<Vec<Action>, Mistake> {
        if is_call_151(words) {
            return Ok(vec![Action::Enter]);
        }
        // The Monitor would read `CALL` as `CA` and two `L`s.
        if let Some(call) = words.first().filter(|word| word.is("CALL")) {
            return Err(call.mistake(
                "`CALL` is not Monitor input: give the address in hex and then `G`, as in `300G`",
            ));
        }
        let mut reader = Reader {
            cursor: self,
            actions: Vec::new(),
            is_storing: false,
        };
        for &word in words {
            reader.word(word)?;
        }
        reader
            .actions
            .retain(|action| !matches!(action, Action::Store { bytes, .. } if bytes.is_empty()));
        Ok(reader.actions)
    }
}

struct Reader<'a> {
    cursor: &'a mut Cursor,
    actions: Vec<Action>,
    is_storing: bool,
}

impl Reader<'_> {
    fn word(&mut self, word: Word) -> Result<(), Mistake> {
        if self.is_storing && !ends_store(word) {
            return self.store(word);
        }
        self.is_storing = false;
        let text = word.text.trim_start_matches(['N', 'n']);
        let (number, rest) =
            Number::split(text).map_or((None, text), |(number, rest)| (Some(number), rest));
        let is_wide = number.is_some_and(|number| number.digits >= 3);
        if let Some(first) = rest
            .strip_prefix(':')
            .or(rest.strip_prefix('-').filter(|_| is_wide))
        {
            let at = number
                .or(self.cursor.store)
                .ok_or(word.mistake("these bytes need an address before the `:`"))?;
            let start = at.address(0).map_err(|message| word.mistake(message))?;
            self.actions.push(Action::Store {
                at: start,
                bytes: Vec::new(),
            });
            (self.cursor.store, self.is_storing) = (Some(at), true);
            return if first.is_empty() {
                Ok(())
            } else {
                self.store(word.tail(first))
            };
        }
        match self.command(number, &rest.to_ascii_uppercase()) {
            Some(done) => done.map_err(|message| word.mistake(message)),
            None => {
                Err(word.is_not("Monitor input, such as `300:A9 00`, `300.3FF`, `300L` or `300G`"))
            }
        }
    }

    fn store(&mut self, word: Word) -> Result<(), Mistake> {
        // The enhanced IIe takes `'A` for a character.
        let character = if let [b'\'', c] = word.text.as_bytes() {
            Some(c | 0x80)
        } else {
            None
        };
        let byte = word
            .byte()
            .or(character)
            .ok_or_else(|| word.is_not_a_byte())?;
        if let (Some(next), Some(Action::Store { bytes, .. })) =
            (&mut self.cursor.store, self.actions.last_mut())
        {
            next.address(1).map_err(|message| word.mistake(message))?;
            *next = next.plus(1);
            bytes.push(byte);
        }
        Ok(())
    }

    /// `None` if this is no command; an error if it is one that cannot be done.
    fn command(&mut self, number: Option<Number>, rest: &str) -> Option<Result<(), String>> {
        Some(match (number, rest) {
            (None, "") => Ok(()),
            (Some(at), "") => self.examine(at, at),
            (Some(at), "G") => at.address(1).map(|at| self.actions.push(Action::Go(at))),
            _ if rest.bytes().all(|c| c == b'L') => {
                number.map(|at| at.address(1)).transpose().map(|from| {
                    self.actions.push(Action::List(from));
                    self.actions
                        .extend((1..rest.len()).map(|_| Action::List(None)));
                })
            }
            (Some(to), _) if rest.starts_with('<') => {
                let (from, rest) = Number::split(&rest[1..])?;
                let (last, letter) = Number::split(rest.strip_prefix('.')?)?;
                if !matches!(letter, "M" | "V") {
                    return None;
                }
                copy(to, from, last, letter).map(|action| self.actions.push(action))
            }
            _ => {
                let (last, _) =
                    Number::split(rest.strip_prefix('.')?).filter(|(_, end)| end.is_empty())?;
                self.examine(number.or(self.cursor.examine)?, last)
            }
        })
    }

    fn examine(&mut self, from: Number, last: Number) -> Result<(), String> {
        let size = size(from, last)?;
        self.actions.push(Action::Examine {
            from: from.address(size)?,
            last: last.value as u16,
        });
        *self.cursor = Cursor {
            store: Some(from),
            examine: Some(from.plus(size)),
        };
        Ok(())
    }
}

/// After bytes, `3G` or `0N` is likelier a slip than a command.
fn ends_store(word: Word) -> bool {
    let is_command = |(number, rest): (Number, &str)| {
        number.digits >= 3
            && (rest.starts_with([':', '<']) || matches!(rest, "G" | "g" | "L" | "l" | "-"))
    };
    word.is("N") || Number::split(word.text.trim_start_matches(['N', 'n'])).is_some_and(is_command)
}

fn copy(to: Number, from: Number, last: Number, letter: &str) -> Result<Action, String> {
    let size = size(from, last)?;
    let (to, from, last) = (to.address(size)?, from.address(size)?, last.value as u16);
    Ok(if letter == "M" {
        Action::Move { to, from, last }
    } else {
        Action::Verify { to, from, last }
    })
}

fn size(from: Number, last: Number) -> Result<usize, String> {
    last.address(1)?;
    if last.bank.is_some() && last.bank != from.bank {
        return Err("a range lies in one bank, named before its start".into());
    }
    let distance = last.value.checked_sub(from.value);
    distance
        .map(|distance| distance + 1)
        .ok_or_else(|| format!("the range ends before ${:04X}, its start", from.value))
}
