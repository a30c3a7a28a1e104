//! The figures over the screen.

use std::time::Instant;

use dhr_debugger::{Activity, View};
use dhr_machine::CYCLES_PER_SECOND;
use egui::{Align, Color32, Frame, Label, Layout, Margin, Rect, RichText, Ui, UiBuilder};

use crate::panels::rows::grouped;

const MEASURING_SECONDS: f64 = 1.0;

#[derive(Default)]
pub struct Overlay {
    /// When the present measurement began, at which cycle, and the frames drawn since.
    measuring: Option<(Instant, u64, u32)>,
    /// Emulated MHz, and frames drawn a second.
    rates: Option<(f64, f64)>,
}

impl Overlay {
    pub fn ui(&self, ui: &mut Ui, picture: Rect, view: &View, with_beam: bool) {
        let rates = match (&view.activity, self.rates) {
            (Activity::Running, Some((megahertz, frames))) => {
                format!("  {} MHz  {frames:.0} fps", significant(megahertz))
            }
            (Activity::Running, None) => String::new(),
            _ => "  paused".into(),
        };
        let mut lines = vec![format!("cycle {}{rates}", grouped(view.machine.cycles()))];
        lines.extend(
            view.lap
                .as_ref()
                .map(|lap| lap.latest.map_or("lap   timing…".into(), describe_lap)),
        );
        if with_beam {
            let beam = view.machine.beam();
            let blanking = if beam.is_in_vertical_blank() {
                ", vertical blanking"
            } else {
                ""
            };
            lines.push(format!(
                "beam  line {}, cycle {}{blanking}",
                beam.line, beam.column
            ));
        }
        // The right is where text is least likely to be.
        let corner = UiBuilder::new()
            .max_rect(picture.shrink(6.0))
            .layout(Layout::right_to_left(Align::Min));
        let frame = Frame::NONE
            .fill(Color32::from_black_alpha(190))
            .corner_radius(4)
            .inner_margin(Margin::symmetric(6, 4));
        frame.show(&mut ui.new_child(corner), |ui| {
            ui.add(
                Label::new(
                    RichText::new(lines.join("\n"))
                        .monospace()
                        .size(11.0)
                        .color(Color32::WHITE),
                )
                .halign(Align::Min)
                .extend(),
            );
        });
    }

    /// Counts a frame that shows a view taken at `now`.
    pub fn measure(&mut self, view: &View, now: Instant) {
        if view.activity != Activity::Running {
            return *self = Self::default();
        }
        let cycle = view.machine.cycles();
        let (began, first_cycle, frames) = self.measuring.get_or_insert((now, cycle, 0));
        let seconds = (now - *began).as_secs_f64();
        if seconds < MEASURING_SECONDS && cycle >= *first_cycle {
            return *frames += 1;
        }
        self.rates = cycle
            .checked_sub(*first_cycle)
            .map(|cycles| (cycles as f64 / seconds / 1e6, f64::from(*frames) / seconds));
        self.measuring = Some((now, cycle, 1));
    }
}

/// To about three figures, from the slowest speed to the fastest.
fn significant(number: f64) -> String {
    let decimals = (2.0 - number.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{number:.decimals$}")
}

fn describe_lap(cycles: u64) -> String {
    let seconds = cycles as f64 / CYCLES_PER_SECOND as f64;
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
            describe_lap(1_614_632),
            "lap   1,614,632 cycles  1.582 s  0.63 screens/s"
        );
        assert_eq!(
            describe_lap(17_030),
            "lap   17,030 cycles  16.688 ms  59.92 screens/s"
        );
    }
}
