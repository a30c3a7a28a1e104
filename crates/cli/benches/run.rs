//! `dhr run` from start to exit.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use criterion::{BenchmarkId, Criterion, SamplingMode, criterion_main};

const SCRIPTS: [(&str, &[&str]); 6] = [
    ("pokes", &["poke 300 01 02"]),
    ("Monitor stores", &["300:01 02"]),
    ("peeks", &["peek 2000.200F"]),
    ("steps", &["step"]),
    ("steps back", &["back"]),
    (
        "edits of the past",
        &["step 2", "back", "poke 300 01", "regs"],
    ),
];

fn dhr_run(folder: &Path, arguments: &[&str]) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dhr"));
    assert!(
        command
            .arg("run")
            .args(arguments)
            .current_dir(folder)
            .stdout(Stdio::null())
            .status()
            .unwrap()
            .success()
    );
}

fn trivial_programs(criterion: &mut Criterion, folder: &Path) {
    for (file, text) in [
        ("dump.txt", "300:A9 01 60\n300G\n"),
        ("SOURCE.S", " ORG $300\n LDA #1\n RTS\n"),
    ] {
        fs::write(folder.join(file), text).unwrap();
        criterion.bench_function(&format!("dhr run/{file}"), |bencher| {
            bencher.iter(|| dhr_run(folder, &[file]));
        });
    }
}

/// With a source open and some history behind it, answering in JSON.
fn scripts(criterion: &mut Criterion, folder: &Path) {
    let mut group = criterion.benchmark_group("script");
    group.sampling_mode(SamplingMode::Flat);
    for (name, lines) in SCRIPTS {
        for count in [10_000, 100_000] {
            fs::write(
                folder.join("script"),
                lines.repeat(count / lines.len()).join("\n"),
            )
            .unwrap();
            group.bench_function(BenchmarkId::new(name, count), |bencher| {
                bencher.iter(|| {
                    dhr_run(
                        folder,
                        &[
                            "--demo",
                            "lines",
                            "-e",
                            "run 3000000",
                            "--script",
                            "script",
                            "--json",
                        ],
                    );
                });
            });
        }
    }
}

fn benches() {
    let criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100));
    let criterion = &mut criterion
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let folder = tempfile::tempdir().unwrap();
    trivial_programs(criterion, folder.path());
    scripts(criterion, folder.path());
}

criterion_main!(benches);
