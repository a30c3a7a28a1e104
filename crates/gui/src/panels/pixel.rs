//! The pixel inspector: what a pixel is, which bits hold it, and which instruction drew it.

use dhr_debugger::{Activity, BreakOptions, Finding, Subject, Trigger};
use dhr_machine::{Bank, Location, Mode, Pixel};
use dhr_ntsc::WIDTH;
use dhr_session::{Command, View};
use egui::{
    Color32, Rect, ScrollArea, Sense, Stroke, StrokeKind, TextStyle, Ui, text::LayoutJob, vec2,
};

use super::{finding, rows::explain};
use crate::context::{Action, Context, Panel};
use crate::theme::Colours;

/// The dots and lines that the magnifier shows, and the size of each.
const MAGNIFIED: [i32; 2] = [28, 9];
const DOT_SIZE: egui::Vec2 = vec2(4.0, 10.0);

/// The pixel of the latest "who drew this?".
pub fn asked_about(view: &View) -> Option<Pixel> {
    match view.finding.as_ref()?.subject {
        Subject::Pixel(pixel) => Some(pixel),
        _ => None,
    }
}

#[derive(Default)]
pub struct PixelPanel;

impl Panel for PixelPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let view = context.view;
        let Some(pixel) = context.video.hovered_pixel(view).or(asked_about(view)) else {
            return explain(
                ui,
                "Point at the screen to see a pixel's bits. Click it to find the instruction that drew it.",
            );
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if ui.available_width() > 560.0 {
                ui.horizontal_top(|ui| {
                    describe(ui, context, pixel);
                    ui.separator();
                    ui.vertical(|ui| search_ui(ui, context, pixel));
                });
            } else {
                ui.horizontal_top(|ui| describe(ui, context, pixel));
                ui.separator();
                search_ui(ui, context, pixel);
            }
        });
    }
}

/// Who drew the pixel, or how the search for that stands.
fn search_ui(ui: &mut Ui, context: &mut Context, pixel: Pixel) {
    match (&context.view.activity, &context.view.finding) {
        (Activity::Searching(done), _) => {
            ui.add(egui::ProgressBar::new(*done).text("Searching history"));
            if ui.button("Stop").clicked() {
                context.send(Command::Pause);
            }
        }
        (_, Some(finding)) if finding.subject == Subject::Pixel(pixel) => {
            author(ui, context, finding, pixel);
        }
        _ => _ = ui.weak("Click to find who drew this."),
    }
}

/// A shorter form, for when the panel is hidden.
pub fn tooltip(ui: &mut Ui, context: &mut Context) {
    if let Some(pixel) = context.video.hovered_pixel(context.view) {
        ui.horizontal_top(|ui| describe(ui, context, pixel));
        ui.weak("Click to find who drew this.");
    }
}

fn describe(ui: &mut Ui, context: &mut Context, pixel: Pixel) {
    magnify(ui, context.video.screen().rgba(), pixel);
    ui.vertical(|ui| {
        ui.set_width(190.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        let value = pixel.value(|at| context.view.machine.peek_at(at));
        let dots = pixel.dots();
        ui.label(format!(
            "x {} of {}, y {}",
            pixel.x(),
            WIDTH / dots.len(),
            pixel.y()
        ));
        ui.weak(format!("dots {}–{} of {WIDTH}", dots.start, dots.end - 1));
        ui.label(name(pixel, value));
        for (at, mask) in pixel.parts() {
            let link = ui.link(bits(ui, at, context.view.machine.peek_at(at), mask));
            if link
                .on_hover_text("Show in Memory. Bit 0, on the right, is the first dot")
                .clicked()
            {
                context.out.push(Action::ShowMemory(at.into()));
            }
        }
    });
}

fn name(pixel: Pixel, value: u8) -> String {
    match pixel.mode() {
        Mode::HiRes | Mode::UndelayedHiRes => pixel.describe(value),
        Mode::Text40 | Mode::Text80 => format!("{} (${value:02X})", pixel.describe(value)),
        _ => format!("{} ({value})", pixel.describe(value)),
    }
}

/// A byte's address and its bits, with those of the pixel lit.
fn bits(ui: &Ui, at: Location, byte: u8, mask: u8) -> LayoutJob {
    let (colours, mut job) = (Colours::of(ui), LayoutJob::default());
    let format =
        |colour| egui::TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), colour);
    let bank = if at.bank() == Bank::Aux {
        colours.aux_bank
    } else {
        colours.main_bank
    };
    job.append(&format!("{:<10}", at.to_string()), 0.0, format(bank));
    for bit in (0..8).rev() {
        let lit = egui::TextFormat {
            background: colours.selection,
            ..format(colours.text)
        };
        job.append(
            &(byte >> bit & 1).to_string(),
            0.0,
            if mask >> bit & 1 == 1 {
                lit
            } else {
                format(colours.dim)
            },
        );
    }
    job.append(&format!(" ${byte:02X}"), 0.0, format(colours.dim));
    job
}

fn magnify(ui: &mut Ui, rgba: &[u8], pixel: Pixel) {
    let (response, painter) = ui.allocate_painter(
        vec2(MAGNIFIED[0] as f32, MAGNIFIED[1] as f32) * DOT_SIZE,
        Sense::hover(),
    );
    let first =
        |range: std::ops::Range<u16>, shown: i32| (i32::from(range.start + range.end) - shown) / 2;
    let (left, top) = (
        first(pixel.dots(), MAGNIFIED[0]),
        first(pixel.lines(), MAGNIFIED[1]),
    );
    let corner = |dot: i32, line: i32| {
        response.rect.min + vec2((dot - left) as f32, (line - top) as f32) * DOT_SIZE
    };
    let mut mesh = egui::Mesh::default();
    for line in (top..top + MAGNIFIED[1]).filter(|line| (0..192).contains(line)) {
        for dot in (left..left + MAGNIFIED[0]).filter(|dot| (0..560).contains(dot)) {
            let [red, green, blue, _] = rgba.as_chunks().0[line as usize * WIDTH + dot as usize];
            mesh.add_colored_rect(
                Rect::from_min_size(corner(dot, line), DOT_SIZE),
                Color32::from_rgb(red, green, blue),
            );
        }
    }
    painter.add(mesh);
    let (dots, lines) = (pixel.dots(), pixel.lines());
    let rect = Rect::from_min_max(
        corner(dots.start.into(), lines.start.into()),
        corner(dots.end.into(), lines.end.into()),
    );
    painter.rect_stroke(
        rect,
        0.0,
        Stroke::new(2.0, Color32::BLACK),
        StrokeKind::Outside,
    );
    painter.rect_stroke(
        rect,
        0.0,
        Stroke::new(1.0, Color32::WHITE),
        StrokeKind::Outside,
    );
}

fn author(ui: &mut Ui, context: &mut Context, finding: &Finding, pixel: Pixel) {
    ui.horizontal(|ui| {
        finding::button(ui, finding, context);
        if ui
            .button("Watch")
            .on_hover_text("Stop whenever this pixel changes")
            .clicked()
        {
            context.send(Command::Break(
                Trigger::Pixel(pixel),
                BreakOptions::default(),
            ));
            context.out.push(Action::Notify(
                "The machine will stop when this pixel changes.".into(),
            ));
        }
    });
    ui.horizontal_wrapped(|ui| finding::ui(ui, finding, |value| name(pixel, value), context));
}
