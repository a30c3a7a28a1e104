//! Finds errors while the user types, by assembling on another thread once the typing pauses. Nothing is loaded.

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{self, Receiver, TryRecvError},
    },
    thread,
};

use dhr_diskfile::ImageHost;
use dhr_merlin::{Diagnostic, Severity};
use dhr_program::SourceFile;

use super::syntax::Language;

const PAUSE_SECONDS: f64 = 0.4;

/// The text to assemble.
pub struct Sources {
    pub main: SourceFile,
    /// Unsaved text, which is used in place of its file's.
    pub edited: HashMap<PathBuf, Arc<str>>,
}

#[derive(Default)]
pub struct Checker {
    /// The revision of the latest edit.
    revision: u64,
    /// When to start, in egui's time.
    due: Option<f64>,
    running: Option<Receiver<Vec<Diagnostic>>>,
    /// Whether the check that is running is of the present text.
    is_current: bool,
}

impl Checker {
    /// Notes the latest revision of any file. True if it is new.
    pub fn is_new(&mut self, revision: u64) -> bool {
        let is_new = revision > self.revision;
        self.revision = self.revision.max(revision);
        is_new
    }

    pub fn schedule(&mut self, egui: &egui::Context) {
        self.due = Some(egui.input(|input| input.time) + PAUSE_SECONDS);
        self.is_current = false;
    }

    /// For when a real build has given its own answer.
    pub fn cancel(&mut self) {
        (self.due, self.is_current) = (None, false);
    }

    /// Starts a check if one is due, and returns the problems of one that has ended. Only one runs at a time.
    pub fn poll(
        &mut self,
        egui: &egui::Context,
        sources: impl FnOnce() -> Option<Sources>,
    ) -> Option<Vec<Diagnostic>> {
        if let Some(running) = &self.running {
            let result = running.try_recv();
            if result == Err(TryRecvError::Empty) {
                return None;
            }
            self.running = None;
            if self.is_current {
                return result.ok();
            }
        }
        let wait = self.due? - egui.input(|input| input.time);
        if wait > 0.0 {
            egui.request_repaint_after_secs(wait as f32);
            return None;
        }
        (self.due, self.is_current) = (None, true);
        let (sources, egui) = (sources()?, egui.clone());
        let (sender, receiver) = mpsc::channel();
        self.running = Some(receiver);
        _ = thread::Builder::new().stack_size(16 << 20).spawn(move || {
            _ = sender.send(problems(&sources));
            egui.request_repaint();
        });
        None
    }
}

fn problems(Sources { main, edited }: &Sources) -> Vec<Diagnostic> {
    if Language::of(&main.path, &main.text) == Language::Basic {
        return basic_problem(main).into_iter().collect();
    }
    match dhr_session::assemble(&ImageHost::default(), main, edited) {
        Ok(assembly) => assembly.warnings,
        Err(errors) => errors.iter().cloned().collect(),
    }
}

fn basic_problem(file: &SourceFile) -> Option<Diagnostic> {
    let mistake = dhr_applesoft::parse(&file.text).err()?;
    Some(Diagnostic {
        severity: Severity::Error,
        path: file.path.clone(),
        line: mistake.row,
        message: mistake.message,
        text: String::new(),
        chain: Vec::new(),
    })
}
