//! The list of breakpoints and watchpoints.

use dhr_debugger::{Activity, Breakpoint, Error, Expression, Stop, Symbols, Trigger};
use dhr_session::{Command, Describe, View};
use egui::{
    Align, Button, ComboBox, Label, Layout, RichText, ScrollArea, Sense, Ui, WidgetInfo, WidgetType,
};

use super::{field::Field, rows::explain};
use crate::context::{Action, Context, Panel};
use crate::theme::Colours;

const CONDITIONS: &str = "Stop only when this holds. It may use registers, flags, switches, [ADDRESS] and the beam's line, \
    as in: x == $8B && PAGE2";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Execute,
    Write,
    Read,
    Outside,
}

impl Kind {
    const ALL: [Self; 4] = [Self::Execute, Self::Write, Self::Read, Self::Outside];

    /// Its name, and what to type for it.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Execute => ("Break at", "LABEL, 6000 or FILE.S:12 [if x == 3]"),
            Self::Write => ("Watch writes to", "LABEL, F6 or aux/2000.3FFF"),
            Self::Read => ("Watch reads of", "LABEL, C000 or 0100.01FF"),
            Self::Outside => ("Watch stores outside", "2000.3FFF, and any other ranges"),
        }
    }

    /// Any kind may end in `if` and a condition.
    fn parse(self, text: &str, symbols: &Symbols) -> Result<Command, Error> {
        let (text, condition) = match text.to_ascii_lowercase().find(" if ") {
            Some(at) => (
                text[..at].trim(),
                Some(Expression::parse(&text[at + 4..], symbols)?),
            ),
            None => (text, None),
        };
        let trigger = match self {
            Self::Execute => Trigger::Execute(symbols.position(text)?),
            Self::Write => Trigger::Write(symbols.region(text)?),
            Self::Read => Trigger::Read(symbols.region(text)?),
            Self::Outside => {
                let ranges = text.split([' ', ',']).filter(|range| !range.is_empty());
                Trigger::Outside(
                    ranges
                        .map(|range| symbols.region(range))
                        .collect::<Result<_, _>>()?,
                )
            }
        };
        Ok(Command::Break(trigger, condition))
    }
}

#[derive(Default)]
pub struct BreakpointsPanel {
    kind: Kind,
}

impl Panel for BreakpointsPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let points = &context.view.breakpoints;
        ui.horizontal_wrapped(|ui| self.adding_ui(ui, context));
        if points.is_empty() {
            return explain(
                ui,
                "No breakpoints. Click in the margin of the source or the disassembly, or add one above.",
            );
        }
        let height = ui.spacing().interact_size.y;
        ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show_rows(ui, height, points.len(), |ui, rows| {
                for point in &points[rows] {
                    ui.push_id(point.id, |ui| {
                        ui.horizontal(|ui| point_ui(ui, point, context))
                    });
                }
            });
    }
}

impl BreakpointsPanel {
    fn adding_ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let (view, (name, hint)) = (context.view, self.kind.words());
        let width = (ui.available_width() - 250.0).clamp(120.0, 320.0);
        ComboBox::from_id_salt("kind")
            .selected_text(name)
            .width(140.0)
            .show_ui(ui, |ui| {
                for kind in Kind::ALL {
                    ui.selectable_value(&mut self.kind, kind, kind.words().0);
                }
            });
        let field = Field {
            name: "New breakpoint",
            value: None,
            hint,
            tooltip: "Type it, then press Enter",
            width,
        };
        if let Some(command) = field.show(ui, |text| self.kind.parse(text, &view.symbols)) {
            context.send(command);
        }
        if ui
            .add_enabled(!view.breakpoints.is_empty(), Button::new("Delete all"))
            .clicked()
        {
            context.send(Command::Delete(None));
        }
    }
}

fn point_ui(ui: &mut Ui, point: &Breakpoint, context: &mut Context) {
    let (view, colours, id, mut enabled) = (context.view, Colours::of(ui), point.id, point.enabled);
    let checkbox = ui
        .checkbox(&mut enabled, "")
        .on_hover_text("Whether it stops the machine");
    checkbox.widget_info(|| {
        WidgetInfo::selected(WidgetType::Checkbox, true, enabled, format!("Enable {id}"))
    });
    if checkbox.changed() {
        context.send(Command::Enable { id, enabled });
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_space(8.0);
        if ui
            .add(Button::new("×").frame_when_inactive(false))
            .on_hover_text("Delete it")
            .clicked()
        {
            context.send(Command::Delete(Some(id)));
        }
        condition_ui(ui, point, context);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let colour = match view.activity {
                Activity::Stopped(Stop::Breakpoint(hit) | Stop::Watchpoint { id: hit, .. })
                    if hit == id =>
                {
                    colours.changed
                }
                _ if enabled => colours.text,
                _ => colours.dim,
            };
            let (text, action) = describe(point, view);
            let label = Label::new(
                RichText::new(format!("{id} {text}"))
                    .monospace()
                    .color(colour),
            )
            .sense(Sense::click());
            if ui
                .add(label.truncate())
                .on_hover_cursor(egui::CursorIcon::PointingHand)
                .clicked()
            {
                context.out.extend(action);
            }
        });
    });
}

fn condition_ui(ui: &mut Ui, point: &Breakpoint, context: &mut Context) {
    let value = point
        .condition
        .as_ref()
        .map(ToString::to_string)
        .unwrap_or_default();
    let field = Field {
        name: "Condition",
        value: Some(&value),
        hint: "if…",
        tooltip: CONDITIONS,
        width: ui.available_width() / 3.0,
    };
    let parse = |text: &str| match text {
        "" => Ok(None),
        _ => Expression::parse(text, &context.view.symbols).map(Some),
    };
    if let Some(condition) = field.show(ui, parse) {
        context.send(Command::SetCondition {
            id: point.id,
            condition,
        });
    }
}

/// What it waits for, and the action that shows where.
fn describe(point: &Breakpoint, view: &View) -> (String, Option<Action>) {
    let trigger = &point.trigger;
    match (trigger, point.addresses.first().copied()) {
        (Trigger::Execute(position), None) => (format!("{position}, which has no code now"), None),
        (Trigger::Execute(position), Some(address)) => {
            let source = view.symbols.source_at(&view.machine, address);
            let instruction = dhr_opcodes::Instruction::decode(address, |at| view.machine.peek(at));
            (
                format!(
                    "{position}  {}",
                    super::disassembly::named(instruction, &view.symbols)
                ),
                Some(Action::show(address, source.as_ref())),
            )
        }
        (Trigger::Read(region) | Trigger::Write(region), _) => {
            let name = view
                .symbols
                .name_of(region.start.offset, matches!(trigger, Trigger::Write(_)));
            (
                format!("{}  {}", trigger.describe(), name.unwrap_or_default()),
                Some(Action::ShowMemory(region.start)),
            )
        }
        (Trigger::Interrupt, _) => (trigger.describe(), None),
        (Trigger::Pixel(pixel), _) => (
            trigger.describe(),
            pixel
                .parts()
                .next()
                .map(|(at, _)| Action::ShowMemory(at.into())),
        ),
        (Trigger::Outside(regions), _) => (
            trigger.describe(),
            regions
                .first()
                .map(|region| Action::ShowMemory(region.start)),
        ),
    }
}
