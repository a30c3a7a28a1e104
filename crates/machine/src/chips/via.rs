//! The 6522 Versatile Interface Adapter: two 8-bit ports, two timers and an interrupt output.
//!
//! Sources: Rockwell's R6522 data sheet, and the measurements of real chips in Tom Charlesworth's mb-audit.
//! A timer that is started with N reads N in the next cycle and counts down to 0. It then reads `$FFFF` for a cycle, in
//! which it sets its flag. Timer 1 reloads after that, so its period is N + 2; timer 2 counts on.
//!
//! Nothing is wired to the four control lines, so the shift register only holds its byte.

use serde::{Deserialize, Serialize};

use crate::timing::MAX_TIME;

const PORT_B: u8 = 0;
const PORT_A: u8 = 1;
const DIRECTION_B: u8 = 2;
const DIRECTION_A: u8 = 3;
const TIMER_1_LOW: u8 = 4;
const TIMER_1_HIGH: u8 = 5;
const LATCH_1_LOW: u8 = 6;
const LATCH_1_HIGH: u8 = 7;
const TIMER_2_LOW: u8 = 8;
const TIMER_2_HIGH: u8 = 9;
const SHIFT: u8 = 10;
const AUXILIARY_CONTROL: u8 = 11;
const PERIPHERAL_CONTROL: u8 = 12;
const FLAGS: u8 = 13;
const ENABLED: u8 = 14;

/// Bits of the flag and enable registers.
const TIMER_FLAGS: [u8; 2] = [0x40, 0x20];
const TOP_BIT: u8 = 0x80;

/// Bits of the auxiliary control register.
const TIMER_1_DRIVES_PB7: u8 = 0x80;
const TIMER_1_FREE_RUNS: u8 = 0x40;
const TIMER_2_COUNTS_PULSES: u8 = 0x20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Via {
    port_a: Port,
    port_b: Port,
    timers: [Timer; 2],
    /// What timer 1 puts on bit 7 of port B.
    pb7: bool,
    shift: u8,
    auxiliary_control: u8,
    peripheral_control: u8,
    flags: u8,
    enabled: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Port {
    output: u8,
    /// Each 1 makes a pin an output.
    direction: u8,
}

impl Port {
    fn pins(self, input: u8) -> u8 {
        self.output & self.direction | input & !self.direction
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Timer {
    latch: u16,
    /// The counter reads `start` in cycle `started_at`, and `$FFFF` in the cycle before.
    start: u16,
    started_at: u64,
    /// Whether running out sets the flag.
    armed: bool,
}

impl Default for Timer {
    fn default() -> Self {
        Self {
            latch: u16::MAX,
            start: u16::MAX,
            started_at: 0,
            armed: false,
        }
    }
}

impl Timer {
    fn runs_out_at(self) -> u64 {
        self.started_at + u64::from(self.start) + 1
    }

    fn count(self, now: u64) -> u16 {
        match now.checked_sub(self.started_at) {
            Some(elapsed) => self.start.wrapping_sub(elapsed as u16),
            None => u16::MAX,
        }
    }

    fn restart(&mut self, now: u64) {
        self.start = self.latch;
        self.started_at = now + 1;
        self.armed = true;
    }
}

/// A timer as a debugger shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimerStatus {
    pub count: u16,
    pub latch: u16,
    /// It will set its flag when it runs out.
    pub is_armed: bool,
    /// It is armed again each time.
    pub repeats: bool,
    pub interrupt_enabled: bool,
    pub flag: bool,
}

impl Via {
    /// The levels on port A and port B while nothing else drives them. Inputs are pulled high.
    pub(crate) fn outputs(&self) -> [u8; 2] {
        [self.port_a.pins(0xFF), self.port_b.pins(0xFF)]
    }

    /// `input_a` is what the outside puts on port A.
    pub(crate) fn read(&mut self, register: u8, input_a: u8, now: u64) -> u8 {
        self.catch_up(now);
        let [count_1, count_2] = [0, 1].map(|timer| self.count(timer, now).to_le_bytes());
        let latch_1 = self.timers[0].latch.to_le_bytes();
        match register {
            PORT_B if self.has(TIMER_1_DRIVES_PB7) => {
                self.port_b.pins(0xFF) & !TOP_BIT | u8::from(self.pb7) << 7
            }
            PORT_B => self.port_b.pins(0xFF),
            DIRECTION_B => self.port_b.direction,
            DIRECTION_A => self.port_a.direction,
            TIMER_1_LOW => {
                self.flags &= !TIMER_FLAGS[0];
                count_1[0]
            }
            TIMER_1_HIGH => count_1[1],
            LATCH_1_LOW => latch_1[0],
            LATCH_1_HIGH => latch_1[1],
            TIMER_2_LOW => {
                self.flags &= !TIMER_FLAGS[1];
                count_2[0]
            }
            TIMER_2_HIGH => count_2[1],
            SHIFT => self.shift,
            AUXILIARY_CONTROL => self.auxiliary_control,
            PERIPHERAL_CONTROL => self.peripheral_control,
            FLAGS => self.flags | u8::from(self.flags & self.enabled != 0) << 7,
            ENABLED => self.enabled | TOP_BIT,
            // Registers 1 and 15 differ only in a handshake on the control lines.
            PORT_A | 15.. => self.port_a.pins(input_a),
        }
    }

    pub(crate) fn write(&mut self, register: u8, value: u8, now: u64) {
        self.catch_up(now);
        match register {
            PORT_B => self.port_b.output = value,
            DIRECTION_B => self.port_b.direction = value,
            DIRECTION_A => self.port_a.direction = value,
            TIMER_1_LOW | LATCH_1_LOW => self.set_latch_low(0, value, now),
            LATCH_1_HIGH => self.set_latch_high(0, value, now),
            TIMER_1_HIGH => {
                self.set_latch_high(0, value, now);
                self.timers[0].restart(now);
                self.pb7 = false;
            }
            TIMER_2_LOW => self.set_latch_low(1, value, now),
            TIMER_2_HIGH => {
                self.set_latch_high(1, value, now);
                self.timers[1].restart(now);
            }
            SHIFT => self.shift = value,
            AUXILIARY_CONTROL => self.set_auxiliary_control(value, now),
            PERIPHERAL_CONTROL => self.peripheral_control = value,
            FLAGS => self.flags &= !value,
            ENABLED if value & TOP_BIT != 0 => self.enabled |= value & !TOP_BIT,
            ENABLED => self.enabled &= !value,
            PORT_A | 15.. => self.port_a.output = value,
        }
    }

    /// The timers' counters and latches and the shift register are left as they are.
    pub(crate) fn reset(&mut self, now: u64) {
        self.catch_up(now);
        self.set_auxiliary_control(0, now);
        *self = Self {
            timers: self.timers.map(|timer| Timer {
                armed: false,
                ..timer
            }),
            shift: self.shift,
            ..Self::default()
        };
    }

    /// The cycle from which the interrupt output is low, unless the chip is accessed first.
    pub(crate) fn interrupt_at(&self) -> Option<u64> {
        if self.enabled == 0 {
            return None;
        }
        if self.flags & self.enabled != 0 {
            return Some(0);
        }
        let will_interrupt = |&timer: &usize| {
            self.enabled & TIMER_FLAGS[timer] != 0
                && self.timers[timer].armed
                && !self.is_stopped(timer)
        };
        (0..2)
            .filter(will_interrupt)
            .map(|timer| self.timers[timer].runs_out_at())
            .min()
    }

    pub fn timers(&self, now: u64) -> [TimerStatus; 2] {
        let mut via = *self;
        via.catch_up(now);
        [0, 1].map(|timer| TimerStatus {
            count: via.count(timer, now),
            latch: via.timers[timer].latch,
            is_armed: via.timers[timer].armed,
            repeats: timer == 0 && via.has(TIMER_1_FREE_RUNS),
            interrupt_enabled: via.enabled & TIMER_FLAGS[timer] != 0,
            flag: via.flags & TIMER_FLAGS[timer] != 0,
        })
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.timers
            .iter()
            .all(|timer| timer.started_at < 2 * MAX_TIME)
    }

    fn has(&self, mode: u8) -> bool {
        self.auxiliary_control & mode != 0
    }

    /// No pulses ever arrive for timer 2 to count.
    fn is_stopped(&self, timer: usize) -> bool {
        timer == 1 && self.has(TIMER_2_COUNTS_PULSES)
    }

    fn count(&self, timer: usize, now: u64) -> u16 {
        if self.is_stopped(timer) {
            self.timers[timer].start
        } else {
            self.timers[timer].count(now)
        }
    }

    fn set_auxiliary_control(&mut self, value: u8, now: u64) {
        if (value ^ self.auxiliary_control) & TIMER_2_COUNTS_PULSES != 0 {
            self.timers[1].start = self.count(1, now);
            self.timers[1].started_at = now;
        }
        self.auxiliary_control = value;
    }

    fn set_latch_low(&mut self, timer: usize, value: u8, now: u64) {
        let [_, high] = self.timers[timer].latch.to_le_bytes();
        self.set_latch(timer, [value, high], now);
    }

    fn set_latch_high(&mut self, timer: usize, value: u8, now: u64) {
        let [low, _] = self.timers[timer].latch.to_le_bytes();
        self.set_latch(timer, [low, value], now);
        self.flags &= !TIMER_FLAGS[timer];
    }

    fn set_latch(&mut self, timer: usize, bytes: [u8; 2], now: u64) {
        let timer = &mut self.timers[timer];
        timer.latch = u16::from_le_bytes(bytes);
        // A reload in the next cycle takes the new value.
        if now < timer.started_at {
            timer.start = timer.latch;
        }
    }

    /// Accounts for each time that a timer has run out, up to and including this cycle.
    fn catch_up(&mut self, now: u64) {
        let (free_runs, second_is_stopped) = (self.has(TIMER_1_FREE_RUNS), self.is_stopped(1));
        let [first, second] = &mut self.timers;
        if let Some(overdue) = now.checked_sub(first.runs_out_at()) {
            let period = u64::from(first.latch) + 2;
            first.started_at = now - overdue % period + 1;
            first.start = first.latch;
            if first.armed {
                self.flags |= TIMER_FLAGS[0];
                let toggles = overdue / period + 1;
                self.pb7 = !free_runs || self.pb7 != (toggles % 2 == 1);
                first.armed = free_runs;
            }
        }
        if second.armed && !second_is_stopped && now >= second.runs_out_at() {
            self.flags |= TIMER_FLAGS[1];
            second.armed = false;
        }
    }
}
