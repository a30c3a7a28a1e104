//! Lines that bring in other lines: `PUT` and `LUP`, and the nesting that they share with macros.

use dhr_program::Expansion;

use super::{Block, Context, Outcome, Pass, State};
use crate::{
    Conversion, expression, limits,
    line::{Fields, Syntax, split_list},
    operation::Operation,
    problem::Problem,
};

/// DOS 3.3 takes a slot, a drive and a volume after the name, as in `PART,S6,D2`.
fn file_name(operand: &str) -> Result<&str, Problem> {
    let operand = split_list(operand, Syntax::Arguments, ';')
        .next()
        .unwrap_or(operand);
    let mut parts = split_list(operand, Syntax::Arguments, ',');
    let name = parts.next().unwrap_or(operand).trim_matches(['"', '\'']);
    let is_drive = |part: &&str| {
        let number = part.strip_prefix(['S', 'D', 'V', 's', 'd', 'v']);
        number.is_some_and(|number| expression::number(number).is_some())
    };
    match parts.find(|part| !is_drive(part)) {
        _ if name.is_empty() => Err(Problem::NoOperand),
        Some(other) => Err(Problem::Unexpected(format!(",{other}"))),
        None => Ok(name),
    }
}

impl Pass<'_> {
    pub(super) fn put(&mut self, operand: &str) -> Outcome {
        let file = self
            .sources
            .open(file_name(operand)?, self.position.place.file)?;
        self.expand(self.whole_file(file), Context::default())
    }

    pub(super) fn put_binary(&mut self, operand: &str) -> Outcome {
        let bytes = self
            .sources
            .open_binary(file_name(operand)?, self.position.place.file)?;
        self.count_line(bytes.len())?;
        self.emit(&bytes, false)
    }

    pub(super) fn convert(&mut self, label: &str, operand: &str) -> Outcome {
        let conversion = Conversion::parse(label, operand)?;
        let file = self.sources.convert(conversion, self.position.place.file)?;
        self.expand(self.whole_file(file), Context::default())
    }

    pub(super) fn repeat(&mut self, operand: &str, rest: &mut Block, context: Context) -> Outcome {
        let body = Block {
            file: rest.file,
            lines: rest.lines.start..self.end_of_loop(rest)?,
        };
        // The closing line is left to be read once, for its label.
        rest.lines.start = body.lines.end;
        let turns = self.evaluate(operand).unwrap_or(0);
        if !(0..=limits::TURNS).contains(&turns) {
            return Err(Problem::BadCount(turns));
        }
        for turn in 0..turns as usize {
            if self.state != State::Running {
                break;
            }
            self.count_line(0)?;
            self.symbols.enter_turn(turns as usize);
            let outcome = self.nest(
                body.clone(),
                Context {
                    turn: Some(turn),
                    ..context
                },
            );
            self.symbols.leave();
            outcome?;
        }
        Ok(())
    }

    fn end_of_loop(&mut self, rest: &Block) -> Result<usize, Problem> {
        let (lines, mut open) = (self.sources.lines(rest.file).clone(), 1);
        for line in rest.lines.clone() {
            self.count_line(lines.get(line).len())?;
            match Operation::named(Fields::of(lines.get(line)).opcode) {
                Some(Operation::Loop) => open += 1,
                Some(Operation::LoopEnd) if open == 1 => return Ok(line),
                Some(Operation::LoopEnd) => open -= 1,
                _ => {}
            }
        }
        Err(Problem::Unmatched("this LUP", "--^"))
    }

    /// Assembles a file or a macro, noting the line that asked for it.
    pub(super) fn expand(&mut self, block: Block, context: Context) -> Outcome {
        let parent = self.position.expansion.replace(self.expansions.len());
        self.expansions.push(Expansion {
            place: self.position.place,
            parent,
        });
        let outcome = self.nest(block, context);
        self.position.expansion = parent;
        outcome
    }

    fn nest(&mut self, block: Block, context: Context) -> Outcome {
        if self.depth == limits::NESTING {
            return Err(Problem::TooDeep);
        }
        let place = self.position.place;
        self.depth += 1;
        self.block(block, context);
        self.depth -= 1;
        self.position.place = place;
        Ok(())
    }
}
