//! Joins the CPU to the board, the observer and the scanner.
//!
//! Plain memory is reached inline. Everything else goes through free functions that are passed the board, the observer
//! and the scanner one by one. If they took `&mut self`, the compiler could not keep the CPU in host registers.

use std::mem;

use dhr_opcodes::{Mnemonic, OPCODES};

use crate::{
    Location, Motherboard, Observer, Registers, Scanner, Sound, SoundEvent,
    board::Board,
    cpu::{Bus, POLL_CYCLES},
    memory::Memory,
};

const BRK: u8 = 0x00;
const KEYBOARD: u16 = 0xC000;

pub(crate) struct SystemBus<'a, O> {
    pub board: &'a mut Board,
    pub observer: &'a mut O,
    pub scanner: Option<&'a mut Scanner>,
}

impl<O: Observer> Bus for SystemBus<'_, O> {
    #[inline(always)]
    fn fetch(&mut self, pc: u16, now: u64) -> (u8, u16) {
        let memory = &self.board.memory;
        let index = memory.reads.index(pc);
        match memory.bytes.get(index..index + 3) {
            Some(&[opcode, low, high]) if (pc as u8) < 0xFE => {
                (opcode, u16::from_le_bytes([low, high]))
            }
            _ => fetch_bytewise(
                self.board,
                self.observer,
                self.scanner.as_deref_mut(),
                pc,
                now,
            ),
        }
    }

    #[inline(always)]
    fn read(&mut self, address: u16, now: u64) -> u8 {
        let memory = &self.board.memory;
        self.observer.read(memory.reads.locate(address), address);
        match memory.read_plain(address) {
            Some(value) => value,
            None => access(
                self.board,
                self.observer,
                self.scanner.as_deref_mut(),
                address,
                None,
                now,
            ),
        }
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8, now: u64) {
        let memory = &mut self.board.memory;
        let index = memory.writes.index(address);
        if index < Location::COUNT {
            if let Some(scanner) = &mut self.scanner {
                scanner.before_store(memory, address, now);
            }
            store(memory, self.observer, index, address, value);
        } else {
            self.observer
                .write(memory.writes.locate(address), address, value, value);
            access(
                self.board,
                self.observer,
                self.scanner.as_deref_mut(),
                address,
                Some(value),
                now,
            );
        }
    }

    #[inline(always)]
    fn dummy_read(&mut self, address: u16, now: u64) {
        if address >> 12 == 0xC {
            self.read(address, now);
        }
    }

    #[inline(always)]
    fn read_low(&mut self, address: u16) -> u8 {
        let index = self.board.memory.low_index(address);
        self.observer.read(Location::from_index(index), address);
        self.board.memory.bytes[index]
    }

    #[inline(always)]
    fn write_low(&mut self, address: u16, value: u8) {
        let index = self.board.memory.low_index(address);
        store(&mut self.board.memory, self.observer, index, address, value);
    }

    #[inline(always)]
    fn limit(&self) -> u64 {
        self.board.limit.end
    }

    #[inline(always)]
    fn mask_changed(&mut self, now: u64) {
        self.board.interrupt_logic.mask_changed_at = Some(now);
        self.board.limit.heed_interrupt();
    }

    #[inline(always)]
    fn mask_restored(&mut self) {
        self.board.limit.heed_interrupt();
    }

    #[inline(always)]
    fn unwatched_code(&self, pc: u16) -> Option<[u8; 2]> {
        let memory = &self.board.memory;
        let code = [
            memory.read_plain(pc)?,
            memory.read_plain(pc.wrapping_add(1))?,
        ];
        self.observer.can_miss(pc).then_some(code)
    }

    #[inline(always)]
    fn failing_disk_polls(&self, now: u64) -> u64 {
        failing_disk_polls(self.board, now)
    }

    #[inline(always)]
    fn stops_before(&mut self, registers: Registers, now: u64) -> bool {
        let memory = &self.board.memory;
        let at = memory.reads.locate(registers.pc);
        let mnemonic = || OPCODES[usize::from(memory.bytes[at.index()])].mnemonic;
        self.observer.before(registers, at, now)
            || self.observer.stops_at_undefined(now) && mnemonic() == Mnemonic::Reserved
    }

    #[inline(always)]
    fn stops_at_brk(&mut self, pc: u16) -> bool {
        self.observer.brk(self.board.memory.reads.locate(pc))
    }

    #[inline(always)]
    fn stops_after(&mut self, by: Mnemonic, from: u16, to: u16, s: u8) -> bool {
        self.observer
            .transfer(by, from, to, self.board.memory.reads.locate(to), s)
    }
}

#[inline(always)]
fn store(memory: &mut Memory, observer: &mut impl Observer, index: usize, address: u16, value: u8) {
    let old = mem::replace(&mut memory.bytes[index], value);
    observer.write(Location::from_index(index), address, old, value);
}

/// For an instruction that is not in plain memory, or may run over into a page that is mapped otherwise.
#[cold]
#[inline(never)]
fn fetch_bytewise(
    board: &mut Board,
    observer: &mut impl Observer,
    mut scanner: Option<&mut Scanner>,
    pc: u16,
    now: u64,
) -> (u8, u16) {
    let plain = |at| board.memory.read_plain(pc.wrapping_add(at));
    if let (Some(opcode), Some(low), Some(high)) = (plain(0), plain(1), plain(2)) {
        return (opcode, u16::from_le_bytes([low, high]));
    }
    if let Some(&[opcode, low, high, ..]) = board.card_code(pc) {
        return (opcode, u16::from_le_bytes([low, high]));
    }
    // The observer may stop before a BRK, and the machine must then be as it was.
    if board.peek(pc, now) == BRK {
        return (BRK, 0);
    }
    let mut byte = |at: u16| {
        let (address, now) = (pc.wrapping_add(at), now + u64::from(at));
        let plain = board.memory.read_plain(address);
        plain.unwrap_or_else(|| access(board, observer, scanner.as_deref_mut(), address, None, now))
    };
    let opcode = byte(0);
    let row = OPCODES[usize::from(opcode)];
    let low = if row.cycles > 1 { byte(1) } else { 0 };
    let high = if row.mode.size() > 2 { byte(2) } else { 0 };
    (opcode, u16::from_le_bytes([low, high]))
}

/// A read or write that is not of plain memory. Gives the byte read.
#[cold]
#[inline(never)]
fn access(
    board: &mut Board,
    observer: &mut impl Observer,
    scanner: Option<&mut Scanner>,
    address: u16,
    written: Option<u8>,
    now: u64,
) -> u8 {
    // Each arm is a plain jump, so that an access to a soft switch need not save host registers.
    match address {
        0xC0E0..0xC0F0 => access_disk_ii(board, address, written, now),
        0xC030..0xC040 => access_speaker(board, observer, now),
        0xC090..0xC800 => access_slot(board, observer, scanner, address, written, now),
        _ => board.access(address, written.is_some(), now, scanner),
    }
}

#[inline(never)]
fn access_speaker(board: &Board, observer: &mut impl Observer, now: u64) -> u8 {
    observer.sound(SoundEvent {
        cycle: now,
        sound: Sound::Click,
    });
    board.floating_bus(now)
}

#[inline(never)]
fn access_disk_ii(board: &mut Board, address: u16, written: Option<u8>, now: u64) -> u8 {
    let time = board.device_time(now);
    let card = board.slots.disk_ii_mut();
    let value = card.and_then(|card| card.access_switch(address as u8 & 0xF, written, time));
    value.unwrap_or_else(|| board.floating_bus(now))
}

#[inline(never)]
fn failing_disk_polls(board: &Board, now: u64) -> u64 {
    let time = board.device_time(now);
    board
        .slots
        .disk_ii()
        .map_or(0, |card| card.failing_polls(time, POLL_CYCLES))
}

#[inline(never)]
fn access_slot(
    board: &mut Board,
    observer: &mut impl Observer,
    scanner: Option<&mut Scanner>,
    address: u16,
    written: Option<u8>,
    now: u64,
) -> u8 {
    if !board.selects_card(address) || board.card_code(address).is_some() {
        return board.access(address, written.is_some(), now, scanner);
    }
    let time = board.device_time(now);
    let mut connector = Connector {
        memory: &mut board.memory,
        key: board.keyboard.peek(),
        observer,
        scanner,
        now,
    };
    let value = board.slots.access(address, written, time, &mut connector);
    board.limit.expect_interrupt(board.interrupt_seen_from());
    value.unwrap_or_else(|| board.floating_bus(now))
}

/// What a card can reach during one access.
struct Connector<'a, O> {
    memory: &'a mut Memory,
    key: u8,
    observer: &'a mut O,
    scanner: Option<&'a mut Scanner>,
    now: u64,
}

impl<O: Observer> Motherboard for Connector<'_, O> {
    fn sound(&mut self, sound: Sound) {
        self.observer.sound(SoundEvent {
            cycle: self.now,
            sound,
        });
    }

    fn read(&mut self, address: u16) -> u8 {
        if address == KEYBOARD {
            return self.key;
        }
        let at = self.memory.reads.locate(address);
        self.observer.read(at, address);
        self.memory.bytes[at.index()]
    }

    fn write(&mut self, address: u16, value: u8) {
        let at = self.memory.writes.locate(address);
        if at.is_ram() {
            if let Some(scanner) = &mut self.scanner {
                scanner.before_store(self.memory, address, self.now);
            }
            store(self.memory, self.observer, at.index(), address, value);
        }
    }
}
