//! Answers the editor's requests, and tells it when the machine stops or goes on.

use std::{collections::HashMap, io::Write, path, time::Instant};

use dhr_debugger::{Activity, Debugger, Goal, Language, Motion, Position, Stop, Trigger};
use dhr_session::{Answer, Command, Describe, Event, Reply, RequestId, Runner};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    Result,
    breakpoints::{Breakpoints, Group, Wanted, exception_filters, line_with_code},
    client::Client,
    framing::Incoming,
    memory,
    request::{AccessType, Header, Launch, LineBreakpoint, Request, Source},
    sources::{Sources, entry_ahead},
    variables,
};

/// The protocol needs a thread, and the machine has one CPU.
const THREAD: u32 = 1;
/// Our requests to the runner count up from here, clear of a window's.
const FIRST_ID: u64 = 1 << 62;

/// The runner must not run a program as soon as it is opened, because the editor first sets its breakpoints.
pub struct Adapter {
    client: Client,
    sources: Sources,
    breakpoints: Breakpoints,
    stage: Stage,
    stops_on_entry: bool,
    /// What the editor was last told.
    is_running: bool,
    /// The commands that the runner has yet to answer. A console line's answer is the response to its request.
    pending: HashMap<RequestId, Option<Header>>,
    next_id: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Empty,
    /// A program is open, and waits for the editor's breakpoints.
    Launched,
    Started,
}

/// What a request calls for, beyond its response.
enum Sequel {
    Nothing,
    /// Asks for the breakpoints.
    Configure,
    Start,
    Submit(Command),
    End,
}

impl Adapter {
    pub fn new(output: impl Write + Send + 'static) -> Self {
        Self {
            client: Client::new(Box::new(output)),
            sources: Sources::default(),
            breakpoints: Breakpoints::default(),
            stage: Stage::Empty,
            stops_on_entry: false,
            is_running: false,
            pending: HashMap::new(),
            next_id: FIRST_ID,
        }
    }

    /// Whether the editor has left.
    pub fn has_ended(&self) -> bool {
        self.client.is_gone
    }

    /// Tells the editor that there is nothing more to debug.
    pub fn end(&mut self) {
        if !self.client.is_gone {
            self.client.event("terminated", json!({}));
        }
        self.client.is_gone = true;
    }

    pub fn receive(&mut self, incoming: Incoming, runner: &mut Runner) {
        let message = match incoming {
            Incoming::Message(bytes) => serde_json::from_slice::<Value>(&bytes)
                .map_err(|error| format!("a message is not JSON: {error}")),
            Incoming::Malformed(why) => Err(why),
            Incoming::End => return self.client.is_gone = true,
        };
        let request = message.and_then(|message| match Header::deserialize(&message) {
            Ok(header) => Ok((Request::parse(&header, &message["arguments"]), header)),
            Err(error) => Err(format!("a message is not a request: {error}")),
        });
        match request {
            Ok((Ok(request), header)) => self.carry_out(request, header, runner),
            Ok((Err(why), header)) => self.client.respond(&header, Err(why.into())),
            Err(why) => self.client.respond(&Header::default(), Err(why.into())),
        }
    }

    /// Takes the runner's events, and gives them on for a window to show. Call it after each message and each poll.
    pub fn take_events(&mut self, runner: &mut Runner) -> Vec<Event> {
        let mut all = Vec::new();
        // Starting a program makes more events.
        while let events = runner.take_events()
            && !events.is_empty()
        {
            events.iter().for_each(|event| self.report(event, runner));
            all.extend(events);
        }
        let is_moving = !matches!(runner.session.debugger.activity(), Activity::Stopped(_));
        if is_moving && !self.is_running && self.stage == Stage::Started {
            self.is_running = true;
            self.client
                .event("continued", json!({ "threadId": THREAD }));
        }
        all
    }

    fn carry_out(&mut self, request: Request, header: Header, runner: &mut Runner) {
        if let Request::Evaluate {
            expression,
            context: Some(context),
        } = &request
            && context == "repl"
        {
            return self.submit(Command::Line(expression.clone()), Some(header), runner);
        }
        let sequel = sequel_of(&request, &runner.session.debugger);
        let result = self.answer(request, runner);
        let has_failed = result.is_err();
        self.client.respond(&header, result);
        match sequel {
            Sequel::End => self.client.is_gone = true,
            _ if has_failed => {}
            Sequel::Nothing => {}
            Sequel::Configure => self.client.event("initialized", json!({})),
            Sequel::Start => self.start(runner),
            Sequel::Submit(command) => {
                self.is_running = true;
                self.submit(command, None, runner);
            }
        }
    }

    /// The body of a request's response.
    fn answer(&mut self, request: Request, runner: &mut Runner) -> Result<Value> {
        let debugger = &runner.session.debugger;
        let symbols = debugger.symbols().clone();
        let wanted = |trigger: Result<Trigger>, options| Wanted {
            trigger,
            options,
            line: None,
        };
        Ok(match request {
            Request::Initialize {
                lines_start_at1,
                columns_start_at1,
            } => {
                self.sources.first_line = lines_start_at1.unwrap_or(true).into();
                self.sources.first_column = columns_start_at1.unwrap_or(true).into();
                capabilities()
            }
            Request::Launch(launch) => self.launch(launch, runner)?,
            Request::Disconnect {} => runner.finish(Command::SaveAll).map(|_| json!({}))?,
            Request::SetExceptionBreakpoints { filters } => {
                self.breakpoints.set_exceptions(&filters, runner)
            }
            _ if self.stage == Stage::Empty => return Err("no program has been launched".into()),

            Request::SetBreakpoints {
                source,
                breakpoints,
            } => self.set_lines(&source, breakpoints, runner)?,
            Request::SetFunctionBreakpoints { breakpoints } => {
                let at = |name: &str| Ok(Trigger::Execute(symbols.position(name)?));
                let all = (breakpoints.into_iter()).map(|one| wanted(at(&one.name), one.options));
                (self.breakpoints).replace(Group::Functions, all.collect(), runner)
            }
            Request::SetInstructionBreakpoints { breakpoints } => {
                let all = breakpoints.into_iter().map(|one| {
                    let position = memory::address_of(&one.at, &symbols).map(Position::Address);
                    wanted(position.map(Trigger::Execute), one.options)
                });
                (self.breakpoints).replace(Group::Instructions, all.collect(), runner)
            }
            Request::DataBreakpointInfo { name } => {
                let region = symbols.region(&name)?;
                json!({
                    "dataId": name,
                    "description": format!("{name} at {region}"),
                    "accessTypes": ["write", "read"],
                })
            }
            Request::SetDataBreakpoints { breakpoints } => {
                let all = breakpoints.into_iter().map(|one| {
                    let trigger = symbols.region(&one.data_id).map(match one.access_type {
                        Some(AccessType::Read) => Trigger::Read,
                        Some(AccessType::Write) | None => Trigger::Write,
                    });
                    wanted(trigger.map_err(Into::into), one.options)
                });
                (self.breakpoints).replace(Group::Data, all.collect(), runner)
            }

            Request::Threads {} => json!({ "threads": [{ "id": THREAD, "name": "65C02" }] }),
            Request::StackTrace {
                start_frame,
                levels,
            } => {
                let frames = self.sources.stack(debugger);
                json!({
                    "totalFrames": frames.len(),
                    "stackFrames": page(frames, start_frame, levels),
                })
            }
            Request::Source { source_reference } => {
                json!({ "content": &*self.sources.served(source_reference)?.text })
            }
            Request::Scopes {} => variables::scopes(debugger),
            Request::Variables {
                variables_reference,
                start,
                count,
            } => {
                let all = variables::list(variables_reference, debugger)?;
                json!({ "variables": page(all, start, count) })
            }
            Request::SetVariable {
                variables_reference,
                name,
                value,
            } => variables::set(variables_reference, &name, &value, runner)?,
            Request::Evaluate {
                expression,
                context,
            } => variables::evaluate(&expression, context.as_deref() == Some("hover"), debugger)?,
            Request::ReadMemory { at, count } => memory::read(&at, count, debugger)?,
            Request::WriteMemory { at, data } => memory::write(&at, &data, runner)?,
            Request::Disassemble {
                at,
                instruction_offset,
                instruction_count,
            } => {
                let skip = instruction_offset.unwrap_or(0);
                memory::disassemble(&at, skip, instruction_count, debugger, &mut self.sources)?
            }
            // The rest have only a sequel.
            _ => json!({}),
        })
    }

    fn launch(&mut self, launch: Launch, runner: &mut Runner) -> Result<Value> {
        let files = [launch.program].into_iter().chain(launch.files);
        let files = files.map(path::absolute).collect::<std::io::Result<_>>()?;
        let roms = (!launch.roms.is_empty()).then_some(Command::Roms(launch.roms));
        if let Some(roms) = roms {
            runner.finish(roms)?;
        }
        if launch.prodos.is_some() {
            runner.finish(Command::ProDos(launch.prodos))?;
        }
        let opened = runner.finish(Command::Open(files))?;
        if let Some(symbols) = launch.symbols {
            runner.finish(Command::Symbols(path::absolute(symbols)?))?;
        }
        self.client.print(&opened.describe());
        (self.stage, self.stops_on_entry) = (Stage::Launched, launch.stop_on_entry);
        Ok(json!({}))
    }

    fn set_lines(
        &mut self,
        source: &Source,
        breakpoints: Vec<LineBreakpoint>,
        runner: &mut Runner,
    ) -> Result<Value> {
        let symbols = runner.session.debugger.symbols();
        let path = self.sources.path_of(source, symbols)?;
        let all = breakpoints.into_iter().map(|one| {
            let line = self.sources.line_from_editor(one.line);
            let shown = line_with_code(symbols, &path, line);
            let path = path.clone();
            Wanted {
                trigger: Ok(Trigger::Execute(Position::Line { path, line })),
                options: one.options,
                line: Some(self.sources.line_for_editor(shown)),
            }
        });
        let all = all.collect();
        Ok(self.breakpoints.replace(Group::Lines(path), all, runner))
    }

    /// For a program that is at its first instruction.
    fn start(&mut self, runner: &mut Runner) {
        self.stage = Stage::Started;
        let debugger = &runner.session.debugger;
        let goal = if !self.stops_on_entry {
            to_the_end(debugger, true)
        } else if let Some(position) = entry_ahead(debugger) {
            Goal::Until {
                position,
                arrivals: 1,
            }
        } else {
            return self.stopped("entry", None, None);
        };
        self.submit(Command::run(goal), None, runner);
    }

    fn submit(&mut self, command: Command, request: Option<Header>, runner: &mut Runner) {
        let id = RequestId(self.next_id);
        self.next_id += 1;
        self.pending.insert(id, request);
        runner.submit(id, command, Instant::now());
    }

    fn report(&mut self, event: &Event, runner: &mut Runner) {
        let (id, result) = match event {
            Event::Notice(notice) => return self.client.print(&notice.describe()),
            Event::Cancelled(id) => (Some(*id), None),
            Event::Answered { id, result } => (*id, Some(result)),
        };
        match (id.and_then(|id| self.pending.remove(&id)), result) {
            (Some(Some(request)), result) => {
                let text = match result {
                    Some(Ok(answer)) => Ok(answer.describe()),
                    Some(Err(error)) => Err(error.to_string().into()),
                    None => Ok(String::new()),
                };
                let body = text.map(|text| json!({ "result": text, "variablesReference": 0 }));
                self.client.respond(&request, body);
            }
            // The editor has been told that this went well, and waits for a stop.
            (Some(None), Some(Err(error))) => {
                self.client.print(&error.to_string());
                self.is_running = false;
                if matches!(runner.session.debugger.activity(), Activity::Stopped(_)) {
                    self.stopped("step", None, None);
                }
            }
            _ => {}
        }
        if let (Some(Ok(answer)), Stage::Started) = (result, self.stage) {
            self.follow(answer, runner);
        }
    }

    /// Keeps the editor up with the machine, whoever moved it.
    fn follow(&mut self, answer: &Answer, runner: &mut Runner) {
        match &answer.reply {
            Reply::Started(_) => self.start(runner),
            Reply::Stopped(Stop::Done) | Reply::Who(_) => self.stopped("step", None, None),
            Reply::Stopped(Stop::Paused) => self.stopped("pause", None, None),
            Reply::Stopped(Stop::Breakpoint(id)) => self.stopped("breakpoint", Some(*id), None),
            Reply::Stopped(stop) => {
                let (reason, id) = match stop {
                    Stop::Watchpoint { id, .. } => ("data breakpoint", Some(*id)),
                    Stop::Start => ("entry", None),
                    Stop::Returned => ("step", None),
                    _ => ("exception", stop.breakpoint()),
                };
                let text = stop.describe();
                self.client.print(&text);
                self.stopped(reason, id, Some(&text));
            }
            _ => {}
        }
    }

    fn stopped(&mut self, reason: &str, breakpoint: Option<u32>, text: Option<&str>) {
        self.is_running = false;
        let body = json!({
            "reason": reason,
            "description": text,
            "threadId": THREAD,
            "allThreadsStopped": true,
            "hitBreakpointIds": breakpoint.map(|id| [id]),
        });
        self.client.event("stopped", body);
    }
}

/// The editor is told when a BASIC program ends, as it is when a routine returns.
fn to_the_end(debugger: &Debugger, from_start: bool) -> Goal {
    if debugger.language() == Language::Basic && debugger.debuggee().stops_at_brk {
        Goal::EndOfBasic { from_start }
    } else if from_start {
        Goal::FromStart
    } else {
        Goal::Forever
    }
}

fn sequel_of(request: &Request, debugger: &Debugger) -> Sequel {
    let motion = match request {
        Request::Launch(_) => return Sequel::Configure,
        Request::ConfigurationDone {} => return Sequel::Start,
        Request::Disconnect {} => return Sequel::End,
        Request::Restart {} => return Sequel::Submit(Command::Restart),
        Request::Pause {} => return Sequel::Submit(Command::Pause),
        Request::Continue {} => Motion::Run(to_the_end(debugger, false)),
        Request::ReverseContinue {} => Motion::Rewind,
        Request::Next(step) if step.is_by_instruction() => Motion::Run(Goal::Over),
        Request::Next(_) => Motion::Run(Goal::Line { into: false }),
        Request::StepIn(step) if step.is_by_instruction() => Motion::Run(Goal::Steps(1)),
        Request::StepIn(_) => Motion::Run(Goal::Line { into: true }),
        Request::StepOut {} => Motion::Run(Goal::Out),
        Request::StepBack(step) if step.is_by_instruction() => Motion::BackOver,
        // A program that has ended was itself a call, which is not to be stepped over.
        Request::StepBack(_) => Motion::BackLine {
            into: debugger.activity() == Activity::Stopped(Stop::Returned),
        },
        _ => return Sequel::Nothing,
    };
    Sequel::Submit(Command::Move(motion))
}

fn capabilities() -> Value {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsHitConditionalBreakpoints": true,
        "supportsLogPoints": true,
        "exceptionBreakpointFilters": exception_filters(),
        "supportsFunctionBreakpoints": true,
        "supportsInstructionBreakpoints": true,
        "supportsDataBreakpoints": true,
        "supportsStepBack": true,
        "supportsSteppingGranularity": true,
        "supportsRestartRequest": true,
        "supportsEvaluateForHovers": true,
        "supportsSetVariable": true,
        "supportsReadMemoryRequest": true,
        "supportsWriteMemoryRequest": true,
        "supportsDisassembleRequest": true,
    })
}

/// A count of 0 means all.
fn page(items: Vec<Value>, start: Option<usize>, count: Option<usize>) -> Vec<Value> {
    let count = count.filter(|&count| count > 0).unwrap_or(usize::MAX);
    let rest = items.into_iter().skip(start.unwrap_or(0));
    rest.take(count).collect()
}
