//! Everything inside the window. The workbench owns the parts, draws them each frame and performs their actions.

use std::{path::PathBuf, time::Duration};

use dhr_debugger::{Goal, Position};
use dhr_session::{Command, View};
use egui::{
    CentralPanel, Frame, Id, Popup, TextureId, ViewportCommand, text_selection::LabelSelectionState,
};

use crate::{
    NAME, bars,
    context::{Action, Shared, Tab},
    controls,
    dialogs::{self, Unsaved},
    dock::Dock,
    files, gamepad, images,
    keyboard::{Keyboard, Stroke},
    launch::{LastProgram, Launch},
    messages::Messages,
    panels::{
        Panels, disassembly::DisassemblyPanel, memory::MemoryPanel, screen, source::SourcePanel,
    },
    paste,
    prompts::Prompts,
    recovery::{self, Recovery},
    replies::Replies,
    settings::Settings,
    storage::Storage,
    theme,
    worker::{Options, Report, TimedView, Worker},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Open,
    /// The user is being asked about unsaved work.
    Quitting,
    Closed,
}

pub struct Workbench {
    shared: Shared,
    worker: Worker,
    replies: Replies,
    keyboard: Keyboard,
    panels: Panels,
    dock: Dock,
    messages: Messages,
    prompts: Prompts,
    storage: Option<Storage>,
    recovery: Option<Recovery>,
    /// Source or Disassembly, whichever had the focus last.
    code_tab: Tab,
    is_minimised: bool,
    stage: Stage,
}

impl Workbench {
    pub fn new(egui: &egui::Context, launch: Launch) -> Self {
        let mut messages = Messages::default();
        let mut report =
            |error| messages.complain(format!("Settings and unsaved work cannot be kept: {error}"));
        let folder = launch.folder.as_deref();
        let mut storage = folder.and_then(|folder| Storage::open(folder).map_err(&mut report).ok());
        let recovery = folder.and_then(|folder| Recovery::new(folder).map_err(&mut report).ok());
        let stored = storage.as_mut().and_then(|storage| {
            storage
                .load_settings()
                .map_err(|why| messages.complain(why))
                .ok()
        });
        let mut stored = stored.unwrap_or_default();
        if let Err(error) = stored.settings.machine.check() {
            messages.complain(format!("The cards in the settings were not used: {error}"));
            stored.settings.machine = dhr_machine::Config::default();
        }
        theme::install(egui);
        theme::choose(egui, stored.settings.theme);
        egui.set_zoom_factor(stored.settings.zoom);

        let waker = egui.clone();
        // A request with no delay at all would draw twice.
        let wake = move || waker.request_repaint_after(Duration::from_nanos(1));
        let (worker, view) = Worker::start(
            stored.settings.machine,
            Options::new(&stored.settings, false),
            wake,
        );
        gamepad::listen(worker.remote_control());
        let is_reopening = launch.reopens(&stored.last_program) && stored.last_program.has_files();
        let serves_editor = launch.serves_editor;
        let commands = launch.commands(&stored.settings, &stored.last_program);
        let mut workbench = Self {
            dock: Dock::new(&stored.layouts),
            shared: Shared::new(egui.clone(), view, stored.settings),
            worker,
            replies: Replies::new(storage.as_ref().map(Storage::quick_snapshot), is_reopening),
            keyboard: Keyboard::default(),
            panels: Panels::default(),
            messages,
            prompts: Prompts::default(),
            storage,
            recovery,
            code_tab: Tab::SOURCE,
            is_minimised: false,
            stage: Stage::Open,
        };
        for command in commands {
            workbench.send(command);
        }
        if serves_editor {
            workbench.worker.serve_editor();
        }
        workbench
    }

    /// Draws one frame.
    pub fn ui(&mut self, egui: &egui::Context) {
        let has_input = egui.input(|input| !input.events.is_empty());
        self.receive();
        let mut shortcuts = Vec::new();
        if !self.is_asking() {
            shortcuts = controls::take_shortcuts(egui, &self.shared.view);
            paste::take_pastes_and_drops(&mut self.shared.context());
        }
        self.perform_actions();

        let layout = self.shared.settings.layout;
        self.shared.visible = self.dock.visible(layout);
        self.shared
            .video
            .update(&self.shared.view, &self.shared.settings);
        let context = &mut self.shared.context();
        for (_, panel) in self.panels.iter_mut() {
            panel.update(context);
        }
        bars::show(context, self.messages.news(egui));
        self.messages.show_failures(context);
        CentralPanel::default().frame(Frame::NONE).show(egui, |ui| {
            self.dock.show(ui, layout, |ui, tab| {
                if let Some(panel) = self.panels.by_tab(tab) {
                    panel.ui(ui, context);
                }
            });
        });
        if let Some(tab @ (Tab::SOURCE | Tab::DISASSEMBLY)) = self.dock.focused(layout) {
            self.code_tab = tab;
        }
        if self.prompts.is_open() {
            self.prompts.show(&mut self.shared.context());
        } else if self.stage == Stage::Quitting {
            self.ask_before_quitting(egui);
        }

        // Shortcuts come last, so that Assemble or Save includes text that was typed in the same frame.
        for control in shortcuts {
            control.perform(&mut self.shared.context());
        }
        if let Some(recovery) = &mut self.recovery {
            if has_input {
                recovery.schedule();
            }
            recovery.update(&mut self.panels, &mut self.shared.context());
        }
        self.perform_actions();
        self.apply_settings();
    }

    /// Takes the worker's reports and its latest view.
    fn receive(&mut self) {
        // The view is taken second, so that it is no older than the reports.
        let reports = self.worker.reports();
        if let Some(TimedView { view, taken }) = self.worker.new_view() {
            let old = &self.shared.view;
            if view.title != old.title || has_source(&view) != has_source(old) {
                self.program_changed(&view);
            }
            (self.shared.view, self.shared.view_time) = (view, taken);
        }
        if !reports.is_empty()
            && let Some(storage) = &mut self.storage
            && let Some(program) = LastProgram::of(&self.shared.view)
            && let Err(error) = storage.save_program(program)
        {
            self.messages
                .complain(format!("The settings could not be saved: {error}"));
        }
        for report in reports {
            if let Report::Answered {
                result: Ok(answer), ..
            } = &report
            {
                for (_, panel) in self.panels.iter_mut() {
                    panel.receive(&answer.reply);
                }
            }
            self.replies.handle(report, &mut self.shared.context());
        }
        if self.worker.has_died() {
            let text =
                "The machine has stopped with an internal error. Save your work and start again.";
            self.messages.complain(text.into());
        }
    }

    fn program_changed(&mut self, view: &View) {
        let title = match &view.title {
            Some(title) => format!("{title} – {NAME}"),
            None => NAME.into(),
        };
        self.shared
            .egui
            .send_viewport_cmd(ViewportCommand::Title(title));
        // A dump or a binary has no source to show.
        if has_source(view) {
            self.dock.prefer(Tab::SOURCE, Tab::DISASSEMBLY);
        } else {
            self.dock.prefer(Tab::DISASSEMBLY, Tab::SOURCE);
        }
    }

    fn ask_before_quitting(&mut self, egui: &egui::Context) {
        let drafts = recovery::drafts(&mut self.panels);
        let mut answer = Some(Unsaved::Discard);
        let paths = drafts.iter().map(|unsaved| &*unsaved.draft.path);
        let ask = |ui: &mut egui::Ui| answer = dialogs::ask_about_unsaved(ui, paths);
        if !drafts.is_empty() && !dialogs::show(egui, Id::new("quit"), ask) {
            self.stage = Stage::Open;
        }
        match answer {
            Some(Unsaved::Save) => {
                for (_, panel) in self.panels.iter_mut() {
                    panel.save_all(&mut self.shared.context());
                }
            }
            Some(Unsaved::Discard) if self.worker.has_died() => self.stage = Stage::Closed,
            Some(Unsaved::Discard) => {
                self.stage = Stage::Open;
                self.send(Command::SaveAll);
            }
            None => {}
        }
    }

    fn perform_actions(&mut self) {
        while !self.shared.out.is_empty() {
            for action in std::mem::take(&mut self.shared.out) {
                self.perform(action);
            }
            self.shared.egui.request_repaint();
        }
    }

    pub fn perform(&mut self, action: Action) {
        let layout = self.shared.settings.layout;
        match action {
            Action::Debugger(command) => self.send(command),
            Action::Control(input) => self.worker.control(input),
            Action::RunToCursor => {
                self.at_cursor(|position| {
                    Command::run(Goal::Until {
                        position,
                        arrivals: 1,
                    })
                });
            }
            Action::ToggleBreakpoint => self.at_cursor(Command::ToggleBreak),

            Action::Reveal(tab) => self.reveal(tab),
            Action::Close(tab) => self.dock.close(layout, tab),
            Action::UseLayout(layout) => self.shared.settings.layout = layout,
            Action::ResetLayout => self.dock.reset(layout),
            Action::ShowSource(line) => {
                self.panels.get::<SourcePanel>().show_line(&line);
                self.reveal(Tab::SOURCE);
            }
            Action::ShowPlace(program, place) => {
                self.panels.get::<SourcePanel>().show_place(&program, place);
                self.reveal(Tab::SOURCE);
            }
            Action::ShowMemory(address) => {
                self.panels.get::<MemoryPanel>().go_to(address);
                self.reveal(Tab::MEMORY);
            }
            Action::ShowCode(address) => {
                self.panels.get::<DisassemblyPanel>().go_to(address);
                self.reveal(Tab::DISASSEMBLY);
            }

            Action::Panel(kind, call) => {
                if let Some(panel) = self.panels.by_type(kind) {
                    call(panel, &mut self.shared.context());
                }
            }
            Action::Choose(question, then) => {
                self.prompts.choose(question, then, &self.shared.context());
            }
            Action::Dialog(dialog) => self.prompts.open_dialog(dialog, &self.shared.egui),
            Action::Notify(text) => self.messages.notify(text),
            Action::Complain(text) => self.messages.complain(text),
            Action::ComplainAndOffer(text, remedy) => {
                self.messages.complain_and_offer(text, Some(remedy));
            }
            Action::Withdraw(text) => self.messages.withdraw(&text),

            Action::Save => self.save(),
            Action::QuickSave => {
                files::quick_save(self.quick_snapshot(), &mut self.shared.context());
            }
            Action::QuickLoad => {
                files::quick_load(self.quick_snapshot(), &mut self.shared.context());
            }
            Action::Quit => {
                self.stage = Stage::Quitting;
                self.prompts.close_dialog();
            }
            Action::Exit => self.stage = Stage::Closed,
        }
    }

    fn send(&mut self, command: Command) {
        match command {
            Command::Open(mut paths)
                if paths.len() == 1 && dhr_picture::is_image_name(&paths[0]) =>
            {
                images::open(paths.remove(0), &mut self.shared.context());
            }
            command => self.worker.submit(command),
        }
    }

    fn quick_snapshot(&self) -> Option<PathBuf> {
        self.storage.as_ref().map(Storage::quick_snapshot)
    }

    fn reveal(&mut self, tab: Tab) {
        self.dock.reveal(&mut self.shared.settings.layout, tab);
    }

    /// Saves what is in front in the visible panel that has unsaved work, or else the source.
    fn save(&mut self) {
        let (visible, mut panels) = (&self.shared.visible, self.panels.iter_mut());
        let edited =
            panels.find(|(tab, panel)| visible.contains(tab) && !panel.drafts().is_empty());
        let tab = edited.map_or(Tab::SOURCE, |(tab, _)| tab);
        drop(panels);
        if let Some(panel) = self.panels.by_tab(tab) {
            panel.save(&mut self.shared.context());
        }
    }

    fn at_cursor(&mut self, command: fn(Position) -> Command) {
        let is_visible = |tab| self.shared.visible.contains(&tab);
        let position = if is_visible(Tab::DISASSEMBLY)
            && (self.code_tab == Tab::DISASSEMBLY || !is_visible(Tab::SOURCE))
        {
            self.panels.get::<DisassemblyPanel>().cursor_position()
        } else {
            self.panels.get::<SourcePanel>().cursor_position()
        };
        match position {
            Some(position) => self.send(command(position)),
            None => self
                .messages
                .notify("First select a line in Source or Disassembly.".into()),
        }
    }

    fn apply_settings(&mut self) {
        self.worker
            .set_options(Options::new(&self.shared.settings, self.is_minimised));
        theme::choose(&self.shared.egui, self.shared.settings.theme);
        self.shared.settings.zoom = self.shared.egui.zoom_factor();
        // A slider's setting is written once, when it is let go.
        if let Some(storage) = &mut self.storage
            && storage.has_changed(&self.shared.settings)
            && !self.shared.egui.is_using_pointer()
            && let Err(error) = storage.save_settings(&self.shared.settings, &self.dock)
        {
            self.messages
                .complain(format!("The settings could not be saved: {error}"));
        }
    }

    fn is_asking(&self) -> bool {
        self.prompts.is_open()
            || self
                .shared
                .egui
                .memory(|memory| memory.top_modal_layer().is_some())
    }

    /// Offers a key to the Apple, which has the keyboard unless a field, menu or dialog has. True if it took it.
    pub(crate) fn key(&mut self, stroke: &Stroke) -> bool {
        let egui = &self.shared.egui;
        let is_copy = stroke.modifiers.control_key()
            && stroke.key.to_text() == Some("c")
            && egui.plugin::<LabelSelectionState>().lock().has_selection();
        if stroke.is_down
            && (is_copy
                || egui.wants_keyboard_input()
                || self.is_asking()
                || Popup::is_any_open(egui))
        {
            return false;
        }
        let is_used = self
            .keyboard
            .handle(stroke, &mut self.shared.settings, &mut self.shared.out);
        self.perform_actions();
        is_used
    }

    /// For a paste when the clipboard has no text.
    pub(crate) fn paste_image(&mut self) {
        if !self.is_asking() {
            images::paste(&mut self.shared.context());
        }
    }

    pub(crate) fn release_keys(&mut self) {
        self.keyboard.release_all(&mut self.shared.out);
        self.perform_actions();
    }

    pub fn view(&self) -> &View {
        &self.shared.view
    }

    pub fn settings(&mut self) -> &mut Settings {
        &mut self.shared.settings
    }

    pub fn has_quit(&self) -> bool {
        self.stage == Stage::Closed
    }

    /// Into 1120 x 384 texels of RGBA.
    pub fn draw_picture(&self, texture: &mut [u8]) {
        screen::fill_texture(&self.shared.video, &self.shared.settings.picture, texture);
    }

    /// The texture that [`Self::draw_picture`] fills.
    pub fn set_picture_texture(&mut self, texture: TextureId) {
        self.shared.video.texture = texture;
    }

    pub fn set_minimised(&mut self, is_minimised: bool) {
        self.is_minimised = is_minimised;
        self.worker
            .set_options(Options::new(&self.shared.settings, is_minimised));
    }

    /// Keeps whatever would be lost when the program ends, however that comes about. It may be called twice.
    pub fn shut_down(&mut self) {
        let mut results = Vec::new();
        if let Some(mut recovery) = self.recovery.take() {
            results.push(if self.has_quit() {
                recovery.clear()
            } else {
                recovery.copy(&mut self.panels)
            });
        }
        if let Some(mut storage) = self.storage.take() {
            results.push(storage.save_settings(&self.shared.settings, &self.dock));
            let program = LastProgram::of(&self.shared.view);
            results.extend(program.map(|program| storage.save_program(program)));
        }
        for error in results.into_iter().filter_map(Result::err) {
            eprintln!("{error}");
        }
        self.worker.stop();
    }
}

/// This also runs after a panic.
impl Drop for Workbench {
    fn drop(&mut self) {
        self.shut_down();
    }
}

fn has_source(view: &View) -> bool {
    view.symbols.programs().next().is_some()
}
