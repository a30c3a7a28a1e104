//! Turns `assets/` into the statics of `src/lib.rs`: each is written to `OUT_DIR` as one Rust expression.

mod demos;
mod firmware;
mod font;
mod sources;

use std::{env, fmt::Debug, fs, path::Path, process::ExitCode};

use dhr_program::{Place, Program};
use sources::Sources;

const ASSETS: &str = "../../assets";

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed={ASSETS}");
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(mistakes) => {
            eprintln!("{mistakes}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Result<(), String> {
    let assets = Path::new(ASSETS);
    let folder = |name| Sources::read(&assets.join(name));

    let firmware = firmware::build(&folder("firmware"))?;
    let ready = (firmware.program.symbols.iter())
        .find(|symbol| symbol.name == "READY")
        .ok_or("the firmware has no READY")?;
    emit("system", firmware.system);
    for (name, image) in firmware.cards {
        emit(&name, image);
    }
    emit("entry_points", firmware.entry_points);
    emit("ready", format_args!("{:#X}", ready.value));
    emit("firmware.map", format_args!("{}", firmware.map));
    emit_program(&firmware.program);

    let loader = folder("boot").assemble("LOADER.S")?;
    emit("boot_loader", loader.program.bytes);
    emit(
        "font",
        font::parse(&sources::read(&assets.join("font.txt"))),
    );
    emit("library", [folder("library").0, folder("game").0].concat());
    let data = ["data", "game"].map(data_files).concat();
    emit("data", format_args!("[{}]", data.join(",")));
    emit("demos", demos::in_order(&folder("demos").0));
    Ok(())
}

/// For each file in a folder of `assets/` that is not a source, an expression for its name and bytes.
fn data_files(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(Path::new(ASSETS).join(folder));
    let mut files: Vec<_> = (entries.into_iter().flatten().flatten())
        .filter(|file| file.path().extension() != Some("S".as_ref()))
        .map(|file| {
            let name = file.file_name().to_string_lossy().into_owned();
            let path = format!("/{ASSETS}/{folder}/{name}");
            format!(r#"({name:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), {path:?})))"#)
        })
        .collect();
    files.sort();
    files
}

/// As the tables that `src/firmware.rs` reads.
fn emit_program(program: &Program) {
    fn table<T, Row: Debug>(name: &str, items: &[T], row: impl Fn(&T) -> Row) {
        emit(name, items.iter().map(row).collect::<Vec<_>>());
    }
    let place = |place: Place| [place.file, place.line];
    table("program/files", &program.files, |file| {
        (file.path.clone(), file.text.clone())
    });
    table("program/symbols", &program.symbols, |symbol| {
        let defined = symbol.defined.map(place);
        (symbol.value, symbol.kind, defined)
    });
    let names: Vec<_> = program.symbols.iter().map(|symbol| &*symbol.name).collect();
    emit("program/names", names.join("\n"));
    table("program/spans", &program.spans, |span| {
        let at = place(span.place);
        (span.address, span.size, span.is_code, at, span.expansion)
    });
    table("program/expansions", &program.expansions, |expansion| {
        (place(expansion.place), expansion.parent)
    });
    emit("program/bytes", &program.bytes);
}

/// Debug formatting of numbers, strings, tuples, lists and structs is Rust source.
fn emit(name: &str, value: impl Debug) {
    let path = Path::new(&env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join(name);
    fs::create_dir_all(path.parent().expect("it is in OUT_DIR")).expect("OUT_DIR is writable");
    fs::write(path, format!("{value:?}")).expect("OUT_DIR is writable");
}
