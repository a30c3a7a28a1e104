//! What is used and what is free in each bank.

use std::{cmp::Reverse, fmt, ops::Range};

use crate::{AreaKind, Bank, LOADER, Place, Program, Region};

/// All the memory that the map accounts for. The auxiliary zero page, stack and language card are
/// left out, since nothing can be loaded there.
const MAPPED: [Region; 4] = [
    Region::new(Bank::Main, 0..0xC000),
    Region::new(Bank::Main, 0xD000..0x1_0000),
    Region::new(Bank::Main1, 0xD000..0xE000),
    Region::new(Bank::Aux, 0x200..0xC000),
];

const SYSTEM: [(&str, Range<usize>); 4] = [
    ("The firmware's variables", 0x20..0x50),
    ("The stack", 0x100..0x200),
    ("Vectors", 0x3F0..0x400),
    ("The text screen, and the cards' variables", 0x400..0x800),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryMap {
    pub banks: Vec<BankMap>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BankMap {
    pub region: Region,
    /// By address. Those that are not free may overlap.
    pub rows: Vec<MapRow>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapRow {
    pub name: String,
    pub addresses: Range<usize>,
    pub usage: Usage,
    /// The line that asks for it.
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Loaded,
    LoadedLater,
    Variables,
    Reserved,
    Free,
}

impl Usage {
    pub fn name(self) -> &'static str {
        match self {
            Self::Loaded => "loaded",
            Self::LoadedLater => "later",
            Self::Variables => "variables",
            Self::Reserved => "reserved",
            Self::Free => "free",
        }
    }
}

/// A row that has not yet been given to its bank.
struct Use<'a> {
    name: &'a str,
    region: Region,
    usage: Usage,
    place: Option<Place>,
}

impl MemoryMap {
    pub fn of(program: &Program) -> Self {
        let uses = uses(program);
        let banks = MAPPED.map(|region| BankMap::new(region, &uses));
        Self {
            banks: banks.into(),
        }
    }
}

fn uses(program: &Program) -> Vec<Use<'_>> {
    let in_main = |name, addresses, usage| Use {
        name,
        region: Region::new(Bank::Main, addresses),
        usage,
        place: None,
    };
    let mut uses = Vec::new();
    uses.extend(SYSTEM.map(|(name, addresses)| in_main(name, addresses, Usage::Reserved)));
    if program.has_several_parts() {
        uses.push(in_main("The disk loader", LOADER, Usage::Reserved));
    }
    if program.layout.parts.is_empty() {
        let runs = runs_of_spans(program).into_iter();
        uses.extend(runs.map(|addresses| in_main("The program", addresses, Usage::Loaded)));
    }
    uses.extend(program.layout.parts.iter().map(|part| Use {
        name: &part.name,
        region: part.region.clone(),
        usage: if part.is_later {
            Usage::LoadedLater
        } else {
            Usage::Loaded
        },
        place: Some(part.place),
    }));
    uses.extend(program.layout.areas.iter().map(|area| Use {
        name: &area.name,
        region: area.region.clone(),
        usage: match area.kind {
            AreaKind::Variables => Usage::Variables,
            AreaKind::Reserved | AreaKind::Shared => Usage::Reserved,
        },
        place: Some(area.place),
    }));
    uses
}

/// For a program from another tool, whose lines are all that we know of it.
fn runs_of_spans(program: &Program) -> Vec<Range<usize>> {
    let mut spans: Vec<_> = program.spans.iter().map(crate::Span::addresses).collect();
    spans.sort_by_key(|span| span.start);
    let mut runs: Vec<Range<usize>> = Vec::new();
    for span in spans {
        match runs.last_mut() {
            Some(run) if span.start <= run.end => run.end = run.end.max(span.end),
            _ => runs.push(span),
        }
    }
    runs
}

impl BankMap {
    fn new(region: Region, uses: &[Use]) -> Self {
        let used = uses.iter().filter_map(|each| {
            Some(MapRow {
                name: each.name.into(),
                addresses: each.region.overlap(&region)?.addresses,
                usage: each.usage,
                place: each.place,
            })
        });
        let mut used: Vec<_> = used.collect();
        used.sort_by_key(|row| (row.addresses.start, Reverse(row.addresses.end)));

        let free = |addresses| MapRow {
            name: String::new(),
            addresses,
            usage: Usage::Free,
            place: None,
        };
        let (mut rows, mut covered) = (Vec::new(), region.addresses.start);
        for row in used {
            rows.push(free(covered..row.addresses.start));
            covered = covered.max(row.addresses.end);
            rows.push(row);
        }
        rows.push(free(covered..region.addresses.end));
        rows.retain(|row| !row.addresses.is_empty());
        Self { region, rows }
    }

    pub fn title(&self) -> &'static str {
        match self.region.bank {
            Bank::Main if self.region.addresses.start == 0 => "Main memory",
            Bank::Main => "Language card",
            Bank::Main1 => "Language card, bank 1",
            _ => "Auxiliary memory",
        }
    }

    pub fn free_bytes(&self) -> usize {
        let free = self.rows.iter().filter(|row| row.usage == Usage::Free);
        free.map(|row| row.addresses.len()).sum()
    }
}

impl fmt::Display for MemoryMap {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for bank in &self.banks {
            let (title, name) = (bank.title(), bank.region.bank.name());
            writeln!(
                formatter,
                "{title} ({name}): {} bytes free",
                bank.free_bytes()
            )?;
            for row in &bank.rows {
                let Range { start, end } = row.addresses;
                let (last, size, usage) = (end - 1, end - start, row.usage.name());
                let line = format!(
                    "${start:04X}-${last:04X} {size:>6}  {usage:<10} {}",
                    row.name
                );
                writeln!(formatter, "  {}", line.trim_end())?;
            }
        }
        Ok(())
    }
}
