//! The speaker's clicks as band-limited samples. A cone at rest decays to silence, wherever it rests.

use std::ops::Range;

use blip_buf::BlipBuf;
use dhr_machine::CYCLES_PER_SECOND;

const SWING: i32 = 12_000;
/// Cycles synthesised at a time: few enough for the buffer at any sample rate that we accept.
const STRETCH: u64 = 2000;
const BUFFER: usize = 4000;

pub struct Speaker {
    synthesiser: BlipBuf,
    next_swing: i32,
    samples: Vec<i16>,
}

impl Speaker {
    pub fn new(sample_rate: f64) -> Self {
        let mut speaker = Self {
            synthesiser: BlipBuf::new(BUFFER as u32),
            next_swing: SWING,
            samples: Vec::new(),
        };
        speaker.set_sample_rate(sample_rate);
        speaker
    }

    /// Samples for each emulated second.
    pub fn set_sample_rate(&mut self, sample_rate: f64) {
        let clock = CYCLES_PER_SECOND as f64;
        self.synthesiser
            .set_rates(clock, sample_rate.clamp(100.0, clock))
            .expect("the ratio is within range");
    }

    pub fn take_samples(&mut self) -> Vec<i16> {
        std::mem::take(&mut self.samples)
    }

    pub(crate) fn play(&mut self, cycles: Range<u64>, clicks: impl Iterator<Item = u64>) {
        let mut clicks = clicks.peekable();
        for start in cycles.clone().step_by(STRETCH as usize) {
            let end = cycles.end.min(start + STRETCH);
            while let Some(click) = clicks.next_if(|&click| click <= end) {
                self.synthesiser
                    .add_delta(click.saturating_sub(start) as u32, self.next_swing)
                    .expect("a stretch fits");
                self.next_swing = -self.next_swing;
            }
            self.synthesiser
                .end_frame((end - start) as u32)
                .expect("a stretch fits");
            let filled = self.samples.len();
            self.samples
                .resize(filled + self.synthesiser.samples_avail() as usize, 0);
            self.synthesiser
                .read_samples(&mut self.samples[filled..], false);
        }
    }
}
