//! Consecutive rows of a dump, which together show what one alone cannot: checksums, repeats and
//! decimal addresses.

use crate::{
    address::Number,
    line::Word,
    step::{Action, Mistake, Step},
};

/// Far more than the machine holds. A few lines of `hexdump` can stand for 64 KB, so the text's
/// size is no bound.
const MOST_REPEATED_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct Block {
    rows: Vec<Placed>,
    repeated_bytes: usize,
}

struct Placed {
    line: usize,
    column: usize,
    at: Number,
    bytes: Vec<u8>,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Adds a row, first ending the block if the row does not follow on.
    pub fn push(
        &mut self,
        first: Word,
        at: Number,
        bytes: Vec<u8>,
        steps: &mut Vec<Step>,
    ) -> Result<(), Mistake> {
        if let Some(last) = self.rows.last().filter(|last| !last.leads_to(at)) {
            if last.leads_in_decimal_to(at) {
                return Err(
                    first.mistake("these addresses count in decimal, but the Monitor's are hex")
                );
            }
            self.end(steps)?;
        }
        self.rows.push(Placed {
            line: first.line,
            column: first.column,
            at,
            bytes,
        });
        Ok(())
    }

    /// Fills in the rows that `hexdump` replaced with `*`.
    pub fn repeat_up_to(&mut self, end: Number, first: Word) -> Result<(), Mistake> {
        // After a short address, `*` is the Monitor's prompt.
        let Some(last) = self.rows.last_mut().filter(|last| last.at.digits >= 6) else {
            return Ok(());
        };
        let size = end
            .value
            .saturating_sub(last.at.value)
            .max(last.bytes.len());
        last.at
            .address(size)
            .map_err(|message| first.mistake(message))?;
        self.repeated_bytes += size;
        if self.repeated_bytes > MOST_REPEATED_BYTES {
            return Err(first.mistake("the repeated rows come to more than 4 MB"));
        }
        last.bytes = last.bytes.iter().copied().cycle().take(size).collect();
        Ok(())
    }

    /// For a `*` with no offset after it to say where the repeats end.
    pub fn refuse_open_repeat(&self) -> Result<(), Mistake> {
        match self.rows.last() {
            Some(last) if last.at.digits >= 6 => Err(last.mistake(
                "`*` repeats this row, but no offset follows to say how far: use `hexdump -Cv`"
                    .into(),
            )),
            _ => Ok(()),
        }
    }

    pub fn end(&mut self, steps: &mut Vec<Step>) -> Result<(), Mistake> {
        let checksum = usize::from(self.has_checksums()?);
        for mut row in self.rows.drain(..) {
            row.bytes.truncate(row.bytes.len() - checksum);
            let at = row
                .at
                .address(row.bytes.len())
                .map_err(|message| row.mistake(message))?;
            if !row.bytes.is_empty() {
                steps.push(Step {
                    line: row.line,
                    action: Action::Store {
                        at,
                        bytes: row.bytes,
                    },
                });
            }
        }
        Ok(())
    }

    /// Magazines print a checksum as one more byte, which shows in every row's overlapping the
    /// next.
    fn has_checksums(&self) -> Result<bool, Mistake> {
        let pairs = || self.rows.array_windows();
        let overlap = |[row, next]: &[Placed; 2]| {
            matches!(row.bytes.len(), 9 | 17) && row.end() == next.at.value + 1
        };
        let are_most = pairs().filter(|pair| overlap(pair)).count() * 2 >= self.rows.len();
        if !are_most || pairs().all(|[row, next]| row.bytes.last() == next.bytes.first()) {
            return Ok(false);
        }
        match pairs().find(|pair| !overlap(pair)) {
            Some([row, _]) => Err(
                row.mistake("the other rows end in a checksum, so this one is a byte short".into())
            ),
            None => Ok(true),
        }
    }
}

impl Placed {
    fn end(&self) -> usize {
        self.at.value + self.bytes.len()
    }

    fn leads_to(&self, next: Number) -> bool {
        self.at.bank == next.bank && (self.end() == next.value || self.end() == next.value + 1)
    }

    /// Only for full rows of `xxd`: ten typed bytes at `300` and more at `310` are nothing odd.
    fn leads_in_decimal_to(&self, next: Number) -> bool {
        let decimal = |at: Number| format!("{:X}", at.value).parse::<usize>().ok();
        self.at.digits >= 7
            && decimal(self.at).is_some_and(|at| Some(at + self.bytes.len()) == decimal(next))
    }

    fn mistake(&self, message: String) -> Mistake {
        Mistake {
            line: self.line,
            column: self.column,
            message,
        }
    }
}
