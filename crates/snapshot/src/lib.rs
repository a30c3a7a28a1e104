//! `.dhrsnap` files: the whole machine, its ROMs and its disks. The format does not follow the live structs.
//!
//! | Chunk  | Contents; numbers are little-endian, and a time is a `u64`                          |
//! |--------|-------------------------------------------------------------------------------------|
//! | `CPU ` | PC, A, X, Y, S, P                                                                   |
//! | `TIME` | cycles, instructions, and cycles before the count was restarted                     |
//! | `SWCH` | the names of the soft switches that are on, with spaces between                     |
//! | `RAM ` | main and auxiliary, 64K each, with language-card bank 1 at `$C000`                  |
//! | `ROMS` | system, video, Disk II, block device                                                |
//! | `KEYS` | the latch, whether a key is held, and the keys still queued                         |
//! | `GAME` | three buttons, four paddles, and the time at which each paddle's timer runs out     |
//! | `DISK` | both cards and their disks, in `dhr-disk`'s own versioned form                      |
//! | `NAME` | for each drive: whether its disk has a name, the name's length as a `u32`, its UTF-8 |
//! | `DBUG` | whether BRK stops; then for each pending call S, whether it resumes, and where      |

mod container;

use std::sync::Arc;

use dhr_disk::Slots;
use dhr_machine::{GamePort, Keyboard, Machine, Registers, Roms, State, Switch, Switches};

use container::{Chunks, Fields, Tag, counted};

/// No file or chunk is larger, even with two full volumes that do not compress.
pub const MAX_SIZE: u64 = 80 << 20;

/// A hundred thousand years of cycles. Sums of times below this cannot overflow.
const MAX_TIME: u64 = 1 << 62;

const CPU: Tag = *b"CPU ";
const TIME: Tag = *b"TIME";
const SWITCHES: Tag = *b"SWCH";
const RAM: Tag = *b"RAM ";
const ROMS: Tag = *b"ROMS";
const KEYS: Tag = *b"KEYS";
const GAME_PORT: Tag = *b"GAME";
const DISKS: Tag = *b"DISK";
const DISK_NAMES: Tag = *b"NAME";
const DEBUGGER: Tag = *b"DBUG";

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub machine: Machine,
    pub stops_at_brk: bool,
    pub calls: Vec<PendingCall>,
    /// In the order of `Drive::ALL`.
    pub disk_names: [Option<String>; 4],
}

/// A routine that was started from outside and has yet to return.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PendingCall {
    pub s: u8,
    pub resume: Option<u16>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("this is not a DHR Workbench snapshot")]
    NotASnapshot,
    #[error("this snapshot has format version {version}, which needs a newer DHR Workbench")]
    Newer { version: u32 },
    #[error("this snapshot is damaged")]
    Damaged,
}

pub fn encode(snapshot: &Snapshot) -> Vec<u8> {
    let State {
        roms,
        registers,
        cycles,
        instructions,
        uncounted_cycles,
        switches,
        ram,
        keyboard,
        game_port,
        slots,
    } = State::from(&snapshot.machine);
    let Registers { pc, a, x, y, s, p } = registers;
    let GamePort {
        buttons,
        paddles,
        deadlines,
    } = game_port;
    let switches_on: Vec<_> = Switch::ALL
        .into_iter()
        .filter(|&switch| switches.get(switch))
        .map(Switch::name)
        .collect();
    let names = snapshot.disk_names.iter().flat_map(|name| {
        [
            vec![name.is_some().into()],
            counted(name.as_deref().unwrap_or_default().as_bytes()),
        ]
        .concat()
    });
    let calls = snapshot.calls.iter().flat_map(|call| {
        let [low, high] = call.resume.unwrap_or_default().to_le_bytes();
        [call.s, call.resume.is_some().into(), low, high]
    });
    container::pack(&[
        (CPU, [&pc.to_le_bytes()[..], &[a, x, y, s, p]].concat()),
        (
            TIME,
            [cycles, instructions, uncounted_cycles]
                .map(u64::to_le_bytes)
                .concat(),
        ),
        (SWITCHES, switches_on.join(" ").into()),
        (RAM, ram.to_vec()),
        (
            ROMS,
            [&roms.system[..], &*roms.video, &roms.disk_ii, &roms.block].concat(),
        ),
        (
            KEYS,
            [keyboard.latch, keyboard.held.into()]
                .into_iter()
                .chain(keyboard.queue)
                .collect(),
        ),
        (
            GAME_PORT,
            [
                &buttons.map(u8::from)[..],
                &paddles,
                deadlines.map(u64::to_le_bytes).as_flattened(),
            ]
            .concat(),
        ),
        (DISKS, slots.to_bytes()),
        (DISK_NAMES, names.collect()),
        (
            DEBUGGER,
            [snapshot.stops_at_brk.into()]
                .into_iter()
                .chain(calls)
                .collect(),
        ),
    ])
}

pub fn decode(file: &[u8]) -> Result<Snapshot, Error> {
    let chunks = Chunks::of(file)?;
    let [cycles, instructions, uncounted_cycles] =
        chunks.read(TIME, |fields| each(fields, time))?;
    let state = State {
        registers: chunks.read(CPU, registers)?,
        cycles,
        instructions,
        uncounted_cycles,
        switches: chunks.read(SWITCHES, switches)?,
        ram: chunks.read(RAM, |fields| {
            Box::<[u8]>::from(fields.rest()).try_into().ok()
        })?,
        roms: chunks.read(ROMS, roms)?,
        keyboard: chunks.read(KEYS, keyboard)?,
        game_port: chunks.read(GAME_PORT, game_port)?,
        slots: chunks.read(DISKS, |fields| Slots::from_bytes(fields.rest()).ok())?,
    };
    let disk_names = chunks.read(DISK_NAMES, |fields| {
        each(fields, |fields| {
            Some(flag(fields)?.then_some(str::from_utf8(fields.counted()?).ok()?.to_owned()))
        })
    })?;
    let (stops_at_brk, calls) =
        chunks.read(DEBUGGER, |fields| Some((flag(fields)?, calls(fields)?)))?;
    Ok(Snapshot {
        machine: state.into(),
        stops_at_brk,
        calls,
        disk_names,
    })
}

fn each<T, const N: usize>(
    fields: &mut Fields,
    item: impl Fn(&mut Fields) -> Option<T>,
) -> Option<[T; N]> {
    (0..N)
        .map(|_| item(fields))
        .collect::<Option<Vec<T>>>()?
        .try_into()
        .ok()
}

fn flag(fields: &mut Fields) -> Option<bool> {
    fields.array().map(|[byte]| byte != 0)
}

fn time(fields: &mut Fields) -> Option<u64> {
    fields
        .array()
        .map(u64::from_le_bytes)
        .filter(|&time| time < MAX_TIME)
}

fn registers(fields: &mut Fields) -> Option<Registers> {
    let [low, high, a, x, y, s, p] = fields.array()?;
    Some(Registers {
        pc: u16::from_le_bytes([low, high]),
        a,
        x,
        y,
        s,
        p,
    })
}

fn switches(fields: &mut Fields) -> Option<Switches> {
    let named = |name| Switch::ALL.into_iter().find(|switch| switch.name() == name);
    str::from_utf8(fields.rest())
        .ok()?
        .split_whitespace()
        .map(named)
        .collect()
}

fn roms(fields: &mut Fields) -> Option<Roms> {
    Some(Roms {
        system: Arc::new(fields.array()?),
        video: Arc::new(fields.array()?),
        disk_ii: fields.array()?,
        block: fields.array()?,
    })
}

fn keyboard(fields: &mut Fields) -> Option<Keyboard> {
    let [latch] = fields.array()?;
    Some(Keyboard {
        latch,
        held: flag(fields)?,
        queue: fields.rest().to_vec().into(),
    })
}

fn game_port(fields: &mut Fields) -> Option<GamePort> {
    Some(GamePort {
        buttons: each(fields, flag)?,
        paddles: fields.array()?,
        deadlines: each(fields, time)?,
    })
}

fn calls(fields: &mut Fields) -> Option<Vec<PendingCall>> {
    let (calls, left_over) = fields.rest().as_chunks();
    let call = |&[s, resumes, low, high]: &[u8; 4]| PendingCall {
        s,
        resume: (resumes != 0).then_some(u16::from_le_bytes([low, high])),
    };
    left_over
        .is_empty()
        .then(|| calls.iter().map(call).collect())
}
