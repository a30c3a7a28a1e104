//! Lists the manual's pages and pictures, so that the window can include them.

use std::{env, fmt::Write, fs, io, path::Path};

fn main() -> io::Result<()> {
    let docs =
        Path::new(&env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it")).join("../../docs");
    let out = env::var_os("OUT_DIR").expect("cargo sets it");
    println!("cargo::rerun-if-changed={}", docs.display());
    fs::write(
        Path::new(&out).join("pages.rs"),
        list(&docs, "md", "include_str")?,
    )?;
    fs::write(
        Path::new(&out).join("pictures.rs"),
        list(&docs.join("images"), "png", "include_bytes")?,
    )
}

/// An array with each file's name and contents.
fn list(folder: &Path, extension: &str, include: &str) -> io::Result<String> {
    let mut paths = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    let mut rows = String::new();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let path = path.to_string_lossy();
        _ = writeln!(rows, "({name:?}, {include}!({path:?})),");
    }
    Ok(format!("[{rows}]"))
}
