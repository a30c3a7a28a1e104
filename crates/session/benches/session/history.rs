//! Going back, searching the past, and the cost of keeping it.

use std::cell::LazyCell;

use criterion::{BatchSize, Criterion, Throughput};
use dhr_debugger::{Author, Debuggee};
use dhr_history::History;
use dhr_machine::Timing;
use dhr_session::{Command, Query, Reply};

use crate::{after, ask};

const MINUTE: u64 = 60 * Timing::Ntsc.cycles_per_second();

/// Each with the view that a window then asks for.
pub fn stepping_back(criterion: &mut Criterion) {
    let mut runner = LazyCell::new(|| after(&format!("demo lines | run {}", 5 * MINUTE)));
    let mut moments = (1..).map(|turn| 5 * MINUTE - turn * 37_000_003 % MINUTE);
    criterion.bench_function(
        "history/seek anywhere in the last minute, and step back",
        |bencher| {
            bencher.iter(|| {
                ask(
                    &mut runner,
                    &format!("seek {} | back", moments.next().unwrap()),
                );
                runner.session.view()
            });
        },
    );
    criterion.bench_function("history/step back again", |bencher| {
        bencher.iter(|| {
            ask(&mut runner, "back");
            runner.session.view()
        });
    });
}

pub fn searching(criterion: &mut Criterion) {
    // Each changes $06 once. The first goes on to count in $07; the second stores to $06 in every sixth cycle.
    for (byte, program) in [
        ("a quiet byte", "A9 01 85 06 E6 07 80 FC"),
        ("a busy byte", "A9 01 85 06 80 FC"),
    ] {
        let mut runner =
            LazyCell::new(|| after(&format!("poke 300 {program} | set pc=300 | run {MINUTE}")));
        criterion.bench_function(&format!("history/who changed {byte} a minute ago"), |bencher| {
            bencher.iter(|| {
                let reply = ask(&mut runner, "who 6");
                assert!(matches!(reply, Reply::Who(finding) if matches!(finding.author, Author::Instruction(_))));
            });
        });
    }
}

/// The same minute three ways: the difference between the first two is the call stack, and the last two, checkpoints.
pub fn upkeep(criterion: &mut Criterion) {
    let start = || after("demo lines").session.debugger.machine().clone();
    let mut group = criterion.benchmark_group("history/a minute");
    group.throughput(Throughput::Elements(MINUTE));
    group.bench_function("of the bare machine", |bencher| {
        bencher.iter_batched_ref(
            start,
            |machine| machine.run(MINUTE, &mut (), None),
            BatchSize::PerIteration,
        );
    });
    let new_history = || History::new(Debuggee::new(start(), None));
    group.bench_function("replayed", |bencher| {
        let history = new_history();
        bencher.iter(|| history.moment(MINUTE));
    });
    group.bench_function("recorded", |bencher| {
        bencher.iter_batched_ref(
            new_history,
            |history| run_to(history, MINUTE),
            BatchSize::PerIteration,
        );
    });
    let mut an_hour_on = LazyCell::new(|| {
        let mut history = new_history();
        for minutes in [1, 10, 60] {
            run_to(&mut history, minutes * MINUTE);
            println!(
                "\nAfter {minutes} min, history holds {} MB.",
                history.size() >> 20
            );
        }
        history
    });
    group.bench_function("recorded after an hour", |bencher| {
        let history = &mut *an_hour_on;
        bencher.iter(|| run_to(history, history.cycles() + MINUTE));
    });
}

fn run_to(history: &mut History<Debuggee>, cycle: u64) {
    while history.cycles() < cycle {
        history.run(cycle, &mut (), None);
    }
}

/// What the Timeline and Heat map panels wait for after a pause.
pub fn timelines(criterion: &mut Criterion) {
    for demo in ["lines", "fill-fast", "scroll", "sprites", "dynamole"] {
        let mut runner = after("regs");
        runner.finish(Command::Demo(demo.into())).unwrap();
        ask(&mut runner, r"run 300 frames | type \x20 | run 400 frames");
        for (name, query) in [
            ("timeline", Query::Timeline(60)),
            ("heat map", Query::Heat(60)),
        ] {
            criterion.bench_function(&format!("{name}/{demo}"), |bencher| {
                bencher.iter(|| runner.finish(Command::Show(query.clone())).unwrap());
            });
        }
    }
}
