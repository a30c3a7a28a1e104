//! Gamepads, as the Apple's joystick.

use std::{sync::mpsc::Sender, thread};

use gilrs::{Axis, Button, Gamepad, Gilrs};

use crate::worker::Request;

/// A stick moves in a circle and the Apple's in a square, so the corners would otherwise be out of reach.
const REACH: f32 = 1.42;

/// Listens on a thread of its own, so that a gamepad costs nothing while it is still.
pub fn listen(worker: Sender<Request>) {
    thread::spawn(move || {
        let Ok(mut gamepads) = Gilrs::new() else {
            return;
        };
        loop {
            let Some(event) = gamepads.next_event_blocking(None) else {
                continue;
            };
            if requests(&gamepads.gamepad(event.id))
                .into_iter()
                .any(|request| worker.send(request).is_err())
            {
                return;
            }
        }
    });
}

fn requests(pad: &Gamepad) -> [Request; 3] {
    let pressed = |button| f32::from(pad.is_pressed(button));
    let across =
        pad.value(Axis::LeftStickX) + pressed(Button::DPadRight) - pressed(Button::DPadLeft);
    let down = -pad.value(Axis::LeftStickY) + pressed(Button::DPadDown) - pressed(Button::DPadUp);
    [
        Request::Joystick([across, down].map(|tilt| (128.0 + tilt * REACH * 128.0) as u8)),
        Request::Button(0, pad.is_pressed(Button::South)),
        Request::Button(1, pad.is_pressed(Button::East)),
    ]
}
