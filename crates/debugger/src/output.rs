//! The files that we write, each only under a name that the user gave.

use std::path::Path;

use dhr_program::{Block, Program};
use dhr_snapshot::Snapshot;

use crate::{Debugger, Error, FileKind, Output, Reply, Screen, refuse};

/// A program in the form that `path`'s extension names; any name that we do not know gets the raw bytes.
pub fn export(program: &Program, path: &Path) -> Result<Vec<u8>, Error> {
    let blocks = program.blocks();
    let Some(&Block { address, bytes, .. }) = blocks.first() else {
        return Err(Error::in_file(
            path,
            "not written: the source has no code or data",
        ));
    };
    let extension = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    match (extension.as_str(), FileKind::of(path)) {
        ("dsk" | "do", _) => dhr_disk::BootDisk::new(dhr_bundle::BOOT_LOADER, &[blocks])
            .map(|disk| disk.image())
            .map_err(|cause| Error::in_file(path, cause)),
        _ if program.has_several_parts() => Err(Error::in_file(
            path,
            "a program of several parts can only be written as a .dsk",
        )),
        ("as", _) => Ok(dhr_merlin::apple_single::encode(address, bytes)),
        (_, FileKind::Dump) => Ok(dhr_monitor::paste_for_real_apple(address, bytes).into()),
        (_, FileKind::Binary | FileKind::Picture) => Ok(bytes.into()),
        _ => Err(Error::in_file(
            path,
            "a program can be written as .bin, .txt, .as or .dsk",
        )),
    }
}

impl Debugger {
    pub(crate) fn write(&mut self, output: &Output, path: &Path) -> Result<Reply, Error> {
        let bytes = match output {
            Output::Bytes(region) => region.peek(self.machine()),
            Output::Picture(page) => self.machine().picture(*page),
            Output::Screenshot(settings) => {
                let mut screen = Screen::new(*settings);
                self.draw(&mut screen);
                screen.png()
            }
            Output::Snapshot => {
                let state = self.history.state();
                dhr_snapshot::encode(&Snapshot {
                    open_calls: Vec::new(),
                    machine: state.machine.clone(),
                    stops_at_brk: state.stops_at_brk,
                    calls: state.pending_calls.clone(),
                    disk_names: self.drives.names(state),
                })
            }
            Output::Program => match &self.session.output {
                Some(program) => export(program, path)?,
                None => refuse!("no source has been assembled"),
            },
        };
        dhr_host::overwrite(path, &bytes)?;
        self.session.stamps.accept(path);
        Ok(Reply::Message(format!("Saved {}.", path.display())))
    }
}
