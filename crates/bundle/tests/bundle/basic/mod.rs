//! BASIC. Expected values come from the Applesoft manual, from models written here, or from runs of Applesoft.

mod editing;
mod interfaces;
mod language;
mod models;

use crate::rig::{HOME, Rig};

const PROMPT: u16 = 0xD43F;
const TAKE_LINE: u16 = 0xD444;

struct Basic {
    rig: Rig,
}

impl Basic {
    fn new() -> Self {
        let mut rig = Rig::ready();
        rig.call(HOME, [0; 3]);
        rig.edit(|registers| registers.pc = 0xE000);
        rig.run_to(PROMPT);
        Self { rig }
    }

    /// Hands over a line as if it had been typed, but without showing it.
    fn start(&mut self, line: &str) {
        self.rig.poke(0x200, format!("{line}\0").as_bytes());
        self.rig.edit(|registers| {
            (registers.pc, registers.x, registers.y) = (TAKE_LINE, 0xFF, 0x01);
        });
    }

    fn enter(&mut self, lines: &str) {
        for line in lines.lines() {
            self.start(line.trim_start());
            self.rig.run_to(PROMPT);
        }
    }

    fn output(&mut self, lines: &str) -> String {
        self.enter("HOME");
        self.enter(lines);
        self.rows()
    }

    /// The rows that hold text, with `|` between them.
    fn rows(&self) -> String {
        let screen = self.rig.screen();
        let rows: Vec<_> = screen.lines().filter(|row| !row.is_empty()).collect();
        rows.join("|")
    }

    /// The memory between two of the zero page's pointers.
    fn between(&self, start: u16, end: u16) -> Vec<u8> {
        let range = self.rig.word(start)..self.rig.word(end);
        range.map(|address| self.rig.peek(address)).collect()
    }
}

/// Each case is some lines, and what they print on a fresh machine.
fn check(cases: &[(&str, &str)]) {
    for (lines, expected) in cases {
        assert_eq!(Basic::new().output(lines), *expected, "{lines}");
    }
}
