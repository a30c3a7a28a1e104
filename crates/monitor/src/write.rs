//! Bytes as Monitor input.

use std::fmt::Write;

use dhr_host::Kind;

/// What [`paste_for_real_apple`] may replace: nothing but its own lines, so no article or note
/// around a dump.
pub const DUMP: Kind = Kind::text("a Monitor dump of ours", |text| {
    let is_ours = |c: char| c.is_ascii_hexdigit() || matches!(c, ':' | ' ' | '\n' | 'G');
    text.strip_prefix("CALL -151\n")
        .is_some_and(|rest| rest.chars().all(is_ours))
});

/// Lines of `0300: A9 00 ...` that break at multiples of 16, each with its line end. Bytes past
/// `$FFFF` wrap to 0.
pub fn dump(address: u16, bytes: &[u8]) -> String {
    let mut text = String::new();
    for (index, byte) in bytes.iter().enumerate() {
        let at = address.wrapping_add(index as u16);
        if index == 0 || at.is_multiple_of(16) {
            let _ = write!(text, "{at:04X}:");
        }
        let _ = write!(text, " {byte:02X}");
        if index + 1 == bytes.len() || at % 16 == 15 {
            text.push('\n');
        }
    }
    text
}

/// What to type at BASIC's prompt to enter a program and start it.
pub fn paste_for_real_apple(address: u16, bytes: &[u8]) -> String {
    format!("CALL -151\n{}{address:04X}G\n", dump(address, bytes))
}
