//! What each command does.

use std::sync::Arc;

use dhr_history::Input;
use dhr_machine::{Bank, Location, Registers};

use crate::{
    Address, Command, Debugger, Error, Register, Reply, Spot, Stop, Trigger, console,
    lap::Stopwatch, open::Request, profile::Profiler, refuse,
};

impl Debugger {
    pub fn execute(&mut self, command: Command) -> Result<Reply, Error> {
        match command {
            Command::Line(line) => match console::parse(&line, self)? {
                Some(command) => {
                    self.agenda.parser.interrupt();
                    return self.execute(command);
                }
                None => return self.monitor_line(&line),
            },
            Command::Paste(text) => return self.open(vec![Request::Paste(text)]),

            Command::Open(paths) => {
                return self.open(paths.into_iter().map(Request::File).collect());
            }
            Command::OpenBinary { path, address } => {
                return self.open(vec![Request::Binary(path, address)]);
            }
            Command::Demo(name) => return self.open(vec![Request::Demo(name)]),
            Command::Assemble { main, edited } => {
                return self.open(vec![Request::Source { main, edited }]);
            }
            Command::Symbols(path) => return self.open(vec![Request::Symbols(path)]),
            Command::Roms(paths) => return self.use_roms(&paths),
            Command::Reload => return self.reload(),
            Command::Restart => return self.restart(),

            Command::Run(goal) => return self.begin_run(&goal),
            Command::Pause => {
                let reply = self.stop(Stop::Done);
                self.flush_disks();
                return Ok(reply);
            }
            Command::Back(count) => return Ok(self.begin_back(count)),
            Command::BackOver => return Ok(self.begin_back_over()),
            Command::BackOut => return self.begin_back_out(),
            Command::Rewind => return Ok(self.begin_rewind()),
            Command::Seek(cycle) => return Ok(self.begin_seek(cycle)),
            Command::Who(subject) => return Ok(self.begin_who(subject)),

            Command::Set(changes) => {
                let edit = |registers, &(register, value): &(Register, u16)| {
                    register.with(registers, value)
                };
                self.apply(Input::Registers(
                    changes.iter().fold(self.machine().registers(), edit),
                ));
            }
            Command::Poke { at, bytes } => self.poke(at, &bytes)?,
            Command::Load { path, at } => {
                let bytes = dhr_host::read(&path, dhr_host::MEGABYTE)?;
                check_fit(at, &bytes)?;
                self.load(at, &bytes);
            }
            Command::SetSwitch(switch, on) => self.apply(Input::Switch(switch, on)),
            Command::Type(keys) => self.apply(Input::Type(keys)),
            Command::KeyDown(key) => self.apply(Input::KeyDown(key)),
            // The key that took the user into the past must not cost them the future when it comes up.
            Command::KeyUp if self.history.is_in_the_past() => {}
            Command::KeyUp => self.apply(Input::KeyUp),
            Command::Button { number, down } => self.apply(Input::Button(number, down)),
            Command::Release => (0..2).for_each(|number| self.apply(Input::Button(number, false))),
            Command::Joystick { x, y } => self.apply(Input::Joystick(x, y)),
            Command::Reset => self.apply(Input::Reset),
            Command::PowerCycle => {
                self.move_boot_disk();
                self.apply(Input::PowerCycle);
            }

            Command::Insert(drive, path) => self.insert_file(drive, &path)?,
            Command::InsertBlank(drive, path) => self.insert_blank(drive, &path)?,
            Command::Eject { drive, discard } => self.eject(drive, discard)?,
            Command::WriteProtect(drive, protected) => {
                self.apply(Input::WriteProtect(drive, protected))
            }
            Command::SaveDiskAs(drive, path) => self.save_disk_as(drive, &path)?,

            Command::Break(trigger) => return Ok(self.add_breakpoint(trigger)),
            Command::ToggleBreak(spot) if !self.breakpoints.delete_at(&spot, &self.symbols) => {
                self.check_spot(&spot)?;
                return Ok(self.add_breakpoint(Trigger::Execute(spot, None)));
            }
            Command::ToggleBreak(_) => self.refresh_marks(),
            Command::Enable { id, enabled } => self
                .breakpoints
                .enable(id, enabled)
                .map(|()| self.refresh_marks())?,
            Command::SetCondition { id, condition } => {
                self.breakpoints.set_condition(id, condition)?
            }
            Command::Delete(id) => self.breakpoints.delete(id).map(|()| self.refresh_marks())?,
            Command::SetLap(spot) => {
                spot.iter().try_for_each(|spot| self.check_spot(spot))?;
                self.set_lap(spot);
            }
            Command::SetProfiling(on) => {
                self.profiler = on.then(|| Profiler::new(self.history.cycles()))
            }

            Command::Show(query) => return self.answer(query),
            Command::Write(output, path) => return self.write(&output, &path),
            Command::Record(path) => return self.record(path),
        }
        Ok(Reply::Done)
    }

    fn add_breakpoint(&mut self, trigger: Trigger) -> Reply {
        let added = self.breakpoints.add(trigger, &self.symbols);
        self.refresh_marks();
        Reply::Added(added)
    }

    pub(crate) fn check_spot(&self, spot: &Spot) -> Result<(), Error> {
        if self.symbols.sites(spot).is_empty() {
            refuse!("the program has no code at or after {spot}");
        }
        Ok(())
    }

    pub(crate) fn set_lap(&mut self, spot: Option<Spot>) {
        self.stopwatch = spot.map(|spot| Stopwatch::new(spot, &self.symbols, self.machine()));
        self.refresh_marks();
    }

    /// An edit, which leaves a program its labels and lines.
    fn poke(&mut self, at: Address, bytes: &[u8]) -> Result<(), Error> {
        check_fit(at, bytes)?;
        for address in (at.offset..=u16::MAX).take(bytes.len()) {
            if self.symbols.covers(address)
                && at.with_offset(address).for_writing(self.machine()).bank() == Bank::Main
            {
                Arc::make_mut(&mut self.symbols).note_edit(address);
            }
        }
        self.store(at, bytes);
        Ok(())
    }

    pub(crate) fn store(&mut self, at: Address, bytes: &[u8]) {
        let places =
            (at.offset..=u16::MAX).map(|offset| at.with_offset(offset).for_writing(self.machine()));
        // The soft switches are no part of a bank, so loading a whole one must not flip them.
        let is_meant = |(place, _): &(Location, u8)| at.bank.is_none() || place.is_ram();
        let stores: Vec<_> = places.zip(bytes.iter().copied()).filter(is_meant).collect();
        if let Some((rom, _)) = stores
            .iter()
            .find(|(at, _)| at.address() >= 0xD000 && !at.is_ram())
        {
            let address = rom.address();
            self.notices.push(format!(
                "${address:04X} is ROM at present; main/{address:04X} names the RAM under it"
            ));
        }
        self.apply(Input::Store(stores));
    }
}

fn check_fit(at: Address, bytes: &[u8]) -> Result<(), Error> {
    if usize::from(at.offset) + bytes.len() > 0x10000 {
        refuse!("{} bytes at {at} would pass $FFFF", bytes.len());
    }
    Ok(())
}

impl Register {
    pub fn get(self, registers: Registers) -> u16 {
        match self {
            Self::Pc => registers.pc,
            Self::A => registers.a.into(),
            Self::X => registers.x.into(),
            Self::Y => registers.y.into(),
            Self::S => registers.s.into(),
            Self::P => registers.p.into(),
        }
    }

    fn with(self, mut registers: Registers, value: u16) -> Registers {
        match self {
            Self::Pc => registers.pc = value,
            Self::A => registers.a = value as u8,
            Self::X => registers.x = value as u8,
            Self::Y => registers.y = value as u8,
            Self::S => registers.s = value as u8,
            Self::P => registers.p = value as u8,
        }
        registers
    }
}
