//! The files of one assembly, each read once however many passes and `PUT`s ask for it.

use std::{
    cell::RefCell,
    collections::{BTreeSet, HashMap},
    ops::Range,
    path::PathBuf,
    rc::Rc,
    sync::Arc,
};

use dhr_program::{Place, SourceFile};

use crate::{
    conversion::{Conversion, Converter},
    files::Files,
    limits,
    problem::Problem,
};

/// Lines that follow one another in a file: all of it, or the body of a macro or a loop.
#[derive(Clone, PartialEq, Eq)]
pub struct Block {
    pub file: usize,
    pub lines: Range<usize>,
}

/// A text whose lines can be reached by number. Clones share it.
#[derive(Clone)]
pub struct Lines {
    text: Arc<str>,
    /// Where each line starts, then where the last ends.
    starts: Rc<[usize]>,
}

impl Lines {
    pub fn new(text: &Arc<str>) -> Self {
        let ends = text.split_inclusive('\n').scan(0, |end, line| {
            *end += line.len();
            Some(*end)
        });
        Self {
            text: text.clone(),
            starts: std::iter::once(0).chain(ends).collect(),
        }
    }

    pub fn numbers(&self) -> Range<usize> {
        1..self.starts.len()
    }

    pub fn get(&self, number: usize) -> &str {
        self.text[self.starts[number - 1]..self.starts[number]].trim_end_matches(['\n', '\r'])
    }
}

/// The result of each search, by the number of the asking file and the name that it gave.
type Requests<T> = HashMap<(usize, String), Result<T, Problem>>;

pub struct Sources<'a> {
    finder: &'a dyn Files,
    converter: Converter<'a>,
    pub files: Vec<SourceFile>,
    lines: Vec<Lines>,
    requests: Requests<usize>,
    binaries: Requests<Arc<[u8]>>,
    conversions: HashMap<(usize, Conversion), Result<usize, Problem>>,
    /// What `PUTBIN` and `CONVERT` have read.
    binary_paths: BTreeSet<PathBuf>,
}

impl<'a> Sources<'a> {
    pub fn new(main: &SourceFile, finder: &'a dyn Files, converter: Converter<'a>) -> Self {
        let (files, lines) = (vec![main.clone()], vec![Lines::new(&main.text)]);
        Self {
            finder,
            converter,
            files,
            lines,
            requests: HashMap::new(),
            binaries: HashMap::new(),
            conversions: HashMap::new(),
            binary_paths: BTreeSet::new(),
        }
    }

    pub fn lines(&self, file: usize) -> &Lines {
        &self.lines[file]
    }

    pub fn text_of(&self, place: Place) -> &str {
        self.lines[place.file].get(place.line)
    }

    /// The number of the file that a `PUT` in file `from` means.
    pub fn open(&mut self, name: &str, from: usize) -> Result<usize, Problem> {
        let request = (from, name.to_owned());
        if let Some(known) = self.requests.get(&request) {
            return known.clone();
        }
        self.count_request()?;
        let found = self.finder.find(name, &self.files[from], &self.files[0]);
        let found = found.map(|file| self.add(file)).map_err(Problem::File);
        self.requests.insert(request, found.clone());
        found
    }

    pub fn open_binary(&mut self, name: &str, from: usize) -> Result<Arc<[u8]>, Problem> {
        self.count_request()?;
        let mut find = || {
            let file = self
                .finder
                .find_binary(name, &self.files[from], &self.files[0])?;
            self.binary_paths.insert(file.path);
            Ok(file.bytes)
        };
        self.binaries
            .entry((from, name.into()))
            .or_insert_with(|| find().map_err(Problem::File))
            .clone()
    }

    /// The sources in their order, then the binaries.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let sources = self.files.iter().filter(|file| !file.built_in);
        sources
            .map(|file| &file.path)
            .chain(&self.binary_paths)
            .cloned()
            .collect()
    }

    /// The number of the file that holds the source for a `CONVERT` in file `from`.
    pub fn convert(&mut self, conversion: Conversion, from: usize) -> Result<usize, Problem> {
        let request = (from, conversion);
        if let Some(known) = self.conversions.get(&request) {
            return known.clone();
        }
        self.count_request()?;
        let (from, main) = (&self.files[from], &self.files[0]);
        let paths = RefCell::new(&mut self.binary_paths);
        let read = |name: &str| {
            let file = self.finder.find_binary(name, from, main)?;
            paths.borrow_mut().insert(file.path);
            Ok(file.bytes.to_vec())
        };
        let made = self.converter.source(&request.1, &read);
        let made = made.map(|file| self.push(file)).map_err(Problem::File);
        self.conversions.insert(request, made.clone());
        made
    }

    fn count_request(&self) -> Result<(), Problem> {
        if self.requests.len() + self.binaries.len() + self.conversions.len() < limits::FILES {
            Ok(())
        } else {
            Err(Problem::TooManyFiles)
        }
    }

    fn add(&mut self, file: SourceFile) -> usize {
        let known = self
            .files
            .iter()
            .position(|known| known.path == file.path && known.built_in == file.built_in);
        known.unwrap_or_else(|| self.push(file))
    }

    fn push(&mut self, file: SourceFile) -> usize {
        self.lines.push(Lines::new(&file.text));
        self.files.push(file);
        self.files.len() - 1
    }
}
