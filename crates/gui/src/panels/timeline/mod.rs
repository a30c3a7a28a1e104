//! The last second against the beam: a flame chart, the raster, and what went wrong.

mod axis;
mod findings;
mod flame;
mod overview;
mod raster;
mod words;

use std::{sync::Arc, time::Duration};

use dhr_debugger::{Motion, timeline::Timeline};
use dhr_session::{Command, Query, Reply};
use egui::{Align, Layout, Rect, Ui, UiBuilder, vec2};

use self::{axis::Window, findings::Target, overview::Overview, raster::Raster};
use super::{refresh::Refresh, rows::explain};
use crate::context::{Context, Panel};

/// While the machine runs.
const INTERVAL: Duration = Duration::from_millis(500);
/// From this width on, the three parts stand side by side.
const WIDE: f32 = 900.0;
const FINDINGS_WIDTH: f32 = 230.0;
const GAP: f32 = 12.0;

#[derive(Default)]
pub struct TimelinePanel {
    timeline: Option<Arc<Timeline>>,
    refresh: Refresh,
    overview: Overview,
    window: Window,
    raster: Raster,
    /// The present, when the charts last followed it.
    followed: Option<u64>,
    /// Whether the next move is one that a click here asked for, and has been shown already.
    is_own_move: bool,
}

impl Panel for TimelinePanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let machine = &context.view.machine;
        let (now, frames) = (machine.cycles(), machine.timing().hertz().into());
        let covers = |it: &Arc<Timeline>| (it.cycles.start..=it.cycles.end).contains(&now);
        let covers_present = self.timeline.as_ref().is_some_and(covers);
        (self.refresh).ask(Query::Timeline(frames), INTERVAL, covers_present, context);
        let Some(timeline) = self.timeline.clone().filter(|it| !it.cycles.is_empty()) else {
            return explain(ui, "Run the program, and its last second is laid out here.");
        };
        if self.followed.is_none() || covers_present && self.followed != Some(now) {
            self.follow(now, &timeline);
        }

        let [charts, raster, findings] = parts(ui.available_rect_before_wrap());
        let in_charts = self.charts_ui(&mut part(ui, charts), &timeline, context);
        let in_raster = (self.raster).ui(&mut part(ui, raster), &timeline, context.view);
        let finding = findings::ui(&mut part(ui, findings), &timeline, context);
        if let Some(Target { moment, seen_at }) = finding {
            self.window.centre_on(moment);
            self.raster.sweep = timeline.sweep_at(seen_at);
            self.is_own_move = moment != now;
        }
        if let Some(cycle) = (in_charts.or(in_raster)).or(finding.map(|it| it.moment)) {
            let cycle = cycle.clamp(timeline.cycles.start, timeline.cycles.end);
            context.send(Command::Move(Motion::Seek(cycle)));
        }
    }

    fn receive(&mut self, reply: &Reply) {
        if let Reply::Timeline(timeline) = reply {
            self.refresh.answered();
            self.overview = Overview::of(timeline);
            self.raster.forget_pictures();
            self.timeline = Some(timeline.clone());
            self.followed = None;
        }
    }
}

impl TimelinePanel {
    /// At the timeline's end, the raster shows the last picture that is complete.
    fn follow(&mut self, now: u64, timeline: &Timeline) {
        self.followed = Some(now);
        self.window.reveal(now, timeline);
        let is_at_end = now >= timeline.cycles.end;
        if is_at_end {
            let start = timeline.timing.next_blanking(timeline.cycles.end);
            let whole = start.saturating_sub(timeline.timing.cycles_per_frame() + 1);
            self.raster.sweep = timeline.sweep_at(whole);
        } else if !std::mem::take(&mut self.is_own_move) {
            self.raster.sweep = timeline.sweep_at(now);
        }
    }

    /// Gives the moment that was clicked.
    fn charts_ui(&mut self, ui: &mut Ui, timeline: &Timeline, context: &Context) -> Option<u64> {
        words::headline_ui(ui, timeline);
        self.window.keep_within(timeline);
        let in_overview = (self.overview).ui(ui, timeline, &mut self.window);
        self.window.keep_within(timeline);
        let shown = timeline.sweeps.get(self.raster.sweep);
        in_overview.or(flame::ui(
            ui,
            timeline,
            &mut self.window,
            shown,
            context.view,
        ))
    }
}

/// Where the charts, the raster and the findings go.
fn parts(room: Rect) -> [Rect; 3] {
    let beside = |room: Rect, left: f32| {
        let (left, right) = room.split_left_right_at_x(room.left() + left.max(0.0));
        (
            left,
            right.with_min_x((right.left() + GAP).min(right.right())),
        )
    };
    let (charts, rest) = if room.width() >= WIDE {
        let raster = raster::width_for(room.height()).min(room.width() * 0.34);
        beside(room, room.width() - raster - FINDINGS_WIDTH - 2.0 * GAP)
    } else {
        let (top, bottom) = room.split_top_bottom_at_fraction(0.5);
        (top.shrink2(vec2(0.0, 2.0)), bottom)
    };
    let (raster, findings) = beside(
        rest,
        (rest.width() - FINDINGS_WIDTH - GAP).max(rest.width() / 2.0),
    );
    [charts, raster, findings]
}

fn part(ui: &mut Ui, rect: Rect) -> Ui {
    let builder = UiBuilder::new().max_rect(rect);
    let mut part = ui.new_child(builder.layout(Layout::top_down(Align::Min)));
    part.shrink_clip_rect(rect);
    part
}
