//! Decides when the sound device is open. It is closed while the machine is silent, so that a paused one is idle, and
//! opened again when the system's default device changes.

use std::time::{Duration, Instant};

use cpal::DeviceId;
use dhr_session::{Speaker, Speed};

use super::device::{self, Output};

/// How long the device stays open with nothing to play.
const IDLE_TIME: Duration = Duration::from_secs(1);
/// How often the system is asked for its default device.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Sound {
    state: State,
    /// The default device when it was last asked for, and when that was.
    device: Option<DeviceId>,
    checked: Option<Instant>,
}

#[derive(Default)]
enum State {
    #[default]
    Closed,
    Open {
        output: Output,
        closes_at: Instant,
    },
    /// It is tried again when the default device changes, or the sound is turned off and on.
    Failed,
}

impl Sound {
    /// Keeps `speaker` at the device's rate while there is anything to hear, and plays its samples.
    pub fn play(
        &mut self,
        speaker: &mut Option<Speaker>,
        speed: Speed,
        volume: f32,
    ) -> Result<(), cpal::Error> {
        let heard = speaker.take();
        let Speed::Times(times @ 0.5..=4.0) = speed else {
            return Ok(());
        };
        if volume == 0.0 {
            return Ok(());
        }
        self.follow_default_device();
        match &mut self.state {
            State::Closed => {
                self.state = State::Failed;
                self.state = State::Open {
                    output: Output::open()?,
                    closes_at: Instant::now() + IDLE_TIME,
                };
            }
            State::Open { output, .. } if output.is_lost() => self.state = State::Closed,
            State::Open { output, closes_at } => {
                let rate = output.wanted_rate() / times;
                let speaker = speaker.insert(heard.unwrap_or_else(|| Speaker::new(rate)));
                output.play(&std::mem::take(&mut speaker.samples), volume);
                speaker.sample_rate = rate;
                *closes_at = Instant::now() + IDLE_TIME;
            }
            State::Failed => {}
        }
        Ok(())
    }

    fn follow_default_device(&mut self) {
        if self
            .checked
            .is_none_or(|checked| checked.elapsed() >= CHECK_INTERVAL)
        {
            self.checked = Some(Instant::now());
            let device = device::default_id();
            if device != self.device {
                (self.device, self.state) = (device, State::Closed);
            }
        }
    }

    pub fn closes_at(&self) -> Option<Instant> {
        match self.state {
            State::Open { closes_at, .. } => Some(closes_at),
            State::Closed | State::Failed => None,
        }
    }

    pub fn close_if_silent(&mut self) {
        if self.closes_at().is_some_and(|time| time <= Instant::now()) {
            self.state = State::Closed;
        }
    }
}
