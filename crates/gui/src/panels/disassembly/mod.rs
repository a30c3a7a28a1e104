//! Memory as instructions, following the PC.

mod operand;
mod walk;

use dhr_debugger::{Position, Register};
use dhr_opcodes::{Instruction, format_cycles};
use dhr_session::{Command, View, assemble_line};
use egui::{Rect, Ui, vec2};
pub use operand::{Target, named};
use walk::Code;

use super::{
    field::Field,
    marks::{self, Marks},
    movement::Movement,
    naming,
    rows::{Grid, Row, click_area, compact_text, hex, widen},
};
use crate::context::{Action, Context, Panel};
use crate::theme::Colours;

const ASSEMBLE: &str = "Assemble a line";
/// How long a running PC may be outside the list before the list scrolls to it.
const FOLLOW_DELAY_SECONDS: f64 = 1.0;

#[derive(Default)]
pub struct DisassemblyPanel {
    top: u16,
    /// The address of the top row in the last frame, and the bytes that were there.
    last_top: (u16, [u8; 8]),
    cursor: Option<u16>,
    /// An address to scroll to.
    wanted: Option<u16>,
    /// Whether the user has gone elsewhere since the machine last stopped.
    is_browsing: bool,
    pc_seen_at: Option<f64>,
    /// Scrolling that does not yet amount to a row.
    scrolled: f32,
    movement: Movement,
    /// Whether the field that assembles is to get the keyboard.
    starts_typing: bool,
}

impl Panel for DisassemblyPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let view = context.view;
        ui.horizontal(|ui| {
            let tooltip = "A label or a hex address, then Enter";
            let field = Field {
                name: "Go to code",
                value: None,
                hint: "Go to",
                tooltip,
                width: 130.0,
            };
            if let Some(address) = field.show(ui, |text| view.symbols.address(text)) {
                self.go_to(address.offset);
            }
            if ui
                .selectable_label(!self.is_browsing, "Follow the PC")
                .on_hover_text("Keep the next instruction in sight")
                .clicked()
            {
                (self.is_browsing, self.pc_seen_at) = (!self.is_browsing, None);
            }
            self.assembling_ui(ui, context);
        });

        let (grid, rect) = (Grid::of(ui), ui.available_rect_before_wrap());
        let count = ((rect.height() / grid.row_height) as usize).max(1);
        let code = Code::trace(view);
        self.scroll(ui, rect, &grid, &code);
        self.follow(ui.input(|input| input.time), count, &code, view);
        self.realign(&code, view);
        // A row that the PC has left out of sight must not be assembled over.
        self.cursor.take_if(|cursor| {
            !self.is_browsing && code.rows(self.top).take(count).all(|row| row != *cursor)
        });
        for (index, address) in code.rows(self.top).take(count).enumerate() {
            let top_left = rect.min + vec2(0.0, index as f32 * grid.row_height);
            self.row_ui(
                ui,
                &grid,
                Rect::from_min_size(top_left, vec2(rect.width(), grid.row_height)),
                address,
                code.instruction_at(address),
                context,
            );
        }
    }
}

impl DisassemblyPanel {
    pub fn go_to(&mut self, address: u16) {
        (self.wanted, self.cursor, self.is_browsing) = (Some(address), Some(address), true);
    }

    pub fn cursor_position(&self) -> Option<Position> {
        self.cursor.map(|address| Position::Address(address.into()))
    }

    /// A line that is typed here replaces the selected row, and the row after it is selected.
    fn assembling_ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let view = context.view;
        let address = self.cursor.unwrap_or(view.machine.registers().pc);
        let is_known = self.cursor.is_some() || context.is_stopped();
        let hint = if is_known {
            format!("Assemble at ${address:04X}")
        } else {
            "Assemble".into()
        };
        let field = Field {
            name: ASSEMBLE,
            value: None,
            hint: &hint,
            tooltip: "Select a row, type a line of Merlin source such as LDA #$0F, and press Enter",
            width: (ui.available_width() - 12.0).clamp(60.0, 220.0),
        };
        let entered = ui.add_enabled_ui(is_known, |ui| {
            let entered = field.show(ui, |line| assemble_line(line, address, &view.symbols));
            if std::mem::take(&mut self.starts_typing) || entered.is_some() {
                Field::focus(ui, ASSEMBLE);
            }
            entered
        });
        if let Some(bytes) = entered.inner {
            self.go_to(address.wrapping_add(bytes.len() as u16));
            context.send(Command::Patch {
                at: address.into(),
                bytes,
            });
        }
    }

    /// When other code is loaded under the list, its first row may have become the middle of an instruction.
    fn realign(&mut self, code: &Code, view: &View) {
        let bytes = |top: u16| {
            std::array::from_fn(|offset| view.machine.peek(top.wrapping_add(offset as u16)))
        };
        let (old_top, old_bytes) = self.last_top;
        if old_top == self.top && old_bytes != bytes(self.top) {
            self.top = code.row_of(self.top);
        }
        self.last_top = (self.top, bytes(self.top));
    }

    fn scroll(&mut self, ui: &Ui, rect: Rect, grid: &Grid, code: &Code) {
        if ui.rect_contains_pointer(rect) {
            self.scrolled -= ui.input(|input| input.smooth_scroll_delta.y) / grid.row_height;
        }
        let rows = self.scrolled as isize;
        self.scrolled = self.scrolled.fract();
        self.is_browsing |= rows != 0;
        self.top = match rows {
            ..0 => code.back(self.top, rows.unsigned_abs()),
            _ => code.rows(self.top).nth(rows as usize).unwrap_or(self.top),
        };
    }

    fn follow(&mut self, now: f64, count: usize, code: &Code, view: &View) {
        let pc = view.machine.registers().pc;
        let is_visible = |top, address| {
            code.rows(top)
                .take(count - count / 6)
                .any(|row| row == address)
        };
        if self.movement.update(view) && self.wanted.is_none() {
            (self.is_browsing, self.pc_seen_at) = (false, None);
        }
        if !self.is_browsing
            && (is_visible(self.top, pc)
                || self
                    .pc_seen_at
                    .is_none_or(|then| now - then > FOLLOW_DELAY_SECONDS))
        {
            (self.wanted, self.pc_seen_at) = (Some(pc), Some(now));
        }
        if let Some(address) = self
            .wanted
            .take()
            .filter(|&address| !is_visible(self.top, address))
        {
            let top = code.back(address, count / 4);
            self.top = if is_visible(top, address) {
                top
            } else {
                address
            };
        }
    }

    fn row_ui(
        &mut self,
        ui: &Ui,
        grid: &Grid,
        rect: Rect,
        address: u16,
        instruction: Option<Instruction>,
        context: &mut Context,
    ) {
        let (view, colours) = (context.view, Colours::of(ui));
        let marks = Marks {
            position: Position::Address(address.into()),
            breakpoints: view
                .breakpoints
                .iter()
                .filter(|point| point.addresses.contains(&address))
                .collect(),
            is_lap: view
                .lap
                .as_ref()
                .is_some_and(|lap| lap.addresses.contains(&address)),
            is_next: self.movement.pc(view) == Some(address),
        };
        if marks.is_next || self.cursor == Some(address) {
            ui.painter().rect_filled(
                rect,
                0.0,
                if marks.is_next {
                    colours.current_line
                } else {
                    colours.control
                },
            );
        }
        let (margin, rect) = rect.split_left_right_at_x(rect.left() + marks::WIDTH);
        marks
            .ui(ui, margin, context)
            .on_hover_ui(|ui| marks.hint(ui));

        let target = instruction.and_then(|instruction| Target::of(instruction, &view.machine));
        columns_ui(
            ui,
            &grid.row_at(ui, rect),
            address,
            instruction,
            marks.is_next,
            view,
        );

        let response = click_area(ui, rect, || format!("Instruction at ${address:04X}"));
        if response.clicked() || response.secondary_clicked() {
            self.cursor = Some(address);
        }
        if let Some(target) = target.filter(|_| response.double_clicked()) {
            context.out.push(show(target));
        }
        response.context_menu(|ui| {
            marks.menu(ui, context);
            ui.separator();
            menu(ui, address, target, context);
            ui.separator();
            self.starts_typing |= ui.button("Assemble here").clicked();
            naming::button(ui, "Name this address…", address, context);
            if let Some(operand) = instruction
                .filter(|_| target.is_some())
                .map(Instruction::operand)
            {
                naming::button(
                    ui,
                    &format!("Name ${operand:04X}, its operand…"),
                    operand,
                    context,
                );
            }
        });
        if let Some(instruction) = instruction {
            response.on_hover_ui_at_pointer(|ui| tooltip(ui, instruction, target, view));
        }
    }
}

fn columns_ui(
    ui: &Ui,
    row: &Row,
    address: u16,
    instruction: Option<Instruction>,
    is_next: bool,
    view: &View,
) {
    let colours = Colours::of(ui);
    let label = if row.columns() >= 58 { 14 } else { 5 };
    let (mnemonic, cycles) = (
        label + 9,
        row.columns()
            .saturating_sub(14)
            .clamp(label + 29, label + 42),
    );
    row.text(0, &format!("{address:04X}"), colours.dim);
    row.fitted(
        label..mnemonic - 1,
        view.symbols.label_at(address).map_or("", operand::unscoped),
        colours.label,
    );
    if let Some(instruction) = instruction {
        row.fitted(
            5..label,
            &hex(instruction.bytes().iter().copied()),
            colours.dim,
        );
        row.text(
            mnemonic,
            instruction.opcode().mnemonic.name(),
            colours.mnemonic,
        );
        row.fitted(
            mnemonic + 4..cycles - 3,
            &operand::operand(instruction, &view.symbols),
            colours.text,
        );
        row.number(
            cycles,
            &format_cycles(&instruction.cycles()),
            colours.number,
        );
    } else {
        row.text(mnemonic, "DFB", colours.directive);
        row.text(
            mnemonic + 4,
            &format!("${:02X}", view.machine.peek(address)),
            colours.text,
        );
    }
    let target = instruction.and_then(|instruction| Target::of(instruction, &view.machine));
    let outcome = instruction
        .filter(|_| is_next)
        .and_then(|it| operand::is_taken(it, view.machine.registers().p));
    if let Some(target) = target {
        let text = match outcome {
            Some(false) => "not taken".into(),
            Some(true) => target.describe(&view.machine) + " taken",
            None => target.describe(&view.machine),
        };
        row.text(
            cycles + 1,
            &text,
            if is_next { colours.text } else { colours.dim },
        );
    }
}

fn show(target: Target) -> Action {
    match target {
        Target::Code(address) => Action::ShowCode(address),
        Target::Data(at) => Action::ShowMemory(at.into()),
        Target::Switch(address, _) => Action::ShowMemory(address.into()),
    }
}

fn menu(ui: &mut Ui, address: u16, target: Option<Target>, context: &mut Context) {
    let source = context
        .view
        .symbols
        .source_at(&context.view.machine, address);
    let items = [
        ("Go to its operand", target.map(show)),
        ("Show its source", source.map(Action::ShowSource)),
        (
            "Show it in memory",
            Some(Action::ShowMemory(address.into())),
        ),
        (
            "Move the PC here",
            Some(Action::Debugger(Command::Set(vec![(
                Register::Pc,
                address,
            )]))),
        ),
    ];
    context.out.extend(
        items
            .into_iter()
            .filter_map(|(name, action)| action.filter(|_| ui.button(name).clicked())),
    );
}

fn tooltip(ui: &mut Ui, instruction: Instruction, target: Option<Target>, view: &View) {
    widen(ui);
    ui.monospace(format!(
        "{}  {instruction}",
        hex(instruction.bytes().iter().copied())
    ));
    ui.label(format!("{} cycles", format_cycles(&instruction.cycles())));
    if let Some(target) = target {
        ui.label(format!(
            "With the registers and switches as they are now: {}",
            target.describe(&view.machine)
        ));
    }
    if let Some(source) = view.symbols.source_at(&view.machine, instruction.address) {
        ui.weak(format!("{source}  {}", compact_text(&source)));
    }
}
