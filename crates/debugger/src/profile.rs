//! Where the cycles went: by instruction, by source line and by routine.

use std::{cmp::Reverse, collections::HashMap, hash::Hash, sync::Arc};

use dhr_history::Tally;
use dhr_machine::{Location, Machine};
use dhr_opcodes::{Instruction, Mnemonic, Mode};

use crate::{SourceLine, Symbols};

const CYCLES_PER_ROW: u64 = 25;

/// Each list has the most cycles first.
#[derive(Clone, Debug, Default)]
pub struct ProfileReport {
    pub total: u64,
    pub instructions: Vec<Cost<u16>>,
    pub lines: Vec<Cost<u16>>,
    /// The code under each global label.
    pub routines: Vec<Cost<String>>,
    /// Whatever was called, with its calls as the count and its callees' cycles among its own.
    pub subroutines: Vec<Cost<String>>,
}

#[derive(Clone, Debug)]
pub struct Cost<T> {
    /// The first address, or the routine's name.
    pub of: T,
    pub address: u16,
    /// How often it ran. For a routine, how often its first instruction did.
    pub count: u64,
    pub cycles: u64,
    /// The part of `cycles` spent on taking branches, crossing pages and decimal mode.
    pub penalties: u64,
    /// The part of `penalties` spent on crossing pages, which alignment can save.
    pub crossings: u64,
    pub source: Option<SourceLine>,
}

pub(crate) struct Profiler {
    /// Lent to each run that covers new ground.
    pub tally: Option<Tally>,
    /// Running over the same cycles again must not count them twice.
    pub counted_until: u64,
    /// Each instruction's line, found while its overlay was still in memory.
    lines: HashMap<Location, SourceLine>,
    report: Option<(u64, Arc<ProfileReport>)>,
}

impl Profiler {
    pub fn new(now: u64) -> Self {
        Self {
            tally: Some(Tally::default()),
            counted_until: now,
            lines: HashMap::new(),
            report: None,
        }
    }

    /// History is going another way from here.
    pub fn continue_from(&mut self, now: u64) {
        self.tally
            .iter_mut()
            .for_each(|tally| tally.leave(u8::MAX, self.counted_until));
        (self.counted_until, self.report) = (now, None);
    }

    /// While the machine runs, a report is good for about as many cycles as would pay for making it.
    pub fn recent_report(&mut self, machine: &Machine, symbols: &Symbols) -> Arc<ProfileReport> {
        match &self.report {
            Some((cycle, report))
                if self.counted_until - cycle
                    < CYCLES_PER_ROW * report.instructions.len() as u64 =>
            {
                report.clone()
            }
            _ => self.report(machine, symbols),
        }
    }

    pub fn report(&mut self, machine: &Machine, symbols: &Symbols) -> Arc<ProfileReport> {
        if let Some((_, report)) = self
            .report
            .as_ref()
            .filter(|(cycle, _)| *cycle == self.counted_until)
        {
            return report.clone();
        }
        let Some(tally) = &self.tally else {
            return Arc::default();
        };
        let mut instructions = Vec::new();
        for (at, [count, cycles]) in tally.instructions() {
            let address = at.address();
            if !self.lines.contains_key(&at) {
                self.lines
                    .extend(symbols.source_at(machine, address).map(|line| (at, line)));
            }
            let instruction = Instruction::decode(address, |address| {
                machine.peek_at(Location::new(at.bank(), address))
            });
            let (penalties, crossings) = penalties(instruction, count, cycles);
            instructions.push(Cost {
                of: address,
                address,
                count,
                cycles,
                penalties,
                crossings,
                source: self.lines.get(&at).cloned(),
            });
        }
        // Code that reaches auxiliary memory runs from a copy of itself there.
        let same_code =
            |cost: &Cost<u16>| Some((cost.address, cost.source.as_ref().map(|line| line.span)));
        let mut instructions = group(&instructions, same_code, |cost| cost.address, |_| true);
        instructions.sort_by_key(|cost| cost.address);
        let called = tally.subroutines(self.counted_until);
        let first = instructions.first().map_or(0, |first| first.address);
        let mut report = summarise(instructions, |address| match symbols.routine_at(address) {
            Some((name, _)) => name.into(),
            None => format!(
                "${:04X}",
                called
                    .range(..=address)
                    .next_back()
                    .map_or(first, |(entry, _)| *entry)
            ),
        });
        report
            .subroutines
            .extend(called.into_iter().map(|(address, [count, cycles])| {
                let (of, source) = (
                    symbols.name_or_number(address),
                    symbols.source_at(machine, address),
                );
                Cost {
                    of,
                    address,
                    count,
                    cycles,
                    penalties: 0,
                    crossings: 0,
                    source,
                }
            }));
        report.subroutines.sort_by_key(|cost| Reverse(cost.cycles));
        self.report
            .insert((self.counted_until, Arc::new(report)))
            .1
            .clone()
    }
}

/// The cycles beyond an instruction's least, and how many of those were for crossing a page.
fn penalties(instruction: Instruction, count: u64, cycles: u64) -> (u64, u64) {
    let opcode = instruction.opcode();
    let extra = cycles.saturating_sub(
        count * u64::from(opcode.cycles + u8::from(opcode.mnemonic == Mnemonic::Bra)),
    );
    match (opcode.mnemonic, opcode.mode) {
        (Mnemonic::Bra, _) => (extra, extra),
        (_, Mode::Relative) => (
            extra,
            if instruction.cycles().contains(&4) {
                extra / 2
            } else {
                0
            },
        ),
        _ if opcode.pays_for_page_crossing() => (extra, extra),
        (Mnemonic::Adc | Mnemonic::Sbc, _) => (extra, 0),
        // Any difference comes from another opcode having been patched in.
        _ => (0, 0),
    }
}

/// `instructions` come in order of address.
fn summarise(
    mut instructions: Vec<Cost<u16>>,
    routine_at: impl Fn(u16) -> String,
) -> ProfileReport {
    let line_key = |cost: &Cost<u16>| {
        cost.source
            .as_ref()
            .map(|line| (Arc::as_ptr(&line.program), line.span().place))
    };
    // A line that was expanded twice ran as often as both expansions together.
    let starts_line = |cost: &Cost<u16>| {
        cost.source
            .as_ref()
            .is_some_and(|line| line.span().address == cost.address)
    };
    let lines = group(&instructions, line_key, |cost| cost.address, starts_line);
    let routines = group(
        &instructions,
        |cost| Some(routine_at(cost.address)),
        |cost| routine_at(cost.address),
        |_| false,
    );
    instructions.sort_by_key(|cost| Reverse(cost.cycles));
    ProfileReport {
        total: instructions.iter().map(|cost| cost.cycles).sum(),
        instructions,
        lines,
        routines,
        subroutines: Vec::new(),
    }
}

fn group<K: Eq + Hash, T>(
    instructions: &[Cost<u16>],
    key: impl Fn(&Cost<u16>) -> Option<K>,
    name: impl Fn(&Cost<u16>) -> T,
    adds_to_count: impl Fn(&Cost<u16>) -> bool,
) -> Vec<Cost<T>> {
    let mut groups = HashMap::new();
    for (key, cost) in instructions
        .iter()
        .filter_map(|cost| Some((key(cost)?, cost)))
    {
        let &Cost {
            address,
            count,
            cycles,
            penalties,
            crossings,
            ..
        } = cost;
        groups
            .entry(key)
            .and_modify(|sum: &mut Cost<T>| {
                sum.count += if adds_to_count(cost) { count } else { 0 };
                sum.cycles += cycles;
                sum.penalties += penalties;
                sum.crossings += crossings;
            })
            .or_insert_with(|| Cost {
                of: name(cost),
                address,
                count,
                cycles,
                penalties,
                crossings,
                source: cost.source.clone(),
            });
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|cost| (Reverse(cost.cycles), cost.address));
    groups
}
