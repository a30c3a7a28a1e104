//! `dhr disk ship`

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use anyhow::{bail, ensure};
use dhr_diskfile::{DiskFile, Error, ImageHost, Incoming, Replacing, TypedFile};
use dhr_host::{Outputs, printable_line};
use dhr_prodos::ProDos;
use dhr_session::FileKind;
use dhr_volume::{File, FileType, Volume, prodos_name};

/// The sizes of a 5.25-inch disk, a 3.5-inch disk and the largest hard disk.
const SIZES: [u16; 3] = [280, 1600, u16::MAX];

#[derive(clap::Args)]
pub struct Options {
    /// .po, .hdv, .dsk, .2mg or .woz
    image: PathBuf,
    /// Merlin source, a system program, a binary with its address, or a BASIC program
    program: PathBuf,
    /// Files and folders that the program reads; FOLDER/. is what a folder holds
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A disk to take PRODOS from
    #[arg(long, value_name = "DISK")]
    prodos: PathBuf,
    /// The volume's name; the image's unless given
    #[arg(long)]
    name: Option<String>,
    /// 512 bytes each; the smallest of 280, 1600 and 65535 that holds everything unless given
    #[arg(long, value_name = "N")]
    blocks: Option<u16>,
    /// Replace a file that is not a shipped disk, or one that has been written to since
    #[arg(long)]
    force: bool,
}

pub fn ship(options: &Options) -> anyhow::Result<()> {
    let image = &options.image;
    let (system_file, system_disk) = DiskFile::open(&options.prodos, [])?;
    let prodos =
        ProDos::from_disk(&system_disk).map_err(|cause| Error::new(&options.prodos, cause))?;
    let mut outputs = Outputs::sparing([system_file.path()]).forced(options.force);
    let program = read_program(&options.program, &mut outputs)?;

    // A folder may well hold the program and the last disk that was shipped.
    let mut notices = Vec::new();
    let mut files = dhr_diskfile::gather(&options.files, &[image, &options.program], &mut notices)?;
    files.retain(|file| {
        !(file.folders.is_empty() && file.typed.name.eq_ignore_ascii_case("PRODOS"))
    });
    for file in &files {
        outputs.spare(&file.path);
    }

    let (volume, renamings) = smallest_volume(options, &prodos, &program, &files)
        .map_err(|cause| Error::new(image, cause))?;
    let bytes = dhr_diskfile::new_image(image, &dhr_prodos::marked_as_shipped(&volume))?;
    let written = outputs.add(image, dhr_prodos::SHIPPED, bytes);
    written
        .and_then(|()| outputs.commit())
        .map_err(Error::from)?;
    for notice in notices.into_iter().chain(renamings) {
        eprintln!("{}", printable_line(&notice));
    }
    Ok(())
}

fn smallest_volume(
    options: &Options,
    prodos: &ProDos,
    program: &TypedFile,
    files: &[Incoming],
) -> Result<(Volume, Vec<String>), dhr_prodos::Error> {
    let stem = options
        .image
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let name = options.name.clone().unwrap_or_else(|| prodos_name(&stem));
    let is_floppy = options.image.extension().is_some_and(|extension| {
        ["dsk", "do", "nib", "woz"]
            .iter()
            .any(|floppy| extension.eq_ignore_ascii_case(floppy))
    });
    let sizes = match &options.blocks {
        Some(blocks) => std::slice::from_ref(blocks),
        None if is_floppy => &SIZES[..1],
        None => &SIZES,
    };
    let at_top: HashSet<_> = files
        .iter()
        .map(|file| file.folders.first().unwrap_or(&file.typed.name))
        .collect();
    let fill = |blocks| {
        let mut volume = prodos.ship(&name, blocks, at_top.len(), &program.name, &program.file)?;
        let notices = dhr_diskfile::add_files(&mut volume, "", files, Replacing::Nothing)?;
        Ok((volume, notices))
    };
    let mut outcome = fill(sizes[0]);
    for &larger in &sizes[1..] {
        if let Err(dhr_prodos::Error::Volume(dhr_volume::Error::DiskFull(_))) = outcome {
            outcome = fill(larger);
        }
    }
    outcome
}

fn read_program(path: &Path, outputs: &mut Outputs) -> anyhow::Result<TypedFile> {
    if FileKind::of(path) != FileKind::Source {
        outputs.spare(path);
        let program = TypedFile::read(path)?;
        ensure!(
            !program.is_guessed,
            Error::new(
                path,
                "give the program's address, as in NAME@6000, or end its name in .SYSTEM"
            )
        );
        return Ok(program);
    }
    let assembly = dhr_session::assemble_file(path)?;
    for warning in &assembly.warnings {
        eprintln!("{warning}");
    }
    if assembly.program.has_several_parts() {
        bail!(Error::new(
            path,
            "a program of several parts needs a disk of its own: use dhr asm -o NAME.dsk"
        ));
    }
    for input in assembly.inputs {
        outputs.spare(ImageHost::file_holding(&input));
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Ok(TypedFile {
        name: name.into(),
        file: File::new(FileType::BINARY, assembly.origin, assembly.program.bytes),
        is_guessed: false,
    })
}
