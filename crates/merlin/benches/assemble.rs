//! Assembly time against the length of the source.

use std::fmt::Write;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use dhr_program::SourceFile;

const LINES_PER_ROUTINE: usize = 10;

/// Routines with equates, local labels, a macro, data and references both ways.
fn source(lines: usize) -> SourceFile {
    let routines = lines / LINES_PER_ROUTINE;
    let mut text = String::from("MOVE MAC\n LDA ]1\n STA ]2\n <<<\n");
    for n in 0..routines {
        if n % 1000 == 0 {
            text += " ORG $800\n";
        }
        let (zero_page, next) = (n % 250, (n + 1) % routines);
        _ = write!(
            text,
            "* Routine {n}\nP{n} EQU {zero_page}\nR{n} LDY #4 ; a comment\n:LOOP LDA T{n},Y\n STA (P{n}),Y\n DEY\n \
             BPL :LOOP\n MOVE #>T{n};P{n}+1\n JMP R{next}\nT{n} DFB 1,2,3,$40,%101\n"
        );
    }
    SourceFile {
        path: "bench.s".into(),
        built_in: false,
        text: text.into(),
    }
}

fn assemble(criterion: &mut Criterion) {
    let no_files: &[(&str, &str)] = &[];
    let mut group = criterion.benchmark_group("assemble");
    for lines in [10_000, 100_000] {
        group
            .throughput(Throughput::Elements(lines as u64))
            .sample_size(10);
        group.bench_with_input(
            BenchmarkId::from_parameter(lines),
            &source(lines),
            |bencher, source| {
                bencher.iter(|| dhr_merlin::assemble(source, &no_files).unwrap());
            },
        );
    }
}

criterion_group!(benches, assemble);
criterion_main!(benches);
