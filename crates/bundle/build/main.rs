//! Turns `assets/` into the statics of `src/lib.rs`: each is written to `OUT_DIR` as one Rust expression.

mod demos;
mod font;
mod images;
#[path = "../src/sources.rs"]
mod sources;

use std::{env, fmt::Debug, fs, path::Path};

use images::Images;

const ASSETS: &str = "../../assets";

fn main() {
    println!("cargo::rerun-if-changed={ASSETS}");

    let firmware = folder("firmware");
    let program = assemble("FIRMWARE.S", &firmware);
    let images = Images::of(&program);
    let ready = program
        .symbols
        .iter()
        .find(|symbol| symbol.name == "READY")
        .expect("the firmware has a READY");
    emit("firmware", &firmware);
    emit("system", images.system);
    emit("disk_ii", images.disk_ii);
    emit("block", images.block);
    emit("entry_points", images::entry_points(&program));
    emit("ready", format_args!("{:#X}", ready.value));

    let boot = folder("boot");
    emit(
        "boot_loader",
        if boot.is_empty() {
            vec![]
        } else {
            assemble("LOADER.S", &boot).bytes
        },
    );
    emit(
        "font",
        font::parse(&read(&Path::new(ASSETS).join("font.txt"))),
    );
    emit("library", folder("library"));
    emit("demos", demos::in_order(&folder("demos")));
}

/// The name and text of each source in a folder of `assets/`, by name.
fn folder(name: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(Path::new(ASSETS).join(name))
        .into_iter()
        .flatten()
        .flatten();
    let sources = entries.filter(|entry| {
        entry
            .path()
            .extension()
            .is_some_and(|extension| extension == "S")
    });
    let mut files: Vec<_> = sources
        .map(|file| {
            (
                file.file_name().to_string_lossy().into(),
                read(&file.path()),
            )
        })
        .collect();
    files.sort();
    files
}

fn read(path: &Path) -> String {
    dhr_merlin::SourceText::read(path)
        .unwrap_or_else(|error| panic!("{error}"))
        .text
}

fn assemble(main: &str, files: &[(String, String)]) -> dhr_program::Program {
    let files: Vec<_> = files
        .iter()
        .map(|(name, text)| (name.as_str(), text.as_str()))
        .collect();
    let assembly = sources::assemble(main, &files);
    for warning in &assembly.warnings {
        println!("cargo::warning={warning}");
    }
    assembly.program
}

/// Debug formatting of numbers, strings, tuples, lists and structs is Rust source.
fn emit(name: &str, value: impl Debug) {
    let path = Path::new(&env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join(name);
    fs::write(path, format!("{value:?}")).expect("OUT_DIR is writable");
}
