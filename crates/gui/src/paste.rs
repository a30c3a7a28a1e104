//! Text that is pasted outside a text field: a Monitor dump, a BASIC listing, Merlin source or keys to type.

use dhr_debugger::Input;
use dhr_merlin::Token;
use dhr_session::Command;
use egui::{Align2, Event, FontId, LayerId, StrokeKind};

use crate::{
    context::{Context, Tab},
    panels::{console, source::SourcePanel},
};

/// Takes dropped files from this frame's input, and pasted text unless a field has the keyboard.
pub fn take_pastes_and_drops(context: &mut Context) {
    let egui = context.egui;
    if egui.input(|input| !input.raw.hovered_files.is_empty()) {
        show_drop_target(egui);
    }
    let dropped = egui.input_mut(|input| std::mem::take(&mut input.raw.dropped_files));
    let paths: Vec<_> = dropped.into_iter().filter_map(|file| file.path).collect();
    if !paths.is_empty() {
        context.send(Command::Open(paths));
    }
    if !egui.wants_keyboard_input() {
        let is_paste = |event: &mut Event| matches!(event, Event::Paste(_));
        let pastes: Vec<_> =
            egui.input_mut(|input| input.events.extract_if(.., is_paste).collect());
        for event in pastes {
            if let Event::Paste(text) = event {
                paste(text, context);
            }
        }
    }
}

fn show_drop_target(egui: &egui::Context) {
    let painter = egui.layer_painter(LayerId::new(egui::Order::Foreground, "drop target".into()));
    let (rect, visuals) = (egui.content_rect().shrink(8.0), &egui.style().visuals);
    let (veil, ink) = (
        visuals.panel_fill.gamma_multiply(0.85),
        visuals.hyperlink_color,
    );
    painter.rect(rect, 12.0, veil, (2.0, ink), StrokeKind::Inside);
    let font = FontId::proportional(28.0);
    painter.text(
        rect.center(),
        Align2::CENTER_CENTER,
        "Drop to open",
        font,
        ink,
    );
}

pub fn paste(text: String, context: &mut Context) {
    match Paste::of(&text) {
        Paste::Dump | Paste::Basic => console::paste(text, context),
        Paste::Source => {
            context.with_panel(move |source: &mut SourcePanel, _| source.paste(&text));
            context.reveal(Tab::SOURCE);
            context.notify("The source is in a new tab. Assemble (F7) runs it.");
        }
        Paste::Keys(keys) => {
            context.notify(format!(
                "Typing {} keys, each when the program asks for one.",
                keys.len()
            ));
            context.send(Command::Input(Input::Type(keys)));
        }
        Paste::Untypable { line, character } => context.complain(format!(
            "Nothing was typed: the Apple has no key for '{character}', in line {line}."
        )),
    }
}

pub fn is_program(text: &str) -> bool {
    matches!(Paste::of(text), Paste::Dump | Paste::Basic | Paste::Source)
}

#[derive(Debug, PartialEq, Eq)]
enum Paste {
    Dump,
    Basic,
    Source,
    Keys(Vec<u8>),
    /// Text with a character that the Apple has no key for.
    Untypable {
        line: usize,
        character: char,
    },
}

impl Paste {
    fn of(text: &str) -> Self {
        let text = dhr_host::text::with_newlines(text);
        if dhr_applesoft::is_listing(&text) {
            Self::Basic
        } else if dhr_monitor::looks_like_dump(&text) {
            Self::Dump
        } else if looks_like_source(&text) {
            Self::Source
        } else {
            keys(&text)
        }
    }
}

/// In source, the second field of most lines is a mnemonic or a directive. In prose that is rare.
fn looks_like_source(text: &str) -> bool {
    let (mut known, mut unknown) = (0, 0);
    // BASIC has `IF` and `END` too, but after a line number.
    let lines = text
        .lines()
        .filter(|line| !line.starts_with(|first: char| first.is_ascii_digit()));
    for (_, token) in lines.flat_map(dhr_merlin::highlight) {
        match token {
            Token::Mnemonic | Token::Directive => known += 1,
            Token::Macro => unknown += 1,
            _ => {}
        }
    }
    known >= 2 && 2 * known > unknown
}

fn keys(text: &str) -> Paste {
    let mut keys = Vec::with_capacity(text.len());
    for (line, text) in (1..).zip(text.split_inclusive('\n')) {
        for character in text.chars() {
            match character {
                '\n' => keys.push(b'\r'),
                '…' => keys.extend(b"..."),
                '\u{200B}' | '\u{FEFF}' => {}
                _ if character.is_ascii() => keys.push(character as u8),
                _ => match dhr_applesoft::key(character) {
                    Some(key) => keys.push(key),
                    None => return Paste::Untypable { line, character },
                },
            }
        }
    }
    Paste::Keys(keys)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_told_apart_by_what_it_holds() {
        assert_eq!(Paste::of("CALL -151\n300: A9 00 60\n300G\n"), Paste::Dump);
        assert_eq!(
            Paste::of("* Clear A\r\n ORG $300\r\nSTART LDA #0\r\n RTS\r\n"),
            Paste::Source
        );
        assert_eq!(
            Paste::of("PRINT “HI”\r\nRUN"),
            Paste::Keys(b"PRINT \"HI\"\rRUN".to_vec())
        );
        assert_eq!(
            Paste::of("10 IF A THEN 30\n20 IF B THEN 10\n30 END"),
            Paste::Basic
        );
        assert_eq!(
            Paste::of("HELLO\nnaïve"),
            Paste::Untypable {
                line: 2,
                character: 'ï'
            }
        );
    }
}
