//! One program, arranged for look-up by address and by name.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
    sync::Arc,
};

use dhr_opcodes::{Instruction, Mode};
use dhr_program::{Program, Span, Symbol, SymbolKind};

use super::{SourceLine, presence::Patches};

const MOST_OVERLAYS: usize = 8;

pub(super) struct Index {
    pub program: Arc<Program>,
    /// Where we loaded it in main memory, if we did.
    pub loaded: Option<Range<usize>>,
    pub patches: Patches,
    /// The spans that touch each page.
    by_page: Vec<Vec<usize>>,
    /// Symbols by lower-case name, and by that name without its scope.
    by_name: HashMap<String, Vec<usize>>,
    /// The best label for each value.
    labels: BTreeMap<u16, usize>,
    /// The equates that the code uses as addresses.
    equates: HashMap<u16, usize>,
}

impl Index {
    pub fn new(program: Program, loaded: Option<Range<usize>>) -> Self {
        let mut by_page = vec![Vec::new(); 256];
        for (index, span) in program.spans.iter().enumerate() {
            let Range { start, end } = span.addresses();
            by_page
                .iter_mut()
                .take(end.div_ceil(256))
                .skip(start / 256)
                .for_each(|page| page.push(index));
        }
        let (mut by_name, mut labels) = (HashMap::<_, Vec<_>>::new(), BTreeMap::new());
        for (index, symbol) in program.symbols.iter().enumerate() {
            let name = symbol.name.to_lowercase();
            if let Some(colon) = name.rfind(':').filter(|&colon| colon > 0) {
                by_name.entry(name[colon..].into()).or_default().push(index);
            }
            by_name.entry(name).or_default().push(index);
            if symbol.kind != SymbolKind::Constant {
                let best = labels.entry(symbol.value).or_insert(index);
                if symbol.kind < program.symbols[*best].kind {
                    *best = index;
                }
            }
        }
        let (patches, equates) = (Patches::new(&program), address_equates(&program));
        Self {
            program: Arc::new(program),
            loaded,
            patches,
            by_page,
            by_name,
            labels,
            equates,
        }
    }

    pub fn line(&self, span: usize) -> SourceLine {
        SourceLine {
            program: self.program.clone(),
            span,
        }
    }

    pub fn spans_at(&self, address: u16) -> impl Iterator<Item = usize> {
        let page = self.by_page[usize::from(address >> 8)].iter().copied();
        page.filter(move |&span| {
            self.program.spans[span]
                .addresses()
                .contains(&address.into())
        })
    }

    /// A program that was attached rather than loaded may be arriving in these very bytes, as one of several overlays.
    pub fn is_replaced_by(&self, start: u16, bytes: &[u8]) -> bool {
        let (start, end) = (usize::from(start), usize::from(start) + bytes.len());
        if let Some(loaded) = &self.loaded {
            return loaded.start < end && start < loaded.end;
        }
        let pages = self
            .by_page
            .iter()
            .take(end.div_ceil(256))
            .skip(start / 256);
        let code = pages
            .flatten()
            .map(|&span| &self.program.spans[span])
            .filter(|span| span.is_code);
        let compared = code.filter_map(|span| {
            let stored = bytes
                .get(usize::from(span.address).checked_sub(start)?..)?
                .get(..span.size)?;
            Some(self.program.bytes_of(span)? == stored)
        });
        let (alike, all) = compared.fold((0, 0), |(alike, all), is_alike| {
            (alike + usize::from(is_alike), all + 1)
        });
        alike * MOST_OVERLAYS < all
    }

    /// A symbol by its name, in the same case if there is one such. A local needs its scope only if it is not unique.
    pub fn find(&self, name: &str) -> Option<&Symbol> {
        let symbol = |index: &usize| &self.program.symbols[*index];
        let lower = name.to_lowercase();
        match self
            .by_name
            .get(&lower)
            .or_else(|| self.by_name.get(&format!(":{lower}")))?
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
        Some(&self.program.symbols[*self.equates.get(&address)?].name)
    }

    pub fn routine_at(&self, address: u16) -> Option<(&str, u16)> {
        if !self.program.spans.is_empty() {
            self.spans_at(address).next()?;
        }
        let earlier = self
            .labels
            .range(..=address)
            .rev()
            .map(|(_, &index)| &self.program.symbols[index]);
        let mut globals = earlier.filter(|symbol| symbol.kind == SymbolKind::Label);
        globals
            .next()
            .map(|symbol| (symbol.name.as_str(), symbol.value))
    }
}

/// The instructions of a span, as they were built.
pub(super) fn instructions<'a>(
    program: &'a Program,
    span: &'a Span,
) -> impl Iterator<Item = Instruction> + 'a {
    let bytes = program
        .bytes_of(span)
        .filter(|_| span.is_code)
        .unwrap_or_default();
    let mut at = 0;
    std::iter::from_fn(move || {
        let byte = |address: u16| {
            bytes
                .get(usize::from(address.wrapping_sub(span.address)))
                .copied()
                .unwrap_or(0)
        };
        let instruction = (at < bytes.len())
            .then(|| Instruction::decode(span.address.wrapping_add(at as u16), byte))?;
        at += instruction.bytes().len();
        Some(instruction)
    })
}

/// `WIDTH = 40` must not name address 40, so an equate counts only if some line uses it as an address.
fn address_equates(program: &Program) -> HashMap<u16, usize> {
    let mut constants = HashMap::<_, Vec<_>>::new();
    for (index, symbol) in program
        .symbols
        .iter()
        .enumerate()
        .filter(|(_, symbol)| symbol.kind == SymbolKind::Constant)
    {
        constants.entry(symbol.value).or_default().push(index);
    }
    let lines: Vec<Vec<_>> = program
        .files
        .iter()
        .map(|file| file.text.lines().collect())
        .collect();
    let mut equates = HashMap::new();
    for span in &program.spans {
        let text = lines
            .get(span.place.file)
            .and_then(|lines| lines.get(span.place.line.checked_sub(1)?));
        let is_named =
            |&&index: &&usize| text.is_some_and(|text| text.contains(&program.symbols[index].name));
        for instruction in instructions(program, span) {
            let operand = instruction.operand();
            if !matches!(
                instruction.opcode().mode,
                Mode::Implied | Mode::Accumulator | Mode::Immediate
            ) && !equates.contains_key(&operand)
                && let Some(&index) = constants
                    .get(&operand)
                    .and_then(|alike| alike.iter().find(is_named))
            {
                equates.insert(operand, index);
            }
        }
    }
    equates
}
