//! File > New project.

use std::{
    path::{Path, PathBuf},
    thread,
};

use dhr_projects::{PROJECTS, Project};
use dhr_session::Command;
use dhr_toolchains::Build;
use egui::Ui;

use crate::{
    chooser::Question,
    context::{Context, Tab},
};

pub fn menu(ui: &mut Ui, context: &mut Context) {
    for project in PROJECTS {
        let button = ui.button(format!("{}…", project.title));
        if button.on_hover_text(project.summary).clicked() {
            let folder = context
                .settings
                .projects
                .clone()
                .or_else(documents)
                .unwrap_or_default();
            let question = Question::save("Name the project's folder", folder.join(project.name));
            context.choose_one(question, |folder, context| start(project, &folder, context));
        }
    }
}

fn documents() -> Option<PathBuf> {
    let folders = directories::UserDirs::new()?;
    Some(folders.document_dir().unwrap_or(folders.home_dir()).into())
}

pub fn start(project: &Project, folder: &Path, context: &mut Context) {
    context.settings.projects = folder.parent().map(Path::to_owned);
    match (project.create(folder), project.made_by_make) {
        (Err(error), _) => context.complain(error.to_string()),
        (Ok(main), None) => open(main, context),
        (Ok(_), Some(program)) => make_and_open(folder.into(), folder.join(program), context),
    }
}

fn open(program: PathBuf, context: &mut Context) {
    context.send(Command::Open(vec![program]));
    context.reveal(Tab::SOURCE);
}

fn make_and_open(folder: PathBuf, program: PathBuf, context: &mut Context) {
    let advice = format!(
        "The project is in {}, but it could not be built. It needs make, cc65 and dhr on the PATH.",
        folder.display()
    );
    let mut making = Some(thread::spawn(move || Build::run("make", &folder)));
    context.dialog(move |ui, context| {
        ui.horizontal(|ui| {
            ui.spinner();
            ui.label("Running make…");
        });
        let Some(finished) = making.take_if(|thread| thread.is_finished()) else {
            return;
        };
        ui.close();
        match finished.join() {
            Ok(Ok(build)) if build.has_succeeded => open(program.clone(), context),
            Ok(Ok(build)) => context.complain(format!("{advice}\n{}", build.output.trim_end())),
            _ => context.complain(advice.clone()),
        }
    });
}
