//! One pass over the source, line by line.

mod conditions;
mod context;
mod directives;
mod expansion;
mod instruction;
mod macros;
mod memory;
mod operands;

use std::mem;

use dhr_program::{Expansion, Place, Program, SymbolKind};

use self::context::Context;
use crate::{
    assembly::{Assembly, ListedLine},
    conditions::Conditions,
    diagnostic::{self, Diagnostics, Finding, Position, Severity},
    dialect,
    layout::Planner,
    limits,
    line::{Fields, is_label},
    macros::Macros,
    operation::Operation,
    output::Output,
    problem::Problem,
    sources::{Block, Sources},
    symbols::{Definition, Symbols, Value},
};

type Outcome = Result<(), Problem>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Running,
    /// By `END`.
    Ended,
    /// By a limit.
    Abandoned,
}

/// How much source a pass has read, with macros and loops written out.
#[derive(Clone, Copy, Default)]
struct SourceRead {
    lines: usize,
    size: usize,
}

/// A `SAV` or `DSK` that follows some output.
#[derive(Clone, Copy)]
struct Save {
    position: Position,
    bytes_before: usize,
}

pub struct Pass<'a> {
    number: usize,
    state: State,
    sources: Sources<'a>,
    symbols: Symbols,
    macros: Macros,
    conditions: Conditions,
    output: Output,
    planner: Planner,
    position: Position,
    depth: usize,
    read: SourceRead,
    first_save: Option<Save>,
    expansions: Vec<Expansion>,
    listed: Vec<ListedLine>,
    findings: Vec<Finding>,
}

impl<'a> Pass<'a> {
    pub fn first(sources: Sources<'a>) -> Self {
        Self {
            number: 1,
            state: State::Running,
            sources,
            symbols: Symbols::default(),
            macros: Macros::default(),
            conditions: Conditions::default(),
            output: Output::new(),
            planner: Planner::default(),
            position: Position {
                place: Place { file: 0, line: 1 },
                expansion: None,
            },
            depth: 0,
            read: SourceRead::default(),
            first_save: None,
            expansions: Vec::new(),
            listed: Vec::new(),
            findings: Vec::new(),
        }
    }

    pub fn next(self) -> Self {
        let Self {
            number,
            sources,
            symbols,
            macros,
            ..
        } = self;
        Self {
            number: number + 1,
            symbols: symbols.for_next_pass(),
            macros,
            ..Self::first(sources)
        }
    }

    /// Assembles the whole source, and says whether it may have used a value that was not final.
    pub fn run_needs_another(&mut self) -> bool {
        self.block(self.whole_file(0), Context::default());
        let is_settled = self.number > 1 && self.symbols.unsettled().is_none();
        !is_settled && self.state != State::Abandoned && self.may_have_another_pass()
    }

    /// An equate that uses a later equate needs one more pass. Small sources are allowed more
    /// passes than large ones.
    fn may_have_another_pass(&self) -> bool {
        let SourceRead { lines, size } = self.read;
        let share =
            (limits::EXPANDED_LINES / lines.max(1)).min(limits::EXPANDED_SIZE / size.max(1));
        self.number < share.clamp(*limits::PASSES.start(), *limits::PASSES.end())
    }

    pub fn finish(mut self) -> Result<Assembly, Diagnostics> {
        self.end_dummy();
        let origin = self.output.origin();
        let (planner, size) = (mem::take(&mut self.planner), self.output.bytes.len());
        let layout = planner.finish(origin, size, &mut self.findings);
        self.review();
        let program = Program {
            files: self.sources.files.clone(),
            symbols: self.symbols.exported,
            spans: self.output.spans,
            expansions: self.expansions,
            bytes: self.output.bytes,
            layout,
        };
        let diagnostics = diagnostic::explain(&self.findings, &program, |place| {
            self.sources.text_of(place)
        });
        if diagnostics.error_count() > 0 {
            return Err(diagnostics);
        }
        Ok(Assembly {
            inputs: self.sources.inputs(),
            program,
            origin,
            warnings: diagnostics.into_iter().collect(),
            lines: self.listed,
        })
    }

    /// Adds what can only be seen at the end.
    fn review(&mut self) {
        if self.state == State::Abandoned {
            return self.findings.retain(|finding| finding.problem.is_fatal());
        }
        if let Some(position) = self
            .conditions
            .unclosed()
            .filter(|_| self.state == State::Running)
        {
            let severity = if self.conditions.is_active() {
                Severity::Warning
            } else {
                Severity::Error
            };
            self.note(
                severity,
                position,
                Problem::Unmatched("this DO or IF", "FIN"),
            );
        }
        if let Some(Save {
            position,
            bytes_before,
        }) = self.first_save
            && bytes_before < self.output.bytes.len()
        {
            self.note(Severity::Warning, position, Problem::SecondFile);
        }
        if let Some((place, name)) = self.symbols.unsettled() {
            self.note(
                Severity::Error,
                Position {
                    place,
                    expansion: None,
                },
                Problem::Unsettled(name.into()),
            );
        }
        let is_doubtful = !self.output.has_origin()
            || self
                .findings
                .iter()
                .any(|found| found.severity == Severity::Error);
        if is_doubtful
            && let Some((line, dialect)) = dialect::first_foreign_line(&self.sources.files[0].text)
        {
            self.findings.clear();
            let position = Position {
                place: Place { file: 0, line },
                expansion: None,
            };
            self.note(Severity::Error, position, Problem::Foreign(dialect));
        }
    }

    fn whole_file(&self, file: usize) -> Block {
        Block {
            file,
            lines: self.sources.lines(file).numbers(),
        }
    }

    fn block(&mut self, mut rest: Block, context: Context) {
        let lines = self.sources.lines(rest.file).clone();
        while self.state == State::Running
            && let Some(line) = rest.lines.next()
        {
            self.position.place = Place {
                file: rest.file,
                line,
            };
            let outcome = self.line(lines.get(line), &mut rest, context);
            self.check(outcome);
        }
    }

    /// `rest` is what follows the line, from which `MAC` and `LUP` take their bodies.
    fn line(&mut self, written: &str, rest: &mut Block, context: Context) -> Outcome {
        let expanded = context.substitute(written)?;
        let text = expanded.as_deref().unwrap_or(written);
        self.count_line(text.len())?;
        let fields = Fields::of(text);
        let operation = Operation::named(fields.opcode);
        let was_active = self.conditions.is_active();
        if was_active || matches!(operation, Some(Operation::Else | Operation::Fin)) {
            let (place, expanded) = (self.position.place, expanded.as_deref().map(Box::from));
            self.listed.push(ListedLine {
                place,
                expanded,
                value: None,
                span: None,
            });
        }
        match operation {
            Some(Operation::Macro) => return self.define_macro(fields.label, rest, context),
            Some(
                operation @ (Operation::Do | Operation::If | Operation::Else | Operation::Fin),
            ) => {
                self.condition(operation, fields);
                if was_active || self.conditions.is_active() {
                    self.define_here(fields.label);
                }
                return Ok(());
            }
            _ if !was_active => return Ok(()),
            Some(Operation::Equate | Operation::Keyboard | Operation::Origin | Operation::Part) => {
            }
            _ => self.define_here(fields.label),
        }
        if let Some(body) = self.macros.find(fields.opcode, operation) {
            return self.use_macro(fields, body);
        }
        match operation {
            Some(operation) => self.perform(operation, fields, rest, context),
            None => self.unknown_operation(fields),
        }
    }

    fn unknown_operation(&mut self, Fields { label, opcode, .. }: Fields) -> Outcome {
        match Operation::named(label) {
            Some(_) if !opcode.is_empty() => return Err(Problem::NotIndented(label.into())),
            None if !opcode.is_empty() => return Err(Problem::UnknownOperation(opcode.into())),
            Some(Operation::Instruction {
                absolute: false, ..
            }) => self.warn(Problem::NotIndented(label.into())),
            _ => {}
        }
        Ok(())
    }

    /// Counts a line of this many bytes against the limits.
    fn count_line(&mut self, bytes: usize) -> Outcome {
        let SourceRead { lines, size } = &mut self.read;
        (*lines, *size) = (*lines + 1, *size + bytes);
        if *lines > limits::EXPANDED_LINES || *size > limits::EXPANDED_SIZE {
            Err(Problem::TooMuchSource)
        } else {
            Ok(())
        }
    }

    fn define_here(&mut self, label: &str) {
        self.planner.label(label);
        self.define(label, Some(self.output.address), SymbolKind::Label);
    }

    fn define(&mut self, label: &str, value: Value, kind: SymbolKind) {
        if label.is_empty() {
            return;
        }
        if !is_label(label) {
            return self.fail(Problem::BadLabel(label.into()));
        }
        if label.len() > limits::LABEL_LENGTH {
            return self.fail(Problem::LongLabel);
        }
        if let Err(first) = self.symbols.define(
            label,
            Definition {
                value,
                place: self.position.place,
            },
            kind,
        ) {
            let file = self.sources.files[first.file]
                .path
                .file_name()
                .unwrap_or_default();
            self.fail(Problem::Duplicate {
                name: label.into(),
                first: format!("{}:{}", file.display(), first.line),
            });
        }
        if let Some(line) = self.listed.last_mut() {
            line.value = value.map(|value| value as u16);
        }
    }

    fn emit(&mut self, bytes: &[u8], is_code: bool) -> Outcome {
        self.list_next_span();
        self.output.emit(bytes, is_code, self.position)
    }

    fn list_next_span(&mut self) {
        if let Some(line) = self.listed.last_mut() {
            line.span = Some(self.output.spans.len());
        }
    }

    fn check(&mut self, outcome: Outcome) {
        outcome.unwrap_or_else(|problem| self.fail(problem));
    }

    fn fail(&mut self, problem: Problem) {
        if problem.is_fatal() {
            self.state = State::Abandoned;
        }
        if problem != Problem::Inherited {
            self.note(Severity::Error, self.position, problem);
        }
    }

    fn warn(&mut self, problem: Problem) {
        self.note(Severity::Warning, self.position, problem);
    }

    fn note(&mut self, severity: Severity, position: Position, problem: Problem) {
        let is_repeat = self
            .findings
            .last()
            .is_some_and(|last| (last.severity, last.position) == (severity, position));
        if !is_repeat || problem.is_fatal() {
            self.findings.push(Finding {
                severity,
                position,
                problem,
            });
        }
    }
}
