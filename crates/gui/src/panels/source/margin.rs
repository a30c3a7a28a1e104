//! What the build, the machine and the profile say of a line, and the margin that shows it.

use std::sync::Arc;

use dhr_debugger::{Position, SourceLine, Trigger};
use dhr_opcodes::{Instruction, format_cycles};
use dhr_program::{Place, Span};
use dhr_session::View;
use egui::{Rect, Sense, Ui};

use super::{
    document::{Built, Document},
    listing::{Piece, Tally},
    syntax::Language,
};
use crate::context::Context;
use crate::{
    panels::{
        marks::{self, Marks},
        rows::{Grid, grouped, hex, widen},
    },
    theme::Colours,
};

/// A line that was built.
pub struct BuiltLine<'a> {
    pub built: &'a Built,
    pub place: Place,
    pub piece: Option<&'a Piece>,
    /// The line's bytes as an instruction, if they are one.
    pub instruction: Option<Instruction>,
    /// The instruction that memory holds in its place, if the program has changed it.
    pub patched: Option<Instruction>,
    /// Whether the CPU would find this line's bytes at its address, and not another bank's or overlay's.
    pub is_loaded: bool,
    /// Whether the PC is in this line, or in what it includes, expands to or calls.
    pub holds_pc: bool,
    pub marks: Marks<'a>,
}

impl<'a> BuiltLine<'a> {
    pub fn of(
        document: &'a Document,
        line: usize,
        pc: Option<&SourceLine>,
        view: &'a View,
    ) -> Option<Self> {
        let built = document.built.as_ref()?;
        let (place, listing) = (built.place(line)?, &built.listing);
        let is_ours = |source: &SourceLine| Arc::ptr_eq(&source.program, &listing.program);
        let piece = listing.piece(place, built.focus);
        let span = piece.map(|piece| &listing.spans(piece)[0]);

        let loaded = span.and_then(|span| view.symbols.source_at(&view.machine, span.address));
        let is_loaded = document.language == Language::Basic
            || loaded
                .zip(piece)
                .is_some_and(|(at, piece)| is_ours(&at) && piece.spans.contains(&at.span));
        let instruction = span
            .filter(|span| span.place == place)
            .and_then(|span| as_built(built, span));
        let present =
            instruction.map(|built| Instruction::decode(built.address, |at| view.machine.peek(at)));
        let same_copy = || {
            piece
                .into_iter()
                .flat_map(|piece| listing.same_copy(place, piece))
        };
        let holds = |line: &SourceLine| {
            is_ours(line) && same_copy().any(|piece| piece.spans.contains(&line.span))
        };
        let mut callers = view.calls.iter().filter_map(|call| call.source.as_ref());
        let is_caller = pc.is_some() && callers.any(holds);
        let pc = pc.filter(|pc| holds(pc));

        let position = built.position(place);
        let starts: Vec<_> = same_copy()
            .filter_map(|piece| listing.spans(piece).iter().find(|span| span.is_code))
            .collect();
        // Overlays share addresses, so a mark that was set on a line belongs only to code that comes through its file.
        let is_here = |set_at: &Position, addresses: &[u16]| {
            let passes = |span: &Span| match set_at {
                Position::Line { path, .. } => listing
                    .program
                    .places_of(span)
                    .any(|at| listing.program.files[at.file].path.ends_with(path)),
                _ => true,
            };
            starts
                .iter()
                .any(|span| addresses.contains(&span.address) && passes(span))
                || addresses.is_empty() && *set_at == position
        };
        let breakpoints = view.breakpoints.iter().filter(|breakpoint| {
            matches!(&breakpoint.trigger, Trigger::Execute(set_at) if is_here(set_at, &breakpoint.addresses))
        });
        Some(Self {
            built,
            place,
            piece,
            instruction,
            patched: present.filter(|_| is_loaded && present != instruction),
            is_loaded,
            holds_pc: pc.is_some() || is_caller,
            marks: Marks {
                breakpoints: breakpoints.collect(),
                is_lap: view
                    .lap
                    .as_ref()
                    .is_some_and(|lap| is_here(&lap.position, &lap.addresses)),
                is_next: pc.is_some_and(|pc| pc.span().place == place),
                position,
            },
        })
    }

    pub fn spans(&self) -> &'a [Span] {
        self.piece
            .map_or(&[], |piece| self.built.listing.spans(piece))
    }

    /// Whether its bytes come from a file or macro that it names.
    pub fn expands(&self) -> bool {
        self.spans()
            .first()
            .is_some_and(|span| span.place != self.place)
    }

    fn size(&self) -> usize {
        self.spans().iter().map(|span| span.size).sum()
    }

    fn bytes(&self) -> String {
        let own = self.spans().first().filter(|_| !self.expands());
        match (
            self.patched,
            own.and_then(|span| self.built.listing.program.bytes_of(span)),
        ) {
            (Some(patched), _) => hex(patched.bytes().iter().copied()),
            (_, Some(bytes)) => {
                hex(bytes.iter().copied().take(3)) + if self.size() > 3 { "…" } else { "" }
            }
            _ if self.size() < 100 => format!("{} bytes", self.size()),
            _ => format!("{} B", self.size()),
        }
    }

    fn tally(&self) -> Option<Tally> {
        let tally = self
            .built
            .heat
            .as_ref()?
            .tally(self.built.listing.pieces(self.place));
        (tally.count > 0).then_some(tally)
    }

    fn tooltip(&self, ui: &mut Ui) {
        const COPIES_NAMED: usize = 8;
        let listing = &self.built.listing;
        widen(ui);
        if let Some(span) = self.spans().first() {
            let instruction = self.patched.or(self.instruction);
            let cycles = instruction
                .map(|it| format!(", {} cycles", format_cycles(&it.cycles())))
                .unwrap_or_default();
            let bytes = if self.size() == 1 { "byte" } else { "bytes" };
            ui.label(format!(
                "{} {bytes} at ${:04X}{cycles}",
                self.size(),
                span.address
            ));
            if !self.is_loaded {
                ui.label("The CPU now sees something else at that address.");
            }
        }
        if let pieces @ [_, _, ..] = listing.pieces(self.place) {
            let address = |piece| format!("${:04X}", listing.spans(piece)[0].address);
            let addresses = pieces
                .iter()
                .take(COPIES_NAMED)
                .map(address)
                .collect::<Vec<_>>()
                .join(" ");
            let more = if pieces.len() > COPIES_NAMED {
                " …"
            } else {
                ""
            };
            ui.label(format!(
                "Assembled {} times: {addresses}{more}",
                pieces.len()
            ));
        }
        if let (Some(built), Some(patched)) = (self.instruction, self.patched) {
            ui.colored_label(
                Colours::of(ui).changed,
                format!("Assembled as {built}, and changed since to {patched}"),
            );
        }
        if let Some(Tally {
            count,
            cycles,
            penalties,
            crossings,
        }) = self.tally()
        {
            let [count, cycles, branches, crossings] = [
                count,
                cycles,
                penalties.saturating_sub(crossings),
                crossings,
            ]
            .map(grouped);
            ui.label(format!(
                "Ran {count} times in {cycles} cycles, with {crossings} for crossing pages and {branches} in other penalties"
            ));
        }
        self.marks.hint(ui);
    }
}

fn as_built(built: &Built, span: &Span) -> Option<Instruction> {
    let bytes = built
        .listing
        .program
        .bytes_of(span)
        .filter(|_| span.is_code)?;
    let peek = |at: u16| {
        bytes
            .get(usize::from(at.wrapping_sub(span.address)))
            .copied()
            .unwrap_or(0)
    };
    Some(Instruction::decode(span.address, peek)).filter(|instruction| instruction.bytes() == bytes)
}

/// The margin's columns, each given by where it ends.
pub struct Margin {
    grid: Grid,
    number: usize,
    address: usize,
    cycles: usize,
    percent: usize,
}

impl Margin {
    pub fn new(ui: &Ui, document: &Document) -> Self {
        let built = document.built.as_ref();
        let columns = |count: usize, shown: bool| count * usize::from(shown);
        let number = document.buffer.line_count().max(10).ilog10() as usize + 1;
        let has_bytes = built.is_some() && document.language != Language::Basic;
        let address = number + columns(5, has_bytes);
        let cycles = address + columns(13, has_bytes);
        let percent = cycles + columns(6, built.is_some_and(|built| built.heat.is_some()));
        Self {
            grid: Grid::scaled(ui, 10.0 / 12.0),
            number,
            address,
            cycles,
            percent,
        }
    }

    pub fn width(&self) -> f32 {
        marks::WIDTH + self.grid.width(self.percent + 1)
    }

    pub fn ui(
        &self,
        ui: &Ui,
        rect: Rect,
        line: usize,
        edited: bool,
        built_line: Option<&BuiltLine>,
        context: &mut Context,
    ) {
        let colours = Colours::of(ui);
        let row = self
            .grid
            .row_at(ui, rect.with_min_x(rect.left() + marks::WIDTH));
        row.number(
            self.number,
            &(line + 1).to_string(),
            colours.dim.gamma_multiply(0.75),
        );
        if edited {
            ui.painter()
                .rect_filled(rect.with_min_x(rect.right() - 2.0), 0.0, colours.accent);
        }
        let Some(built_line) = built_line else {
            let hint = "This line has not been assembled yet, so it cannot take a breakpoint";
            ui.interact(rect, ui.id().with(line), Sense::hover())
                .on_hover_text(hint);
            return;
        };
        built_line
            .marks
            .ui(ui, rect, context)
            .on_hover_ui(|ui| built_line.tooltip(ui));
        let Some(span) = built_line.spans().first() else {
            return;
        };

        if let (Some(heat), Some(tally)) = (&built_line.built.heat, built_line.tally()) {
            let strength = if built_line.expands() { 0.25 } else { 0.55 };
            row.bar(
                self.cycles + 1..self.percent,
                heat.share_of_hottest(tally),
                colours.heat.gamma_multiply(strength),
            );
            row.number(
                self.percent,
                &format!("{:.1}%", heat.percent(tally).min(99.9)),
                colours.text,
            );
        }
        if self.address == self.number {
            return;
        }
        let fade = |colour: egui::Color32| {
            colour.gamma_multiply(if built_line.is_loaded && !edited {
                1.0
            } else {
                0.45
            })
        };
        let bytes = if built_line.patched.is_some() {
            colours.changed
        } else {
            colours.dim
        };
        row.number(
            self.address,
            &format!("{:04X}", span.address),
            fade(colours.text.gamma_multiply(0.85)),
        );
        row.text(self.address + 1, &built_line.bytes(), fade(bytes));
        if let Some(instruction) = built_line.patched.or(built_line.instruction) {
            row.number(
                self.cycles,
                &format_cycles(&instruction.cycles()),
                fade(colours.number),
            );
        }
    }
}
