//! The commands: each one's name, usage, meaning and grammar.

use dhr_machine::{CYCLES_PER_FRAME, Switch};
use dhr_ntsc::Look;

use super::{
    Entry,
    arguments::{Arguments, byte},
};
use crate::{Command, Error, Goal, Output, Query, Register, Subject, Trigger};

pub(super) const FOOTNOTE: &str = "
Any other line is Monitor input: 300:A9 00 stores, 300.30F examines, 300L lists, 300G starts.
An ADDRESS is a label or hex, with an optional bank and offset (aux/2000, TABLE+1F); a RANGE is START.END.
A SPOT is an ADDRESS or FILE:LINE. Counts, cycles and coordinates are decimal; bytes and registers are hex.";

const ON_OFF: &[(&str, bool)] = &[("on", true), ("off", false)];
const LOOKS: &[(&str, Look)] = &[
    ("composite", Look::Composite),
    ("rgb", Look::Rgb),
    ("mono", Look::White),
    ("green", Look::Green),
    ("amber", Look::Amber),
];

macro_rules! commands {
    ($($name:literal $usage:literal $meaning:literal $parse:expr;)*) => {
        &[$(Entry { name: $name, usage: $usage, meaning: $meaning, parse: $parse }),*]
    };
}

pub(super) static COMMANDS: &[Entry] = commands! {
    "regs" "" "show the registers and the next instruction" |_| Ok(Command::Show(Query::Registers));
    "set" "pc=6000 a=FF" "change any of pc a x y s p" set;
    "peek" "RANGE" "show memory" |words| Ok(Command::Show(Query::Bytes(words.region()?)));
    "poke" "ADDRESS BYTE..." "change memory"
        |words| Ok(Command::Poke { at: words.address()?, bytes: words.one_or_more(Arguments::byte)? });
    "load" "FILE ADDRESS" "read raw bytes into memory"
        |words| Ok(Command::Load { at: words.last_address()?, path: words.path()? });
    "save" "RANGE FILE" "write memory as raw bytes" |words| Ok(Command::Write(Output::Bytes(words.region()?), words.path()?));
    "expect" "CONDITION" "fail unless the condition holds, for tests"
        |words| Ok(Command::Show(Query::Expect(words.expectation()?)));
    "switches" "" "show the soft switches" |_| Ok(Command::Show(Query::Switches));
    "switch" "NAME on|off" "set a soft switch"
        |words| Ok(Command::SetSwitch(words.choice(&Switch::ALL.map(|it| (it.name(), it)))?, words.choice(ON_OFF)?));

    "step" "[N]" "run N instructions" |words| Ok(Command::Run(Goal::Steps(words.count()?)));
    "over" "" "step, taking a subroutine as one instruction" |_| Ok(Command::Run(Goal::Over));
    "out" "" "run until this subroutine returns" |_| Ok(Command::Run(Goal::Out));
    "next" "[in]" "run to the next source line, over calls or into them"
        |words| Ok(Command::Run(Goal::Line { into: words.keyword("in") }));
    "run" "[N [frames]]" "run until something stops it, or for N cycles or frames" run;
    "until" "SPOT [N]" "run to the Nth arrival there"
        |words| Ok(Command::Run(Goal::Until { spot: words.spot()?, arrivals: words.count()? }));
    "call" "ADDRESS" "run a subroutine, then put PC and S back" |words| Ok(Command::Run(Goal::Call(words.address()?)));
    "pause" "" "stop running or searching" |_| Ok(Command::Pause);

    "break" "[SPOT [if CONDITION]]" "stop before that instruction; alone, list the breakpoints" breakpoint;
    "watch" "[read|write] RANGE" "stop after an access; also: watch pixel X Y [PAGE], watch outside RANGE..." watch;
    "enable" "ID" "turn a breakpoint or watchpoint on" |words| Ok(Command::Enable { id: words.id()?, enabled: true });
    "disable" "ID" "turn one off" |words| Ok(Command::Enable { id: words.id()?, enabled: false });
    "delete" "[ID]" "remove one, or all" |words| Ok(Command::Delete(words.optional(Arguments::id)?));

    "back" "[N|over|out]" "undo N instructions, a whole call, or all of this subroutine" back;
    "rewind" "" "run backwards to the previous breakpoint or watchpoint" |_| Ok(Command::Rewind);
    "seek" "CYCLE" "go to the first instruction at or past a cycle" |words| Ok(Command::Seek(words.number()?));
    "history" "" "show how far back history reaches" |_| Ok(Command::Show(Query::History));
    "trace" "[N]" "show the last N instructions"
        |words| Ok(Command::Show(Query::Trace(words.optional(Arguments::number)?.unwrap_or(16) as usize)));
    "calls" "" "show the call stack" |_| Ok(Command::Show(Query::Calls));
    "pixel" "X Y [PAGE]" "show a double hi-res pixel's colour" |words| Ok(Command::Show(Query::Pixel(words.pixel()?)));
    "who" "X Y [PAGE] | ADDRESS" "find the last instruction that changed a pixel or byte" who;

    "lap" "[SPOT|off]" "time the arrivals there; alone, show the times" lap;
    "profile" "[on|off|ROWS]" "count cycles from now on; alone, show where they went" profile;

    "type" "TEXT" r"queue keys; \r is Return, and \e, \t and \xNN work too" |words| Ok(Command::Type(words.keys()?));
    "hold" "open-apple|closed-apple" "hold an Apple key, which is also a joystick button"
        |words| Ok(Command::Button { number: apple_key(words)?, down: true });
    "release" "[open-apple|closed-apple]" "let go of one, or both"
        |words| Ok(words.optional(apple_key)?.map_or(Command::Release, |number| Command::Button { number, down: false }));
    "joystick" "X Y" "move the joystick; each goes from 0 to 255"
        |words| Ok(Command::Joystick { x: words.within("X", 0..=255)? as u8, y: words.within("Y", 0..=255)? as u8 });
    "reset" "" "press Control-Reset" |_| Ok(Command::Reset);
    "power" "" "switch off and on" |_| Ok(Command::PowerCycle);
    "insert" "DRIVE FILE" "put a disk in floppy drive 1 or 2, or block drive h1 or h2"
        |words| Ok(Command::Insert(words.drive()?, words.path()?));
    "blank" "DRIVE FILE" "make a blank disk and insert it" |words| Ok(Command::InsertBlank(words.drive()?, words.path()?));
    "eject" "DRIVE [discard]" "take a disk out, if need be giving up writes that cannot be saved"
        |words| Ok(Command::Eject { drive: words.drive()?, discard: words.keyword("discard") });
    "protect" "DRIVE on|off" "write-protect a disk" |words| Ok(Command::WriteProtect(words.drive()?, words.choice(ON_OFF)?));
    "savedisk" "DRIVE FILE" "save a disk under another name" |words| Ok(Command::SaveDiskAs(words.drive()?, words.path()?));

    "text" "" "show the text screen" |_| Ok(Command::Show(Query::Text));
    "picture" "FILE [PAGE]" "write a double hi-res page as a 16 KB .a2fc"
        |words| Ok(Command::Write(Output::Picture(words.last_page()), words.path()?));
    "screenshot" "FILE [LOOK]" "write a PNG: composite, rgb, mono, green or amber"
        |words| Ok(Command::Write(Output::screenshot(words.last_choice(LOOKS).unwrap_or_default()), words.path()?));
    "record" "FILE|off" "record an animated GIF"
        |words| Ok(Command::Record(if words.keyword("off") { None } else { Some(words.path()?) }));
    "snapshot" "FILE" "write the whole machine as a .dhrsnap" |words| Ok(Command::Write(Output::Snapshot, words.path()?));
    "export" "FILE" "write the assembled program as .bin, .txt, .as or .dsk" |words| Ok(Command::Write(Output::Program, words.path()?));

    "open" "FILE" "open a file of any kind" |words| Ok(Command::Open(vec![words.path()?]));
    "demo" "NAME" "open a built-in demo" |words| Ok(Command::Demo(words.word()?.into()));
    "symbols" "FILE" "attach labels and source lines to a program built elsewhere" |words| Ok(Command::Symbols(words.path()?));
    "restart" "" "open everything again and start from the beginning" |_| Ok(Command::Restart);
    "help" "[COMMAND]" "show this" |words| Ok(Command::Show(Query::Help(words.optional(Arguments::word)?.map(String::from))));
};

fn set(words: &mut Arguments) -> Result<Command, Error> {
    let text = words.all();
    let parts: Vec<_> = text
        .split([' ', '\t', ',', '='])
        .filter(|part| !part.is_empty())
        .collect();
    let change = |pair: &[&str]| match (pair[0].parse(), pair.get(1)) {
        (Ok(Register::Pc), Some(value)) => {
            Ok((Register::Pc, words.symbols().address(value)?.offset))
        }
        (Ok(register), Some(value)) => Ok((register, byte(value)?.into())),
        _ => Err(words.wrong(&format!("'{}' does not set a register", pair.join("=")))),
    };
    if parts.is_empty() {
        return Err(words.wrong("something is missing"));
    }
    parts
        .chunks(2)
        .map(change)
        .collect::<Result<_, _>>()
        .map(Command::Set)
}

fn run(words: &mut Arguments) -> Result<Command, Error> {
    let Some(count) = words.optional(Arguments::number)? else {
        return Ok(Command::Run(Goal::Forever));
    };
    let unit = words.optional(|words| {
        words.choice(&[
            ("cycles", 1),
            ("frame", CYCLES_PER_FRAME),
            ("frames", CYCLES_PER_FRAME),
        ])
    })?;
    Ok(Command::Run(Goal::Cycles(
        count.saturating_mul(unit.unwrap_or(1)),
    )))
}

fn breakpoint(words: &mut Arguments) -> Result<Command, Error> {
    let Some(spot) = words.optional(Arguments::spot)? else {
        return Ok(Command::Show(Query::Breakpoints));
    };
    let condition = words
        .keyword("if")
        .then(|| words.symbols().condition(words.all()))
        .transpose()?;
    Ok(Command::Break(Trigger::Execute(spot, condition)))
}

fn watch(words: &mut Arguments) -> Result<Command, Error> {
    let has_kind = words.count_words() > 1;
    Ok(Command::Break(if has_kind && words.keyword("read") {
        Trigger::Read(words.region()?)
    } else if has_kind && words.keyword("pixel") {
        Trigger::Pixel(words.pixel()?)
    } else if has_kind && words.keyword("outside") {
        Trigger::Outside(words.one_or_more(Arguments::region)?)
    } else {
        words.keyword("write");
        Trigger::Write(words.region()?)
    }))
}

fn back(words: &mut Arguments) -> Result<Command, Error> {
    if words.keyword("over") {
        Ok(Command::BackOver)
    } else if words.keyword("out") {
        Ok(Command::BackOut)
    } else {
        words.count().map(Command::Back)
    }
}

fn who(words: &mut Arguments) -> Result<Command, Error> {
    Ok(Command::Who(if words.count_words() > 1 {
        Subject::Pixel(words.pixel()?)
    } else {
        Subject::Byte(words.address()?)
    }))
}

fn lap(words: &mut Arguments) -> Result<Command, Error> {
    if words.keyword("off") {
        return Ok(Command::SetLap(None));
    }
    Ok(words
        .optional(Arguments::spot)?
        .map_or(Command::Show(Query::Laps), |spot| {
            Command::SetLap(Some(spot))
        }))
}

fn profile(words: &mut Arguments) -> Result<Command, Error> {
    match ON_OFF.iter().find(|(name, _)| words.keyword(name)) {
        Some(&(_, on)) => Ok(Command::SetProfiling(on)),
        None => Ok(Command::Show(Query::Profile(
            words.optional(Arguments::number)?.unwrap_or(12) as usize,
        ))),
    }
}

fn apple_key(words: &mut Arguments) -> Result<usize, Error> {
    words.choice(&[("open-apple", 0), ("closed-apple", 1)])
}
