//! Snapshots come back as they went in, and bad ones are refused.

use std::{array, sync::Arc};

use ciborium::Value;
use dhr_disk::{Disk, Drive};
use dhr_machine::{
    Bank, CardKind, Config, GamePort, Keyboard, Location, Machine, MouseInput, Registers, Roms,
    State, Switch, Timing,
};
use dhr_snapshot::{Error, OpenCall, PendingCall, Snapshot, decode, encode};
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};
use proptest::{collection::vec, prelude::*, sample::Index, test_runner::RngSeed};

/// Written when the format was new. It holds [`example`], and must open for ever.
const VERSION_1: &[u8] = include_bytes!("version-1.dhrsnap");

/// It holds [`with_cards_in_use`], and must open for ever too.
const VERSION_2: &[u8] = include_bytes!("version-2.dhrsnap");

const HEADER_SIZE: usize = 12;

fn example() -> Snapshot {
    let system = Arc::new(array::from_fn(|at| (at >> 8) as u8));
    let roms = Roms {
        system,
        video: Arc::new([0x2A; 0x800]),
        disk_ii: [6; 256],
        block: [7; 256],
        ..Roms::default()
    };
    let mut config = Config {
        slots: [None; 8],
        ..Config::default()
    };
    config.slots[6..].copy_from_slice(&[Some(CardKind::DiskII), Some(CardKind::BlockDevice)]);
    let mut machine = Machine::from(State {
        registers: Registers {
            pc: 0x6001,
            a: 2,
            x: 3,
            y: 4,
            s: 0xF5,
            p: 0xB9,
        },
        cycles: 5_000_000_000,
        instructions: 1_234_567,
        uncounted_cycles: 890,
        switches: [
            Switch::Store80,
            Switch::Page2,
            Switch::Dhires,
            Switch::LcRead,
        ]
        .into_iter()
        .collect(),
        keyboard: Keyboard {
            latch: 0xC1,
            held: true,
            queue: b"BC\r".to_vec().into(),
        },
        game_port: GamePort {
            buttons: [false, true, false],
            paddles: [10, 20, 30, 40],
            deadlines: [1, 2, 3, 4],
        },
        ..State::from(&Machine::with_config(roms, config))
    });
    for (bank, value) in [
        (Bank::Main, 0x11),
        (Bank::Aux, 0x22),
        (Bank::Main1, 0x33),
        (Bank::Aux1, 0x44),
    ] {
        machine.poke_at(Location::new(bank, 0xD123), value);
    }
    machine.slots_mut().insert(
        Drive::Block2,
        Disk::from_image(&[0x5A; 16 * 512], "hdv").unwrap(),
    );
    Snapshot {
        machine,
        stops_at_brk: true,
        written: None,
        calls: vec![
            PendingCall {
                s: 0xFF,
                resume: None,
            },
            PendingCall {
                s: 0xF7,
                resume: Some(0x1234),
            },
        ],
        open_calls: Vec::new(),
        disk_names: [None, None, None, Some("résumé.hdv".into())],
    }
}

/// A machine at 50 Hz with every kind of card, and a timer running.
fn with_cards_in_use() -> Snapshot {
    let mut config = Config {
        timing: Timing::Pal,
        rgb_card: true,
        ..Config::default()
    };
    config.set_slot(1, Some(CardKind::Clock)).unwrap();
    let mut machine = Machine::with_config(Roms::default(), config);
    for (address, value) in [
        (0xC40B, 0x40),
        (0xC40E, 0xC0),
        (0xC405, 2),
        (0xC0A0, 0x0F),
        (0xC05E, 0),
        (0xC05F, 0),
    ] {
        machine.touch(address, Some(value));
    }
    machine.use_mouse(MouseInput::Move { dx: 12, dy: 34 });
    Snapshot {
        machine,
        ..example()
    }
}

/// The version 1 file with its chunks changed, and a good checksum.
fn rewritten(change: impl FnOnce(&mut Vec<([u8; 4], Vec<u8>)>)) -> Vec<u8> {
    let (header, mut rest) = VERSION_1[..VERSION_1.len() - 4].split_at(HEADER_SIZE);
    let mut chunks = Vec::new();
    while let Some(&[a, b, c, d, ref length @ ..]) = rest.split_off(..8) {
        let length = u32::from_le_bytes(length.try_into().unwrap()) as usize;
        chunks.push((
            [a, b, c, d],
            decompress_to_vec(rest.split_off(..length).unwrap()).unwrap(),
        ));
    }
    change(&mut chunks);
    let mut file = header.to_vec();
    for (tag, contents) in chunks {
        let packed = compress_to_vec(&contents, 0);
        file.extend([&tag[..], &(packed.len() as u32).to_le_bytes(), &packed].concat());
    }
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

/// A file in today's form with its records changed, and a good checksum.
fn with_records(change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let file = encode(&with_cards_in_use());
    let mut records = decompress_to_vec(&file[HEADER_SIZE..file.len() - 4]).unwrap();
    change(&mut records);
    let mut file = [&file[..HEADER_SIZE], &compress_to_vec(&records, 0)].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

/// That file with one more field, in the record that these field names lead to.
fn with_new_field(path: &[&str]) -> Vec<u8> {
    with_records(|records| {
        let mut root: Value = ciborium::from_reader(&records[..]).unwrap();
        let mut fields = root.as_map_mut().unwrap();
        for &name in path {
            let field = fields.iter_mut().find(|field| field.0 == name.into());
            fields = field.unwrap().1.as_map_mut().unwrap();
        }
        fields.push(("novelty".into(), 1.into()));
        records.clear();
        ciborium::into_writer(&root, records).unwrap();
    })
}

fn refusal(file: &[u8]) -> String {
    decode(file).unwrap_err().to_string()
}

#[test]
fn version_1_still_opens() {
    assert_eq!(decode(VERSION_1), Ok(example()));
}

#[test]
fn version_2_still_opens() {
    assert_eq!(decode(VERSION_2), Ok(with_cards_in_use()));
}

#[test]
fn a_machine_with_a_spinning_floppy_comes_back_the_same() {
    let mut snapshot = example();
    snapshot.machine.slots_mut().insert(
        Drive::Floppy1,
        Disk::from_image(&vec![0x42; 143_360], "dsk").unwrap(),
    );
    snapshot.machine.touch(0xC0E9, None);
    snapshot
        .machine
        .run(snapshot.machine.cycles() + 1000, &mut (), None);
    snapshot.machine.touch(0xC0EC, None);
    snapshot.open_calls.push(OpenCall {
        from: 0x6000,
        routine: 0x300,
        s: 0xF0,
        is_interrupt: true,
    });
    assert_eq!(decode(&encode(&snapshot)), Ok(snapshot));
}

#[test]
fn any_cut_or_changed_bit_is_refused() {
    for at in 0..VERSION_1.len() {
        let mut changed = VERSION_1.to_vec();
        changed[at] ^= 1 << (at % 8);
        assert!(
            decode(&changed).is_err() && decode(&VERSION_1[..at]).is_err(),
            "byte {at}"
        );
    }
}

#[test]
fn the_refusal_names_its_cause() {
    assert_eq!(decode(b"6000:A9 00"), Err(Error::NotASnapshot));
    assert_eq!(
        decode(b"DHRSNAP\x1A\x03\0\0\0anything"),
        Err(Error::Newer { version: 3 })
    );
    assert_eq!(decode(&VERSION_1[..100]), Err(Error::Damaged));
    assert_eq!(
        decode(&rewritten(|chunks| _ = chunks.pop())),
        Err(Error::Damaged)
    );
    assert_eq!(
        decode(&rewritten(|chunks| chunks[0].1.push(0))),
        Err(Error::Damaged)
    );
    assert!(refusal(&rewritten(|chunks| chunks[1].1.fill(0xFF))).contains("impossible state"));
}

#[test]
fn an_unknown_part_is_refused_by_name() {
    for path in [
        &[][..],
        &["machine"],
        &["machine", "config"],
        &["machine", "keyboard"],
    ] {
        assert!(
            refusal(&with_new_field(path)).contains("novelty"),
            "{path:?}"
        );
    }
    let other_card = with_records(|records| {
        let at = records.windows(6).position(|name| name == b"DiskII");
        records[at.unwrap()..][..6].copy_from_slice(b"Laser\x1B");
    });
    assert!(refusal(&other_card).contains("Laser\\u{1b}"));
    let other_chunk = rewritten(|chunks| chunks.push((*b"NEW!", vec![1, 2, 3])));
    assert_eq!(decode(&other_chunk), Err(Error::Damaged));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_passes_the_checksum_is_refused_or_runs_and_saves(edits in vec(any::<(Index, Index, u8)>(), 1..4)) {
        let file = rewritten(|chunks| {
            for (chunk, at, value) in edits {
                *at.get_mut(&mut chunk.get_mut(chunks).1) = value;
            }
        });
        if let Ok(mut snapshot) = decode(&file) {
            snapshot.machine.run(snapshot.machine.cycles() + 1000, &mut (), None);
            prop_assert_eq!(decode(&encode(&snapshot)), Ok(snapshot));
        }
    }

    #[test]
    fn changed_records_are_refused_or_run(edits in vec((1..1500_usize, any::<u8>()), 1..3)) {
        // The cards come last, after the ROMs and RAM.
        let file = with_records(|records| {
            for (from_end, value) in edits {
                let at = records.len() - from_end;
                records[at] = value;
            }
        });
        if let Ok(Snapshot { mut machine, .. }) = decode(&file) {
            for address in (0xC090..0xC100).chain(0xC400..0xC410) {
                machine.touch(address, Some(1));
                machine.run(machine.cycles() + 50, &mut (), None);
            }
        }
    }

    #[test]
    fn any_accesses_to_the_cards_leave_a_state_that_can_be_stored(
        accesses in vec((0xC090..0xC800_u16, 0xC0E0..0xC100_u16, any::<Option<u8>>(), 0..300_u64), 200),
    ) {
        let mut snapshot = example();
        let mut machine = Machine::new(snapshot.machine.roms().clone());
        machine.slots_mut().insert(Drive::Floppy1, Disk::from_image(&vec![0x42; 143_360], "dsk").unwrap());
        for (any_card, disk_card, written, cycles) in accesses {
            machine.touch(any_card, written);
            machine.touch(disk_card, written);
            machine.run(machine.cycles() + cycles, &mut (), None);
        }
        snapshot.machine = machine;
        prop_assert_eq!(decode(&encode(&snapshot)), Ok(snapshot));
    }
}
