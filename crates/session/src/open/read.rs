//! Reading and checking what is to be opened, before any of it touches the machine.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use dhr_diskfile::ImageHost;
use dhr_host::{Host, MEGABYTE, Native, Recorder, Stamps};
use dhr_merlin::{Assembly, HostFiles};
use dhr_picture::Picture;
use dhr_program::{Program, SourceFile};
use dhr_volume::apple_single;

use super::{
    binary,
    content::Content,
    kind::{FileKind, address_in_name, file_name, is_named_as_screen},
    request::{Request, absolute},
};
use crate::{
    basic::BasicProgram,
    drives::Drives,
    error::{Error, refuse},
    reply::Notices,
};

const DUMP_LIMIT: u64 = 16 * MEGABYTE;

/// Reads the requests of one command, and notes each file that they depend on.
pub(super) struct Reader<'a> {
    host: &'a dyn Host,
    /// The same host, for the files whose changes matter.
    recorder: Recorder<'a>,
    /// Files that matter but were not read through the recorder.
    others: Stamps,
    drives: &'a Drives,
    /// Whether the next disk is booted.
    boots_disk: bool,
    /// Set as soon as there is one, since the editor needs it most when the build fails.
    pub main_source: Option<SourceFile>,
}

impl<'a> Reader<'a> {
    pub fn new(host: &'a dyn Host, drives: &'a Drives, boots_disk: bool) -> Self {
        Self {
            host,
            recorder: Recorder::new(host),
            others: Stamps::default(),
            drives,
            boots_disk,
            main_source: None,
        }
    }

    pub fn into_stamps(mut self) -> Stamps {
        self.others.extend(self.recorder.into_stamps());
        self.others
    }

    /// `None` if there is nothing to do.
    pub fn read(&mut self, request: &Request) -> Result<Option<Content>, Error> {
        let content = match request {
            Request::Paste(text) if dhr_applesoft::is_listing(text) => {
                let text = dhr_host::text::with_newlines(text).into();
                self.basic(SourceFile {
                    path: "pasted.bas".into(),
                    built_in: true,
                    text,
                })?
            }
            Request::Paste(text) => Content::Dump(dhr_monitor::parse(text).map_err(Error::Paste)?),
            Request::Picture { picture, .. } => Content::Picture(picture.clone()),
            Request::Demo(name) => self.source(demo_source(name)?, &HashMap::new())?,
            Request::Source { main, edited } => {
                for path in edited.keys().map(PathBuf::as_path).chain(request.path()) {
                    self.others.note_current(self.host, path);
                }
                self.source(main.clone(), edited)?
            }
            Request::Binary { path, address } => {
                binary::unwrap(path, self.recorder.read(path, MEGABYTE)?, Some(*address))?
            }
            Request::Symbols(path) => Content::Symbols(self.symbols(path)?),
            Request::File(path) => self.file(path)?,
            Request::InsertedDisk { path, boots: true } => Content::Reboot {
                name: file_name(path),
            },
            Request::InsertedDisk { boots: false, .. } => return Ok(None),
        };
        Ok(Some(content))
    }

    fn file(&mut self, path: &Path) -> Result<Content, Error> {
        if path.is_dir() {
            return Ok(Content::Disk(Box::new(self.drives.read(path)?), None));
        }
        let kind = FileKind::of(path);
        if address_in_name(path).is_some() || self.is_apple_single(path, kind) {
            return self.binary(path);
        }
        match kind {
            FileKind::Source => self.source(self.text(path)?, &HashMap::new()),
            FileKind::Basic => {
                match BasicProgram::from_tokens(path, &self.recorder.read(path, MEGABYTE)?) {
                    Some(program) => {
                        self.main_source = Some(program.file.clone());
                        Ok(Content::Basic(program))
                    }
                    None => self.basic(self.text(path)?),
                }
            }
            FileKind::Dump => self.dump(path),
            FileKind::Picture => {
                let file = self.recorder.read(path, MEGABYTE)?;
                let cause = format!(
                    "a picture has 16384 bytes in double hi-res or 8192 in hi-res, not {}",
                    file.len()
                );
                Picture::from_file(&file)
                    .map(Content::Picture)
                    .ok_or_else(|| Error::in_file(path, cause))
            }
            FileKind::Image => {
                let file = self.recorder.read(path, dhr_picture::MAX_FILE_BYTES)?;
                dhr_picture::decode(&file)
                    .and_then(|image| {
                        dhr_picture::convert(&image, &dhr_picture::Options::default())
                    })
                    .map(Content::Picture)
                    .map_err(|cause| Error::in_file(path, cause))
            }
            FileKind::Symbols => self.symbols(path).map(Content::Symbols),
            FileKind::Disk => {
                let disk = Box::new(self.drives.read(path)?);
                let is_first = std::mem::take(&mut self.boots_disk);
                Ok(if is_first {
                    Content::BootDisk(disk)
                } else {
                    Content::Disk(disk, None)
                })
            }
            FileKind::Snapshot => {
                match dhr_snapshot::decode(&self.host.read(path, dhr_snapshot::MAX_SIZE)?) {
                    Ok(snapshot) => Ok(Content::Snapshot(Box::new(snapshot))),
                    Err(cause) => Err(Error::in_file(path, cause)),
                }
            }
            FileKind::Binary | FileKind::Rom => self.binary(path),
        }
    }

    /// A linker gives its output whatever name it is told to. Only a plain file can be read twice.
    fn is_apple_single(&self, path: &Path, kind: FileKind) -> bool {
        kind != FileKind::Disk
            && self.host.is_file(path)
            && self
                .host
                .read(path, MEGABYTE)
                .is_ok_and(|file| apple_single::is_apple_single(&file))
    }

    fn binary(&self, path: &Path) -> Result<Content, Error> {
        let file = self.recorder.read(path, MEGABYTE)?;
        if is_named_as_screen(path)
            && let Some(picture) = Picture::from_file(&file)
        {
            return Ok(Content::Picture(picture));
        }
        binary::unwrap(path, file, address_in_name(path))
    }

    fn source(
        &mut self,
        main: SourceFile,
        edited: &HashMap<PathBuf, Arc<str>>,
    ) -> Result<Content, Error> {
        if FileKind::of(&main.path) == FileKind::Basic
            || dhr_applesoft::is_listing(&main.text) && FileKind::of(&main.path) != FileKind::Source
        {
            return self.basic(main);
        }
        let main = self.main_source.insert(main);
        let assembly = assemble(&self.recorder, main, edited)?;
        let blocks = assembly.program.blocks();
        binary::check_room(
            &main.path,
            assembly.origin,
            blocks.first().map_or(&[], |block| block.bytes),
        )?;
        Ok(Content::Source(Arc::new(assembly)))
    }

    fn basic(&mut self, file: SourceFile) -> Result<Content, Error> {
        self.main_source = Some(file.clone());
        BasicProgram::from_text(file).map(Content::Basic)
    }

    fn text(&self, path: &Path) -> Result<SourceFile, Error> {
        Ok(dhr_merlin::read_source(&self.recorder, &absolute(path))?)
    }

    fn dump(&mut self, path: &Path) -> Result<Content, Error> {
        let file = self.recorder.read_text(path, DUMP_LIMIT)?;
        if dhr_applesoft::is_listing(file.text()) {
            return self.basic(self.text(path)?);
        }
        let mistake = match dhr_monitor::parse(file.text()) {
            Ok(steps) => return Ok(Content::Dump(steps)),
            Err(mistake) => mistake,
        };
        let mut message = format!("{}:{mistake}", path.display());
        if !dhr_monitor::looks_like_dump(file.text()) {
            message += "\nIf this is Merlin source, end its name in .S";
        }
        Err(Error::File(message))
    }

    fn symbols(&mut self, path: &Path) -> Result<Program, Error> {
        if FileKind::of(path) == FileKind::Source {
            let main = self.text(path)?;
            return Ok(assemble(&self.recorder, &main, &HashMap::new())?.program);
        }
        self.others.note_current(self.host, path);
        dhr_toolchains::load(path).map_err(Error::named)
    }

    /// The first symbol file or source with a program's name that can be read.
    pub fn symbols_beside(&mut self, path: &Path, notices: &mut Notices) -> Option<Content> {
        let sources = dhr_toolchains::named_like(path, FileKind::Source.extensions());
        for candidate in dhr_toolchains::beside(path).into_iter().chain(sources) {
            match self.symbols(&candidate) {
                Ok(program) => return Some(Content::Symbols(program)),
                // It may be for another assembler, and nobody asked for it.
                Err(_) if FileKind::of(&candidate) == FileKind::Source => {}
                Err(error) => notices.warn(error.to_string()),
            }
        }
        None
    }
}

/// Assembles a source file, with the built-in modules to fall back on.
pub fn assemble_file(path: &Path) -> Result<Assembly, Error> {
    let host = ImageHost::default();
    let main = dhr_merlin::read_source(&host, path)?;
    Ok(assemble(&host, &main, &HashMap::new())?)
}

/// Assembles with the built-in library and data at hand. The text in `edited` is used in place of its file's.
#[expect(clippy::implicit_hasher, reason = "the assembler takes this map")]
pub fn assemble(
    host: &dyn Host,
    main: &SourceFile,
    edited: &HashMap<PathBuf, Arc<str>>,
) -> Result<Assembly, dhr_merlin::Diagnostics> {
    let files = HostFiles {
        host,
        edited,
        built_in: dhr_bundle::LIBRARY,
    };
    dhr_merlin::assemble_with(main, &files, dhr_convert::converter(dhr_bundle::DATA))
}

fn demo_source(name: &str) -> Result<SourceFile, Error> {
    let Some(demo) = dhr_bundle::DEMOS
        .iter()
        .find(|demo| demo.name.eq_ignore_ascii_case(name))
    else {
        let names: Vec<_> = dhr_bundle::DEMOS.iter().map(|demo| demo.name).collect();
        refuse!(
            "there is no demo called '{name}'; the demos are {}",
            names.join(", ")
        );
    };
    Ok(SourceFile {
        path: demo.file.into(),
        built_in: true,
        text: demo.source.into(),
    })
}

/// Whether a file is a ROM: by its name, or by its contents if its name says nothing.
pub(crate) fn is_rom(path: &Path) -> bool {
    match FileKind::of(path) {
        _ if address_in_name(path).is_some() => false,
        FileKind::Rom => true,
        FileKind::Binary if Native.is_file(path) => Native
            .read(path, MEGABYTE)
            .is_ok_and(|file| dhr_bundle::roms::recognise(&file).is_ok()),
        _ => false,
    }
}
