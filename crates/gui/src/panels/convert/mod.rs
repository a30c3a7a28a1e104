//! Converts an image to a picture, with a preview that follows the options.

mod job;
mod original;

use std::path::PathBuf;

use dhr_picture::{Fit, Mode, Options, Picture, Resolution};
use dhr_session::Command;
use egui::{
    Button, CentralPanel, Checkbox, Frame, ProgressBar, ScrollArea, SidePanel, Slider,
    TopBottomPanel, Ui, vec2,
};
use egui_phosphor::regular as icon;

pub use self::job::Source;
use self::{
    job::{Converted, Job, Report},
    original::Original,
};
use super::{
    art::ArtPanel,
    rows::{explain, footer},
    texture::{Texture, colour_image, fitted},
};
use crate::{
    chooser::Question,
    context::{Context, Panel, Tab},
    dialogs::file_name,
    files,
};

pub const TAB: Tab = Tab("Convert");

const MODES: [(Mode, &str, &str); 4] = [
    (
        Mode::Composite,
        "Composite",
        "All 560 dots, chosen for how a composite monitor blends them",
    ),
    (
        Mode::Colour,
        "140 colour",
        "Sharp pixels in the sixteen colours, as an RGB monitor shows them",
    ),
    (
        Mode::Mono,
        "560 mono",
        "Black and white dots, for a monochrome monitor",
    ),
    (
        Mode::HiRes,
        "Hi-res",
        "Plain hi-res in 8 KB, chosen for a composite monitor",
    ),
];
const FITS: [(Fit, &str, &str); 3] = [
    (
        Fit::Whole,
        "Whole",
        "Show all of the image, between black bars",
    ),
    (Fit::Fill, "Fill", "Fill the screen, and lose two edges"),
    (
        Fit::Stretch,
        "Stretch",
        "Change the image's shape to the screen's",
    ),
];

pub struct ConvertPanel {
    /// Whether each finished picture is opened in the machine.
    shows_on_apple: bool,
    open: Option<OpenImage>,
    options: Options,
    preview: Texture<(Picture, dhr_ntsc::Settings)>,
}

impl Default for ConvertPanel {
    fn default() -> Self {
        Self {
            shows_on_apple: true,
            open: None,
            options: Options::default(),
            preview: Texture::default(),
        }
    }
}

struct OpenImage {
    /// Only a name if the image was pasted.
    path: PathBuf,
    job: Job,
    original: Option<Original>,
    converted: Option<Converted>,
    progress: f32,
}

impl Panel for ConvertPanel {
    fn update(&mut self, context: &mut Context) {
        let Some(open) = &mut self.open else { return };
        for report in open.job.reports() {
            match report {
                Report::Read { size, thumbnail } => {
                    open.original = Some(Original::new(size, thumbnail));
                }
                Report::Progress(progress) => open.progress = progress,
                Report::Converted(converted) => {
                    open.progress = 0.0;
                    if converted.is_done && self.shows_on_apple {
                        open.show_on_apple(&converted.picture, context);
                    }
                    open.converted = Some(converted);
                }
                Report::Failed(why) => {
                    context.complain(why);
                    self.open = None;
                    return;
                }
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let Some(open) = &mut self.open else {
            ui.add_space(ui.available_height() / 4.0);
            explain(
                ui,
                "Open, drop or paste a PNG, JPEG, GIF or BMP image to turn it into an Apple picture.",
            );
            ui.add_space(6.0);
            ui.vertical_centered(|ui| open_button(ui, context));
            return;
        };
        let before = self.options;
        let side = SidePanel::right("conversion options")
            .exact_width(216.0)
            .resizable(false);
        side.frame(Frame::NONE.inner_margin(8))
            .show_inside(ui, |ui| {
                ScrollArea::vertical().show(ui, |ui| options_ui(ui, &mut self.options, open));
            });
        if self.options != before {
            open.job.convert(self.options);
        }
        TopBottomPanel::bottom("conversion actions")
            .frame(footer())
            .show_inside(ui, |ui| {
                open.actions_ui(ui, self.options, &mut self.shows_on_apple, context);
            });
        CentralPanel::default()
            .frame(Frame::NONE)
            .show_inside(ui, |ui| {
                let Some(converted) = &open.converted else {
                    ui.centered_and_justified(Ui::spinner);
                    return;
                };
                let monitor = dhr_ntsc::Settings {
                    look: converted.options.mode.look(),
                    ..context.settings.picture.signal
                };
                let rect = fitted(ui, vec2(560.0, 384.0), ui.max_rect());
                self.preview.paint(
                    ui,
                    rect,
                    (converted.picture.clone(), monitor),
                    |(picture, _)| colour_image(&picture.render(monitor)),
                );
            });
    }
}

impl ConvertPanel {
    /// The mode and fit stay as they were for the last image.
    pub fn open(&mut self, source: Source, context: &mut Context) {
        self.options = Options {
            mode: self.options.mode,
            fit: self.options.fit,
            ..Options::default()
        };
        let path = match &source {
            Source::File(path) => {
                context.settings.remember(path);
                path.clone()
            }
            Source::Pasted(_) => "pasted".into(),
        };
        self.open = Some(OpenImage {
            path,
            job: Job::start(source, self.options, context.egui.clone()),
            original: None,
            converted: None,
            progress: 0.0,
        });
        context.reveal(TAB);
    }
}

impl OpenImage {
    fn show_on_apple(&self, picture: &Picture, context: &mut Context) {
        context.send(Command::ShowPicture {
            name: file_name(&self.path),
            picture: picture.clone(),
        });
    }

    fn actions_ui(
        &self,
        ui: &mut Ui,
        options: Options,
        shows_on_apple: &mut bool,
        context: &mut Context,
    ) {
        let done = self
            .converted
            .as_ref()
            .filter(|it| it.is_done && it.options == options);
        ui.horizontal_wrapped(|ui| {
            open_button(ui, context);
            let save = Button::new(format!("{} Save picture…", icon::FLOPPY_DISK));
            if ui.add_enabled(done.is_some(), save).clicked()
                && let Some(Converted { picture, .. }) = done
            {
                let name = self.path.with_extension(match picture.resolution() {
                    Resolution::Single => "hgr",
                    Resolution::Double => "a2fc",
                });
                files::save_as(
                    Question::save("Save the picture", name),
                    dhr_host::Kind::RAW,
                    picture.file().into(),
                    context,
                );
            }
            let double = done.filter(|it| it.picture.resolution() == Resolution::Double);
            let draw = Button::new(format!("{} Draw on it", icon::PENCIL_SIMPLE));
            if ui.add_enabled(double.is_some(), draw).clicked()
                && let Some(Converted { picture, .. }) = double
            {
                let (name, grid) = (
                    file_name(&self.path.with_extension("a2fc")),
                    picture.to_grid(),
                );
                context.with_panel(move |art: &mut ArtPanel, context| {
                    art.new_picture(name, &grid, context);
                });
            }
            let show = ui
                .checkbox(shows_on_apple, "Show on the Apple")
                .on_hover_text("This stops the program that is running");
            if show.changed()
                && *shows_on_apple
                && let Some(done) = done
            {
                self.show_on_apple(&done.picture, context);
            }
            match done {
                Some(done) if done.is_exact => ui.weak("Copied pixel for pixel"),
                Some(_) => ui.weak("Finished"),
                None => ui.add(
                    ProgressBar::new(self.progress)
                        .desired_width(90.0)
                        .desired_height(6.0),
                ),
            };
        });
    }
}

fn open_button(ui: &mut Ui, context: &mut Context) {
    if ui
        .button(format!("{} Open image…", icon::FOLDER_OPEN))
        .clicked()
    {
        context.choose_one(Question::open("Open an image"), |path, context| {
            context.with_panel(|panel: &mut ConvertPanel, context| {
                panel.open(Source::File(path), context);
            });
        });
    }
}

fn options_ui(ui: &mut Ui, options: &mut Options, open: &mut OpenImage) {
    ui.strong(file_name(&open.path));
    if let Some(original) = &mut open.original {
        original.ui(ui, &mut options.crop);
        ui.horizontal_wrapped(|ui| {
            if let Some(crop) = options.crop {
                ui.weak(format!("Cropped to {} x {}", crop.width, crop.height))
                    .on_hover_text(format!("--crop {crop}"));
                if ui.small_button("Remove").clicked() {
                    options.crop = None;
                }
            } else {
                let [width, height] = original.size;
                ui.weak(format!("{width} x {height}. Drag to crop."));
            }
        });
    }
    heading(ui, "Mode");
    for (mode, name, help) in MODES {
        ui.radio_value(&mut options.mode, mode, name)
            .on_hover_text(help);
    }
    let can_choose = matches!(options.mode, Mode::Colour | Mode::Mono);
    if can_choose {
        ui.add(Checkbox::new(&mut options.dither, "Dither"))
            .on_hover_text("Mix pixels to make the shades that the mode lacks");
    }
    heading(ui, "Fit");
    ui.horizontal(|ui| {
        for (fit, name, help) in FITS {
            ui.selectable_value(&mut options.fit, fit, name)
                .on_hover_text(help);
        }
    });
    ui.spacing_mut().slider_width = 145.0;
    for (value, name) in [
        (&mut options.brightness, "Brightness"),
        (&mut options.contrast, "Contrast"),
    ] {
        let label = heading(ui, name);
        ui.add(Slider::new(value, -100..=100).trailing_fill(false))
            .labelled_by(label);
    }
}

fn heading(ui: &mut Ui, text: &str) -> egui::Id {
    ui.add_space(6.0);
    ui.weak(text).id
}
