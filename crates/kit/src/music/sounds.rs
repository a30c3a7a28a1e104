//! The instruments and drums, and how the player is told to make them.

use super::{CLOCK, Problem};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    name: &'static str,
    /// Steps of volume lost in a second.
    fade: f64,
    /// The most steps that it loses.
    depth: u8,
    /// What a second adds to the tone's period.
    slide: f64,
    /// The noise's period, or 0 for a tone.
    noise: u8,
    /// A drum's tone period.
    pub period: u16,
}

const fn instrument(name: &'static str, fade: f64, depth: u8) -> Sound {
    Sound {
        name,
        fade,
        depth,
        slide: 0.0,
        noise: 0,
        period: 0,
    }
}

const fn skin(name: &'static str, fade: f64, period: u16, slide: f64) -> Sound {
    Sound {
        slide,
        period,
        ..instrument(name, fade, 15)
    }
}

const fn hiss(name: &'static str, fade: f64, noise: u8) -> Sound {
    Sound {
        noise,
        ..instrument(name, fade, 15)
    }
}

const INSTRUMENTS: [Sound; 5] = [
    instrument("piano", 11.0, 7),
    instrument("organ", 40.0, 2),
    instrument("bell", 7.0, 15),
    instrument("pluck", 28.0, 15),
    instrument("blip", 80.0, 15),
];

const DRUMS: [Sound; 5] = [
    skin("kick", 70.0, 420, 11_000.0),
    skin("tom", 45.0, 300, 1_800.0),
    hiss("snare", 65.0, 10),
    hiss("hat", 200.0, 1),
    hiss("crash", 16.0, 3),
];

/// The sound chip's mixer has a bit to turn off each of three tones, and then each of three noises.
const TONES_OFF: u8 = 0b000_111;
const NOISES_OFF: u8 = 0b111_000;

impl Sound {
    pub const DEFAULT: Self = INSTRUMENTS[0];

    pub fn instrument(name: &str) -> Result<Self, Problem> {
        Self::among(&INSTRUMENTS, name).ok_or_else(|| Problem::UnknownSound {
            name: name.into(),
            known: INSTRUMENTS.map(|sound| sound.name).join(", "),
        })
    }

    pub fn drum(name: &str) -> Option<Self> {
        Self::among(&DRUMS, name)
    }

    fn among(sounds: &[Self], name: &str) -> Option<Self> {
        let mut sounds = sounds.iter().copied();
        sounds.find(|sound| sound.name.eq_ignore_ascii_case(name))
    }

    /// The player's peak, fade, floor, slide, muted and noise. Its levels are sixteenths of a step of volume.
    pub fn settings(self, volume: u8, ticks_a_second: f64) -> [u8; 6] {
        let muted = if self.noise == 0 {
            NOISES_OFF
        } else {
            TONES_OFF
        };
        [
            volume * 16 + 15,
            (self.fade * 16.0 / ticks_a_second).ceil() as u8,
            volume.saturating_sub(self.depth) * 16,
            (self.slide / ticks_a_second) as u8,
            muted,
            self.noise,
        ]
    }
}

/// The tone period for a note, counted in semitones from C0. The AY-3-8910 divides its clock by 16 times the period.
pub fn period(semitones: i32) -> u16 {
    const A4: i32 = 4 * 12 + 9;
    let hertz = 440.0 * (f64::from(semitones - A4) / 12.0).exp2();
    ((CLOCK / 16.0 / hertz).round() as u16).min(0xFFF)
}
