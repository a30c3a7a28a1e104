//! What a label in the text stands for.

use dhr_merlin::Token;
use dhr_program::Symbol;
use dhr_session::View;
use egui::{RichText, Ui};

use super::margin::BuiltLine;
use crate::context::Action;
use crate::panels::rows::hex;

/// The symbol that a word on a line means. Local labels share their names, so the line's own bytes pick among them.
pub fn resolve<'a>(word: &str, token: Token, line: &BuiltLine<'a>) -> Option<&'a Symbol> {
    let is_named = |symbol: &&Symbol| {
        let scope = symbol.name.strip_suffix(word);
        scope.is_some_and(|scope| {
            scope.is_empty() || scope.ends_with(':') || word.starts_with([':', ']', '@'])
        })
    };
    let operand = line
        .instruction
        .filter(|_| token == Token::Symbol)
        .map(dhr_opcodes::Instruction::operand);
    let near = operand
        .or(line.spans().first().map(|span| span.address))
        .unwrap_or(0);
    let symbols = line.built.listing.program.symbols.iter().filter(is_named);
    symbols.min_by_key(|symbol| {
        (
            token == Token::Label && symbol.defined != Some(line.place),
            symbol.value.abs_diff(near),
        )
    })
}

pub fn tooltip(ui: &mut Ui, symbol: &Symbol, view: &View) {
    let (value, peek) = (symbol.value, |offset| {
        view.machine.peek(symbol.value.wrapping_add(offset))
    });
    let digits = if value < 0x100 { 2 } else { 4 };
    ui.label(
        RichText::new(format!("{} = ${value:0digits$X} ({value})", symbol.name))
            .monospace()
            .strong(),
    );
    let location = view.machine.locate_read(value);
    ui.monospace(format!(
        "{location} holds ${0:02X} ({0}, %{0:08b})",
        peek(0)
    ));
    if value < 0xFF {
        ui.monospace(format!("as a pointer: ${:02X}{:02X}", peek(1), peek(0)));
    } else if location.is_ram() {
        ui.monospace(hex((0..8).map(peek)));
    }
}

/// The action that shows where a symbol is defined.
pub fn definition(symbol: &Symbol, line: &BuiltLine) -> Option<Action> {
    Some(Action::ShowPlace(
        line.built.listing.program.clone(),
        symbol.defined?,
    ))
}
