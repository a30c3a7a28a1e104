//! What a program wants of ProDOS, as far as its bytes show.

use dhr_program::{Bank, Block};

use crate::start::PROGRAM_MEMORY;

const JSR: u8 = 0x20;
const CALL_PRODOS: [u8; 3] = [JSR, 0x00, 0xBF];

/// Signs of a program that looks for ProDOS and quietly gives up without it, as cc65's do: a call for an interrupt
/// handler, which its mouse driver needs, and its library's call to open a file.
const QUIET_CALLS: [&[u8]; 2] = [b"\x20\x00\xBF\x40", b"\xA9\xC8\xA2\x03\x20"];

/// DOSCMD, GOSYSTEM and GETBUFR. Source: the ProDOS 8 Technical Reference Manual, appendix A.
const BASIC_SYSTEM_CALLS: [&[u8]; 3] = [&[JSR, 0x03, 0xBE], &[JSR, 0x70, 0xBE], &[JSR, 0xF5, 0xBE]];
/// BASIC.SYSTEM and its first buffer have the memory from here up.
const BASIC_SYSTEM_START: usize = 0x9600;

/// Whether ProDOS leaves room for it.
pub fn fits_under_prodos(program: &Block) -> bool {
    program.bank == Bank::Aux || program.bank == Bank::Main && end(program) <= PROGRAM_MEMORY.end
}

pub fn calls_prodos(bytes: &[u8]) -> bool {
    holds_any(bytes, &[&CALL_PRODOS])
}

/// Whether it would fail without ProDOS, and not stop at `$BF00` where the reason is plain.
pub fn prodos(program: &Block) -> bool {
    holds_any(program.bytes, &QUIET_CALLS) || basic_system(program)
}

/// Whether it calls BASIC.SYSTEM, and leaves room for it.
pub fn basic_system(program: &Block) -> bool {
    end(program) <= BASIC_SYSTEM_START && holds_any(program.bytes, &BASIC_SYSTEM_CALLS)
}

/// Whether a BASIC listing has the character that begins a command to DOS or BASIC.SYSTEM.
pub fn disk_commands(listing: &str) -> bool {
    listing
        .replace(' ', "")
        .to_ascii_uppercase()
        .contains("CHR$(4)")
}

fn end(program: &Block) -> usize {
    usize::from(program.address) + program.bytes.len()
}

fn holds_any(bytes: &[u8], signs: &[&[u8]]) -> bool {
    let holds = |sign: &&[u8]| bytes.windows(sign.len()).any(|window| window == *sign);
    signs.iter().any(holds)
}
