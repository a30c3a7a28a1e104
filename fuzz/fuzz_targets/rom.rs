#![no_main]

// Repeating the input reaches the sizes that ROMs come in.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let sizes = [
        bytes.len(),
        0x100,
        0x800,
        0x1000,
        0x2000,
        0x3000,
        0x3F00,
        0x4000,
        0x5000,
        0x8000,
    ];
    for size in sizes {
        let rom: Vec<u8> = bytes.iter().copied().cycle().take(size).collect();
        let _ = dhr_bundle::roms::recognise(&rom);
    }
});
