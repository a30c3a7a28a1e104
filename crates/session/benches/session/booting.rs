//! From opening a disk image to the first instruction of what it loads.

use std::fs;

use criterion::Criterion;
use dhr_debugger::Stop;
use dhr_disk::Disk;
use dhr_session::{Command, Reply};

use crate::{after, ask};

pub fn each_format(criterion: &mut Criterion) {
    let program: Vec<_> = (0..0x8000).map(|at| (at * 7 + at / 256) as u8).collect();
    let floppy = dhr_disk::self_booting(dhr_bundle::BOOT_LOADER, &[(0x2000, &program)]).unwrap();
    let floppy = Disk::from_image(&floppy, "dsk").unwrap();
    let floppies = ["dsk", "po", "2mg", "nib", "woz"].map(|format| {
        (
            format!("32 KB from a .{format}"),
            format,
            floppy.to_image(format).unwrap(),
            0x2000,
        )
    });
    let volume = (
        "the first block of a 32 MB .hdv".into(),
        "hdv",
        vec![1; 0xFFFF * 512],
        0x801,
    );
    let folder = tempfile::tempdir().unwrap();
    for (name, format, image, entry) in floppies.into_iter().chain([volume]) {
        let path = folder.path().join("disk").with_extension(format);
        fs::write(&path, image).unwrap();
        criterion.bench_function(&format!("booting/{name}"), |bencher| {
            bencher.iter(|| {
                let mut runner = after(&format!("break {entry:04X}"));
                runner.finish(Command::Open(vec![path.clone()])).unwrap();
                assert!(matches!(
                    ask(&mut runner, "run 60000000"),
                    Reply::Stopped(Stop::Breakpoint(_))
                ));
            });
        });
    }
}
