//! The rows of a report, and the files that they came from.
//!
//! ```text
//! ; ******** Source: game.a
//!      8  6000 a203               start ldx #3
//!      9  6002 0102030405060708...      !byte 1,2,3,4,5,6,7,8,9
//! ```

use std::{collections::HashMap, fs, iter::repeat, path::Path};

use dhr_opcodes::OPCODES;
use dhr_program::{Expansion, Place, SourceFile};

use super::parts::Parts;
use crate::{fault::Fault, folders::Folders, folders::read_text};

pub const SOURCE_HEADING: &str = "; ******** Source:";
const ADDRESS_COLUMN: usize = 8;
const SOURCE_COLUMN: usize = 32;
const MOST_LINES_LEFT_OUT: usize = 16;
const MOST_NESTED_FILES: usize = 64;

#[derive(Clone)]
pub struct Row<'a> {
    pub place: Place,
    pub expansion: Option<usize>,
    pub source: &'a str,
    pub output: Option<Output>,
}

#[derive(Clone)]
pub struct Output {
    /// Where the bytes are in the output, whatever `!pseudopc` says.
    pub address: u16,
    pub bytes: Vec<u8>,
    /// Whether there were more bytes than the column holds.
    pub is_cut: bool,
}

#[derive(Default)]
pub struct Report<'a> {
    pub rows: Vec<Row<'a>>,
    pub expansions: Vec<Expansion>,
    /// The name of each file, and the lines of it that have been shown.
    files: Vec<(&'a str, Vec<Option<&'a str>>)>,
}

/// A file that the assembler is in.
struct Open {
    last: Place,
    expansion: Option<usize>,
}

impl<'a> Report<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Fault> {
        let (mut report, mut open, mut ids) = (Self::default(), Vec::<Open>::new(), HashMap::new());
        for (line, number) in text
            .lines()
            .zip(1..)
            .filter(|(line, _)| !line.trim().is_empty())
        {
            if let Some(name) = line.trim().strip_prefix(SOURCE_HEADING).map(str::trim) {
                let file = *ids.entry(name).or_insert_with(|| {
                    report.files.push((name, Vec::new()));
                    report.files.len() - 1
                });
                report.enter(file, &mut open);
                continue;
            }
            let fault = || {
                Fault::new(
                    number,
                    "expected a line number, perhaps an address and bytes, and source",
                )
            };
            let (
                RowText {
                    line,
                    output,
                    source,
                },
                inner,
            ) = row(line).zip(open.last_mut()).ok_or_else(fault)?;
            // Only the lines that include a file are left out, so a number far ahead is damage.
            if line == 0 || line > inner.last.line + MOST_LINES_LEFT_OUT {
                return Err(fault());
            }
            inner.last.line = line;
            let shown = &mut report.files[inner.last.file].1;
            shown.resize(shown.len().max(line), None);
            shown[line - 1] = Some(source);
            report.rows.push(Row {
                place: inner.last,
                expansion: inner.expansion,
                source,
                output,
            });
        }
        if report.rows.is_empty() || !text.ends_with('\n') {
            return Err(Fault::cut_short(text));
        }
        Ok(report)
    }

    /// A heading marks either a return to an outer file or a `!source`, whose own line is not
    /// shown.
    fn enter(&mut self, file: usize, open: &mut Vec<Open>) {
        if let Some(outer) = open
            .iter()
            .rev()
            .take(MOST_NESTED_FILES)
            .position(|outer| outer.last.file == file)
        {
            return open.truncate(open.len() - outer);
        }
        let expansion = open.last_mut().map(|outer| {
            outer.last.line += 1;
            self.expansions.push(Expansion {
                place: outer.last,
                parent: outer.expansion,
            });
            self.expansions.len() - 1
        });
        open.push(Open {
            last: Place { file, line: 0 },
            expansion,
        });
    }

    /// Each file as it is on disk if that is what was built, and otherwise as the report shows it.
    pub fn sources(&self, folders: &Folders) -> Vec<SourceFile> {
        let source = |(name, shown): &(&str, Vec<Option<&str>>)| {
            let as_built = |path| {
                let text = read_text(Path::new(&path)).ok()?;
                let mut lines = shown.iter().zip(text.lines().chain(repeat("")));
                let agrees = lines
                    .all(|(shown, line)| shown.is_none_or(|shown| shown.trim() == line.trim()));
                agrees.then_some((path, text))
            };
            let (path, text) = folders
                .possible(name)
                .find_map(as_built)
                .unwrap_or_else(|| {
                    let path = folders
                        .likely(name)
                        .next()
                        .unwrap_or_else(|| folders.expected(name));
                    (
                        path,
                        shown
                            .iter()
                            .flat_map(|line| [line.unwrap_or_default(), "\n"])
                            .collect(),
                    )
                });
            SourceFile {
                path,
                built_in: false,
                text: text.into(),
            }
        };
        self.files.iter().map(source).collect()
    }

    /// ACME leaves out a file's last line if that has no line end, and gives its bytes to the next
    /// row.
    pub fn rows_with_last_lines(&self, files: &'a [SourceFile]) -> Vec<Row<'a>> {
        let last_lines: Vec<_> = files
            .iter()
            .map(|file| file.text.split('\n').zip(1..).last())
            .collect();
        let mut rows = Vec::<Row>::new();
        let mut follows_last_line = false;
        for mut row in self.rows.iter().cloned() {
            if let Some(last) = rows.last_mut().filter(|_| follows_last_line) {
                last.take_bytes_from(&mut row);
            }
            let (place, expansion) = (
                Place {
                    line: row.place.line + 1,
                    ..row.place
                },
                row.expansion,
            );
            rows.push(row);
            let left_out = last_lines[place.file]
                .filter(|&(source, line)| line == place.line && !source.is_empty());
            rows.extend(left_out.map(|(source, _)| Row {
                place,
                expansion,
                source,
                output: None,
            }));
            follows_last_line = left_out.is_some();
        }
        rows
    }

    /// A report has no closing mark, but a whole one reaches the end of the main source, unless
    /// that has grown since.
    pub fn stops_short_of(&self, main: &SourceFile, path: &Path) -> bool {
        let modified = |path: &Path| {
            fs::metadata(path)
                .and_then(|metadata| metadata.modified())
                .ok()
        };
        let includes = self
            .expansions
            .iter()
            .filter(|expansion| expansion.place.file == 0);
        let reached = includes
            .map(|expansion| expansion.place.line)
            .fold(self.files[0].1.len(), usize::max);
        let ends_early = |text: &str| text.contains("!eof") || text.contains("!endoffile");
        main.text
            .split_inclusive('\n')
            .skip(reached)
            .any(|line| line.ends_with('\n') && !line.trim().is_empty())
            && !ends_early(&main.text.to_lowercase())
            && modified(&main.path) <= modified(path)
    }
}

impl Row<'_> {
    fn take_bytes_from(&mut self, next: &mut Self) {
        if Parts::of(next.source).operation.is_empty() {
            self.output = next.output.take();
        } else if let Some(output) = next
            .output
            .as_mut()
            .filter(|_| Parts::of(self.source).is_instruction())
        {
            let size = OPCODES[usize::from(output.bytes[0])].mode.size();
            let bytes = output
                .bytes
                .drain(..output.bytes.len().min(size.into()))
                .collect();
            self.output = Some(Output {
                address: output.address,
                bytes,
                is_cut: false,
            });
            output.address = output.address.wrapping_add(size);
            next.output.take_if(|output| output.bytes.is_empty());
        }
    }
}

/// The columns of one line of the report.
struct RowText<'a> {
    line: usize,
    output: Option<Output>,
    source: &'a str,
}

fn row(line: &str) -> Option<RowText<'_>> {
    let (head, source) = line.split_at_checked(SOURCE_COLUMN.min(line.len()))?;
    let (number, output) = head.split_at_checked(ADDRESS_COLUMN.min(head.len()))?;
    let output = match output.trim().split_once(' ') {
        None if output.trim().is_empty() => None,
        None => return None,
        Some((address, bytes)) => {
            let digits = bytes.trim_end_matches('.');
            let byte = |at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
            let (address, is_cut) = (u16::from_str_radix(address, 16).ok()?, digits != bytes);
            let bytes: Vec<_> = (0..digits.len().max(1))
                .step_by(2)
                .map(byte)
                .collect::<Option<_>>()?;
            Some(Output {
                address,
                bytes,
                is_cut,
            })
        }
    };
    Some(RowText {
        line: number.trim().parse().ok()?,
        output,
        source,
    })
}
