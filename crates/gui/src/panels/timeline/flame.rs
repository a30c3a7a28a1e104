//! A few frames in rows: the beam, the stores to the screen, work and waiting, and then the calls.

use std::ops::Range;

use dhr_debugger::timeline::{Pass, Span, Store, Sweep, Timeline, Wait};
use dhr_machine::{CYCLES_PER_LINE, VISIBLE_LINES};
use dhr_session::View;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rangef, Rect, Shape, Ui, pos2, vec2};

use super::{
    axis::{Axis, Window},
    words::{describe_pass, describe_store, line_of, store_colour, wait_name},
};
use crate::{
    panels::rows::{grouped, widen},
    theme::Colours,
};

/// Rows are as tall as the deepest call allows.
const ROW_HEIGHTS: Rangef = Rangef {
    min: 16.0,
    max: 30.0,
};
const BEAM: usize = 0;
const SCREEN: usize = 1;
const CPU: usize = 2;
const CALLS: usize = 3;
/// How near the pointer must be to a store or a short call, in points.
const REACH: f32 = 2.0;

/// The wheel zooms and a drag scrolls. `in_raster` is lit. Gives the moment that was clicked.
pub fn ui(
    ui: &mut Ui,
    timeline: &Timeline,
    window: &mut Window,
    in_raster: Option<&Sweep>,
    view: &View,
) -> Option<u64> {
    let height = ui.available_height();
    let (axis, response) = Axis::allocate(ui, height, window.cycles(), "Flame chart");
    let deepest = timeline.spans.iter().map(|span| span.depth).max();
    let rows = CALLS + 1 + usize::from(deepest.unwrap_or(0));
    let chart = Chart {
        row_height: ROW_HEIGHTS.clamp((height / rows as f32).floor()),
        painter: ui.painter_at(axis.rect),
        colours: Colours::of(ui),
        axis,
        timeline,
        view,
    };
    for (row, name) in ["Beam", "Screen", "CPU", "Calls"].into_iter().enumerate() {
        let at = pos2(chart.axis.rect.left() - 5.0, chart.row(row).center());
        (ui.painter()).text(at, Align2::RIGHT_CENTER, name, font(), chart.colours.dim);
    }
    chart.paint_beam(in_raster);
    chart.paint_stores();
    chart.paint_calls();
    chart.paint_cpu();
    chart.paint_present();

    window.scroll(-response.drag_delta().x / chart.axis.rect.width());
    let pointer = response.hover_pos()?;
    let (wheel, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
    window.scroll(-wheel.x / chart.axis.rect.width());
    if wheel.y != 0.0 || (pinch - 1.0).abs() > f32::EPSILON {
        let factor = pinch * (wheel.y / 150.0).exp();
        window.zoom(factor.into(), chart.axis.cycle(pointer.x));
    }
    let (text, moment) = chart.pointed_at(pointer);
    let response = response.on_hover_ui_at_pointer(|ui| {
        widen(ui);
        ui.label(text);
    });
    response.clicked().then_some(moment)
}

fn font() -> FontId {
    FontId::proportional(11.0)
}

struct Chart<'a> {
    painter: Painter,
    colours: &'static Colours,
    axis: Axis,
    row_height: f32,
    timeline: &'a Timeline,
    view: &'a View,
}

impl Chart<'_> {
    fn row(&self, row: usize) -> Rangef {
        let top = self.axis.rect.top() + row as f32 * self.row_height;
        Rangef::new(top, top + self.row_height - 2.0)
    }

    /// A colour that text can be read on.
    fn tint(&self, colour: Color32, strength: f32) -> Color32 {
        self.colours.field.lerp_to_gamma(colour, strength)
    }

    /// The text is made only if the box has room for some.
    fn paint_box(&self, cycles: &Range<u64>, row: usize, fill: Color32, text: impl Fn() -> String) {
        let area = self.axis.area(cycles, self.row(row));
        let (gap, radius) = if area.width() > 4.0 {
            (0.5, 2.0)
        } else {
            (0.0, 0.0)
        };
        (self.painter).rect_filled(area.shrink2(vec2(gap, 0.0)), radius, fill);
        let inside = area.intersect(self.axis.rect).shrink2(vec2(4.0, 0.0));
        if inside.width() > 22.0 {
            let (at, colour) = (inside.left_center(), self.colours.text);
            let painter = self.painter.with_clip_rect(inside);
            painter.text(at, Align2::LEFT_CENTER, text(), font(), colour);
        }
    }

    fn paint_beam(&self, in_raster: Option<&Sweep>) {
        let Self { colours, axis, .. } = self;
        self.painter.rect_filled(axis.rect, 3.0, colours.field);
        for sweep in (self.timeline.sweeps.iter()).filter(|it| axis.shows(&it.cycles)) {
            let top = sweep.complete_at - VISIBLE_LINES * CYCLES_PER_LINE;
            let is_lit = in_raster.is_some_and(|it| it.cycles == sweep.cycles);
            let fill = self.tint(colours.accent, if is_lit { 0.45 } else { 0.18 });
            let number = grouped(self.timeline.timing.frame_at(top));
            self.paint_box(&(top..sweep.complete_at), BEAM, fill, || {
                format!("frame {number}")
            });
            if sweep.cycles.start < top {
                let blanking = sweep.cycles.start..top;
                let band = axis.area(&blanking, axis.rect.y_range());
                (self.painter).rect_filled(band, 0.0, self.tint(colours.control, 0.45));
                self.paint_box(&blanking, BEAM, colours.control, || "blank".into());
            }
        }
    }

    /// The store that matters most among those in these cycles.
    fn worst_store(&self, cycles: &Range<u64>) -> Option<&Store> {
        let stores = self.timeline.stores_in(cycles).iter();
        stores.min_by_key(|store| (store.fault.is_none(), store.fault, store.shown_at.is_none()))
    }

    fn paint_stores(&self) {
        let rect = self.axis.rect;
        for x in (rect.left() as i32..rect.right() as i32).map(|x| x as f32) {
            let cycles = self.axis.cycle(x)..self.axis.cycle(x + 1.0);
            if let Some(store) = self.worst_store(&cycles) {
                let down = self
                    .row(SCREEN)
                    .shrink(if store.fault.is_some() { 0.0 } else { 5.0 });
                let tick = Rect::from_x_y_ranges(x..=x + 1.0, down);
                (self.painter).rect_filled(tick, 0.0, store_colour(store, self.colours));
            }
        }
    }

    fn paint_calls(&self) {
        let rows = (self.axis.rect.height() / self.row_height).ceil() as usize;
        // Of the calls that fall in one point of a row, only the first is drawn.
        let mut reached = vec![f32::MIN; rows];
        for span in (self.timeline.spans.iter()).filter(|it| self.axis.shows(&it.cycles)) {
            let row = CALLS + usize::from(span.depth);
            let Some(reached) = reached.get_mut(row) else {
                continue;
            };
            if self.axis.x(span.cycles.end) > *reached {
                *reached = self.axis.area(&span.cycles, self.row(row)).right();
                self.paint_box(&span.cycles, row, self.span_colour(span), || {
                    self.view.symbols.name_or_number(span.routine)
                });
            }
        }
    }

    /// A routine keeps its colour from call to call, and one that mostly waits has none.
    fn span_colour(&self, span: &Span) -> Color32 {
        let c = self.colours;
        let waits = &self.timeline.waits;
        let Range { start, end } = span.cycles;
        let middle = waits.partition_point(|wait| wait.cycles.end <= start.midpoint(end));
        let is_waiting = waits.get(middle).is_some_and(|wait| {
            let shared = end
                .min(wait.cycles.end)
                .saturating_sub(start.max(wait.cycles.start));
            10 * shared > 9 * (end - start)
        });
        if span.is_interrupt {
            self.tint(c.aux_bank, 0.75)
        } else if is_waiting {
            self.tint(c.outline, 0.7)
        } else {
            let hues = [c.accent, c.lap, c.label, c.directive, c.string];
            let hash = u32::from(span.routine).wrapping_mul(0x9E37_79B9) >> 16;
            self.tint(hues[hash as usize % hues.len()], 0.42)
        }
    }

    fn paint_cpu(&self) {
        let Self { timeline, axis, .. } = self;
        let work = self.tint(self.colours.on, 0.42);
        self.paint_box(&timeline.cycles, CPU, work, String::new);
        let passes = timeline.passes.iter().filter(|it| axis.shows(&it.cycles));
        let passes: Vec<_> = passes.collect();
        let mut reached = f32::MIN;
        for wait in timeline.waits.iter().filter(|it| axis.shows(&it.cycles)) {
            let pass = passes
                .iter()
                .find(|it| it.cycles.contains(&wait.cycles.start));
            if axis.x(wait.cycles.end) > reached {
                reached = axis.area(&wait.cycles, self.row(CPU)).right();
                let fill = self.tint(self.colours.outline, 0.7);
                self.paint_box(&wait.cycles, CPU, fill, || wait_label(wait, pass.copied()));
            }
        }
        for pass in passes {
            self.paint_work(pass, work);
        }
        // A handler's time is work, even in the middle of a wait.
        let handlers = timeline.spans.iter().filter(|span| span.is_interrupt);
        for span in handlers.filter(|span| axis.shows(&span.cycles)) {
            let edge = self.row(CPU).max;
            let area = axis.area(&span.cycles, Rangef::new(edge - 3.0, edge));
            self.painter.rect_filled(area, 0.0, self.colours.aux_bank);
        }
    }

    fn paint_work(&self, pass: &Pass, fill: Color32) {
        let waits = self.timeline.waits.iter();
        let first_wait =
            (waits.map(|it| it.cycles.start)).find(|start| pass.cycles.contains(start));
        let work = pass.cycles.start..first_wait.unwrap_or(pass.cycles.end);
        self.paint_box(&work, CPU, fill, || {
            format!("{} of work", grouped(pass.work))
        });
        if let Some(overrun) = pass.overrun.as_ref().filter(|_| pass.is_late) {
            self.paint_box(overrun, CPU, self.colours.error, String::new);
            let down = Rangef::new(self.row(CPU).min, self.axis.rect.bottom());
            (self.painter).vline(self.axis.x(overrun.start), down, (1.0, self.colours.error));
        }
    }

    fn paint_present(&self) {
        let (x, rect) = (self.axis.x(self.view.machine.cycles()), self.axis.rect);
        let colour = self.colours.text;
        self.painter.vline(x, rect.y_range(), (1.0, colour));
        let tip =
            [(-4.0, 0.0), (4.0, 0.0), (0.0, 6.0)].map(|(dx, dy)| pos2(x + dx, rect.top() + dy));
        (self.painter).add(Shape::convex_polygon(tip.into(), colour, (0.0, colour)));
    }

    /// What is under the pointer, and the moment that a click there goes to.
    fn pointed_at(&self, at: Pos2) -> (String, u64) {
        let Self { timeline, view, .. } = self;
        let (cycle, near) = (self.axis.cycle(at.x), self.axis.around(at.x, REACH));
        let row = ((at.y - self.axis.rect.top()) / self.row_height) as usize;
        let is_near = |span: &&Span| {
            CALLS + usize::from(span.depth) == row
                && span.cycles.start < near.end
                && span.cycles.end > near.start
        };
        let spans = timeline.spans.iter().filter(is_near);
        if let Some(span) = spans.max_by_key(|span| span.cycles.contains(&cycle)) {
            let how = if span.is_interrupt {
                "An interrupt at"
            } else {
                "Called from"
            };
            let name = view.symbols.name_or_number(span.routine);
            let (length, from) = (
                span.cycles.end - span.cycles.start,
                line_of(span.from, view),
            );
            let text = format!("{name}: {} cycles\n{how} {from}", grouped(length));
            return (text, span.cycles.start);
        }
        if let Some(store) = self.worst_store(&near).filter(|_| row == SCREEN) {
            return (describe_store(store, view), store.by.start);
        }
        let line = timeline.timing.beam_at(cycle).line;
        let mut text = format!("Cycle {}, line {line}", grouped(cycle));
        if row == CPU {
            if let Some(wait) = timeline.waits.iter().find(|it| it.cycles.contains(&cycle)) {
                let (name, place) = (wait_name(wait.reason), line_of(wait.pc, view));
                text = format!(
                    "{text}\n{} cycles of {name} at {place}",
                    grouped(wait.waited)
                );
            }
            if let Some(pass) = timeline.passes.iter().find(|it| it.cycles.contains(&cycle)) {
                text = format!("{text}\n{}", describe_pass(pass));
            }
        }
        (text, cycle)
    }
}

fn wait_label(wait: &Wait, pass: Option<&Pass>) -> String {
    match pass.map(|pass| pass.over().filter(|_| pass.is_late)) {
        Some(Some(over)) => format!("{} over, so a frame was missed", grouped(over)),
        Some(None) => format!("{} to spare", grouped(wait.waited)),
        None => wait_name(wait.reason).into(),
    }
}
