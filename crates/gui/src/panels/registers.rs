//! The CPU's registers and flags, which can be edited, and its stack.

use dhr_debugger::Register;
use dhr_machine::Machine;
use dhr_session::{Command, View};
use egui::{Button, RichText, ScrollArea, Ui, vec2};

use super::{
    field::Field,
    movement::Movement,
    rows::{Grid, grouped},
};
use crate::context::{Action, Context, Panel};
use crate::theme::Colours;

const FLAGS: [(&str, u8, &str); 6] = [
    ("N", 0x80, "Negative: bit 7 of the last result"),
    ("V", 0x40, "Overflow: a signed sum did not fit"),
    ("D", 0x08, "Decimal mode"),
    ("I", 0x04, "Interrupts are masked"),
    ("Z", 0x02, "Zero: the last result was 0"),
    ("C", 0x01, "Carry"),
];

#[derive(Default)]
pub struct RegistersPanel {
    movement: Movement,
}

impl Panel for RegistersPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let machine = &context.view.machine;
        self.movement.update(context.view);
        ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
        ScrollArea::horizontal()
            .id_salt("registers")
            .show(ui, |ui| {
                for row in [
                    [Register::A, Register::X, Register::Y],
                    [Register::Pc, Register::S, Register::P],
                ] {
                    ui.horizontal(|ui| {
                        row.into_iter()
                            .for_each(|register| self.register_ui(ui, register, context));
                    });
                }
                ui.horizontal(|ui| {
                    FLAGS
                        .into_iter()
                        .for_each(|flag| self.flag_ui(ui, flag, context));
                });
            });

        let beam = machine.beam();
        ui.add(
            egui::Label::new(
                RichText::new(format!(
                    "Cycle {}, line {}",
                    grouped(machine.cycles()),
                    beam.line
                ))
                .small()
                .weak(),
            )
            .truncate(),
        )
        .on_hover_text(format!(
            "{} instructions so far. The beam is at line {}, column {}.",
            grouped(machine.instructions()),
            beam.line,
            beam.column
        ));
        ui.add(egui::Separator::default().spacing(2.0));
        stack_ui(ui, context);
    }
}

impl RegistersPanel {
    fn register_ui(&self, ui: &mut Ui, register: Register, context: &mut Context) {
        let (view, colours) = (context.view, Colours::of(ui));
        let (name, value) = (register.to_string(), value_of(register, &view.machine));
        let (digits, tooltip) = match register {
            Register::Pc => (
                4,
                "The next instruction. Type a hex address or a label.".into(),
            ),
            _ => (2, format!("{value}, %{value:08b}. Type a hex byte.")),
        };
        ui.label(
            RichText::new(format!(
                "{name:>width$}",
                width = if register == Register::A { 2 } else { 1 }
            ))
            .monospace()
            .weak(),
        );
        let has_changed = register != Register::Pc
            && self
                .movement
                .changed(view, |machine| value_of(register, machine));
        ui.visuals_mut().override_text_color = has_changed.then_some(colours.changed);
        let width = Grid::of(ui).width(if register == Register::A { 4 } else { digits }) + 1.0;
        let field = Field {
            name: &format!("Register {name}"),
            value: Some(&format!("{value:0digits$X}")),
            hint: "",
            tooltip: &tooltip,
            width,
        };
        if let Some(value) = field.show(ui, |text| parse(register, text, view)) {
            context.send(Command::Set(vec![(register, value)]));
        }
        ui.visuals_mut().override_text_color = None;
    }

    fn flag_ui(&self, ui: &mut Ui, (name, mask, meaning): (&str, u8, &str), context: &mut Context) {
        let (p, colours) = (context.view.machine.registers().p, Colours::of(ui));
        let colour = match (
            self.movement
                .changed(context.view, |machine| machine.registers().p & mask),
            p & mask != 0,
        ) {
            (true, _) => colours.changed,
            (_, true) => colours.text,
            _ => colours.dim,
        };
        let button =
            Button::new(RichText::new(name).monospace().color(colour)).selected(p & mask != 0);
        let button = button
            .fill(if p & mask != 0 {
                colours.selection
            } else {
                colours.field
            })
            .min_size(vec2(23.0, 0.0));
        let state = if p & mask != 0 { "set" } else { "clear" };
        if ui
            .add(button)
            .on_hover_text(format!("{meaning}. It is {state}; click to flip it."))
            .clicked()
        {
            context.send(Command::Set(vec![(Register::P, (p ^ mask).into())]));
        }
    }
}

fn value_of(register: Register, machine: &Machine) -> u16 {
    let registers = machine.registers();
    match register {
        Register::Pc => registers.pc,
        Register::A => registers.a.into(),
        Register::X => registers.x.into(),
        Register::Y => registers.y.into(),
        Register::S => registers.s.into(),
        Register::P => registers.p.into(),
    }
}

fn parse(register: Register, text: &str, view: &View) -> Result<u16, String> {
    match register {
        Register::Pc => view
            .symbols
            .address(text)
            .map(|address| address.offset)
            .map_err(|error| error.to_string()),
        _ => u8::from_str_radix(text.trim_start_matches('$'), 16)
            .map(u16::from)
            .map_err(|_| format!("{register} takes a hex byte, from 00 to FF")),
    }
}

fn stack_ui(ui: &mut Ui, context: &mut Context) {
    let (view, grid, colours) = (context.view, Grid::of(ui), Colours::of(ui));
    let s = view.machine.registers().s;
    if s == 0xFF {
        ui.weak("The stack is empty");
        return;
    }
    grid.list(
        ui,
        ScrollArea::vertical(),
        usize::from(0xFF - s),
        |ui, depth| {
            let address = 0x101 + u16::from(s) + depth as u16;
            let bytes = [address, address + 1].map(|at| view.machine.peek(at));
            // A JSR pushes the address of its own last byte.
            let call = view
                .calls
                .iter()
                .find(|call| call.from.wrapping_add(2) == u16::from_le_bytes(bytes));
            let (row, response) = grid.button(ui, || format!("Stack ${address:04X}"));
            row.text(0, &format!("{address:04X}"), colours.dim);
            row.text(5, &format!("{:02X}", bytes[0]), colours.text);
            if let Some(call) = call {
                row.fitted(
                    8..row.columns(),
                    &format!("JSR {}", call.name),
                    colours.label,
                );
            }
            let tooltip = call.map_or_else(
                || "The stack, with its top first. Click to see it in memory.".into(),
                |call| {
                    format!(
                        "With the next byte, the way back to ${:04X}. Click to see the call.",
                        call.from.wrapping_add(3)
                    )
                },
            );
            if response.on_hover_text(tooltip).clicked() {
                context
                    .out
                    .push(call.map_or(Action::ShowMemory(address.into()), |call| {
                        Action::show(call.from, call.source.as_ref())
                    }));
            }
        },
    );
}
