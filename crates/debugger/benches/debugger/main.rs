//! What a user of the debugger waits for.

mod booting;
mod history;
mod running;
mod workloads;

use std::time::Duration;

use criterion::{Criterion, criterion_main};
use dhr_debugger::{Command, Debugger, Goal, Reply, Stop};

/// Carries out console lines that `|` separates, and gives the last reply.
fn ask(debugger: &mut Debugger, lines: &str) -> Reply {
    lines
        .split(" | ")
        .map(|line| debugger.finish(Command::Line(line.into())).unwrap())
        .last()
        .unwrap()
}

fn run_for(debugger: &mut Debugger, cycles: u64) {
    assert!(matches!(
        debugger.finish(Command::Run(Goal::Cycles(cycles))),
        Ok(Reply::Stopped(Stop::Done))
    ));
}

fn after(lines: &str) -> Debugger {
    let mut debugger = Debugger::new();
    ask(&mut debugger, lines);
    debugger
}

fn benches() {
    let criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100));
    let criterion = &mut criterion
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    workloads::each_program(criterion);
    history::stepping_back(criterion);
    history::searching(criterion);
    history::upkeep(criterion);
    running::watched(criterion);
    booting::each_format(criterion);
}

criterion_main!(benches);
