//! The parts that cards are built from. A chip knows nothing of slots or of the card that it is on.

pub mod pulses;
pub mod sequencer;
pub mod slips;
pub mod sound_chip;
pub mod via;
