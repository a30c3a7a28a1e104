//! How a machine is equipped. This is fixed for as long as the machine exists.

use chrono::{NaiveDate, NaiveDateTime};
use serde::{Deserialize, Serialize};

use crate::{CardKind, Timing};

pub const DISK_II_SLOT: usize = 6;
pub const BLOCK_DEVICE_SLOT: usize = 7;

/// What the clock starts from unless it is told otherwise, so that a run gives the same result each time.
const DEFAULT_DATE: NaiveDateTime = NaiveDate::from_ymd_opt(2026, 1, 1)
    .unwrap()
    .and_hms_opt(12, 0, 0)
    .unwrap();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub timing: Timing,
    /// By slot number. [`Self::set_slot`] checks what may go where.
    pub slots: [Option<CardKind>; 8],
    /// Whether the auxiliary slot has an RGB card, with its own double hi-res modes.
    pub rgb_card: bool,
    /// What a clock card says when the machine is first switched on.
    pub date: NaiveDateTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SlotError {
    #[error("a IIe has no slot {0}; slots 1, 2, 4 and 5 are free for cards")]
    NoSuchSlot(usize),
    #[error("slot 3 is hidden by the 80-column firmware; slots 1, 2, 4 and 5 are free for cards")]
    Hidden,
    #[error("slot {slot} always holds the {}; slots 1, 2, 4 and 5 are free for cards", .card.name())]
    Taken { slot: usize, card: CardKind },
    #[error("the {} works only in slot {slot}", .card.name())]
    WrongSlot { slot: usize, card: CardKind },
}

impl Default for Config {
    fn default() -> Self {
        let mut slots = [None; 8];
        slots[2] = Some(CardKind::Mouse);
        slots[4] = Some(CardKind::Mockingboard);
        slots[DISK_II_SLOT] = Some(CardKind::DiskII);
        slots[BLOCK_DEVICE_SLOT] = Some(CardKind::BlockDevice);
        Self {
            timing: Timing::default(),
            slots,
            rgb_card: false,
            date: DEFAULT_DATE,
        }
    }
}

impl Config {
    /// Whether a slot can hold this card, or be empty.
    pub fn check_slot(slot: usize, card: Option<CardKind>) -> Result<(), SlotError> {
        const BUILT_IN: [(usize, CardKind); 2] = [
            (DISK_II_SLOT, CardKind::DiskII),
            (BLOCK_DEVICE_SLOT, CardKind::BlockDevice),
        ];
        if !(1..=7).contains(&slot) {
            return Err(SlotError::NoSuchSlot(slot));
        }
        if slot == 3 && card.is_some() {
            return Err(SlotError::Hidden);
        }
        for (its_slot, built_in) in BUILT_IN {
            match (slot == its_slot, card == Some(built_in)) {
                (true, false) => {
                    return Err(SlotError::Taken {
                        slot,
                        card: built_in,
                    });
                }
                (false, true) => {
                    return Err(SlotError::WrongSlot {
                        slot: its_slot,
                        card: built_in,
                    });
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn set_slot(&mut self, slot: usize, card: Option<CardKind>) -> Result<(), SlotError> {
        Self::check_slot(slot, card)?;
        self.slots[slot] = card;
        Ok(())
    }

    /// Checks a configuration that was read from a file.
    pub fn check(&self) -> Result<(), SlotError> {
        if self.slots[0].is_some() {
            return Err(SlotError::NoSuchSlot(0));
        }
        (1..=7).try_for_each(|slot| Self::check_slot(slot, self.slots[slot]))
    }
}
