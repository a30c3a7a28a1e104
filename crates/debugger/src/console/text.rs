//! Replies as people read them.

use std::fmt;

use dhr_machine::{CYCLES_PER_SECOND, Registers, Switch};
use dhr_opcodes::{Instruction, Mnemonic};

use crate::{
    Address, Author, Breakpoint, Call, Cost, Debugger, Executed, Finding, ProfileReport, Reply,
    SourceLine, Stop, Subject, Symbols,
};

const LAPS_SHOWN: usize = 10;

impl Debugger {
    /// The console's text for a reply: nothing, a line or many.
    pub fn describe(&self, reply: &Reply) -> String {
        match reply {
            Reply::Done | Reply::Busy => String::new(),
            Reply::Started(text) | Reply::Message(text) => text.clone(),
            Reply::Registers | Reply::Stopped(Stop::Done) => self.position(),
            Reply::Stopped(Stop::Returned) => format!(
                "Returned after {} cycles\n{}",
                self.took(),
                self.registers()
            ),
            Reply::Stopped(stop @ (Stop::MissingRom(_) | Stop::MissingProDos)) => stop.to_string(),
            Reply::Stopped(stop) => format!("{stop}\n{}", self.position()),
            Reply::Bytes { address, bytes } => dhr_monitor::dump(*address, bytes).trim_end().into(),
            Reply::Switches(switches) => {
                let names = |on| {
                    Switch::ALL
                        .into_iter()
                        .filter(|&it| switches.get(it) == on)
                        .map(Switch::name)
                        .collect::<Vec<_>>()
                };
                format!(
                    "on:  {}\noff: {}",
                    names(true).join(" "),
                    names(false).join(" ")
                )
            }
            Reply::Colour { number, name } => format!("{number} {name}"),
            Reply::Text(rows) => lines(rows.iter().map(|row| row.trim_end().into()), "")
                .trim_end()
                .into(),
            Reply::Laps(laps) => {
                let latest = laps[laps.len().saturating_sub(LAPS_SHOWN)..].iter();
                lines(
                    latest.map(|&lap| lap_time(lap)),
                    "No lap has been finished.",
                )
            }
            Reply::Profile { report, rows } => profile(report, *rows),
            Reply::Added(point) => breakpoint(point),
            Reply::Breakpoints(points) => {
                lines(points.iter().map(breakpoint), "There are no breakpoints.")
            }
            Reply::Calls(calls) => lines(
                calls.iter().map(ToString::to_string),
                "This is not inside a subroutine.",
            ),
            Reply::Trace(trace) => lines(
                trace.iter().map(|it| self.traced(it)),
                "Nothing has run yet.",
            ),
            Reply::History(span) => {
                let (first, last) = (span.start(), span.end());
                format!(
                    "History reaches from cycle {first} to {last}: {:.1} s.",
                    seconds(last - first)
                )
            }
            Reply::Who(finding) => finding.to_string(),
        }
    }

    fn registers(&self) -> String {
        format!(
            "{}  cycle {}",
            registers(self.machine().registers()),
            self.machine().cycles()
        )
    }

    fn position(&self) -> String {
        format!(
            "{}\n{}",
            self.registers(),
            self.listed(&self.executed(self.history.state()))
        )
    }

    fn listed(&self, executed: &Executed) -> String {
        let source = executed
            .source
            .as_ref()
            .map(SourceLine::with_uses)
            .unwrap_or_default();
        format!(
            "{:<52} {source}",
            disassembly(executed.instruction, &self.symbols)
        )
        .trim_end()
        .into()
    }

    fn traced(&self, executed: &Executed) -> String {
        format!(
            "{:>10}  {}  {}",
            executed.cycles,
            registers(executed.registers),
            self.listed(executed)
        )
    }
}

fn lines(lines: impl Iterator<Item = String>, if_none: &str) -> String {
    let lines: Vec<_> = lines.collect();
    if lines.is_empty() {
        if_none.into()
    } else {
        lines.join("\n")
    }
}

fn seconds(cycles: u64) -> f64 {
    cycles as f64 / CYCLES_PER_SECOND as f64
}

fn lap_time(cycles: u64) -> String {
    format!(
        "{cycles} cycles, {:.3} s, {:.2} a second",
        seconds(cycles),
        1.0 / seconds(cycles)
    )
}

fn registers(Registers { a, x, y, s, p, .. }: Registers) -> String {
    let flags: String = "NV--DIZC"
        .chars()
        .zip((0..8).rev())
        .map(|(flag, bit)| if p >> bit & 1 == 1 { flag } else { '-' })
        .collect();
    format!("A={a:02X} X={x:02X} Y={y:02X} S={s:02X} P={p:02X} {flags}")
}

pub(crate) fn disassembly(instruction: Instruction, symbols: &Symbols) -> String {
    let mnemonic = instruction.opcode().mnemonic;
    let is_store = matches!(
        mnemonic,
        Mnemonic::Sta | Mnemonic::Stx | Mnemonic::Sty | Mnemonic::Stz
    );
    let bytes: Vec<_> = instruction
        .bytes()
        .iter()
        .map(|byte| format!("{byte:02X}"))
        .collect();
    let label = symbols.label_at(instruction.address).unwrap_or_default();
    let operand = instruction.operand_text(|address| symbols.name_of(address, is_store));
    format!(
        "{:04X}- {:<8}  {label:<12} {} {operand}",
        instruction.address,
        bytes.join(" "),
        mnemonic.name()
    )
    .trim_end()
    .into()
}

fn breakpoint(point: &Breakpoint) -> String {
    format!(
        "{}: {}{}",
        point.id,
        point.trigger,
        if point.enabled { "" } else { " (disabled)" }
    )
}

fn profile(report: &ProfileReport, rows: usize) -> String {
    fn row<T>(cost: &Cost<T>, total: u64, figure: u64, name: &str) -> String {
        let share = 100.0 * cost.cycles as f64 / total.max(1) as f64;
        format!(
            "{:>12} {share:>5.1}% {:>10} {figure:>10}  {name}",
            cost.cycles, cost.count
        )
    }
    let heading = |count, figure, name| {
        format!(
            "{:>12} {:>6} {count:>10} {figure:>10}  {name}",
            "cycles", "share"
        )
    };
    let total = report.total;
    let mut text = vec![format!("{total} cycles in all")];
    if !report.subroutines.is_empty() {
        text.push(heading("calls", "each", "subroutine, with what it calls"));
        text.extend(
            report
                .subroutines
                .iter()
                .take(rows)
                .map(|cost| row(cost, total, cost.cycles / cost.count.max(1), &cost.of)),
        );
    }
    text.push(heading("count", "penalties", "code under a label"));
    text.extend(
        report
            .routines
            .iter()
            .take(rows)
            .map(|cost| row(cost, total, cost.penalties, &cost.of)),
    );
    let has_lines = 2 * report.lines.iter().map(|line| line.cycles).sum::<u64>() > total;
    let (name, places) = if has_lines {
        ("line", &report.lines)
    } else {
        ("instruction", &report.instructions)
    };
    text.push(heading("count", "penalties", name));
    text.extend(
        places
            .iter()
            .take(rows)
            .map(|cost| row(cost, total, cost.penalties, &profiled_place(cost))),
    );
    text.join("\n")
}

fn profiled_place(cost: &Cost<u16>) -> String {
    let place = cost
        .source
        .as_ref()
        .map_or(format!("${:04X}", cost.address), |line| {
            let code: Vec<_> = line
                .text()
                .split(';')
                .next()
                .unwrap_or_default()
                .split_whitespace()
                .collect();
            format!("{line:<20} {}", code.join(" "))
        });
    if cost.crossings == 0 {
        place
    } else {
        format!("{place}  ({} for crossing pages)", cost.crossings)
    }
}

/// `$6036 (DH.PLOT.S:12)`
fn code_place(address: u16, source: Option<&SourceLine>) -> String {
    format!(
        "${address:04X}{}",
        source
            .map(|line| format!(" ({})", line.with_uses()))
            .unwrap_or_default()
    )
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}, called from {}",
            self.name,
            code_place(self.from, self.source.as_ref())
        )
    }
}

impl Subject {
    /// A value of it in words.
    pub fn describe(self, value: u8) -> String {
        match self {
            Self::Pixel(pixel) => pixel.describe(value),
            Self::Byte(_) => format!("${value:02X}"),
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Pixel(pixel) => write!(f, "Pixel {},{}", pixel.x(), pixel.y()),
            Self::Byte(address) => address.fmt(f),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let subject = self.subject;
        match &self.author {
            Author::Nobody(since) => write!(
                f,
                "{subject} has not changed since history begins, at cycle {since}."
            ),
            Author::Edit(cycle) => write!(
                f,
                "{subject} was last changed by a poke, paste or load, at cycle {cycle}."
            ),
            Author::Instruction(writer) => {
                let Executed {
                    cycles,
                    instruction,
                    source,
                    ..
                } = &writer.instruction;
                let (old, new) = (subject.describe(writer.old), subject.describe(writer.new));
                writeln!(f, "{subject} went from {old} to {new} at cycle {cycles},")?;
                write!(
                    f,
                    "by {instruction} at {}",
                    code_place(instruction.address, source.as_ref())
                )?;
                writer
                    .caller
                    .iter()
                    .try_for_each(|call| write!(f, " in {call}"))
            }
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Done => f.write_str("Paused"),
            Self::Breakpoint(id) => write!(f, "Breakpoint {id}"),
            Self::Watchpoint { id, at, by } => {
                write!(f, "Watchpoint {id}: {} by the instruction at ${by:04X}", Address::from(*at))
            }
            Self::Brk => f.write_str("Stopped before a BRK"),
            Self::Returned => f.write_str("Returned"),
            Self::Limit(cycles) => write!(f, "Still running after {cycles} cycles; --max-cycles raises the limit"),
            Self::MissingRom(address) => write!(
                f,
                "The program jumped to ${address:04X}, in {}, which the built-in firmware lacks. \
                 Supply an enhanced IIe's ROM with --rom FILE, or from the window's Machine menu.",
                if (0xD000..0xF800).contains(address) { "Applesoft BASIC" } else { "a part of Apple's ROM" }
            ),
            Self::MissingProDos => f.write_str(
                "The program called ProDOS at $BF00, so it needs its disk: open a ProDOS disk image that holds it.",
            ),
            Self::Start => f.write_str("The start of history"),
        }
    }
}
