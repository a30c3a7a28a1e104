//! The commands: each one's name, usage, meaning and grammar.

use dhr_debugger::{
    Goal, Input, Language, Motion, Pattern, Register, Subject, Trigger, WatchExpression,
};
use dhr_machine::{CardKind, MouseInput, Switch};
use dhr_ntsc::Look;

use super::arguments::{Arguments, byte};
use crate::{
    command::{Command, Output, Query},
    error::{Error, refuse},
    patch::assemble_line,
};

pub(super) const FOOTNOTE: &str = "
Any other line is Monitor input: 300:A9 00 stores, 300.30F examines, 300L lists, 300G starts.
An ADDRESS is a label or hex, with an optional bank and offset (aux/2000, TABLE+1F); a RANGE is START.END.
A POSITION is an ADDRESS, FILE:LINE, or a BASIC line as ]100.
A breakpoint's OPTIONS are: if CONDITION; hits 5, hits >= 5 or hits % 5; and log \"x is {x}\", which prints and goes on.
Counts, cycles and coordinates are decimal; bytes and registers are hex.
A command that writes a file replaces only a file of the same kind, unless its line ends in --force.";

const ON_OFF: &[(&str, bool)] = &[("on", true), ("off", false)];
const LOOKS: &[(&str, Look)] = &[
    ("composite", Look::Composite),
    ("rgb", Look::Rgb),
    ("mono", Look::White),
    ("green", Look::Green),
    ("amber", Look::Amber),
];

/// A command, with what `help` says of it.
pub(super) struct Entry {
    pub name: &'static str,
    pub usage: &'static str,
    pub meaning: &'static str,
    pub parse: fn(&mut Arguments) -> Result<Command, Error>,
}

macro_rules! commands {
    ($($name:literal $usage:literal $meaning:literal $parse:expr;)*) => {
        &[$(Entry { name: $name, usage: $usage, meaning: $meaning, parse: $parse }),*]
    };
}

pub(super) static COMMANDS: &[Entry] = commands! {
    "regs" "" "show the registers and the next instruction"
        |_| Ok(Command::Show(Query::Registers));
    "set" "pc=6000 a=FF" "change any of pc a x y s p"
        set;
    "peek" "RANGE" "show memory"
        |words| Ok(Command::Show(Query::Bytes(words.region()?)));
    "poke" "ADDRESS BYTE..." "change memory"
        poke;
    "asm" "ADDRESS LINE" "assemble one line of Merlin source in place"
        assemble;
    "find" "BYTE... | \"TEXT\"" "search every bank; ?? is any byte"
        |words| Ok(Command::Show(Query::Find(Pattern::parse(words.all())?)));
    "label" "[ADDRESS NAME]" "name an address; alone, list those names"
        label;
    "unlabel" "ADDRESS" "take that name away"
        |words| Ok(Command::Label { address: words.address()?.offset, name: None });
    "load" "FILE ADDRESS" "read raw bytes into memory"
        |words| Ok(Command::Load { at: words.last_address()?, path: words.path()? });
    "save" "RANGE FILE" "write memory as raw bytes"
        |words| write(Output::Bytes(words.region()?), words);
    "print" "EXPRESSION" "show a value, in the language of conditions"
        |words| Ok(Command::Show(Query::Value(words.expression()?)));
    "display" "[EXPRESSION [as FORMAT]]" "keep it in sight as bytes, words, decimal, bcd or text; alone, show all"
        display;
    "undisplay" "[N]" "remove one of those, or all"
        |words| Ok(Command::Undisplay(words.optional(Arguments::number)?.map(|number| number as usize)));
    "expect" "CONDITION" "fail unless the condition holds, for tests"
        |words| Ok(Command::Show(Query::Expect(words.expression()?)));
    "switches" "" "show the soft switches"
        |_| Ok(Command::Show(Query::Switches));
    "switch" "NAME on|off" "set a soft switch"
        switch;

    "step" "[N]" "run N instructions, passing over interrupts"
        |words| Ok(Command::run(Goal::Steps(words.number_or(1)?)));
    "over" "" "step, taking a subroutine as one instruction"
        |_| Ok(Command::run(Goal::Over));
    "out" "" "run until this subroutine returns"
        |_| Ok(Command::run(Goal::Out));
    "next" "[in]" "run to the next source line, over calls or into them"
        |words| Ok(Command::run(Goal::Line { into: words.keyword("in") }));
    "run" "[N [frames]]" "run until something stops it, or for N cycles or frames"
        run;
    "until" "POSITION [N] | interrupt" "run to the Nth arrival there, or to the next interrupt"
        until;
    "call" "ADDRESS" "run a subroutine, then put PC and S back"
        |words| Ok(Command::run(Goal::Call(words.address()?)));
    "pause" "" "stop running or searching"
        |_| Ok(Command::Pause);

    "break" "[POSITION [OPTIONS]]"
        "stop there, or at: interrupt, undefined (opcodes), unwritten (memory); alone, list them"
        breakpoint;
    "watch" "[read|write] RANGE [OPTIONS]"
        "stop after an access; also: watch pixel X Y [PAGE], watch outside RANGE..."
        watch;
    "enable" "ID" "turn a breakpoint or watchpoint on"
        |words| Ok(Command::Enable { id: words.id()?, enabled: true });
    "disable" "ID" "turn one off"
        |words| Ok(Command::Enable { id: words.id()?, enabled: false });
    "delete" "[ID]" "remove one, or all"
        |words| Ok(Command::Delete(words.optional(Arguments::id)?));

    "back" "[N|over|out|next [in]]" "undo N instructions, a call, this subroutine, or a line"
        back;
    "rewind" "" "run backwards to the previous breakpoint or watchpoint"
        |_| Ok(Command::Move(Motion::Rewind));
    "seek" "CYCLE" "go to the first instruction at or past a cycle"
        |words| Ok(Command::Move(Motion::Seek(words.number()?)));
    "history" "" "show how far back history reaches"
        |_| Ok(Command::Show(Query::History));
    "trace" "[N] [FILE]" "show the last N instructions, or write them to a file"
        trace;
    "events" "" "list the last whole frame's soft-switch accesses and interrupts"
        |_| Ok(Command::Show(Query::Events));
    "timeline" "[FRAMES]" "show the cycles to spare, missed frames, flicker and tears"
        |words| Ok(Command::Show(Query::Timeline(words.optional(|words| words.within("frames", 1..=600))?.unwrap_or(60))));
    "calls" "" "show the call stack"
        |_| Ok(Command::Show(Query::Calls));
    "vars" "[NAME]" "show BASIC's variables, or all of one array"
        |words| Ok(Command::Show(Query::Variables(words.optional(Arguments::word)?.map(String::from))));
    "pixel" "X Y [PAGE]" "show a double hi-res pixel's colour"
        |words| Ok(Command::Show(Query::Pixel(words.pixel()?)));
    "who" "X Y [PAGE] | ADDRESS | SWITCH" "find the last instruction that changed it"
        who;

    "lap" "[POSITION|off]" "time the arrivals there; alone, show the times"
        lap;
    "profile" "[on|off|ROWS]" "count cycles from now on; alone, show where they went"
        profile;

    "type" "TEXT" r"queue keys; \r is Return, and \e, \t and \xNN work too"
        |words| Ok(Command::Input(Input::Type(words.keys()?)));
    "hold" "KEY|open-apple|closed-apple|mouse" "hold down a character, left, right, up, down, space, return, escape or a button"
        |words| hold(words, true);
    "release" "[KEY|open-apple|closed-apple|mouse]" "let go of one, or all"
        |words| if words.is_empty() { Ok(Command::Release) } else { hold(words, false) };
    "joystick" "X Y" "move the joystick; each goes from 0 to 255"
        joystick;
    "mouse" "DX DY" "move the mouse right and down by so many counts, which may be negative"
        move_mouse;
    "reset" "" "press Control-Reset"
        |_| Ok(Command::Input(Input::Reset));
    "power" "" "switch off and on"
        |_| Ok(Command::Input(Input::PowerCycle));
    "insert" "DRIVE FILE" "put a disk or a folder in floppy drive 1 or 2, or block drive h1 or h2"
        |words| Ok(Command::Insert(words.drive()?, words.path()?));
    "blank" "DRIVE FILE" "make a blank disk and insert it"
        |words| Ok(Command::InsertBlank(words.drive()?, words.path()?));
    "eject" "DRIVE [discard]" "take a disk out, if need be giving up writes that cannot be saved"
        |words| Ok(Command::Eject { drive: words.drive()?, discard: words.keyword("discard") });
    "protect" "DRIVE on|off" "write-protect a disk"
        |words| Ok(Command::WriteProtect(words.drive()?, words.choice(ON_OFF)?));
    "savedisk" "DRIVE FILE" "save a disk under another name"
        |words| Ok(Command::SaveDiskAs(words.drive()?, words.destination()?));

    "text" "" "show the text screen"
        |_| Ok(Command::Show(Query::Text));
    "picture" "FILE [PAGE]" "write a double hi-res page as a 16 KB .a2fc"
        |words| write(Output::Picture(words.last_page()), words);
    "screenshot" "FILE [LOOK]" "write a PNG: composite, rgb, mono, green or amber"
        screenshot;
    "record" "FILE|off" "record an animated GIF"
        record;
    "snapshot" "FILE" "write the whole machine as a .dhrsnap"
        |words| write(Output::Snapshot, words);
    "export" "FILE" "write the assembled program as .bin, .txt, .as or .dsk, or BASIC's as .bas"
        |words| write(Output::Program, words);
    "disassemble" "[RANGE] FILE" "write the dump or binary that was loaded, or a range, as Merlin source"
        disassemble;
    "coverage" "FILE" "write the profile's counts as lcov"
        |words| write(Output::Coverage, words);

    "open" "FILE" "open a file of any kind"
        |words| Ok(Command::Open(vec![words.path()?]));
    "demo" "NAME" "open a built-in demo"
        |words| Ok(Command::Demo(words.word()?.into()));
    "symbols" "FILE" "attach labels and source lines to a program built elsewhere"
        |words| Ok(Command::Symbols(words.path()?));
    "prodos" "DISK|off" "start programs under the ProDOS of this disk, and restart"
        |words| Ok(Command::ProDos(if words.keyword("off") { None } else { Some(words.path()?) }));
    "restart" "" "open everything again and start from the beginning"
        |_| Ok(Command::Restart);
    "help" "[COMMAND]" "show this"
        |words| Ok(Command::Show(Query::Help(words.optional(Arguments::word)?.map(String::from))));
};

fn set(words: &mut Arguments) -> Result<Command, Error> {
    let parts: Vec<_> = words
        .all()
        .split([' ', '\t', ',', '='])
        .filter(|part| !part.is_empty())
        .collect();
    if parts.is_empty() {
        return Err(words.wrong("something is missing"));
    }
    let mut changes = Vec::new();
    for pair in parts.chunks(2) {
        changes.push(match (pair[0].parse(), pair.get(1)) {
            (Ok(Register::Pc), Some(value)) => {
                let address = words.symbols().address(value)?;
                if address.bank.is_some() {
                    refuse!("PC has no bank; {value}G selects one and starts there");
                }
                (Register::Pc, address.offset)
            }
            (Ok(register), Some(value)) => (register, byte(value)?.into()),
            _ => return Err(words.wrong(&format!("'{}' does not set a register", pair.join("=")))),
        });
    }
    Ok(Command::Set(changes))
}

fn poke(words: &mut Arguments) -> Result<Command, Error> {
    Ok(Command::Poke {
        at: words.address()?,
        bytes: words.one_or_more(Arguments::byte)?,
    })
}

fn assemble(words: &mut Arguments) -> Result<Command, Error> {
    let at = words.address()?;
    if words.is_empty() {
        return Err(words.wrong("the line is missing"));
    }
    let bytes = assemble_line(words.all(), at.offset, words.symbols())?;
    Ok(Command::Patch { at, bytes })
}

fn label(words: &mut Arguments) -> Result<Command, Error> {
    if words.is_empty() {
        return Ok(Command::Show(Query::Labels));
    }
    Ok(Command::Label {
        address: words.address()?.offset,
        name: Some(words.word()?.into()),
    })
}

fn display(words: &mut Arguments) -> Result<Command, Error> {
    if words.is_empty() {
        return Ok(Command::Show(Query::Watches));
    }
    Ok(Command::Display(WatchExpression::parse(
        words.all(),
        words.symbols(),
    )?))
}

fn trace(words: &mut Arguments) -> Result<Command, Error> {
    let count = words.attempt(Arguments::number);
    if words.is_empty() {
        return Ok(Command::Show(Query::Trace(count.unwrap_or(16) as usize)));
    }
    let destination = words.destination()?;
    // A mistyped count must not become a file.
    if destination
        .path
        .to_string_lossy()
        .chars()
        .all(|letter| letter.is_alphanumeric() || "$-".contains(letter))
    {
        return Err(words.wrong(&format!(
            "'{}' is neither a decimal number nor a file with an extension",
            destination.path.display()
        )));
    }
    Ok(Command::Write(
        count.map_or(Output::TRACE, Output::Trace),
        destination,
    ))
}

fn disassemble(words: &mut Arguments) -> Result<Command, Error> {
    let region = if words.count_words() > 1 && !words.is_quoted() {
        Some(words.region()?)
    } else {
        None
    };
    write(Output::Disassembly(region), words)
}

fn write(output: Output, words: &mut Arguments) -> Result<Command, Error> {
    Ok(Command::Write(output, words.destination()?))
}

fn switch(words: &mut Arguments) -> Result<Command, Error> {
    let switch = words.choice(&Switch::ALL.map(|switch| (switch.name(), switch)))?;
    Ok(Command::Input(Input::Switch(switch, words.choice(ON_OFF)?)))
}

fn run(words: &mut Arguments) -> Result<Command, Error> {
    let Some(count) = words.optional(Arguments::number)? else {
        // A script wants to go on when a BASIC program ends, but in the window the user wants its prompt.
        let debugger = words.debugger();
        let is_script = debugger.max_cycles != u64::MAX;
        let is_basic = debugger.language() == Language::Basic && debugger.debuggee().stops_at_brk;
        return Ok(Command::run(if is_script && is_basic {
            Goal::EndOfBasic { from_start: false }
        } else {
            Goal::Forever
        }));
    };
    let frame = words.debugger().machine().timing().cycles_per_frame();
    let unit = words
        .optional(|words| words.choice(&[("cycles", 1), ("frame", frame), ("frames", frame)]))?;
    Ok(Command::run(Goal::Cycles(
        count.saturating_mul(unit.unwrap_or(1)),
    )))
}

/// Takes a word such as `interrupt`, unless the program has a label of that name.
fn names_event(words: &mut Arguments, event: &str) -> bool {
    words.symbols().user_value(event).is_none() && words.keyword(event)
}

fn until(words: &mut Arguments) -> Result<Command, Error> {
    if names_event(words, "interrupt") {
        return Ok(Command::run(Goal::Interrupt));
    }
    Ok(Command::run(Goal::Until {
        position: words.position()?,
        arrivals: words.number_or(1)?,
    }))
}

fn breakpoint(words: &mut Arguments) -> Result<Command, Error> {
    if words.is_empty() {
        return Ok(Command::Show(Query::Breakpoints));
    }
    let options = words.last_break_options()?;
    let trigger = if names_event(words, "interrupt") {
        Trigger::Interrupt
    } else if names_event(words, "undefined") {
        Trigger::UndefinedOpcode
    } else if names_event(words, "unwritten") {
        Trigger::UnwrittenRead
    } else {
        Trigger::Execute(words.position()?)
    };
    Ok(Command::Break(trigger, options))
}

fn watch(words: &mut Arguments) -> Result<Command, Error> {
    let options = words.last_break_options()?;
    // Alone, a word such as `pixel` is a label.
    let has_kind = words.count_words() > 1;
    let trigger = if has_kind && words.keyword("read") {
        Trigger::Read(words.region()?)
    } else if has_kind && words.keyword("pixel") {
        Trigger::Pixel(words.pixel()?)
    } else if has_kind && words.keyword("outside") {
        Trigger::Outside(words.one_or_more(Arguments::region)?)
    } else {
        _ = has_kind && words.keyword("write");
        Trigger::Write(words.region()?)
    };
    Ok(Command::Break(trigger, options))
}

fn back(words: &mut Arguments) -> Result<Command, Error> {
    Ok(Command::Move(if words.keyword("over") {
        Motion::BackOver
    } else if words.keyword("out") {
        Motion::BackOut
    } else if words.keyword("next") {
        Motion::BackLine {
            into: words.keyword("in"),
        }
    } else {
        Motion::Back(words.number_or(1)?)
    }))
}

fn who(words: &mut Arguments) -> Result<Command, Error> {
    if words.count_words() > 1 {
        return Ok(Command::Move(Motion::Who(Subject::Pixel(words.pixel()?))));
    }
    let (word, symbols) = (words.word()?, words.symbols());
    let subject = match Switch::ALL
        .into_iter()
        .find(|switch| switch.name().eq_ignore_ascii_case(word))
    {
        Some(switch) if symbols.user_value(word).is_none() => Subject::Switch(switch),
        _ => Subject::Byte(symbols.address(word)?),
    };
    Ok(Command::Move(Motion::Who(subject)))
}

fn lap(words: &mut Arguments) -> Result<Command, Error> {
    Ok(if words.is_empty() {
        Command::Show(Query::Laps)
    } else if words.keyword("off") {
        Command::SetLap(None)
    } else {
        Command::SetLap(Some(words.position()?))
    })
}

fn profile(words: &mut Arguments) -> Result<Command, Error> {
    Ok(if words.keyword("on") {
        Command::SetProfiling(true)
    } else if words.keyword("off") {
        Command::SetProfiling(false)
    } else {
        Command::Show(Query::Profile(words.number_or(12)? as usize))
    })
}

fn hold(words: &mut Arguments, down: bool) -> Result<Command, Error> {
    let word = words.word()?;
    let key = |code| {
        if down {
            Input::KeyDown(code)
        } else {
            Input::KeyUp
        }
    };
    Ok(Command::Input(match word.to_ascii_lowercase().as_str() {
        "open-apple" => Input::Button { number: 0, down },
        "closed-apple" => Input::Button { number: 1, down },
        "mouse" => return use_mouse(words, MouseInput::Button { down }),
        "left" => key(0x08),
        "right" => key(0x15),
        "up" => key(0x0B),
        "down" => key(0x0A),
        "space" => key(b' '),
        "return" => key(b'\r'),
        "escape" => key(0x1B),
        _ if word.len() == 1 => key(word.as_bytes()[0]),
        _ => return Err(words.wrong(&format!("'{word}' is not a key or a button"))),
    }))
}

fn move_mouse(words: &mut Arguments) -> Result<Command, Error> {
    let mut counts = || {
        let word = words.word()?;
        word.parse()
            .map_err(|_| words.wrong(&format!("'{word}' is not a number from -32768 to 32767")))
    };
    let (dx, dy) = (counts()?, counts()?);
    use_mouse(words, MouseInput::Move { dx, dy })
}

fn use_mouse(words: &Arguments, input: MouseInput) -> Result<Command, Error> {
    if !words
        .debugger()
        .machine()
        .config()
        .slots
        .contains(&Some(CardKind::Mouse))
    {
        return Err(words.wrong("this machine has no mouse card"));
    }
    Ok(Command::Input(Input::Mouse(input)))
}

fn joystick(words: &mut Arguments) -> Result<Command, Error> {
    let x = words.within("X", 0..=255)? as u8;
    let y = words.within("Y", 0..=255)? as u8;
    Ok(Command::Input(Input::Joystick { x, y }))
}

fn screenshot(words: &mut Arguments) -> Result<Command, Error> {
    let usual = crate::monitor_for(words.debugger().machine().config()).look;
    write(
        Output::screenshot(words.last_choice(LOOKS).unwrap_or(usual)),
        words,
    )
}

fn record(words: &mut Arguments) -> Result<Command, Error> {
    if words.keyword("off") {
        return Ok(Command::Record(None));
    }
    Ok(Command::Record(Some(words.destination()?)))
}
