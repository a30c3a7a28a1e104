//! Replies as JSON, for scripts.

use dhr_machine::{Registers, Switch};
use serde_json::{Map, Value, json};

use crate::{Author, Breakpoint, Call, Cost, Debugger, Executed, Reply, SourceLine, Stop};

impl Debugger {
    /// One object: the machine as it is now, and whatever the reply adds.
    pub fn to_json(&self, reply: &Reply) -> Value {
        let machine = self.machine();
        let mut object = moment(
            machine.cycles(),
            machine.registers(),
            self.source().as_ref(),
        );
        object["instructions"] = machine.instructions().into();
        let mut add = |key: &str, value: Value| object[key] = value;
        match reply {
            Reply::Done | Reply::Busy | Reply::Registers => {}
            Reply::Started(text) | Reply::Message(text) => add("output", json!(text)),
            Reply::Stopped(stop) => {
                add("stop", stop.name().into());
                if let Stop::Breakpoint(id) | Stop::Watchpoint { id, .. } = stop {
                    add("id", json!(id));
                }
            }
            Reply::Bytes { bytes, .. } => add("bytes", hex::encode_upper(bytes).into()),
            Reply::Switches(switches) => {
                let states =
                    Switch::ALL.map(|switch| (switch.name().into(), switches.get(switch).into()));
                add("switches", Map::from_iter(states).into());
            }
            Reply::Colour { number, .. } => add("colour", json!(number)),
            Reply::Text(lines) => add("lines", json!(lines)),
            Reply::Laps(laps) => add("laps", json!(laps)),
            Reply::Profile { report, .. } => {
                add("profile", report.instructions.iter().map(cost).collect());
                let named = |routine: &Cost<String>| with(cost(routine), "name", json!(routine.of));
                add("routines", report.routines.iter().map(named).collect());
                add(
                    "subroutines",
                    report.subroutines.iter().map(named).collect(),
                );
            }
            Reply::Added(point) => add("id", point.id.into()),
            Reply::Breakpoints(points) => {
                add("breakpoints", points.iter().map(breakpoint).collect())
            }
            Reply::Calls(calls) => add("calls", calls.iter().map(call).collect()),
            Reply::Trace(trace) => add("trace", trace.iter().map(executed).collect()),
            Reply::History(span) => add(
                "history",
                json!({ "first": span.start(), "last": span.end() }),
            ),
            Reply::Who(finding) => match &finding.author {
                Author::Instruction(writer) => {
                    let instruction = &writer.instruction;
                    let (pc, source) = (
                        instruction.registers.pc,
                        source(instruction.source.as_ref()),
                    );
                    add(
                        "writer",
                        json!({ "pc": pc, "cycles": instruction.cycles, "source": source }),
                    );
                    add(
                        "change",
                        json!({ "old": writer.old, "new": writer.new, "caller": writer.caller.as_ref().map(call) }),
                    );
                }
                Author::Edit(cycle) => {
                    add("writer", Value::Null);
                    add("edited", json!(cycle));
                }
                Author::Nobody(_) => add("writer", Value::Null),
            },
        }
        object
    }
}

impl Stop {
    fn name(&self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Breakpoint(_) => "breakpoint",
            Self::Watchpoint { .. } => "watchpoint",
            Self::Brk => "brk",
            Self::Returned => "returned",
            Self::Limit(_) => "limit",
            Self::MissingRom(_) | Self::MissingProDos => "missing-rom",
            Self::Start => "start",
        }
    }
}

fn with(mut object: Value, key: &str, value: Value) -> Value {
    object[key] = value;
    object
}

fn source(line: Option<&SourceLine>) -> Value {
    json!(
        line.map(|line| json!({ "file": line.file().path.to_string_lossy(), "line": line.line() }))
    )
}

fn moment(
    cycles: u64,
    Registers { pc, a, x, y, s, p }: Registers,
    line: Option<&SourceLine>,
) -> Value {
    json!({ "cycles": cycles, "pc": pc, "a": a, "x": x, "y": y, "s": s, "p": p, "source": source(line) })
}

fn executed(executed: &Executed) -> Value {
    with(
        moment(
            executed.cycles,
            executed.registers,
            executed.source.as_ref(),
        ),
        "instruction",
        executed.instruction.to_string().into(),
    )
}

fn cost<T>(cost: &Cost<T>) -> Value {
    let Cost {
        address,
        count,
        cycles,
        penalties,
        crossings,
        ..
    } = cost;
    let source = source(cost.source.as_ref());
    json!({ "pc": address, "count": count, "cycles": cycles, "penalties": penalties, "crossings": crossings, "source": source })
}

fn call(call: &Call) -> Value {
    json!({ "pc": call.from, "source": source(call.source.as_ref()), "routine": call.routine, "name": call.name })
}

fn breakpoint(point: &Breakpoint) -> Value {
    json!({ "id": point.id, "enabled": point.enabled, "command": point.trigger.to_string(), "addresses": point.addresses })
}
