//! Answers as people read them.

use std::fmt::Write;

use dhr_applesoft::Variable;
use dhr_debugger::{
    Access, Address, Author, Breakpoint, Call, Disassembled, Executed, Finding, Laps, SourceLine,
    Stop, Subject, Trigger, Watched,
};
use dhr_machine::{Location, Page, Pixel, Registers, Switch, Switches, Timing};
use dhr_opcodes::Instruction;

use super::{profile, timeline};
use crate::reply::{Answer, Notice, Reply};

const LAPS_SHOWN: usize = 10;
const ELEMENTS_SHOWN: usize = 12;
const PLACES_SHOWN: usize = 40;

/// Something that the console and the window put into the same words.
pub trait Describe {
    fn describe(&self) -> String;
}

/// Nothing, a line or many.
impl Describe for Answer {
    fn describe(&self) -> String {
        let (next, timing) = (&self.status.next, self.status.timing);
        let registers = || format!("{}  cycle {}", next.registers.describe(), next.cycles);
        let position = || format!("{}\n{}", registers(), next.describe());
        match &self.reply {
            Reply::Done | Reply::Heat(_) => String::new(),
            Reply::Started(text) | Reply::Message(text) => text.clone(),
            Reply::Saved(path) => format!("Saved {}.", path.display()),
            Reply::Registers | Reply::Stopped(Stop::Done | Stop::Paused) => position(),
            Reply::Stopped(Stop::Returned) => match self.status.took {
                Some(cycles) => format!("Returned after {cycles} cycles\n{}", registers()),
                None => format!("Returned\n{}", registers()),
            },
            Reply::Stopped(stop @ (Stop::MissingRom(_) | Stop::MissingProDos)) => stop.describe(),
            Reply::Stopped(stop) => format!("{}\n{}", stop.describe(), position()),
            Reply::Patched {
                code: Some(code), ..
            } => code.describe(),
            Reply::Bytes { address, bytes } | Reply::Patched { address, bytes, .. } => {
                dhr_monitor::dump(*address, bytes).trim_end().into()
            }
            Reply::Switches(switches) => switches.describe(),
            Reply::Colour { number, name } => format!("{number} {name}"),
            Reply::Text(rows) => lines(rows, |row| row.trim_end().into(), "")
                .trim_end()
                .into(),
            Reply::Value(value) => describe_number(*value),
            Reply::Found(found) => describe_found(found),
            Reply::Labels(labels) => lines(
                labels,
                |(address, name)| format!("${address:04X} {name}"),
                "No address has been named.",
            ),
            Reply::Watches(watches) => lines(watches, describe_watched, "Nothing is displayed."),
            Reply::Laps(laps) => describe_laps(laps, timing),
            Reply::Profile { report, rows } => profile::tables(report, *rows),
            Reply::Added(point) => point.describe(),
            Reply::Breakpoints(points) => {
                lines(points, Breakpoint::describe, "There are no breakpoints.")
            }
            Reply::Calls(calls) => lines(calls, Call::describe, "This is not inside a subroutine."),
            Reply::Variables(variables) => match variables.as_slice() {
                [only] => describe_elements(only),
                all => lines(all, Variable::describe, "BASIC has no variables."),
            },
            Reply::Trace(trace) => lines(trace, traced, "Nothing has run yet."),
            Reply::Events(events) => timeline::describe_events(events, timing),
            Reply::Timeline(frames) => timeline::describe(frames),
            Reply::History(span) => {
                let (first, last) = (span.start(), span.end());
                format!(
                    "History reaches from cycle {first} to {last}: {:.1} s.",
                    timing.seconds(last - first)
                )
            }
            Reply::Who(finding) => finding.describe(),
        }
    }
}

fn lines<T>(items: &[T], line: impl Fn(&T) -> String, if_none: &str) -> String {
    if items.is_empty() {
        return if_none.into();
    }
    items.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn describe_found(found: &[(Location, Option<String>)]) -> String {
    let shown = &found[..found.len().min(PLACES_SHOWN)];
    let place = |(at, name): &(Location, Option<String>)| match name {
        Some(name) => format!("{at} {name}"),
        None => at.to_string(),
    };
    let places = lines(shown, place, "It is nowhere in RAM.");
    match found.len() - shown.len() {
        0 => places,
        more => format!("{places}\nand {more} more"),
    }
}

fn describe_watched((number, watched): &(usize, Watched)) -> String {
    match &watched.shown {
        Some(value) => format!("{number}: {} = {value}", watched.expression.text),
        None => format!(
            "{number}: {} (no program in memory has that label)",
            watched.expression.text
        ),
    }
}

impl Describe for Notice {
    fn describe(&self) -> String {
        match self {
            Self::Warning(text) => text.clone(),
            Self::NeedsProDos(need) => format!("{need} {}", crate::prodos::ADVICE),
            Self::Diagnostic(diagnostic) => diagnostic.to_string(),
            Self::Log(log) => lines(log, |logged| logged.text.clone(), ""),
        }
    }
}

impl Describe for Registers {
    fn describe(&self) -> String {
        let Self { a, x, y, s, p, .. } = self;
        let flags = describe_flags(*p);
        format!("A={a:02X} X={x:02X} Y={y:02X} S={s:02X} P={p:02X} {flags}")
    }
}

pub fn describe_flags(p: u8) -> String {
    let flag = |(name, bit): (char, u8)| if p >> bit & 1 == 1 { name } else { '-' };
    "NV--DIZC".chars().zip((0..8).rev()).map(flag).collect()
}

/// In hex and decimal, or only in decimal if it is negative.
pub fn describe_number(value: i64) -> String {
    match value {
        0.. => format!("${value:02X} #{value}"),
        _ => format!("#{value}"),
    }
}

impl Describe for Switches {
    fn describe(&self) -> String {
        let names = |on: bool| {
            let matching = Switch::ALL
                .into_iter()
                .filter(|&switch| self.get(switch) == on);
            matching.map(Switch::name).collect::<Vec<_>>().join(" ")
        };
        format!("on:  {}\noff: {}", names(true), names(false))
    }
}

impl Describe for Disassembled {
    fn describe(&self) -> String {
        let instruction = self.instruction;
        let bytes: Vec<_> = instruction
            .bytes()
            .iter()
            .map(|byte| format!("{byte:02X}"))
            .collect();
        let (address, bytes) = (instruction.address, bytes.join(" "));
        let (label, mnemonic) = (
            self.label.as_deref().unwrap_or_default(),
            instruction.opcode().mnemonic.name(),
        );
        format!(
            "{address:04X}- {bytes:<8}  {label:<12} {mnemonic} {}",
            self.operand
        )
        .trim_end()
        .into()
    }
}

impl Describe for Executed {
    fn describe(&self) -> String {
        if let Some(line) = (self.source.as_ref()).filter(|line| line.basic_number.is_some()) {
            return line.text().trim().into();
        }
        let code = if self.is_interrupted {
            format!("{:04X}- (interrupt)", self.registers.pc)
        } else {
            self.code.describe()
        };
        let source = self
            .source
            .as_ref()
            .map(SourceLine::with_uses)
            .unwrap_or_default();
        format!("{code:<52} {source}").trim_end().into()
    }
}

fn traced(executed: &Executed) -> String {
    format!(
        "{:>10}  {}  {}",
        executed.cycles,
        executed.registers.describe(),
        executed.describe()
    )
}

/// An array's line gives its bounds and its first few values.
impl Describe for Variable {
    fn describe(&self) -> String {
        let mut values: Vec<_> = self
            .values
            .iter()
            .take(ELEMENTS_SHOWN)
            .map(ToString::to_string)
            .collect();
        if self.values.len() > ELEMENTS_SHOWN {
            values.push("...".into());
        }
        format!(
            "{} = {}",
            self.name_of(self.values.len().saturating_sub(1)),
            values.join(", ")
        )
    }
}

fn describe_elements(variable: &Variable) -> String {
    let elements: Vec<_> = variable.values.iter().enumerate().collect();
    lines(
        &elements,
        |(index, value)| format!("{} = {value}", variable.name_of(*index)),
        "",
    )
}

fn describe_laps(laps: &Laps, timing: Timing) -> String {
    let lap = |&cycles: &u64| {
        let seconds = timing.seconds(cycles);
        format!(
            "{cycles} cycles, {seconds:.3} s, {:.2} a second",
            1.0 / seconds
        )
    };
    let hidden = laps.times.len().saturating_sub(LAPS_SHOWN);
    let shown = lines(&laps.times[hidden..], lap, "No lap has been finished.");
    if hidden == 0 {
        return shown;
    }
    format!(
        "The last {LAPS_SHOWN} of {} laps:\n{shown}",
        laps.times.len() as u64 + laps.dropped
    )
}

impl Describe for Trigger {
    fn describe(&self) -> String {
        match self {
            Self::Execute(position) if position.to_string().contains(' ') => {
                format!("break \"{position}\"")
            }
            Self::Execute(position) => format!("break {position}"),
            Self::Interrupt => "break interrupt".into(),
            Self::UndefinedOpcode => "break undefined".into(),
            Self::UnwrittenRead => "break unwritten".into(),
            Self::Read(region) => format!("watch read {region}"),
            Self::Write(region) => format!("watch write {region}"),
            Self::Pixel(pixel)
                if *pixel == Pixel::double_hi_res(pixel.x(), pixel.y(), Page::Two) =>
            {
                format!("watch pixel {} {} 2", pixel.x(), pixel.y())
            }
            Self::Pixel(pixel) => format!("watch pixel {} {}", pixel.x(), pixel.y()),
            Self::Outside(regions) => {
                let regions: Vec<_> = regions.iter().map(ToString::to_string).collect();
                format!("watch outside {}", regions.join(" "))
            }
        }
    }
}

/// The console line that would set it.
pub fn command_for(point: &Breakpoint) -> String {
    format!("{}{}", point.trigger.describe(), point.options)
}

impl Describe for Breakpoint {
    fn describe(&self) -> String {
        let mut text = format!("{}: {}", self.id, command_for(self));
        match self.hit_count {
            0 => {}
            1 => text += " (hit once)",
            count => _ = write!(text, " (hit {count} times)"),
        }
        if !self.enabled {
            text += " (disabled)";
        }
        if !self.can_fire() {
            text += " (cannot fire: no program in memory has that label or line)";
        }
        text
    }
}

/// `$6036 (DH.PLOT.S:12)`
fn code_place(address: u16, source: Option<&SourceLine>) -> String {
    match source {
        Some(line) => format!("${address:04X} ({})", line.with_uses()),
        None => format!("${address:04X}"),
    }
}

impl Describe for Call {
    fn describe(&self) -> String {
        let how = if self.is_interrupt {
            "an interrupt at"
        } else {
            "called from"
        };
        format!(
            "{}, {how} {}",
            self.name,
            code_place(self.from, self.source.as_ref())
        )
    }
}

impl Describe for Subject {
    fn describe(&self) -> String {
        match self {
            Self::Pixel(pixel) => format!("Pixel {},{}", pixel.x(), pixel.y()),
            Self::Byte(address) => address.to_string(),
            Self::Switch(switch) => switch.name().into(),
            Self::Port(address) => format!("${address:04X}"),
        }
    }
}

/// A value that `who` found.
pub fn describe_value(subject: Subject, value: u8) -> String {
    match subject {
        Subject::Pixel(pixel) => pixel.describe(value),
        Subject::Switch(_) => if value == 0 { "off" } else { "on" }.into(),
        Subject::Byte(_) | Subject::Port(_) => format!("${value:02X}"),
    }
}

impl Describe for Finding {
    fn describe(&self) -> String {
        let subject = self.subject.describe();
        let is_port = matches!(self.subject, Subject::Port(_));
        let writer = match &self.author {
            Author::Nobody(since) => {
                let changed = if is_port {
                    "been read or written"
                } else {
                    "changed"
                };
                return format!(
                    "{subject} has not {changed} since history begins, at cycle {since}."
                );
            }
            Author::Edit(cycle) => {
                return format!(
                    "{subject} was last changed by a poke, paste or load, at cycle {cycle}."
                );
            }
            Author::Instruction(writer) => writer,
        };
        let Executed {
            cycles,
            code,
            source,
            ..
        } = &writer.instruction;
        let [old, new] = [writer.old, writer.new].map(|value| describe_value(self.subject, value));
        let change = if is_port {
            "was last read or written".into()
        } else {
            format!("went from {old} to {new}")
        };
        let place = code_place(code.instruction.address, source.as_ref());
        let mut text = format!(
            "{subject} {change} at cycle {cycles},\nby {} at {place}",
            code.instruction
        );
        if let Some(call) = &writer.caller {
            _ = write!(text, " in {}", call.describe());
        }
        text
    }
}

fn describe_access(access: &Access, instruction: Instruction) -> String {
    let what = match access.change {
        Some((old, new)) if access.at.is_ram() => format!("went from ${old:02X} to ${new:02X}"),
        Some((_, new)) => format!("was written with ${new:02X}"),
        None if access.is_unwritten => "has never been written, but was read".into(),
        None => "was read".into(),
    };
    format!(
        "{} {what} by {instruction} at ${:04X}",
        Address::from(access.at),
        instruction.address
    )
}

impl Describe for Stop {
    fn describe(&self) -> String {
        match self {
            Self::Done | Self::Paused => "Paused".into(),
            Self::Breakpoint(id) => format!("Breakpoint {id}"),
            Self::Watchpoint {
                id,
                access,
                instruction,
            } => format!("Watchpoint {id}: {}", describe_access(access, *instruction)),
            Self::UnwrittenRead {
                id,
                access,
                instruction,
            } => format!("Breakpoint {id}: {}", describe_access(access, *instruction)),
            Self::UndefinedOpcode { id, opcode } => {
                format!("Breakpoint {id}: the opcode ${opcode:02X} is undefined")
            }
            Self::Brk => "Stopped before a BRK".into(),
            Self::Returned => "Returned".into(),
            Self::Limit(cycles) => {
                format!("Still running after {cycles} cycles; --max-cycles raises the limit")
            }
            Self::MissingRom(address) => format!(
                "The program jumped to ${address:04X}, in a part of Apple's ROM that the built-in firmware lacks. \
                 Supply an enhanced IIe's ROM with --rom FILE, or from the window's Machine menu."
            ),
            Self::MissingProDos => {
                format!(
                    "The program called ProDOS at $BF00, which is not in memory. {}",
                    crate::prodos::ADVICE
                )
            }
            Self::Start => "The start of history".into(),
        }
    }
}
