//! What each Mockingboard is playing: the channels of its sound chips, their envelopes, and the 6522s' timers.

use dhr_machine::{Channel, SoundRegisters, TimerStatus, Timing};
use egui::{Grid, Label, Pos2, ProgressBar, RichText, ScrollArea, Sense, Shape, Stroke, Ui, vec2};

use crate::{
    context::{Context, Panel},
    theme::Colours,
};

const NOTES: [&str; 12] = [
    "C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B",
];

/// The steps in the three ramps of an envelope that are drawn.
const ENVELOPE_STEPS: u64 = 48;

#[derive(Default)]
pub struct SoundPanel;

impl Panel for SoundPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let machine = &context.view.machine;
        if machine.slots().mockingboards().next().is_none() {
            ui.weak(
                "This machine has no Mockingboard. Machine > Cards and frame rate can add one.",
            );
        }
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 14.0;
            ui.spacing_mut().item_spacing.y = 2.0;
            for (slot, card) in machine.slots().mockingboards() {
                ui.columns_const(|columns: &mut [Ui; 2]| {
                    for ((ui, side), (name, offset)) in columns
                        .iter_mut()
                        .zip(&card.sides)
                        .zip([("Left", "00"), ("Right", "80")])
                    {
                        ui.strong(format!("{name} at $C{slot}{offset}"));
                        ui.push_id((slot, name), |ui| {
                            sound_chip(ui, &side.sound_chip.registers(), machine.timing());
                            ui.add_space(4.0);
                            timers(ui, side.via.timers(machine.device_time()), machine.timing());
                        });
                    }
                });
            }
        });
    }
}

fn sound_chip(ui: &mut Ui, registers: &SoundRegisters, timing: Timing) {
    let clock = timing.cycles_per_second() as f64;
    Grid::new("channels").min_col_width(8.0).show(ui, |ui| {
        for (number, name) in ["A", "B", "C"].into_iter().enumerate() {
            ui.weak(name);
            channel(ui, registers.channel(number), clock);
            ui.end_row();
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.weak("Noise");
        ui.monospace(format!("${:02X}", registers.noise_period()))
            .on_hover_text("The noise's period");
        ui.weak("Envelope");
        envelope(ui, registers);
        let ramps = clock / 256.0 / f64::from(registers.envelope_period());
        let shape = registers.0[SoundRegisters::ENVELOPE_SHAPE];
        ui.monospace(hertz(ramps)).on_hover_text(format!(
            "Ramps a second, from a period of ${:04X}. The shape is ${shape:X}.",
            registers.envelope_period()
        ));
    });
}

fn channel(ui: &mut Ui, channel: Channel, clock: f64) {
    let colours = Colours::of(ui);
    let pitch = clock / 16.0 / f64::from(channel.period);
    let playing = match (channel.has_tone, channel.has_noise) {
        _ if channel.volume == Some(0) => "silent".to_owned(),
        (true, false) => note(pitch),
        (true, true) => format!("{} noise", note(pitch)),
        (false, true) => "noise".to_owned(),
        (false, false) => "no tone".to_owned(),
    };
    let colour = if channel.volume == Some(0) {
        colours.dim
    } else {
        colours.text
    };
    ui.label(
        RichText::new(format!("{playing:10}"))
            .monospace()
            .color(colour),
    )
    .on_hover_text(format!(
        "{}, from a period of ${:03X}",
        hertz(pitch),
        channel.period
    ));
    let (level, fill, text) = match channel.volume {
        Some(0) => (0, colours.control, "0".to_owned()),
        Some(volume) => (volume, colours.on, volume.to_string()),
        None => (15, colours.accent, "env".to_owned()),
    };
    let bar = ProgressBar::new(f32::from(level) / 15.0)
        .fill(fill)
        .corner_radius(2);
    ui.add(bar.desired_width(56.0).desired_height(8.0));
    ui.monospace(text)
        .on_hover_text("The volume, from 0 to 15, or the envelope's");
}

fn envelope(ui: &mut Ui, registers: &SoundRegisters) {
    let (response, painter) = ui.allocate_painter(vec2(54.0, 14.0), Sense::hover());
    let point = |step: u64| -> Pos2 {
        let level = f32::from(registers.envelope_level(step)) / 15.0;
        response
            .rect
            .shrink(1.0)
            .lerp_inside(vec2(step as f32 / ENVELOPE_STEPS as f32, 1.0 - level))
    };
    let points = (0..ENVELOPE_STEPS).map(point).collect();
    painter.add(Shape::line(
        points,
        Stroke::new(1.0, Colours::of(ui).accent),
    ));
}

fn timers(ui: &mut Ui, timers: [TimerStatus; 2], timing: Timing) {
    for (timer, name) in timers.into_iter().zip(["Timer 1", "Timer 2"]) {
        ui.horizontal_wrapped(|ui| {
            ui.weak(name);
            ui.monospace(format!("${:04X} of ${:04X}", timer.count, timer.latch))
                .on_hover_text("The count, and the latch that it starts from");
            ui.add(Label::new(timer_state(timer, timing)).extend());
        });
    }
}

fn timer_state(timer: TimerStatus, timing: Timing) -> String {
    let rate = timing.cycles_per_second() as f64 / (f64::from(timer.latch) + 2.0);
    let action = if timer.interrupt_enabled {
        "interrupts"
    } else {
        "runs out"
    };
    let state = match (timer.is_armed, timer.repeats) {
        (false, _) => "idle".to_owned(),
        (true, false) => format!("{action} once"),
        (true, true) => format!("{action} at {}", hertz(rate)),
    };
    if timer.flag {
        format!("{state}; flag set")
    } else {
        state
    }
}

/// The nearest note, with A4 at 440 Hz.
fn note(pitch: f64) -> String {
    let above_c0 = (12.0 * (pitch / 440.0).log2()).round() as i32 + 57;
    format!(
        "{}{}",
        NOTES[above_c0.rem_euclid(12) as usize],
        above_c0.div_euclid(12)
    )
}

fn hertz(rate: f64) -> String {
    let decimals = if rate < 100.0 { 2 } else { 0 };
    format!("{rate:.decimals$} Hz")
}
