//! What the Run and Machine menus do: running, stepping either way and resetting.

use dhr_debugger::{Activity, Goal, Input, Language, Motion, Position, Stop};
use dhr_session::{Command, View};

use crate::{
    context::{Action, Context, Tab},
    settings::Layout,
};

const PLOT_FILE: &str = "DH.PLOT.S";

pub fn run(context: &mut Context, goal: Goal) {
    context.send(Command::run(goal));
}

/// In C a step is a whole line, and in BASIC a statement, unless Source is hidden.
fn steps_by_line(context: &Context) -> bool {
    let is_c = context.view.source.as_ref().is_some_and(|line| {
        let extension = line.file().path.extension().unwrap_or_default();
        extension == "c" || extension == "h"
    });
    (is_c || context.view.language == Language::Basic) && context.visible.contains(&Tab::SOURCE)
}

pub fn step(context: &mut Context, into: bool) {
    let goal = match (steps_by_line(context), into) {
        (true, _) => Goal::Line { into },
        (false, true) => Goal::Steps(1),
        (false, false) => Goal::Over,
    };
    run(context, goal);
}

pub fn step_back(context: &mut Context, into: bool) {
    let motion = match (steps_by_line(context), into) {
        (true, _) => Motion::BackLine { into },
        (false, true) => Motion::Back(1),
        (false, false) => Motion::BackOver,
    };
    context.send(Command::Move(motion));
}

pub fn previous_frame(context: &mut Context) {
    let machine = &context.view.machine;
    let cycle = machine
        .cycles()
        .saturating_sub(machine.timing().cycles_per_frame());
    context.send(Command::Move(Motion::Seek(
        cycle.max(*context.view.history.start()),
    )));
}

/// A machine that the user paused stays paused, for stepping through the reset. One whose program had ended runs.
pub fn reset(context: &mut Context) {
    context.send(Command::Input(Input::Reset));
    if let Activity::Stopped(
        Stop::Brk | Stop::Returned | Stop::MissingRom(_) | Stop::MissingProDos,
    ) = context.view.activity
    {
        run(context, Goal::FromStart);
    }
}

/// A paused machine runs too, since it would otherwise show memory that the firmware has not cleared yet.
pub fn power_cycle(context: &mut Context) {
    context.send(Command::Input(Input::PowerCycle));
    if context.is_stopped() {
        run(context, Goal::FromStart);
    }
}

/// The start of the article's plot routine, if the program has one.
pub fn plot_routine(view: &View) -> Option<Position> {
    let mut files = view.symbols.programs().flat_map(|program| &program.files);
    let file = files.find(|file| {
        let name = file.path.file_name().unwrap_or_default();
        name.eq_ignore_ascii_case(PLOT_FILE)
    })?;
    Some(Position::Line {
        path: file.path.clone(),
        line: 1,
    })
}

pub fn stop_at_plot(context: &mut Context) {
    if let Some(position) = plot_routine(context.view) {
        run(
            context,
            Goal::Until {
                position,
                arrivals: 1,
            },
        );
        context.out.push(Action::UseLayout(Layout::Debug));
        context.reveal(Tab::SOURCE);
    }
}

pub fn has_past(view: &View) -> bool {
    view.machine.cycles() > *view.history.start()
}
