//! Gamepads, as the Apple's joystick.

use std::thread;

use dhr_debugger::Input;
use gilrs::{Axis, Button, Gamepad, Gilrs};

/// A stick moves in a circle and the Apple's in a square, so the corners would otherwise be out of reach.
const REACH: f32 = 1.42;

/// Listens on a thread of its own, so that a gamepad costs nothing while it is still. It stops when `control` returns false.
pub fn listen(control: impl Fn(Input) -> bool + Send + 'static) {
    thread::spawn(move || {
        let Ok(mut gamepads) = Gilrs::new() else {
            return;
        };
        loop {
            let Some(event) = gamepads.next_event_blocking(None) else {
                continue;
            };
            if !inputs(&gamepads.gamepad(event.id))
                .into_iter()
                .all(&control)
            {
                return;
            }
        }
    });
}

fn inputs(pad: &Gamepad) -> [Input; 3] {
    let pressed = |button| f32::from(pad.is_pressed(button));
    let across =
        pad.value(Axis::LeftStickX) + pressed(Button::DPadRight) - pressed(Button::DPadLeft);
    let down = -pad.value(Axis::LeftStickY) + pressed(Button::DPadDown) - pressed(Button::DPadUp);
    let [x, y] = [across, down].map(|tilt| (128.0 + tilt * REACH * 128.0) as u8);
    let button = |number, button| Input::Button {
        number,
        down: pad.is_pressed(button),
    };
    [
        Input::Joystick { x, y },
        button(0, Button::South),
        button(1, Button::East),
    ]
}
