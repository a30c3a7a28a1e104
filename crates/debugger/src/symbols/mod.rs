//! The labels and source lines of whatever is in memory.

mod index;
mod parse;
mod presence;
mod spots;

use std::{
    collections::HashSet,
    fmt,
    ops::Range,
    sync::{Arc, LazyLock},
};

use dhr_machine::{Bank, Machine};
use dhr_program::{Place, Program, SourceFile, Span, Symbol, SymbolKind};
use index::Index;
pub(crate) use spots::Site;

static FIRMWARE: LazyLock<Index> = LazyLock::new(|| Index::new(dhr_bundle::firmware(), None));
const ROM_START: u16 = 0xC100;
const USES_SHOWN: usize = 3;
const CARD_ROMS: Range<u16> = 0xC600..0xC800;

#[derive(Clone, Default)]
pub struct Symbols {
    /// The newest first.
    programs: Vec<Arc<Index>>,
    has_own_firmware: bool,
    /// Bytes of those programs that the user has poked.
    edited: HashSet<u16>,
}

/// A line of a program, in one of its expansions.
#[derive(Clone)]
pub struct SourceLine {
    pub program: Arc<Program>,
    /// An index into the program's spans.
    pub span: usize,
}

impl Symbols {
    pub(crate) fn for_machine(state: &dhr_history::State) -> Self {
        Self {
            has_own_firmware: state.is_entry_point.is_some(),
            ..Self::default()
        }
    }

    /// The user's programs, the main one first.
    pub fn programs(&self) -> impl Iterator<Item = &Arc<Program>> {
        self.programs.iter().map(|index| &index.program)
    }

    /// The line behind an address, while the bytes that the CPU sees there are that program's.
    pub fn source_at(&self, machine: &Machine, address: u16) -> Option<SourceLine> {
        self.lines_at(machine, address).into_iter().next()
    }

    /// The best matches for an address: several only if overlays are alike there.
    fn lines_at(&self, machine: &Machine, address: u16) -> Vec<SourceLine> {
        let in_rom = matches!(machine.locate_read(address).bank(), Bank::Rom | Bank::Io);
        let mut matches: Vec<_> = (self
            .indexes()
            .chain(self.firmware(in_rom && address >= ROM_START)))
        .flat_map(|index| index.spans_at(address).map(move |span| (index, span)))
        .filter_map(|(index, span)| {
            Some((
                presence::mismatches(index, span, machine, &self.edited)?,
                index,
                span,
            ))
        })
        .collect();
        let fewest = matches.iter().map(|(mismatches, ..)| *mismatches).min();
        matches.retain(|(mismatches, ..)| Some(*mismatches) == fewest);
        matches
            .into_iter()
            .map(|(_, index, span)| index.line(span))
            .collect()
    }

    /// The value of one of the user's labels, or else of a firmware label or a soft switch.
    pub fn value_of(&self, name: &str) -> Option<u16> {
        // The cards' labels and the firmware's equates are everyday words, which would hide a slip of the finger.
        let is_public = |symbol: &&Symbol| {
            symbol.kind == SymbolKind::Label && !CARD_ROMS.contains(&symbol.value)
        };
        let is_io = |address, writing| {
            dhr_machine::io_name(address, writing).is_some_and(|io| io.eq_ignore_ascii_case(name))
        };
        (self.user_value(name))
            .or_else(|| {
                (0xC000..ROM_START).find(|&address| is_io(address, false) || is_io(address, true))
            })
            .or_else(|| Some(self.firmware(true)?.find(name).filter(is_public)?.value))
    }

    fn user_value(&self, name: &str) -> Option<u16> {
        self.indexes()
            .find_map(|index| index.find(name))
            .map(|symbol| symbol.value)
    }

    /// The label of the code or data that starts exactly here.
    pub fn label_at(&self, address: u16) -> Option<&str> {
        self.indexes()
            .chain(self.firmware(address >= ROM_START))
            .find_map(|index| index.label_at(address))
    }

    /// What to call an operand: a label, an equate, a soft switch, or `LABEL+n`.
    pub fn name_of(&self, address: u16, writing: bool) -> Option<String> {
        let exact = (self.label_at(address))
            .or_else(|| self.indexes().find_map(|index| index.equate_for(address)))
            .or_else(|| dhr_machine::io_name(address, writing));
        exact.map(String::from).or_else(|| {
            let (name, start) = self
                .routine_at(address)
                .filter(|(_, start)| address - start < 0x100)?;
            Some(format!("{name}+{:X}", address - start))
        })
    }

    pub(crate) fn name_or_number(&self, address: u16) -> String {
        self.name_of(address, false)
            .unwrap_or_else(|| format!("${address:04X}"))
    }

    /// The global label that an address comes under, and its value.
    pub(crate) fn routine_at(&self, address: u16) -> Option<(&str, u16)> {
        self.indexes()
            .chain(self.firmware(address >= ROM_START))
            .find_map(|index| index.routine_at(address))
    }

    /// Whether any of the user's programs has bytes here.
    pub(crate) fn covers(&self, address: u16) -> bool {
        self.indexes()
            .any(|index| index.spans_at(address).next().is_some())
    }

    /// Adds a program: `loaded` by us at those addresses of main memory, or arriving by some other way.
    pub(crate) fn add(&mut self, program: Program, loaded: Option<Range<usize>>) {
        self.put_first(Arc::new(Index::new(program, loaded)));
    }

    /// Takes in another's programs, in place of earlier builds of them.
    pub(crate) fn remember(&mut self, other: &Self) {
        other
            .programs
            .iter()
            .rev()
            .for_each(|index| self.put_first(index.clone()));
    }

    fn put_first(&mut self, new: Arc<Index>) {
        let main_file = |index: &Index| index.program.files.first().map(|file| file.path.clone());
        self.programs.retain(|old| {
            !Arc::ptr_eq(old, &new)
                && (main_file(old).is_none() || main_file(old) != main_file(&new))
        });
        self.programs.insert(0, new);
    }

    pub(crate) fn note_edit(&mut self, address: u16) {
        self.edited.insert(address);
    }

    /// The same without the programs that these bytes of main memory replace, if there are any.
    pub(crate) fn without_programs_under(&self, start: u16, bytes: &[u8]) -> Option<Self> {
        let kept: Vec<_> = self
            .programs
            .iter()
            .filter(|index| !index.is_replaced_by(start, bytes))
            .cloned()
            .collect();
        (kept.len() < self.programs.len()).then(|| Self {
            programs: kept,
            ..self.clone()
        })
    }

    /// The same programs, on another machine.
    pub(crate) fn moved_to(&self, state: &dhr_history::State) -> Self {
        Self {
            programs: self.programs.clone(),
            ..Self::for_machine(state)
        }
    }

    fn indexes(&self) -> impl Iterator<Item = &Index> {
        self.programs.iter().map(Arc::as_ref)
    }

    /// Indexing the firmware means assembling it, so that waits until it is `wanted`.
    fn firmware(&self, wanted: bool) -> Option<&Index> {
        (wanted && self.has_own_firmware).then(|| &*FIRMWARE)
    }
}

impl SourceLine {
    pub fn span(&self) -> &Span {
        &self.program.spans[self.span]
    }

    pub fn file(&self) -> &SourceFile {
        &self.program.files[self.span().place.file]
    }

    pub fn line(&self) -> usize {
        self.span().place.line
    }

    /// The line, then each `PUT` or macro use that it came through: `DH.PLOT.S:6 from DEMO.S:48`.
    pub fn with_uses(&self) -> String {
        let name = |place: Place| {
            format!(
                "{}:{}",
                crate::file_name(&self.program.files[place.file].path),
                place.line
            )
        };
        self.program
            .places_of(self.span())
            .take(USES_SHOWN)
            .map(name)
            .collect::<Vec<_>>()
            .join(" from ")
    }

    pub fn text(&self) -> &str {
        self.file()
            .text
            .lines()
            .nth(self.line().saturating_sub(1))
            .unwrap_or_default()
    }
}

impl PartialEq for SourceLine {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.program, &other.program) && self.span == other.span
    }
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!(
            "{}:{}",
            crate::file_name(&self.file().path),
            self.line()
        ))
    }
}

impl fmt::Debug for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
