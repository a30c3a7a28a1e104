//! The dockable panels. Each draws a [`View`] and answers with [`Action`]s; none touches the debugger itself.

pub mod breakpoints;
pub mod calls;
pub mod console;
pub mod disassembly;
pub mod drives;
mod field;
mod finding;
mod marks;
pub mod memory;
mod motion;
pub mod pixel;
pub mod profile;
pub mod registers;
mod rows;
pub mod screen;
pub mod source;
pub mod switches;

use std::sync::Arc;

use dhr_debugger::{Address, Command, SourceLine, View};
use dhr_disk::Drive;
use dhr_program::{Place, Program};

use crate::{dock::Tab, settings::Settings};

/// What a panel is given each frame.
pub struct Context<'a> {
    pub view: &'a View,
    pub out: &'a mut Vec<Action>,
}

impl Context<'_> {
    pub fn send(&mut self, command: Command) {
        self.out.push(Action::Debugger(command));
    }
}

/// What a panel asks for.
#[derive(Clone, Debug)]
pub enum Action {
    Debugger(Command),
    Joystick([u8; 2]),
    Button(usize, bool),

    /// These bring their panel to the front.
    ShowSource(SourceLine),
    ShowPlace(Arc<Program>, Place),
    ShowMemory(Address),
    ShowCode(u16),
    ShowPixel,

    /// These ask for a file.
    SaveSourceAs,
    InsertDisk(Drive),
    NewDisk(Drive),
    SaveDiskAs(Drive),

    /// Says for a moment that something was done.
    Notify(String),
    /// Says that something failed, until the message is dismissed.
    Complain(String),
    Quit,
}

impl Action {
    /// Shows code by its source, or in the disassembly if it has none.
    pub fn show(address: u16, source: Option<&SourceLine>) -> Self {
        source
            .cloned()
            .map_or(Self::ShowCode(address), Self::ShowSource)
    }
}

#[derive(Default)]
pub struct Panels {
    pub screen: screen::ScreenPanel,
    pub source: source::SourcePanel,
    pub disassembly: disassembly::DisassemblyPanel,
    pub registers: registers::RegistersPanel,
    pub switches: switches::SwitchesPanel,
    pub memory: memory::MemoryPanel,
    pub breakpoints: breakpoints::BreakpointsPanel,
    pub profile: profile::ProfilePanel,
    pub calls: calls::CallsPanel,
    pub console: console::ConsolePanel,
}

impl Panels {
    pub fn ui(
        &mut self,
        tab: Tab,
        ui: &mut egui::Ui,
        context: &mut Context,
        settings: &mut Settings,
    ) {
        match tab {
            Tab::Screen => self.screen.ui(ui, context, settings),
            Tab::Source => self.source.ui(ui, context),
            Tab::Disassembly => self.disassembly.ui(ui, context),
            Tab::Registers => self.registers.ui(ui, context),
            Tab::Switches => self.switches.ui(ui, context),
            Tab::Memory => self.memory.ui(ui, context),
            Tab::Breakpoints => self.breakpoints.ui(ui, context),
            Tab::Profile => self.profile.ui(ui, context),
            Tab::Calls => self.calls.ui(ui, context),
            Tab::Console => self.console.ui(ui, context),
            Tab::Pixel => pixel::ui(ui, context, &self.screen),
            Tab::Drives => drives::ui(ui, context),
        }
    }
}
