//! The user's keyboard and joystick, on their way to the machine.
//!
//! The host reports keys between slices, so two that were pressed some milliseconds apart can arrive together. The
//! second then waits a little for the program to take the first. Auto-repeat never waits, so nothing piles up.

use std::collections::VecDeque;

use dhr_debugger::{Activity, Debugger, Input};
use dhr_machine::MouseInput::Point;

const KEYBOARD: u16 = 0xC000;
const STROBE: u8 = 0x80;
/// How long a key waits for the program to take the one before it.
const PATIENCE_IN_FRAMES: u64 = 4;

#[derive(Default)]
pub(super) struct Controls {
    keys: VecDeque<Input>,
    /// The key that is down, for telling auto-repeat from another press.
    held: Option<u8>,
    /// The cycle at which the last key reached the machine, if the next should wait for it to be taken.
    last_key_at: Option<u64>,
    /// The joystick and buttons. They reach the machine only while it runs, so that a nudge while the user is looking
    /// at the past does not discard the future.
    others: VecDeque<Input>,
}

impl Controls {
    pub fn push(&mut self, input: Input) {
        match input {
            Input::KeyDown(key) => {
                let is_repeat = self.held.replace(key) == Some(key);
                if !is_repeat {
                    self.keys.push_back(input);
                } else if self.keys.is_empty() {
                    self.last_key_at = None;
                    self.keys.push_back(input);
                }
            }
            Input::KeyUp => {
                self.held = None;
                self.keys.push_back(input);
            }
            _ => {
                self.others.retain(|old| !supersedes(&input, old));
                self.others.push_back(input);
            }
        }
    }

    /// The next input that should reach the machine now.
    pub fn next(&mut self, debugger: &Debugger) -> Option<Input> {
        let is_running = debugger.activity() == Activity::Running;
        if is_running && let Some(input) = self.others.pop_front() {
            return Some(input);
        }
        if let Some(Input::KeyDown(_)) = self.keys.front() {
            let machine = debugger.machine();
            let patience = PATIENCE_IN_FRAMES * machine.timing().cycles_per_frame();
            let is_recent = self
                .last_key_at
                .is_some_and(|at| (at..at + patience).contains(&machine.cycles()));
            if is_running && is_recent && machine.peek(KEYBOARD) & STROBE != 0 {
                return None;
            }
            self.last_key_at = Some(machine.cycles());
        }
        self.keys.pop_front()
    }
}

/// Only the latest position of the joystick, its buttons or the pointer matters. A mouse click must arrive whole.
fn supersedes(new: &Input, old: &Input) -> bool {
    match (new, old) {
        (Input::Joystick { .. }, Input::Joystick { .. })
        | (Input::Mouse(Point { .. }), Input::Mouse(Point { .. })) => true,
        (Input::Button { number: new, .. }, Input::Button { number: old, .. }) => new == old,
        _ => false,
    }
}
