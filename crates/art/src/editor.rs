//! Drawing on a sheet, with a selection and undo.

use std::{collections::VecDeque, mem, sync::Arc};

use dhr_picture::Grid;
use dhr_sprites::Size;

use crate::{
    Area, Point, Sheet,
    shapes::{fill, line, rectangle, stamp},
};

/// Undo keeps about this many pixels, which is 3,700 steps on a whole screen.
const UNDO_PIXELS: usize = 100_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Pencil,
    Line,
    Rectangle,
    Fill,
    /// Marks a rectangle, or moves the one that is marked.
    Select,
}

#[derive(Clone, Copy)]
pub enum Flip {
    Across,
    Down,
}

pub struct Editor {
    now: State,
    undo: VecDeque<State>,
    redo: Vec<State>,
    selection: Option<Selection>,
    stroke: Option<Stroke>,
    /// What erasing leaves: transparent, or black where the file has no transparency.
    blank: Option<u8>,
}

#[derive(Clone)]
struct State {
    sheet: Sheet,
    /// The frame that is being drawn on.
    index: usize,
}

/// The frame is always `under` with `pixels` drawn over it, so a selection can be moved across
/// other art without harming it, and be dropped at any time.
struct Selection {
    under: Grid,
    pixels: Grid,
    corner: Point,
}

/// From a press of the button to its release.
struct Stroke {
    /// `None` while the selection is being moved.
    tool: Option<Tool>,
    ink: Option<u8>,
    start: Point,
    latest: Point,
    before: State,
}

impl Editor {
    pub fn new(sheet: Sheet, blank: Option<u8>) -> Self {
        Self {
            now: State { sheet, index: 0 },
            undo: VecDeque::new(),
            redo: Vec::new(),
            selection: None,
            stroke: None,
            blank,
        }
    }

    pub fn sheet(&self) -> &Sheet {
        &self.now.sheet
    }

    /// The number of the frame that is being drawn on.
    pub fn index(&self) -> usize {
        self.now.index
    }

    pub fn frame(&self) -> &Grid {
        self.now.sheet.frame(self.now.index)
    }

    pub fn has_transparency(&self) -> bool {
        self.blank.is_none()
    }

    pub fn selection(&self) -> Option<Area> {
        let selection = self.selection.as_ref()?;
        Some(Area::of(&selection.pixels, selection.corner))
    }

    pub fn is_drawing(&self) -> bool {
        self.stroke.is_some()
    }

    /// Starts a stroke. An `ink` of `None` erases.
    pub fn press(&mut self, tool: Tool, ink: Option<u8>, at: Point) {
        self.release();
        let is_move = tool == Tool::Select && self.selection().is_some_and(|it| it.contains(at));
        if !is_move {
            self.selection = None;
        }
        let ink = ink.or(self.blank);
        self.stroke = Some(Stroke {
            tool: (!is_move).then_some(tool),
            ink,
            start: at,
            latest: at,
            before: self.now.clone(),
        });
        match tool {
            Tool::Fill => fill(self.now.frame_mut(), at, ink),
            Tool::Select => {}
            _ => at.set(self.now.frame_mut(), ink),
        }
    }

    pub fn drag(&mut self, to: Point) {
        let Some(stroke) = self.stroke.as_mut().filter(|stroke| stroke.latest != to) else {
            return;
        };
        let (from, start, ink) = (
            mem::replace(&mut stroke.latest, to),
            stroke.start,
            stroke.ink,
        );
        match stroke.tool {
            Some(Tool::Pencil) => line(self.now.frame_mut(), from, to, ink),
            Some(tool @ (Tool::Line | Tool::Rectangle)) => {
                self.now = stroke.before.clone();
                let shape = if tool == Tool::Line { line } else { rectangle };
                shape(self.now.frame_mut(), start, to, ink);
            }
            Some(Tool::Fill) => {}
            Some(Tool::Select) => {
                let bounds = self.bounds();
                self.select(Area::between(bounds.nearest(start), bounds.nearest(to)));
            }
            None => self.alter_selection(|it| it.corner = it.corner.moved(to.relative_to(from))),
        }
    }

    /// Ends a stroke, which is then one step to undo.
    pub fn release(&mut self) {
        if let Some(stroke) = self.stroke.take() {
            self.remember(stroke.before);
        }
    }

    pub fn select_all(&mut self) {
        self.select(self.bounds());
    }

    pub fn deselect(&mut self) {
        self.selection = None;
    }

    /// The selection's pixels, or else the whole frame's.
    pub fn copy(&self) -> Grid {
        let selected = self.selection.as_ref().map(|selection| &selection.pixels);
        selected.unwrap_or(self.frame()).clone()
    }

    /// Lays pixels over the frame, as a selection that is ready to be moved.
    pub fn paste(&mut self, pixels: Grid, corner: Point) {
        self.release();
        self.selection = Some(Selection {
            under: self.frame().clone(),
            pixels,
            corner,
        });
        self.change_selection(|_| {});
    }

    /// This and the next two work on the whole frame if nothing is selected.
    pub fn erase(&mut self) {
        self.change_selection(|it| it.pixels = Grid::from_fn(1, 1, |_, _| None));
        self.deselect();
    }

    pub fn nudge(&mut self, by: Point) {
        self.change_selection(|it| it.corner = it.corner.moved(by));
    }

    pub fn flip(&mut self, flip: Flip) {
        self.change_selection(|Selection { pixels, .. }| {
            let (width, height) = (pixels.width(), pixels.height());
            *pixels = Grid::from_fn(width, height, |x, y| match flip {
                Flip::Across => pixels.get(width - 1 - x, y),
                Flip::Down => pixels.get(x, height - 1 - y),
            });
        });
    }

    pub fn go_to(&mut self, index: usize) {
        self.change_frames(|now| now.index = index);
    }

    /// Adds a copy of this frame after it, and goes there.
    pub fn duplicate_frame(&mut self) {
        self.change_frames(|now| {
            let frames = now.sheet.frames_mut();
            frames.insert(now.index, frames[now.index].clone());
            now.index += 1;
        });
    }

    /// The only frame cannot be removed.
    pub fn remove_frame(&mut self) {
        if self.sheet().count() > 1 {
            self.change_frames(|now| _ = now.sheet.frames_mut().remove(now.index));
        }
    }

    /// Changes places with another frame, and goes there.
    pub fn swap_frame(&mut self, other: usize) {
        if other < self.sheet().count() {
            self.change_frames(|now| {
                now.sheet.frames_mut().swap(now.index, other);
                now.index = other;
            });
        }
    }

    /// Adds or removes pixels at the right and the bottom of every frame.
    pub fn resize(&mut self, size: Size) {
        self.change_frames(|now| {
            for frame in now.sheet.frames_mut() {
                *frame = Arc::new(frame.crop(0, 0, size.width, size.height));
            }
        });
    }

    /// Takes other art in place of all of this, as a step that can be undone.
    pub fn replace(&mut self, sheet: Sheet) {
        self.change_frames(|now| now.sheet = sheet);
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.release();
        if let Some(earlier) = self.undo.pop_back() {
            self.redo.push(mem::replace(&mut self.now, earlier));
            self.deselect();
        }
    }

    pub fn redo(&mut self) {
        self.release();
        if let Some(later) = self.redo.pop() {
            self.undo.push_back(mem::replace(&mut self.now, later));
            self.deselect();
        }
    }

    fn bounds(&self) -> Area {
        Area::of(self.frame(), Point::default())
    }

    fn select(&mut self, area: Area) {
        let mut under = self.frame().clone();
        for point in area.points() {
            point.set(&mut under, self.blank);
        }
        self.selection = Some(Selection {
            under,
            pixels: area.copy(self.frame()),
            corner: area.min,
        });
    }

    fn alter_selection(&mut self, alter: impl FnOnce(&mut Selection)) {
        if let Some(selection) = &mut self.selection {
            alter(selection);
            let frame = self.now.frame_mut();
            frame.clone_from(&selection.under);
            stamp(frame, &selection.pixels, selection.corner);
        }
    }

    /// As [`Self::alter_selection`], as one step to undo.
    fn change_selection(&mut self, alter: impl FnOnce(&mut Selection)) {
        self.release();
        if self.selection.is_none() {
            self.select_all();
        }
        let before = self.now.clone();
        self.alter_selection(alter);
        self.remember(before);
    }

    fn change_frames(&mut self, change: impl FnOnce(&mut State)) {
        self.release();
        self.deselect();
        let before = self.now.clone();
        change(&mut self.now);
        self.now.index = self.now.index.min(self.sheet().count() - 1);
        self.remember(before);
    }

    fn remember(&mut self, before: State) {
        if before.sheet == self.now.sheet {
            return;
        }
        self.redo.clear();
        self.undo.push_back(before);
        // A step holds one changed frame, and a pointer the size of four pixels for each other.
        let step = self.frame().width() * self.frame().height() + 4 * self.sheet().count();
        if self.undo.len() > UNDO_PIXELS / step {
            self.undo.pop_front();
        }
    }
}

impl State {
    fn frame_mut(&mut self) -> &mut Grid {
        self.sheet.frame_mut(self.index)
    }
}
