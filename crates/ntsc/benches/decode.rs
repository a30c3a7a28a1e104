use std::{hint::black_box, time::Duration};

use criterion::{Criterion, criterion_main};
use dhr_ntsc::{Decoder, EARLY, HEIGHT, Look, Settings};

type Frame = Vec<[u16; 40]>;

fn noise(mut seed: u32, flags: u16) -> Frame {
    let mut cell = |_| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 18) as u16 | flags
    };
    (0..HEIGHT)
        .map(|_| std::array::from_fn(&mut cell))
        .collect()
}

/// Times one frame, showing the two in turn.
fn alternate(criterion: &mut Criterion, name: &str, look: Look, frames: &[Frame; 2]) {
    let mut decoder = Decoder::new(Settings {
        look,
        ..Settings::default()
    });
    let mut frames = frames.iter().cycle();
    criterion.bench_function(name, |bencher| {
        bencher.iter(|| {
            for (y, cells) in frames.next().into_iter().flatten().enumerate() {
                decoder.set_line(y, cells, true);
            }
            black_box(decoder.rgba()[0])
        });
    });
}

fn benches() {
    let criterion = Criterion::default().warm_up_time(Duration::from_millis(100));
    let criterion = &mut criterion
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for look in [Look::Composite, Look::Rgb, Look::White] {
        for (mode, flags) in [("double hi-res", EARLY), ("hi-res", 0)] {
            let name = format!("{look:?}/wholly changed frame of {mode}");
            alternate(criterion, &name, look, &[noise(1, flags), noise(2, flags)]);
        }
        let settings = Settings {
            look,
            ..Settings::default()
        };
        criterion.bench_function(&format!("{look:?}/new decoder"), |bencher| {
            bencher.iter(|| Decoder::new(settings));
        });
    }
    let mut frames = [noise(1, EARLY), noise(1, EARLY)];
    alternate(
        criterion,
        "Composite/unchanged frame",
        Look::Composite,
        &frames,
    );
    frames[1]
        .iter_mut()
        .enumerate()
        .for_each(|(y, cells)| cells[y % 40] ^= 15);
    alternate(
        criterion,
        "Composite/a pixel changed on each line",
        Look::Composite,
        &frames,
    );
}

criterion_main!(benches);
