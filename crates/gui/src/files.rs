//! The File menu's entries: each asks for a file and does something with it.

use std::path::{Path, PathBuf};

use dhr_bundle::Demo;
use dhr_debugger::Region;
use dhr_host::{Kind, Outputs};
use dhr_ntsc::{HEIGHT, WIDTH};
use dhr_session::{Command, Destination, Output};

use crate::{chooser::Question, context::Context, dialogs};

pub fn open(context: &mut Context) {
    context.choose(Question::open_several("Open"), |paths, context| {
        context.send(Command::Open(paths));
    });
}

pub fn attach_symbols(context: &mut Context) {
    context.choose_one(Question::open("Attach symbols"), |path, context| {
        context.send(Command::Symbols(path));
    });
}

pub fn choose_prodos(context: &mut Context) {
    context.choose_one(Question::open("Use a ProDOS disk"), |path, context| {
        context.send(Command::ProDos(Some(path)));
    });
}

pub fn add_roms(context: &mut Context) {
    context.choose(Question::open_several("Use ROM files"), |new, context| {
        let mut roms = context.settings.roms.clone();
        roms.retain(|old| old.exists() && !new.contains(old));
        roms.extend(new);
        context.send(Command::Roms(roms));
    });
}

pub fn copy_demo(demo: &'static Demo, context: &mut Context) {
    let question = Question::save("Copy the demo's source to", demo.file);
    context.choose_one(question, |path, context| {
        match dhr_host::overwrite(&path, demo.source.as_bytes()) {
            Ok(()) => context.send(Command::Open(vec![path])),
            Err(error) => context.complain(error.to_string()),
        }
    });
}

/// Writes the assembled program in the form that has this extension.
pub fn export(extension: &str, context: &mut Context) {
    write("Export the program", extension, Output::Program, context);
}

/// A range, or with `None` the dump or binary that was loaded.
pub fn export_disassembly(region: Option<Region>, context: &mut Context) {
    write(
        "Export the disassembly",
        "S",
        Output::Disassembly(region),
        context,
    );
}

pub fn export_coverage(context: &mut Context) {
    write("Export coverage", "info", Output::Coverage, context);
}

pub fn save_trace(context: &mut Context) {
    write("Save a trace", "trace", Output::TRACE, context);
}

pub fn save_snapshot(context: &mut Context) {
    write("Save a snapshot", "dhrsnap", Output::Snapshot, context);
}

/// `path` is `None` if there is no settings folder to keep it in.
pub fn quick_save(path: Option<PathBuf>, context: &mut Context) {
    match path {
        Some(path) => context.send(Command::Write(
            Output::Snapshot,
            Destination { path, force: true },
        )),
        None => save_snapshot(context),
    }
}

pub fn quick_load(path: Option<PathBuf>, context: &mut Context) {
    match path.filter(|path| path.exists()) {
        Some(path) => context.send(Command::Open(vec![path])),
        None => context.notify("There is no quick snapshot yet. File > Quick save makes one."),
    }
}

pub fn save_picture(context: &mut Context) {
    let picture = Output::Picture(context.video.display(context.view).page);
    write("Save the double hi-res picture", "a2fc", picture, context);
}

pub fn save_screenshot(context: &mut Context) {
    // The machine runs on behind the dialog, so the picture is taken now.
    let png = context.video.screen().png();
    let question = Question::save("Save a screenshot", suggested_name("png", context));
    save_as(question, Kind::PNG, png, context);
}

/// Asks for a name, and writes a file that is already made.
pub fn save_as(question: Question, kind: Kind, bytes: Vec<u8>, context: &mut Context) {
    context.choose_one(question, move |path, context| {
        save(path, kind, bytes, false, context);
    });
}

pub fn record(context: &mut Context) {
    let question = Question::save("Record an animated GIF", suggested_name("gif", context));
    context.choose_one(question, |path, context| {
        context.send(Command::Record(Some(unforced(path))));
    });
}

pub fn copy_picture(context: &mut Context) {
    let rgba = context.video.screen().doubled();
    let image = egui::ColorImage::from_rgba_unmultiplied([WIDTH, 2 * HEIGHT], &rgba);
    context.egui.copy_image(image);
    context.notify("Copied the picture.");
}

pub fn copy_text(context: &mut Context) {
    let lines = context.view.machine.text();
    let lines = lines.map(|line| format!("{}\n", line.trim_end()));
    context.egui.copy_text(lines.concat());
    context.notify("Copied the text page.");
}

/// A name from a file dialog. If it is an open file or of another kind, the user is asked again.
pub fn unforced(path: PathBuf) -> Destination {
    Destination { path, force: false }
}

/// Writes a file that the window has made itself, with the same care as the session's own outputs.
fn save(path: PathBuf, kind: Kind, bytes: Vec<u8>, force: bool, context: &mut Context) {
    let disks = context
        .view
        .drives
        .iter()
        .flatten()
        .filter_map(|disk| disk.path.as_ref());
    let mut outputs = Outputs::sparing(context.view.opened.iter().chain(disks)).forced(force);
    match outputs
        .add(&path, kind, bytes.clone())
        .and_then(|()| outputs.commit())
    {
        Ok(()) => context.notify(format!("Saved {}", path.display())),
        Err(error) if error.can_be_forced() => {
            let replace = move |context: &mut Context| save(path, kind, bytes, true, context);
            dialogs::confirm_replace(error.to_string(), replace, context);
        }
        Err(error) => context.complain(error.to_string()),
    }
}

fn write(title: &'static str, extension: &str, output: Output, context: &mut Context) {
    let question = Question::save(title, suggested_name(extension, context));
    context.choose_one(question, |path, context| {
        context.send(Command::Write(output, unforced(path)));
    });
}

/// The running program's name, with another extension.
fn suggested_name(extension: &str, context: &Context) -> PathBuf {
    let program = Path::new(context.view.title.as_deref().unwrap_or("untitled"));
    Path::new(program.file_stem().unwrap_or_default()).with_added_extension(extension)
}
