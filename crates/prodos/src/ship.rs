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

/// Begins block 1, which only the Apple III reads.
const MARK: &[u8] = b"Shipped with DHR Workbench";

/// Where the launcher may put ProDOS's buffer for an open file. The last is the text screen.
const BUFFERS: [usize; 3] = [0xBB00, 0x0800, 0x0400];
const BUFFER_SIZE: usize = 0x400;

/// The name of the program that BASIC.SYSTEM runs first.
const STARTUP: &str = "STARTUP";

/// PRODOS, the program, and the system program that starts it.
const OWN_FILES: usize = 3;

/// What shipping may replace.
pub const SHIPPED: Kind = Kind::binary("a disk that we shipped", |old| {
    let disks = ["dsk", "nib", "hdv"]
        .into_iter()
        .flat_map(|extension| Disk::from_image(old, extension));
    disks
        .filter_map(|disk| disk.read_block(1))
        .any(|block| block.starts_with(MARK))
});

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
        let mut mark = [0; BLOCK_SIZE];
        mark[..MARK.len()].copy_from_slice(MARK);
        let mut volume = self.boot_volume(volume_name, blocks, OWN_FILES + other_files, &mark)?;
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
