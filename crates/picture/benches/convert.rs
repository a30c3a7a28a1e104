use criterion::{Criterion, criterion_group, criterion_main};
use dhr_picture::{Conversion, Mode, Options, RgbaImage, convert};
use strum::VariantArray;

fn gradients(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        let (across, down) = ((255 * x / width) as u8, (255 * y / height) as u8);
        [across, down, across ^ down, 255].into()
    })
}

fn benchmarks(criterion: &mut Criterion) {
    for (size, image) in [
        ("small", gradients(560, 384)),
        ("12 MP", gradients(4000, 3000)),
    ] {
        let mut group = criterion.benchmark_group(size);
        group.sample_size(10);
        for &mode in Mode::VARIANTS {
            let options = Options {
                mode,
                ..Options::default()
            };
            group.bench_function(format!("{mode:?}, first preview"), |bencher| {
                bencher.iter(|| Conversion::start(&image, &options).map(|it| it.picture()));
            });
            group.bench_function(format!("{mode:?}"), |bencher| {
                bencher.iter(|| convert(&image, &options));
            });
        }
    }
}

criterion_group!(benches, benchmarks);
criterion_main!(benches);
