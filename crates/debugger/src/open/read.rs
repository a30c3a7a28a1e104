//! Reading and checking what is to be opened, before any of it touches the machine.

use std::{
    collections::HashMap,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use dhr_disk::Disk;
use dhr_diskfile::DiskFile;
use dhr_host::{Host, MEGABYTE, Native};
use dhr_merlin::{Assembly, HostFiles, apple_single};
use dhr_monitor::{Action, Step};
use dhr_program::{Program, SourceFile};
use dhr_snapshot::Snapshot;

use super::{FileKind, Request, absolute, kind::addressed};
use crate::{Error, refuse};

const DUMP_LIMIT: u64 = 16 * MEGABYTE;
const PICTURE_SIZE: usize = 0x4000;
/// Many pictures were saved without the last eight bytes, which are never shown.
const SHORT_PICTURE_SIZE: usize = PICTURE_SIZE - 8;

pub(crate) enum Content {
    Dump(Vec<Step>),
    Source(Assembly),
    Binary {
        address: u16,
        bytes: Vec<u8>,
    },
    Picture(Vec<u8>),
    Disk {
        file: DiskFile,
        disk: Disk,
        boots: bool,
    },
    Snapshot(Snapshot),
    Symbols(Program),
}

impl Content {
    /// Whether it stops whatever is running.
    pub(super) fn is_program(&self) -> bool {
        match self {
            Self::Dump(steps) => crate::agenda::enters_monitor(steps),
            Self::Disk { boots, .. } => *boots,
            Self::Symbols(_) => false,
            _ => true,
        }
    }

    /// Whether it is a program by itself. A dump that starts what it did not store is a patch for the one in memory.
    pub(super) fn stands_alone(&self) -> bool {
        let Self::Dump(steps) = self else {
            return self.is_program();
        };
        let start = steps.iter().find_map(|step| {
            if let Action::Go(at) = &step.action {
                Some(at.offset)
            } else {
                None
            }
        });
        let stores_start = |step: &Step| match (&step.action, start) {
            (Action::Store { at, bytes }, Some(start)) => {
                usize::from(start.wrapping_sub(at.offset)) < bytes.len()
            }
            _ => false,
        };
        steps.iter().any(stores_start)
    }

    pub(super) fn replaces_machine(&self) -> bool {
        matches!(
            self,
            Self::Source(_) | Self::Disk { boots: true, .. } | Self::Snapshot(_)
        )
    }
}

impl Request {
    /// The file that it names, if any.
    pub fn path(&self) -> Option<PathBuf> {
        match self {
            Self::File(path) => {
                Some(addressed(path).map_or_else(|| path.clone(), |(path, _)| path))
            }
            Self::Binary(path, _) | Self::Symbols(path) => Some(path.clone()),
            Self::Source { main, .. } => (!main.built_in).then(|| main.path.clone()),
            Self::Demo(_) | Self::Paste(_) => None,
        }
    }

    /// `main_source` is set as soon as there is one, since the editor needs it most when the build fails.
    pub(super) fn read(&self, main_source: &mut Option<SourceFile>) -> Result<Content, Error> {
        let mut build = |main: SourceFile, edited| {
            assemble(main_source.insert(main), edited).and_then(loadable)
        };
        match self {
            Self::Paste(text) => dhr_monitor::parse(text)
                .map(Content::Dump)
                .map_err(Error::Paste),
            Self::Demo(name) => build(demo_source(name)?, &HashMap::new()),
            Self::Source { main, edited } => build(main.clone(), edited),
            Self::Binary(path, address) => read_binary(path, Some(*address)),
            Self::Symbols(path) => read_symbols(path).map(Content::Symbols),
            Self::File(path) => match (addressed(path), FileKind::of(path)) {
                (Some((path, address)), _) => read_binary(&path, Some(address)),
                _ if is_apple_single(path) => read_binary(path, None),
                (_, FileKind::Binary) => read_binary(path, None),
                (_, FileKind::Source) => build(read_source(&absolute(path))?, &HashMap::new()),
                (_, FileKind::Dump) => read_dump(path),
                (_, FileKind::Picture) => read_picture(path),
                (_, FileKind::Symbols) => read_symbols(path).map(Content::Symbols),
                (_, FileKind::Disk) => {
                    let (file, disk) = DiskFile::open(path, []).map_err(Error::named)?;
                    Ok(Content::Disk {
                        file,
                        disk,
                        boots: false,
                    })
                }
                (_, FileKind::Snapshot) => {
                    let snapshot =
                        dhr_snapshot::decode(&dhr_host::read(path, dhr_snapshot::MAX_SIZE)?);
                    snapshot
                        .map(Content::Snapshot)
                        .map_err(|cause| Error::in_file(path, cause))
                }
            },
        }
    }
}

/// Assembles a source file, with the built-in modules to fall back on.
pub fn assemble_file(path: &Path) -> Result<Assembly, Error> {
    assemble(&read_source(path)?, &HashMap::new())
}

pub(super) fn read_source(path: &Path) -> Result<SourceFile, Error> {
    Ok(dhr_merlin::read_source(&Native, path)?)
}

fn assemble(main: &SourceFile, edited: &HashMap<PathBuf, Arc<str>>) -> Result<Assembly, Error> {
    Ok(dhr_merlin::assemble_with(
        main,
        &HostFiles {
            host: &Native,
            edited,
            built_in: dhr_bundle::LIBRARY,
        },
        dhr_convert::converter(dhr_bundle::DATA),
    )?)
}

fn loadable(assembly: Assembly) -> Result<Content, Error> {
    let path = assembly
        .program
        .files
        .first()
        .map_or(Path::new(""), |file| &file.path);
    check_room(path, assembly.origin, &assembly.program.bytes)?;
    Ok(Content::Source(assembly))
}

fn check_room(path: &Path, address: u16, bytes: &[u8]) -> Result<(), Error> {
    let (start, end) = (usize::from(address), usize::from(address) + bytes.len());
    let cause = match end {
        _ if bytes.is_empty() => "there is no code or data in it".into(),
        0x10001.. => format!("its {} bytes at ${start:04X} would pass $FFFF", bytes.len()),
        0xC001.. if start < 0xD000 => {
            format!(
                "its {} bytes at ${start:04X} would lie over the I/O space at $C000-$CFFF",
                bytes.len()
            )
        }
        _ => return Ok(()),
    };
    Err(Error::in_file(path, cause))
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

pub(super) fn read_symbols(path: &Path) -> Result<Program, Error> {
    match FileKind::of(path) {
        FileKind::Source => Ok(assemble_file(&absolute(path))?.program),
        _ => dhr_toolchains::load(path).map_err(Error::named),
    }
}

fn is_apple_single(path: &Path) -> bool {
    let mut start = Vec::new();
    // Only a plain file can be read twice.
    path.is_file()
        && File::open(path)
            .and_then(|file| file.take(64).read_to_end(&mut start))
            .is_ok()
        && apple_single::is_apple_single(&start)
}

fn read_binary(path: &Path, address: Option<u16>) -> Result<Content, Error> {
    let mut bytes = dhr_host::read(path, MEGABYTE)?;
    let mut address = address;
    if apple_single::is_apple_single(&bytes) {
        let binary = apple_single::decode(&bytes).map_err(|cause| Error::in_file(path, cause))?;
        (address, bytes) = (address.or(Some(binary.address)), binary.bytes);
    }
    let address = address.ok_or_else(|| Error::NeedsAddress(path.into()))?;
    check_room(path, address, &bytes)?;
    Ok(Content::Binary { address, bytes })
}

fn read_dump(path: &Path) -> Result<Content, Error> {
    let text = Native.read_text(path, DUMP_LIMIT)?;
    dhr_monitor::parse(text.text())
        .map(Content::Dump)
        .map_err(|mistake| {
            let advice = if dhr_monitor::looks_like_dump(text.text()) {
                ""
            } else {
                "\nIf this is Merlin source, end its name in .S"
            };
            Error::File(format!("{}:{mistake}{advice}", path.display()))
        })
}

fn read_picture(path: &Path) -> Result<Content, Error> {
    let bytes = dhr_host::read(path, MEGABYTE)?;
    if !(SHORT_PICTURE_SIZE..=PICTURE_SIZE).contains(&bytes.len()) {
        return Err(Error::in_file(
            path,
            format!(
                "a double hi-res picture has {PICTURE_SIZE} bytes, not {}",
                bytes.len()
            ),
        ));
    }
    Ok(Content::Picture(bytes))
}
