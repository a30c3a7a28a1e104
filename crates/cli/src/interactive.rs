//! The console at a terminal, with history and completion.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use anyhow::bail;
use dhr_debugger::Symbols;
use dhr_host::printable;
use dhr_session::{Command, console};
use rustyline::{
    CompletionType, Config, Context, Editor, Helper, Highlighter, Hinter, Validator,
    completion::Completer, error::ReadlineError, history::MemHistory,
};

use crate::driver::Driver;

/// How often a console that is waiting for a line looks for a signal.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Helper, Highlighter, Hinter, Validator)]
struct Words(Arc<Symbols>);

impl Completer for Words {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let (start, mut words) = console::complete(&line[..cursor], &self.0);
        words.retain(|word| printable(word) == *word);
        Ok((start, words))
    }
}

/// A mistake is reported and the console goes on. Ctrl-C stops a run; Ctrl-D or `quit` leaves.
pub fn run_console(driver: &mut Driver) -> anyhow::Result<()> {
    // Reading a line cannot be interrupted, so another thread does it.
    let (prompts, prompt_receiver) = mpsc::channel();
    let (line_sender, lines) = mpsc::channel();
    let config = Config::builder()
        .auto_add_history(true)
        .completion_type(CompletionType::List)
        .build();
    let editor = Editor::with_history(config, MemHistory::new())?;
    thread::spawn(move || read_lines(editor, &prompt_receiver, &line_sender));
    loop {
        driver.flush()?;
        prompts
            .send(Words(driver.runner.session.debugger.symbols().clone()))
            .ok();
        let line = loop {
            match lines.recv_timeout(SIGNAL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) if driver.signals.caught().is_some() => {
                    bail!("interrupted")
                }
                Err(RecvTimeoutError::Timeout) => {}
                received => break received?,
            }
        };
        let command = match line {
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
            driver.signals.forget_ctrl_c();
            if driver.signals.caught().is_some() {
                return Err(error);
            }
            driver.flush()?;
            eprintln!("{}", printable(&format!("{error:#}")));
        }
    }
}

/// Reads a line for each prompt.
fn read_lines(
    mut editor: Editor<Words, MemHistory>,
    prompts: &Receiver<Words>,
    lines: &Sender<rustyline::Result<String>>,
) {
    for words in prompts {
        editor.set_helper(Some(words));
        _ = lines.send(editor.readline("* "));
    }
}
