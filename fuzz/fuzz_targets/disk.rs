#![no_main]

use dhr_disk::Disk;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // Plain images are accepted only at their exact size, which a fuzzer would seldom hit.
    let filled = |size| data.iter().copied().cycle().take(size).collect::<Vec<_>>();
    let (image, extension) = match data.first() {
        Some(0) => (filled(143_360), "dsk"),
        Some(1) => (filled(232_960), "nib"),
        _ => (data.to_vec(), "hdv"),
    };
    if let Ok(disk) = Disk::from_image(&image, extension) {
        let _ = (
            disk.volume_number(),
            disk.to_image("nib"),
            disk.to_image("po"),
        );
        let lossless = if disk.is_floppy() { "woz" } else { "hdv" };
        if let Ok(copy) = disk.to_image(lossless) {
            assert!(
                Disk::from_image(&copy, lossless)
                    .unwrap()
                    .same_contents(&disk)
            );
        }
    }
});
