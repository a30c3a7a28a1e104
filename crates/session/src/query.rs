//! Answering the questions that change nothing.

use dhr_debugger::{Debugger, Expression, Register, Term, basic};
use dhr_machine::Location;

use crate::{
    command::Query,
    console,
    error::{Error, refuse},
    reply::Reply,
};
use dhr_debugger::timeline::{self, Heat, Timeline};

const LONGEST_TRACE: usize = 100_000;

pub(crate) fn answer(query: Query, debugger: &mut Debugger) -> Result<Reply, Error> {
    let machine = debugger.machine();
    Ok(match query {
        Query::Registers => Reply::Registers,
        Query::Bytes(region) => Reply::Bytes {
            address: region.start.offset,
            bytes: region.peek(machine),
        },
        Query::Switches => Reply::Switches(machine.switches()),
        Query::Pixel(pixel) => {
            let number = pixel.value(|at| machine.peek_at(at));
            Reply::Colour {
                number,
                name: pixel.describe(number),
            }
        }
        Query::Text => Reply::Text(machine.text().into()),
        Query::Laps => Reply::Laps(debugger.laps()),
        Query::Profile(rows) => match debugger.profile() {
            Some(report) => Reply::Profile { report, rows },
            None => refuse!("nothing has been profiled: say 'profile on' before running"),
        },
        Query::Breakpoints => Reply::Breakpoints(debugger.breakpoints().listed(machine.cycles())),
        Query::Variables(name) => variables(name.as_deref(), debugger)?,
        Query::Calls => Reply::Calls(debugger.calls()),
        Query::Trace(count) if count > LONGEST_TRACE => {
            refuse!(
                "a trace can have at most {LONGEST_TRACE} instructions, unless it goes to a file"
            )
        }
        Query::Trace(count) => Reply::Trace(debugger.trace(count)),
        Query::Events => match timeline::last_frames_events(debugger) {
            Some(events) => Reply::Events(events),
            None => refuse!("no whole frame has run yet"),
        },
        Query::Timeline(frames) => Reply::Timeline(Timeline::of(debugger, frames).into()),
        Query::Heat(frames) => Reply::Heat(Heat::of(debugger, frames).into()),
        Query::History => Reply::History(debugger.history().span()),
        Query::Value(expression) => Reply::Value(expression.value(machine)),
        Query::Find(pattern) => {
            let named = |at: Location| {
                (
                    at,
                    debugger
                        .symbols()
                        .name_of(at.address(), false)
                        .filter(|_| at.address() < 0xC000),
                )
            };
            Reply::Found(pattern.find(machine).into_iter().map(named).collect())
        }
        Query::Labels => {
            let labels = debugger.symbols().labels().iter();
            Reply::Labels(
                labels
                    .map(|(address, name)| (address, name.into()))
                    .collect(),
            )
        }
        Query::Watches => Reply::Watches((1..).zip(debugger.watches()).collect()),
        Query::Expect(condition) => expect(&condition, debugger)?,
        Query::Help(topic) => Reply::Message(console::help(topic.as_deref())?),
    })
}

fn variables(name: Option<&str>, debugger: &Debugger) -> Result<Reply, Error> {
    let mut variables = dhr_applesoft::variables(&basic::memory(debugger.machine()));
    if let Some(name) = name {
        variables.retain(|variable| variable.is_called(name));
        if variables.is_empty() {
            refuse!("BASIC has no variable called {name}");
        }
    }
    Ok(Reply::Variables(variables))
}

fn expect(condition: &Expression, debugger: &Debugger) -> Result<Reply, Error> {
    let machine = debugger.machine();
    // A test that says where PC should be may well be expecting the BRK.
    if debugger.has_call_crashed() && !condition.uses(Register::Pc) {
        refuse!(
            "the call did not return: it stopped before a BRK at ${:04X}",
            machine.registers().pc
        );
    }
    if condition.holds(machine) {
        return Ok(Reply::Done);
    }
    let describe = |Term {
                        word,
                        value,
                        is_hex,
                    }| {
        if is_hex {
            format!("{word} = ${value:02X}")
        } else {
            format!("{word} = {value}")
        }
    };
    let terms: Vec<_> = condition.terms(machine).into_iter().map(describe).collect();
    if terms.is_empty() {
        refuse!("expected {condition}, which does not hold");
    }
    refuse!("expected {condition}, but found {}", terms.join(", "))
}
