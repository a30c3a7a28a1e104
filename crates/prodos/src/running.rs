//! What a running ProDOS is doing. Source: the ProDOS 8 Technical Reference Manual, chapters 4 and 5.

use dhr_machine::{Bank, Location, Machine};

const ENTRY: u16 = 0xBF00;
const JMP: u8 = 0x4C;
/// Its top bit is set during a call.
const MLIACTV: u16 = 0xBF9B;
/// Where the call returns to, three bytes past its number.
const CMDADR: u16 = 0xBF9C;

/// CREATE, DESTROY, RENAME, SET_FILE_INFO, WRITE, CLOSE, FLUSH and SET_EOF.
const CHANGING_CALLS: [u8; 8] = [0xC0, 0xC1, 0xC2, 0xC3, 0xCB, 0xCC, 0xCD, 0xD0];

/// Whether ProDOS may have read a block that it is about to write back, over any change made meanwhile.
pub fn is_changing_files(machine: &Machine) -> bool {
    let peek = |address| machine.peek_at(Location::new(Bank::Main, address));
    let returns_to = u16::from_le_bytes([peek(CMDADR), peek(CMDADR + 1)]);
    peek(ENTRY) == JMP
        && peek(MLIACTV) >= 0x80
        && CHANGING_CALLS.contains(&peek(returns_to.wrapping_sub(3)))
}
