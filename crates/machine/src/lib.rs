//! An enhanced Apple IIe with 128K, exact to the cycle.
//!
//! A [`Machine`] is a value: it holds no files, clock or threads, and its state and inputs decide all that follows.
//! Whatever watches it run, an [`Observer`] or the video [`Scanner`], is lent to [`Machine::run`] and kept outside.

mod board;
mod bus;
mod byte_array;
mod cards;
mod checkpoint;
mod chips;
mod config;
mod cpu;
mod game_port;
mod interrupts;
mod keyboard;
mod location;
mod machine;
mod memory;
mod observer;
mod roms;
mod run;
mod slots;
mod state;
mod switches;
mod timing;
mod video;
mod waiting;

pub use cards::{Card, CardKind, Mockingboard, Motherboard, MouseInput};
pub use checkpoint::Checkpoint;
pub use chips::{
    sound_chip::{Channel, SoundRegisters},
    via::TimerStatus,
};
pub use config::{Config, SlotError};
pub use cpu::{Interrupt, Registers};
pub use dhr_banks::Bank;
pub use game_port::GamePort;
pub use interrupts::InterruptLogic;
pub use keyboard::Keyboard;
pub use location::Location;
pub use machine::Machine;
pub use observer::{Observer, Sound, SoundEvent};
pub use roms::Roms;
pub use slots::Slots;
pub use state::State;
pub use switches::{Addresses, Switch, Switches, io_name};
pub use timing::{Beam, CYCLES_PER_LINE, Timing, VISIBLE_LINES};
pub use video::{
    COLOUR_NAMES, Display, Frame, Mode, Page, Pixel, RgbMode, Row, Scanner, double_cell,
    hi_res_cell,
};
