//! Cycles laid across a chart, and which of them the flame chart shows.

use std::ops::Range;

use dhr_debugger::timeline::Timeline;
use egui::{Rangef, Rect, Response, Sense, Ui, WidgetInfo, WidgetType, vec2};

/// In cycles.
const NARROWEST: f64 = 200.0;
const FIRST_WIDTH_IN_FRAMES: u64 = 3;
/// The room for the names of the rows.
pub const GUTTER: f32 = 44.0;

#[derive(Clone, Copy, Default)]
pub struct Window {
    centre: f64,
    /// Zero until the user zooms.
    chosen_width: f64,
    width: f64,
}

impl Window {
    pub fn cycles(self) -> Range<u64> {
        (self.centre - self.width / 2.0) as u64..(self.centre + self.width / 2.0).ceil() as u64
    }

    pub fn centre_on(&mut self, cycle: u64) {
        self.centre = cycle as f64;
    }

    pub fn reveal(&mut self, cycle: u64, timeline: &Timeline) {
        if !self.cycles().contains(&cycle) {
            self.centre_on(cycle);
        }
        self.keep_within(timeline);
    }

    /// `fixed` stays where it is.
    pub fn zoom(&mut self, factor: f64, fixed: u64) {
        self.chosen_width = (self.width / factor).max(NARROWEST);
        self.centre = fixed as f64 + (self.centre - fixed as f64) * self.chosen_width / self.width;
    }

    /// By a share of its width.
    pub fn scroll(&mut self, share: f32) {
        self.centre += f64::from(share) * self.width;
    }

    /// Until the user zooms, it has room for a few frames, or for two passes of a slower program.
    pub fn keep_within(&mut self, timeline: &Timeline) {
        let start = timeline.cycles.start as f64;
        let end = (timeline.cycles.end as f64).max(start + NARROWEST);
        self.width = if self.chosen_width > 0.0 {
            self.chosen_width
        } else {
            let pass = timeline.pace().map_or(0, |pace| pace.frames);
            (FIRST_WIDTH_IN_FRAMES.max(2 * pass) * timeline.timing.cycles_per_frame()) as f64
        }
        .min(end - start);
        let half = self.width / 2.0;
        self.centre = self.centre.min(end - half).max(start + half);
    }
}

pub struct Axis {
    pub rect: Rect,
    pub cycles: Range<u64>,
}

impl Axis {
    /// Takes the panel's width, less the gutter. `name` is what a screen reader calls the chart.
    pub fn allocate(ui: &mut Ui, height: f32, cycles: Range<u64>, name: &str) -> (Self, Response) {
        let size = vec2(ui.available_width().max(GUTTER + 1.0), height.max(1.0));
        let (id, whole) = ui.allocate_space(size);
        let rect = whole.with_min_x(whole.left() + GUTTER);
        let response = ui.interact(rect, id, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, name));
        (Self { rect, cycles }, response)
    }

    pub fn x(&self, cycle: u64) -> f32 {
        let share = (cycle as f64 - self.cycles.start as f64) / self.length();
        self.rect.left() + share.clamp(-0.1, 1.1) as f32 * self.rect.width()
    }

    pub fn cycle(&self, x: f32) -> u64 {
        let share = f64::from((x - self.rect.left()) / self.rect.width()).clamp(0.0, 1.0);
        self.cycles.start + (share * self.length()) as u64
    }

    /// The cycles within so many points of `x`.
    pub fn around(&self, x: f32, reach: f32) -> Range<u64> {
        self.cycle(x - reach)..self.cycle(x + reach) + 1
    }

    fn length(&self) -> f64 {
        (self.cycles.end - self.cycles.start).max(1) as f64
    }

    pub fn shows(&self, cycles: &Range<u64>) -> bool {
        cycles.start < self.cycles.end && cycles.end > self.cycles.start
    }

    /// At least a point wide.
    pub fn area(&self, cycles: &Range<u64>, down: Rangef) -> Rect {
        let left = self.x(cycles.start);
        Rect::from_x_y_ranges(left..=self.x(cycles.end).max(left + 1.0), down)
    }
}
