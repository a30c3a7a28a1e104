//! Reading a BASIC program, and putting it into the machine at once rather than typing it.

use std::path::Path;

use dhr_applesoft::{
    Listed, from_bytes,
    interpreter::{COLD_START, HIMEM, PRGEND, PROMPT, RUN, STATEMENT, TXTTAB, VARTAB},
    to_bytes, to_text,
};
use dhr_debugger::{Address, Debuggee, Debugger, Input, Position, basic};
use dhr_host::Kind;
use dhr_machine::{Bank, Location, Machine, Registers};
use dhr_merlin::{Diagnostic, Diagnostics, Severity};
use dhr_program::SourceFile;

use crate::{
    error::{Error, refuse},
    system::{System, debuggee_of, run_to, run_until},
};

const FIRST_ADDRESS: usize = 0x801;
const RAM_END: usize = 0xC000;

/// An export replaces only an earlier one, which is told from a person's listing by its exact spacing.
pub(crate) const LISTING: Kind = Kind::text("a listing that was exported", |text| {
    let Ok(listed) = dhr_applesoft::parse(text) else {
        return false;
    };
    let lines: Vec<_> = listed.into_iter().map(|listed| listed.line).collect();
    to_text(&lines) == text
});

pub(crate) struct BasicProgram {
    pub file: SourceFile,
    lines: Vec<Listed>,
}

impl BasicProgram {
    pub fn from_text(file: SourceFile) -> Result<Self, Error> {
        let lines = dhr_applesoft::parse(&file.text).map_err(|mistake| {
            Diagnostics::from(Diagnostic::at(
                &file,
                mistake.row,
                Severity::Error,
                mistake.message,
            ))
        })?;
        let program = Self { file, lines };
        if program.lines.is_empty() {
            return Err(Error::in_file(
                &program.file.path,
                "there is no BASIC line in it",
            ));
        }
        if FIRST_ADDRESS + program.size() > RAM_END {
            return Err(Error::in_file(
                &program.file.path,
                format!("its {} bytes do not fit in memory", program.size()),
            ));
        }
        Ok(program)
    }

    /// A tokenised file is shown as a listing, which has no file of its own. `None` if it is not one.
    pub fn from_tokens(path: &Path, bytes: &[u8]) -> Option<Self> {
        // DOS 3.3 puts the length first.
        let mut candidates = [Some(bytes), bytes.get(2..)].into_iter().flatten();
        let lines = candidates.find_map(|bytes| {
            let lines = from_bytes(bytes.iter().copied())?;
            let is_in_order = lines.is_sorted_by_key(|line| line.number);
            let last_is_ended = bytes.get(
                lines
                    .iter()
                    .map(dhr_applesoft::Line::size)
                    .sum::<usize>()
                    .checked_sub(1)?,
            ) == Some(&0);
            (is_in_order && last_is_ended && bytes[1] < 0xC0).then_some(lines)
        })?;
        let name = path.file_name()?.to_string_lossy();
        let stem = name.split(['#', '.']).next()?;
        let file = SourceFile {
            path: format!("{stem}.bas").into(),
            built_in: true,
            text: to_text(&lines).into(),
        };
        let listed = (1..).zip(lines).map(|(row, line)| Listed {
            row,
            line,
            replaces: None,
        });
        Some(Self {
            file,
            lines: listed.collect(),
        })
    }

    pub fn size(&self) -> usize {
        self.lines
            .iter()
            .map(|listed| listed.line.size())
            .sum::<usize>()
            + 2
    }

    /// One for each line that has taken the place of another with its number.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let warning = |listed: &Listed| {
            let message = format!(
                "this replaces line {} of the file, which has the same number",
                listed.replaces?
            );
            Some(Diagnostic::at(
                &self.file,
                listed.row,
                Severity::Warning,
                message,
            ))
        };
        self.lines.iter().filter_map(warning).collect()
    }

    /// What to store for the interpreter to find the program, as addresses and bytes.
    fn stores(&self, machine: &Machine) -> [(u16, Vec<u8>); 3] {
        let start = basic::memory(machine).word(TXTTAB);
        let lines: Vec<_> = self
            .lines
            .iter()
            .map(|listed| listed.line.clone())
            .collect();
        let end = start.wrapping_add(self.size() as u16).to_le_bytes();
        [
            (start, to_bytes(&lines, start)),
            (VARTAB, end.into()),
            (PRGEND, end.into()),
        ]
    }

    /// A fresh machine, at the program's first statement, with its counts at zero.
    pub fn started(&self, system: &System) -> Debuggee {
        let mut machine = run_from(system.initialised().machine, COLD_START, PROMPT);
        for (start, bytes) in self.stores(&machine) {
            for (address, byte) in (start..=u16::MAX).zip(bytes) {
                machine.poke_at(Location::new(Bank::Main, address), byte);
            }
        }
        machine = run_from(machine, RUN, STATEMENT);
        machine.restart_counts();
        debuggee_of(machine)
    }

    /// As [`Self::started`], from a machine that [can be joined](Self::can_join).
    pub fn started_on(&self, machine: Machine) -> Debuggee {
        let mut debugger = Debugger::new(debuggee_of(machine));
        self.store_and_type(b"RUN\r", &mut debugger);
        let mut machine = run_until(debugger, Position::BasicLine(self.lines[0].line.number))
            .machine()
            .clone();
        machine.restart_counts();
        debuggee_of(machine)
    }

    /// Whether the machine is in BASIC under an operating system, with room for the program.
    pub fn can_join(&self, debuggee: &Debuggee) -> bool {
        let memory = basic::memory(&debuggee.machine);
        let fits =
            usize::from(memory.word(TXTTAB)) + self.size() <= usize::from(memory.word(HIMEM));
        usize::from(memory.word(HIMEM)) < RAM_END && basic::is_in_control(debuggee) && fits
    }

    /// Replaces the program under an operating system, which must see the `RUN` to know that a program is running.
    pub fn join(&self, debugger: &mut Debugger) {
        debugger.apply(Input::Reset);
        // The reset throws away the first key.
        self.store_and_type(b" RUN\r", debugger);
    }

    fn store_and_type(&self, keys: &[u8], debugger: &mut Debugger) {
        for (start, bytes) in self.stores(debugger.machine()) {
            debugger.store(Address::in_main(start), &bytes);
        }
        debugger.apply(Input::Type(keys.into()));
    }

    /// Gives the debugger the program's text.
    pub fn attach(self, debugger: &mut Debugger) {
        debugger.set_symbols(debugger.symbols().with_basic_file(
            self.file,
            self.lines,
            debugger.machine(),
        ));
    }
}

fn run_from(mut machine: Machine, start: u16, end: u16) -> Machine {
    machine.set_registers(Registers {
        pc: start,
        ..machine.registers()
    });
    run_to(debuggee_of(machine), end).machine().clone()
}

/// The program in memory, as text.
pub(crate) fn export(machine: &Machine) -> Result<Vec<u8>, Error> {
    let lines = basic::memory(machine).program();
    if lines.is_empty() {
        refuse!("there is no BASIC program in memory");
    }
    Ok(to_text(&lines).into())
}
