//! Disk images inside `.gz` and `.zip` files.
#![no_main]

use std::fs;

use dhr_diskfile::DiskFile;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let name = if data.starts_with(b"PK") {
        "disk.zip"
    } else {
        "disk.po.gz"
    };
    let path = folder.path().join(name);
    fs::write(&path, data).unwrap();
    if let Ok((mut file, mut disk)) = DiskFile::open(&path, [])
        && disk.write_block(1, &[0x5A; 512]).is_some()
        && file.save(&disk).is_ok()
    {
        let (_, saved) = DiskFile::open(&path, []).unwrap();
        assert_eq!(saved.read_block(1), Some([0x5A; 512]));
    }
});
