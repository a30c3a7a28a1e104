//! The debugger and the parts around it, and which of them each command goes to.

mod opening;
mod writing;

use std::{collections::BTreeSet, path::PathBuf, sync::Arc};

use dhr_debugger::{
    Activity, Address, BreakOptions, Breakpoints, Debugger, Disassembled, Input, Motion, Outcome,
    Position, Stop, Trigger,
};
use dhr_diskfile::ImageHost;
use dhr_host::{Host, MEGABYTE};
use dhr_machine::{Config, Frame, MouseInput};
use dhr_opcodes::Instruction;

use crate::{
    capture::Capture,
    command::Command,
    console::{Console, Describe, Parsed},
    drives::{Drives, FolderPace, Save},
    error::{Error, refuse},
    load::Loader,
    open::{Project, Request},
    query,
    reply::{Notice, Notices, Reply},
    system::System,
    view::View,
};

const TRACE_IN_VIEW: usize = 200;

pub struct Session {
    pub debugger: Debugger,
    /// Gives the date and time that a clock card starts from, in place of the configured one.
    pub read_date: Option<fn() -> chrono::NaiveDateTime>,
    system: System,
    prodos_disk: Option<PathBuf>,
    project: Project,
    loader: Loader,
    console: Console,
    pub(crate) drives: Drives,
    folder_pace: FolderPace,
    pub(crate) capture: Capture,
    pub(crate) notices: Notices,
    /// How recordings look.
    pub(crate) look: dhr_ntsc::Settings,
    /// Files that no output may replace, beyond those that are open.
    spared: BTreeSet<PathBuf>,
    /// Files that this session wrote, and so may write again after reading them.
    written: BTreeSet<PathBuf>,
}

impl Session {
    /// On the built-in firmware, about to enter the Monitor.
    pub fn new(config: Config) -> Self {
        let system = System::new(config);
        Self {
            debugger: Debugger::new(system.initialised()),
            read_date: None,
            system,
            prodos_disk: None,
            project: Project::new(Arc::new(ImageHost::default())),
            loader: Loader::default(),
            console: Console::default(),
            drives: Drives::default(),
            folder_pace: FolderPace::default(),
            capture: Capture::default(),
            notices: Notices::default(),
            look: dhr_ntsc::Settings::default(),
            spared: BTreeSet::new(),
            written: BTreeSet::new(),
        }
    }

    /// `None` if it has begun a motion, which [`Self::advance`] carries on.
    pub(crate) fn execute(&mut self, command: Command) -> Result<Option<Reply>, Error> {
        let (branches, symbols) = (self.debugger.branches(), self.debugger.symbols().clone());
        let was_in_the_past = self.debugger.history().is_in_the_past();
        let result = self.dispatch(command);
        if was_in_the_past && self.debugger.branches() != branches {
            self.drives.forget_future(self.debugger.debuggee());
        }
        if !Arc::ptr_eq(&symbols, self.debugger.symbols()) {
            self.after_new_symbols();
        }
        result
    }

    #[expect(clippy::too_many_lines, reason = "one short arm for each command")]
    fn dispatch(&mut self, command: Command) -> Result<Option<Reply>, Error> {
        let Self {
            debugger,
            drives,
            notices,
            ..
        } = self;
        match command {
            Command::Line(line) => {
                return match self.console.parse(&line, debugger)? {
                    Parsed::Command(command) => self.dispatch(command),
                    Parsed::Monitor(steps) => {
                        Ok(self.with_loader(|loader, target| loader.enter(steps, target)))
                    }
                };
            }
            Command::Paste(text) => return self.open(vec![Request::Paste(text.into())], false),
            Command::Open(paths) => return self.open_files(paths),
            Command::OpenBinary { path, address } => {
                return self.open(vec![Request::Binary { path, address }], false);
            }
            Command::Demo(name) => return self.open(vec![Request::Demo(name)], false),
            Command::ShowPicture { name, picture } => {
                return self.open(vec![Request::Picture { name, picture }], false);
            }
            Command::Assemble { main, edited } => {
                return self.open(vec![Request::Source { main, edited }], false);
            }
            Command::Symbols(path) => return self.open(vec![Request::Symbols(path)], false),
            Command::Roms(paths) => {
                let system = self.system.clone().with_built_in_roms().with_roms(&paths)?;
                self.spared.extend(paths);
                return self.restart_on(system, Vec::new());
            }
            Command::Configure(config) => {
                return self.restart_on(self.system.clone().with_config(config), Vec::new());
            }
            Command::ProDos(path) => return self.use_prodos(path),
            Command::Built(build) => return self.after_build(&build),
            Command::Reload => return self.reload(),
            Command::Restart => return self.restart_on(self.system.clone(), Vec::new()),

            Command::Move(motion) => {
                if !matches!(motion, Motion::Run(_) | Motion::Who(_)) {
                    drives.save(Save::All, debugger, notices);
                }
                if matches!(motion, Motion::Run(_)) {
                    self.folder_pace
                        .when_rested(|| drives.refresh_folders(debugger, notices));
                }
                debugger.start(&motion)?;
                return Ok(None);
            }
            Command::Pause => {
                debugger.stop(Stop::Paused);
                return Ok(Some(Reply::Stopped(Stop::Paused)));
            }

            // The key that took the user into the past must not cost them the future when it comes up.
            Command::Input(Input::KeyUp) if debugger.history().is_in_the_past() => {}
            Command::Input(input) => debugger.apply(input),
            Command::Release => {
                for number in 0..2 {
                    debugger.apply(Input::Button {
                        number,
                        down: false,
                    });
                }
                debugger.apply(Input::Mouse(MouseInput::Button { down: false }));
                debugger.apply(Input::KeyUp);
            }
            Command::Set(changes) => {
                let mut registers = debugger.machine().registers();
                for (register, value) in changes {
                    register.set(&mut registers, value);
                }
                debugger.apply(Input::Registers(registers));
            }
            Command::Poke { at, bytes } => {
                check_fit(at, &bytes)?;
                notices.warn_of_rom(debugger.store(at, &bytes));
            }
            Command::Patch { at, bytes } => return patch(at, bytes, debugger).map(Some),
            Command::Label { address, name } => debugger.set_label(address, name.as_deref())?,
            Command::Load { path, at } => {
                let bytes = ImageHost::default().read(&path, MEGABYTE)?;
                check_fit(at, &bytes)?;
                notices.warn_of_rom(debugger.load(at, &bytes));
                self.spare(&path);
            }

            Command::Insert(drive, path) => drives.insert_file(drive, &path, debugger, notices)?,
            Command::InsertBlank(drive, path) => {
                drives.insert_blank(drive, &path, debugger, notices)?;
            }
            Command::Eject { drive, discard } => drives.eject(drive, discard, debugger, notices)?,
            Command::WriteProtect(drive, protected) => {
                drives.protect(drive, protected, debugger)?;
            }
            Command::ChangeDisk(drive, change) => {
                drives.change(drive, &change, debugger, notices)?;
            }
            Command::SaveDiskAs(drive, to) => {
                let outputs = self.outputs(&[]).forced(to.force);
                self.drives
                    .save_as(drive, &to.path, outputs, self.debugger.debuggee())?;
            }

            Command::Break(trigger, options) => {
                let added = debugger.add_breakpoint(trigger, options)?;
                if added.trigger == Trigger::UnwrittenRead {
                    notices.warn_if_writes_are_unknown(debugger);
                }
                return Ok(Some(Reply::Added(added)));
            }
            Command::ToggleBreak(position) => {
                return toggle_breakpoint(position, debugger).map(Some);
            }
            Command::Enable { id, enabled } => {
                debugger.edit_breakpoints(|all| all.enable(id, enabled))?;
            }
            Command::SetBreakOptions { id, options } => {
                debugger.edit_breakpoints(|all| all.set_options(id, options))?;
            }
            Command::Delete(Some(id)) => debugger.edit_breakpoints(|all| all.delete(id))?,
            Command::Delete(None) => debugger.edit_breakpoints(Breakpoints::delete_all),
            Command::Display(expression) => {
                debugger.watch_list().add(expression)?;
                let added = (1..).zip(debugger.watches()).last();
                return Ok(Some(Reply::Watches(Vec::from_iter(added))));
            }
            Command::SetFormat { number, format } => {
                debugger.watch_list().set_format(number, format)?;
            }
            Command::Undisplay(Some(number)) => debugger.watch_list().remove(number)?,
            Command::Undisplay(None) => debugger.watch_list().clear(),
            Command::SetLap(position) => debugger.set_lap(position)?,
            Command::SetProfiling(is_on) => debugger.set_profiling(is_on),

            Command::Show(query) => return query::answer(query, debugger).map(Some),
            Command::Write(output, to) => return self.write(&output, to).map(Some),
            Command::Record(to) => return self.record(to).map(Some),
            Command::SaveAll => {
                let recordings = self.save_recordings(None);
                self.save_disks()?;
                recordings?;
            }
        }
        Ok(Some(Reply::Done))
    }

    /// Carries on the motion that is under way, for about `cycles` if it is a run. Gives a reply when it has ended.
    pub(crate) fn advance(&mut self, cycles: u64) -> Option<Reply> {
        let outcome = self
            .debugger
            .advance(cycles, &mut self.capture.instruments());
        if let log = self.debugger.take_log()
            && !log.is_empty()
        {
            self.notices.0.push(Notice::Log(log));
        }
        if let Some(limit) = self.capture.reached_limit() {
            self.notices
                .warn(format!("the recording has reached its limit of {limit}"));
            if let Err(error) = self.save_recordings(None) {
                self.notices.warn(error.to_string());
                self.capture.end_recordings();
            }
        }
        match outcome? {
            Outcome::Found(finding) => Some(Reply::Who(finding)),
            Outcome::Stopped(stop) => {
                let symbols = self.debugger.symbols().clone();
                let reply = self.with_loader(|loader, target| loader.after_stop(stop, target));
                if !Arc::ptr_eq(&symbols, self.debugger.symbols()) {
                    self.after_new_symbols();
                }
                reply
            }
        }
    }

    fn after_new_symbols(&mut self) {
        if self.debugger.symbols().programs().next().is_none() && !self.loader.is_waiting() {
            self.project.forget_source();
        }
        for lost in self.debugger.edit_breakpoints(Breakpoints::take_newly_lost) {
            self.notices.warn(format!("Breakpoint {}", lost.describe()));
        }
    }

    pub fn view(&mut self) -> View {
        self.debugger.refresh_basic();
        let (lap, profile) = (self.debugger.lap(), self.debugger.profile());
        let watches = self.debugger.watches();
        let debugger = &self.debugger;
        let activity = debugger.activity();
        let is_stopped = matches!(activity, Activity::Stopped(_));
        View {
            machine: debugger.machine().clone().into(),
            frame: debugger.with_frame(Frame::clone),
            activity,
            symbols: debugger.symbols().clone(),
            source: debugger.next().source,
            language: debugger.language(),
            title: self.project.title.clone(),
            opened: self
                .project
                .requests()
                .iter()
                .filter_map(Request::name_to_open)
                .collect(),
            pastes: (self.project.requests().iter())
                .filter_map(Request::pasted_text)
                .collect(),
            has_dump: !self.loader.loaded.is_empty(),
            program: self.project.program(),
            prodos: self.prodos_disk.clone(),
            main_source: self.project.main_source.clone(),
            diagnostics: self.project.diagnostics.clone(),
            breakpoints: debugger.breakpoints().listed(debugger.machine().cycles()),
            watches,
            lap,
            profile,
            history: debugger.history().span(),
            calls: debugger.calls(),
            trace: if is_stopped {
                debugger.trace(TRACE_IN_VIEW)
            } else {
                Vec::new()
            },
            finding: debugger.finding().cloned(),
            drives: self.drives.status(debugger.debuggee()),
            recording: self.capture.is_recording_animation(),
        }
    }
}

fn check_fit(at: Address, bytes: &[u8]) -> Result<(), Error> {
    if usize::from(at.offset) + bytes.len() > 0x10000 {
        refuse!("{} bytes at {at} would pass $FFFF", bytes.len());
    }
    Ok(())
}

/// The bytes go where the CPU would fetch them from, even if its own stores would go to another bank.
fn patch(at: Address, bytes: Vec<u8>, debugger: &mut Debugger) -> Result<Reply, Error> {
    check_fit(at, &bytes)?;
    let places =
        (at.offset..=u16::MAX).map(|offset| at.with_offset(offset).for_reading(debugger.machine()));
    let stores: Vec<_> = places.zip(bytes.iter().copied()).collect();
    if let Some((place, _)) = stores.iter().find(|(place, _)| !place.is_ram()) {
        refuse!("{place} is not RAM, so it cannot be changed");
    }
    debugger.apply(Input::Store(stores));
    let instruction = Instruction::decode(at.offset, |offset| {
        at.with_offset(offset).peek(debugger.machine())
    });
    Ok(Reply::Patched {
        address: at.offset,
        code: (instruction.bytes() == bytes)
            .then(|| Disassembled::new(instruction, debugger.symbols())),
        bytes,
    })
}

fn toggle_breakpoint(position: Position, debugger: &mut Debugger) -> Result<Reply, Error> {
    let ids = debugger.breakpoints().at(&position, debugger.symbols());
    if ids.is_empty() {
        return Ok(Reply::Added(debugger.add_breakpoint(
            Trigger::Execute(position),
            BreakOptions::default(),
        )?));
    }
    for id in ids {
        debugger.edit_breakpoints(|all| all.delete(id))?;
    }
    Ok(Reply::Done)
}
