//! One frame as the beam sweeps it: its picture, with a dot wherever the beam was at each
//! soft-switch access and screen store. Blanking is above the picture and to its left.

use dhr_debugger::timeline::{Event, EventKind, Fault, Glitch, Store, Sweep, Timeline};
use dhr_machine::{Beam, CYCLES_PER_LINE, VISIBLE_LINES};
use dhr_session::{Screen, View, console::describe_event};
use egui::{
    Align2, Button, Color32, ColorImage, FontId, Painter, Pos2, Rect, RichText, Sense, StrokeKind,
    Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icon;

use super::words::{describe_store, fault_colour, line_of, store_colour};
use crate::{
    panels::{
        legend,
        rows::{grouped, widen},
        texture::Texture,
    },
    theme::DARK,
};

/// How near the pointer must be to a dot, in points.
const REACH: f32 = 6.0;
/// The rows above and below the raster.
const TRIMMINGS: f32 = 46.0;
const POLL: Color32 = Color32::from_gray(62);

/// The width at which the picture has a monitor's shape.
pub fn width_for(height: f32) -> f32 {
    (height - TRIMMINGS) * 1.55
}

#[derive(Default)]
pub struct Raster {
    /// An index into the timeline's sweeps.
    pub sweep: usize,
    screen: Screen,
    picture: Texture<usize>,
    dots: Texture<usize>,
}

impl Raster {
    /// For a new timeline.
    pub fn forget_pictures(&mut self) {
        (self.picture, self.dots) = Default::default();
    }

    /// Gives the moment that was clicked.
    pub fn ui(&mut self, ui: &mut Ui, timeline: &Timeline, view: &View) -> Option<u64> {
        let stepped_to = self.heading_ui(ui, timeline);
        let sweep = timeline.sweeps.get(self.sweep)?;
        let size = (ui.available_size() - vec2(0.0, TRIMMINGS / 2.0)).max(Vec2::splat(1.0));
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Raster"));
        legend::ui(
            ui,
            &[
                ("store", DARK.on),
                ("switch", DARK.accent),
                ("poll", POLL),
                ("interrupt", DARK.aux_bank),
                ("flicker", fault_colour(Fault::Flicker, &DARK)),
                ("tear", fault_colour(Fault::Tear, &DARK)),
            ],
        );

        let field = Field {
            painter: ui.painter_at(rect),
            rect,
            timeline,
            sweep,
        };
        field.painter.rect_filled(rect, 3.0, DARK.window);
        (self.picture).paint(ui, field.picture(), self.sweep, |_| {
            self.screen.show(&sweep.picture, view.machine.roms());
            let size = [dhr_ntsc::WIDTH, dhr_ntsc::HEIGHT];
            ColorImage::from_rgba_premultiplied(size, self.screen.rgba())
        });
        field.paint_frame();
        (self.dots).paint(ui, rect, self.sweep, |_| field.dots_image());
        field.paint_marks(view.machine.cycles());

        let Some(pointer) = response.hover_pos() else {
            return stepped_to;
        };
        let (text, moment) = field.pointed_at(pointer, view);
        let response = response.on_hover_ui_at_pointer(|ui| {
            widen(ui);
            ui.label(text);
        });
        response.clicked().then_some(moment)
    }

    /// Gives the start of the frame that a button asks for.
    fn heading_ui(&self, ui: &mut Ui, timeline: &Timeline) -> Option<u64> {
        let sweep = |step| timeline.sweeps.get(self.sweep.checked_add_signed(step)?);
        let mut moment = None;
        ui.horizontal(|ui| {
            for (icon, name, other) in [
                (icon::CARET_LEFT, "The frame before", sweep(-1)),
                (icon::CARET_RIGHT, "The frame after", sweep(1)),
            ] {
                let button = ui.add_enabled(other.is_some(), Button::new(icon).small());
                button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
                if button.on_hover_text(name).clicked() {
                    moment = other.map(|other| other.cycles.start);
                }
            }
            if let Some(sweep) = sweep(0) {
                let number = grouped(timeline.timing.frame_at(sweep.complete_at));
                ui.label(format!("Frame {number}"));
                ui.label(RichText::new("as the beam drew it").weak());
            }
        });
        moment
    }
}

#[derive(Clone, Copy)]
enum Dot<'a> {
    Event(&'a Event),
    Store(&'a Store),
    /// Where the beam showed it.
    Glitch(&'a Glitch),
}

/// Where dots overlap, the later kind is seen. From `Rare` on they are drawn larger.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Poll,
    Switch,
    Store,
    Rare,
    Glitch,
}

impl Dot<'_> {
    fn cycle(self) -> u64 {
        match self {
            Self::Event(event) => event.cycle,
            Self::Store(store) => store.cycle,
            Self::Glitch(glitch) => glitch.seen_at,
        }
    }

    fn look(self) -> (Rank, Color32) {
        match self {
            Self::Glitch(glitch) => (Rank::Glitch, fault_colour(glitch.fault, &DARK)),
            Self::Store(store) if store.fault.is_some() => (Rank::Rare, store_colour(store, &DARK)),
            Self::Store(store) => (Rank::Store, store_colour(store, &DARK)),
            Self::Event(event) => match event.kind {
                EventKind::Interrupt { .. } => (Rank::Rare, DARK.aux_bank),
                _ if event.changes_display => (Rank::Rare, DARK.accent),
                EventKind::Read(0xC000..0xC020 | 0xC060..0xC070) => (Rank::Poll, POLL),
                _ => (Rank::Switch, DARK.accent.gamma_multiply(0.7)),
            },
        }
    }
}

/// A sweep laid over a rectangle, a cell for each cycle.
struct Field<'a> {
    painter: Painter,
    rect: Rect,
    timeline: &'a Timeline,
    sweep: &'a Sweep,
}

impl<'a> Field<'a> {
    fn cell(&self) -> Vec2 {
        self.rect.size() / vec2(CYCLES_PER_LINE as f32, self.timeline.timing.lines() as f32)
    }

    /// The cycles from the start of a cycle's sweep.
    fn offset(&self, cycle: u64) -> u64 {
        let timing = self.timeline.timing;
        timing.cycle_in_frame(cycle + timing.cycles_per_frame() - VISIBLE_LINES * CYCLES_PER_LINE)
    }

    fn cell_of(&self, cycle: u64) -> Rect {
        let offset = self.offset(cycle);
        let place = vec2(
            (offset % CYCLES_PER_LINE) as f32,
            (offset / CYCLES_PER_LINE) as f32,
        );
        Rect::from_min_size(self.rect.min + place * self.cell(), self.cell())
    }

    fn picture(&self) -> Rect {
        let first = self.cell_of(Beam::FIRST_VISIBLE_COLUMN.into());
        Rect::from_min_max(first.min, self.rect.max)
    }

    fn dots(&self) -> impl Iterator<Item = Dot<'a>> {
        let (timeline, cycles) = (self.timeline, &self.sweep.cycles);
        let events = timeline.events_in(cycles).iter().map(Dot::Event);
        let stores = timeline.stores_in(cycles).iter().map(Dot::Store);
        let glitches = timeline.glitches_in(cycles).iter().map(Dot::Glitch);
        events.chain(stores).chain(glitches)
    }

    /// Dims the picture, so that the dots can be seen on it, and names the parts around it.
    fn paint_frame(&self) {
        let picture = self.picture();
        let (veil, edge) = (Color32::from_black_alpha(120), (1.0, DARK.outline));
        (self.painter).rect(picture, 0.0, veil, edge, StrokeKind::Inside);
        let above = self.rect.with_max_y(picture.top());
        let left = self
            .rect
            .with_max_x(picture.left())
            .with_min_y(picture.top());
        for (area, name) in [(above, "vertical blanking"), (left, "horizontal\nblanking")] {
            let (font, colour) = (FontId::proportional(11.0), DARK.dim.gamma_multiply(0.7));
            (self.painter).text(area.center(), Align2::CENTER_CENTER, name, font, colour);
        }
    }

    fn dots_image(&self) -> ColorImage {
        let size = [CYCLES_PER_LINE, self.timeline.timing.lines()].map(|it| it as usize);
        let mut image = ColorImage::filled(size, Color32::TRANSPARENT);
        for dot in self.dots() {
            let colour = match dot.look() {
                (Rank::Poll, colour) => colour.gamma_multiply(0.55),
                (Rank::Switch | Rank::Store, colour) => colour,
                _ => continue,
            };
            image.pixels[self.offset(dot.cycle()) as usize] = colour;
        }
        image
    }

    /// A line is about a point tall, so the rare dots that matter are drawn larger.
    fn paint_marks(&self, now: u64) {
        for dot in self.dots() {
            let cell = self.cell_of(dot.cycle());
            match dot.look() {
                (Rank::Rare, colour) => _ = self.painter.circle_filled(cell.center(), 2.2, colour),
                (Rank::Glitch, colour) => {
                    let lines = self.store_of(dot).map_or(1, Store::lines);
                    let area = cell.with_max_y(cell.top() + cell.height() * f32::from(lines));
                    self.painter.rect_filled(area.expand(0.5), 0.0, colour);
                }
                _ => {}
            }
        }
        if self.sweep.cycles.contains(&now) {
            (self.painter).circle_stroke(self.cell_of(now).center(), 6.0, (1.5, DARK.text));
        }
    }

    fn store_of(&self, dot: Dot<'a>) -> Option<&'a Store> {
        match dot {
            Dot::Event(_) => None,
            Dot::Store(store) => Some(store),
            Dot::Glitch(glitch) => self.timeline.stores.get(glitch.store?),
        }
    }

    /// What is under the pointer, and the moment that a click there goes to.
    fn pointed_at(&self, pointer: Pos2, view: &View) -> (String, u64) {
        let distance = |dot: &Dot| self.cell_of(dot.cycle()).center().distance(pointer);
        let score = |dot: &Dot| distance(dot) - f32::from(dot.look().0 as u8);
        let near = self.dots().filter(|dot| distance(dot) < REACH);
        let nearest = near.min_by(|one, other| score(one).total_cmp(&score(other)));
        if let Some(store) = nearest.and_then(|dot| self.store_of(dot)) {
            if let Some(shown_at) = store.shown_at {
                let ends = [store.cycle, shown_at].map(|cycle| self.cell_of(cycle).center());
                self.painter.line_segment(ends, (1.0, DARK.text));
                self.painter.circle_filled(ends[1], 2.5, DARK.text);
            }
            return (describe_store(store, view), store.by.start);
        }
        let (what, by) = match nearest {
            Some(Dot::Event(event)) => (describe_event(event.kind), event.by),
            Some(Dot::Glitch(glitch)) => (glitch.fault.name().into(), glitch.by),
            _ => {
                let place = (pointer - self.rect.min) / self.cell();
                let offset = place.y as u64 * CYCLES_PER_LINE + place.x as u64;
                let end = self.sweep.complete_at + offset;
                let cycle = end.saturating_sub(self.timeline.timing.cycles_per_frame());
                let Beam { line, column } = self.timeline.timing.beam_at(cycle);
                return (format!("Line {line}, column {column}"), cycle);
            }
        };
        (format!("{what}\n{}", line_of(by.pc, view)), by.start)
    }
}
