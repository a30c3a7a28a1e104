//! The answer to "who wrote this?", for a byte or a pixel.

use dhr_debugger::{Author, Finding, Motion, SourceLine, Writer};
use dhr_session::Command;
use egui::{Button, Ui, vec2};

use super::{
    disassembly::named,
    rows::{grouped, place},
};
use crate::context::{Action, Context};

/// Flows in whatever layout it is given. `name` puts the old and the new value into words.
pub fn ui(ui: &mut Ui, finding: &Finding, name: impl Fn(u8) -> String, context: &mut Context) {
    let (words, cycle) = match &finding.author {
        Author::Instruction(writer) => return writer_ui(ui, writer, name, context),
        Author::Edit(cycle) => ("Set by a paste, load or edit", cycle),
        Author::Nobody(cycle) => ("Unchanged since history begins,", cycle),
    };
    ui.label(format!("{words} at cycle {}.", grouped(*cycle)));
}

fn writer_ui(ui: &mut Ui, writer: &Writer, name: impl Fn(u8) -> String, context: &mut Context) {
    let Writer {
        instruction: executed,
        caller,
        old,
        new,
    } = writer;
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.label(format!(
        "{} → {} by {} at",
        name(*old),
        name(*new),
        named(executed.code.instruction, &context.view.symbols)
    ));
    link(ui, executed.registers.pc, executed.source.as_ref(), context);
    if let Some(caller) = caller {
        ui.label("called from");
        link(ui, caller.from, caller.source.as_ref(), context);
    }
    ui.weak(format!("cycle {}", grouped(executed.cycles)));
}

/// The way back through the writers. One button takes the other's place, so that the pointer can stay where it is.
pub fn button(ui: &mut Ui, finding: &Finding, context: &mut Context) {
    let Author::Instruction(writer) = &finding.author else {
        return;
    };
    let executed = &writer.instruction;
    let (text, help, command) = if executed.cycles == context.view.machine.cycles() {
        (
            "The writer before",
            "Who changed it before this instruction did",
            Command::Move(Motion::Who(finding.subject)),
        )
    } else {
        (
            "Go to that moment",
            "Go back to just before this instruction",
            Command::Move(Motion::Seek(executed.cycles)),
        )
    };
    if ui
        .add(Button::new(text).min_size(vec2(126.0, 0.0)))
        .on_hover_text(help)
        .clicked()
    {
        context.send(command);
    }
}

fn link(ui: &mut Ui, address: u16, source: Option<&SourceLine>, context: &mut Context) {
    if ui.link(place(address, source)).clicked() {
        context.out.push(Action::show(address, source));
    }
}
