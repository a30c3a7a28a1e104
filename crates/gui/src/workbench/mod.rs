//! Everything inside the window.

mod bars;
mod controls;
mod dialogs;
mod events;
mod files;
mod input;
mod menus;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use dhr_debugger::{Activity, Command, Spot, View};
use egui::{CentralPanel, Frame, TextureId, Ui, ViewportCommand};

use self::{dialogs::Dialog, files::Purpose};
use crate::{
    NAME,
    chooser::Chooser,
    dock::{Layout, Tab},
    gamepad,
    keyboard::Arrows,
    messages::Messages,
    panels::{Action, Context, Panels},
    settings::{Settings, Stored},
    theme,
    worker::{Options, Request, Speed, Worker},
};

/// What the window starts with.
#[derive(Default)]
pub struct Launch {
    pub files: Vec<PathBuf>,
    pub demo: Option<String>,
    pub roms: Vec<PathBuf>,
    pub symbols: Vec<PathBuf>,
    /// Where the settings and the quick snapshot are kept. Without one, nothing is.
    pub folder: Option<PathBuf>,
}

pub struct Workbench {
    egui: egui::Context,
    worker: Worker,
    view: View,
    view_taken: Instant,
    /// As the worker last heard them.
    options: Options,
    speed: Speed,
    minimised: bool,

    folder: Option<PathBuf>,
    settings: Settings,
    saved_settings: Settings,
    layout: Layout,
    screen_alone: bool,
    panels: Panels,
    /// Source or Disassembly: whose cursor "run to cursor" means.
    code_tab: Tab,
    actions: Vec<Action>,

    messages: Messages,
    /// What the last program or paste that was refused was told.
    refusal: Option<String>,
    dialog: Option<Dialog>,
    chooser: Option<(Chooser, Purpose)>,
    held_keys: Vec<winit::keyboard::PhysicalKey>,
    arrows: Arrows,
    failed_frames: u32,
    has_quit: bool,
}

impl Workbench {
    pub fn new(egui: &egui::Context, launch: Launch) -> Self {
        let mut messages = Messages::default();
        let stored = launch.folder.as_deref().and_then(|folder| {
            Stored::load(folder)
                .map_err(|why| messages.complain(why))
                .ok()
        });
        let Stored {
            settings, layout, ..
        } = stored.unwrap_or_default();
        theme::install(egui);
        egui.set_theme(settings.theme);
        egui.set_zoom_factor(settings.zoom);

        let options = options(&settings, Speed::REAL, false);
        let waker = egui.clone();
        // A request with no delay at all would draw twice.
        let (worker, view) = Worker::start(options, move || {
            waker.request_repaint_after(Duration::from_nanos(1))
        });
        gamepad::listen(worker.sender());
        let workbench = Self {
            egui: egui.clone(),
            worker,
            view,
            view_taken: Instant::now(),
            options,
            speed: Speed::REAL,
            minimised: false,
            folder: launch.folder.clone(),
            saved_settings: settings.clone(),
            settings,
            layout,
            screen_alone: false,
            panels: Panels::default(),
            code_tab: Tab::Source,
            actions: Vec::new(),
            messages,
            refusal: None,
            dialog: None,
            chooser: None,
            held_keys: Vec::new(),
            arrows: Arrows::default(),
            failed_frames: 0,
            has_quit: false,
        };
        workbench.start(launch);
        workbench
    }

    fn start(
        &self,
        Launch {
            files,
            demo,
            roms,
            symbols,
            ..
        }: Launch,
    ) {
        let roms = if roms.is_empty() {
            self.settings.roms.clone()
        } else {
            roms
        };
        let demo = demo.or_else(|| files.is_empty().then(|| "lines".into()));
        let roms = (!roms.is_empty()).then_some(Command::Roms(roms));
        let files = (!files.is_empty()).then_some(Command::Open(files));
        let opening = [roms, demo.map(Command::Demo), files].into_iter().flatten();
        opening
            .chain(symbols.into_iter().map(Command::Symbols))
            .for_each(|command| self.send(command));
    }

    /// One frame.
    pub fn ui(&mut self, egui: &egui::Context) {
        self.hear_worker();
        let shortcuts = if self.is_asking() {
            Vec::new()
        } else {
            self.take_shortcuts()
        };
        self.take_input();
        self.panels.source.update(
            egui,
            &mut Context {
                view: &self.view,
                out: &mut self.actions,
            },
        );
        self.panels.screen.update(
            &self.view,
            self.view_taken,
            &self.settings.picture,
            self.speed.is_slow_motion(),
        );

        self.bars();
        CentralPanel::default()
            .frame(Frame::NONE)
            .show(egui, |ui| self.dock(ui));
        self.dialog_ui();
        self.chooser_ui();
        self.messages.show(egui);

        // Only now has the editor seen what was typed just before a key such as Assemble or Save.
        for control in shortcuts {
            control.perform(self);
            egui.request_repaint();
        }
        while !self.actions.is_empty() {
            std::mem::take(&mut self.actions)
                .into_iter()
                .for_each(|action| self.perform(action));
        }
        self.apply_settings();
    }

    fn dock(&mut self, ui: &mut Ui) {
        self.panels.screen.has_inspector =
            !self.screen_alone && self.layout.is_in_front(Tab::Pixel);
        let mut context = Context {
            view: &self.view,
            out: &mut self.actions,
        };
        let mut panel =
            |ui: &mut Ui, tab| self.panels.ui(tab, ui, &mut context, &mut self.settings);
        if self.screen_alone {
            panel(ui, Tab::Screen);
        } else {
            self.layout.show(ui, panel);
        }
        if let Some(tab @ (Tab::Source | Tab::Disassembly)) = self.layout.focused() {
            self.code_tab = tab;
        }
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Debugger(command) => self.send(command),
            Action::Joystick(position) => self.worker.request(Request::Joystick(position)),
            Action::Button(number, down) => self.worker.request(Request::Button(number, down)),
            Action::ShowSource(line) => {
                self.panels.source.reveal(&line);
                self.reveal(Tab::Source);
            }
            Action::ShowPlace(program, place) => {
                self.panels.source.show_place(&program, place);
                self.reveal(Tab::Source);
            }
            Action::ShowMemory(address) => {
                self.panels.memory.go_to(address);
                self.reveal(Tab::Memory);
            }
            Action::ShowCode(address) => {
                self.panels.disassembly.go_to(address);
                self.reveal(Tab::Disassembly);
            }
            Action::ShowPixel => self.reveal(Tab::Pixel),
            Action::SaveSourceAs => self.choose(Purpose::SaveSource),
            Action::InsertDisk(drive) => self.choose(Purpose::Insert(drive)),
            Action::NewDisk(drive) => self.choose(Purpose::NewDisk(drive)),
            Action::SaveDiskAs(drive) => self.choose(Purpose::SaveDisk(drive)),
            Action::Notify(text) => self.messages.notify(text),
            Action::Complain(text) => self.messages.complain(text),
            Action::Quit => self.quit(),
        }
        self.egui.request_repaint();
    }

    fn send(&self, command: Command) {
        self.worker.request(Request::Command(command));
    }

    fn reveal(&mut self, tab: Tab) {
        self.screen_alone = false;
        self.layout.reveal(tab);
    }

    fn is_stopped(&self) -> bool {
        matches!(self.view.activity, Activity::Stopped(_))
    }

    fn cursor_spot(&self) -> Option<Spot> {
        let source_in_front = self.layout.is_in_front(Tab::Source);
        if self.layout.is_in_front(Tab::Disassembly)
            && (self.code_tab == Tab::Disassembly || !source_in_front)
        {
            self.panels.disassembly.cursor_spot()
        } else {
            self.panels.source.cursor_spot()
        }
    }

    fn show_title(&self) {
        let title = self
            .view
            .title
            .as_ref()
            .map_or(NAME.into(), |title| format!("{title} – {NAME}"));
        self.egui.send_viewport_cmd(ViewportCommand::Title(title));
    }

    fn apply_settings(&mut self) {
        let options = options(&self.settings, self.speed, self.minimised);
        if std::mem::replace(&mut self.options, options) != options {
            self.worker.request(Request::Options(options));
        }
        self.settings.zoom = self.egui.zoom_factor();
        // A slider's setting is written once, when it is let go.
        if self.settings != self.saved_settings && !self.egui.is_using_pointer() {
            self.save_settings();
        }
    }

    pub fn window_size(&self) -> [u16; 2] {
        self.settings.window_size
    }

    /// Remembers the layout for next time, and the window's size if it has one of its own.
    pub fn close(&mut self, size: Option<[u16; 2]>) {
        self.settings.window_size = size.unwrap_or(self.settings.window_size);
        self.save_settings();
    }

    fn save_settings(&mut self) {
        self.saved_settings = self.settings.clone();
        if let Some(folder) = &self.folder
            && let Err(error) = Stored::new(self.settings.clone(), self.layout.clone()).save(folder)
        {
            self.messages
                .complain(format!("The settings could not be saved: {error}"));
        }
    }

    /// Begins to quit. Unsaved source and disks are asked about first.
    pub fn quit(&mut self) {
        if self.panels.source.request_quit() {
            self.worker.request(Request::SaveAll);
            self.has_quit = self.worker.has_died();
        }
        self.egui.request_repaint();
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// Into 1120 x 384 texels of RGBA.
    pub fn draw_picture(&self, texture: &mut [u8]) {
        self.panels.screen.draw(&self.settings.picture, texture);
    }

    /// The texture that [`Self::draw_picture`] fills.
    pub fn set_picture_texture(&mut self, texture: TextureId) {
        self.panels.screen.texture = texture;
    }

    pub fn set_minimised(&mut self, minimised: bool) {
        if std::mem::replace(&mut self.minimised, minimised) != minimised {
            self.apply_settings();
        }
    }

    /// A lost surface usually comes back by the next frame, so only a run of failures is reported.
    pub fn report_drawing(&mut self, result: Result<(), String>) {
        let Err(error) = result else {
            return self.failed_frames = 0;
        };
        self.egui.request_repaint_after_secs(0.1);
        self.failed_frames += 1;
        if self.failed_frames == 10 {
            let message =
                format!("The window could not be drawn for a while, but no work was lost. {error}");
            eprintln!("{message}");
            self.messages.complain(message);
        }
    }
}

fn options(settings: &Settings, speed: Speed, minimised: bool) -> Options {
    let volume = if settings.sound { settings.volume } else { 0.0 };
    Options {
        speed,
        fast_disk: settings.fast_disk,
        volume,
        minimised,
        look: settings.picture.signal,
    }
}
