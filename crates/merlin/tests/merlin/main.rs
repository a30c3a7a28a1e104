mod article;
mod conversion;
mod files;
mod language;
mod messages;
mod parts;
mod program;
mod properties;

use dhr_merlin::{Assembly, Diagnostics, assemble};
use dhr_program::SourceFile;

type Library<'a> = &'a [(&'a str, &'a str)];

/// Assembles `text` as MAIN.S.
fn build(text: &str, library: Library) -> Result<Assembly, Diagnostics> {
    assemble(
        &SourceFile {
            path: "MAIN.S".into(),
            built_in: false,
            text: text.into(),
        },
        &library,
    )
}

fn hex(bytes: &[u8]) -> String {
    bytes
        .iter()
        .map(|byte| format!("{byte:02X}"))
        .collect::<Vec<_>>()
        .join(" ")
}

/// Checks the bytes of each source, assembled at $6000.
#[track_caller]
fn assert_bytes(cases: &[(&str, &str)]) {
    for (source, bytes) in cases {
        let assembly = build(&format!(" ORG $6000\n{source}\n"), &[])
            .unwrap_or_else(|errors| panic!("{errors}"));
        assert_eq!(hex(&assembly.program.bytes), *bytes, "{source:?}");
    }
}
