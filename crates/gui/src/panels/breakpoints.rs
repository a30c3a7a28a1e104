//! The list of breakpoints and watchpoints.

use std::collections::HashMap;

use dhr_debugger::{
    Activity, BreakOptions, Breakpoint, Error, Expression, LogMessage, Stop, Symbols, Trigger,
};
use dhr_session::{Command, Describe, View};
use egui::{
    Align, Button, ComboBox, Label, Layout, RichText, ScrollArea, Sense, TopBottomPanel, Ui,
    WidgetInfo, WidgetType,
};

use super::{
    field::Field,
    rows::{explain, footer, grouped},
};
use crate::context::{Action, Context, Panel};
use crate::theme::Colours;

const CONDITIONS: &str = "Stop only when this holds. It may use registers, flags, switches, [ADDRESS] and the beam's line, \
    as in: x == $8B && PAGE2";

const HITS: &str = "5 is the fifth hit only, >= 5 is that and all after it, and % 5 is every fifth";
const MESSAGES: &str = "With a message, it prints that in the console and does not stop. \
    Braces hold anything that the Watch panel takes, as in: row {y}, score {SCORE as bcd}";
const EVENTS: [(Trigger, &str, &str); 3] = [
    (
        Trigger::UndefinedOpcode,
        "undefined opcodes",
        "Stop before an opcode that the 65C02 does not define",
    ),
    (
        Trigger::UnwrittenRead,
        "unwritten memory",
        "Stop after the program reads a byte that nothing has written since power-on",
    ),
    (
        Trigger::Interrupt,
        "interrupts",
        "Stop at the start of each interrupt's handler",
    ),
];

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
            Self::Execute => ("Break at", "LABEL, 6000 or FILE.S:12"),
            Self::Write => ("Watch writes to", "LABEL, F6 or aux/2000.3FFF"),
            Self::Read => ("Watch reads of", "LABEL, C000 or 0100.01FF"),
            Self::Outside => ("Watch stores outside", "2000.3FFF, and any other ranges"),
        }
    }

    /// Any kind may end in `if`, `hits` and `log`, as in the console.
    fn parse(self, text: &str, symbols: &Symbols) -> Result<Command, Error> {
        let (text, options) = BreakOptions::split(text);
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
        Ok(Command::Break(
            trigger,
            BreakOptions::parse(options, symbols)?,
        ))
    }
}

#[derive(Default)]
pub struct BreakpointsPanel {
    kind: Kind,
    /// The breakpoints whose second row has been opened or closed by hand.
    toggled: HashMap<u32, bool>,
}

impl Panel for BreakpointsPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let points = &context.view.breakpoints;
        ui.horizontal_wrapped(|ui| self.adding_ui(ui, context));
        ui.horizontal_wrapped(|ui| events_ui(ui, context));
        if points.is_empty() {
            return explain(
                ui,
                "No breakpoints. Click in the margin of the source or the disassembly, or add one above.",
            );
        }
        if let Activity::Stopped(stop) = &context.view.activity
            && stop.breakpoint().is_some()
            && !matches!(stop, Stop::Breakpoint(_))
        {
            TopBottomPanel::bottom("last stop")
                .frame(footer())
                .show_inside(ui, |ui| {
                    ui.colored_label(Colours::of(ui).changed, stop.describe())
                });
        }
        let mut all = Vec::new();
        for point in points {
            all.push((point, false));
            all.extend(self.is_open(point).then_some((point, true)));
        }
        let height = ui.spacing().interact_size.y;
        ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show_rows(ui, height, all.len(), |ui, rows| {
                for &(point, is_second) in &all[rows] {
                    ui.push_id((point.id, is_second), |ui| {
                        ui.horizontal(|ui| {
                            if is_second {
                                hits_and_log_ui(ui, point, context);
                            } else {
                                self.point_ui(ui, point, context);
                            }
                        })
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
            tooltip: "Type it, perhaps with a condition such as \"if x == 3\", then press Enter",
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

    fn is_open(&self, point: &Breakpoint) -> bool {
        *self
            .toggled
            .get(&point.id)
            .unwrap_or(&has_hits_or_log(point))
    }

    fn point_ui(&mut self, ui: &mut Ui, point: &Breakpoint, context: &mut Context) {
        let (view, colours, id, mut enabled) =
            (context.view, Colours::of(ui), point.id, point.enabled);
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
            let mut is_open = self.is_open(point);
            if ui
                .toggle_value(&mut is_open, "…")
                .on_hover_text("A hit count, or a message to print in place of stopping")
                .changed()
            {
                self.toggled.insert(id, is_open);
            }
            condition_ui(ui, point, context);
            if point.hit_count > 0 {
                ui.weak(format!("{}×", grouped(point.hit_count)))
                    .on_hover_text("Its hits up to this moment");
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let colour = match &view.activity {
                    Activity::Stopped(stop) if stop.breakpoint() == Some(id) => colours.changed,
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
}

/// The field for one of its options. An empty field takes the option away.
fn option_ui<T: ToString>(
    ui: &mut Ui,
    field: Field,
    point: &Breakpoint,
    option: fn(&mut BreakOptions) -> &mut Option<T>,
    parse: fn(&str, &Symbols) -> Result<T, Error>,
    context: &mut Context,
) {
    let mut options = point.options.clone();
    let value = option(&mut options)
        .as_ref()
        .map(T::to_string)
        .unwrap_or_default();
    let parse = |text: &str| match text {
        "" => Ok(None),
        _ => parse(text, &context.view.symbols).map(Some),
    };
    if let Some(entered) = (Field {
        value: Some(&value),
        ..field
    })
    .show(ui, parse)
    {
        *option(&mut options) = entered;
        context.send(Command::SetBreakOptions {
            id: point.id,
            options,
        });
    }
}

fn condition_ui(ui: &mut Ui, point: &Breakpoint, context: &mut Context) {
    let field = Field {
        name: "Condition",
        value: None,
        hint: "if…",
        tooltip: CONDITIONS,
        width: ui.available_width() * 0.3,
    };
    option_ui(
        ui,
        field,
        point,
        |it| &mut it.condition,
        Expression::parse,
        context,
    );
}

/// A breakpoint's second row.
fn hits_and_log_ui(ui: &mut Ui, point: &Breakpoint, context: &mut Context) {
    ui.add_space(24.0);
    ui.weak("On hit");
    let field = Field {
        name: "Hit count",
        value: None,
        hint: "any",
        tooltip: HITS,
        width: 56.0,
    };
    option_ui(
        ui,
        field,
        point,
        |it| &mut it.hits,
        |text, _| text.parse(),
        context,
    );
    ui.weak("print and go on");
    let field = Field {
        name: "Log message",
        value: None,
        hint: "x is {x}",
        tooltip: MESSAGES,
        width: ui.available_width() - 20.0,
    };
    option_ui(
        ui,
        field,
        point,
        |it| &mut it.log,
        LogMessage::parse,
        context,
    );
}

fn has_hits_or_log(point: &Breakpoint) -> bool {
    point.options.hits.is_some() || point.options.log.is_some()
}

/// A tick for each of the breakpoints that need no place.
fn events_ui(ui: &mut Ui, context: &mut Context) {
    ui.weak("Stop at");
    for (trigger, name, help) in EVENTS {
        let points = context.view.breakpoints.iter();
        let ids: Vec<_> = points
            .filter(|point| point.trigger == trigger)
            .map(|point| point.id)
            .collect();
        if ui
            .checkbox(&mut !ids.is_empty(), name)
            .on_hover_text(help)
            .changed()
        {
            if ids.is_empty() {
                context.send(Command::Break(trigger, BreakOptions::default()));
            }
            for id in ids {
                context.send(Command::Delete(Some(id)));
            }
        }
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
        (Trigger::Interrupt | Trigger::UndefinedOpcode | Trigger::UnwrittenRead, _) => {
            (trigger.describe(), None)
        }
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
