//! The art editor: a tab for each sprite, set of tiles, font or picture, beside a preview.

mod bars;
mod brush;
mod canvas;
mod commands;
mod draft;
mod forms;
mod ink;
mod preview;
mod program;
mod strip;

use std::path::{Path, PathBuf};

use dhr_art::{Document, Editor, Kind, Place, Sheet, Size};
use dhr_host::{Host, Native};
use dhr_picture::{Grid, RgbaImage};

use egui::{CentralPanel, Frame, Id, Margin, ScrollArea, SidePanel, TopBottomPanel, Ui};

use self::{bars::Choice, brush::Brush, canvas::Canvas, preview::Preview, strip::Strip};
pub use self::{canvas::has_focus, program::places};
use super::{rows::footer, source::SourcePanel};
use crate::{
    chooser::Question,
    context::{Context, Draft, Panel, Tab},
    dialogs::{self, Unsaved},
};

pub const TAB: Tab = Tab("Art");

#[derive(Default)]
pub struct ArtPanel {
    documents: Vec<Document>,
    active: usize,
    /// Whether the tab in front is to be closed, once its edits have been saved or discarded.
    is_closing: bool,
    saves_strokes: bool,
    /// The art that "Save as I draw" last tried to save, so that a failure is not tried again.
    last_tried: Option<Sheet>,
    brush: Brush,
    canvas: Canvas,
    strip: Strip,
    preview: Preview,
}

impl Panel for ArtPanel {
    fn update(&mut self, context: &mut Context) {
        if self.is_closing {
            self.close_front(context);
        }
        self.last_tried.take_if(|_| {
            self.documents
                .get(self.active)
                .is_none_or(|it| !it.is_unsaved())
        });
        if self.saves_strokes
            && let Some(document) = self.documents.get(self.active)
            && document.is_unsaved()
            && !(document.needs_name() || document.editor.is_drawing())
            && self.last_tried.as_ref() != Some(document.editor.sheet())
        {
            self.last_tried = Some(document.editor.sheet().clone());
            self.save(context);
        }
    }

    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut choice = None;
        if self.documents.is_empty() {
            bars::empty_ui(ui, &mut choice, context);
        } else {
            self.document_ui(ui, &mut choice, context);
        }
        if let Some(choice) = choice {
            self.carry_out(choice, context);
        }
    }

    fn drafts(&self) -> Vec<Draft> {
        let unsaved = self.documents.iter().filter(|it| it.is_unsaved());
        unsaved.map(draft::of).collect()
    }

    fn restore(&mut self, draft: Draft, context: &mut Context) {
        let name = dialogs::file_name(&draft.path);
        match draft::restore(draft, &Native) {
            Some(document) => self.add(document, context),
            None => context.complain(format!("The unsaved copy of {name} is damaged.")),
        }
    }

    fn save(&mut self, context: &mut Context) {
        let Some(document) = self.front() else { return };
        if document.needs_name() {
            return self.ask_where_to_save(context);
        }
        // Saving art under a source's unsaved edits would leave the user to choose between them.
        let (id, place) = (document.id(), document.place().clone());
        context.with_panel(move |source: &mut SourcePanel, context| {
            if source.drafts().iter().any(|draft| draft.path == place.path) {
                let name = dialogs::file_name(&place.path);
                return context.complain(format!(
                    "{name} has unsaved edits in Source. Save those first, and then the art."
                ));
            }
            context.with_panel(move |panel: &mut Self, context| {
                panel.write(id, context, |document| document.save(&Native));
            });
        });
    }

    /// Stops at art that needs a name, and leaves it in front.
    fn save_all(&mut self, context: &mut Context) {
        for index in 0..self.documents.len() {
            if self.documents[index].is_unsaved() {
                self.active = index;
                self.save(context);
                if self.documents[index].needs_name() {
                    break;
                }
            }
        }
    }
}

impl ArtPanel {
    /// If the running program uses the file, it is cut into frames as the program says.
    pub fn open_file(&mut self, path: PathBuf, context: &mut Context) {
        let path = std::path::absolute(&path).unwrap_or(path);
        let mut used = places(context.view)
            .into_iter()
            .filter(|place| place.path == path);
        let place = used.next().unwrap_or_else(|| Place {
            path: path.clone(),
            ..Place::default()
        });
        self.open(place, context);
    }

    /// Starts unsaved art from a converted picture.
    pub fn new_picture(&mut self, name: String, grid: &Grid, context: &mut Context) {
        let mut document = Document::blank(Place {
            path: name.into(),
            ..Place::new(Kind::Picture)
        });
        document.editor.replace(Sheet::cut(grid, None));
        self.add(document, context);
    }

    pub fn paste(&mut self, image: &RgbaImage, context: &mut Context) {
        let corner = self.canvas.corner;
        if !Document::can_hold(
            Size::new(image.width() as usize, image.height() as usize),
            1,
        ) {
            context.complain("The image is too large to draw on. Click the screen and paste it there to convert it.");
        } else if let Some(document) = self.front() {
            document.editor.paste(Grid::from_image(image), corner);
            self.brush.tool = brush::Tool::Draw(dhr_art::Tool::Select);
        }
    }

    fn front(&mut self) -> Option<&mut Document> {
        self.documents.get_mut(self.active)
    }

    fn open(&mut self, place: Place, context: &mut Context) {
        if let Some(index) = self
            .documents
            .iter()
            .position(|it| it.place().is_same_art(&place))
        {
            self.active = index;
            return context.reveal(TAB);
        }
        let mut built_in = dhr_bundle::DATA.iter();
        let opened = if Native.is_file(&place.path) && place.path.is_absolute() {
            Document::open(place, &Native)
        } else if let Some((name, file)) =
            built_in.find(|(name, _)| place.name().eq_ignore_ascii_case(name))
        {
            Document::from_file(
                Place {
                    path: name.into(),
                    ..place
                },
                file,
            )
        } else {
            Ok(forms::new_document(place))
        };
        match opened {
            Ok(document) => self.add(document, context),
            Err(error) => context.complain(error.to_string()),
        }
    }

    fn add(&mut self, document: Document, context: &mut Context) {
        self.active = self.documents.len();
        self.documents.push(document);
        self.canvas.fit();
        context.reveal(TAB);
    }

    fn ask_where_to_save(&mut self, context: &mut Context) {
        let Some(document) = self.front() else { return };
        let (id, name) = (document.id(), document.suggested_path());
        let beside = context
            .view
            .main_source
            .as_ref()
            .map_or(Path::new(""), |main| &main.path);
        let question = Question::save("Save the art as", beside.with_file_name(name));
        context.choose_one(question, move |path, context| {
            context.with_panel(move |panel: &mut Self, context| {
                let path = std::path::absolute(&path).unwrap_or(path);
                panel.write(id, context, |document| document.save_as(&path));
            });
        });
    }

    fn write(
        &mut self,
        id: u64,
        context: &mut Context,
        save: impl FnOnce(&mut Document) -> Result<(), dhr_art::Error>,
    ) {
        let Some(document) = self.documents.iter_mut().find(|it| it.id() == id) else {
            return context.complain("Nothing was saved, because the art is no longer open.");
        };
        let was_stored = !document.needs_name() && Native.is_file(&document.place().path);
        if let Err(error) = save(document) {
            return context.complain(error.to_string());
        }
        context.notify(format!("Saved {}", document.place().path.display()));
        // Only the files that a build has read are watched, so one that is new needs a build.
        if !was_stored
            && places(context.view)
                .iter()
                .any(|it| it.is_same_art(document.place()))
        {
            context.with_panel(SourcePanel::assemble);
        }
    }

    fn close_front(&mut self, context: &mut Context) {
        let document = &self.documents[self.active];
        let mut answer = Some(Unsaved::Discard);
        if document.is_unsaved() {
            self.is_closing = dialogs::show(context.egui, Id::new("close art"), |ui| {
                answer = dialogs::ask_about_unsaved(ui, [&*document.place().path]);
            });
        }
        match answer {
            // Art that needs a name stays open. Other art closes in the next frame, once it is saved.
            Some(Unsaved::Save) => {
                self.is_closing = !document.needs_name();
                self.save(context);
            }
            Some(Unsaved::Discard) => {
                self.is_closing = false;
                self.documents.remove(self.active);
                self.active = self.active.saturating_sub(1);
            }
            None => {}
        }
    }

    fn carry_out(&mut self, choice: Choice, context: &mut Context) {
        match choice {
            Choice::New => new_art(context),
            Choice::OpenFile => {
                let question = Question::open("Open an image or a picture");
                context.choose_one(question, |path, context| {
                    context.with_panel(|panel: &mut Self, context| panel.open_file(path, context));
                });
            }
            Choice::Open(place) => self.open(place, context),
            Choice::Close => self.is_closing = true,
            Choice::Save => self.save(context),
            Choice::SaveAs => self.ask_where_to_save(context),
            Choice::Resize => {
                forms::resize(&self.documents[self.active], context, |size, context| {
                    edit(context, move |editor| editor.resize(size));
                });
            }
            Choice::Cut => forms::cut(&self.documents[self.active], context, |sheet, context| {
                edit(context, |editor| editor.replace(sheet));
            }),
        }
    }

    fn document_ui(&mut self, ui: &mut Ui, choice: &mut Option<Choice>, context: &mut Context) {
        let was_clicked = ui.rect_contains_pointer(ui.max_rect())
            && ui.input(|it| it.pointer.any_pressed() || it.pointer.any_released());
        let before = self.active;
        bars::tabs_ui(ui, &self.documents, &mut self.active, choice, context);
        if self.active != before {
            self.canvas.fit();
        }
        let document = &mut self.documents[self.active];
        document.check_file(&Native);
        if has_focus(ui.ctx()) {
            commands::follow_keys(ui.ctx(), document, &mut self.canvas, &mut self.brush);
        }
        bars::toolbar_ui(
            ui,
            document,
            &mut self.canvas,
            &mut self.saves_strokes,
            choice,
            context,
        );
        if document.has_conflict() {
            bars::conflict_ui(ui, document);
        }
        bars::mismatch_ui(ui, document, context);
        self.body_ui(ui, context);
        // After a click on any of the panel's buttons, keys still come here and not to the Apple.
        if was_clicked && !ui.ctx().wants_keyboard_input() {
            canvas::take_focus(ui.ctx());
        }
    }

    fn body_ui(&mut self, ui: &mut Ui, context: &Context) {
        let document = &mut self.documents[self.active];
        TopBottomPanel::bottom("art status")
            .frame(footer())
            .show_inside(ui, |ui| {
                bars::status_ui(ui, document, &self.canvas);
            });
        let tools = SidePanel::left("art tools")
            .exact_width(brush::COLUMN_WIDTH)
            .resizable(false);
        tools
            .frame(Frame::NONE)
            .show_separator_line(false)
            .show_inside(ui, |ui| {
                ScrollArea::vertical().show(ui, |ui| {
                    self.brush.ui(ui, document.editor.has_transparency());
                });
            });
        let preview = SidePanel::right("art preview")
            .default_width(216.0)
            .width_range(120.0..=580.0);
        let margin = Margin {
            left: 8,
            ..Margin::ZERO
        };
        preview
            .frame(Frame::NONE.inner_margin(margin))
            .show_separator_line(false)
            .show_inside(ui, |ui| {
                self.preview.ui(
                    ui,
                    document,
                    self.canvas.last_hovered,
                    context.settings.picture.signal,
                );
            });
        if document.editor.sheet().count() > 1 || document.can_add_frame() {
            let frames = TopBottomPanel::bottom("art frames")
                .frame(footer())
                .show_separator_line(false);
            frames.show_inside(ui, |ui| {
                if document.place().kind != Kind::Font {
                    ui.horizontal(|ui| {
                        commands::buttons(ui, commands::FRAMES, document, &mut self.canvas);
                    });
                }
                self.strip.ui(ui, document);
            });
        }
        CentralPanel::default()
            .frame(Frame::NONE)
            .show_inside(ui, |ui| {
                let place = document.place();
                self.canvas.tile = place.frame.filter(|_| place.kind == Kind::Map);
                self.canvas.ui(ui, &mut document.editor, &mut self.brush);
            });
    }
}

/// Asks what kind of art to start.
pub fn new_art(context: &mut Context) {
    forms::new_art(context, |document, context| {
        context.with_panel(|panel: &mut ArtPanel, context| panel.add(document, context));
    });
}

fn edit(context: &mut Context, change: impl FnOnce(&mut Editor) + 'static) {
    context.with_panel(|panel: &mut ArtPanel, _| {
        if let Some(document) = panel.front() {
            change(&mut document.editor);
        }
    });
}
