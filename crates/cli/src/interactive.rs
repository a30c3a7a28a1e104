//! The console at a terminal, with history and completion.

use dhr_debugger::{Command, Symbols};
use rustyline::{
    Context, Editor, Helper, Highlighter, Hinter, Validator, completion::Completer,
    error::ReadlineError, history::MemHistory,
};

use crate::driver::Driver;

#[derive(Helper, Highlighter, Hinter, Validator)]
struct Words(Symbols);

impl Completer for Words {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(dhr_debugger::complete(&line[..cursor], &self.0))
    }
}

/// A mistake is reported and the conversation goes on. Ctrl-C stops a run; Ctrl-D or `quit` leaves.
pub fn converse(driver: &mut Driver) -> anyhow::Result<()> {
    let config = rustyline::Config::builder()
        .auto_add_history(true)
        .completion_type(rustyline::CompletionType::List)
        .build();
    let mut editor = Editor::with_history(config, MemHistory::new())?;
    loop {
        driver.flush()?;
        editor.set_helper(Some(Words(driver.debugger.symbols().clone())));
        let command = match editor.readline("* ") {
            Ok(line) if ["quit", "exit"].contains(&line.trim().to_lowercase().as_str()) => {
                return Ok(());
            }
            Ok(text) if text.trim().contains(['\n', '\r']) => Command::Paste(text),
            Ok(line) => Command::Line(line),
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(error.into()),
        };
        if let Err(error) = driver.answer(command) {
            driver.flush()?;
            eprintln!("{error:#}");
        }
    }
}
