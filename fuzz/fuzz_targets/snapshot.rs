#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // A good checksum lets the rest of the input reach the chunks.
    let file = [data, &crc32fast::hash(data).to_le_bytes()].concat();
    if let Ok(mut snapshot) = dhr_snapshot::decode(&file) {
        snapshot
            .machine
            .run(snapshot.machine.cycles() + 1000, &mut (), None);
    }
});
