//! The whole computer, as those outside it see it.

use std::fmt;

use dhr_disk::Slots;

use crate::{
    Bank, Beam, Display, Interrupt, Location, Observer, Registers, Roms, Scanner, Switch, Switches,
    board::Board,
    bus::SystemBus,
    cpu::{Bus, Cpu},
    location::RAM_SIZE,
};

#[derive(Clone, PartialEq)]
pub struct Machine {
    pub(crate) registers: Registers,
    pub(crate) cycles: u64,
    pub(crate) instructions: u64,
    pub(crate) board: Box<Board>,
}

impl Machine {
    /// Just powered on: RAM is zero, and PC is where the reset vector points.
    pub fn new(roms: Roms) -> Self {
        let board = Box::new(Board::new(roms));
        let mut machine = Self {
            registers: Registers::default(),
            cycles: 0,
            instructions: 0,
            board,
        };
        machine.power_cycle();
        machine
    }

    /// Runs to the first instruction boundary at or past cycle `until`. True if the observer stopped it sooner.
    #[inline(never)]
    pub fn run<O: Observer>(
        &mut self,
        until: u64,
        observer: &mut O,
        mut scanner: Option<&mut Scanner>,
    ) -> bool {
        if let Some(scanner) = &mut scanner {
            scanner.resume_at(self.cycles);
        }
        let stopped = self.with_cpu(
            observer,
            scanner.as_deref_mut(),
            #[inline(always)]
            |cpu| cpu.run(until),
        );
        if let Some(scanner) = scanner {
            scanner.scan_to(&self.board.memory, self.cycles);
        }
        stopped
    }

    /// Takes an interrupt now, unless it is masked. Nothing in the machine itself raises one.
    pub fn interrupt(&mut self, interrupt: Interrupt) {
        self.with_cpu(&mut (), None, |cpu| cpu.interrupt(interrupt));
    }

    #[inline(always)]
    fn with_cpu<O: Observer, T>(
        &mut self,
        observer: &mut O,
        scanner: Option<&mut Scanner>,
        work: impl FnOnce(&mut Cpu<SystemBus<O>>) -> T,
    ) -> T {
        let bus = SystemBus {
            board: &mut self.board,
            observer,
            scanner,
        };
        let mut cpu = Cpu::new(bus, self.registers, self.cycles, self.instructions);
        let result = work(&mut cpu);
        (self.registers, self.cycles, self.instructions) =
            (cpu.registers(), cpu.cycles, cpu.instructions);
        result
    }

    /// Control-Reset, in no time. Keys that are still queued are dropped.
    pub fn reset(&mut self) {
        let kept = [Switch::Text, Switch::Mixed]
            .into_iter()
            .filter(|&switch| self.switches().get(switch));
        let switches = kept.chain([Switch::Bank2, Switch::LcWrite]).collect();
        self.board.memory.set_switches(switches);
        self.board.keyboard.queue.clear();
        let time = self.device_time();
        self.board.slots.reset(time);
        self.registers = self.registers.after_reset(|address| self.peek(address));
    }

    /// Off and on again. Disks stay in their drives, and the counts go on.
    pub fn power_cycle(&mut self) {
        self.board.memory.bytes[..RAM_SIZE].fill(0);
        self.board
            .memory
            .set_switches(Switches::from_iter([Switch::Text]));
        self.board.keyboard.latch = 0;
        self.registers = Registers::default();
        self.reset();
    }

    pub fn roms(&self) -> &Roms {
        &self.board.roms
    }

    pub fn registers(&self) -> Registers {
        self.registers
    }

    pub fn set_registers(&mut self, registers: Registers) {
        self.registers = registers.normalised();
    }

    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    pub fn instructions(&self) -> u64 {
        self.instructions
    }

    /// Sets both counts to zero, which also puts the beam at the top of the screen.
    pub fn restart_counts(&mut self) {
        self.board.uncounted_cycles += self.cycles;
        (self.cycles, self.instructions) = (0, 0);
    }

    /// The present by the clock that [`Slots`] keeps, which [`Self::restart_counts`] leaves running.
    pub fn device_time(&self) -> u64 {
        self.board.device_time(self.cycles)
    }

    /// What the CPU would read, with no side effect.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.peek(address, self.cycles)
    }

    pub fn peek_at(&self, at: Location) -> u8 {
        if at.bank() == Bank::Io {
            self.peek(at.address())
        } else {
            self.board.memory.bytes[at.index()]
        }
    }

    /// Does nothing outside RAM.
    pub fn poke_at(&mut self, at: Location, value: u8) {
        if at.is_ram() {
            self.board.memory.bytes[at.index()] = value;
        }
    }

    pub fn locate_read(&self, address: u16) -> Location {
        self.board.memory.reads.locate(address)
    }

    pub fn locate_write(&self, address: u16) -> Location {
        self.board.memory.writes.locate(address)
    }

    /// A bus read or write from outside, with all its side effects, in no time.
    pub fn touch(&mut self, address: u16, written: Option<u8>) {
        let mut bus = SystemBus {
            board: &mut self.board,
            observer: &mut (),
            scanner: None,
        };
        match written {
            Some(value) => bus.write(address, value, self.cycles),
            None => _ = bus.read(address, self.cycles),
        }
    }

    pub fn switches(&self) -> Switches {
        self.board.memory.switches()
    }

    pub fn set_switch(&mut self, switch: Switch, on: bool) {
        self.board.memory.set_switch(switch, on);
    }

    pub fn display(&self) -> Display {
        Display::of(self.switches())
    }

    pub fn beam(&self) -> Beam {
        Beam::at(self.cycles)
    }

    /// Queues keys. Each is delivered when the program has taken the last.
    pub fn type_keys(&mut self, keys: &[u8]) {
        self.board.keyboard.type_keys(keys);
    }

    /// How many keys wait behind the one in the latch.
    pub fn pending_keys(&self) -> usize {
        self.board.keyboard.queue.len()
    }

    /// Whether any key is down, as `$C010` reports it.
    pub fn set_key_held(&mut self, held: bool) {
        self.board.keyboard.held = held;
    }

    /// Button 0 is also Open Apple, and 1 Closed Apple. There are three.
    pub fn set_button(&mut self, button: usize, pressed: bool) {
        self.board.game_port.buttons[button] = pressed;
    }

    /// Paddles 0 and 1 are the joystick's X and Y. There are four.
    pub fn set_paddle(&mut self, paddle: usize, position: u8) {
        self.board.game_port.paddles[paddle] = position;
    }

    pub fn slots(&self) -> &Slots {
        &self.board.slots
    }

    pub fn slots_mut(&mut self) -> &mut Slots {
        &mut self.board.slots
    }
}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Machine")
            .field("registers", &self.registers)
            .field("cycles", &self.cycles)
            .field("switches", &self.switches())
            .finish_non_exhaustive()
    }
}
