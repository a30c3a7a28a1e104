//! When there is sound. The device is open only while the machine can be heard, so that a paused one is idle.

use std::time::{Duration, Instant};

use dhr_debugger::Speaker;

use super::{Event, Speed, device::Output};

/// How long the device stays open in silence.
const LINGERING: Duration = Duration::from_secs(1);

#[derive(Default)]
pub enum Sound {
    #[default]
    Closed,
    Open {
        output: Output,
        closes_at: Instant,
    },
    /// It is tried again when the sound has been turned off and on.
    Failed,
}

impl Sound {
    /// Keeps a speaker at the device's rate while there is anything to hear, and plays what it has heard.
    pub fn play(
        &mut self,
        speaker: &mut Option<Speaker>,
        speed: Speed,
        volume: f32,
    ) -> Option<Event> {
        let heard = speaker.take();
        let Speed::Times(times @ 0.5..=4.0) = speed else {
            return None;
        };
        match self {
            _ if volume == 0.0 => {}
            Self::Closed => match Output::open() {
                Ok(output) => {
                    *self = Self::Open {
                        output,
                        closes_at: Instant::now() + LINGERING,
                    }
                }
                Err(error) => {
                    *self = Self::Failed;
                    return Some(Event::Remark(format!("Running without sound. {error}")));
                }
            },
            Self::Open { output, .. } if output.is_lost() => {
                *self = Self::Failed;
                return Some(Event::Warning(
                    "The sound device has gone. Turn Machine > Sound off and on to try again."
                        .into(),
                ));
            }
            Self::Open { output, closes_at } => {
                let rate = output.wanted_rate() / times;
                let speaker = speaker.insert(heard.unwrap_or_else(|| Speaker::new(rate)));
                output.play(&speaker.take_samples(), volume);
                speaker.set_sample_rate(rate);
                *closes_at = Instant::now() + LINGERING;
            }
            Self::Failed => {}
        }
        None
    }

    pub fn closes_at(&self) -> Option<Instant> {
        match self {
            Self::Open { closes_at, .. } => Some(*closes_at),
            _ => None,
        }
    }
}
