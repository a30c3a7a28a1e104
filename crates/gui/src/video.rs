//! The Apple's picture as the window shows it, shared by the Screen and Pixel panels and the File menu.

use dhr_debugger::Activity;
use dhr_machine::{Display, Frame, Mode, Page, Pixel};
use dhr_session::{Screen, View};
use egui::TextureId;

use crate::settings::Settings;

/// One of the picture's 560 x 192 dots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dot {
    pub x: u16,
    pub line: u16,
}

#[derive(Default)]
pub struct Video {
    /// The texture that holds the picture.
    pub texture: TextureId,
    /// Whether a paused machine shows what the beam has drawn, in place of memory as it stands.
    pub beam: bool,
    /// The mode and page to show in place of those that the switches select.
    pub mode: Option<Mode>,
    pub page: Option<Page>,
    /// The dot under the pointer.
    pub hovered: Option<Dot>,
    screen: Screen,
    signal: dhr_ntsc::Settings,
    shows_beam: bool,
}

impl Video {
    /// Renders the picture for a view.
    pub fn update(&mut self, view: &View, settings: &Settings) {
        if self.signal != settings.picture.signal {
            self.signal = settings.picture.signal;
            self.screen = Screen::new(self.signal);
        }
        let is_slow = settings.speed.is_slow_motion() || view.activity != Activity::Running;
        let follows_switches = self.mode.is_none() && self.page.is_none();
        self.shows_beam = follows_switches && is_slow && self.beam;
        if follows_switches && (self.beam || !is_slow) {
            self.screen.show(&view.frame, view.machine.roms());
        } else {
            let frame = Frame::still(&view.machine, self.display(view));
            self.screen.show(&frame, view.machine.roms());
        }
    }

    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// Whether the beam's position should be marked.
    pub fn shows_beam(&self) -> bool {
        self.shows_beam
    }

    /// How memory is being shown.
    pub fn display(&self, view: &View) -> Display {
        let displayed = view.machine.display();
        let page = self.page.unwrap_or(displayed.page);
        match self.mode {
            Some(mode) => Display {
                alternate_characters: displayed.alternate_characters,
                ..Display::new(mode, page)
            },
            None => Display { page, ..displayed },
        }
    }

    pub fn hovered_pixel(&self, view: &View) -> Option<Pixel> {
        let dot = self.hovered?;
        Some(Pixel::at(self.display(view), dot.x, dot.line))
    }
}
