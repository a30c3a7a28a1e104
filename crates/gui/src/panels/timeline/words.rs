//! What the timeline's parts are called, and their colours.

use dhr_debugger::timeline::{Fault, Pass, Reason, Store, Timeline};
use dhr_session::{View, console::describe_rate};
use egui::{Color32, RichText, Ui};

use crate::{
    panels::rows::{grouped, place},
    theme::Colours,
};

pub fn fault_colour(fault: Fault, colours: &Colours) -> Color32 {
    match fault {
        Fault::Flicker => colours.error,
        Fault::Tear | Fault::Flip => colours.warning,
    }
}

/// A store to a hidden page is fainter.
pub fn store_colour(store: &Store, colours: &Colours) -> Color32 {
    match (store.fault, store.shown_at) {
        (Some(fault), _) => fault_colour(fault, colours),
        (None, Some(_)) => colours.on,
        (None, None) => colours.on.gamma_multiply(0.55),
    }
}

pub fn explain_fault(fault: Fault) -> &'static str {
    match fault {
        Fault::Flicker => "The beam showed the byte before the same drawing changed it back.",
        Fault::Tear => "The beam had passed the byte, and showed its neighbour changed without it.",
        Fault::Flip => "The page was flipped while the beam was in the picture.",
    }
}

pub fn wait_name(reason: Reason) -> &'static str {
    match reason {
        Reason::Beam => "waiting for the beam",
        Reason::Input => "waiting for input",
        Reason::Idle => "idling",
        Reason::Delay => "delay",
    }
}

pub fn line_of(pc: u16, view: &View) -> String {
    place(pc, view.symbols.source_at(&view.machine, pc).as_ref())
}

pub fn describe_pass(pass: &Pass) -> String {
    let (work, spare) = (grouped(pass.work), grouped(pass.spare));
    match pass.over().map(grouped) {
        Some(over) if pass.is_late => format!("{work} cycles of work, {over} too many"),
        Some(over) => {
            format!("{work} cycles of work and {spare} to spare; {over} fewer would save a frame")
        }
        None => format!("{work} cycles of work and {spare} to spare"),
    }
}

pub fn describe_store(store: &Store, view: &View) -> String {
    let note = match (store.fault, store.shown_at) {
        (Some(fault), _) => format!("\n{}. {}", fault.name(), explain_fault(fault)),
        (None, Some(_)) => String::new(),
        (None, None) => ", on a hidden page".into(),
    };
    let Store { old, new, at, .. } = store;
    let line = line_of(store.by.pc, view);
    format!("{line} stored ${new:02X} over ${old:02X} at {at}{note}")
}

/// How the program keeps up with the frames, in a few figures.
pub fn headline_ui(ui: &mut Ui, timeline: &Timeline) {
    let colours = Colours::of(ui);
    let rate = |frames| describe_rate(frames, timeline.timing);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let mut figure = |number: String, colour, words: &str| {
            ui.label(RichText::new(number).size(16.0).color(colour));
            ui.weak(words);
            ui.add_space(12.0);
        };
        let Some(pace) = timeline.pace() else {
            let share = 100.0 * timeline.share_waited(&timeline.cycles);
            let words = "of the time is waiting. No main loop keeps step with the frames.";
            return figure(format!("{share:.0}%"), colours.text, words);
        };
        figure(rate(pace.frames), colours.text, "pictures a second");
        figure(grouped(pace.spare), colours.on, "cycles to spare");
        if pace.late > 0 {
            let words = format!("of {} late", timeline.passes.len());
            figure(pace.late.to_string(), colours.error, &words);
        } else if let Some(over) = pace.over {
            let words = format!("over for {} a second", rate(pace.frames - 1));
            figure(grouped(over), colours.warning, &words);
        }
    });
}
