//! Emulated cycles a second for programs that each lean on one part of the machine.

use std::path::Path;

use criterion::{Criterion, Throughput};
use dhr_debugger::{Command, Debugger, Screen};
use dhr_disk::Drive;
use dhr_machine::CYCLES_PER_FRAME;

use crate::run_for;

const FRAMES: u64 = 60;

const WORKLOADS: [(&str, &str); 9] = [
    ("plotting", "PLOT.S"),
    ("copying between banks", "BANK.COPY.S"),
    ("copying in the language card", "CARD.COPY.S"),
    ("scrolling 40 columns", "SCROLL.S"),
    ("scrolling 80 columns", "SCROLL.80.S"),
    ("polling", "POLL.S"),
    ("reading a disk", "DISK.S"),
    ("repainting", "REPAINT.S"),
    ("flipping pages", "FLIP.S"),
];

pub fn each_program(criterion: &mut Criterion) {
    for (name, file) in WORKLOADS {
        let (mut debugger, folder) = (Debugger::new(), tempfile::tempdir().unwrap());
        let source = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("benches/workloads")
            .join(file);
        debugger.finish(Command::Open(vec![source])).unwrap();
        debugger
            .finish(Command::InsertBlank(
                Drive::Floppy1,
                folder.path().join("blank.dsk"),
            ))
            .unwrap();
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(FRAMES * CYCLES_PER_FRAME));
        group.bench_function("without video", |bencher| {
            bencher.iter(|| run_for(&mut debugger, FRAMES * CYCLES_PER_FRAME));
        });
        let mut screen = Screen::default();
        debugger.set_scanning(true);
        group.bench_function("drawing every frame", |bencher| {
            bencher.iter(|| {
                for _ in 0..FRAMES {
                    run_for(&mut debugger, CYCLES_PER_FRAME);
                    debugger.draw(&mut screen);
                }
            });
        });
    }
}
