//! One voice's notes, as orders for the player. `DH.MUSIC` lists them.

use super::{
    LARGEST, MusicError, Problem, WHOLE,
    problem::quarters,
    sounds::{self, Sound},
    words::{Kind, Note},
};

const REST: u8 = 16;
const HOLD: u8 = 17;
const LENGTH: u8 = 18;
const SOUND: u8 = 19;
const MARK: u8 = 20;
const REPEAT: u8 = 21;
const AGAIN: u8 = 22;
const END: u8 = 23;

pub struct Voice {
    pub name: String,
    pub sound: Sound,
    pub volume: u8,
    /// Where it was first named.
    line: usize,
    octave: i32,
    length: u64,
    orders: Vec<u8>,
    ticks: u64,
    /// The time of the last bar line.
    last_bar: Option<u64>,
    /// What the player has been told, where that is certain.
    told: Told,
    open_repeats: Vec<Repeat>,
}

#[derive(Default)]
struct Told {
    length: Option<u64>,
    settings: Option<[u8; 6]>,
}

struct Repeat {
    line: usize,
    first_order: usize,
    first_tick: u64,
    has_inner: bool,
}

impl Voice {
    pub fn new(name: &str, line: usize) -> Self {
        Self {
            name: name.into(),
            sound: Sound::DEFAULT,
            volume: 12,
            line,
            octave: 4,
            length: WHOLE / 4,
            orders: Vec::new(),
            ticks: 0,
            last_bar: None,
            told: Told::default(),
            open_repeats: Vec::new(),
        }
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub fn size(&self) -> usize {
        self.orders.len()
    }

    pub fn play(&mut self, note: Note, ticks_a_second: f64) {
        self.length = note.length.unwrap_or(self.length);
        self.ticks += self.length;
        if self.told.length.replace(self.length) != Some(self.length) {
            self.orders.extend([LENGTH, self.length as u8]);
        }
        let (sound, period) = match note.kind {
            Kind::Rest => return self.orders.push(REST),
            Kind::Tie => return self.orders.push(HOLD),
            Kind::Drum(drum) => (drum, drum.period),
            Kind::Pitch { semitones, octave } => {
                self.octave = octave.unwrap_or(self.octave);
                (self.sound, sounds::period(self.octave * 12 + semitones))
            }
        };
        let settings = sound.settings(self.volume, ticks_a_second);
        if self.told.settings.replace(settings) != Some(settings) {
            self.orders.push(SOUND);
            self.orders.extend(settings);
        }
        self.orders.extend(period.to_be_bytes());
    }

    /// The first bar may be short. After it, bar lines must be whole bars apart.
    pub fn bar_line(&mut self, bar: u64) -> Result<(), Problem> {
        let found = self.ticks - self.last_bar.unwrap_or(0);
        let is_pickup = self.last_bar.is_none() && found < bar;
        if !is_pickup && !found.is_multiple_of(bar) {
            return Err(Problem::WrongBar {
                found: quarters(found),
                wanted: quarters(bar),
            });
        }
        self.last_bar = Some(self.ticks);
        Ok(())
    }

    pub fn begin_repeat(&mut self, line: usize) {
        self.told = Told::default();
        self.open_repeats.push(Repeat {
            line,
            first_order: self.orders.len(),
            first_tick: self.ticks,
            has_inner: false,
        });
    }

    /// The player has one mark for each voice, so a repeat with another inside it is written out.
    pub fn end_repeat(&mut self, turns: u8) -> Result<(), Problem> {
        let repeat = self.open_repeats.pop();
        let repeat = repeat.ok_or(Problem::Unmatched(']', '['))?;
        let ticks = self.ticks - repeat.first_tick;
        if ticks == 0 {
            return Err(Problem::NoNotes);
        }
        self.ticks += ticks * u64::from(turns - 1);

        let body = self.orders.split_off(repeat.first_order);
        if !repeat.has_inner {
            self.orders.extend([MARK, turns]);
            self.orders.extend(body);
            self.orders.push(REPEAT);
        } else if body.len() * usize::from(turns) <= LARGEST {
            self.orders.extend(body.repeat(turns.into()));
        } else {
            return Err(Problem::TooLarge);
        }
        if let Some(outer) = self.open_repeats.last_mut() {
            outer.has_inner = true;
        }
        Ok(())
    }

    pub fn played_once(self) -> Result<Vec<u8>, MusicError> {
        self.ending_with(END)
    }

    /// A voice shorter than the longest goes round several times while that goes round once.
    pub fn looped(self, longest: u64) -> Result<Vec<u8>, MusicError> {
        if self.ticks > 0 && self.open_repeats.is_empty() && !longest.is_multiple_of(self.ticks) {
            let problem = Problem::OutOfStep {
                name: self.name,
                found: quarters(self.ticks),
                longest: quarters(longest),
            };
            return Err(problem.at(self.line));
        }
        self.ending_with(AGAIN)
    }

    fn ending_with(mut self, order: u8) -> Result<Vec<u8>, MusicError> {
        if let Some(repeat) = self.open_repeats.last() {
            return Err(Problem::Unmatched('[', ']').at(repeat.line));
        }
        if self.ticks == 0 {
            return Err(Problem::NoNotes.at(self.line));
        }
        self.orders.push(order);
        Ok(self.orders)
    }
}
