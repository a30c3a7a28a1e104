//! Turns a tune's text into the bytes that `DH.MUSIC` plays. `docs/game-kit.md` describes the notation.

mod problem;
mod sounds;
mod voice;
mod words;

use dhr_machine::Timing;

pub use problem::{MusicError, Problem};

use self::{
    sounds::Sound,
    voice::Voice,
    words::{Word, Words},
};

/// The sound chips and their timers run from the CPU's clock.
const CLOCK: f64 = Timing::Ntsc.cycles_per_second() as f64;
/// Ticks in a whole note. It divides into thirty-second notes and into triplets.
const WHOLE: u64 = 96;
const VOICES: usize = 6;
const LARGEST: usize = 0x8000;

/// How many ticks a second a tempo has.
fn tick_rate(tempo: u64) -> f64 {
    (tempo * WHOLE / 4) as f64 / 60.0
}

pub fn compile(text: &str) -> Result<Vec<u8>, MusicError> {
    let mut words = Words::new(text);
    let mut tune = Tune {
        tempo: 120,
        bar: WHOLE,
        once: false,
        voices: Vec::new(),
        current: None,
    };
    while let Some(word) = words.next() {
        tune.read(word, &mut words)
            .map_err(|problem| problem.at(word.line))?;
    }
    tune.into_bytes()
}

struct Tune {
    /// Quarter notes a minute.
    tempo: u64,
    /// In ticks.
    bar: u64,
    once: bool,
    voices: Vec<Voice>,
    current: Option<usize>,
}

impl Tune {
    fn read(&mut self, word: Word, words: &mut Words) -> Result<(), Problem> {
        let text = word.text.to_lowercase();
        let mut value = |setting| words.next_on(word.line).ok_or(Problem::NoValue(setting));
        match text.as_str() {
            "tempo" | "time" if self.voices.iter().any(|voice| voice.ticks() > 0) => {
                return Err(Problem::TooLate(text));
            }
            "tempo" => self.tempo = number(value("tempo")?, "the tempo", 40, 400)?,
            "time" => self.bar = bar_length(value("time")?)?,
            "once" => self.once = true,
            "voice" => self.choose_voice(value("voice")?, word.line)?,
            "sound" => self.voice(word.line).sound = Sound::instrument(value("sound")?)?,
            "volume" => {
                self.voice(word.line).volume = number(value("volume")?, "the volume", 0, 15)? as u8;
            }
            "|" => {
                let bar = self.bar;
                self.voice(word.line).bar_line(bar)?;
            }
            "[" => self.voice(word.line).begin_repeat(word.line),
            "]" => self.voice(word.line).end_repeat(2)?,
            _ if text.starts_with(']') => {
                let turns = text[1..].trim_start_matches('x');
                let turns = number(turns, "a repeat's count", 1, 255)?;
                self.voice(word.line).end_repeat(turns as u8)?;
            }
            _ => {
                let rate = tick_rate(self.tempo);
                self.voice(word.line).play(words::note(word.text)?, rate);
            }
        }
        if self.voices.iter().map(Voice::size).sum::<usize>() > LARGEST {
            return Err(Problem::TooLarge);
        }
        Ok(())
    }

    /// A name that has been used before goes on with that voice.
    fn choose_voice(&mut self, name: &str, line: usize) -> Result<(), Problem> {
        let is_named = |voice: &Voice| voice.name.eq_ignore_ascii_case(name);
        let index = match self.voices.iter().position(is_named) {
            Some(index) => index,
            None if self.voices.len() == VOICES => return Err(Problem::TooManyVoices),
            None => {
                self.voices.push(Voice::new(name, line));
                self.voices.len() - 1
            }
        };
        self.current = Some(index);
        Ok(())
    }

    /// A tune for one voice need not name it.
    fn voice(&mut self, line: usize) -> &mut Voice {
        if self.voices.is_empty() {
            self.voices.push(Voice::new("1", line));
        }
        &mut self.voices[self.current.unwrap_or(0)]
    }

    fn into_bytes(self) -> Result<Vec<u8>, MusicError> {
        let longest = self.voices.iter().map(Voice::ticks).max();
        let longest = longest.ok_or(Problem::NoNotes.at(1))?;
        // A free-running 6522 timer takes two cycles more than it is given.
        let timer = (CLOCK / tick_rate(self.tempo)).round() as u16 - 2;
        let mut header = timer.to_le_bytes().to_vec();
        header.push(self.voices.len() as u8);
        let header_size = header.len() + 2 * self.voices.len();

        let mut orders = Vec::new();
        for voice in self.voices {
            header.extend(((header_size + orders.len()) as u16).to_le_bytes());
            orders.extend(if self.once {
                voice.played_once()?
            } else {
                voice.looped(longest)?
            });
        }
        Ok([header, orders].concat())
    }
}

fn number(text: &str, what: &'static str, least: u64, most: u64) -> Result<u64, Problem> {
    let number = text.parse().ok();
    number
        .filter(|number| (least..=most).contains(number))
        .ok_or_else(|| Problem::BadNumber {
            what,
            least,
            most,
            found: text.into(),
        })
}

/// The ticks in a bar of a time signature such as `3/4`.
fn bar_length(signature: &str) -> Result<u64, Problem> {
    let ticks = signature.split_once('/').and_then(|(beats, unit)| {
        let beats: u8 = beats.parse().ok().filter(|&beats| beats > 0)?;
        Some(u64::from(beats) * words::length(unit)?)
    });
    ticks.ok_or_else(|| Problem::BadTime(signature.into()))
}
