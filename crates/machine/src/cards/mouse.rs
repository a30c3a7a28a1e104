//! A mouse card with the calls of the AppleMouse II. Its firmware hands each call to the card.
//!
//! Calls take and leave their values in the screen holes, the bytes of text page 1 that are not shown. Every interrupt
//! comes at the start of vertical blanking. Sources: "AppleMouse Programming", from the card's manual, and Apple's
//! Mouse Technical Notes 3 and 5.

use serde::{Deserialize, Serialize};

use super::{
    device::{Access, Device, Motherboard, Select, Setup},
    firmware::{DONE, FAILED, give_line, take_output_hook},
};
use crate::{Roms, Timing};

/// The commands, as `assets/firmware/cards/MOUSE.S` numbers them.
const SET_MODE: u8 = 0;
const SERVE: u8 = 1;
const READ: u8 = 2;
const CLEAR: u8 = 3;
const POSITION: u8 = 4;
const CLAMP: u8 = 5;
const HOME: u8 = 6;
const INITIALISE: u8 = 7;
const GET_CLAMP: u8 = 8;
const HOOK: u8 = 9;
const BASIC_INPUT: u8 = 10;
const BASIC_OUTPUT: u8 = 11;

/// Where the firmware takes a character of output.
const OUTPUT_ENTRY: u8 = 0x07;

/// Screen holes for X and Y, to which the slot is added. Without it, they hold a clamp's minimum and maximum.
const LOW_BYTES: [u16; 2] = [0x478, 0x4F8];
const HIGH_BYTES: [u16; 2] = [0x578, 0x5F8];
const STATUS_HOLE: u16 = 0x778;
const MODE_HOLE: u16 = 0x7F8;

/// Bits of the mode. The status byte gives the causes of an interrupt in the same places.
const ON: u8 = 0x01;
const ON_MOVEMENT: u8 = 0x02;
const ON_BUTTON: u8 = 0x04;
const ON_BLANKING: u8 = 0x08;
const CAUSES: u8 = ON_MOVEMENT | ON_BUTTON | ON_BLANKING;

const KEYBOARD: u16 = 0xC000;

/// The dots across the screen and the lines down it.
const SCREEN: [i32; 2] = [560, 192];
const DEFAULT_MAXIMUM: i32 = 1023;

/// A program that has moved the mouse this lately is taken to be measuring movement rather than position.
const RECENT_FRAMES: u64 = 30;

/// What the user does with the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseInput {
    /// By so many counts, to the right and down.
    Move {
        dx: i16,
        dy: i16,
    },
    /// The host's pointer is over this dot, of 560, and this line, of 192.
    Point {
        dot: u16,
        line: u16,
    },
    Button {
        down: bool,
    },
}

#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mouse {
    timing: Timing,
    mode: u8,
    axes: [Axis; 2],
    button: bool,
    /// Whether the button went down since the last read, so that a short click is not lost between two reads.
    clicked: bool,
    button_at_last_read: bool,
    moved: bool,
    /// Movement and button changes that have yet to be served.
    causes: u8,
    interrupt_at: Option<u64>,
    /// Where the host's pointer last was.
    pointer: Option<[u16; 2]>,
    /// When the program last set the position.
    placed_at: Option<u64>,
    result: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Axis {
    position: u16,
    minimum: u16,
    maximum: u16,
}

impl Default for Axis {
    fn default() -> Self {
        Self {
            position: 0,
            minimum: 0,
            maximum: DEFAULT_MAXIMUM as u16,
        }
    }
}

/// Programs use both signed and unsigned clamps, so all arithmetic is on distances from the minimum.
impl Axis {
    fn span(self) -> i32 {
        self.maximum.wrapping_sub(self.minimum).into()
    }

    /// Negative if the position is outside the clamps and nearer to the minimum.
    fn offset(self) -> i32 {
        let above = i32::from(self.position.wrapping_sub(self.minimum));
        let below = 0x1_0000 - above;
        if above - self.span() > below {
            -below
        } else {
            above
        }
    }

    fn move_by(&mut self, counts: i32) {
        let offset = (self.offset() + counts).clamp(0, self.span());
        self.position = self.minimum.wrapping_add(offset as u16);
    }
}

impl Mouse {
    pub(super) const NAME: &str = "mouse";

    pub(super) fn new(setup: Setup) -> Self {
        Self {
            timing: setup.timing,
            ..Self::default()
        }
    }

    /// Whether a program has turned it on.
    pub fn is_on(&self) -> bool {
        self.mode & ON != 0
    }

    pub(crate) fn apply(&mut self, input: MouseInput, now: u64) {
        match input {
            MouseInput::Move { dx, dy } => self.move_by([dx.into(), dy.into()], now),
            MouseInput::Point { dot, line } => {
                let counts = [0, 1].map(|axis| self.counts_to_follow(axis, [dot, line][axis], now));
                self.pointer = Some([dot, line]);
                self.move_by(counts, now);
            }
            MouseInput::Button { down } if down != self.button => {
                self.button = down;
                self.clicked |= down && self.is_on();
                self.request_interrupt(ON_BUTTON, now);
            }
            MouseInput::Button { .. } => {}
        }
    }

    /// Most programs clamp the mouse to the screen, which the pointer can then be mapped onto. The rest get its movement.
    fn counts_to_follow(&self, axis: usize, pointer: u16, now: u64) -> i32 {
        let recent = RECENT_FRAMES * self.timing.cycles_per_frame();
        let was_placed = self
            .placed_at
            .is_some_and(|time| now.saturating_sub(time) < recent);
        let (state, pointer) = (self.axes[axis], i32::from(pointer));
        if was_placed || state.span() > DEFAULT_MAXIMUM {
            self.pointer
                .map_or(0, |last| pointer - i32::from(last[axis]))
        } else if pointer >= SCREEN[axis] - 1 {
            state.span() - state.offset()
        } else {
            pointer * (state.span() + 1) / SCREEN[axis] - state.offset()
        }
    }

    fn move_by(&mut self, counts: [i32; 2], now: u64) {
        if !self.is_on() {
            return;
        }
        let before = self.axes;
        for (axis, counts) in self.axes.iter_mut().zip(counts) {
            axis.move_by(counts);
        }
        if self.axes != before {
            self.moved = true;
            self.request_interrupt(ON_MOVEMENT, now);
        }
    }

    fn request_interrupt(&mut self, cause: u8, now: u64) {
        if self.is_on() && self.mode & cause != 0 {
            self.causes |= cause;
            self.schedule_interrupt(now);
        }
    }

    fn schedule_interrupt(&mut self, now: u64) {
        if self.causes == 0 && self.mode & ON_BLANKING == 0 {
            self.interrupt_at = None;
        } else if self.interrupt_at.is_none() {
            self.interrupt_at = Some(self.timing.next_blanking(now));
        }
    }

    fn command(
        &mut self,
        command: u8,
        argument: u8,
        access: Access,
        board: &mut dyn Motherboard,
    ) -> u8 {
        let (slot, now) = (u16::from(access.slot), access.now);
        match command {
            SET_MODE if argument > ON | CAUSES => return FAILED,
            SET_MODE => self.set_mode(argument, access, board),
            SERVE => return self.serve(slot, now, board),
            READ if self.is_on() => {
                board.write(STATUS_HOLE + slot, self.take_status());
                self.write_position(slot, board);
            }
            CLEAR => self.place([0, 0], access, board),
            POSITION => self.place(read_holes(board, slot), access, board),
            HOME => self.place(self.axes.map(|axis| axis.minimum), access, board),
            CLAMP => {
                let axis = &mut self.axes[usize::from(argument & 1)];
                [axis.minimum, axis.maximum] = read_holes(board, 0);
                axis.move_by(0);
            }
            INITIALISE => {
                self.axes = Default::default();
                self.set_mode(0, access, board);
                self.write_position(slot, board);
                board.write(STATUS_HOLE + slot, 0);
            }
            GET_CLAMP => self.give_clamp_byte(board),
            HOOK if !take_output_hook(board, access.slot, OUTPUT_ENTRY) => {
                return self.give_basic_line(board);
            }
            BASIC_INPUT => return self.give_basic_line(board),
            // BASIC programs print CHR$(1) to turn the mouse on, and CHR$(0) to turn it off.
            HOOK | BASIC_OUTPUT if argument & 0x7F <= ON => {
                self.axes = Default::default();
                self.set_mode(argument & ON, access, board);
            }
            _ => {}
        }
        DONE
    }

    fn set_mode(&mut self, mode: u8, access: Access, board: &mut dyn Motherboard) {
        self.mode = mode;
        self.causes &= if self.is_on() { mode } else { 0 };
        self.schedule_interrupt(access.now);
        board.write(MODE_HOLE + u16::from(access.slot), mode);
    }

    /// Releases the interrupt line and reports why it was pulled. It fails if the mouse was not pulling it.
    fn serve(&mut self, slot: u16, now: u64, board: &mut dyn Motherboard) -> u8 {
        let others = board.read(STATUS_HOLE + slot) & !CAUSES;
        if self.interrupt_at.is_none_or(|time| time > now) {
            board.write(STATUS_HOLE + slot, others);
            return FAILED;
        }
        board.write(
            STATUS_HOLE + slot,
            others | self.causes | self.mode & ON_BLANKING,
        );
        self.causes = 0;
        self.interrupt_at = None;
        self.schedule_interrupt(now);
        DONE
    }

    /// Bit 7 is the button, bit 6 the button at the last read, and bit 5 whether the mouse has moved since.
    fn take_status(&mut self) -> u8 {
        let down = self.button || self.clicked;
        let status = u8::from(down) << 7
            | u8::from(self.button_at_last_read) << 6
            | u8::from(self.moved) << 5;
        self.button_at_last_read = down;
        self.clicked = false;
        self.moved = false;
        status
    }

    fn place(&mut self, position: [u16; 2], access: Access, board: &mut dyn Motherboard) {
        for (axis, position) in self.axes.iter_mut().zip(position) {
            axis.position = position;
        }
        self.placed_at = Some(access.now);
        self.write_position(access.slot.into(), board);
    }

    fn write_position(&self, slot: u16, board: &mut dyn Motherboard) {
        for (index, axis) in self.axes.iter().enumerate() {
            let [low, high] = axis.position.to_le_bytes();
            board.write(LOW_BYTES[index] + slot, low);
            board.write(HIGH_BYTES[index] + slot, high);
        }
    }

    /// A program asks for a byte of the clamps by its address in the real card's controller, `$47` to `$4E`.
    fn give_clamp_byte(&self, board: &mut dyn Motherboard) {
        let [x, y] = self.axes;
        let bytes = [[x.minimum, y.minimum], [x.maximum, y.maximum]].map(|pair| {
            let [[x_low, x_high], [y_low, y_high]] = pair.map(u16::to_le_bytes);
            [x_high, y_high, x_low, y_low]
        });
        let index = usize::from(board.read(LOW_BYTES[0]).wrapping_sub(0x47));
        let byte = bytes.as_flattened().get(index).copied();
        board.write(LOW_BYTES[0], byte.unwrap_or(0));
    }

    /// X, Y and the button: 1 held, 2 just pressed, 3 just released or 4 up, and negative if a key is waiting.
    fn give_basic_line(&mut self, board: &mut dyn Motherboard) -> u8 {
        let button = [4, 3, 2, 1][usize::from(self.take_status() >> 6)];
        let sign = if board.read(KEYBOARD) >= 0x80 {
            '-'
        } else {
            '+'
        };
        let [x, y] = self.axes.map(|axis| axis.position as i16);
        give_line(board, &format!("{x:+05},{y:+05},{sign}{button}"))
    }
}

/// Two words: X and Y in a slot's holes, or a minimum and a maximum in those of slot 0.
fn read_holes(board: &mut dyn Motherboard, slot: u16) -> [u16; 2] {
    [0, 1].map(|index| {
        u16::from_le_bytes([
            board.read(LOW_BYTES[index] + slot),
            board.read(HIGH_BYTES[index] + slot),
        ])
    })
}

impl Device for Mouse {
    fn access(&mut self, access: Access, board: &mut dyn Motherboard) -> Option<u8> {
        if let (Select::Register(command), Some(argument)) = (access.select, access.written) {
            self.result = self.command(command, argument, access, board);
        }
        Some(self.result)
    }

    fn peek(&self, _: Select, _: u64) -> Option<u8> {
        Some(self.result)
    }

    fn rom<'a>(&self, roms: &'a Roms) -> Option<&'a [u8; 256]> {
        Some(&roms.mouse)
    }

    fn reset(&mut self, _: u64) {
        *self = Self {
            timing: self.timing,
            button: self.button,
            ..Self::default()
        };
    }

    fn interrupt_at(&self) -> Option<u64> {
        self.interrupt_at
    }
}
