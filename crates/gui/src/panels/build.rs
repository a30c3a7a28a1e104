//! The build command of a program that is built elsewhere: running it, and its errors.

use std::{
    io,
    path::PathBuf,
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use dhr_host::{Native, Stamps};
use dhr_session::{Command, View};
use dhr_toolchains::{Build, build_folder};
use egui::{Button, Key, Label, RichText, ScrollArea, TextEdit, TextStyle, Ui};

use crate::{
    context::{Context, Panel, Tab},
    panels::source::SourcePanel,
    settings::BuildCommand,
    theme::Colours,
};

const USUAL_COMMAND: &str = "make";

pub const TAB: Tab = Tab("Build");

/// How often the sources are looked at, since any editor may save them.
const LOOK_EVERY: Duration = Duration::from_millis(300);

/// A source that changes during a build starts another, but a build that rewrites a source must not go on for ever.
const MOST_REPEATS: usize = 2;

#[derive(Default)]
pub struct BuildPanel {
    /// The program that is open, which the command belongs to.
    program: Option<PathBuf>,
    /// The command as it is being typed.
    typed: String,
    sources: Stamps,
    looked: Option<Instant>,
    running: Option<Receiver<io::Result<Build>>>,
    /// Whether another build was asked for while one was running.
    is_wanted_again: bool,
    /// How many builds in a row have ended with a source changed.
    repeats: usize,
    last: Option<Build>,
}

impl BuildPanel {
    fn command<'a>(&self, context: &'a Context) -> Option<&'a String> {
        let mut commands = context.settings.build_commands.iter();
        let own = commands.find(|it| Some(&it.program) == self.program.as_ref())?;
        Some(&own.command)
    }

    pub fn save_and_build(&mut self, context: &mut Context) {
        if self.command(context).is_some() {
            context.with_panel(SourcePanel::save_all);
        }
        context.with_panel(Self::build);
    }

    /// Runs the command, or shows the panel if there is none.
    fn build(&mut self, context: &mut Context) {
        let (Some(program), Some(command)) = (&self.program, self.command(context).cloned()) else {
            context.reveal(TAB);
            return;
        };
        if self.running.is_some() {
            self.is_wanted_again = true;
            return;
        }
        let (sender, receiver) = mpsc::channel();
        let (folder, egui) = (build_folder(program), context.egui.clone());
        thread::spawn(move || {
            _ = sender.send(Build::run(&command, &folder));
            egui.request_repaint();
        });
        self.running = Some(receiver);
        self.note_sources(context.view);
    }

    fn note_sources(&mut self, view: &View) {
        let known: Vec<_> = self.sources.paths().map(PathBuf::from).collect();
        for path in known.into_iter().chain(sources(view)) {
            self.sources.note_current(&Native, &path);
        }
    }

    fn finish(&mut self, outcome: io::Result<Build>, context: &mut Context) {
        self.running = None;
        match outcome {
            Ok(build) => {
                if build.has_succeeded {
                    context.notify("The build succeeded.");
                } else if build.messages.iter().all(|message| message.is_warning) {
                    context.reveal(TAB);
                }
                context.send(Command::Built(build.clone()));
                self.last = Some(build);
            }
            Err(error) => context.complain(format!("The build command did not start: {error}")),
        }
        let is_repeated = self.repeats < MOST_REPEATS && !self.sources.changed(&Native).is_empty();
        self.repeats = if is_repeated { self.repeats + 1 } else { 0 };
        self.note_sources(context.view);
        if std::mem::take(&mut self.is_wanted_again) || is_repeated {
            self.build(context);
        }
    }

    fn build_if_saved(&mut self, context: &mut Context) {
        context.egui.request_repaint_after(LOOK_EVERY);
        if self.running.is_some() || self.looked.is_some_and(|time| time.elapsed() < LOOK_EVERY) {
            return;
        }
        self.looked = Some(Instant::now());
        for path in sources(context.view) {
            if self.sources.paths().all(|known| known != path) {
                self.sources.note_current(&Native, &path);
            }
        }
        if !self.sources.changed(&Native).is_empty() {
            self.build(context);
        }
    }

    fn keep_command(&self, context: &mut Context) {
        let Some(program) = self.program.clone() else {
            return;
        };
        let (commands, command) = (
            &mut context.settings.build_commands,
            self.typed.trim().to_owned(),
        );
        commands.retain(|it| it.program != program);
        if !command.is_empty() {
            commands.push(BuildCommand { program, command });
        }
    }
}

/// The files that the program was built from, and those that have errors.
fn sources(view: &View) -> Vec<PathBuf> {
    let files = view.symbols.programs().flat_map(|program| &program.files);
    let paths = files.filter(|file| !file.built_in).map(|file| &file.path);
    paths
        .chain(view.diagnostics.iter().map(|diagnostic| &diagnostic.path))
        .cloned()
        .collect()
}

impl Panel for BuildPanel {
    fn update(&mut self, context: &mut Context) {
        if context.view.program != self.program {
            *self = Self {
                program: context.view.program.clone(),
                ..Self::default()
            };
            self.typed = self.command(context).cloned().unwrap_or_default();
        }
        if let Some(outcome) = self
            .running
            .as_ref()
            .and_then(|running| running.try_recv().ok())
        {
            self.finish(outcome, context);
        }
        if self.command(context).is_some() {
            self.build_if_saved(context);
        }
    }

    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let Some(program) = self.program.clone() else {
            ui.weak("Open a binary or a disk that you build with make or another tool, and give its command here.");
            return;
        };
        ui.horizontal(|ui| {
            let label = ui.label("Command");
            let width = (ui.available_width() - 70.0).max(40.0);
            let field = TextEdit::singleline(&mut self.typed)
                .hint_text(USUAL_COMMAND)
                .desired_width(width);
            let field = ui.add(field).labelled_by(label.id);
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let is_clicked = ui
                .add_enabled(self.running.is_none(), Button::new("Build"))
                .clicked();
            if is_clicked && self.typed.trim().is_empty() {
                self.typed = USUAL_COMMAND.into();
            }
            if field.lost_focus() || is_clicked {
                self.keep_command(context);
            }
            if is_entered || is_clicked {
                self.save_and_build(context);
            }
        });
        match &self.last {
            _ if self.running.is_some() => _ = ui.weak("Building…"),
            Some(build) => output(ui, build),
            None => {
                let folder = build_folder(&program);
                ui.weak(format!(
                    "Once you give a command, it runs in {} whenever a source is saved.",
                    folder.display()
                ));
            }
        }
    }
}

fn output(ui: &mut Ui, build: &Build) {
    if build.has_succeeded {
        ui.weak("The build succeeded.");
    } else {
        ui.colored_label(Colours::of(ui).error, "The build failed.");
    }
    let lines: Vec<_> = build.output.lines().collect();
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = ui.text_style_height(&TextStyle::Monospace);
    let area = ScrollArea::both().auto_shrink(false).stick_to_bottom(true);
    area.show_rows(ui, height, lines.len(), |ui, rows| {
        for line in &lines[rows] {
            ui.add(Label::new(RichText::new(*line).monospace()).extend());
        }
    });
}
