//! Putting what was read into the machine. Nothing here can fail.

use dhr_history::{History, Input, State};
use dhr_machine::{Bank, Machine, Page, Switch};
use dhr_merlin::Assembly;
use dhr_monitor::{Action, Step};

use super::{Content, firmware};
use crate::{Address, Debugger, Stop, Symbols, profile::Profiler};

/// A comment that names a source's lap marker.
const LAP_COMMENT: &str = "* Lap:";
const HIMEM: u16 = 0x73;
const USUAL_HIMEM: u16 = 0x9600;
const HIGHEST_HIMEM: u16 = 0xBF00;

impl Debugger {
    pub(crate) fn install(&mut self, content: Content) {
        match content {
            Content::Dump(steps) => {
                let stored = |step: &Step| {
                    if let Action::Store { bytes, .. } = &step.action {
                        bytes.len()
                    } else {
                        0
                    }
                };
                match steps.iter().map(stored).sum() {
                    0 => {}
                    count => self.agenda.say(format_args!("Stored {count} bytes.")),
                }
                self.agenda.do_next(steps);
            }
            Content::Source(assembly) => self.install_source(assembly),
            Content::Binary { address, bytes } => {
                self.enter_monitor();
                // As under an operating system: cc65's programs put their stack there.
                let top = if usize::from(address) + bytes.len() <= usize::from(USUAL_HIMEM) {
                    USUAL_HIMEM
                } else {
                    HIGHEST_HIMEM
                };
                self.store(in_main(HIMEM), &top.to_le_bytes());
                self.load(in_main(address), &bytes);
                self.start_program(address, bytes.len());
            }
            Content::Picture(bytes) => {
                self.enter_monitor();
                self.apply(Input::Store(
                    Page::One.picture_locations().zip(bytes).collect(),
                ));
                self.show_mode(&[Switch::Hires, Switch::Col80, Switch::Dhires]);
            }
            Content::Disk { file, disk, boots } => {
                if boots {
                    let mut state = firmware::state_of(Machine::new(self.session.roms.clone()));
                    state.stops_at_brk = false;
                    self.replace_machine(state);
                    self.agenda
                        .start(format!("Booting {}.", crate::file_name(file.path())));
                }
                self.insert_where_free(file, disk);
            }
            Content::Snapshot(snapshot) => {
                let mut state = firmware::state_of(snapshot.machine);
                (state.stops_at_brk, state.pending_calls) = (snapshot.stops_at_brk, snapshot.calls);
                self.drives.adopt(&mut state, snapshot.disk_names);
                // The program is probably the one that is open, and its source shows only where its bytes are.
                let symbols = self.symbols.moved_to(&state);
                self.begin_history(state);
                self.set_symbols(symbols);
                self.agenda.start("Restored the snapshot.".into());
            }
            Content::Symbols(program) => {
                let (labels, files) = (program.symbols.len(), program.files.len());
                self.agenda.say(format_args!(
                    "Attached symbols (labels: {labels}, source files: {files})."
                ));
                let mut symbols = Symbols::clone(&self.symbols);
                symbols.add(program, None);
                self.set_symbols(symbols);
            }
        }
    }

    fn install_source(&mut self, assembly: Assembly) {
        let Assembly {
            program,
            origin,
            warnings,
            ..
        } = assembly;
        self.notices
            .extend(warnings.iter().map(ToString::to_string));
        self.start_afresh(self.session.initialised());
        for block in program.blocks().iter().filter(|block| !block.is_later) {
            let bank = match block.bank {
                dhr_program::Bank::Main => Bank::Main,
                dhr_program::Bank::Aux => Bank::Aux,
                dhr_program::Bank::Main1 => Bank::Main1,
            };
            let address = Address {
                bank: Some(bank),
                offset: block.address,
            };
            self.store(address, block.bytes);
        }
        self.start_program(origin, program.bytes.len());
        self.session.output = Some(program.clone());
        self.session.main_source = program.files.first().cloned();

        let marked = program.files.first().and_then(|main| {
            main.text
                .lines()
                .find_map(|line| line.strip_prefix(LAP_COMMENT))
        });
        let (marked, loaded) = (
            marked.map(String::from),
            usize::from(origin)..usize::from(origin) + program.bytes.len(),
        );
        let mut symbols = Symbols::clone(&self.symbols);
        symbols.add(program, Some(loaded));
        self.set_symbols(symbols);
        if self
            .stopwatch
            .as_ref()
            .is_none_or(|stopwatch| stopwatch.sites.is_empty())
        {
            self.set_lap(marked.and_then(|label| self.symbols.spot(&label).ok()));
        }
    }

    fn start_program(&mut self, address: u16, size: usize) {
        self.go(if address >= 0xD000 {
            in_main(address)
        } else {
            address.into()
        });
        self.agenda
            .start(format!("Loaded {size} bytes at ${address:04X}."));
    }

    /// Turns on these display switches, and the others off.
    pub(super) fn show_mode(&mut self, on: &[Switch]) {
        use Switch::{Col80, Dhires, Hires, Mixed, Page2, Store80, Text};
        for switch in [Text, Mixed, Page2, Hires, Col80, Dhires, Store80] {
            self.apply(Input::Switch(switch, on.contains(&switch)));
        }
    }

    /// The program has been overwritten, so there is nothing left to rebuild.
    pub(crate) fn forget_program(&mut self) {
        if self.session.output.take().is_some() {
            (self.session.main_source, self.session.diagnostics) = Default::default();
            self.session.forget_source();
        }
    }

    /// Starts again from `state`, with the disks still in their drives.
    pub(super) fn start_afresh(&mut self, mut state: State) {
        self.drives.carry_over(&self.history, &mut state);
        self.replace_machine(state);
    }

    fn replace_machine(&mut self, state: State) {
        let symbols = Symbols::for_machine(&state);
        self.begin_history(state);
        self.set_symbols(symbols);
        self.session.output = None;
    }

    fn begin_history(&mut self, mut state: State) {
        self.stop(Stop::Done);
        self.agenda.abandon();
        self.drives.begin_history(&mut state);
        self.history = History::new(state);
        (self.watch.scanner, self.finding) = (None, None);
        self.profiler = self
            .profiler
            .take()
            .map(|_| Profiler::new(self.history.cycles()));
    }
}

fn in_main(offset: u16) -> Address {
    Address {
        bank: Some(Bank::Main),
        offset,
    }
}
