//! These run the real ca65, ld65, cl65 and ACME.

mod acme;
mod build;
mod damage;
mod labels;
mod ld65;

use std::{fs, path::PathBuf, process::Command};

use dhr_program::{Program, Span, SymbolKind};
use tempfile::TempDir;

struct Project(TempDir);

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            project.write(name, text);
        }
        project
    }

    /// Far enough down that no other test's files are nearby.
    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("home/work/project").join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn run_in(self, folder: &str, command: &str) -> Self {
        fs::create_dir_all(self.path("build")).unwrap();
        let words: Vec<_> = command.split(' ').collect();
        let output = Command::new(words[0])
            .args(&words[1..])
            .current_dir(self.path(folder))
            .output();
        let output =
            output.unwrap_or_else(|error| panic!("{}: {error}; install cc65 and acme", words[0]));
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        self
    }

    fn run(self, command: &str) -> Self {
        self.run_in("", command)
    }

    fn load(&self, name: &str) -> Program {
        dhr_toolchains::load(&self.path(name)).unwrap()
    }
}

/// Each span as `ADDRESS BYTES code|data FILE:LINE`, and then the lines that it came through.
fn spans(program: &Program) -> Vec<String> {
    let describe = |span: &Span| {
        let hex = |bytes: &[u8]| {
            bytes
                .iter()
                .map(|byte| format!("{byte:02X}"))
                .collect::<Vec<_>>()
                .concat()
        };
        let bytes = program
            .bytes_of(span)
            .map_or(format!("?{}", span.size), hex);
        let name = |file: usize| program.files[file].path.file_name().unwrap().display();
        let places: Vec<_> = program
            .places_of(span)
            .map(|place| format!("{}:{}", name(place.file), place.line))
            .collect();
        format!(
            "{:04X} {bytes} {} {}",
            span.address,
            if span.is_code { "code" } else { "data" },
            places.join(" ")
        )
    };
    program.spans.iter().map(describe).collect()
}

fn symbols(program: &Program, kind: SymbolKind) -> String {
    let of_kind = program.symbols.iter().filter(|symbol| symbol.kind == kind);
    let mut symbols: Vec<_> = of_kind
        .map(|symbol| format!("{}={:X}", symbol.name, symbol.value))
        .collect();
    symbols.sort();
    symbols.join(" ")
}
