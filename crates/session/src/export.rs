//! An assembled program as a file.

use std::path::Path;

use dhr_host::Kind;
use dhr_program::{Block, Program};
use dhr_volume::{File, FileType, apple_single};

use crate::{
    error::Error,
    open::{FileKind, address_in_name},
};

/// The kind of file that `path`'s extension names, and the program as one. An unknown extension gets the raw bytes.
pub fn export(program: &Program, path: &Path) -> Result<(Kind, Vec<u8>), Error> {
    let blocks = program.blocks();
    let Some(&Block { address, bytes, .. }) = blocks.first() else {
        return Err(Error::in_file(
            path,
            "not written: the source has no code or data",
        ));
    };
    if let Some(named) = address_in_name(path)
        && named != address
    {
        let cause = format!(
            "not written: a file of this name is loaded at ${named:04X}, but the source's ORG is ${address:04X}"
        );
        return Err(Error::in_file(path, cause));
    }
    let extension = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    match (extension.as_str(), FileKind::of(path)) {
        ("dsk" | "do", _) => match dhr_disk::BootDisk::new(dhr_bundle::BOOT_LOADER, &[blocks]) {
            Ok(disk) => Ok((dhr_diskfile::SELF_BOOTING, disk.image())),
            Err(cause) => Err(Error::in_file(path, cause)),
        },
        _ if program.has_several_parts() => Err(Error::in_file(
            path,
            "a program of several parts can only be written as a .dsk",
        )),
        ("as", _) => Ok((
            Kind::APPLE_SINGLE,
            apple_single::encode(&File::new(FileType::BINARY, address, bytes)),
        )),
        (_, FileKind::Dump) => Ok((
            dhr_monitor::DUMP,
            dhr_monitor::paste_for_real_apple(address, bytes).into(),
        )),
        (_, FileKind::Binary | FileKind::Picture | FileKind::Rom) => Ok((Kind::RAW, bytes.into())),
        _ => Err(Error::in_file(
            path,
            "a program can be written as .bin, .txt, .as or .dsk",
        )),
    }
}
