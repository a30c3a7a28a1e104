//! Reading and assembling the sources in a folder of `assets/`.

use std::{fs, path::Path};

use dhr_merlin::{Assembly, Files};
use dhr_program::SourceFile;

/// Each source's path within the folder, with `/` between its parts, and its text. Sorted by path.
pub struct Sources(pub Vec<(String, String)>);

impl Sources {
    pub fn read(folder: &Path) -> Self {
        let mut files = Vec::new();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if entry.path().is_dir() {
                let inner = Self::read(&entry.path()).0.into_iter();
                files.extend(inner.map(|(path, text)| (format!("{name}/{path}"), text)));
            } else if entry.path().extension() == Some("S".as_ref()) {
                files.push((name, read(&entry.path())));
            }
        }
        files.sort();
        Self(files)
    }

    pub fn get(&self, path: &str) -> Option<SourceFile> {
        let (path, text) = self.0.iter().find(|(name, _)| name == path)?;
        Some(SourceFile {
            path: path.into(),
            built_in: true,
            text: text.as_str().into(),
        })
    }

    pub fn assemble(&self, main: &str) -> Result<Assembly, String> {
        let main = self.get(main).ok_or(format!("{main} is missing"))?;
        dhr_merlin::assemble(&main, self).map_err(|mistakes| mistakes.to_string())
    }
}

/// `PUT` takes a path from the top of the folder, without the `.S`.
impl Files for Sources {
    fn find(&self, name: &str, _: &SourceFile, _: &SourceFile) -> Result<SourceFile, String> {
        self.get(&format!("{name}.S"))
            .ok_or(format!("cannot find the file {name}.S"))
    }
}

pub fn read(path: &Path) -> String {
    dhr_merlin::read_source(&dhr_host::Native, path)
        .unwrap_or_else(|error| panic!("{error}"))
        .text
        .to_string()
}
