//! What an assembler or linker knows about a program, in one form whichever tool built it.

mod layout;
mod line_map;
mod memory_map;

use std::{ops::Range, path::PathBuf, sync::Arc};

pub use dhr_banks::Bank;
pub use layout::{Area, AreaKind, Block, LOADER, Layout, PART_BANKS, Part, Region};
pub use line_map::LineMap;
pub use memory_map::{BankMap, MapRow, MemoryMap, Usage};

/// A program's labels, and the source line behind each of its bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    /// The main source first. A file appears once, however often it is included.
    pub files: Vec<SourceFile>,
    pub symbols: Vec<Symbol>,
    /// In the order of the output. Overlays share addresses.
    pub spans: Vec<Span>,
    /// The includes and macro uses that spans came through.
    pub expansions: Vec<Expansion>,
    /// The bytes that spans point into.
    pub bytes: Vec<u8>,
    pub layout: Layout,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// Where it was read from, or only its name if it is built in.
    pub path: PathBuf,
    pub built_in: bool,
    /// The text as it was built, with `\n` line ends.
    pub text: Arc<str>,
}

/// A line of source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// An index into [`Program::files`].
    pub file: usize,
    /// Counted from 1.
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// A local label has its scope in front: `DRAW:LOOP`, `draw::loop`.
    pub name: String,
    pub value: u16,
    pub kind: SymbolKind,
    pub defined: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SymbolKind {
    /// A global label of code, data or reserved space.
    Label,
    /// An equate: perhaps an address, perhaps only a number.
    Constant,
    /// A label that has meaning only within a scope or a macro.
    Local,
}

/// The bytes that one line gave: one instruction, or data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// Where they run.
    pub address: u16,
    /// Never empty.
    pub size: usize,
    /// Where they start in [`Program::bytes`]; `None` if the tool did not say what they are.
    pub offset: Option<usize>,
    /// True for instructions. A line of C is one span of several.
    pub is_code: bool,
    pub place: Place,
    /// The innermost include or macro use around the line, as an index into
    /// [`Program::expansions`].
    pub expansion: Option<usize>,
}

/// One use of an include file or a macro.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expansion {
    /// The line with the `PUT` or the macro's name.
    pub place: Place,
    pub parent: Option<usize>,
}

impl Span {
    pub fn addresses(&self) -> Range<usize> {
        usize::from(self.address)..usize::from(self.address) + self.size
    }
}

impl Program {
    /// The bytes that a span was built as, where they are known.
    pub fn bytes_of(&self, span: &Span) -> Option<&[u8]> {
        self.bytes.get(span.offset?..)?.get(..span.size)
    }

    /// The span's own line, then each line that included or expanded it, outwards.
    pub fn places_of(&self, span: &Span) -> impl Iterator<Item = Place> {
        let expansion = |index: Option<usize>| self.expansions.get(index?);
        let outwards = std::iter::successors(expansion(span.expansion), move |inner| {
            expansion(inner.parent)
        });
        std::iter::once(span.place).chain(outwards.map(|expansion| expansion.place))
    }
}
