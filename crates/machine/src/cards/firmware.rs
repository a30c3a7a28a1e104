//! What the mouse and the clock share with their firmware, `assets/firmware/cards/COMMAND.S`.
//!
//! The firmware writes an argument to the register with a command's number, and reads the result from any register.

use super::device::Motherboard;

/// The results of a command.
pub const DONE: u8 = 0;
pub const FAILED: u8 = 1;
/// Added to the length of a line of input, which the firmware then ends with Return.
const LINE: u8 = 0x80;

/// The Monitor's pointer to the routine that prints a character.
const OUTPUT_HOOK: u16 = 0x36;
const INPUT_BUFFER: u16 = 0x200;

/// `PR#` and `IN#` both lead to `$Cn00`. True if output led there; it then goes to `$Cn00` + `entry` from now on.
pub fn take_output_hook(board: &mut dyn Motherboard, slot: u8, entry: u8) -> bool {
    let is_output = board.read_word(OUTPUT_HOOK).to_le_bytes() == [0, 0xC0 + slot];
    if is_output {
        board.write(OUTPUT_HOOK, entry);
    }
    is_output
}

/// Puts a line in the input buffer as if it had been typed, and gives the result that says so.
pub fn give_line(board: &mut dyn Motherboard, line: &str) -> u8 {
    let typed: Vec<u8> = line
        .bytes()
        .chain([b'\r'])
        .map(|byte| byte | 0x80)
        .collect();
    board.write_bytes(INPUT_BUFFER, &typed);
    LINE + line.len() as u8
}
