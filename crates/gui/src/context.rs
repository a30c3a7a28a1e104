//! What every panel, bar and dialog is given each frame, and what it can ask the workbench to do.

use std::{
    any::{Any, TypeId},
    path::PathBuf,
    sync::Arc,
    time::Instant,
};

use dhr_debugger::{Activity, Address, Input, SourceLine};
use dhr_program::{Place, Program};
use dhr_session::{Command, Reply, View};
use egui::Ui;
use serde::{Deserialize, Serialize};

use crate::{
    chooser::Question,
    settings::{Layout, Settings},
    video::Video,
};

/// A dockable panel. It draws the view and answers with actions; it never touches the machine itself.
pub trait Panel: Any {
    /// Called each frame in which the panel is visible.
    fn ui(&mut self, ui: &mut Ui, context: &mut Context);

    /// Called each frame before anything is drawn, even while the panel is hidden.
    fn update(&mut self, _context: &mut Context) {}

    /// Called with every reply, for a panel that asks for more than the view holds.
    fn receive(&mut self, _reply: &Reply) {}

    /// The panel's unsaved work. It is asked about before quitting, and offered at the next start after a crash.
    fn drafts(&self) -> Vec<Draft> {
        Vec::new()
    }

    /// Takes back a draft from an earlier run, as unsaved work.
    fn restore(&mut self, _draft: Draft, _context: &mut Context) {}

    /// Saves the file in front, and asks for a name if it has none.
    fn save(&mut self, _context: &mut Context) {}

    /// Saves every file, for a panel that can have several.
    fn save_all(&mut self, context: &mut Context) {
        if !self.drafts().is_empty() {
            self.save(context);
        }
    }
}

/// The unsaved contents of one file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    /// Only a name, if the file has never been saved.
    pub path: PathBuf,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// A panel's name, as shown on its tab and stored in the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tab(pub &'static str);

/// The panels that other parts of the window refer to.
impl Tab {
    pub const SCREEN: Self = Self("Screen");
    pub const SOURCE: Self = Self("Source");
    pub const DISASSEMBLY: Self = Self("Disassembly");
    pub const MANUAL: Self = Self("Manual");
    pub const MEMORY: Self = Self("Memory");
    pub const CONSOLE: Self = Self("Console");
    pub const PIXEL: Self = Self("Pixel");
    pub const DRIVES: Self = Self("Drives");
}

/// The owner of everything that a [`Context`] borrows.
pub struct Shared {
    pub egui: egui::Context,
    pub view: View,
    pub view_time: Instant,
    pub visible: Vec<Tab>,
    pub settings: Settings,
    pub video: Video,
    pub out: Vec<Action>,
}

impl Shared {
    pub fn new(egui: egui::Context, view: View, settings: Settings) -> Self {
        Self {
            egui,
            view,
            view_time: Instant::now(),
            visible: Vec::new(),
            settings,
            video: Video::default(),
            out: Vec::new(),
        }
    }

    pub fn context(&mut self) -> Context<'_> {
        Context {
            egui: &self.egui,
            view: &self.view,
            view_time: self.view_time,
            visible: &self.visible,
            settings: &mut self.settings,
            video: &mut self.video,
            out: &mut self.out,
        }
    }
}

pub struct Context<'a> {
    pub egui: &'a egui::Context,
    /// The latest copy of the machine and debugger, and when it was taken.
    pub view: &'a View,
    pub view_time: Instant,
    /// The panels that are in front.
    pub visible: &'a [Tab],
    pub settings: &'a mut Settings,
    pub video: &'a mut Video,
    /// Performed in order at the end of the frame.
    pub out: &'a mut Vec<Action>,
}

impl Context<'_> {
    pub fn send(&mut self, command: Command) {
        self.out.push(Action::Debugger(command));
    }

    pub fn reveal(&mut self, tab: Tab) {
        self.out.push(Action::Reveal(tab));
    }

    /// Says for a few seconds that something was done.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.out.push(Action::Notify(text.into()));
    }

    /// Says that something failed, until the message is dismissed.
    pub fn complain(&mut self, text: impl Into<String>) {
        self.out.push(Action::Complain(text.into()));
    }

    /// Shows a file dialog. `then` gets the chosen files, at least one, unless it is cancelled.
    pub fn choose(
        &mut self,
        question: Question,
        then: impl FnOnce(Vec<PathBuf>, &mut Context) + 'static,
    ) {
        self.out.push(Action::Choose(question, Box::new(then)));
    }

    /// As [`Self::choose`], for a single file.
    pub fn choose_one(
        &mut self,
        question: Question,
        then: impl FnOnce(PathBuf, &mut Context) + 'static,
    ) {
        self.choose(question, |mut paths, context| {
            then(paths.swap_remove(0), context);
        });
    }

    /// Shows a modal dialog until it calls `ui.close()` or Escape is pressed.
    pub fn dialog(&mut self, ui: impl FnMut(&mut Ui, &mut Context) + 'static) {
        self.out.push(Action::Dialog(Box::new(ui)));
    }

    /// Calls the panel of type `P` at the end of the frame.
    pub fn with_panel<P: Panel>(&mut self, call: impl FnOnce(&mut P, &mut Context) + 'static) {
        let call = |panel: &mut dyn Any, context: &mut Context| {
            if let Some(panel) = panel.downcast_mut() {
                call(panel, context);
            }
        };
        self.out
            .push(Action::Panel(TypeId::of::<P>(), Box::new(call)));
    }

    pub fn is_stopped(&self) -> bool {
        is_stopped(self.view)
    }
}

pub fn is_stopped(view: &View) -> bool {
    matches!(view.activity, Activity::Stopped(_))
}

pub type OnChosen = Box<dyn FnOnce(Vec<PathBuf>, &mut Context)>;
pub type DialogUi = Box<dyn FnMut(&mut Ui, &mut Context)>;
pub type PanelCall = Box<dyn FnOnce(&mut dyn Any, &mut Context)>;

/// A button beside a complaint.
#[derive(Clone, Copy)]
pub struct Remedy {
    pub label: &'static str,
    pub run: fn(&mut Context),
}

pub enum Action {
    Debugger(Command),
    /// The user's own keys, buttons or joystick.
    Control(Input),
    /// These two use the selected line of Source or Disassembly, whichever was used last.
    RunToCursor,
    ToggleBreakpoint,

    Reveal(Tab),
    Close(Tab),
    UseLayout(Layout),
    ResetLayout,
    /// These four also bring their panel to the front.
    ShowSource(SourceLine),
    ShowPlace(Arc<Program>, Place),
    ShowMemory(Address),
    ShowCode(u16),

    Panel(TypeId, PanelCall),
    Choose(Question, OnChosen),
    Dialog(DialogUi),
    Notify(String),
    Complain(String),
    ComplainAndOffer(String, Remedy),
    /// Removes a complaint that no longer applies.
    Withdraw(String),

    Save,
    QuickSave,
    QuickLoad,
    /// Asks about unsaved work, saves the disks and then exits.
    Quit,
    /// Closes the window without asking.
    Exit,
}

impl Action {
    /// Shows code by its source, or in the disassembly if it has none.
    pub fn show(address: u16, source: Option<&SourceLine>) -> Self {
        match source {
            Some(source) => Self::ShowSource(source.clone()),
            None => Self::ShowCode(address),
        }
    }
}
