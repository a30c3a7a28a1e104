//! The motherboard: everything but the CPU, and what an access to `$C000-$CFFF` does to it.
//!
//! Source: Jim Sather, *Understanding the Apple IIe*, chapters 5 and 7.

use seq_macro::seq;

use crate::{
    Config, Display, GamePort, InterruptLogic, Keyboard, RgbMode, Roms, Scanner, Slots, Switch,
    interrupts::{self, RunLimit},
    memory::Memory,
    switches::{Role, role},
    waiting::Schedule,
};

#[derive(Clone, PartialEq)]
#[repr(C)]
pub(crate) struct Board<M = Memory> {
    /// First, so that the run loop needs one host register for the board and its maps.
    pub memory: M,
    pub limit: RunLimit,
    pub traces: Schedule,
    pub interrupt_logic: InterruptLogic,
    pub config: Config,
    pub roms: Roms,
    pub keyboard: Keyboard,
    pub game_port: GamePort,
    pub slots: Slots,
    pub rgb_mode: RgbMode,
    /// What the devices' time is ahead of the cycle count.
    pub uncounted_cycles: u64,
}

impl<M> Board<M> {
    /// A copy, with its memory in another form.
    #[inline(always)]
    pub fn with_memory<N>(&self, memory: N) -> Board<N> {
        Board {
            memory,
            limit: self.limit,
            traces: self.traces,
            interrupt_logic: self.interrupt_logic,
            config: self.config,
            roms: self.roms.clone(),
            keyboard: self.keyboard.clone(),
            game_port: self.game_port.clone(),
            slots: self.slots.clone(),
            rgb_mode: self.rgb_mode,
            uncounted_cycles: self.uncounted_cycles,
        }
    }
}

impl Board {
    pub fn new(roms: Roms, config: Config) -> Self {
        Self {
            memory: Memory::new(&roms.system),
            limit: RunLimit::default(),
            traces: Schedule::default(),
            interrupt_logic: InterruptLogic::default(),
            config,
            roms,
            keyboard: Keyboard::default(),
            game_port: GamePort::default(),
            slots: Slots::new(&config),
            rgb_mode: RgbMode::default(),
            uncounted_cycles: 0,
        }
    }

    /// Timers and motors keep a time that never goes back.
    #[inline]
    pub fn device_time(&self, cycle: u64) -> u64 {
        cycle + self.uncounted_cycles
    }

    /// The first cycle count at which the CPU can see a card's next interrupt.
    pub fn interrupt_seen_from(&self) -> u64 {
        interrupts::seen_from(self.slots.interrupt_at(), self.uncounted_cycles)
    }

    /// What a read would give, with no side effect.
    #[inline(always)]
    pub fn peek(&self, address: u16, now: u64) -> u8 {
        match address {
            0xC000..0xC010 => self.keyboard.peek(),
            0xC010..0xC020 => with_flag(self.keyboard.latch, self.status(address, now)),
            0xC060..0xC070 => with_flag(
                self.floating_bus(now),
                self.game_port.input(address, self.device_time(now)),
            ),
            0xC020..0xC090 => self.floating_bus(now),
            _ if self.selects_card(address) => self
                .slots
                .peek(address, self.device_time(now), &self.roms)
                .unwrap_or_else(|| self.floating_bus(now)),
            0xC800..0xD000 if !self.memory.has_internal_rom_at(address) => self.floating_bus(now),
            _ => self.memory.bytes[self.memory.reads.locate(address).index()],
        }
    }

    #[inline(always)]
    pub fn selects_card(&self, address: u16) -> bool {
        match address {
            0xC090..0xC100 => true,
            0xC100..0xC800 => !self.memory.has_internal_rom_at(address),
            _ => false,
        }
    }

    /// A read, which gives its byte, or a write. No switch on the board cares what is written.
    #[inline(always)]
    pub fn access(
        &mut self,
        address: u16,
        write: bool,
        now: u64,
        scanner: Option<&mut Scanner>,
    ) -> u8 {
        type Handler = fn(&mut Board, u64, Option<&mut Scanner>) -> u8;
        // With its address a constant, each folds down to the few operations of that one switch.
        static HANDLERS: [[Handler; 2]; 0x90] = seq!(ADDRESS in 0xC000..0xC090 {
            [#([Board::access_at::<ADDRESS, false>, Board::access_at::<ADDRESS, true>],)*]
        });
        match HANDLERS.get(usize::from(address ^ 0xC000)) {
            Some(handlers) => handlers[usize::from(write)](self, now, scanner),
            None => self.access_beyond_switches(address, now),
        }
    }

    fn access_beyond_switches(&mut self, address: u16, now: u64) -> u8 {
        let value = self.peek(address, now);
        self.flip(
            Switch::IntC8Rom,
            self.memory.c8_rom_after(address),
            now,
            None,
        );
        value
    }

    fn access_at<const ADDRESS: u16, const WRITE: bool>(
        &mut self,
        now: u64,
        scanner: Option<&mut Scanner>,
    ) -> u8 {
        let value = if WRITE { 0 } else { self.peek(ADDRESS, now) };
        self.touch(ADDRESS, WRITE, now, scanner);
        value
    }

    #[inline(always)]
    fn touch(&mut self, address: u16, write: bool, now: u64, scanner: Option<&mut Scanner>) {
        match (address, role(address)) {
            (0xC000..0xC010, _) if !write => _ = self.keyboard.poll(),
            (_, Some(Role::Sets(switch, on))) => self.flip(switch, on, now, scanner),
            (0xC010..0xC020, _) if write || address == 0xC010 => self.keyboard.clear_strobe(),
            (0xC070..0xC080, _) => self.game_port.trigger(self.device_time(now)),
            (0xC080..0xC090, _) => self.memory.switch_language_card(address, write),
            _ => {}
        }
    }

    #[inline(always)]
    pub fn flip(&mut self, switch: Switch, on: bool, now: u64, mut scanner: Option<&mut Scanner>) {
        let switches = self.memory.switches();
        if switches.get(switch) != on {
            if Display::of(switches.with(switch, true)) != Display::of(switches.with(switch, false))
                && let Some(scanner) = &mut scanner
            {
                scanner.before_switch(&self.memory, switch, now);
            }
            self.memory.set_switch(switch, on);
            if switch == Switch::Dhires && !on && self.config.rgb_card {
                self.rgb_mode = self.rgb_mode.clocked(switches.get(Switch::Col80));
                if let Some(scanner) = scanner {
                    scanner.set_rgb_mode(self.rgb_mode);
                }
            }
        }
    }

    #[inline(always)]
    fn status(&self, address: u16, now: u64) -> bool {
        match role(address) {
            Some(Role::Reports(switch)) => self.memory.switches().get(switch),
            // The blanking signal is a cycle ahead of the bytes on the floating bus.
            _ if address == 0xC019 => !self.config.timing.beam_at(now + 1).is_in_vertical_blank(),
            _ => self.keyboard.held,
        }
    }

    /// A card's ROM from `address` on, if that is what answers there. Reading it flips no switch.
    #[inline(always)]
    pub fn card_code(&self, address: u16) -> Option<&[u8]> {
        let rom = self.slots.rom(address, &self.roms)?;
        let is_hidden = self.memory.has_internal_rom_at(address);
        (!is_hidden).then(|| &rom[usize::from(address & 0xFF)..])
    }

    /// When nothing drives the bus, it still holds the byte that the video scanner has just fetched.
    pub fn floating_bus(&self, now: u64) -> u8 {
        let display = Display::of(self.memory.switches());
        self.memory.bytes[usize::from(display.address_at(self.config.timing, now))]
    }
}

fn with_flag(byte: u8, flag: bool) -> u8 {
    byte & 0x7F | u8::from(flag) << 7
}
