//! What a user of the debugger waits for.

mod booting;
mod history;
mod running;
mod workloads;

use std::time::Duration;

use criterion::{Criterion, criterion_main};
use dhr_debugger::{Goal, Stop};
use dhr_machine::Config;
use dhr_session::{Command, Options, Reply, Runner, Session};

/// Carries out console lines that `|` separates, and gives the last reply.
fn ask(runner: &mut Runner, lines: &str) -> Reply {
    lines
        .split(" | ")
        .map(|line| runner.finish(Command::Line(line.into())).unwrap().reply)
        .last()
        .unwrap()
}

fn run_for(runner: &mut Runner, cycles: u64) {
    let answer = runner.finish(Command::run(Goal::Cycles(cycles))).unwrap();
    assert!(matches!(answer.reply, Reply::Stopped(Stop::Done)));
}

fn after(lines: &str) -> Runner {
    let mut runner = Runner::new(Session::new(Config::default()), Options::default());
    ask(&mut runner, lines);
    runner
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
    history::timelines(criterion);
    running::watched(criterion);
    booting::each_format(criterion);
}

criterion_main!(benches);
