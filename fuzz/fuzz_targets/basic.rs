//! BASIC as a listing, as a tokenised file, and as the interpreter's memory.
#![no_main]

use dhr_applesoft::{
    from_bytes,
    interpreter::{CHRGET, Memory},
    is_listing, parse, to_bytes, to_text, variables,
};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    is_listing(&text);
    if let Ok(listed) = parse(&text) {
        let lines: Vec<_> = listed.into_iter().map(|listed| listed.line).collect();
        assert_eq!(from_bytes(to_bytes(&lines, 0x801)), Some(lines));
    }
    if let Some(lines) = from_bytes(data.iter().copied()) {
        _ = parse(&to_text(&lines));
    }

    // BASIC is known to be running by the start of CHRGET.
    let memory = Memory(|address: u16| match address.wrapping_sub(*CHRGET.start()) {
        0 => 0xE6,
        1 => 0xB8,
        _ => data.get(usize::from(address)).copied().unwrap_or(0),
    });
    to_text(&memory.program());
    memory.gosubs();
    for variable in variables(&memory) {
        for (index, value) in variable.values.iter().enumerate().take(4) {
            _ = (variable.name_of(index), value.to_string());
        }
    }
});
