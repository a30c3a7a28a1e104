//! What has been opened since the machine last started afresh, how its build went, and the files that it came from.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use dhr_diskfile::ImageHost;
use dhr_host::{Host, Stamps};
use dhr_merlin::{Assembly, Diagnostic, Diagnostics, Severity};
use dhr_prodos::needs;
use dhr_program::{Block, SourceFile};
use dhr_toolchains::{Build, BuildMessage};

use super::{
    content::Content,
    read::Reader,
    request::{Request, absolute},
};
use crate::{drives::Drives, error::Error, prodos, reply::Notices};

pub(crate) struct Project {
    host: Arc<dyn Host>,
    requests: Vec<Request>,
    /// The files that were read, but for the disks, which the drives keep track of.
    stamps: Stamps,
    /// A source that did not build, and is tried again when one of its files changes.
    broken: Option<Request>,
    pub is_demo: bool,
    pub title: Option<String>,
    pub main_source: Option<SourceFile>,
    pub diagnostics: Arc<[Diagnostic]>,
    /// The last build that succeeded, while it is in memory.
    pub assembly: Option<Arc<Assembly>>,
}

/// What the requests of one command came to.
#[derive(Default)]
pub(crate) struct Batch {
    pub contents: Vec<Content>,
    /// The name of the last program among them.
    pub title: Option<String>,
    requests: Vec<Request>,
    stamps: Stamps,
}

impl Batch {
    /// Puts the start of ProDOS before the rest, and gives it the disks. If ProDOS would be in the program's way, or
    /// something else replaces the machine, nothing changes.
    pub fn start_under_prodos(&mut self, program: PathBuf, notices: &mut Notices) {
        let mut needs_basic_system = program.is_dir();
        for content in &self.contents {
            let blocks = match content {
                Content::Source(assembly) => assembly.program.blocks(),
                Content::Binary { address, bytes } => vec![Block::main(*address, bytes)],
                Content::Reboot { .. } | Content::Snapshot(_) => return,
                _ => Vec::new(),
            };
            // The loader of a program's own disk lies where ProDOS does.
            if blocks.len() > 1 {
                if blocks.iter().any(|block| needs::calls_prodos(block.bytes)) {
                    notices.warn("a program of several parts has a disk of its own, so it starts without ProDOS");
                }
                return;
            }
            if !blocks.iter().all(needs::fits_under_prodos) {
                return notices
                    .warn("the program needs ProDOS's memory, so it starts without ProDOS");
            }
            needs_basic_system |=
                matches!(content, Content::Basic(_)) || blocks.iter().any(needs::basic_system);
        }
        let named = self
            .contents
            .extract_if(.., |content| matches!(content, Content::Disk(_, None)));
        let mut disks = Vec::new();
        for content in named {
            if let Content::Disk(disk, _) = content {
                disks.push(*disk);
            }
        }
        self.title.get_or_insert_with(|| self.requests[0].title());
        // Disks that were read again go back into their drives first.
        self.contents
            .sort_by_key(|content| !matches!(content, Content::Disk(..)));
        let place = self
            .contents
            .partition_point(|content| matches!(content, Content::Disk(..)));
        self.contents.insert(
            place,
            Content::ProDos(prodos::Start {
                program,
                disks,
                needs_basic_system,
            }),
        );
    }
}

impl Project {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self {
            host,
            requests: Vec::new(),
            stamps: Stamps::default(),
            broken: None,
            is_demo: false,
            title: None,
            main_source: None,
            diagnostics: Arc::default(),
            assembly: None,
        }
    }

    pub fn requests(&self) -> &[Request] {
        &self.requests
    }

    pub fn program(&self) -> Option<PathBuf> {
        let first = || self.requests.iter().find_map(Request::path).map(absolute);
        Request::program_among(&self.requests).or_else(first)
    }

    /// Reads every request. A source and its messages are kept for the editor, whether or not it builds.
    pub fn read(
        &mut self,
        requests: Vec<Request>,
        boots_disk: bool,
        drives: &Drives,
        notices: &mut Notices,
    ) -> Result<Batch, Error> {
        let host = self.host.clone();
        let mut reader = Reader::new(&*host, drives, boots_disk);
        let mut batch = Batch::default();
        for request in requests {
            let result = reader.read(&request);
            if let Some(main) = reader.main_source.take() {
                self.note_build(main, &result);
                if result.is_err() {
                    self.broken = Some(request);
                    self.stamps.extend(reader.into_stamps());
                    return result.map(|_| batch);
                }
            }
            let content = result?;
            let (request, is_built_elsewhere) = match (request, &content) {
                (Request::File(path), Some(Content::BootDisk(_))) => {
                    (Request::InsertedDisk { path, boots: true }, true)
                }
                (Request::File(path), Some(Content::Disk(..))) => {
                    (Request::InsertedDisk { path, boots: false }, true)
                }
                (request @ Request::InsertedDisk { .. }, _)
                | (request, Some(Content::Binary { .. })) => (request, true),
                (request, _) => (request, false),
            };
            if content.as_ref().is_some_and(Content::is_program) {
                batch.title = Some(request.title());
            }
            batch.contents.extend(content);
            if is_built_elsewhere && let Some(path) = request.path().filter(|path| !path.is_dir()) {
                batch.contents.extend(reader.symbols_beside(path, notices));
            }
            batch.requests.push(request);
        }
        batch.stamps = reader.into_stamps();
        Ok(batch)
    }

    fn note_build(&mut self, main: SourceFile, result: &Result<Option<Content>, Error>) {
        self.main_source = Some(main);
        self.diagnostics = match result {
            Ok(Some(Content::Source(assembly))) => assembly.warnings.as_slice().into(),
            Ok(Some(Content::Basic(program))) => program.warnings().into(),
            Err(Error::Build(diagnostics)) => diagnostics.iter().cloned().collect(),
            _ => Arc::default(),
        };
    }

    /// Keeps a build command's messages for the editor, and gives them back if the build failed at some line.
    pub fn note_build_command(&mut self, build: &Build) -> Option<Diagnostics> {
        let diagnostic = |message: &BuildMessage| {
            let file = dhr_merlin::read_source(&*self.host, &message.path).ok()?;
            let severity = if message.is_warning {
                Severity::Warning
            } else {
                Severity::Error
            };
            Some(Diagnostic::at(
                &file,
                message.line.max(1),
                severity,
                message.text.clone(),
            ))
        };
        self.diagnostics = build.messages.iter().filter_map(diagnostic).collect();
        let diagnostics: Diagnostics = self.diagnostics.iter().cloned().collect();
        (!build.has_succeeded && diagnostics.error_count() > 0).then_some(diagnostics)
    }

    /// Counts a batch as open, alone or beside what was open before, and gives its contents.
    pub fn open(&mut self, batch: Batch, is_alone: bool) -> Vec<Content> {
        if is_alone {
            self.requests.clear();
            self.stamps = Stamps::default();
            self.assembly = None;
        }
        if batch.title.is_some() {
            self.is_demo = matches!(batch.requests.last(), Some(Request::Demo(_)));
            self.title = batch.title;
            self.broken = None;
        }
        for content in &batch.contents {
            if let Content::Source(assembly) = content {
                self.assembly = Some(assembly.clone());
            }
        }
        self.requests
            .retain(|old| !batch.requests.iter().any(|new| new.names_same_file(old)));
        self.requests.extend(batch.requests);
        self.stamps.extend(batch.stamps);
        batch.contents
    }

    /// The assembled program has been overwritten, so there is nothing left to rebuild.
    pub fn forget_source(&mut self) {
        if self.assembly.take().is_some() {
            (self.main_source, self.diagnostics) = Default::default();
            self.requests.retain(|request| !request.is_source());
        }
    }

    /// The files whose changes restart the program.
    pub fn watched_files(&self) -> BTreeSet<PathBuf> {
        self.stamps
            .paths()
            .chain(self.disk_files())
            .map(|path| absolute(ImageHost::file_holding(path)))
            .collect()
    }

    fn disk_files(&self) -> impl Iterator<Item = &Path> {
        let disks = self
            .requests
            .iter()
            .filter(|request| matches!(request, Request::InsertedDisk { .. }));
        disks.filter_map(Request::path)
    }

    /// The watched files whose contents are no longer those that were read, given the disks for which that is so.
    pub fn changed_files(&mut self, changed_disks: &[PathBuf]) -> Vec<PathBuf> {
        let files = self.stamps.changed(&*self.host);
        let disks = self
            .disk_files()
            .map(|path| absolute(ImageHost::file_holding(path)))
            .filter(|path| changed_disks.contains(path));
        files
            .iter()
            .map(|path| absolute(path))
            .chain(disks)
            .collect()
    }

    /// Whether these are all data that the open source brings in, and none is a source itself.
    pub fn are_converted_files(&self, paths: &[PathBuf]) -> bool {
        let Some(assembly) = &self.assembly else {
            return false;
        };
        let is_source = |path| {
            let mut sources = assembly.program.files.iter();
            sources.any(|source| absolute(&source.path) == path)
        };
        let is_read = |path| assembly.inputs.iter().any(|it| absolute(it) == path);
        let mut paths = paths.iter().map(PathBuf::as_path);
        paths.all(|path| is_read(path) && !is_source(path))
    }

    /// What to open again now that these files have changed.
    pub fn requests_after_change(&self, changed: &[PathBuf]) -> Result<Vec<Request>, Error> {
        let mut requests = self.requests.clone();
        if let Some(broken) = &self.broken {
            match requests
                .iter_mut()
                .find(|request| request.names_same_file(broken))
            {
                Some(earlier) => *earlier = broken.clone(),
                None => requests = vec![broken.clone()],
            }
        }
        // The editor's text gives way to a file that was saved after it was sent.
        for request in &mut requests {
            if let Request::Source { main, edited } = request {
                edited.retain(|path, _| !changed.contains(&absolute(path)));
                if changed.contains(&absolute(&main.path)) {
                    *main = dhr_merlin::read_source(&*self.host, &main.path)?;
                }
            }
        }
        Ok(requests)
    }

    /// Goes on watching files that are missing, since a build may have yet to replace them.
    pub fn keep_watching(&mut self, paths: &[PathBuf]) {
        for path in paths.iter().filter(|path| !self.host.is_file(path)) {
            self.stamps.note_current(&*self.host, path);
        }
    }
}
