//! The generators of an AY-3-8913: three square waves, noise and an envelope.
//!
//! Source: General Instrument's AY-3-8910/8912/8913 data sheet. Each generator divides the clock, so the output is
//! worked out only at the moments when one that can be heard takes a step.

use dhr_machine::{Channel, SoundRegisters};

/// The output at each volume, in ten thousandths of the loudest, as widely measured on real chips.
const LEVELS: [i32; 16] = [
    0, 137, 205, 291, 423, 618, 847, 1369, 1691, 2647, 3527, 4499, 5704, 6873, 8482, 10_000,
];

/// Three channels at their loudest leave room for the speaker in a 16-bit sample.
const GAIN_PERCENT: i32 = 65;

const ENVELOPE_RAMP_STEPS: u64 = 16;

/// Counts cycles up to a period.
#[derive(Clone, Copy, Default)]
struct Divider {
    elapsed: u32,
}

impl Divider {
    fn cycles_to_step(self, period: u32) -> u32 {
        period.saturating_sub(self.elapsed).max(1)
    }

    /// Gives how many steps it takes in these cycles. A count that is past a new, shorter period ends at once.
    fn advance(&mut self, cycles: u32, period: u32) -> u32 {
        self.elapsed = self.elapsed.min(period - 1) + cycles;
        if self.elapsed < period {
            return 0;
        }
        let steps = self.elapsed / period;
        self.elapsed %= period;
        steps
    }
}

#[derive(Clone, Copy, Default)]
struct Tone {
    divider: Divider,
    is_high: bool,
}

pub struct Synthesiser {
    registers: SoundRegisters,
    tones: [Tone; 3],
    noise_divider: Divider,
    /// A 17-bit shift register whose low bit is the noise.
    noise: u32,
    envelope_divider: Divider,
    envelope_steps: u64,
    /// The level last reported.
    output: i32,
}

impl Default for Synthesiser {
    fn default() -> Self {
        Self {
            registers: SoundRegisters::default(),
            tones: Default::default(),
            noise_divider: Divider::default(),
            noise: 1,
            envelope_divider: Divider::default(),
            // An envelope that was started before anyone listened is taken to be past its first ramp.
            envelope_steps: ENVELOPE_RAMP_STEPS,
            output: 0,
        }
    }
}

impl Synthesiser {
    pub fn registers(&self) -> SoundRegisters {
        self.registers
    }

    pub fn set_registers(&mut self, registers: SoundRegisters, restarts_envelope: bool) {
        self.registers = registers;
        if restarts_envelope {
            self.envelope_divider = Divider::default();
            self.envelope_steps = 0;
        }
    }

    /// Calls `step` with the time and size of each change of level in so many cycles.
    pub fn play(&mut self, cycles: u32, mut step: impl FnMut(u32, i32)) {
        let channels = [0, 1, 2].map(|channel| self.registers.channel(channel));
        let mut time = 0;
        while time < cycles {
            let output = self.level(&channels);
            if output != self.output {
                step(time, output - self.output);
                self.output = output;
            }
            let wait = self.cycles_to_change(&channels).min(cycles - time);
            self.advance(&channels, wait);
            time += wait;
        }
    }

    fn level(&self, channels: &[Channel; 3]) -> i32 {
        let mut sum = 0;
        for (&channel, tone) in channels.iter().zip(self.tones) {
            // A generator that is switched off counts as high.
            if (tone.is_high || !channel.has_tone) && (self.noise & 1 == 1 || !channel.has_noise) {
                let volume = channel
                    .volume
                    .unwrap_or_else(|| self.registers.envelope_level(self.envelope_steps));
                sum += LEVELS[usize::from(volume)];
            }
        }
        sum * GAIN_PERCENT / 100
    }

    fn cycles_to_change(&self, channels: &[Channel; 3]) -> u32 {
        let envelope_moves =
            self.envelope_steps < ENVELOPE_RAMP_STEPS || self.registers.envelope_repeats();
        let mut wait = u32::MAX;
        for (&channel, tone) in channels.iter().zip(self.tones) {
            if is_audible(channel) && channel.has_tone {
                wait = wait.min(tone.divider.cycles_to_step(half_wave(channel)));
            }
            if is_audible(channel) && channel.has_noise {
                wait = wait.min(self.noise_divider.cycles_to_step(self.noise_step()));
            }
            if channel.volume.is_none() && envelope_moves {
                wait = wait.min(self.envelope_divider.cycles_to_step(self.envelope_step()));
            }
        }
        wait
    }

    fn advance(&mut self, channels: &[Channel; 3], cycles: u32) {
        for (&channel, tone) in channels.iter().zip(&mut self.tones) {
            tone.is_high ^= tone.divider.advance(cycles, half_wave(channel)) % 2 == 1;
        }
        // Noise takes several steps at once only while it is not heard, and one then does as well as many.
        if self.noise_divider.advance(cycles, self.noise_step()) > 0 {
            self.noise = self.noise >> 1 | ((self.noise ^ self.noise >> 3) & 1) << 16;
        }
        self.envelope_steps +=
            u64::from(self.envelope_divider.advance(cycles, self.envelope_step()));
    }

    fn noise_step(&self) -> u32 {
        16 * u32::from(self.registers.noise_period())
    }

    fn envelope_step(&self) -> u32 {
        16 * u32::from(self.registers.envelope_period())
    }
}

fn half_wave(channel: Channel) -> u32 {
    8 * u32::from(channel.period)
}

fn is_audible(channel: Channel) -> bool {
    channel.volume != Some(0)
}
