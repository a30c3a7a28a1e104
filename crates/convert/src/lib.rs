//! The kinds of file that the assembler's `CONVERT` turns into source.
//!
//! To add a kind, write a function like [`data`] and give it a row in [`KINDS`].

mod art;
mod cache;
mod packed;
pub mod source;

use dhr_merlin::{Conversion, Converter, ReadFile};

type Kind = fn(&Conversion, ReadFile) -> Result<String, String>;

const KINDS: &[(&str, Kind)] = &[
    ("data", data),
    ("music", music),
    ("packed", packed::data),
    ("picture", packed::picture),
    ("sprite", art::sprite),
    ("tiles", art::tiles),
    ("map", art::map),
    ("font", art::font),
];

/// For [`dhr_merlin::assemble_with`]. `built_in` has the files that a program need not bring.
pub fn converter<'a>(built_in: &'a [(&'a str, &'a [u8])]) -> Converter<'a> {
    Converter { convert, built_in }
}

fn convert(conversion: &Conversion, read: ReadFile) -> Result<String, String> {
    let Some((_, kind)) = KINDS.iter().find(|(name, _)| *name == conversion.kind) else {
        let names: Vec<_> = KINDS.iter().map(|&(name, _)| name).collect();
        return Err(format!(
            "CONVERT has no kind {}: the kinds are {}",
            conversion.kind,
            names.join(", ")
        ));
    };
    kind(conversion, read)
}

fn refuse_options(conversion: &Conversion) -> Result<(), String> {
    match conversion.options.first() {
        Some(option) => Err(format!(
            "CONVERT {} has no option {option}",
            conversion.kind
        )),
        None => Ok(()),
    }
}

/// The file's bytes as they are.
fn data(conversion: &Conversion, read: ReadFile) -> Result<String, String> {
    refuse_options(conversion)?;
    Ok(source::data(&read(&conversion.file)?))
}

/// A tune, for `DH.MUSIC`.
fn music(conversion: &Conversion, read: ReadFile) -> Result<String, String> {
    refuse_options(conversion)?;
    let text = dhr_host::text::decode(&read(&conversion.file)?);
    let tune = dhr_kit::music::compile(&text)
        .map_err(|error| format!("{}:{}: {}", conversion.file, error.line, error.problem))?;
    Ok(source::data(&tune))
}
