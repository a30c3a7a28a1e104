//! Keeping emulated time in step with the wall clock. Neither the display's rate nor the sound device has a say.

use std::{
    fmt,
    time::{Duration, Instant},
};

use dhr_machine::Timing;

/// Lateness beyond this is not made up for, so that the machine does not race after the host has slept.
const MOST_LATENESS: Duration = Duration::from_millis(250);
/// About a millisecond's work, so that commands still take effect at once.
const UNLIMITED_FRAMES: u64 = 32;

/// Slowest first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Speed {
    InstructionsPerSecond(u32),
    /// A multiple of a real machine's speed.
    Times(f64),
    Unlimited,
}

impl Speed {
    pub const REAL: Self = Self::Times(1.0);
    pub const STEPS: [Self; 12] = [
        Self::InstructionsPerSecond(2),
        Self::InstructionsPerSecond(5),
        Self::InstructionsPerSecond(20),
        Self::Times(0.001),
        Self::Times(0.01),
        Self::Times(0.1),
        Self::Times(0.5),
        Self::REAL,
        Self::Times(2.0),
        Self::Times(4.0),
        Self::Times(10.0),
        Self::Unlimited,
    ];

    pub fn faster(self) -> Self {
        Self::STEPS
            .into_iter()
            .find(|step| *step > self)
            .unwrap_or(self)
    }

    pub fn slower(self) -> Self {
        Self::STEPS
            .into_iter()
            .rfind(|step| *step < self)
            .unwrap_or(self)
    }

    /// Whether the beam redraws the screen so seldom that memory is better shown as it stands.
    pub fn is_slow_motion(self) -> bool {
        self < Self::Times(0.5)
    }

    /// How many cycles to run next, starting at cycle `now`. A slice that reaches blanking ends there, with a whole picture.
    pub(super) fn slice(self, timing: Timing, now: u64) -> u64 {
        let frame = timing.cycles_per_frame();
        let length = match self {
            Self::InstructionsPerSecond(_) => return 1,
            Self::Times(times) if times < 1.0 => (frame as f64 * times) as u64,
            Self::Times(times) => times as u64 * frame,
            Self::Unlimited => UNLIMITED_FRAMES * frame,
        };
        let past_blanking = now + length + frame - timing.next_blanking(now + length);
        if past_blanking < length {
            length - past_blanking
        } else {
            length
        }
    }

    /// When the slice after one of `cycles` falls due. Counting from `due`, not from `now`, keeps oversleeping from adding up.
    pub(super) fn next_due(
        self,
        due: Instant,
        now: Instant,
        timing: Timing,
        cycles: u64,
    ) -> Instant {
        let start = if now > due + MOST_LATENESS { now } else { due };
        match self {
            Self::InstructionsPerSecond(rate) => start + Duration::from_secs(1) / rate,
            Self::Times(times) => start + Duration::from_secs_f64(timing.seconds(cycles) / times),
            Self::Unlimited => now,
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::InstructionsPerSecond(rate) => write!(f, "{rate} instructions/s"),
            Self::Times(1.0) => write!(f, "Real speed"),
            Self::Times(times) if times < 1.0 => write!(f, "1/{:.0} speed", times.recip()),
            Self::Times(times) => write!(f, "{times}× speed"),
            Self::Unlimited => write!(f, "Unlimited"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cycles run in a minute by a host that wakes up to 40 ms late, with instructions that overshoot each slice.
    fn cycles_in_a_minute(speed: Speed) -> u64 {
        let start = Instant::now();
        let (mut now, mut due, mut cycles) = (start, start, 0);
        for slice in 0.. {
            if now - start >= Duration::from_mins(1) {
                break;
            }
            let ran = speed.slice(Timing::Ntsc, cycles) + slice % 7;
            cycles += ran;
            due = speed.next_due(due, now, Timing::Ntsc, ran);
            now = now.max(due)
                + Duration::from_micros(if slice % 50 == 0 {
                    40_000
                } else {
                    slice * 37 % 3000
                });
        }
        cycles
    }

    #[test]
    fn late_wakeups_do_not_add_up() {
        for (times, expected) in [
            (0.001, 61_229.0),
            (0.5, 30_614_520.0),
            (1.0, 61_229_040.0),
            (10.0, 612_290_400.0),
        ] {
            let error = cycles_in_a_minute(Speed::Times(times)) as f64 / expected - 1.0;
            assert!(error.abs() < 0.001, "{times}x is out by {error}");
        }
    }

    #[test]
    fn a_long_stall_is_not_made_up_for() {
        let due = Instant::now();
        let now = due + Duration::from_hours(1);
        assert_eq!(
            Speed::REAL.next_due(due, now, Timing::Ntsc, 1_020_484),
            now + Duration::from_secs(1)
        );
    }

    #[test]
    fn slices_end_when_the_picture_is_whole() {
        for speed in [Speed::REAL, Speed::Times(4.0), Speed::Unlimited] {
            for now in [0, 12_479, 12_480, 12_485, 17_029, 1_000_003] {
                assert!(speed.slice(Timing::Ntsc, now) > 0);
                assert_eq!((now + speed.slice(Timing::Ntsc, now)) % 17_030, 12_480);
            }
        }
    }

    #[test]
    fn the_slowest_speeds_count_instructions() {
        let (now, speed) = (Instant::now(), Speed::InstructionsPerSecond(5));
        assert_eq!(speed.slice(Timing::Ntsc, 99), 1);
        assert_eq!(
            speed.next_due(now, now, Timing::Ntsc, 6),
            now + Duration::from_millis(200)
        );
    }

    #[test]
    fn faster_and_slower_stop_at_the_ends() {
        assert_eq!(
            Speed::InstructionsPerSecond(20).faster(),
            Speed::Times(0.001)
        );
        assert_eq!(Speed::Unlimited.slower(), Speed::Times(10.0));
        assert_eq!(Speed::Unlimited.faster(), Speed::Unlimited);
        assert_eq!(Speed::STEPS[0].slower(), Speed::STEPS[0]);
    }
}
