//! The editor's context menu, which is about the line with the caret.

use dhr_debugger::SourceLine;
use egui::{Button, Ui, ViewportCommand};

use super::{
    document::Document, keys, labels, layout::Layout, margin::BuiltLine, style::Style, typing,
    viewport::Reveal,
};
use crate::context::{Action, Context};
use crate::dialogs::file_name;

/// True if the user asked for the references to the label at the caret.
pub fn ui(ui: &mut Ui, document: &mut Document, style: Style, context: &mut Context) -> bool {
    if let Some(built_line) =
        BuiltLine::of(document, document.buffer.caret_line(), None, context.view)
    {
        built_line.marks.menu(ui, context);
        ui.separator();
        let links = links(document, style, &built_line);
        if !links.is_empty() {
            context.out.extend(
                links
                    .into_iter()
                    .filter(|(name, _)| ui.button(name).clicked())
                    .map(|(_, action)| action),
            );
            ui.separator();
        }
    }

    let (egui, buffer) = (ui.ctx().clone(), &mut document.buffer);
    let mut item = |name: &str, key: &str| {
        let clicked = ui.add(Button::new(name).shortcut_text(key)).clicked();
        if clicked {
            (document.viewport.wants_focus, document.viewport.reveal) = (true, Some(Reveal::Caret));
        }
        clicked
    };
    if item("Undo", "Ctrl+Z") {
        buffer.undo();
    }
    if item("Redo", "Ctrl+Y") {
        buffer.redo();
    }
    if item("Cut", "Ctrl+X") {
        keys::copy(&egui, buffer, true);
    }
    if item("Copy", "Ctrl+C") {
        keys::copy(&egui, buffer, false);
    }
    if item("Paste", "Ctrl+V") {
        egui.send_viewport_cmd(ViewportCommand::RequestPaste);
    }
    if item("Comment or uncomment", "Ctrl+/") {
        typing::toggle_comment(buffer, style.language);
    }
    item("Find references", "Ctrl+Shift+U")
}

/// The places that the line, or the label at the caret, leads to.
fn links(document: &Document, style: Style, built_line: &BuiltLine) -> Vec<(String, Action)> {
    let (buffer, program, mut links) = (
        &document.buffer,
        &built_line.built.listing.program,
        Vec::new(),
    );
    let (line, start) = (
        buffer.line(buffer.caret_line()),
        buffer.line_range(buffer.caret_line()).start,
    );
    if let Some((word, token)) =
        Layout::new(buffer, buffer.caret_line(), style).label_at(buffer.selection().caret - start)
        && let Some(symbol) = labels::resolve(&line[word.clone()], token, built_line)
    {
        let word = &line[word];
        links.extend(
            labels::definition(symbol, built_line)
                .map(|action| (format!("Go to the definition of {word}"), action)),
        );
        links.push((
            format!("Show {word} in memory"),
            Action::ShowMemory(symbol.value.into()),
        ));
    }
    if let (Some(piece), Some(span)) = (built_line.piece, built_line.spans().first()) {
        if built_line.expands() {
            let name = format!(
                "Go into {}:{}",
                file_name(&program.files[span.place.file].path),
                span.place.line
            );
            links.push((
                name,
                Action::ShowSource(SourceLine::new(program.clone(), piece.spans.start)),
            ));
        }
        links.push(if span.is_code {
            (
                "Show this line in the disassembly".into(),
                Action::ShowCode(span.address),
            )
        } else {
            (
                "Show this line in memory".into(),
                Action::ShowMemory(span.address.into()),
            )
        });
    }
    links
}
