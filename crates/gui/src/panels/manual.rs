//! The manual, to read beside the screen. Its dumps and programs can be tried with a click.

use std::{collections::HashMap, ops::Range};

use egui::{
    Align, Button, ColorImage, ComboBox, CursorIcon, FontId, Frame, Image, Label, Margin, Rect,
    RichText, ScrollArea, Sense, Stroke, TextEdit, TextFormat, TextureHandle, TextureOptions, Ui,
    Vec2, text::LayoutJob, text_selection::LabelSelectionState, vec2,
};
use egui_phosphor::regular as icon;

use super::rows::explain;
use crate::{
    context::{Context, Panel},
    manual::{self, Block, PAGES, Span, Target},
    paste,
    theme::Colours,
};

const TEXT_SIZE: f32 = 14.0;
const WIDEST: f32 = 820.0;
const MOST_RESULTS: usize = 60;

#[derive(Default)]
pub struct ManualPanel {
    page: usize,
    scroll_to: Option<usize>,
    /// The pages that Back returns to.
    earlier: Vec<usize>,
    query: String,
    results: Vec<Target>,
    pictures: HashMap<String, Option<TextureHandle>>,
    /// The room that each block took when it was last laid out.
    sizes: HashMap<Target, Vec2>,
}

impl Panel for ManualPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        ui.horizontal(|ui| self.controls_ui(ui));
        let is_searching = !self.query.trim().is_empty();
        let area = ScrollArea::vertical().id_salt((self.page, is_searching));
        area.auto_shrink(false).animated(false).show(ui, |ui| {
            Frame::NONE
                .inner_margin(Margin::symmetric(12, 6))
                .show(ui, |ui| {
                    ui.set_max_width(ui.available_width().clamp(100.0, WIDEST));
                    ui.spacing_mut().item_spacing.y = 8.0;
                    if is_searching {
                        self.results_ui(ui);
                    } else {
                        self.page_ui(ui, context);
                    }
                });
        });
    }
}

impl ManualPanel {
    pub fn go_to(&mut self, target: Target) {
        if target.page != self.page {
            self.earlier.push(self.page);
        }
        (self.page, self.scroll_to) = (target.page, Some(target.block));
        self.query.clear();
    }

    fn controls_ui(&mut self, ui: &mut Ui) {
        let back = ui.add_enabled(!self.earlier.is_empty(), Button::new(icon::CARET_LEFT));
        if back.on_hover_text("The page before").clicked() {
            self.page = self.earlier.pop().unwrap_or_default();
        }
        let pages = ComboBox::from_id_salt("page").selected_text(PAGES[self.page].title());
        pages
            .width(300.0)
            .height(500.0)
            .truncate()
            .show_ui(ui, |ui| {
                for (page, contents) in PAGES.iter().enumerate() {
                    if ui
                        .selectable_label(page == self.page, contents.title())
                        .clicked()
                    {
                        self.go_to(Target { page, block: 0 });
                    }
                }
            });
        if ui
            .add(TextEdit::singleline(&mut self.query).hint_text("Search the manual"))
            .changed()
        {
            self.results = search(&self.query);
        }
    }

    fn results_ui(&mut self, ui: &mut Ui) {
        if self.results.is_empty() {
            return explain(ui, "Nothing matches.");
        }
        let mut clicked = None;
        for &target in &self.results {
            let page = &PAGES[target.page];
            let above = page
                .headings()
                .take_while(|(block, _)| *block <= target.block);
            let heading = above.last().map_or("", |(_, text)| text);
            if ui.link(format!("{} › {heading}", page.title())).clicked() {
                clicked = Some(target);
            }
            let text = page.blocks[target.block].plain_text().replace('\n', " ");
            ui.add(Label::new(RichText::new(text).weak()).truncate());
        }
        if let Some(target) = clicked {
            self.go_to(target);
        }
    }

    /// Laying out a long page takes a millisecond, so blocks that are out of sight only keep their room.
    fn page_ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let (scroll_to, mut link) = (self.scroll_to.take(), None);
        // A selection is lost when one of its ends is not laid out.
        let may_skip = !ui
            .ctx()
            .plugin::<LabelSelectionState>()
            .lock()
            .has_selection();
        for (index, block) in PAGES[self.page].blocks.iter().enumerate() {
            if scroll_to == Some(index) {
                ui.scroll_to_cursor(Some(Align::Min));
            }
            let target = Target {
                page: self.page,
                block: index,
            };
            let width = ui.available_width();
            let known = self
                .sizes
                .get(&target)
                .filter(|size| (size.x - width).abs() < 0.1);
            let is_hidden = |size| !ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, size));
            match known {
                Some(&size) if may_skip && is_hidden(size) => _ = ui.allocate_space(size),
                _ => {
                    let shown =
                        ui.push_id(index, |ui| self.block_ui(ui, block, &mut link, context));
                    self.sizes
                        .insert(target, vec2(width, shown.response.rect.height()));
                }
            }
        }
        if let Some(link) = link {
            if let Some(target) = manual::follow_link(self.page, link) {
                self.go_to(target);
            } else {
                ui.ctx().copy_text(link.into());
                context.notify(format!("Copied {link}"));
            }
        }
    }

    fn block_ui<'a>(
        &mut self,
        ui: &mut Ui,
        block: &'a Block,
        link: &mut Option<&'a str>,
        context: &mut Context,
    ) {
        match block {
            Block::Heading { level, text } => {
                ui.add_space(6.0);
                let size = 26.0 - 4.0 * f32::from(*level.min(&3));
                ui.label(RichText::new(text).size(size).strong());
            }
            Block::Paragraph(text) => text_ui(ui, text, link),
            Block::Item { marker, text } => {
                ui.horizontal_top(|ui| {
                    ui.add_sized([18.0, 18.0], Label::new(marker));
                    ui.vertical(|ui| text_ui(ui, text, link));
                });
            }
            Block::Code(text) => code_ui(ui, text, context),
            Block::Table(rows) => table_ui(ui, rows, link),
            Block::Picture { file, caption } => self.picture_ui(ui, file, caption),
        }
    }

    fn picture_ui(&mut self, ui: &mut Ui, file: &str, caption: &str) {
        let load = || {
            let image = image::load_from_memory(manual::picture(file)?)
                .ok()?
                .into_rgba8();
            let image = ColorImage::from_rgba_unmultiplied(
                [image.width() as usize, image.height() as usize],
                &image,
            );
            Some(ui.ctx().load_texture(file, image, TextureOptions::LINEAR))
        };
        if let Some(texture) = self.pictures.entry(file.into()).or_insert_with(load) {
            ui.add(Image::new(&*texture).max_width(ui.available_width()));
            ui.weak(caption);
        }
    }
}

/// The blocks that have every word of the query.
fn search(query: &str) -> Vec<Target> {
    let (query, mut results) = (query.to_lowercase(), Vec::new());
    for (page, contents) in PAGES.iter().enumerate() {
        for (block, contents) in contents.blocks.iter().enumerate() {
            let text = contents.plain_text().to_lowercase();
            if query.split_whitespace().all(|word| text.contains(word)) {
                results.push(Target { page, block });
            }
        }
    }
    results.truncate(MOST_RESULTS);
    results
}

/// Sets `clicked` if a link is clicked.
fn text_ui<'a>(ui: &mut Ui, spans: &'a [Span], clicked: &mut Option<&'a str>) {
    let mut job = LayoutJob::default();
    let mut links: Vec<(Range<usize>, &str)> = Vec::new();
    for span in spans {
        if let Some(link) = &span.link {
            let start = job.text.chars().count();
            links.push((start..start + span.text.chars().count(), link));
        }
        job.append(&span.text, 0.0, format(ui, span));
    }
    job.wrap.max_width = ui.available_width();
    let galley = ui.painter().layout_job(job);
    let response = ui.add(Label::new(galley.clone()).sense(Sense::click()));
    if let Some(pointer) = response.hover_pos()
        && let index = galley.cursor_from_pos(pointer - response.rect.min).index
        && let Some((_, link)) = links.iter().find(|(range, _)| range.contains(&index))
        && response.on_hover_cursor(CursorIcon::PointingHand).clicked()
    {
        *clicked = Some(link);
    }
}

fn format(ui: &Ui, span: &Span) -> TextFormat {
    let colours = Colours::of(ui);
    let mut format = TextFormat::simple(FontId::proportional(TEXT_SIZE), colours.text);
    (format.italics, format.line_height) = (span.is_italic, Some(TEXT_SIZE * 1.4));
    if span.is_code {
        (format.font_id, format.color) = (FontId::monospace(TEXT_SIZE - 1.0), colours.number);
    }
    if span.is_strong {
        format.color = colours.label;
    }
    if span.link.is_some() {
        (format.color, format.underline) = (colours.accent, Stroke::new(1.0, colours.accent));
    }
    format
}

fn code_ui(ui: &mut Ui, text: &str, context: &mut Context) {
    let frame = Frame::NONE
        .fill(Colours::of(ui).field)
        .corner_radius(6)
        .inner_margin(8);
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        let label = Label::new(RichText::new(text.trim_end()).monospace());
        ScrollArea::horizontal().show(ui, |ui| ui.add(label.extend().selectable(true)));
        if paste::is_program(text) {
            let button = ui.button(format!("{} Try it", icon::PLAY));
            if button.on_hover_text("The same as pasting it").clicked() {
                paste::paste(text.into(), context);
            }
        }
    });
}

/// Each column gets a share of the width that grows with its longest text.
fn table_ui<'a>(ui: &mut Ui, rows: &'a [Vec<Vec<Span>>], clicked: &mut Option<&'a str>) {
    let (colours, columns) = (Colours::of(ui), rows.first().map_or(0, Vec::len));
    let longest = |column| {
        rows.iter()
            .filter_map(|row| Some(manual::plain(row.get::<usize>(column)?).len()))
            .max()
    };
    let weights: Vec<_> = (0..columns)
        .map(|column| (longest(column).unwrap_or(0) as f32 + 4.0).powf(0.7))
        .collect();
    let unit =
        (ui.available_width() - 8.0 - 8.0 * columns as f32).max(1.0) / weights.iter().sum::<f32>();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(8.0, 0.0);
        for (index, row) in rows.iter().enumerate() {
            if row.iter().all(Vec::is_empty) {
                continue;
            }
            let fill = [colours.window, colours.panel][index % 2];
            let frame = Frame::NONE.fill(if index == 0 { colours.control } else { fill });
            frame.inner_margin(4).show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    for (cell, weight) in row.iter().zip(&weights) {
                        ui.vertical(|ui| {
                            ui.set_width(weight * unit);
                            text_ui(ui, cell, clicked);
                        });
                    }
                });
            });
        }
    });
}
