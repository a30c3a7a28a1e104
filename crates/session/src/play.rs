//! What the user has played, to be played again when new art or music restarts the program.

use dhr_debugger::{Debugger, Goal, Input, Motion, Stop};

/// In emulated seconds. These keep a replay too short to notice.
const LONGEST_PAUSE: u64 = 10;
const AFTER_LAST_INPUT: u64 = 2;
const LONGEST_PLAY: u64 = 60;

/// Inputs from the keyboard, joystick and mouse, each with the cycles that pass before it.
pub(crate) struct Play {
    inputs: Vec<(u64, Input)>,
    cycles_after: u64,
}

impl Play {
    /// From the start of history to the present.
    pub fn of(debugger: &Debugger) -> Self {
        let (history, second) = (
            debugger.history(),
            debugger.machine().timing().cycles_per_second(),
        );
        let (mut inputs, mut latest, mut length) = (Vec::new(), *history.span().start(), 0);
        for (cycle, input) in history.inputs().filter(|(_, input)| is_played(input)) {
            let pause = (cycle - latest).min(LONGEST_PAUSE * second);
            length += pause;
            if length > LONGEST_PLAY * second {
                break;
            }
            inputs.push((pause, input.clone()));
            latest = cycle;
        }
        let cycles_after = (history.cycles() - latest).min(AFTER_LAST_INPUT * second);
        Self {
            inputs,
            cycles_after,
        }
    }

    pub fn has_inputs(&self) -> bool {
        !self.inputs.is_empty()
    }

    /// It ends early just before a breakpoint or any other stop, so that the run that follows stops there.
    /// No key is left down.
    pub fn repeat(self, debugger: &mut Debugger) {
        let is_whole = self.inputs.into_iter().all(|(pause, input)| {
            let has_run = run(debugger, pause);
            if has_run {
                debugger.apply(input);
            }
            has_run
        });
        debugger.apply(Input::KeyUp);
        for number in 0..2 {
            let down = false;
            debugger.apply(Input::Button { number, down });
        }
        let has_stopped = !is_whole || !run(debugger, self.cycles_after);
        if has_stopped && debugger.start(&Motion::Back(1)).is_ok() {
            while debugger.advance(1, &mut []).is_none() {}
        }
    }
}

fn is_played(input: &Input) -> bool {
    matches!(
        input,
        Input::Type(_)
            | Input::KeyDown(_)
            | Input::KeyUp
            | Input::Button { .. }
            | Input::Joystick { .. }
            | Input::Mouse(_)
    )
}

/// Whether the machine ran for that long without a stop.
fn run(debugger: &mut Debugger, cycles: u64) -> bool {
    if cycles == 0 {
        return true;
    }
    debugger
        .start(&Motion::Run(Goal::FromStart))
        .expect("a run with no goal is never refused");
    let is_running = debugger.advance(cycles, &mut []).is_none();
    if is_running {
        debugger.stop(Stop::Done);
    }
    is_running
}
