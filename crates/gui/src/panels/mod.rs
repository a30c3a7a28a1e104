//! The dockable panels. To add one, implement [`Panel`] in a new module, give it a row in [`PANELS`], and name it in
//! one of the layouts in `dock.rs`.

pub mod art;
pub mod breakpoints;
pub mod build;
pub mod calls;
pub mod console;
pub mod convert;
pub mod disassembly;
pub mod drives;
mod field;
mod finding;
pub mod graphics;
pub mod heat;
mod legend;
pub mod manual;
mod marks;
pub mod memory;
pub mod memory_map;
mod movement;
mod naming;
pub mod pixel;
pub mod profile;
mod refresh;
pub mod registers;
pub(crate) mod rows;
pub mod screen;
pub mod sound;
pub mod source;
pub mod switches;
pub mod symbols;
mod texture;
pub mod timeline;
pub mod variables;
pub mod watch;

use std::any::{Any, TypeId};

use crate::context::{Panel, Tab};

/// Every panel, in the order of the View menu.
pub static PANELS: &[Entry] = &[
    entry::<screen::ScreenPanel>(Tab::SCREEN, Group::Screen),
    entry::<source::SourcePanel>(Tab::SOURCE, Group::Code),
    entry::<disassembly::DisassemblyPanel>(Tab::DISASSEMBLY, Group::Code),
    entry::<art::ArtPanel>(art::TAB, Group::Art),
    entry::<convert::ConvertPanel>(convert::TAB, Group::Art),
    entry::<graphics::GraphicsPanel>(Tab("Graphics"), Group::Code),
    entry::<drives::DrivesPanel>(Tab::DRIVES, Group::Code),
    entry::<manual::ManualPanel>(Tab::MANUAL, Group::Code),
    entry::<registers::RegistersPanel>(Tab("Registers"), Group::Registers),
    entry::<switches::SwitchesPanel>(Tab("Switches"), Group::Switches),
    entry::<memory::MemoryPanel>(Tab::MEMORY, Group::Memory),
    entry::<watch::WatchPanel>(watch::TAB, Group::Memory),
    entry::<variables::VariablesPanel>(Tab("Variables"), Group::Memory),
    entry::<symbols::SymbolsPanel>(Tab("Symbols"), Group::Memory),
    entry::<memory_map::MemoryMapPanel>(Tab("Memory map"), Group::Memory),
    entry::<console::ConsolePanel>(Tab::CONSOLE, Group::Tools),
    entry::<pixel::PixelPanel>(Tab::PIXEL, Group::Tools),
    entry::<breakpoints::BreakpointsPanel>(Tab("Breakpoints"), Group::Tools),
    entry::<profile::ProfilePanel>(Tab("Profile"), Group::Tools),
    entry::<calls::CallsPanel>(Tab("Calls"), Group::Tools),
    entry::<sound::SoundPanel>(Tab("Sound"), Group::Tools),
    entry::<build::BuildPanel>(build::TAB, Group::Tools),
    entry::<timeline::TimelinePanel>(Tab("Timeline"), Group::Timing),
    entry::<heat::HeatPanel>(Tab("Heat map"), Group::Timing),
];

/// Panels of a like size. One that a layout lacks opens beside another of its group. The sizes are those at 1280 x 800.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Screen,
    /// About 580 x 400 or larger.
    Code,
    /// About 230 x 190.
    Registers,
    /// About 230 x 480.
    Switches,
    /// About 580 x 260.
    Memory,
    /// Below the screen, about 460 x 260.
    Tools,
    /// The large area of the Art layout, about 800 x 690.
    Art,
    /// Across the bottom of the Timing layout, about 1270 x 360.
    Timing,
}

pub struct Entry {
    pub tab: Tab,
    pub group: Group,
    new: fn() -> Box<dyn Panel>,
}

const fn entry<P: Panel + Default>(tab: Tab, group: Group) -> Entry {
    Entry {
        tab,
        group,
        new: || Box::new(P::default()),
    }
}

/// One of each panel, in the order of [`PANELS`].
pub struct Panels(Vec<Box<dyn Panel>>);

impl Default for Panels {
    fn default() -> Self {
        Self(PANELS.iter().map(|entry| (entry.new)()).collect())
    }
}

impl Panels {
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Tab, &mut dyn Panel)> {
        let tabs = PANELS.iter().map(|entry| entry.tab);
        tabs.zip(self.0.iter_mut().map(Box::as_mut))
    }

    pub fn by_tab(&mut self, wanted: Tab) -> Option<&mut dyn Panel> {
        let (_, panel) = self.iter_mut().find(|(tab, _)| *tab == wanted)?;
        Some(panel)
    }

    pub fn by_type(&mut self, wanted: TypeId) -> Option<&mut dyn Any> {
        let mut panels = self
            .0
            .iter_mut()
            .map(|panel| panel.as_mut() as &mut dyn Any);
        panels.find(|panel| (**panel).type_id() == wanted)
    }

    pub fn get<P: Panel>(&mut self) -> &mut P {
        let panel = self.by_type(TypeId::of::<P>());
        panel
            .and_then(|panel| panel.downcast_mut())
            .expect("every panel has a row in PANELS")
    }
}
