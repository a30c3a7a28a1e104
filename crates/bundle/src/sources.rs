//! Assembling built-in source, for both the build script and the library.

use dhr_merlin::Assembly;
use dhr_program::SourceFile;

/// Assembles the one of `files` that is called `main`. Panics on a mistake, which the build script meets first.
pub fn assemble(main: &str, files: &[(&str, &str)]) -> Assembly {
    let &(name, text) = files
        .iter()
        .find(|(name, _)| *name == main)
        .unwrap_or_else(|| panic!("{main} is missing"));
    let main = SourceFile {
        path: name.into(),
        built_in: true,
        text: text.into(),
    };
    dhr_merlin::assemble(&main, &files).unwrap_or_else(|mistakes| panic!("{mistakes}"))
}
