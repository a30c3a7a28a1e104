//! Watch expressions: each with its value now, and a graph of its recent past.

use dhr_debugger::{Format, Motion, Sample, WatchExpression, Watched};
use dhr_session::Command;
use egui::{
    Align, Button, ComboBox, CursorIcon, Label, Layout, Pos2, Rect, RichText, ScrollArea, Sense,
    Shape, Stroke, Ui, WidgetInfo, WidgetType, pos2, remap_clamp, vec2,
};
use strum::VariantArray;

use super::{
    field::Field,
    movement::Movement,
    rows::{explain, grouped, widen},
};
use crate::{
    context::{Action, Context, Panel, Tab},
    theme::Colours,
};

pub const TAB: Tab = Tab("Watch");

const ROW_HEIGHT: f32 = 24.0;

#[derive(Default)]
pub struct WatchPanel {
    movement: Movement,
}

/// A menu entry that adds a label, an address or a range to the panel.
pub fn button(ui: &mut Ui, text: &str, context: &mut Context) {
    if ui.button("Add to the Watch panel").clicked() {
        match WatchExpression::parse(text, &context.view.symbols) {
            Ok(expression) => {
                context.send(Command::Display(expression));
                context.reveal(TAB);
            }
            Err(error) => context.complain(error.to_string()),
        }
    }
}

impl Panel for WatchPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let view = context.view;
        self.movement.update(view);
        ui.horizontal(|ui| adding_ui(ui, context));
        if view.watches.is_empty() {
            return explain(
                ui,
                "Nothing is watched. Type a label, a range or an expression above.",
            );
        }
        let area = ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        area.show_rows(ui, ROW_HEIGHT, view.watches.len(), |ui, rows| {
            for index in rows {
                let size = vec2(ui.available_width(), ROW_HEIGHT);
                ui.push_id(index, |ui| {
                    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                        self.row_ui(ui, index + 1, &view.watches[index], context);
                    });
                });
            }
        });
    }
}

fn adding_ui(ui: &mut Ui, context: &mut Context) {
    let view = context.view;
    let field = Field {
        name: "New watch",
        value: None,
        hint: "LIVES, SCORE.SCORE+2 as bcd, or x + y",
        tooltip: "A label, an address or a range shows the bytes there. Anything else is worked out as a condition is. Press Enter",
        width: (ui.available_width() - 100.0).clamp(120.0, 360.0),
    };
    if let Some(expression) = field.show(ui, |text| WatchExpression::parse(text, &view.symbols)) {
        context.send(Command::Display(expression));
        Field::focus(ui, "New watch");
    }
    if ui
        .add_enabled(!view.watches.is_empty(), Button::new("Remove all"))
        .clicked()
    {
        context.send(Command::Undisplay(None));
    }
}

impl WatchPanel {
    /// From right to left.
    fn row_ui(&self, ui: &mut Ui, number: usize, watched: &Watched, context: &mut Context) {
        let (colours, expression, width) =
            (Colours::of(ui), &watched.expression, ui.available_width());
        ui.add_space(8.0);
        let remove = ui.add(Button::new("×").frame_when_inactive(false));
        if remove.on_hover_text("Remove it").clicked() {
            context.send(Command::Undisplay(Some(number)));
        }
        let mut format = expression.format;
        let formats = ComboBox::from_id_salt("format").selected_text(format.to_string());
        formats.width(72.0).show_ui(ui, |ui| {
            for &choice in Format::VARIANTS {
                ui.selectable_value(&mut format, choice, choice.to_string());
            }
        });
        if format != expression.format {
            context.send(Command::SetFormat { number, format });
        }
        let (rect, _) = ui.allocate_exact_size(vec2(width * 0.26, ROW_HEIGHT), Sense::hover());
        if watched.shown.is_some() {
            graph_ui(ui, rect, watched, context);
        }

        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let size = vec2(ui.available_width() * 0.45, ROW_HEIGHT);
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(size);
                name_ui(ui, expression, context);
            });
            let (text, colour) = match &watched.shown {
                None => ("no such label now", colours.dim),
                Some(text)
                    if self
                        .movement
                        .changed(context.view, |machine| expression.show(machine)) =>
                {
                    (text.as_str(), colours.changed)
                }
                Some(text) if expression.format == Format::Text => (text.as_str(), colours.string),
                Some(text) => (text.as_str(), colours.number),
            };
            ui.add(Label::new(RichText::new(text).monospace().color(colour)).truncate());
        });
    }
}

fn name_ui(ui: &mut Ui, expression: &WatchExpression, context: &mut Context) {
    let text = RichText::new(&expression.text).monospace();
    let Some(region) = expression.region() else {
        ui.add(Label::new(text).truncate());
        return;
    };
    let label = Label::new(text.color(Colours::of(ui).label)).truncate();
    let response = ui.add(label.sense(Sense::click()));
    if response
        .on_hover_cursor(CursorIcon::PointingHand)
        .on_hover_text(format!("{region}. Click to see it in memory"))
        .clicked()
    {
        context.out.push(Action::ShowMemory(region.start));
    }
}

/// Time runs from left to right, and ends at the present. A click goes back to the moment under the pointer.
fn graph_ui(ui: &Ui, rect: Rect, watched: &Watched, context: &mut Context) {
    let (colours, samples) = (Colours::of(ui), &watched.samples);
    let (Some(first), Some(last)) = (samples.first(), samples.last()) else {
        return;
    };
    let values = || samples.iter().map(|sample| sample.value);
    let (least, most) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    let plot = rect.shrink2(vec2(4.0, 3.5));
    let share = |part: u64, whole: u64, if_none| {
        if whole == 0 {
            if_none
        } else {
            part as f32 / whole as f32
        }
    };
    let place = |sample: &Sample| {
        let across = share(
            sample.cycles - first.cycles,
            last.cycles - first.cycles,
            1.0,
        );
        let up = share(sample.value.abs_diff(least), most.abs_diff(least), 0.5);
        plot.lerp_inside([across, 1.0 - up])
    };
    let painter = ui.painter();
    painter.rect_filled(rect, 3.0, colours.field);
    let colour = if least == most {
        colours.dim
    } else {
        colours.accent
    };
    painter.add(Shape::line(
        steps(samples.iter().map(place)),
        Stroke::new(1.0, colour),
    ));
    painter.circle_filled(place(last), 2.0, colour);

    let response = ui.interact(rect, ui.id().with("graph"), Sense::CLICK);
    let name = || format!("The past of {}", watched.expression.text);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name()));
    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
        return;
    };
    let index = remap_clamp(pointer.x, plot.x_range(), 0.0..=(samples.len() - 1) as f32);
    let sample = samples[index.round() as usize];
    painter.vline(
        place(&sample).x,
        rect.y_range(),
        Stroke::new(1.0, colours.outline),
    );
    painter.circle_filled(place(&sample), 2.5, colours.changed);
    if response.clicked() {
        context.send(Command::Move(Motion::Seek(sample.cycles)));
    }
    response.on_hover_ui_at_pointer(|ui| {
        widen(ui);
        ui.monospace(format!(
            "{} at cycle {}",
            sample.value,
            grouped(sample.cycles)
        ));
        ui.label(format!(
            "From {least} to {most} in the last {} cycles",
            grouped(last.cycles - first.cycles)
        ));
        ui.weak("Click to go back to this moment");
    });
}

/// A value holds until the next sample.
fn steps(points: impl Iterator<Item = Pos2>) -> Vec<Pos2> {
    let mut line: Vec<Pos2> = Vec::new();
    for point in points {
        if let Some(&before) = line
            .last()
            .filter(|before| (before.y - point.y).abs() > 1.5)
        {
            line.push(pos2(point.x, before.y));
        }
        line.push(point);
    }
    line
}
