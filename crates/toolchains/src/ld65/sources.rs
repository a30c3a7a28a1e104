//! The sources that a debug file names, read for what it leaves out: where files were included, and
//! `.org`.

use std::{collections::HashMap, path::Path};

use dhr_program::{Expansion, Place, SourceFile};

use super::records::{LineKind, Records};
use crate::{
    folders::read_text,
    folders::{Folders, size_of},
    statement::{evaluate, first_word, quoted, split},
};

/// Deeper than ca65 allows.
const MOST_NESTED_INCLUDES: usize = 64;

#[derive(Default)]
pub struct Sources {
    pub files: Vec<SourceFile>,
    pub expansions: Vec<Expansion>,
    /// Where each `.org`, `.reloc` and module starts, in the order of assembly, with the address if
    /// that is plain.
    pub origins: Vec<(usize, Option<u16>)>,
    /// For each file of the debug file, its index in `files`; `None` for the compiler's output and
    /// for lost libraries.
    index: Vec<Option<usize>>,
    outlines: Vec<Outline>,
    lines_walked: usize,
}

#[derive(Default)]
struct Outline {
    statements: Vec<Statement>,
    /// The `.include` that first brought the file in.
    included_by: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Statement {
    /// Its place among the lines of all files, as the assembler met them.
    pub order: usize,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Assignment,
    EndOfRepeat,
    Directive,
    Other,
}

impl Sources {
    pub fn read(records: &Records, folders: &Folders) -> Self {
        let mut sources = Self {
            index: vec![None; records.files.len()],
            ..Self::default()
        };
        let mut is_c = vec![false; records.files.len()];
        records
            .lines
            .iter()
            .filter(|line| line.kind == LineKind::C)
            .for_each(|line| is_c[line.file] = true);
        let mut has_lines = vec![false; records.files.len()];
        for line in &records.lines {
            has_lines[line.file] = true;
        }
        let mut is_compiled = vec![false; records.modules.len()];
        let c_files = records.files.iter().zip(&is_c).filter(|(_, is_c)| **is_c);
        c_files
            .flat_map(|(file, _)| &file.modules)
            .for_each(|&module| is_compiled[module] = true);

        // The main source is the first module's own file, or the C that it was compiled from.
        let mut ids: Vec<_> = (0..records.files.len()).collect();
        ids.sort_by_key(|&id| (records.files[id].modules.iter().min(), !is_c[id]));
        let mut by_path = HashMap::new();
        for (id, file) in ids.into_iter().map(|id| (id, &records.files[id])) {
            if !is_c[id] && file.modules.iter().all(|&module| is_compiled[module]) {
                continue;
            }
            let is_library = file
                .modules
                .iter()
                .all(|&module| records.modules[module].is_from_library);
            let as_built = |path: &Path| size_of(path) == file.size;
            let path = if is_library {
                folders.likely(file.name).find(|path| as_built(path))
            } else {
                let edited = || {
                    folders
                        .likely(file.name)
                        .next()
                        .unwrap_or_else(|| folders.expected(file.name))
                };
                Some(
                    folders
                        .possible(file.name)
                        .find(|path| as_built(path))
                        .unwrap_or_else(edited),
                )
            };
            // The list has the files of `.incbin` too.
            let path = path.filter(|path| has_lines[id] || !is_binary(path));
            sources.index[id] = path.map(|path| {
                *by_path
                    .entry(path)
                    .or_insert_with_key(|path| sources.add(path))
            });
        }
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (index, file) in sources.files.iter().enumerate() {
            by_name
                .entry(file_name(&file.path.to_string_lossy()))
                .or_default()
                .push(index);
        }
        for module in &records.modules {
            sources.origins.push((sources.lines_walked, None));
            if let Some(file) = sources.index[module.file] {
                sources.walk(file, &by_name, 0);
            }
        }
        sources
    }

    pub fn place(&self, records: &Records, line: usize) -> Option<Place> {
        let line = &records.lines[line];
        Some(Place {
            file: self.index[line.file].filter(|_| line.number > 0)?,
            line: line.number,
        })
    }

    /// `None` for C, and for a file that is lost.
    pub fn statement(&self, place: Place) -> Option<Statement> {
        self.outlines[place.file]
            .statements
            .get(place.line - 1)
            .copied()
    }

    pub fn included_by(&self, place: Place) -> Option<usize> {
        self.outlines[place.file].included_by
    }

    pub fn expand(&mut self, place: Place, parent: Option<usize>) -> usize {
        self.expansions.push(Expansion { place, parent });
        self.expansions.len() - 1
    }

    /// A file that is lost has no text, but its name and line numbers still tell something.
    fn add(&mut self, path: &Path) -> usize {
        let text = path
            .is_file()
            .then(|| read_text(path).ok())
            .flatten()
            .unwrap_or_default();
        self.files.push(SourceFile {
            path: path.into(),
            built_in: false,
            text: text.into(),
        });
        self.outlines.push(Outline::default());
        self.files.len() - 1
    }

    fn is_walked(&self, file: usize) -> bool {
        !self.outlines[file].statements.is_empty()
    }

    fn walk(&mut self, file: usize, by_name: &HashMap<String, Vec<usize>>, depth: usize) {
        if self.is_walked(file) || depth > MOST_NESTED_INCLUDES {
            return;
        }
        let text = self.files[file].text.clone();
        for (text, line) in text.lines().zip(1..) {
            let (word, operand) = operation(text);
            let (word, order) = (word.to_ascii_lowercase(), self.lines_walked);
            let kind = match word.as_str() {
                _ if operand.starts_with('=') || operand.starts_with(":=") => Kind::Assignment,
                ".endrep" | ".endrepeat" => Kind::EndOfRepeat,
                _ if word.starts_with('.') => Kind::Directive,
                _ => Kind::Other,
            };
            self.outlines[file]
                .statements
                .push(Statement { order, kind });
            self.lines_walked += 1;
            if matches!(word.as_str(), ".org" | ".reloc") {
                self.origins.push((order, evaluate(operand, |_| None)));
            } else if word == ".include"
                && let Some(namesakes) =
                    quoted(operand).and_then(|name| by_name.get(&file_name(name)))
                && let Some(&included) = namesakes.iter().find(|&&file| !self.is_walked(file))
            {
                let place = Place { file, line };
                self.outlines[included].included_by =
                    Some(self.expand(place, self.included_by(place)));
                self.walk(included, by_name, depth + 1);
            }
        }
    }
}

fn is_binary(path: &Path) -> bool {
    path.is_file() && read_text(path).is_ok_and(|text| text.contains('\0'))
}

/// The first word after any label, and the rest.
fn operation(line: &str) -> (&str, &str) {
    let (word, rest) = first_word(split(line, &[])[0].0);
    match rest.strip_prefix(':') {
        Some(rest) if !rest.starts_with('=') => first_word(rest.trim_start()),
        _ => (word, rest),
    }
}

fn file_name(path: &str) -> String {
    path.rsplit(['/', '\\'])
        .next()
        .unwrap_or(path)
        .to_lowercase()
}
