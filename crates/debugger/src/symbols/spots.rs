//! Finding a spot's addresses, and following it through a rebuild.

use std::{fmt, path::Path};

use dhr_machine::Machine;
use dhr_program::{LineMap, Place, Program, SourceFile, Span};

use super::{ROM_START, SourceLine, Symbols, index::Index};
use crate::{Address, Region, Spot};

/// One of the addresses that a spot stands for.
#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub address: Address,
    /// If any, the site counts only while one of these lines is what memory holds there.
    lines: Vec<SourceLine>,
}

impl Symbols {
    pub(crate) fn sites(&self, spot: &Spot) -> Vec<Site> {
        match spot {
            Spot::Address(address) => vec![Site {
                address: *address,
                lines: Vec::new(),
            }],
            Spot::Label(text) => self
                .address(text)
                .map(|address| Site {
                    address,
                    lines: self.labelled_lines(text, address.offset),
                })
                .into_iter()
                .collect(),
            Spot::Line { path, line } => {
                let sites_in = |index: &Index| -> Vec<_> {
                    let site = |span: usize| Site {
                        address: index.program.spans[span].address.into(),
                        lines: vec![index.line(span)],
                    };
                    spans_from_line(&index.program, path, *line)
                        .into_iter()
                        .map(site)
                        .collect()
                };
                let sites: Vec<_> = self.indexes().flat_map(sites_in).collect();
                if sites.is_empty() {
                    self.firmware(true).map(sites_in).unwrap_or_default()
                } else {
                    sites
                }
            }
        }
    }

    /// The code that a label stands on. Of several overlays at its address, that is the one that defines it.
    fn labelled_lines(&self, text: &str, address: u16) -> Vec<SourceLine> {
        let name = text
            .rsplit('/')
            .next()
            .and_then(|rest| rest.split(['+', '-']).next())
            .unwrap_or(text)
            .trim();
        let mut indexes = self.indexes().chain(self.firmware(address >= ROM_START));
        let Some((index, symbol)) = indexes.find_map(|index| Some((index, index.find(name)?)))
        else {
            return Vec::new();
        };
        let lines: Vec<_> = index
            .spans_at(address)
            .map(|span| index.line(span))
            .filter(|line| line.span().is_code)
            .collect();
        let lines_after_label = |line: &SourceLine| {
            let label = symbol.defined?;
            let mut places = line.program.places_of(line.span());
            places
                .find(|place| place.file == label.file)?
                .line
                .checked_sub(label.line)
        };
        match lines
            .iter()
            .filter_map(|line| Some((lines_after_label(line)?, line)))
            .min_by_key(|(distance, _)| *distance)
        {
            Some((_, nearest)) => vec![nearest.clone()],
            None => lines,
        }
    }

    pub(crate) fn is_at(&self, site: &Site, machine: &Machine) -> bool {
        let pc = machine.registers().pc;
        Region::from(site.address).contains(pc, machine.locate_read(pc))
            && (site.lines.is_empty()
                || self
                    .lines_at(machine, pc)
                    .iter()
                    .any(|line| site.lines.contains(line)))
    }

    /// Moves a line of the `old` build to where the same text is now.
    pub(crate) fn follow_line(&self, old: &Self, spot: &mut Spot) {
        if let Spot::Line { path, line } = spot
            && let (Some(before), Some(after)) = (old.file(path), self.file(path))
        {
            *line = LineMap::new(&before.text, &after.text).present(line.saturating_sub(1)) + 1;
        }
    }

    /// Moves a range that began on a label of the `old` build to where that label is now.
    pub(crate) fn follow_region(&self, old: &Self, region: &mut Region) {
        if let Some(start) = old
            .label_at(region.start.offset)
            .and_then(|name| self.user_value(name))
        {
            *region = Region {
                start: region.start.with_offset(start),
                end: start.saturating_add(region.end - region.start.offset),
            };
        }
    }

    fn file(&self, path: &Path) -> Option<&SourceFile> {
        self.programs()
            .flat_map(|program| &program.files)
            .find(|file| is_named(file, path))
    }
}

impl SourceLine {
    /// The starts of its program's other lines, but for those in libraries whose source we do not have.
    pub(crate) fn other_lines(&self) -> Vec<Site> {
        let is_other = |span: &Span| {
            span.is_code
                && span.place != self.span().place
                && !self.program.files[span.place.file].text.is_empty()
        };
        let site = |(index, span): (usize, &Span)| Site {
            address: span.address.into(),
            lines: vec![Self {
                span: index,
                ..self.clone()
            }],
        };
        self.program
            .spans
            .iter()
            .enumerate()
            .filter(|(_, span)| is_other(span))
            .map(site)
            .collect()
    }
}

/// A name without a folder matches in any folder and either case, with or without its extension.
fn is_named(file: &SourceFile, path: &Path) -> bool {
    let is_same =
        |name: Option<&std::ffi::OsStr>| name.is_some_and(|name| name.eq_ignore_ascii_case(path));
    file.path.ends_with(path) || is_same(file.path.file_name()) || is_same(file.path.file_stem())
}

/// The first instruction of each expansion of the first line, at or after `line`, that gave code.
fn spans_from_line(program: &Program, path: &Path, line: usize) -> Vec<usize> {
    let Some(file) = program.files.iter().position(|file| is_named(file, path)) else {
        return Vec::new();
    };
    let code = || {
        program
            .spans
            .iter()
            .enumerate()
            .filter(|(_, span)| span.is_code)
    };
    let places = code().flat_map(|(_, span)| program.places_of(span));
    let Some(wanted) = places
        .filter(|place| place.file == file && *place >= Place { file, line })
        .min()
    else {
        return Vec::new();
    };
    let mut last_expansion = None;
    let mut starts_there = |span: &Span| {
        let mut outwards =
            std::iter::successors(span.expansion, |&inner| program.expansions[inner].parent);
        let expansion = outwards.find(|&index| program.expansions[index].place == wanted);
        span.place == wanted
            || expansion.is_some() && std::mem::replace(&mut last_expansion, expansion) != expansion
    };
    code()
        .filter(|(_, span)| starts_there(span))
        .map(|(index, _)| index)
        .collect()
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Address(address) => address.fmt(f),
            Self::Label(text) => f.write_str(text),
            Self::Line { path, line } => write!(f, "{}:{line}", crate::file_name(path)),
        }
    }
}
