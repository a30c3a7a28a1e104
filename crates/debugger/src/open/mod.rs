//! Opening files: the one way in, whether they were named, dropped or rebuilt.

mod firmware;
mod install;
mod kind;
mod read;
mod reload;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use dhr_history::State;
use dhr_machine::{Roms, Switch};
use dhr_merlin::Diagnostic;
use dhr_program::SourceFile;
pub use kind::FileKind;
pub(crate) use read::Content;
pub use read::assemble_file;

use crate::{Debugger, Error, Reply};

#[derive(Clone, Debug)]
pub(crate) enum Request {
    File(PathBuf),
    Binary(PathBuf, u16),
    Demo(String),
    Paste(String),
    Source {
        main: SourceFile,
        edited: HashMap<PathBuf, Arc<str>>,
    },
    Symbols(PathBuf),
}

/// What some requests came to, each with the file that it came from, and the name of the last program among them.
#[derive(Default)]
struct Batch {
    contents: Vec<(Option<PathBuf>, Content)>,
    title: Option<String>,
}

/// What has been opened since the machine last started afresh.
pub(crate) struct Session {
    roms: Roms,
    requests: Vec<Request>,
    pub stamps: reload::Stamps,
    is_showing_demo: bool,
    pub title: Option<String>,
    pub main_source: Option<SourceFile>,
    pub diagnostics: Arc<[Diagnostic]>,
    /// The address and bytes of the program that was last assembled.
    pub output: Option<dhr_program::Program>,
}

impl Default for Session {
    fn default() -> Self {
        Self {
            roms: firmware::built_in(),
            requests: Vec::new(),
            stamps: reload::Stamps::default(),
            is_showing_demo: false,
            title: None,
            main_source: None,
            diagnostics: Arc::default(),
            output: None,
        }
    }
}

impl Session {
    pub fn initialised(&self) -> State {
        firmware::initialised(&self.roms)
    }

    fn note(&mut self, requests: Vec<Request>, title: Option<String>) {
        if title.is_some() {
            self.is_showing_demo = matches!(requests.last(), Some(Request::Demo(_)));
            self.title = title;
            self.stamps.broken = None;
        }
        self.requests.retain(|old| {
            old.path().is_none() || requests.iter().all(|new| new.path() != old.path())
        });
        self.requests.extend(requests);
    }

    fn forget_source(&mut self) {
        self.requests.retain(|request| match request {
            Request::File(path) => FileKind::of(path) != FileKind::Source,
            request => !matches!(request, Request::Demo(_) | Request::Source { .. }),
        });
    }

    pub fn has_own_disk_rom(&self) -> bool {
        self.roms.disk_ii == dhr_bundle::DISK_II_ROM
    }
}

impl Debugger {
    pub(crate) fn open(&mut self, requests: Vec<Request>) -> Result<Reply, Error> {
        self.open_all(requests, false)
    }

    /// Reads everything first, so that a bad file leaves the machine as it was.
    fn open_all(&mut self, requests: Vec<Request>, is_restart: bool) -> Result<Reply, Error> {
        self.flush_disks_now();
        let Batch { contents, title } = self.read_all(&requests)?;
        let any = |test: fn(&Content) -> bool| contents.iter().any(|(_, content)| test(content));
        if any(|content| matches!(content, Content::Disk { .. } | Content::Snapshot(_))) {
            self.save_disks()?;
        }

        // The window starts with a demo, and the user's own program should not inherit its memory or display mode.
        let follows_demo = title.is_some() && self.session.is_showing_demo;
        let afresh = is_restart || follows_demo && any(Content::stands_alone);
        if afresh
            && !contents
                .first()
                .is_some_and(|(_, content)| content.replaces_machine())
        {
            self.start_afresh(self.session.initialised());
        } else if follows_demo && !afresh {
            self.show_mode(&[Switch::Text]);
        }
        if afresh || any(Content::replaces_machine) {
            self.session.requests.clear();
            self.session.stamps = reload::Stamps::default();
            if title != self.session.title
                && !any(|content| matches!(content, Content::Snapshot(_)))
            {
                self.set_lap(None);
            }
        }
        self.session.note(requests, title);
        for (path, content) in &contents {
            self.session.stamps.watch(path.as_deref(), content);
        }
        Ok(self.install_all(contents.into_iter().map(|(_, content)| content)))
    }

    fn read_all(&mut self, requests: &[Request]) -> Result<Batch, Error> {
        let (mut batch, mut has_booted) = (Batch::default(), false);
        for request in requests {
            let mut content = self.read(request)?;
            if let Content::Disk { boots, .. } = &mut content {
                *boots = !std::mem::replace(&mut has_booted, true);
            }
            if content.is_program() {
                batch.title = Some(request.title());
            }
            let built_elsewhere = request
                .path()
                .filter(|_| matches!(content, Content::Binary { .. } | Content::Disk { .. }));
            batch.contents.push((request.path(), content));
            batch
                .contents
                .extend(built_elsewhere.and_then(|path| self.symbols_beside(&path)));
        }
        Ok(batch)
    }

    /// Reads one file, and keeps a source and its messages for the editor whether or not it built.
    fn read(&mut self, request: &Request) -> Result<Content, Error> {
        let mut main_source = None;
        let content = request.read(&mut main_source);
        if let Some(main) = main_source {
            self.session.diagnostics = match &content {
                Ok(Content::Source(assembly)) => assembly.warnings.as_slice().into(),
                Err(Error::Build(diagnostics)) => diagnostics.iter().cloned().collect(),
                _ => Arc::default(),
            };
            if content.is_err() {
                self.session
                    .stamps
                    .await_repair(request, &self.session.diagnostics);
            }
            self.session.main_source = Some(main);
        }
        content
    }

    /// The first symbol file with the same name that can be read. It was not asked for, so the others are passed over.
    fn symbols_beside(&mut self, path: &Path) -> Option<(Option<PathBuf>, Content)> {
        let sources = dhr_toolchains::named_like(path, FileKind::Source.extensions());
        for candidate in dhr_toolchains::beside(path).into_iter().chain(sources) {
            match read::read_symbols(&candidate) {
                Ok(program) => return Some((Some(candidate), Content::Symbols(program))),
                Err(error) if FileKind::of(&candidate) != FileKind::Source => {
                    self.notices.push(error.to_string())
                }
                Err(_) => {}
            }
        }
        None
    }

    pub(crate) fn restart(&mut self) -> Result<Reply, Error> {
        self.open_all(self.session.requests.clone(), true)
    }

    pub(crate) fn use_roms(&mut self, paths: &[PathBuf]) -> Result<Reply, Error> {
        let before = std::mem::replace(&mut self.session.roms, firmware::read(paths)?);
        self.restart().inspect_err(|_| self.session.roms = before)
    }
}

impl Request {
    fn title(&self) -> String {
        match self {
            Self::Demo(name) => name.clone(),
            Self::Paste(_) => "pasted dump".into(),
            Self::Source { main, .. } => crate::file_name(&main.path),
            _ => self
                .path()
                .as_deref()
                .map(crate::file_name)
                .unwrap_or_default(),
        }
    }
}

/// One file must have one name, however it was opened.
fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}
