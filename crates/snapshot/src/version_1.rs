//! Rewrites the body of a version 1 file as today's records, which are then checked like any others.
//!
//! The body is a run of chunks: a tag of four letters, a length as a `u32`, and that many bytes of DEFLATE.
//! Numbers are little-endian. A time or a count is a `u64`.
//!
//! | Chunk  | Contents                                                                             |
//! |--------|--------------------------------------------------------------------------------------|
//! | `CPU ` | PC, A, X, Y, S, P                                                                    |
//! | `TIME` | cycles, instructions, and cycles before the count was restarted                      |
//! | `SWCH` | the names of the soft switches that are on, with spaces between                      |
//! | `RAM ` | main and auxiliary, 64K each, with language-card bank 1 at `$C000`                   |
//! | `ROMS` | system, video, Disk II, block device                                                 |
//! | `KEYS` | the latch, whether a key is held, and the keys still queued                          |
//! | `GAME` | three buttons, four paddles, and the time at which each paddle's timer runs out      |
//! | `DISK` | the byte 1, the Disk II, the block device, and each drive's disk                     |
//! | `NAME` | for each drive: whether its disk has a name, the name's length as a `u32`, its UTF-8 |
//! | `DBUG` | whether BRK stops; then for each pending call S, whether it resumes, and where       |

use std::collections::BTreeMap;

use ciborium::Value;

use crate::container::decompress;

const TAGS: [&[u8]; 10] = [
    b"CPU ", b"TIME", b"SWCH", b"RAM ", b"ROMS", b"KEYS", b"GAME", b"DISK", b"NAME", b"DBUG",
];

const QUARTER_TRACKS: usize = 160;
const BLOCK_SIZE: usize = 512;

/// The most bytes that a list, such as the pending calls, may have. It grows many times over while it is rewritten.
const MAX_LIST: usize = 1 << 20;

/// A CBOR map. The values are evaluated in order, so they can read consecutive fields.
macro_rules! record {
    ($($name:ident: $value:expr),* $(,)?) => {
        Value::Map(vec![$((stringify!($name).into(), $value.into())),*])
    };
}

/// `None` if a chunk is unknown, missing or of the wrong length.
pub fn upgrade(body: &[u8]) -> Option<Value> {
    let chunks = Chunks::split(body)?;
    let [cycles, instructions, uncounted_cycles] =
        chunks.read(b"TIME", |fields| fields.several(Fields::number))?;
    let [disk_ii, block_device] = chunks.read(b"DISK", cards)?;
    let (stops_at_brk, calls) =
        chunks.read(b"DBUG", |fields| Some((fields.flag()?, calls(fields)?)))?;
    Some(record! {
        machine: record! {
            config: record! {
                timing: "Ntsc",
                slots: in_slots_6_and_7("DiskII".into(), "BlockDevice".into()),
            },
            roms: chunks.read(b"ROMS", roms)?,
            registers: chunks.read(b"CPU ", registers)?,
            interrupt_logic: record! {},
            cycles: cycles,
            instructions: instructions,
            uncounted_cycles: uncounted_cycles,
            switches: chunks.read(b"SWCH", switches)?,
            ram: chunks.read(b"RAM ", |fields| Some(fields.rest().to_vec()))?,
            keyboard: chunks.read(b"KEYS", keyboard)?,
            game_port: chunks.read(b"GAME", game_port)?,
            slots: in_slots_6_and_7(record! { DiskII: disk_ii }, record! { BlockDevice: block_device }),
        },
        stops_at_brk: stops_at_brk,
        calls: calls,
        open_calls: Value::Array(Vec::new()),
        disk_names: list(chunks.read(b"NAME", |fields| fields.several::<_, 4>(disk_name))?),
    })
}

fn list(items: impl IntoIterator<Item = impl Into<Value>>) -> Value {
    Value::Array(items.into_iter().map(Into::into).collect())
}

fn null_unless(is_present: bool, value: impl Into<Value>) -> Value {
    if is_present {
        value.into()
    } else {
        Value::Null
    }
}

/// Version 1 had no other cards.
fn in_slots_6_and_7(sixth: Value, seventh: Value) -> Value {
    list(vec![Value::Null; 6].into_iter().chain([sixth, seventh]))
}

fn registers(fields: &mut Fields) -> Option<Value> {
    let [low, high, a, x, y, s, p] = fields.array()?;
    Some(record! { pc: u16::from_le_bytes([low, high]), a: a, x: x, y: y, s: s, p: p })
}

fn switches(fields: &mut Fields) -> Option<Value> {
    Some(list(
        str::from_utf8(fields.list()?).ok()?.split_whitespace(),
    ))
}

fn roms(fields: &mut Fields) -> Option<Value> {
    Some(record! {
        system: fields.bytes(0x4000)?,
        video: fields.bytes(0x800)?,
        disk_ii: fields.bytes(256)?,
        block: fields.bytes(256)?,
    })
}

fn keyboard(fields: &mut Fields) -> Option<Value> {
    Some(record! {
        latch: fields.byte()?,
        held: fields.flag()?,
        queue: fields.rest(),
    })
}

fn game_port(fields: &mut Fields) -> Option<Value> {
    Some(record! {
        buttons: list(fields.several::<_, 3>(Fields::flag)?),
        paddles: list(fields.array::<4>()?),
        deadlines: list(fields.several::<_, 4>(Fields::number)?),
    })
}

fn calls(fields: &mut Fields) -> Option<Value> {
    let (calls, left_over) = fields.list()?.as_chunks();
    let call = |&[s, resumes, low, high]: &[u8; 4]| {
        record! { s: s, resume: null_unless(resumes != 0, u16::from_le_bytes([low, high])) }
    };
    left_over.is_empty().then(|| list(calls.iter().map(call)))
}

fn disk_name(fields: &mut Fields) -> Option<Value> {
    let has_name = fields.flag()?;
    Some(null_unless(
        has_name,
        str::from_utf8(fields.counted()?).ok()?,
    ))
}

/// The Disk II and the block device.
fn cards(fields: &mut Fields) -> Option<[Value; 2]> {
    if fields.byte()? != 1 {
        return None;
    }
    let mut cards = [disk_ii(fields)?, block_device(fields)?];
    for card in &mut cards {
        let disks = list(fields.several::<_, 2>(disk)?);
        card.as_map_mut()?.push(("disks".into(), disks));
    }
    Some(cards)
}

fn disk_ii(fields: &mut Fields) -> Option<Value> {
    let [magnets, ticks, held, gathered, pulse_count] = fields.array()?;
    let head = |fields: &mut Fields| {
        Some(record! { quarter_track: fields.byte()?, cell: fields.number()? })
    };
    Some(record! {
        magnets: magnets,
        ticks: ticks,
        sequencer: record! { held: held, gathered: gathered },
        second_selected: fields.flag()?,
        loading: fields.flag()?,
        writing: fields.flag()?,
        heads: list(fields.several::<_, 2>(head)?),
        motor_stops_at: fields.number()?,
        head_moves_at: fields.number().map(|time| null_unless(time != 0, time))?,
        clock: fields.number()?,
        pulses: record! {
            bits: if pulse_count > 0 { fields.number()? } else { 0 },
            count: pulse_count,
        },
        burst: bits(fields)?,
    })
}

fn block_device(fields: &mut Fields) -> Option<Value> {
    Some(record! {
        error: fields.byte()?,
        count: fields.number()?,
        busy_until: list(fields.several::<_, 2>(Fields::number)?),
    })
}

fn disk(fields: &mut Fields) -> Option<Value> {
    let (kind, write_protected) = (fields.byte()?, fields.flag()?);
    let medium = match kind {
        0 => return Some(Value::Null),
        1 => record! {
            Floppy: record! {
                ticks_per_cell: fields.byte()?,
                map: fields.bytes(QUARTER_TRACKS)?,
                tracks: list(fields.several::<_, QUARTER_TRACKS>(bits)?),
            },
        },
        2 => {
            let size = fields.count()?.checked_mul(BLOCK_SIZE)?;
            record! { Volume: fields.bytes(size)? }
        }
        _ => return None,
    };
    Some(record! { write_protected: write_protected, medium: medium })
}

fn bits(fields: &mut Fields) -> Option<Value> {
    let len = fields.count()?;
    Some(record! { len: len as u64, bytes: fields.bytes(len.div_ceil(8))? })
}

/// Each chunk's compressed contents, by its tag.
struct Chunks<'a>(BTreeMap<&'a [u8], &'a [u8]>);

impl<'a> Chunks<'a> {
    fn split(body: &'a [u8]) -> Option<Self> {
        let (mut fields, mut chunks) = (Fields(body), BTreeMap::new());
        while !fields.0.is_empty() {
            let tag = fields.bytes(4).filter(|tag| TAGS.contains(tag))?;
            chunks.insert(tag, fields.counted()?);
        }
        Some(Self(chunks))
    }

    /// `parse` must use up the whole chunk.
    fn read<T>(&self, tag: &[u8], parse: impl FnOnce(&mut Fields) -> Option<T>) -> Option<T> {
        let contents = decompress(self.0.get(tag)?)?;
        let mut fields = Fields(&contents);
        parse(&mut fields).filter(|_| fields.0.is_empty())
    }
}

/// Bytes that have yet to be read.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes(N)?.try_into().ok()
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn flag(&mut self) -> Option<bool> {
        Some(self.byte()? != 0)
    }

    fn number(&mut self) -> Option<u64> {
        self.array().map(u64::from_le_bytes)
    }

    fn count(&mut self) -> Option<usize> {
        self.number()?.try_into().ok()
    }

    /// A `u32`, and then that many bytes.
    fn counted(&mut self) -> Option<&'a [u8]> {
        let length = u32::from_le_bytes(self.array()?);
        self.bytes(length as usize)
    }

    fn rest(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.0)
    }

    /// The rest, when it is to become a list.
    fn list(&mut self) -> Option<&'a [u8]> {
        Some(self.rest()).filter(|rest| rest.len() <= MAX_LIST)
    }

    fn several<T, const N: usize>(
        &mut self,
        item: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<[T; N]> {
        let items: Option<Vec<T>> = (0..N).map(|_| item(self)).collect();
        items?.try_into().ok()
    }
}
