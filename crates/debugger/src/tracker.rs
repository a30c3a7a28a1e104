//! The observer that every run has, replays included. It keeps the call stack, and passes all it sees to another.

use dhr_machine::{Location, Observer, Registers, SoundEvent};
use dhr_opcodes::Mnemonic;

use crate::{
    call_stack::{CallFrame, CallStack},
    firmware::{Firmware, MONITOR},
};

const BOOT_SECTOR_ENTRY: u16 = 0x801;

/// A jump after which the debugger has something to note, so the run stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Jump {
    /// From a card's ROM to the boot sector that it has loaded.
    ToBootSector,
    ToMissingRom,
    /// The return of a routine that was started from outside.
    ToMonitor,
    /// Taken with the stack here.
    Interrupt {
        s: u8,
    },
    Rti,
}

pub(crate) struct Tracker<'a, O> {
    pub observer: &'a mut O,
    pub calls: &'a mut CallStack,
    pub firmware: Option<&'static Firmware>,
    /// Whether a routine that was started from outside is running.
    pub awaits_return: bool,
    pub jump: Option<Jump>,
}

impl<O> Tracker<'_, O> {
    /// Only jumps to the ROM and to the boot sector come here.
    #[inline(never)]
    fn classify(&self, by: Mnemonic, from: u16, to: Location) -> Option<Jump> {
        let is_return = matches!(by, Mnemonic::Rts | Mnemonic::Rti);
        if is_return && self.awaits_return && to.address() == MONITOR {
            return Some(Jump::ToMonitor);
        }
        let is_missing = match (by, from, self.firmware) {
            (Mnemonic::Jmp, 0xC100..0xD000, _) if to.address() == BOOT_SECTOR_ENTRY => {
                return Some(Jump::ToBootSector);
            }
            (Mnemonic::Jsr | Mnemonic::Jmp, ..0xC000, Some(firmware)) => firmware.lacks(to),
            // BASIC's own CHRGET, on the zero page, returns to addresses that BASIC pushed.
            (Mnemonic::Rts, 0x100..0xC000, Some(firmware)) => firmware.lacks_return_to(to),
            _ => false,
        };
        is_missing.then_some(Jump::ToMissingRom)
    }
}

impl<O: Observer> Observer for Tracker<'_, O> {
    #[inline(always)]
    fn transfer(&mut self, by: Mnemonic, from: u16, to: u16, lands_at: Location, s: u8) -> bool {
        if by == Mnemonic::Jsr {
            self.calls.push(CallFrame {
                from,
                routine: to,
                s: s.wrapping_add(2),
                is_interrupt: false,
            });
        }
        let stops = self.observer.transfer(by, from, to, lands_at, s);
        if by == Mnemonic::Rti {
            self.jump = self.classify(by, from, lands_at).or(Some(Jump::Rti));
            return true;
        }
        let enters_rom = to >= 0xD000 && (from < 0xC000 || to == MONITOR);
        if enters_rom || by == Mnemonic::Jmp && to == BOOT_SECTOR_ENTRY {
            self.jump = self.classify(by, from, lands_at);
            return stops || self.jump.is_some();
        }
        stops
    }

    #[inline(always)]
    fn interrupt(&mut self, from: u16, to: u16, lands_at: Location, s: u8, cycles: u64) -> bool {
        self.observer.interrupt(from, to, lands_at, s, cycles);
        let s = s.wrapping_add(3);
        self.calls.push(CallFrame {
            from,
            routine: to,
            s,
            is_interrupt: true,
        });
        self.jump = Some(Jump::Interrupt { s });
        true
    }

    #[inline(always)]
    fn can_miss(&self, pc: u16) -> bool {
        self.observer.can_miss(pc)
    }

    #[inline(always)]
    fn before(&mut self, registers: Registers, opcode_at: Location, cycles: u64) -> bool {
        self.observer.before(registers, opcode_at, cycles)
    }

    #[inline(always)]
    fn stops_at_undefined(&self, cycles: u64) -> bool {
        self.observer.stops_at_undefined(cycles)
    }

    #[inline(always)]
    fn read(&mut self, at: Location, address: u16) {
        self.observer.read(at, address);
    }

    #[inline(always)]
    fn write(&mut self, at: Location, address: u16, old: u8, new: u8) {
        self.observer.write(at, address, old, new);
    }

    #[inline(always)]
    fn brk(&mut self, opcode_at: Location) -> bool {
        self.observer.brk(opcode_at)
    }

    #[inline(always)]
    fn sound(&mut self, event: SoundEvent) {
        self.observer.sound(event);
    }
}
