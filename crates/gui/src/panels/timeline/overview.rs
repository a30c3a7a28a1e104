//! The whole second in small: a bar of work for each pass, and a mark over each frame with a glitch.

use std::ops::Range;

use dhr_debugger::timeline::{Fault, Timeline};
use egui::{Align2, FontId, Rangef, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use super::{
    axis::{Axis, Window},
    words::{describe_pass, fault_colour},
};
use crate::{panels::rows::widen, theme::Colours};

const HEIGHT: f32 = 72.0;
const MARK: f32 = 4.0;
/// The height of the bars' area, where 1 is the time that a pass usually has.
const TOP: f32 = 1.3;

#[derive(Default)]
pub struct Overview {
    bars: Vec<Bar>,
    /// The worst fault of each frame that shows one.
    marks: Vec<(Range<u64>, Fault)>,
}

struct Bar {
    cycles: Range<u64>,
    /// Its work, where 1 is the time that a pass usually has.
    height: f32,
    is_late: bool,
}

impl Overview {
    /// A program that has no passes gets a bar for each frame.
    pub fn of(timeline: &Timeline) -> Self {
        let bars = if let Some(pace) = timeline.pace() {
            let time = (pace.frames * timeline.timing.cycles_per_frame()) as f32;
            let bars = timeline.passes.iter().map(|pass| Bar {
                cycles: pass.cycles.clone(),
                height: pass.work as f32 / time,
                is_late: pass.is_late,
            });
            bars.collect()
        } else {
            let bars = timeline.sweeps.iter().map(|sweep| Bar {
                cycles: sweep.cycles.clone(),
                height: 1.0 - timeline.share_waited(&sweep.cycles),
                is_late: false,
            });
            bars.collect()
        };
        let marks = timeline.sweeps.iter().filter_map(|sweep| {
            let glitches = timeline.glitches_in(&sweep.cycles).iter();
            Some((sweep.cycles.clone(), glitches.map(|it| it.fault).min()?))
        });
        Self {
            bars,
            marks: marks.collect(),
        }
    }

    /// A drag moves the window. Gives the moment that was clicked.
    pub fn ui(&self, ui: &mut Ui, timeline: &Timeline, window: &mut Window) -> Option<u64> {
        let (axis, response) =
            Axis::allocate(ui, HEIGHT, timeline.cycles.clone(), "All the frames");
        let (painter, colours, rect) = (ui.painter_at(axis.rect), Colours::of(ui), axis.rect);
        painter.rect_filled(rect, 3.0, colours.field);
        let y = |height: f32| rect.bottom() - (HEIGHT - 2.0 * MARK) * height.clamp(0.03, TOP) / TOP;
        for bar in &self.bars {
            let area = axis.area(&bar.cycles, Rangef::new(y(bar.height), rect.bottom()));
            let fill = if bar.is_late {
                colours.error
            } else {
                colours.on.gamma_multiply(0.6)
            };
            painter.rect_filled(area.shrink2(vec2(1.0, 0.0)), 1.0, fill);
        }
        for (cycles, fault) in &self.marks {
            let area = axis.area(
                cycles,
                Rangef::new(rect.top() + 2.0, rect.top() + 2.0 + MARK),
            );
            painter.circle_filled(area.center(), MARK / 2.0, fault_colour(*fault, colours));
        }
        let limit = [rect.left(), rect.right()].map(|x| pos2(x, y(1.0)));
        painter.extend(Shape::dashed_line(
            &limit,
            Stroke::new(1.0, colours.dim),
            3.0,
            3.0,
        ));
        let (left, font) = (limit[0] - vec2(5.0, 0.0), FontId::proportional(11.0));
        (ui.painter()).text(left, Align2::RIGHT_CENTER, "100%", font, colours.dim);
        let shown = axis.area(&window.cycles(), rect.y_range());
        let (fill, edge) = (colours.accent.gamma_multiply(0.15), (1.0, colours.accent));
        painter.rect(shown, 3.0, fill, edge, StrokeKind::Inside);

        let cycle = axis.cycle(response.hover_pos().or(response.interact_pointer_pos())?.x);
        if response.clicked() || response.dragged() {
            window.centre_on(cycle);
        }
        let is_clicked = response.clicked();
        if let Some(pass) = timeline.passes.iter().find(|it| it.cycles.contains(&cycle)) {
            response.on_hover_ui_at_pointer(|ui| {
                widen(ui);
                ui.label(describe_pass(pass));
            });
        }
        is_clicked.then_some(cycle)
    }
}
