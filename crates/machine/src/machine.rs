//! The whole computer, and its public interface.

use std::fmt;

use crate::{
    Bank, Beam, Config, Display, Interrupt, InterruptLogic, Location, MouseInput, Observer,
    Registers, RgbMode, Roms, Scanner, Slots, Switch, Switches, Timing,
    board::Board,
    bus::SystemBus,
    cpu::{Bus, Processor},
    interrupts::RunLimit,
    location::RAM_SIZE,
    run::Run,
    waiting::Schedule,
};

#[derive(Clone, PartialEq)]
pub struct Machine {
    pub(crate) processor: Processor,
    pub(crate) board: Box<Board>,
}

impl Machine {
    /// With the default equipment.
    pub fn new(roms: Roms) -> Self {
        Self::with_config(roms, Config::default())
    }

    /// Just powered on: RAM is zero, and PC is where the reset vector points.
    pub fn with_config(roms: Roms, config: Config) -> Self {
        let board = Box::new(Board::new(roms, config));
        let mut machine = Self {
            processor: Processor::default(),
            board,
        };
        machine.power_cycle();
        machine
    }

    /// Runs to the first instruction boundary at or past cycle `until`. True if the observer stopped it sooner.
    pub fn run<O: Observer>(
        &mut self,
        until: u64,
        observer: &mut O,
        scanner: Option<&mut Scanner>,
    ) -> bool {
        Run {
            processor: &mut self.processor,
            board: &mut self.board,
            scanner,
        }
        .until(until, observer)
    }

    /// Whether the next step of a run takes an interrupt instead of the instruction at PC.
    pub fn is_interrupt_due(&self) -> bool {
        let (seen_from, masked) = (
            self.board.interrupt_seen_from(),
            self.registers().masks_interrupts(),
        );
        self.board
            .interrupt_logic
            .is_due(seen_from, self.cycles(), masked)
    }

    /// Takes an interrupt from outside now, unless it is masked.
    pub fn interrupt(&mut self, interrupt: Interrupt) {
        if interrupt == Interrupt::Nmi || !self.registers().masks_interrupts() {
            Run {
                processor: &mut self.processor,
                board: &mut self.board,
                scanner: None,
            }
            .take_interrupt(interrupt, &mut ());
        }
    }

    /// Control-Reset, in no time. Keys that are still queued are dropped.
    pub fn reset(&mut self) {
        let kept = [Switch::Text, Switch::Mixed]
            .into_iter()
            .filter(|&switch| self.switches().get(switch));
        let switches = kept.chain([Switch::Bank2, Switch::LcWrite]).collect();
        self.board.memory.set_switches(switches);
        self.board.keyboard.queue.clear();
        self.board.rgb_mode = RgbMode::default();
        let time = self.device_time();
        self.board.slots.reset(time);
        self.board.interrupt_logic = InterruptLogic::default();
        self.processor.registers = self
            .processor
            .registers
            .after_reset(|address| self.peek(address));
    }

    /// Off and on again. Disks stay in their drives, and the counts go on.
    pub fn power_cycle(&mut self) {
        self.board.memory.bytes[..RAM_SIZE].fill(0);
        self.board
            .memory
            .set_switches(Switches::from_iter([Switch::Text]));
        self.board.keyboard.latch = 0;
        self.board.slots.power_on();
        self.processor.registers = Registers::default();
        self.reset();
    }

    pub fn config(&self) -> Config {
        self.board.config
    }

    pub fn timing(&self) -> Timing {
        self.board.config.timing
    }

    pub fn roms(&self) -> &Roms {
        &self.board.roms
    }

    pub fn registers(&self) -> Registers {
        self.processor.registers
    }

    pub fn set_registers(&mut self, registers: Registers) {
        if registers.masks_interrupts() != self.processor.registers.masks_interrupts() {
            self.board.interrupt_logic = InterruptLogic::default();
        }
        self.processor.registers = registers.normalised();
    }

    pub fn cycles(&self) -> u64 {
        self.processor.cycles
    }

    pub fn instructions(&self) -> u64 {
        self.processor.instructions
    }

    /// Sets both counts to zero, which also puts the beam at the top of the screen.
    /// The devices' time goes on to the end of the frame, so that cards stay in step with the beam.
    pub fn restart_counts(&mut self) {
        self.board.uncounted_cycles += self
            .processor
            .cycles
            .next_multiple_of(self.timing().cycles_per_frame());
        self.board.interrupt_logic = InterruptLogic::default();
        self.board.traces = Schedule::default();
        self.processor.cycles = 0;
        self.processor.instructions = 0;
    }

    /// The present by the clock that [`Slots`] keeps, which [`Self::restart_counts`] leaves running.
    pub fn device_time(&self) -> u64 {
        self.board.device_time(self.processor.cycles)
    }

    /// What the CPU would read, with no side effect.
    #[inline]
    pub fn peek(&self, address: u16) -> u8 {
        self.board
            .memory
            .read_plain(address)
            .unwrap_or_else(|| self.peek_device(address))
    }

    fn peek_device(&self, address: u16) -> u8 {
        self.board.peek(address, self.processor.cycles)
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
            Some(value) => bus.write(address, value, self.processor.cycles),
            None => _ = bus.read(address, self.processor.cycles),
        }
        self.board.limit = RunLimit::default();
    }

    pub fn switches(&self) -> Switches {
        self.board.memory.switches()
    }

    pub fn set_switch(&mut self, switch: Switch, on: bool) {
        self.board.flip(switch, on, self.processor.cycles, None);
    }

    pub fn display(&self) -> Display {
        Display::of(self.switches())
    }

    /// How an RGB monitor shows double hi-res. Only an RGB card can change it.
    pub fn rgb_mode(&self) -> RgbMode {
        self.board.rgb_mode
    }

    pub fn beam(&self) -> Beam {
        self.timing().beam_at(self.processor.cycles)
    }

    /// A key goes down, or repeats. It replaces the one in the latch, whether or not the program has taken that.
    pub fn press(&mut self, key: u8) {
        self.board.keyboard.press(key);
    }

    /// Queues pasted keys. Each is delivered when the program has taken the last.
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

    /// Does nothing if there is no mouse card.
    pub fn use_mouse(&mut self, input: MouseInput) {
        let now = self.device_time();
        self.board.slots.apply_mouse_input(input, now);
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
            .field("registers", &self.processor.registers)
            .field("cycles", &self.processor.cycles)
            .field("switches", &self.switches())
            .finish_non_exhaustive()
    }
}
