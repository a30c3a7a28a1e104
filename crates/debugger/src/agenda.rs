//! Carrying out Monitor input and opened files in order, waiting wherever a `G` has more to follow it.

use std::{collections::VecDeque, fmt::Write};

use dhr_history::Input;
use dhr_machine::{Bank, Switch};
use dhr_monitor::{Action, Step};
use dhr_opcodes::Instruction;

use crate::{
    Address, Debugger, Error, Goal, Region, Reply, Stop,
    drives::{BLOCK_BOOT, DISK_II_BOOT},
    open::Content,
};

const LISTING_LENGTH: usize = 20;

#[derive(Default)]
pub(crate) struct Agenda {
    /// Remembers the next address from one console line to the next.
    pub parser: dhr_monitor::Parser,
    chores: VecDeque<Chore>,
    /// The chores that follow when the running routine returns.
    waiting: VecDeque<Chore>,
    output: String,
    /// What to say of the program that stands ready to run.
    started: Option<String>,
    next_listed: Option<Address>,
}

enum Chore {
    Monitor(Action),
    /// Run until the routine that was just started returns.
    Wait,
    Open(Box<Content>),
}

/// Whether this input stops the running program, as entering the Monitor does.
pub(crate) fn enters_monitor(steps: &[Step]) -> bool {
    steps
        .iter()
        .any(|step| matches!(step.action, Action::Enter | Action::Go(_)))
}

impl Agenda {
    /// Input that starts a routine enters the Monitor first, and waits for each routine but the last.
    pub fn do_next(&mut self, steps: Vec<Step>) {
        let (enters, mut is_last) = (enters_monitor(&steps), true);
        for step in steps
            .into_iter()
            .rev()
            .filter(|step| step.action != Action::Enter)
        {
            if !std::mem::take(&mut is_last) && matches!(step.action, Action::Go(_)) {
                self.chores.push_front(Chore::Wait);
            }
            self.chores.push_front(Chore::Monitor(step.action));
        }
        if enters {
            self.chores.push_front(Chore::Monitor(Action::Enter));
        }
    }

    /// The routine that was being waited for will never return.
    pub fn abandon(&mut self) {
        self.waiting.clear();
        self.started = None;
    }

    pub fn say(&mut self, text: impl std::fmt::Display) {
        let _ = writeln!(self.output, "{}", text.to_string().trim_end());
    }

    pub fn start(&mut self, text: String) {
        self.started = Some(text);
    }
}

impl Debugger {
    pub(crate) fn monitor_line(&mut self, line: &str) -> Result<Reply, Error> {
        let steps = self
            .agenda
            .parser
            .parse(line)
            .map_err(|mistake| crate::console::not_understood(line, &mistake))?;
        self.agenda.do_next(steps);
        Ok(self.work())
    }

    pub(crate) fn install_all(&mut self, contents: impl Iterator<Item = Content>) -> Reply {
        self.agenda
            .chores
            .extend(contents.map(Box::new).map(Chore::Open));
        self.work()
    }

    fn work(&mut self) -> Reply {
        while let Some(chore) = self.agenda.chores.pop_front() {
            match chore {
                Chore::Monitor(action) => self.act(action),
                Chore::Open(content) => self.install(*content),
                Chore::Wait => {
                    (self.agenda.waiting, self.agenda.started) =
                        (std::mem::take(&mut self.agenda.chores), None);
                    return self
                        .begin_run(&Goal::Forever)
                        .expect("a run without a goal is never refused");
                }
            }
        }
        let output = std::mem::take(&mut self.agenda.output);
        match self.agenda.started.take() {
            Some(started) => Reply::Started(output + &started),
            None if output.is_empty() => Reply::Done,
            None => Reply::Message(output.trim_end().into()),
        }
    }

    /// Goes on with the chores that were waiting, if this stop is the return that they were waiting for.
    pub(crate) fn resume_agenda(&mut self, stop: &Stop) -> Option<Reply> {
        if self.agenda.waiting.is_empty() {
            return None;
        }
        if *stop == Stop::Returned
            && self.history.state().pending_calls.is_empty()
            && !self.history.is_in_the_past()
        {
            self.agenda.chores = std::mem::take(&mut self.agenda.waiting);
            return Some(self.work());
        }
        if *stop != Stop::Done {
            self.notices.push(
                "the input after the G has not been applied; it follows when the routine returns"
                    .into(),
            );
        }
        None
    }

    pub(crate) fn enter_monitor(&mut self) {
        self.stop(Stop::Done);
        self.agenda.abandon();
        self.apply(Input::EnterMonitor);
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Enter => self.enter_monitor(),
            Action::Store { at, bytes } => self.load(at.into(), &bytes),
            Action::Examine { from, last } => {
                let bytes = Region {
                    start: from.into(),
                    end: last,
                }
                .peek(self.machine());
                self.agenda.say(dhr_monitor::dump(from.offset, &bytes));
            }
            Action::Go(address) => {
                self.go(address.into());
                self.agenda
                    .start(format!("Started at {}.", Address::from(address)));
            }
            Action::List(address) => self.list(address.map(Address::from)),
            Action::Move { to, from, last } => self.copy(
                Region {
                    start: from.into(),
                    end: last,
                },
                to.into(),
            ),
            Action::Verify { to, from, last } => {
                let (to, from) = (
                    Address::from(to),
                    Region {
                        start: from.into(),
                        end: last,
                    },
                );
                for ((offset, other), byte) in from
                    .offsets()
                    .zip(to.offset..=u16::MAX)
                    .zip(from.peek(self.machine()))
                {
                    let found = to.with_offset(other).peek(self.machine());
                    if found != byte {
                        self.agenda
                            .say(format_args!("{offset:04X}-{byte:02X} ({found:02X})"));
                    }
                }
            }
        }
    }

    pub(crate) fn go(&mut self, address: Address) {
        self.select_bank(address);
        let boots_elsewhere = address.offset == DISK_II_BOOT && self.move_boot_disk();
        self.apply(Input::Go(if boots_elsewhere {
            BLOCK_BOOT
        } else {
            address.offset
        }));
    }

    /// Lets the CPU fetch from an address's bank, if it names one.
    pub(crate) fn select_bank(&mut self, address: Address) {
        if let Some(bank) = address.bank {
            let is_aux = matches!(bank, Bank::Aux | Bank::Aux1);
            let switches: &[_] = match address.offset {
                ..0x200 => &[(Switch::AltZp, is_aux)],
                0x200..0xD000 => &[(Switch::RamRd, is_aux)],
                0xD000.. => &[
                    (Switch::AltZp, is_aux),
                    (Switch::LcRead, true),
                    (Switch::Bank2, matches!(bank, Bank::Main | Bank::Aux)),
                ],
            };
            switches
                .iter()
                .for_each(|&(switch, on)| self.apply(Input::Switch(switch, on)));
        }
    }

    /// Stores bytes that replace whatever program was there.
    pub(crate) fn load(&mut self, at: Address, bytes: &[u8]) {
        if at.for_writing(self.machine()).bank() == Bank::Main
            && let Some(remaining) = self.symbols.without_programs_under(at.offset, bytes)
        {
            self.set_lap(None);
            self.set_symbols(remaining);
            self.forget_program();
        }
        self.store(at, bytes);
    }

    /// A byte at a time, upwards, so that an overlap repeats a pattern as on a real Apple.
    fn copy(&mut self, from: Region, to: Address) {
        let mut scratch = self.machine().clone();
        let copy_one = |(source, target)| {
            let byte = from.start.with_offset(source).peek(&scratch);
            scratch.poke_at(to.with_offset(target).for_writing(&scratch), byte);
            byte
        };
        let bytes: Vec<_> = from
            .offsets()
            .zip(to.offset..=u16::MAX)
            .map(copy_one)
            .collect();
        self.load(to, &bytes);
    }

    fn list(&mut self, start: Option<Address>) {
        let mut at = start
            .or(self.agenda.next_listed)
            .unwrap_or(self.machine().registers().pc.into());
        for _ in 0..LISTING_LENGTH {
            let instruction = Instruction::decode(at.offset, |offset| {
                at.with_offset(offset).peek(self.machine())
            });
            self.agenda
                .say(crate::console::disassembly(instruction, &self.symbols));
            at = at.with_offset(instruction.next());
        }
        self.agenda.next_listed = Some(at);
    }
}
