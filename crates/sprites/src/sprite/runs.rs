//! One copy of a sprite as runs of bytes, which DH.SPRITE.RUNS.S describes.

use dhr_machine::Bank;

use crate::dots::{self, ScreenByte};

const FIRST_Y: usize = 40;
const MASK: u8 = 0x80;
const RUN_END: u8 = 0x80;
const COMMAND: u8 = 0;
const SAME_ROW: u8 = 0;
const END: u8 = 255;
/// After a run, Y must have room for both banks' ends, or for one and a restart.
const LAST_Y: usize = 252;

pub fn encode(rows: &[Vec<ScreenByte>]) -> Vec<u8> {
    let mut stream = Stream::default();
    for bank in [Bank::Aux, Bank::Main] {
        // The row that the reader will take the next run to be on.
        let mut next_row = 0;
        for (row, bytes) in rows.iter().enumerate() {
            let mut rest = &dots::in_bank(bytes, bank)[..];
            while let Some(run) = rest
                .split_off(..run_length(rest))
                .filter(|run| !run.is_empty())
            {
                stream.add_run(run, row as isize - next_row);
                next_row = row as isize + 1;
            }
        }
        stream.bytes.extend([COMMAND, END]);
    }
    stream.bytes
}

/// A run's bytes are side by side, and only its ends can be partly see-through.
fn run_length(bytes: &[ScreenByte]) -> usize {
    let ends_before = |&at: &usize| {
        let last = bytes[at - 1];
        bytes[at].offset != last.offset + 1 || at > 1 && last.kept != 0
    };
    (1..bytes.len()).find(ends_before).unwrap_or(bytes.len())
}

#[derive(Default)]
struct Stream {
    bytes: Vec<u8>,
    /// The byte that the reader will have at `FIRST_Y`.
    origin: usize,
}

impl Stream {
    /// The reader's Y for the next byte.
    fn y(&self) -> usize {
        FIRST_Y + self.bytes.len() - self.origin
    }

    fn restart(&mut self, command: u8) {
        self.bytes.extend([COMMAND, command]);
        self.origin = self.bytes.len();
    }

    /// `skipped` is -1 for a second run on a row.
    fn add_run(&mut self, run: &[ScreenByte], skipped: isize) {
        let mut body = Vec::new();
        for byte in run {
            body.extend((byte.kept != 0).then_some(byte.kept | MASK));
            body.push(byte.lit);
        }
        if run.len() == 1 || run[run.len() - 1].kept == 0 {
            body.push(RUN_END);
        }

        // There may be a command before the run, and it has its place.
        let is_full = self.y() + 3 + body.len() > LAST_Y;
        if is_full || skipped > 0 {
            self.restart(skipped.max(0) as u8 + 1);
        }
        if skipped < 0 {
            self.bytes.extend([COMMAND, SAME_ROW]);
        }
        let first_dots = self.y() + 1 + usize::from(run[0].kept != 0);
        self.bytes
            .push(run[0].offset.wrapping_sub(first_dots as u8));
        self.bytes.extend(body);
    }
}
