//! Answers as JSON, for scripts.

use dhr_applesoft::Variable;
use dhr_debugger::timeline::{Event, EventKind, Pass, Suspect, Timeline};
use dhr_debugger::{
    Author, Breakpoint, Call, Cost, Executed, Finding, Logged, SourceLine, Stop, Watched,
};
use dhr_machine::{Registers, Switch, Timing};
use serde_json::{Map, Value, json};

use super::text::{Describe, command_for};
use crate::reply::{Answer, Reply};

/// One object: the machine as the command left it, and whatever the reply adds.
pub fn json(answer: &Answer) -> Value {
    let mut object = moment(&answer.status.next);
    object["instructions"] = answer.status.instructions.into();
    let additions = match &answer.reply {
        Reply::Done | Reply::Registers | Reply::Heat(_) => return object,
        Reply::Started(_) | Reply::Message(_) | Reply::Saved(_) => {
            json!({ "output": answer.describe() })
        }
        Reply::Stopped(stop) => stopped(stop),
        Reply::Bytes { bytes, .. } | Reply::Patched { bytes, .. } => {
            json!({ "bytes": hex::encode_upper(bytes) })
        }
        Reply::Switches(switches) => {
            let states =
                Switch::ALL.map(|switch| (switch.name().into(), switches.get(switch).into()));
            json!({ "switches": Map::from_iter(states) })
        }
        Reply::Colour { number, .. } => json!({ "colour": number }),
        Reply::Text(lines) => json!({ "lines": lines }),
        Reply::Value(value) => json!({ "value": value }),
        Reply::Found(found) => json!({ "found": list(found, |(at, _)| at.to_string().into()) }),
        Reply::Labels(labels) => {
            json!({ "labels": list(labels, |(address, name)| json!({ "address": address, "name": name })) })
        }
        Reply::Watches(watches) => json!({ "watches": list(watches, watched) }),
        Reply::Laps(laps) => json!({ "laps": laps.times, "dropped": laps.dropped }),
        Reply::Profile { report, .. } => json!({
            "profile": list(&report.instructions, cost),
            "by_line": list(&report.lines, cost),
            "routines": list(&report.routines, cost),
            "subroutines": list(&report.subroutines, cost),
        }),
        Reply::Added(point) => json!({ "id": point.id }),
        Reply::Breakpoints(points) => json!({ "breakpoints": list(points, breakpoint) }),
        Reply::Calls(calls) => json!({ "calls": list(calls, call) }),
        Reply::Variables(variables) => json!({ "variables": list(variables, variable) }),
        Reply::Trace(trace) => json!({ "trace": list(trace, executed) }),
        Reply::Events(all) => events(all, answer.status.timing),
        Reply::Timeline(frames) => timeline(frames),
        Reply::History(span) => json!({ "history": { "first": span.start(), "last": span.end() } }),
        Reply::Who(found) => finding(found),
    };
    if let (Value::Object(object), Value::Object(additions)) = (&mut object, additions) {
        object.extend(additions);
    }
    object
}

fn list<T>(items: &[T], to_json: fn(&T) -> Value) -> Value {
    items.iter().map(to_json).collect()
}

pub fn logged_json(logged: &Logged) -> Value {
    json!({ "id": logged.id, "cycles": logged.cycles, "text": logged.text })
}

fn watched((number, watched): &(usize, Watched)) -> Value {
    let present = watched.samples.last().filter(|_| watched.shown.is_some());
    json!({
        "number": number,
        "expression": watched.expression.to_string(),
        "text": watched.shown,
        "value": present.map(|sample| sample.value),
    })
}

fn stopped(stop: &Stop) -> Value {
    let mut object = json!({ "stop": stop_name(stop) });
    if let Some(id) = stop.breakpoint() {
        object["id"] = id.into();
    }
    if let Stop::Watchpoint { access, .. } | Stop::UnwrittenRead { access, .. } = stop {
        object["access"] = json!({
            "address": access.at.to_string(),
            "pc": access.by.address(),
            "old": access.change.filter(|_| access.at.is_ram()).map(|(old, _)| old),
            "new": access.change.map(|(_, new)| new),
        });
    }
    object
}

fn stop_name(stop: &Stop) -> &'static str {
    match stop {
        Stop::Done | Stop::Paused => "done",
        Stop::Breakpoint(_) => "breakpoint",
        Stop::Watchpoint { .. } => "watchpoint",
        Stop::UndefinedOpcode { .. } => "undefined",
        Stop::UnwrittenRead { .. } => "unwritten",
        Stop::Brk => "brk",
        Stop::Returned => "returned",
        Stop::Limit(_) => "limit",
        Stop::MissingRom(_) | Stop::MissingProDos => "missing-rom",
        Stop::Start => "start",
    }
}

fn source(line: Option<&SourceLine>) -> Value {
    match line {
        Some(line) => json!({ "file": line.file().path.to_string_lossy(), "line": line.line() }),
        None => Value::Null,
    }
}

fn moment(executed: &Executed) -> Value {
    let Registers { pc, a, x, y, s, p } = executed.registers;
    json!({
        "cycles": executed.cycles,
        "pc": pc, "a": a, "x": x, "y": y, "s": s, "p": p,
        "source": source(executed.source.as_ref()),
    })
}

fn executed(executed: &Executed) -> Value {
    let mut object = moment(executed);
    object["instruction"] = if executed.is_interrupted {
        "interrupt".into()
    } else {
        executed.code.instruction.to_string().into()
    };
    object
}

fn events(events: &[Event], timing: Timing) -> Value {
    let event = |event: &Event| {
        let (kind, address) = match event.kind {
            EventKind::Read(address) => ("read", Some(address)),
            EventKind::Write(address) => ("write", Some(address)),
            EventKind::Interrupt { .. } => ("interrupt", None),
        };
        let beam = timing.beam_at(event.cycle);
        json!({
            "cycles": event.cycle, "line": beam.line, "column": beam.column,
            "pc": event.by.pc, "address": address, "kind": kind,
        })
    };
    json!({ "events": events.iter().map(event).collect::<Value>() })
}

fn timeline(timeline: &Timeline) -> Value {
    let pass = |pass: &Pass| {
        json!({
            "cycles": pass.cycles.start, "frames": pass.frames, "work": pass.work,
            "spare": pass.spare, "over": pass.over(), "late": pass.is_late,
        })
    };
    let suspect = |suspect: &Suspect| {
        json!({
            "kind": suspect.fault.name().to_lowercase(), "count": suspect.count,
            "pc": suspect.pc, "source": source(suspect.source.as_ref()),
            "cycles": suspect.latest.by.start,
        })
    };
    json!({
        "passes": timeline.passes.iter().map(pass).collect::<Value>(),
        "glitches": timeline.suspects.iter().map(suspect).collect::<Value>(),
    })
}

fn cost(cost: &Cost) -> Value {
    let mut object = json!({
        "pc": cost.address,
        "count": cost.count,
        "cycles": cost.cycles,
        "penalties": cost.penalties,
        "crossings": cost.crossings,
        "source": source(cost.source.as_ref()),
    });
    if !cost.name.is_empty() {
        object["name"] = cost.name.as_str().into();
    }
    object
}

fn call(call: &Call) -> Value {
    json!({
        "pc": call.from,
        "source": source(call.source.as_ref()),
        "routine": call.routine,
        "name": call.name,
        "interrupt": call.is_interrupt,
    })
}

fn variable(variable: &Variable) -> Value {
    let value = |value: &dhr_applesoft::Value| match value {
        dhr_applesoft::Value::Real(real) => json!(dhr_applesoft::Value::rounded(*real)),
        dhr_applesoft::Value::Integer(integer) => json!(integer),
        dhr_applesoft::Value::Text(text) => json!(text),
    };
    if variable.bounds.is_empty() {
        json!({ "name": variable.name, "value": value(&variable.values[0]) })
    } else {
        json!({ "name": variable.name, "bounds": variable.bounds, "values": list(&variable.values, value) })
    }
}

fn breakpoint(point: &Breakpoint) -> Value {
    json!({
        "id": point.id,
        "enabled": point.enabled,
        "command": command_for(point),
        "addresses": point.addresses,
        "can_fire": point.can_fire(),
        "hits": point.hit_count,
    })
}

fn finding(finding: &Finding) -> Value {
    match &finding.author {
        Author::Instruction(writer) => json!({
            "writer": {
                "pc": writer.instruction.registers.pc,
                "cycles": writer.instruction.cycles,
                "source": source(writer.instruction.source.as_ref()),
            },
            "change": { "old": writer.old, "new": writer.new, "caller": writer.caller.as_ref().map(call) },
        }),
        Author::Edit(cycle) => json!({ "writer": null, "edited": cycle }),
        Author::Nobody(_) => json!({ "writer": null }),
    }
}
