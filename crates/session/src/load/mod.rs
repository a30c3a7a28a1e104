//! Putting Monitor input and opened files into the machine, in order. Nothing here can fail.
//!
//! Where more input follows a `G`, the routine runs first, and the rest waits for it to return.

mod target;

use std::collections::VecDeque;

use dhr_debugger::{Address, Goal, Input, Motion, Stop};
use dhr_monitor::{Action, Step};
use dhr_program::Block;
pub(crate) use target::Target;
use target::first_part_size;

use crate::{
    loaded::Loaded,
    monitor,
    open::{Content, enters_monitor},
    prodos,
    reply::Reply,
    snapshot,
};

#[derive(Default)]
pub(crate) struct Loader {
    queue: VecDeque<Job>,
    /// The jobs that follow when the running routine returns.
    waiting: VecDeque<Job>,
    output: String,
    /// What to say of the program that stands ready to run.
    started: Option<String>,
    next_listed: Option<Address>,
    /// Whether ProDOS has just started for the program that comes next.
    is_under_prodos: bool,
    prodos: prodos::Starter,
    pub loaded: Loaded,
}

enum Job {
    Monitor(Action),
    /// Run until the routine that was just started returns.
    Wait,
    Install(Content),
}

impl Loader {
    /// `None` if a routine has begun to run, with more to follow it.
    pub fn load(&mut self, contents: Vec<Content>, target: &mut Target) -> Option<Reply> {
        self.queue.extend(contents.into_iter().map(Job::Install));
        self.work(target)
    }

    /// As [`Self::load`], for a line that was typed.
    pub fn enter(&mut self, steps: Vec<Step>, target: &mut Target) -> Option<Reply> {
        self.put_first(steps);
        self.work(target)
    }

    /// Goes on with the jobs that were waiting, if this stop is the return that they were waiting for.
    pub fn after_stop(&mut self, stop: Stop, target: &mut Target) -> Option<Reply> {
        if !self.waiting.is_empty() {
            let debugger = &target.debugger;
            let has_returned =
                stop == Stop::Returned && debugger.debuggee().pending_calls.is_empty();
            if has_returned && !debugger.history().is_in_the_past() {
                self.queue = std::mem::take(&mut self.waiting);
                return self.work(target);
            }
            if stop != Stop::Done {
                target.notices.warn("the input after the G has not been applied; it follows when the routine returns");
            }
        }
        Some(Reply::Stopped(stop))
    }

    /// Input that starts a routine enters the Monitor first, and waits for each routine but the last.
    fn put_first(&mut self, steps: Vec<Step>) {
        let mut jobs = VecDeque::new();
        if enters_monitor(&steps) {
            jobs.push_back(Job::Monitor(Action::Enter));
        }
        for step in steps
            .into_iter()
            .filter(|step| step.action != Action::Enter)
        {
            if matches!(jobs.back(), Some(Job::Monitor(Action::Go(_)))) {
                jobs.push_back(Job::Wait);
            }
            jobs.push_back(Job::Monitor(step.action));
        }
        jobs.append(&mut self.queue);
        self.queue = jobs;
    }

    fn work(&mut self, target: &mut Target) -> Option<Reply> {
        while let Some(job) = self.queue.pop_front() {
            match job {
                Job::Monitor(action) => self.act(action, target),
                Job::Install(content) => self.install(content, target),
                Job::Wait => {
                    self.waiting = std::mem::take(&mut self.queue);
                    self.started = None;
                    let run = Motion::Run(Goal::Forever);
                    target
                        .debugger
                        .start(&run)
                        .expect("a run without a goal is never refused");
                    return None;
                }
            }
        }
        self.is_under_prodos = false;
        let output = std::mem::take(&mut self.output);
        Some(match self.started.take() {
            Some(started) => Reply::Started(output + &started),
            None if output.is_empty() => Reply::Done,
            None => Reply::Message(output.trim_end().into()),
        })
    }

    fn say(&mut self, text: &str) {
        if !text.is_empty() {
            self.output += text.trim_end();
            self.output += "\n";
        }
    }

    fn act(&mut self, action: Action, target: &mut Target) {
        let machine = target.debugger.machine();
        match action {
            Action::Enter => self.enter_monitor(target),
            Action::Store { at, bytes } => {
                self.loaded.add(monitor::address(at), &bytes);
                target.load(monitor::address(at), &bytes);
            }
            Action::Examine { from, last } => {
                self.say(&dhr_monitor::dump(
                    from.offset,
                    &monitor::region(from, last).peek(machine),
                ));
            }
            Action::Go(address) => {
                let address = monitor::address(address);
                target.go(address);
                self.loaded.entry = Some(address.offset);
                self.started = Some(format!("Started at {address}."));
            }
            Action::List(start) => {
                let start = start.map(monitor::address).or(self.next_listed);
                let at = self
                    .next_listed
                    .insert(start.unwrap_or(machine.registers().pc.into()));
                let listing = monitor::list(at, target.debugger);
                self.say(&listing);
            }
            Action::Move { to, from, last } => {
                let to = monitor::address(to);
                let bytes = monitor::moved(monitor::region(from, last), to, machine);
                target.load(to, &bytes);
            }
            Action::Verify { to, from, last } => {
                self.say(&monitor::verify(
                    monitor::region(from, last),
                    monitor::address(to),
                    machine,
                ));
            }
        }
    }

    fn install(&mut self, content: Content, target: &mut Target) {
        self.make_way_for(&content, target.debugger.machine().cycles());
        match content {
            Content::Dump(steps) => {
                let stored = |step: &Step| match &step.action {
                    Action::Store { bytes, .. } => bytes.len(),
                    _ => 0,
                };
                if let count @ 1.. = steps.iter().map(stored).sum::<usize>() {
                    self.say(&format!("Stored {count} bytes."));
                }
                self.put_first(steps);
            }
            Content::Source(assembly) => {
                if !self.is_under_prodos {
                    target.start_afresh(target.system.initialised());
                }
                target.install_source(&assembly);
                self.start_program(assembly.origin, first_part_size(&assembly.program), target);
            }
            Content::Basic(program) => {
                self.started = Some(format!("Loaded {} bytes of BASIC.", program.size()));
                target.install_basic(program, self.is_under_prodos);
            }
            Content::ProDos(start) => match target.start_prodos(&mut self.prodos, start) {
                Ok(()) => {
                    (self.is_under_prodos, self.started) = (true, Some("Started ProDOS.".into()));
                }
                Err(error) => {
                    target
                        .notices
                        .warn(format!("{error}, so the program starts without ProDOS"));
                    target.start_afresh(target.system.initialised());
                }
            },
            Content::Binary { address, bytes } => {
                target.advise_prodos(&Block::main(address, &bytes));
                target.end_interrupts();
                self.enter_monitor(target);
                target.set_himem(usize::from(address) + bytes.len());
                target.load(Address::in_main(address), &bytes);
                self.loaded.add(Address::in_main(address), &bytes);
                self.loaded.entry = Some(address);
                self.start_program(address, bytes.len(), target);
            }
            Content::Picture(picture) => {
                target.end_interrupts();
                self.enter_monitor(target);
                target.show_picture(&picture);
            }
            Content::BootDisk(disk) => {
                self.started = Some(format!("Booting {}.", disk.file.name()));
                target.replace_machine(target.system.powered_on());
                target
                    .drives
                    .insert(None, *disk, target.debugger, target.notices);
            }
            Content::Disk(disk, drive) => {
                target
                    .drives
                    .insert(drive, *disk, target.debugger, target.notices);
            }
            Content::Reboot { name } => {
                self.started = Some(format!("Booting {name}."));
                target.start_afresh(target.system.powered_on());
            }
            Content::Snapshot(snapshot) => {
                let names = snapshot.disk_names.clone();
                let mut debuggee = snapshot::restore(*snapshot);
                target.drives.adopt(&mut debuggee, names);
                // The program is probably the one that is open, and its source shows only where its bytes are.
                let symbols = target
                    .debugger
                    .symbols()
                    .for_another_machine(debuggee.firmware);
                target.debugger.restart(debuggee, symbols);
                target.notices.warn_if_writes_are_unknown(target.debugger);
                self.started = Some("Restored the snapshot.".into());
            }
            Content::Symbols(program) => {
                let (labels, files) = (program.symbols.len(), program.files.len());
                self.say(&format!(
                    "Attached symbols (labels: {labels}, source files: {files})."
                ));
                target
                    .debugger
                    .set_symbols(target.debugger.symbols().with_program(program, None));
            }
        }
    }

    fn make_way_for(&mut self, content: &Content, now: u64) {
        if content.replaces_machine() {
            self.abandon();
            self.loaded = Loaded::default();
        } else if content.stands_alone() {
            self.loaded = Loaded::at_cycle(now);
        }
    }

    fn start_program(&mut self, address: u16, size: usize, target: &mut Target) {
        target.go(if address >= 0xD000 {
            Address::in_main(address)
        } else {
            address.into()
        });
        self.started = Some(format!("Loaded {size} bytes at ${address:04X}."));
    }

    fn enter_monitor(&mut self, target: &mut Target) {
        self.abandon();
        target.debugger.stop(Stop::Done);
        target.debugger.apply(Input::EnterMonitor);
    }

    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// The routine that was being waited for will never return.
    pub fn abandon(&mut self) {
        self.waiting.clear();
        self.started = None;
    }
}
