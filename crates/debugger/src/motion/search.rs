//! Looking back through history for the last time that something happened.
//!
//! The stretches between checkpoints are replayed newest first, each from its start, keeping the last sighting.

use dhr_history::{CallFrame, Cursor, Event, Mark, Marks, State, Watch};
use dhr_machine::Machine;
use dhr_opcodes::Mnemonic;

use super::{STRIDE, Task, fraction};
use crate::{Address, Author, Debugger, Error, Finding, Reply, Stop, Subject, Writer, refuse};

pub(crate) struct Search {
    quarry: Quarry,
    watch: Watch,
    cursor: Cursor,
    /// The stretch being replayed.
    stretch: (u64, u64),
    /// Where the search began, and where history does.
    origin: u64,
    oldest: u64,
    sighting: Option<Sighting>,
}

enum Quarry {
    Breakpoint,
    Call(CallFrame),
    /// With the value that it had at the last look.
    Change(Subject, u8),
}

enum Sighting {
    Stop(u64, Stop),
    Write { cycle: u64, old: u8, new: u8 },
    Edit(u64),
}

impl Search {
    pub fn progress(&self) -> f32 {
        fraction(
            self.origin - self.stretch.1 + self.cursor.cycles() - self.stretch.0,
            self.origin - self.oldest,
        )
    }
}

impl Subject {
    fn value(self, machine: &Machine) -> u8 {
        match self {
            Self::Pixel(pixel) => pixel.value(|at| machine.peek_at(at)),
            Self::Byte(address) => address.peek(machine),
        }
    }
}

impl Debugger {
    pub(crate) fn begin_rewind(&mut self) -> Reply {
        match self.breakpoints.marks() {
            Some(marks) => self.begin_search(Quarry::Breakpoint, marks),
            None => self.travel_to(0, Stop::Start),
        }
    }

    pub(crate) fn begin_back_over(&mut self) -> Reply {
        let mut call = None;
        self.visit_last(1, |state| {
            let returns = matches!(
                Self::instruction_at(state).opcode().mnemonic,
                Mnemonic::Rts | Mnemonic::Rti
            );
            call = state
                .call_stack()
                .next()
                .filter(|call| returns && call.s == self.machine().registers().s);
        });
        match call {
            Some(call) => self.begin_call_search(call),
            None => self.begin_back(1),
        }
    }

    pub(crate) fn begin_back_out(&mut self) -> Result<Reply, Error> {
        let Some(call) = self.history.state().call_stack().next() else {
            refuse!("this is not inside a subroutine")
        };
        Ok(self.begin_call_search(call))
    }

    fn begin_call_search(&mut self, call: CallFrame) -> Reply {
        let mut marks = Marks::default();
        marks.add(Mark::Execute, call.from..=call.from);
        self.begin_search(Quarry::Call(call), marks)
    }

    pub(crate) fn begin_who(&mut self, subject: Subject) -> Reply {
        let (subject, places) = match subject {
            Subject::Pixel(pixel) => (subject, pixel.parts().map(|(at, _)| at).collect()),
            Subject::Byte(address) => {
                // Under the ROM, it is the language card that a program writes to.
                let places = [
                    address.for_reading(self.machine()),
                    address.for_writing(self.machine()),
                ];
                let Some(at) = places.into_iter().find(|at| at.is_ram()) else {
                    self.stop(Stop::Done);
                    return self.found(subject, Author::Nobody(*self.history.span().start()));
                };
                (Subject::Byte(Address::from(at)), vec![at])
            }
        };
        let mut marks = Marks::default();
        for at in places {
            marks.add(Mark::Change, at.address()..=at.address());
        }
        self.begin_search(Quarry::Change(subject, 0), marks)
    }

    fn begin_search(&mut self, quarry: Quarry, marks: Marks) -> Reply {
        let origin = self.history.cycles();
        let cursor = self.history.checkpoint_before(origin);
        let (watch, stretch) = (
            Watch {
                marks: Some(marks),
                ..Watch::default()
            },
            (cursor.cycles(), origin),
        );
        let mut search = Search {
            quarry,
            watch,
            cursor,
            stretch,
            origin,
            oldest: *self.history.span().start(),
            sighting: None,
        };
        self.look(&mut search, None);
        self.last_stop = Stop::Done;
        self.begin(Task::Search(Box::new(search)))
    }

    pub(super) fn advance_search(&mut self, mut search: Box<Search>) -> Reply {
        let (start, end) = search.stretch;
        let until = end.min(search.cursor.cycles() + STRIDE + STRIDE / 8);
        while let Some(event) = self
            .history
            .replay(&mut search.cursor, until, &mut search.watch)
        {
            self.look(&mut search, Some(event));
        }
        if search.cursor.cycles() >= end {
            if search.sighting.is_some() || start <= search.oldest {
                return self.conclude(*search);
            }
            search.cursor = self.history.checkpoint_before(start);
            search.stretch = (search.cursor.cycles(), start);
            self.look(&mut search, None);
        }
        self.task = Some(Task::Search(search));
        Reply::Busy
    }

    /// Looks at where the replay has got to: after an event, or with none at the start of a stretch.
    fn look(&self, search: &mut Search, event: Option<Event>) {
        let (machine, cycle) = (&search.cursor.state.machine, search.cursor.cycles());
        let stop = match &mut search.quarry {
            Quarry::Breakpoint => {
                (self
                    .breakpoints
                    .watchpoint(&search.watch.accesses, machine, &self.symbols))
                .or_else(|| self.breakpoints.breakpoint(machine, &self.symbols))
            }
            Quarry::Call(call) => ((machine.registers().pc, machine.registers().s)
                == (call.from, call.s))
                .then_some(Stop::Done),
            Quarry::Change(subject, value) => {
                let new = subject.value(machine);
                let old = std::mem::replace(value, new);
                if event.is_some() && old != new {
                    let write = search.watch.accesses.first().map(|access| Sighting::Write {
                        cycle: access.cycles,
                        old,
                        new,
                    });
                    search.sighting = write.or(Some(Sighting::Edit(cycle)));
                }
                None
            }
        };
        if let Some(stop) = stop.filter(|_| cycle < search.origin) {
            search.sighting = Some(Sighting::Stop(cycle, stop));
        }
    }

    fn conclude(&mut self, search: Search) -> Reply {
        let (subject, author) = match (search.quarry, search.sighting) {
            (_, Some(Sighting::Stop(cycle, stop))) => return self.travel_to(cycle, stop),
            (Quarry::Breakpoint | Quarry::Call(_), _) => return self.travel_to(0, Stop::Start),
            (Quarry::Change(subject, _), None) => (subject, Author::Nobody(search.oldest)),
            (Quarry::Change(subject, _), Some(Sighting::Edit(cycle))) => {
                (subject, Author::Edit(cycle))
            }
            (Quarry::Change(subject, _), Some(Sighting::Write { cycle, old, new })) => (
                subject,
                Author::Instruction(self.writer(&self.history.moment(cycle).state, old, new)),
            ),
        };
        self.found(subject, author)
    }

    fn found(&mut self, subject: Subject, author: Author) -> Reply {
        Reply::Who(self.finding.insert(Finding { subject, author }).clone())
    }

    fn writer(&self, state: &State, old: u8, new: u8) -> Writer {
        Writer {
            instruction: self.executed(state),
            caller: self.calls(state).into_iter().next(),
            old,
            new,
        }
    }
}
