//! One program, arranged for look-up by address, name and line.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
    sync::{Arc, OnceLock},
};

use dhr_program::{Place, Program, Symbol, SymbolKind};

use super::{code, source_line::SourceLine};

const MOST_OVERLAYS: usize = 8;

/// The tables that a short run may never need are made on first use.
pub(super) struct Index {
    pub program: Arc<Program>,
    /// Where we loaded it in main memory, if we did.
    pub loaded: Option<Range<usize>>,
    /// The spans that touch each page.
    by_page: Vec<Vec<usize>>,
    /// The best label for each value.
    labels: BTreeMap<u16, usize>,
    /// Symbols by lower-case name, and by that name without its scope.
    by_name: OnceLock<HashMap<String, Vec<usize>>>,
    /// The first span of each expansion of each line that gave code.
    by_line: OnceLock<BTreeMap<Place, Vec<usize>>>,
    equates: OnceLock<HashMap<u16, usize>>,
    patched: OnceLock<Vec<bool>>,
}

impl Index {
    pub fn new(program: Program, loaded: Option<Range<usize>>) -> Self {
        let mut by_page = vec![Vec::new(); 256];
        for (index, span) in program.spans.iter().enumerate() {
            for page in pages(span.addresses()) {
                by_page[page].push(index);
            }
        }
        let mut labels = BTreeMap::new();
        for (index, symbol) in program.symbols.iter().enumerate() {
            if symbol.kind != SymbolKind::Constant {
                let best = labels.entry(symbol.value).or_insert(index);
                if symbol.kind < program.symbols[*best].kind {
                    *best = index;
                }
            }
        }
        Self {
            program: Arc::new(program),
            loaded,
            by_page,
            labels,
            by_name: OnceLock::new(),
            by_line: OnceLock::new(),
            equates: OnceLock::new(),
            patched: OnceLock::new(),
        }
    }

    pub fn line(&self, span: usize) -> SourceLine {
        SourceLine::new(self.program.clone(), span)
    }

    pub fn was_loaded_at(&self, address: u16) -> bool {
        self.loaded
            .as_ref()
            .is_some_and(|loaded| loaded.contains(&address.into()))
    }

    pub fn spans_at(&self, address: u16) -> impl Iterator<Item = usize> {
        let page = self.by_page[usize::from(address >> 8)].iter().copied();
        page.filter(move |&span| {
            self.program.spans[span]
                .addresses()
                .contains(&address.into())
        })
    }

    /// The first span of each expansion of the first line, at or after `place`, that gave code.
    pub fn spans_from(&self, place: Place) -> &[usize] {
        let by_line = self.by_line.get_or_init(|| spans_by_line(&self.program));
        match by_line.range(place..).next() {
            Some((found, spans)) if found.file == place.file => spans,
            _ => &[],
        }
    }

    /// Whether one of the program's instructions stores to this address.
    pub fn is_patched(&self, address: u16) -> bool {
        self.patched
            .get_or_init(|| code::patched_addresses(&self.program))[usize::from(address)]
    }

    /// Whether storing these bytes in main memory leaves something else in the program's place.
    pub fn is_replaced_by(&self, start: u16, bytes: &[u8]) -> bool {
        let stored = usize::from(start)..usize::from(start) + bytes.len();
        if let Some(loaded) = &self.loaded {
            return loaded.start < stored.end && stored.start < loaded.end;
        }
        // A program whose symbols were attached may be arriving in these very bytes, as one of several overlays.
        let (mut compared, mut alike) = (0, 0);
        for &span in pages(stored.clone()).flat_map(|page| &self.by_page[page]) {
            let span = &self.program.spans[span];
            if span.is_code
                && let Some(built) = self.program.bytes_of(span)
                && let Some(offset) = usize::from(span.address).checked_sub(stored.start)
                && let Some(arriving) = bytes.get(offset..offset + span.size)
            {
                compared += 1;
                alike += usize::from(built == arriving);
            }
        }
        alike * MOST_OVERLAYS < compared
    }

    /// A symbol by its name, in the same case if there is one such. A local needs its scope only if it is not unique.
    pub fn find(&self, name: &str) -> Option<&Symbol> {
        let by_name = self.by_name.get_or_init(|| symbols_by_name(&self.program));
        let symbol = |index: &usize| &self.program.symbols[*index];
        let lower = name.to_lowercase();
        match by_name
            .get(&lower)
            .or_else(|| by_name.get(&format!(":{lower}")))?
            .as_slice()
        {
            [only] => Some(symbol(only)),
            several => several
                .iter()
                .map(symbol)
                .find(|symbol| symbol.name == name),
        }
    }

    pub fn label_at(&self, address: u16) -> Option<&str> {
        Some(&self.program.symbols[*self.labels.get(&address)?].name)
    }

    pub fn equate_for(&self, address: u16) -> Option<&str> {
        let equates = self
            .equates
            .get_or_init(|| code::address_equates(&self.program));
        Some(&self.program.symbols[*equates.get(&address)?].name)
    }

    /// The global label that an address comes under.
    pub fn routine_at(&self, address: u16) -> Option<&Symbol> {
        if !self.program.spans.is_empty() && self.spans_at(address).next().is_none() {
            return None;
        }
        let earlier = self.labels.range(..=address).rev();
        earlier
            .map(|(_, &index)| &self.program.symbols[index])
            .find(|symbol| symbol.kind == SymbolKind::Label)
    }
}

fn pages(addresses: Range<usize>) -> Range<usize> {
    addresses.start / 256..addresses.end.div_ceil(256).min(256)
}

fn symbols_by_name(program: &Program) -> HashMap<String, Vec<usize>> {
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for (index, symbol) in program.symbols.iter().enumerate() {
        let name = symbol.name.to_lowercase();
        if let Some(colon @ 1..) = name.rfind(':') {
            by_name.entry(name[colon..].into()).or_default().push(index);
        }
        by_name.entry(name).or_default().push(index);
    }
    by_name
}

/// A `PUT` or a macro's use counts as a line that gave the first code inside it.
fn spans_by_line(program: &Program) -> BTreeMap<Place, Vec<usize>> {
    let mut by_line = BTreeMap::<_, Vec<_>>::new();
    let mut has_begun = vec![false; program.expansions.len()];
    for (index, span) in program
        .spans
        .iter()
        .enumerate()
        .filter(|(_, span)| span.is_code)
    {
        by_line.entry(span.place).or_default().push(index);
        let mut enclosing = span.expansion;
        while let Some(number) = enclosing
            && !has_begun[number]
        {
            has_begun[number] = true;
            let expansion = program.expansions[number];
            by_line.entry(expansion.place).or_default().push(index);
            enclosing = expansion.parent;
        }
    }
    by_line
}
