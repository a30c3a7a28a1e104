//! Emulated cycles a second, with each thing that can watch a run.

use std::collections::BTreeSet;

use criterion::{Criterion, Throughput};
use dhr_machine::Timing;
use dhr_session::Runner;

use crate::{after, ask, run_for};

const SECOND: u64 = Timing::Ntsc.cycles_per_second();
/// It plots pixels in a short loop with a call in it.
const DEMO: &str = "demo fill-call | run 100000 | lap off";

pub fn watched(criterion: &mut Criterion) {
    let (hot, elsewhere) = (hot_loop(after(DEMO)), (0x9000..0x9064).collect::<Vec<_>>());
    let conditional = |addresses: &[u16]| hundred_breakpoints(addresses, "if x == FF");
    let mut group = criterion.benchmark_group("running");
    group.throughput(Throughput::Elements(SECOND));
    for (name, lines) in [
        ("unwatched", "lap off".into()),
        ("a lap marker", "lap SCREEN".into()),
        ("a lap marker in the hot loop", "lap PLOT".into()),
        ("the profiler", "profile on".into()),
        (
            "watchpoints",
            "watch read 9000.9FFF | watch write 9000.9FFF".into(),
        ),
        (
            "a watchpoint on the same address in another bank",
            "watch write aux/F6.F7 | watch read aux/F6.F7".into(),
        ),
        ("100 breakpoints", hundred_breakpoints(&elsewhere, "")),
        (
            "100 conditions, one in the hot loop",
            conditional(&[&hot[..1], &elsewhere].concat()),
        ),
        (
            "100 conditions, one on each hot instruction",
            conditional(&[&hot[..], &elsewhere].concat()),
        ),
        ("100 conditions, all in the hot loop", conditional(&hot)),
    ] {
        let mut runner = after(&format!("{DEMO} | {lines}"));
        group.bench_function(name, |bencher| {
            bencher.iter(|| run_for(&mut runner, SECOND));
        });
    }
}

fn hundred_breakpoints(addresses: &[u16], condition: &str) -> String {
    let lines = addresses
        .iter()
        .cycle()
        .take(100)
        .map(|address| format!("break {address:04X} {condition}"));
    lines.collect::<Vec<_>>().join(" | ")
}

/// The addresses of the instructions that are running now.
fn hot_loop(mut runner: Runner) -> Vec<u16> {
    let step = |_| {
        ask(&mut runner, "step");
        runner.session.debugger.machine().registers().pc
    };
    (0..500)
        .map(step)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}
