//! The machine, and what the debugger knows about it that must go back in time with it.

use dhr_disk::{Disk, Drive};
use dhr_history::Replayable;
use dhr_machine::{Location, Machine, Observer, Registers, Scanner, Switch};

use crate::{
    call_stack::{CallFrame, CallStack},
    firmware::{Firmware, MONITOR},
    input::{DiskId, Input},
    tracker::{Jump, Tracker},
    written::{LocationSet, Written},
};

const DECIMAL_FLAG: u8 = 0x08;

pub(crate) type History = dhr_history::History<Debuggee>;
pub(crate) type Cursor = dhr_history::Cursor<Debuggee>;

/// A checkpoint holds one with `()` in place of its machine.
#[derive(Clone)]
pub struct Debuggee<M = Machine> {
    pub machine: M,
    /// `None` on the user's own ROM.
    pub firmware: Option<&'static Firmware>,
    /// False for software that was booted from a disk, where BRK goes through its vector.
    pub stops_at_brk: bool,
    /// Innermost last.
    pub pending_calls: Vec<PendingCall>,
    pub written: Written,
    disk_ids: [Option<DiskId>; 4],
    calls: CallStack,
    /// Whether the last thing that happened was a jump into ROM that the firmware lacks.
    is_in_missing_rom: bool,
    handler: Option<Handler>,
    /// The instructions of all interrupt handlers that have ended.
    handler_instructions: u64,
}

#[derive(Clone, Copy)]
pub struct Counts {
    pub cycles: u64,
    pub instructions: u64,
    /// Leaving out interrupts and their handlers.
    pub foreground_instructions: u64,
}

/// A routine that was started from outside and has yet to return.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PendingCall {
    /// The stack pointer before it.
    pub s: u8,
    /// Where PC is put back afterwards. With `None` it goes on into the Monitor.
    pub resume: Option<u16>,
    /// The cycle at which it was started.
    pub began: u64,
}

/// The outermost interrupt handler that is running.
#[derive(Clone, Copy)]
struct Handler {
    /// The stack pointer and the count of instructions before the interrupt.
    s: u8,
    instructions: u64,
}

/// What happened at the end of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Returned(PendingCall),
    Interrupted,
}

impl<M> Debuggee<M> {
    fn with_machine<N>(&self, machine: N) -> Debuggee<N> {
        Debuggee {
            machine,
            firmware: self.firmware,
            stops_at_brk: self.stops_at_brk,
            pending_calls: self.pending_calls.clone(),
            written: self.written.clone(),
            disk_ids: self.disk_ids.clone(),
            calls: self.calls.clone(),
            is_in_missing_rom: self.is_in_missing_rom,
            handler: self.handler,
            handler_instructions: self.handler_instructions,
        }
    }
}

impl Debuggee {
    pub fn new(machine: Machine, firmware: Option<&'static Firmware>) -> Self {
        Self {
            written: Written::pages_in_use(&machine),
            machine,
            firmware,
            stops_at_brk: true,
            pending_calls: Vec::new(),
            disk_ids: Default::default(),
            calls: CallStack::new(),
            is_in_missing_rom: false,
            handler: None,
            handler_instructions: 0,
        }
    }

    /// The subroutines and interrupt handlers that have not returned, innermost first.
    pub fn call_stack(&self) -> impl Iterator<Item = CallFrame> {
        self.calls.frames(&self.machine)
    }

    /// Takes up a call stack that was stored with the machine, innermost first.
    pub fn restore_call_stack(&mut self, frames: impl IntoIterator<Item = CallFrame>) {
        for frame in frames {
            self.calls.push(frame);
            if frame.is_interrupt {
                self.handler = Some(Handler {
                    s: frame.s,
                    instructions: self.machine.instructions(),
                });
            }
        }
    }

    pub(crate) fn current_call(&self) -> Option<CallFrame> {
        self.calls.current(&self.machine)
    }

    pub(crate) fn ended_call(&self) -> Option<CallFrame> {
        self.calls.just_ended(&self.machine)
    }

    pub(crate) fn is_in_missing_rom(&self) -> bool {
        self.is_in_missing_rom
    }

    pub(crate) fn is_in_handler(&self) -> bool {
        self.handler.is_some()
    }

    /// The count of instructions, leaving out interrupts and their handlers.
    pub(crate) fn foreground_instructions(&self) -> u64 {
        let count = match self.handler {
            Some(handler) => handler.instructions,
            None => self.machine.instructions(),
        };
        count - self.handler_instructions
    }

    pub fn disk(&self, drive: Drive) -> Option<(&DiskId, &Disk)> {
        let id = self.disk_ids[drive.index()].as_ref()?;
        Some((id, self.machine.slots().disk(drive)?))
    }

    pub fn insert(&mut self, drive: Drive, disk: Disk, id: DiskId) {
        self.machine.slots_mut().insert(drive, disk);
        self.set_disk_id(drive, id);
    }

    /// For a disk that came with the machine.
    pub fn set_disk_id(&mut self, drive: Drive, id: DiskId) {
        self.disk_ids[drive.index()] = Some(id);
    }

    fn store(&mut self, at: Location, byte: u8) {
        if let address @ 0xC000..=0xCFFF = at.address() {
            self.machine.touch(address, Some(byte));
        } else {
            self.machine.poke_at(at, byte);
            self.written.add(at);
        }
    }

    fn enter_monitor(&mut self) {
        use Switch::{AltZp, IntCxRom, LcRead, Page2, RamRd, RamWrt, Store80};
        let machine = &mut self.machine;
        for switch in [RamRd, RamWrt, AltZp, IntCxRom, LcRead] {
            machine.set_switch(switch, false);
        }
        if machine.switches().get(Store80) {
            machine.set_switch(Page2, false);
        }
        let registers = machine.registers();
        machine.set_registers(Registers {
            pc: MONITOR,
            s: 0xFF,
            p: registers.p & !DECIMAL_FLAG,
            ..registers
        });
        self.abandon_program();
        self.stops_at_brk = true;
    }

    fn abandon_program(&mut self) {
        self.pending_calls.clear();
        self.is_in_missing_rom = false;
        self.end_handler();
    }

    /// Calls a routine as if the Monitor had.
    fn call(&mut self, address: u16, resume: Option<u16>) {
        let mut registers = self.machine.registers();
        self.pending_calls.push(PendingCall {
            s: registers.s,
            resume,
            began: self.machine.cycles(),
        });
        for byte in (MONITOR - 1).to_be_bytes() {
            let top = self.machine.locate_write(0x100 | u16::from(registers.s));
            self.store(top, byte);
            registers.s = registers.s.wrapping_sub(1);
        }
        self.set_registers(Registers {
            pc: address,
            ..registers
        });
    }

    /// Moving PC from outside is held to the same entry points as a program's jump.
    fn set_registers(&mut self, registers: Registers) {
        if registers.pc != self.machine.registers().pc {
            let to = self.machine.locate_read(registers.pc);
            self.is_in_missing_rom = self.firmware.is_some_and(|firmware| firmware.lacks(to));
        }
        self.machine.set_registers(registers);
    }

    fn end_handler(&mut self) {
        if let Some(handler) = self.handler.take() {
            self.handler_instructions += self.machine.instructions() - handler.instructions;
        }
    }

    /// Ends the handler if the stack, which is now at `s`, has risen to where it was before the interrupt.
    fn end_handler_at(&mut self, s: u8) {
        if self
            .handler
            .is_some_and(|handler| s.wrapping_sub(handler.s) as i8 >= 0)
        {
            self.end_handler();
        }
    }

    fn note(&mut self, jump: Jump) -> Option<Event> {
        let registers = self.machine.registers();
        match jump {
            Jump::ToMissingRom => self.is_in_missing_rom = true,
            Jump::ToBootSector => {
                self.stops_at_brk = false;
                self.abandon_program();
            }
            Jump::ToMonitor => {
                let call = self.pending_calls.pop()?;
                if let Some(pc) = call.resume {
                    self.machine.set_registers(Registers {
                        pc,
                        s: call.s,
                        ..registers
                    });
                }
                return Some(Event::Returned(call));
            }
            Jump::Interrupt { s } => {
                match &mut self.handler {
                    // The handler before this one never returned.
                    Some(handler) if s.wrapping_sub(handler.s) as i8 >= 0 => handler.s = s,
                    Some(_) => {}
                    None => {
                        self.handler = Some(Handler {
                            s,
                            instructions: self.machine.instructions() - 1,
                        });
                    }
                }
                return Some(Event::Interrupted);
            }
            Jump::Rti => self.end_handler_at(registers.s),
        }
        None
    }
}

impl Replayable for Debuggee {
    type Input = Input;
    type Event = Option<Event>;
    type Notes = Debuggee<()>;
    type Counts = Counts;

    #[inline]
    fn machine(&self) -> &Machine {
        &self.machine
    }

    fn notes(&self) -> Debuggee<()> {
        self.with_machine(())
    }

    fn from_parts(machine: Machine, notes: &Debuggee<()>) -> Self {
        notes.with_machine(machine)
    }

    fn counts(&self) -> Counts {
        Counts {
            cycles: self.machine.cycles(),
            instructions: self.machine.instructions(),
            foreground_instructions: self.foreground_instructions(),
        }
    }

    fn apply(&mut self, input: &Input) {
        match *input {
            Input::Registers(registers) => self.set_registers(registers),
            Input::Store(ref bytes) => {
                for &(at, byte) in bytes {
                    self.store(at, byte);
                }
            }
            Input::Switch(switch, on) => self.machine.set_switch(switch, on),
            Input::EnterMonitor => self.enter_monitor(),
            Input::Go(address) => self.call(address, None),
            Input::Call(address) => self.call(address, Some(self.machine.registers().pc)),
            Input::Type(ref keys) => self.machine.type_keys(keys),
            Input::KeyDown(key) => self.machine.press(key),
            Input::KeyUp => self.machine.set_key_held(false),
            Input::Button { number, down } => self.machine.set_button(number, down),
            Input::Joystick { x, y } => {
                self.machine.set_paddle(0, x);
                self.machine.set_paddle(1, y);
            }
            Input::Mouse(input) => self.machine.use_mouse(input),
            Input::Reset => {
                self.machine.reset();
                self.abandon_program();
            }
            Input::PowerCycle => {
                self.machine.power_cycle();
                self.written = Written::new(self.machine.cycles(), LocationSet::default);
                self.abandon_program();
                self.stops_at_brk = self.disk_ids.iter().all(Option::is_none);
            }
            Input::Insert(ref insertion) => self.insert(
                insertion.drive,
                insertion.disk.clone(),
                insertion.id.clone(),
            ),
            Input::Eject(drive) => {
                self.machine.slots_mut().eject(drive);
                self.disk_ids[drive.index()] = None;
            }
            Input::WriteProtect(drive, protected) => {
                if let Some(disk) = self.machine.slots_mut().disk_mut(drive) {
                    disk.set_write_protected(protected);
                }
            }
        }
    }

    fn heap_size(input: &Input) -> usize {
        match input {
            Input::Store(bytes) => size_of_val(bytes.as_slice()),
            Input::Type(keys) => keys.len(),
            Input::Insert(insertion) => insertion.size,
            _ => 0,
        }
    }

    fn run(
        &mut self,
        until: u64,
        observer: &mut impl Observer,
        scanner: Option<&mut Scanner>,
    ) -> Option<Event> {
        let start = self.machine.cycles();
        let mut tracker = Tracker {
            observer,
            calls: &mut self.calls,
            firmware: self.firmware,
            awaits_return: !self.pending_calls.is_empty(),
            jump: None,
        };
        self.machine.run(until, &mut tracker, scanner);
        let jump = tracker.jump;
        if self.machine.cycles() != start {
            self.is_in_missing_rom = false;
        }
        self.note(jump?)
    }
}
