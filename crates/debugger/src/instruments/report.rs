//! Where the cycles went: by instruction, by source line and by routine.

use std::{
    cmp::Reverse,
    collections::{HashMap, hash_map::Entry},
    hash::Hash,
    sync::Arc,
};

use dhr_machine::{Location, Machine};
use dhr_opcodes::{Instruction, Mnemonic, Mode};

use crate::{
    symbols::{SourceLine, Symbols},
    tally::{INTERRUPT_CYCLES, Tally, Total},
};

/// Each list has the most cycles first.
#[derive(Clone, Debug, Default)]
pub struct ProfileReport {
    pub total: u64,
    /// Whether `lines` are those of a BASIC program.
    pub is_basic: bool,
    pub instructions: Vec<Cost>,
    pub lines: Vec<Cost>,
    /// The code under each global label.
    pub routines: Vec<Cost>,
    /// Whatever was called or handled an interrupt, with its callees' cycles among its own.
    pub subroutines: Vec<Cost>,
}

#[derive(Clone, Debug, Default)]
pub struct Cost {
    /// A routine's name. It is empty for an instruction or a line.
    pub name: String,
    /// The first address.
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

impl ProfileReport {
    pub(super) fn new(
        tally: &Tally,
        now: u64,
        lines: &HashMap<Location, SourceLine>,
        machine: &Machine,
        symbols: &Symbols,
    ) -> Self {
        let mut instructions = Vec::new();
        for (at, total) in tally.instructions() {
            let mut cost = instruction_cost(at, total, machine);
            cost.source = lines.get(&at).cloned();
            // The cycles that the CPU takes to enter a handler go to its first instruction.
            cost.cycles += tally.interrupts().get(&at).unwrap_or(&0) * INTERRUPT_CYCLES;
            instructions.push(cost);
        }
        instructions.sort_by_key(|cost| cost.address);

        let called = tally.subroutines(now);
        let first_address = instructions.first().map_or(0, |first| first.address);
        let routine_name = |address: u16| match (
            symbols.routine_at(address),
            called.range(..=address).next_back(),
        ) {
            (Some(label), _) => label.name.clone(),
            (None, Some((entry, _))) => symbols.name_or_number(*entry),
            (None, None) => symbols.name_or_number(first_address),
        };
        let mut routines = group(
            &instructions,
            |cost| Some(routine_name(cost.address)),
            |first, cost| first.address == cost.address,
        );
        for routine in &mut routines {
            routine.name = routine_name(routine.address);
        }

        let mut subroutines = Vec::new();
        for (address, Total { count, cycles }) in
            called.iter().map(|(&address, &total)| (address, total))
        {
            let mut name = symbols.name_or_number(address);
            if tally.interrupts().keys().any(|at| at.address() == address) {
                name += " (interrupt)";
            }
            let source = symbols.source_at(machine, address);
            subroutines.push(Cost {
                name,
                address,
                count,
                cycles,
                source,
                ..Cost::default()
            });
        }
        subroutines.sort_by_key(|cost| Reverse(cost.cycles));

        let is_basic = !tally.basic_lines(now).is_empty();
        let lines = with_basic_lines(by_line(&instructions), tally, now, symbols);
        Self {
            total: if is_basic {
                // Waiting at the prompt belongs to no line, and would shrink every line's share.
                cycles_of(&lines).min(cycles_of(&instructions))
            } else {
                cycles_of(&instructions)
            },
            is_basic,
            lines,
            instructions: by_instruction(&instructions),
            routines,
            subroutines,
        }
    }
}

fn cycles_of(costs: &[Cost]) -> u64 {
    costs.iter().map(|cost| cost.cycles).sum()
}

fn instruction_cost(at: Location, Total { count, cycles }: Total, machine: &Machine) -> Cost {
    let instruction = Instruction::decode(at.address(), |address| {
        machine.peek_at(Location::new(at.bank(), address))
    });
    let opcode = instruction.opcode();
    let least = opcode.cycles + u8::from(opcode.mnemonic == Mnemonic::Bra);
    let extra = cycles.saturating_sub(count * u64::from(least));
    let (penalties, crossings) = match (opcode.mnemonic, opcode.mode) {
        (Mnemonic::Bra, _) => (extra, extra),
        // A branch to another page costs two more cycles when it is taken.
        (_, Mode::Relative) if instruction.cycles().contains(&4) => (extra, extra / 2),
        _ if opcode.mode != Mode::Relative && opcode.pays_for_page_crossing() => (extra, extra),
        (_, Mode::Relative) | (Mnemonic::Adc | Mnemonic::Sbc, _) => (extra, 0),
        // Any difference comes from another opcode having been patched in.
        _ => (0, 0),
    };
    Cost {
        address: at.address(),
        count,
        cycles,
        penalties,
        crossings,
        ..Cost::default()
    }
}

/// Code that reaches auxiliary memory runs from a copy of itself there, and the two copies share a row.
fn by_instruction(instructions: &[Cost]) -> Vec<Cost> {
    let code = |cost: &Cost| Some((cost.address, cost.source.as_ref().map(|line| line.span)));
    group(instructions, code, |_, _| true)
}

/// A line that was expanded twice ran as often as both expansions together.
fn by_line(instructions: &[Cost]) -> Vec<Cost> {
    let line = |cost: &Cost| {
        cost.source
            .as_ref()
            .map(|line| (Arc::as_ptr(&line.program), line.span().place))
    };
    let starts_line = |_: &Cost, cost: &Cost| {
        cost.source
            .as_ref()
            .is_some_and(|line| line.span().address == cost.address)
    };
    group(instructions, line, starts_line)
}

/// If BASIC has run, its lines take the place of the firmware's, whose cycles they include.
fn with_basic_lines(mut lines: Vec<Cost>, tally: &Tally, now: u64, symbols: &Symbols) -> Vec<Cost> {
    let basic_lines = tally.basic_lines(now);
    if basic_lines.is_empty() {
        return lines;
    }
    lines.retain(|cost| cost.address < 0xC000);
    for (number, Total { count, cycles }) in basic_lines {
        let source = symbols.basic_line(number);
        let address = source.as_ref().map_or(0, |line| line.span().address);
        let name = if source.is_some() {
            String::new()
        } else {
            format!("line {number}")
        };
        lines.push(Cost {
            name,
            address,
            count,
            cycles,
            source,
            ..Cost::default()
        });
    }
    lines.sort_by_key(|cost| Reverse(cost.cycles));
    lines
}

/// Sums the costs that have the same key. `adds_to_count` is given the sum so far and the next cost.
fn group<K: Eq + Hash>(
    costs: &[Cost],
    key: impl Fn(&Cost) -> Option<K>,
    adds_to_count: impl Fn(&Cost, &Cost) -> bool,
) -> Vec<Cost> {
    let mut groups = HashMap::new();
    for cost in costs {
        let Some(key) = key(cost) else { continue };
        match groups.entry(key) {
            Entry::Vacant(entry) => _ = entry.insert(cost.clone()),
            Entry::Occupied(entry) => {
                let sum = entry.into_mut();
                if adds_to_count(sum, cost) {
                    sum.count += cost.count;
                }
                sum.cycles += cost.cycles;
                sum.penalties += cost.penalties;
                sum.crossings += cost.crossings;
            }
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|cost| (Reverse(cost.cycles), cost.address));
    groups
}
