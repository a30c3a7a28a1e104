//! `.dhrsnap` files: the whole machine, its ROMs and its disks.
//!
//! The body of a file is a [`Snapshot`] as CBOR (RFC 8949) with named fields, compressed with DEFLATE. A field or card
//! that this version does not know is refused, since the machine would not run the same without it. A field that is
//! added later needs `#[serde(default)]`. Version 1 had another body, which is first rewritten as today's.

mod container;
mod error;
mod version_1;

use dhr_machine::{Machine, State};
use serde::{Deserialize, Serialize};

use container::Body;
pub use container::MAX_SIZE;
pub use error::Error;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    #[serde(with = "as_state")]
    pub machine: Machine,
    pub stops_at_brk: bool,
    pub calls: Vec<PendingCall>,
    /// The debugger's call stack. Version 1 did not store it.
    pub open_calls: Vec<OpenCall>,
    /// In the order of `Drive::ALL`.
    pub disk_names: [Option<String>; 4],
    /// A bit for each byte that has been written since power-on, if the debugger was keeping track.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub written: Option<Vec<u8>>,
}

/// A routine that was started from outside and has yet to return.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PendingCall {
    pub s: u8,
    pub resume: Option<u16>,
}

/// A subroutine or interrupt handler that has yet to return.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OpenCall {
    /// The address of the `JSR`, or of the instruction that was interrupted.
    pub from: u16,
    pub routine: u16,
    /// The stack pointer before the call.
    pub s: u8,
    pub is_interrupt: bool,
}

pub fn encode(snapshot: &Snapshot) -> Vec<u8> {
    container::pack(&to_cbor(snapshot))
}

pub fn decode(file: &[u8]) -> Result<Snapshot, Error> {
    let records = match container::unpack(file)? {
        Body::Current(packed) => container::decompress(packed),
        Body::Version1(chunks) => version_1::upgrade(chunks).as_ref().map(to_cbor),
    };
    let records = records.ok_or(Error::Damaged)?;
    let mut unread = records.as_slice();
    match ciborium::from_reader(&mut unread) {
        Ok(snapshot) if unread.is_empty() => Ok(snapshot),
        Err(ciborium::de::Error::Semantic(_, reason)) => Err(Error::Unreadable { reason }),
        _ => Err(Error::Damaged),
    }
}

fn to_cbor(records: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(records, &mut bytes).expect("writing to memory cannot fail");
    bytes
}

/// A machine is stored as its [`State`].
mod as_state {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::{Machine, State};

    pub fn serialize<S: Serializer>(machine: &Machine, serializer: S) -> Result<S::Ok, S::Error> {
        State::from(machine).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Machine, D::Error> {
        let state = State::deserialize(deserializer)?;
        if state.is_valid() {
            Ok(state.into())
        } else {
            Err(Error::custom("the machine is in an impossible state"))
        }
    }
}
