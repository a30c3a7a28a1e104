//! A good snapshot with some of its numbers changed. Bytes alone seldom get past the compression.
#![no_main]

use std::sync::LazyLock;

use ciborium::Value;
use dhr_disk::{Disk, Drive};
use dhr_machine::{CardKind, Config, Machine, Scanner, State};

static GOOD: LazyLock<Value> = LazyLock::new(|| {
    let mut config = Config::default();
    config.slots[1] = Some(CardKind::Clock);
    let mut machine = Machine::with_config(dhr_bundle::built_in_roms(), config);
    let floppy = Disk::from_image(&vec![0; 143_360], "dsk").unwrap();
    machine.slots_mut().insert(Drive::Floppy1, floppy);
    machine.slots_mut().insert(Drive::Block2, Disk::blank(8));
    machine.run(1_500_000, &mut (), None);
    Value::serialized(&State::from(&machine)).unwrap()
});

/// Every number, flag and empty field. Of a list, only the first few items are taken.
fn fields(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Map(entries) => entries
            .iter_mut()
            .flat_map(|(_, value)| fields(value))
            .collect(),
        Value::Array(items) => items.iter_mut().take(16).flat_map(fields).collect(),
        Value::Integer(_) | Value::Bool(_) | Value::Null => vec![value],
        _ => Vec::new(),
    }
}

libfuzzer_sys::fuzz_target!(|input: (Vec<(u16, u64, u8)>, Vec<(u16, Option<u8>)>)| {
    let (changes, accesses) = input;
    let mut record = GOOD.clone();
    let mut fields = fields(&mut record);
    for (index, number, shift) in changes {
        let index = usize::from(index) % fields.len();
        *fields[index] = match *fields[index] {
            Value::Bool(flag) => (!flag).into(),
            _ => (number >> (shift % 64)).into(),
        };
    }
    if let Ok(state) = record.deserialized::<State>()
        && state.is_valid()
    {
        let mut machine = Machine::from(state);
        let mut scanner = Scanner::new(&machine);
        for (address, written) in accesses.into_iter().take(16) {
            machine.touch(0xC000 | address & 0x7FF, written);
            machine.run(machine.cycles() + 300, &mut (), Some(&mut scanner));
        }
    }
});
