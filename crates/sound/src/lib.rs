//! Turns a run's [`SoundEvent`]s into band-limited stereo samples. The machine holds none of this state.
//!
//! Each change of level becomes a step in a `blip_buf` buffer, so the work follows the number of changes rather than
//! the number of cycles. A level that stops changing decays to silence, as it does through an amplifier.

mod synthesiser;

use std::collections::BTreeMap;

use blip_buf::BlipBuf;
use dhr_machine::{Machine, Sound, SoundEvent, Timing};

use synthesiser::Synthesiser;

/// The left and the right.
pub type Sample = [i16; 2];

const SPEAKER_SWING: i32 = 12_000;

/// Samples synthesised at a time. Each read clears a whole buffer, so the buffers are only just larger.
const STRETCH: u32 = 800;
const BUFFER: u32 = STRETCH + 8;

const LOWEST_SAMPLE_RATE: f64 = 100.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ChipId {
    slot: u8,
    side: u8,
}

#[derive(Default)]
struct Chip {
    synthesiser: Synthesiser,
    /// How many cycles of this stretch it has played.
    played: u32,
}

impl Chip {
    fn play_to(&mut self, time: u32, side: &mut BlipBuf) {
        let from = std::mem::replace(&mut self.played, time);
        self.synthesiser.play(time - from, |delay, change| {
            add_step(side, from + delay, change);
        });
    }
}

pub struct Mixer {
    sides: [BlipBuf; 2],
    timing: Timing,
    sample_rate: f64,
    cycles_per_stretch: u64,
    /// The cycle that the samples have reached.
    cycle: u64,
    next_swing: i32,
    chips: BTreeMap<ChipId, Chip>,
}

impl Mixer {
    pub fn new(machine: &Machine, sample_rate: f64) -> Self {
        let mut mixer = Self {
            sides: [(); 2].map(|()| BlipBuf::new(BUFFER)),
            timing: machine.timing(),
            sample_rate,
            cycles_per_stretch: 0,
            cycle: 0,
            next_swing: SPEAKER_SWING,
            chips: BTreeMap::new(),
        };
        mixer.set_sample_rate(sample_rate);
        mixer.resume(machine);
        mixer
    }

    /// Samples for each emulated second.
    pub fn set_sample_rate(&mut self, sample_rate: f64) {
        self.sample_rate = sample_rate;
        let clock = self.timing.cycles_per_second() as f64;
        let sample_rate = sample_rate.clamp(LOWEST_SAMPLE_RATE, clock);
        self.cycles_per_stretch = (f64::from(STRETCH) * clock / sample_rate) as u64;
        for side in &mut self.sides {
            side.set_rates(clock, sample_rate)
                .expect("the ratio is within range");
        }
    }

    /// Goes on from where this machine is. Call it before each run: a seek, a reset or an edit makes no events.
    pub fn resume(&mut self, machine: &Machine) {
        self.cycle = machine.cycles();
        if self.timing != machine.timing() {
            self.timing = machine.timing();
            self.set_sample_rate(self.sample_rate);
        }
        let mut present = BTreeMap::new();
        for (slot, card) in machine.slots().mockingboards() {
            for (side, half) in (0..).zip(&card.sides) {
                let id = ChipId { slot, side };
                let mut chip = self.chips.remove(&id).unwrap_or_default();
                chip.synthesiser
                    .set_registers(half.sound_chip.registers(), false);
                present.insert(id, chip);
            }
        }
        self.chips = present;
    }

    /// Appends the samples up to cycle `until`, given the events since the last call in order.
    pub fn mix(&mut self, events: &[SoundEvent], until: u64, samples: &mut Vec<Sample>) {
        let mut events = events.iter().peekable();
        while self.cycle < until {
            let length = self.cycles_per_stretch.min(until - self.cycle) as u32;
            let mut played = 0;
            while let Some(event) =
                events.next_if(|event| event.cycle <= self.cycle + u64::from(length))
            {
                let time = (event.cycle.saturating_sub(self.cycle) as u32).max(played);
                self.apply(event.sound, time);
                played = time;
            }
            for (id, chip) in &mut self.chips {
                chip.play_to(length, &mut self.sides[usize::from(id.side)]);
                chip.played = 0;
            }
            self.finish_stretch(length, samples);
        }
    }

    /// Times are cycles from the start of the stretch.
    fn apply(&mut self, sound: Sound, time: u32) {
        match sound {
            Sound::Click => {
                for side in &mut self.sides {
                    add_step(side, time, self.next_swing);
                }
                self.next_swing = -self.next_swing;
            }
            Sound::Chip {
                slot,
                side,
                registers,
                restarts_envelope,
            } => {
                let chip = self.chips.entry(ChipId { slot, side }).or_default();
                // Players write every register at each tick, though few of them change.
                if restarts_envelope || registers != chip.synthesiser.registers() {
                    chip.play_to(time, &mut self.sides[usize::from(side)]);
                    chip.synthesiser.set_registers(registers, restarts_envelope);
                }
            }
        }
    }

    fn finish_stretch(&mut self, length: u32, samples: &mut Vec<Sample>) {
        self.cycle += u64::from(length);
        let [(left, count), (right, _)] = self.sides.each_mut().map(|side| {
            side.end_frame(length).expect("a stretch fits");
            let mut mono = [0; BUFFER as usize];
            let count = side.read_samples(&mut mono, false);
            (mono, count)
        });
        samples.extend((0..count).map(|index| [left[index], right[index]]));
    }
}

fn add_step(side: &mut BlipBuf, time: u32, change: i32) {
    side.add_delta(time, change).expect("a stretch fits");
}
