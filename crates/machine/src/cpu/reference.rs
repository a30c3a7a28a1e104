//! Replays Tom Harte's per-opcode cases on a bus that is all RAM.

use std::{collections::BTreeMap, env, fs, path::PathBuf};

use dhr_opcodes::{Mnemonic, OPCODES};
use serde::Deserialize;

use super::{Bus, Cpu, Registers};

#[derive(Deserialize)]
struct Case {
    name: String,
    initial: Moment,
    r#final: Moment,
    cycles: Vec<(u16, u8, String)>,
}

#[derive(Deserialize)]
struct Moment {
    pc: u16,
    a: u8,
    x: u8,
    y: u8,
    s: u8,
    p: u8,
    ram: Vec<(u16, u8)>,
}

impl Moment {
    fn registers(&self) -> Registers {
        let Self {
            pc, a, x, y, s, p, ..
        } = *self;
        Registers { pc, a, x, y, s, p }.normalised()
    }
}

#[derive(Default)]
struct Ram {
    bytes: BTreeMap<u16, u8>,
    reads: Vec<u16>,
    writes: Vec<(u16, u8)>,
}

impl Ram {
    fn peek(&self, address: u16) -> u8 {
        self.bytes.get(&address).copied().unwrap_or(0)
    }
}

impl Bus for Ram {
    fn fetch(&mut self, pc: u16, _: u64) -> (u8, u16) {
        (
            self.peek(pc),
            u16::from_le_bytes([1, 2].map(|at| self.peek(pc.wrapping_add(at)))),
        )
    }

    fn read(&mut self, address: u16, _: u64) -> u8 {
        self.read_low(address)
    }

    fn write(&mut self, address: u16, value: u8, _: u64) {
        self.write_low(address, value);
    }

    fn dummy_read(&mut self, _: u16, _: u64) {}

    fn read_low(&mut self, address: u16) -> u8 {
        self.reads.push(address);
        self.peek(address)
    }

    fn write_low(&mut self, address: u16, value: u8) {
        self.writes.push((address, value));
        self.bytes.insert(address, value);
    }

    /// Any instruction takes the count past this.
    fn limit(&self) -> u64 {
        1
    }

    fn mask_changed(&mut self, _: u64) {}

    fn mask_restored(&mut self) {}

    fn unwatched_code(&self, _: u16) -> Option<[u8; 2]> {
        None
    }

    fn failing_disk_polls(&self, _: u64) -> u64 {
        0
    }

    fn stops_before(&mut self, _: Registers, _: u64) -> bool {
        false
    }

    fn stops_at_brk(&mut self, _: u16) -> bool {
        false
    }

    fn stops_after(&mut self, _: Mnemonic, _: u16, _: u16, _: u8) -> bool {
        false
    }
}

fn replay(case: &Case) {
    let ram = Ram {
        bytes: case.initial.ram.iter().copied().collect(),
        ..Ram::default()
    };
    let opcode = ram.peek(case.initial.pc);
    let mut cpu = Cpu::new(ram, case.initial.registers(), 0, 0);
    cpu.run();

    let name = &case.name;
    assert_eq!(cpu.registers(), case.r#final.registers(), "{name}");
    // The cases give $5C four cycles, where the chip takes eight.
    assert_eq!(
        cpu.cycles,
        if opcode == 0x5C {
            8
        } else {
            case.cycles.len() as u64
        },
        "{name}"
    );
    for &(address, value) in &case.r#final.ram {
        assert_eq!(cpu.bus.peek(address), value, "{name}: ${address:04X}");
    }
    let accesses = |kind| {
        case.cycles
            .iter()
            .filter(move |cycle| cycle.2 == kind)
            .map(|cycle| (cycle.0, cycle.1))
    };
    assert_eq!(
        cpu.bus.writes,
        accesses("write").collect::<Vec<_>>(),
        "{name}"
    );
    let mut their_reads = accesses("read");
    for &address in &cpu.bus.reads {
        assert!(
            their_reads.any(|read| read.0 == address),
            "{name}: read of ${address:04X}"
        );
    }
}

#[test]
#[ignore = "needs DHR_REFERENCE"]
fn every_published_case_agrees() {
    let folder =
        PathBuf::from(env::var_os("DHR_REFERENCE").expect("DHR_REFERENCE is set")).join("cpu");
    // The folder leaves out the Rockwell and WDC instructions, which are one-cycle NOPs here.
    for (opcode, row) in OPCODES.iter().enumerate() {
        let Ok(text) = fs::read(folder.join(format!("{opcode:02x}.json"))) else {
            assert_eq!(row.cycles, 1, "no cases for ${opcode:02X}");
            continue;
        };
        serde_json::from_slice::<Vec<Case>>(&text)
            .unwrap()
            .iter()
            .for_each(replay);
    }
}
