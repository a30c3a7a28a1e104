//! Source files and lines as the editor names them, and the call stack in those terms.

use std::path::{self, Path, PathBuf};

use dhr_debugger::{Debugger, Language, Position, SourceLine, Symbols};
use dhr_program::{SourceFile, SymbolKind};
use serde_json::{Value, json};

use crate::{
    Result,
    request::{Source, reference_to},
};

pub struct Sources {
    /// The number that the editor gives a file's first line, and a line's first column.
    pub first_line: usize,
    pub first_column: usize,
    /// Files that the editor cannot open, and so asks us for. A reference counts from 1.
    served: Vec<SourceFile>,
}

impl Default for Sources {
    fn default() -> Self {
        Self {
            first_line: 1,
            first_column: 1,
            served: Vec::new(),
        }
    }
}

impl Sources {
    pub fn line_from_editor(&self, line: u32) -> usize {
        line as usize + 1 - self.first_line
    }

    pub fn line_for_editor(&self, line: usize) -> usize {
        (line + self.first_line).saturating_sub(1)
    }

    pub fn describe(&mut self, file: &SourceFile) -> Value {
        let name = file.path.file_name().unwrap_or_default().to_string_lossy();
        if !file.built_in
            && file.path.is_file()
            && let Ok(path) = path::absolute(&file.path)
        {
            return json!({ "name": name, "path": path.to_string_lossy() });
        }
        let known = self.served.iter().position(|served| served == file);
        let index = known.unwrap_or_else(|| {
            self.served.push(file.clone());
            self.served.len() - 1
        });
        json!({ "name": name, "sourceReference": index + 1 })
    }

    pub fn served(&self, reference: usize) -> Result<&SourceFile> {
        let file = (reference.checked_sub(1)).and_then(|index| self.served.get(index));
        Ok(file.ok_or(format!("there is no source {reference}"))?)
    }

    /// The path by which the programs know a source. The editor may have reached it through other folders or links.
    pub fn path_of(&self, source: &Source, symbols: &Symbols) -> Result<PathBuf> {
        if let Some(reference @ 1..) = source.reference {
            return Ok(self.served(reference)?.path.clone());
        }
        let path = source.path.as_deref().ok_or("the source has no path")?;
        let mut files = symbols.programs().flat_map(|program| &program.files);
        let same = files.find(|file| !file.built_in && is_same_file(&file.path, path));
        Ok(same.map_or(path, |file| &file.path).to_owned())
    }

    /// Innermost first.
    pub fn stack(&mut self, debugger: &Debugger) -> Vec<Value> {
        let (next, calls) = (debugger.next(), debugger.calls());
        let callers = calls.iter().map(|call| (call.from, call.source.as_ref()));
        let places = [(next.registers.pc, next.source.as_ref())]
            .into_iter()
            .chain(callers);
        let names = (calls.iter().map(|call| call.name.as_str())).chain(["(top level)"]);
        let is_native = debugger.language() == Language::Native;

        let mut frames = Vec::new();
        for (id, ((address, source), name)) in (1..).zip(places.zip(names)) {
            let source = source.filter(|line| has_text(line));
            frames.push(json!({
                "id": id,
                "name": source.and_then(c_function).unwrap_or(name), "source": source.map(|line| self.describe(line.file())),
                "line": source.map_or(0, |line| self.line_for_editor(line.line())),
                "column": source.map_or(0, |_| self.first_column),
                "instructionPointerReference": is_native.then(|| reference_to(address)),
            }));
        }
        frames
    }
}

/// A linker names the sources of libraries too, which the user may not have.
pub fn has_text(line: &SourceLine) -> bool {
    !line.file().text.is_empty()
}

pub fn is_c(line: &SourceLine) -> bool {
    (line.file().path.extension()).is_some_and(|ending| ending == "c" || ending == "h")
}

/// The function that a line of C is in. The call does not always say: the runtime jumps to `main`.
fn c_function(line: &SourceLine) -> Option<&str> {
    let labels = (line.program.symbols.iter())
        .filter(|symbol| symbol.kind == SymbolKind::Label && symbol.value <= line.span().address);
    let nearest = labels.max_by_key(|symbol| (symbol.value, !symbol.name.starts_with('_')));
    Some(&nearest.filter(|_| is_c(line))?.name)
}

/// Where the user's own code begins, if the machine is not in it yet: C has its runtime to run
/// first, and a disk its loader.
pub fn entry_ahead(debugger: &Debugger) -> Option<Position> {
    let program = debugger.symbols().programs().next()?;
    if debugger
        .next()
        .source
        .is_some_and(|line| has_text(&line) && !line.file().built_in)
    {
        return None;
    }
    if debugger.symbols().user_value("_main").is_some() {
        return Some(Position::Label("_main".into()));
    }
    let first = program.spans.iter().find(|span| span.is_code)?.place;
    Some(Position::Line {
        path: program.files[first.file].path.clone(),
        line: first.line,
    })
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}
