//! Emulated cycles a second for programs that each lean on one part of the machine.

use std::{path::Path, time::Instant};

use criterion::{Criterion, Throughput};
use dhr_disk::Drive;
use dhr_machine::Timing;
use dhr_session::{Command, Options};

use crate::{after, run_for};

const CYCLES: u64 = 60 * Timing::Ntsc.cycles_per_frame();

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
        let (mut runner, folder) = (after("regs"), tempfile::tempdir().unwrap());
        let source = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("benches/workloads")
            .join(file);
        runner.finish(Command::Open(vec![source])).unwrap();
        runner
            .finish(Command::InsertBlank(
                Drive::Floppy1,
                folder.path().join("blank.dsk"),
            ))
            .unwrap();
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(CYCLES));
        group.bench_function("without video", |bencher| {
            bencher.iter(|| run_for(&mut runner, CYCLES));
        });
        let options = Options {
            draws_every_frame: true,
            ..Options::default()
        };
        runner.set_options(options, Instant::now());
        group.bench_function("drawing every frame", |bencher| {
            bencher.iter(|| run_for(&mut runner, CYCLES));
        });
    }
}
