//! A clock card that ProDOS takes for a ThunderClock. It runs in emulated time from the configured date.
//!
//! Reading it leaves a line such as `05,01,04,10,21,07` in the input buffer: the month, the day of the week from 0 for
//! Sunday, the day, hour, minute and second. Source: ProDOS 8 Technical Note 1.

use chrono::{Datelike, NaiveDateTime, TimeDelta, Timelike};
use serde::{Deserialize, Serialize};

use super::{
    device::{Access, Device, Motherboard, Select, Setup},
    firmware::{DONE, give_line, take_output_hook},
};
use crate::{Roms, Timing};

/// The commands, as `assets/firmware/cards/CLOCK.S` numbers them.
const READ: u8 = 0;
const HOOK: u8 = 1;

/// Where the firmware takes a character of output.
const OUTPUT_ENTRY: u8 = 0x0B;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    /// The date and time when the devices' time was 0.
    start: NaiveDateTime,
    timing: Timing,
    result: u8,
}

impl Clock {
    pub(super) const NAME: &str = "clock";

    pub(super) fn new(setup: Setup) -> Self {
        Self {
            start: setup.date,
            timing: setup.timing,
            result: DONE,
        }
    }

    pub fn date_at(&self, now: u64) -> NaiveDateTime {
        let elapsed = TimeDelta::seconds((now / self.timing.cycles_per_second()) as i64);
        self.start
            .checked_add_signed(elapsed)
            .unwrap_or(NaiveDateTime::MAX)
    }

    fn line(&self, now: u64) -> String {
        let date = self.date_at(now);
        let weekday = date.weekday().num_days_from_sunday();
        let fields = [
            date.month(),
            weekday,
            date.day(),
            date.hour(),
            date.minute(),
            date.second(),
        ];
        fields.map(|field| format!("{field:02}")).join(",")
    }
}

impl Device for Clock {
    fn access(&mut self, access: Access, board: &mut dyn Motherboard) -> Option<u8> {
        if let (Select::Register(command), Some(_)) = (access.select, access.written) {
            self.result = match command {
                READ => {
                    give_line(board, &self.line(access.now));
                    DONE
                }
                HOOK if !take_output_hook(board, access.slot, OUTPUT_ENTRY) => {
                    give_line(board, &self.line(access.now))
                }
                _ => DONE,
            };
        }
        Some(self.result)
    }

    fn peek(&self, _: Select, _: u64) -> Option<u8> {
        Some(self.result)
    }

    fn rom<'a>(&self, roms: &'a Roms) -> Option<&'a [u8; 256]> {
        Some(&roms.clock)
    }

    /// The time goes on, even with the power off.
    fn reset(&mut self, _: u64) {}
}
