//! The figures on the monitor's case, below the picture.

use std::time::Instant;

use dhr_debugger::Activity;
use dhr_machine::Timing;
use dhr_session::View;
use egui::{FontId, Rect, Ui, vec2};

use crate::{panels::rows::grouped, theme::Colours};

/// What the overlay adds to the height of the case. It has two lines.
pub const HEIGHT: f32 = 28.0;
const MEASURING_SECONDS: f64 = 1.0;

#[derive(Default)]
pub struct Overlay {
    measurement: Option<Measurement>,
    rates: Option<Rates>,
}

/// A count of frames that is under way.
struct Measurement {
    began: Instant,
    first_cycle: u64,
    frames: u32,
}

#[derive(Clone, Copy)]
struct Rates {
    megahertz: f64,
    frames_per_second: f64,
}

impl Overlay {
    pub fn draw(&self, ui: &Ui, strip: Rect, view: &View, with_beam: bool) {
        let (colours, painter) = (Colours::of(ui), ui.painter_at(strip));
        let mut machine = format!("cycle {}", grouped(view.machine.cycles()));
        let mut state = match (&view.activity, self.rates) {
            (Activity::Running, Some(rates)) => {
                format!(
                    "{} MHz  {:.0} fps",
                    significant(rates.megahertz),
                    rates.frames_per_second
                )
            }
            (Activity::Running, None) => String::new(),
            _ => "paused".into(),
        };
        if with_beam {
            let beam = view.machine.beam();
            let blank = if beam.is_in_vertical_blank() {
                " (blanking)"
            } else {
                ""
            };
            state = format!("beam at line {}, cycle {}{blank}", beam.line, beam.column);
        }
        let describe = |cycles| describe_lap(cycles, view.machine.timing());
        let lap = view
            .lap
            .as_ref()
            .map(|lap| lap.latest.map_or("lap   timing…".into(), describe));
        if lap.is_some() {
            machine.push('\n');
        }
        let layout = |text, colour| painter.layout_no_wrap(text, FontId::monospace(11.0), colour);
        let (machine, state) = (layout(machine, colours.text), layout(state, colours.text));
        let top_left = strip.left_center() - vec2(0.0, machine.size().y / 2.0);
        if let Some(lap) = lap {
            let mut text = lap.as_str();
            let mut lap = layout(text.into(), colours.lap);
            // A narrow monitor leaves out whole figures, from the right.
            while lap.size().x > strip.width()
                && let Some((shorter, _)) = text.rsplit_once("  ")
            {
                text = shorter;
                lap = layout(text.into(), colours.lap);
            }
            painter.galley(top_left + vec2(0.0, lap.size().y), lap, colours.lap);
        }
        painter.galley(
            top_left + vec2(strip.width() - state.size().x, 0.0),
            state,
            colours.text,
        );
        painter.galley(top_left, machine, colours.text);
    }

    /// Counts a frame that shows a view taken at `now`.
    pub fn measure(&mut self, view: &View, now: Instant) {
        if view.activity != Activity::Running {
            return *self = Self::default();
        }
        let cycle = view.machine.cycles();
        if let Some(measurement) = &mut self.measurement
            && let Some(cycles) = cycle.checked_sub(measurement.first_cycle)
        {
            measurement.frames += 1;
            let seconds = (now - measurement.began).as_secs_f64();
            if seconds < MEASURING_SECONDS {
                return;
            }
            self.rates = Some(Rates {
                megahertz: cycles as f64 / seconds / 1e6,
                frames_per_second: f64::from(measurement.frames) / seconds,
            });
        }
        self.measurement = Some(Measurement {
            began: now,
            first_cycle: cycle,
            frames: 0,
        });
    }
}

/// To about three figures, from the slowest speed to the fastest.
fn significant(number: f64) -> String {
    let decimals = (2.0 - number.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{number:.decimals$}")
}

fn describe_lap(cycles: u64, timing: Timing) -> String {
    let seconds = timing.seconds(cycles);
    let time = if seconds < 0.1 {
        format!("{:.3} ms", seconds * 1e3)
    } else {
        format!("{seconds:.3} s")
    };
    format!(
        "lap   {} cycles  {time}  {:.2} screens/s",
        grouped(cycles),
        seconds.recip()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lap_reads_as_the_article_times_it() {
        assert_eq!(
            describe_lap(1_614_632, Timing::default()),
            "lap   1,614,632 cycles  1.582 s  0.63 screens/s"
        );
        assert_eq!(
            describe_lap(17_030, Timing::default()),
            "lap   17,030 cycles  16.688 ms  59.92 screens/s"
        );
    }
}
