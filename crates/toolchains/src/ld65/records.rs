//! The tables of a debug file. Each line is `KIND key=value,...`, and records refer to each other
//! by their place in their table; every such number is checked here.

use std::collections::HashMap;

use crate::{fault::Fault, statement::split};

pub struct Records<'a> {
    pub files: Vec<File<'a>>,
    pub lines: Vec<Line>,
    pub modules: Vec<Module>,
    pub segments: Vec<Segment<'a>>,
    pub spans: Vec<Span>,
    pub scopes: Vec<Scope<'a>>,
    pub symbols: Vec<Symbol<'a>>,
}

pub struct File<'a> {
    pub name: &'a str,
    pub size: usize,
    pub modules: Vec<usize>,
}

pub struct Line {
    pub file: usize,
    pub number: usize,
    pub kind: LineKind,
    /// How many macros and `.repeat`s it is inside.
    pub depth: usize,
    pub spans: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineKind {
    C,
    Assembly,
    Macro,
    /// A macro's argument, or the text of a `.define`.
    Argument,
}

pub struct Module {
    pub file: usize,
    pub is_from_library: bool,
}

pub struct Segment<'a> {
    /// Where it runs.
    pub start: usize,
    pub size: usize,
    /// The file that it was written to, and where in that.
    pub output: Option<(&'a str, usize)>,
}

pub struct Span {
    pub segment: usize,
    pub start: usize,
    pub size: usize,
    pub is_data: bool,
}

pub struct Scope<'a> {
    pub name: &'a str,
    pub parent: Option<usize>,
    /// The label of a `.proc`.
    pub symbol: Option<usize>,
}

pub struct Symbol<'a> {
    pub name: &'a str,
    /// `None` for an import, and for what is no 16-bit number.
    pub value: Option<u16>,
    pub is_label: bool,
    /// False for a label under `.org`.
    pub is_relocatable: bool,
    pub scope: Option<usize>,
    /// The label that a cheap local follows.
    pub parent: Option<usize>,
    /// Its line, with those of the macros around it.
    pub defined: Vec<usize>,
}

impl<'a> Records<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Fault> {
        let tables = Tables::parse(text)?;
        let records = Self {
            files: tables.map("file", |r| {
                Ok(File {
                    name: r.text("name")?,
                    size: r.number("size")?,
                    modules: r.ids("mod", "mod")?,
                })
            })?,
            lines: tables.map("line", line)?,
            modules: tables.map("mod", |r| {
                Ok(Module {
                    file: r.id("file", "file")?,
                    is_from_library: r.has("lib"),
                })
            })?,
            segments: tables.map("seg", |r| {
                let output = r.get("oname").zip(r.optional("ooffs")?);
                Ok(Segment {
                    start: r.number("start")?,
                    size: r.number("size")?,
                    output,
                })
            })?,
            spans: tables.map("span", |r| {
                let (start, size) = (r.number("start")?, r.number("size")?);
                Ok(Span {
                    segment: r.id("seg", "seg")?,
                    start,
                    size,
                    is_data: r.has("type"),
                })
            })?,
            scopes: tables.map("scope", |r| {
                Ok(Scope {
                    name: r.text("name")?,
                    parent: r.ids("parent", "scope")?.pop(),
                    symbol: r.ids("sym", "sym")?.pop(),
                })
            })?,
            symbols: tables.map("sym", symbol)?,
        };
        if records.symbols.is_empty() && records.spans.is_empty() {
            return Err(Fault::new(
                1,
                "there are no labels or lines here: give ca65 or cl65 the option -g",
            ));
        }
        Ok(records)
    }
}

fn line(record: &Record) -> Result<Line, Fault> {
    let kind = match record.optional("type")? {
        None | Some(0) => LineKind::Assembly,
        Some(1) => LineKind::C,
        Some(2) => LineKind::Macro,
        Some(_) => LineKind::Argument,
    };
    let (file, number) = (record.id("file", "file")?, record.number("line")?);
    Ok(Line {
        file,
        number,
        kind,
        depth: record.optional("count")?.unwrap_or(0),
        spans: record.ids("span", "span")?,
    })
}

fn symbol<'a>(record: &Record<'a, '_>) -> Result<Symbol<'a>, Fault> {
    Ok(Symbol {
        name: record.text("name")?,
        value: record
            .get("val")
            .and_then(number)
            .and_then(|value| value.try_into().ok()),
        is_label: record.text("type")? == "lab",
        is_relocatable: record.has("seg"),
        scope: record.ids("scope", "scope")?.pop(),
        parent: record.ids("parent", "sym")?.pop(),
        defined: record.ids("def", "line")?,
    })
}

/// The line number and the fields of each record, by kind.
struct Tables<'a>(HashMap<&'a str, Vec<(usize, &'a str)>>);

impl<'a> Tables<'a> {
    fn parse(text: &'a str) -> Result<Self, Fault> {
        let mut tables = Self(HashMap::new());
        for (line, number) in text
            .lines()
            .map(str::trim)
            .zip(1..)
            .filter(|(line, _)| !line.is_empty())
        {
            let (kind, fields) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            tables.0.entry(kind).or_default().push((number, fields));
        }
        // The count of files is left out: it includes those of library modules that were not
        // linked.
        let kinds = ["csym", "line", "mod", "scope", "seg", "span", "sym", "type"];
        let is_whole = |info: &Record| {
            Ok(kinds
                .iter()
                .all(|kind| info.number(kind).ok() == Some(tables.count(kind))))
        };
        if tables.map("info", is_whole)? != [true] || !text.ends_with('\n') {
            return Err(Fault::cut_short(text));
        }
        tables.map("version", |version| match version.number("major")? {
            2 => Ok(()),
            other => Err(Fault::new(
                version.line,
                format!("this is version {other} of the format; only 2 is known"),
            )),
        })?;
        Ok(tables)
    }

    fn count(&self, kind: &str) -> usize {
        self.0.get(kind).map_or(0, Vec::len)
    }

    fn map<T>(
        &self,
        kind: &str,
        convert: impl Fn(&Record<'a, '_>) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let convert = |(index, &(line, fields)): (usize, &(usize, &'a str))| {
            let fields = split(fields, &[','])
                .into_iter()
                .filter_map(|(field, _)| field.split_once('='))
                .collect();
            let record = Record {
                line,
                fields,
                tables: self,
            };
            match record.optional("id")? {
                Some(id) if id != index => Err(Fault::new(
                    line,
                    format!("expected `{kind} id={index}` here"),
                )),
                _ => convert(&record),
            }
        };
        self.0
            .get(kind)
            .into_iter()
            .flatten()
            .enumerate()
            .map(convert)
            .collect()
    }
}

struct Record<'a, 't> {
    line: usize,
    fields: Vec<(&'a str, &'a str)>,
    tables: &'t Tables<'a>,
}

impl<'a> Record<'a, '_> {
    fn get(&self, key: &str) -> Option<&'a str> {
        self.fields
            .iter()
            .find(|(name, _)| *name == key)
            .map(|(_, value)| value.trim_matches('"'))
    }

    fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn fault(&self, key: &str, problem: &str) -> Fault {
        Fault::new(self.line, format!("`{key}` {problem}"))
    }

    fn text(&self, key: &str) -> Result<&'a str, Fault> {
        self.get(key).ok_or_else(|| self.fault(key, "is missing"))
    }

    fn number(&self, key: &str) -> Result<usize, Fault> {
        number(self.text(key)?).ok_or_else(|| self.fault(key, "is not a number"))
    }

    fn optional(&self, key: &str) -> Result<Option<usize>, Fault> {
        self.has(key).then(|| self.number(key)).transpose()
    }

    /// A list such as `3+4`, of records of one kind.
    fn ids(&self, key: &str, kind: &str) -> Result<Vec<usize>, Fault> {
        let count = self.tables.count(kind);
        let id = |text| {
            number(text)
                .filter(|&id| id < count)
                .ok_or_else(|| self.fault(key, "names no record"))
        };
        self.get(key)
            .into_iter()
            .flat_map(|list| list.split('+'))
            .map(id)
            .collect()
    }

    fn id(&self, key: &str, kind: &str) -> Result<usize, Fault> {
        self.ids(key, kind)?
            .pop()
            .ok_or_else(|| self.fault(key, "is missing"))
    }
}

fn number(text: &str) -> Option<usize> {
    let number = text
        .strip_prefix("0x")
        .map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16));
    number.ok().map(|number| number as usize)
}
