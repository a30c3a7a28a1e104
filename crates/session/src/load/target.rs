//! Putting one program, picture or machine in place.

use dhr_debugger::{Address, Debuggee, Debugger, Input, Stop, Symbols};
use dhr_disk::BootDisk;
use dhr_machine::{Page, Switch};
use dhr_merlin::Assembly;
use dhr_picture::{Picture, Resolution};
use dhr_prodos::needs;
use dhr_program::{Block, Program};

use crate::{
    basic::BasicProgram,
    drives::Drives,
    error::Error,
    prodos,
    reply::{Notice, Notices},
    system::System,
};

/// A comment that names a source's lap marker.
const LAP_COMMENT: &str = "* Lap:";
/// Where an operating system says that free memory ends, and what it says there. cc65's programs put their stack there.
const HIMEM: u16 = 0x73;
const USUAL_HIMEM: u16 = 0x9600;
const HIGHEST_HIMEM: u16 = 0xBF00;

/// The parts of the session that loading changes.
pub(crate) struct Target<'a> {
    pub debugger: &'a mut Debugger,
    pub drives: &'a mut Drives,
    pub system: &'a System,
    pub notices: &'a mut Notices,
}

pub(super) fn first_part_size(program: &Program) -> usize {
    let blocks = program.blocks();
    blocks.first().map_or(0, |block| block.bytes.len())
}

impl Target<'_> {
    /// Starts again from `debuggee`, with the user's disks still in their drives.
    pub fn start_afresh(&mut self, debuggee: Debuggee) {
        self.drives.eject_temporary(self.debugger);
        self.carry_disks_into(debuggee);
    }

    fn carry_disks_into(&mut self, mut debuggee: Debuggee) {
        self.drives
            .carry_over(self.debugger.debuggee(), &mut debuggee);
        self.replace_machine(debuggee);
    }

    pub(super) fn replace_machine(&mut self, debuggee: Debuggee) {
        let symbols = Symbols::new(debuggee.firmware);
        self.debugger.restart(debuggee, symbols);
    }

    pub fn load(&mut self, at: Address, bytes: &[u8]) {
        self.notices.warn_of_rom(self.debugger.load(at, bytes));
    }

    /// A card that the last program left interrupting would call a handler that may be overwritten.
    pub(super) fn end_interrupts(&mut self) {
        if self.debugger.machine().slots().interrupt_at().is_some() {
            self.debugger.apply(Input::Reset);
        }
    }

    pub(super) fn go(&mut self, address: Address) {
        self.debugger.select_bank(address);
        self.debugger.apply(Input::Go(address.offset));
    }

    /// For a program that ends at `end`.
    pub(super) fn set_himem(&mut self, end: usize) {
        let himem = if end <= usize::from(USUAL_HIMEM) {
            USUAL_HIMEM
        } else {
            HIGHEST_HIMEM
        };
        self.debugger
            .store(Address::in_main(HIMEM), &himem.to_le_bytes());
    }

    /// Speaks up for a program that would fail without a word.
    pub(super) fn advise_prodos(&mut self, program: &Block) {
        if self.system.prodos.is_none() && needs::prodos(program) {
            self.notices.0.push(Notice::NeedsProDos(
                "This program uses files or the mouse through ProDOS.",
            ));
        }
    }

    pub(super) fn install_source(&mut self, assembly: &Assembly) {
        let program = &assembly.program;
        self.notices
            .0
            .extend(assembly.warnings.iter().cloned().map(Notice::Diagnostic));
        for block in program.blocks().iter().filter(|block| !block.is_later) {
            self.advise_prodos(block);
            self.store_block(block);
        }
        if program.has_several_parts() {
            self.give_own_disk(program);
        }
        let debugger = &mut *self.debugger;
        let start = usize::from(assembly.origin);
        let size = first_part_size(program);
        debugger.set_symbols(
            debugger
                .symbols()
                .with_program(program.clone(), Some(start..start + size)),
        );

        if debugger.lap().is_none() {
            let mut lines = program
                .files
                .iter()
                .take(1)
                .flat_map(|main| main.text.lines());
            let label = lines.find_map(|line| line.strip_prefix(LAP_COMMENT));
            _ = debugger.set_lap(label.and_then(|label| debugger.symbols().position(label).ok()));
        }
    }

    pub(super) fn start_prodos(
        &mut self,
        starter: &mut prodos::Starter,
        start: prodos::Start,
    ) -> Result<(), Error> {
        let Some(prodos) = &self.system.prodos else {
            return Ok(());
        };
        let debuggee = starter.boot(
            start,
            prodos,
            self.system,
            self.drives,
            self.debugger,
            self.notices,
        )?;
        self.carry_disks_into(debuggee);
        Ok(())
    }

    pub(super) fn install_basic(&mut self, program: BasicProgram, has_prodos_just_started: bool) {
        self.notices
            .0
            .extend(program.warnings().into_iter().map(Notice::Diagnostic));
        let can_join = program.can_join(self.debugger.debuggee());
        if can_join && has_prodos_just_started {
            self.carry_disks_into(program.started_on(self.debugger.machine().clone()));
        } else if can_join {
            self.debugger.stop(Stop::Done);
            program.join(self.debugger);
        } else {
            if needs::disk_commands(&program.file.text) {
                let need = "This program gives commands to DOS or ProDOS.";
                self.notices.0.push(match self.system.prodos {
                    None => Notice::NeedsProDos(need),
                    Some(_) => Notice::Warning(format!("{need} It starts without either.")),
                });
            }
            self.start_afresh(program.started(self.system));
        }
        program.attach(self.debugger);
    }

    fn store_block(&mut self, block: &Block) {
        let address = Address::in_bank(block.bank, block.address);
        self.debugger.store(address, block.bytes);
    }

    /// Leaves the loader and the disk as booting would, so that the program can load and save its parts.
    fn give_own_disk(&mut self, program: &Program) {
        match BootDisk::new(dhr_bundle::BOOT_LOADER, &[program.blocks()]) {
            Ok(built) => {
                self.store_block(&built.resident_loader());
                self.drives
                    .insert_built(built.disk(), self.debugger, self.notices);
            }
            Err(cause) => self
                .notices
                .warn(format!("no part can be loaded or saved: {cause}")),
        }
    }

    pub(super) fn show_picture(&mut self, picture: &Picture) {
        let file = picture.file();
        // A plain hi-res picture is only the second, main-memory, half of a page.
        let is_double = picture.resolution() == Resolution::Double;
        let locations = Page::One
            .picture_locations()
            .skip(if is_double { 0 } else { file.len() });
        self.debugger
            .apply(Input::Store(locations.zip(file.iter().copied()).collect()));
        self.show_mode(if is_double {
            &[Switch::Hires, Switch::Col80, Switch::Dhires]
        } else {
            &[Switch::Hires]
        });
    }

    /// Turns on these display switches, and the others off.
    pub fn show_mode(&mut self, on: &[Switch]) {
        use Switch::{Col80, Dhires, Hires, Mixed, Page2, Store80, Text};
        for switch in [Text, Mixed, Page2, Hires, Col80, Dhires, Store80] {
            self.debugger
                .apply(Input::Switch(switch, on.contains(&switch)));
        }
    }
}
