//! A disk that boots ProDOS and then a program.

use std::ops::Range;

use dhr_disk::{BLOCK_SIZE, Disk};
use dhr_host::Kind;
use dhr_program::{Block, SourceFile};
use dhr_volume::{File, FileType, Volume, prodos_name};

use crate::{
    error::Error,
    needs,
    start::PROGRAM_MEMORY,
    system::{BASIC_SYSTEM, ProDos, SYSTEM_ADDRESS},
};

/// Only the Apple III reads it.
const MARKED_BLOCK: usize = 1;
const MARK: &[u8] = b"Shipped with DHR Workbench";

/// Where the launcher may put ProDOS's buffer for an open file. The last is the text screen.
const BUFFERS: [usize; 3] = [0xBB00, 0x0800, 0x0400];
const BUFFER_SIZE: usize = 0x400;

/// The name of the program that BASIC.SYSTEM runs first.
const STARTUP: &str = "STARTUP";

/// PRODOS, the program, and the system program that starts it.
const OWN_FILES: usize = 3;

/// What shipping may replace. A disk that has been written to since may hold the only copy of something.
pub const SHIPPED: Kind = Kind::binary("a disk just as we shipped it", |old| {
    let mut disks = ["dsk", "nib", "hdv"]
        .into_iter()
        .flat_map(|extension| Disk::from_image(old, extension));
    disks.any(|disk| {
        let found = disk.read_block(MARKED_BLOCK);
        found.is_some_and(|block| block.starts_with(MARK) && block == mark_for(&disk))
    })
});

/// The finished volume's disk, with the mark by which [`SHIPPED`] knows it.
pub fn marked_as_shipped(volume: &Volume) -> Disk {
    let mut disk = volume.disk().clone();
    let mark = mark_for(&disk);
    disk.write_block(MARKED_BLOCK, &mark);
    disk
}

/// `MARK`, and a checksum of all the other blocks.
fn mark_for(disk: &Disk) -> [u8; BLOCK_SIZE] {
    let mut checksum = crc32fast::Hasher::new();
    let others = (0..disk.block_count()).filter(|&number| number != MARKED_BLOCK);
    for block in others.filter_map(|number| disk.read_block(number)) {
        checksum.update(&block);
    }
    let text = [MARK, &checksum.finalize().to_le_bytes()].concat();
    let mut mark = [0; BLOCK_SIZE];
    mark[..text.len()].copy_from_slice(&text);
    mark
}

impl ProDos {
    /// A volume that boots `program`, which is a system program, a binary or a BASIC program. So
    /// many `other_files` can be added afterwards.
    pub fn ship(
        &self,
        volume_name: &str,
        blocks: u16,
        other_files: usize,
        name: &str,
        program: &File,
    ) -> Result<Volume, Error> {
        let mut volume = self.boot_volume(volume_name, blocks, OWN_FILES + other_files)?;
        let name = name.to_ascii_uppercase();
        let stem = name.strip_suffix(".SYSTEM").unwrap_or(&name);
        let system_name = prodos_name(&format!("{stem}.SYSTEM"));
        let mut add = |name: &str, file: &File| match volume.find(name) {
            Ok(_) => Err(dhr_volume::Error::NamedTwice(name.into())),
            Err(_) => volume.write(name, file),
        };
        match program.file_type {
            FileType::SYSTEM => add(&system_name, program)?,
            FileType::BINARY
                if !needs::basic_system(&Block::main(program.aux_type, &program.bytes)) =>
            {
                let name = prodos_name(stem);
                add(&system_name, &launcher(&name, program)?)?;
                add(&name, program)?;
            }
            FileType::BASIC | FileType::BINARY => {
                add(BASIC_SYSTEM, self.basic()?)?;
                add(STARTUP, program)?;
            }
            other => return Err(Error::NotAProgram(other)),
        }
        Ok(volume)
    }
}

fn launcher(name: &str, program: &File) -> Result<File, Error> {
    let (address, length) = (usize::from(program.aux_type), program.bytes.len());
    let buffer = buffer_beside(address..address + length).ok_or(Error::OutOfReach {
        first: address,
        last: address + length.max(1) - 1,
    })?;
    let settings = format!(
        "ADDRESS = {address}\nLENGTH = {length}\nBUFFER = {buffer}\nFILENAME MAC\n STR '{name}'\n EOM\n"
    );
    let source = SourceFile {
        path: "LAUNCH.S".into(),
        built_in: true,
        text: include_str!("LAUNCH.S").into(),
    };
    let files: &[(&str, &str)] = &[("SETTINGS.S", &settings)];
    let assembly = dhr_merlin::assemble(&source, &files).expect("a ProDOS name holds no quote");
    Ok(File::new(
        FileType::SYSTEM,
        SYSTEM_ADDRESS,
        assembly.program.bytes,
    ))
}

fn buffer_beside(program: Range<usize>) -> Option<usize> {
    if program.is_empty()
        || program.start < PROGRAM_MEMORY.start
        || program.end > PROGRAM_MEMORY.end
    {
        return None;
    }
    BUFFERS
        .into_iter()
        .find(|&buffer| buffer >= program.end || buffer + BUFFER_SIZE <= program.start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_launcher_leaves_half_of_the_stack() {
        let launcher = launcher(
            "FIFTEEN.LETTERS",
            &File::new(FileType::BINARY, 0x803, [0x60]),
        )
        .unwrap();
        assert!(launcher.bytes.len() <= 0x90 && launcher.bytes.ends_with(b"\x0FFIFTEEN.LETTERS"));
    }

    #[test]
    fn the_buffer_keeps_clear_of_the_program() {
        let buffers = [
            0x0803..0xBB00,
            0x0C00..0xBF00,
            0x0803..0xBB01,
            0x0400..0xBF00,
            0xD000..0xD001,
        ]
        .map(buffer_beside);
        assert_eq!(
            buffers,
            [Some(0xBB00), Some(0x0800), Some(0x0400), None, None]
        );
    }
}
