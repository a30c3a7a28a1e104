use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use dhr_disk::{Disk, Drive};
use dhr_machine::{Motherboard, Slots};

/// Memory that holds a call to write block 7, and nothing else.
struct WriteCall;

impl Motherboard for WriteCall {
    fn read(&mut self, address: u16) -> u8 {
        [2, 0x70, 0, 8, 7, 0]
            .get(usize::from(address).wrapping_sub(0x42))
            .copied()
            .unwrap_or(0)
    }

    fn write(&mut self, _: u16, _: u8) {}
}

fn image(size: usize) -> Vec<u8> {
    let mut image = vec![0; size];
    fastrand::Rng::with_seed(1).fill(&mut image);
    image
}

fn floppy(criterion: &mut Criterion) {
    let image = image(143_360);
    let disk = Disk::from_image(&image, "dsk").unwrap();
    criterion.bench_function("open a .dsk", |bench| {
        bench.iter(|| Disk::from_image(&image, "dsk"));
    });
    criterion.bench_function("save a .dsk", |bench| bench.iter(|| disk.to_image("dsk")));

    let (mut slots, mut now) = (Slots::default(), 0);
    slots.insert(Drive::Floppy1, disk);
    slots.access(0xC0E9, None, now, &mut WriteCall);
    criterion.bench_function("poll the Disk II 1000 times", |bench| {
        bench.iter(|| {
            for _ in 0..1000 {
                let latch = slots.access(black_box(0xC0EC), None, now, &mut WriteCall);
                now += if latch >= Some(0x80) { 18 } else { 7 };
            }
        });
    });
}

fn volume(criterion: &mut Criterion) {
    let mut slots = Slots::default();
    slots.insert(
        Drive::Block1,
        Disk::from_image(&image(32 << 20), "hdv").unwrap(),
    );
    criterion.bench_function("clone a 32 MB volume", |bench| bench.iter(|| slots.clone()));
    criterion.bench_function("clone it, write a block and count the cost", |bench| {
        bench.iter(|| {
            let before = slots.clone();
            slots.access(0xC0F0, Some(0), 0, &mut WriteCall);
            slots.bytes_not_shared_with(&before)
        });
    });
}

criterion_group!(benches, floppy, volume);
criterion_main!(benches);
