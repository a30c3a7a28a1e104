//! `dhr disk`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail, ensure};
use dhr_diskfile::{DiskFile, ImageHost, Replacing, change_volume, open_volume};
use dhr_host::{Kind, Outputs, printable, printable_line};
use dhr_volume::{Entry, FileType, System, Volume, prodos_name};

const EXAMPLES: &str = "Examples:
  dhr disk new work.po
  dhr disk put work.po TITLE#062000 GAME@6000 levels
  dhr disk ls work.po
  dhr disk get merlin.dsk PLOT.S --text -o PLOT.S
  dhr disk ship game.po GAME.S levels --prodos ProDOS.po";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    #[command(subcommand)]
    job: Job,
}

#[derive(clap::Subcommand)]
enum Job {
    /// Make an empty ProDOS volume, or a DOS 3.3 disk
    New(New),
    /// List the files
    Ls {
        image: PathBuf,
        #[arg(long)]
        json: bool,
    },
    /// Copy files out
    Get(Get),
    /// Copy files and folders in, all or none
    Put(Put),
    /// Delete files and empty directories, all or none
    Rm {
        image: PathBuf,
        #[arg(required = true, value_name = "NAME")]
        names: Vec<String>,
        /// Delete locked files too
        #[arg(long)]
        force: bool,
    },
    /// Rename a file or directory
    #[command(alias = "rename")]
    Mv {
        image: PathBuf,
        name: String,
        new_name: String,
    },
    /// Make a ProDOS directory
    Mkdir { image: PathBuf, name: String },
    /// Protect files from being changed
    Lock(Names),
    /// Let files be changed
    Unlock(Names),
    /// Check that every file lies on the disk and shares no space with another
    Check { image: PathBuf },
    /// Make a disk that boots a program under your ProDOS
    Ship(crate::ship::Options),
}

#[derive(clap::Args)]
struct New {
    image: PathBuf,
    /// 512 bytes each: 280 for 140K, 1600 for 800K, 65535 for 32 MB
    #[arg(long, default_value_t = 280, value_name = "N")]
    blocks: u16,
    /// The volume's name; the image's unless given
    #[arg(long)]
    name: Option<String>,
    /// A 140K DOS 3.3 disk, with no DOS on it
    #[arg(long, conflicts_with_all = ["blocks", "name"])]
    dos: bool,
    /// Replace a file that is there
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
struct Get {
    image: PathBuf,
    /// Files or directories; all unless given
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Write one file's contents here, or with - to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write files here, under names such as GAME#066000
    #[arg(
        long,
        value_name = "FOLDER",
        default_value = ".",
        conflicts_with = "output"
    )]
    into: PathBuf,
    /// Turn text, source or BASIC into the host's text
    #[arg(long, requires = "output")]
    text: bool,
    /// Replace files that differ
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
struct Put {
    image: PathBuf,
    /// NAME#062000 and NAME@2000 give a type and address; FOLDER/. is what a folder holds
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The ProDOS directory to put them in
    #[arg(long, value_name = "DIRECTORY", default_value = "")]
    into: String,
    /// The name on the disk, for one file
    #[arg(long)]
    name: Option<String>,
    /// Such as BIN, TXT, SYS or a number in hex
    #[arg(long = "type", value_name = "TYPE", value_parser = parse_type)]
    file_type: Option<FileType>,
    /// The load address, in hex
    #[arg(long, value_parser = parse_address)]
    address: Option<u16>,
    /// Give text the Apple's line ends, and on DOS 3.3 its high bits
    #[arg(long)]
    text: bool,
    /// Replace files that are locked or of another type
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
struct Names {
    image: PathBuf,
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,
}

fn parse_type(text: &str) -> Result<FileType, &'static str> {
    FileType::parse(text).ok_or("expected a type such as BIN, TXT, SYS or F1")
}

fn parse_address(text: &str) -> Result<u16, &'static str> {
    u16::from_str_radix(text.trim_start_matches('$'), 16)
        .map_err(|_| "expected up to four hex digits")
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let outcome = match &options.job {
        Job::New(options) => new(options),
        Job::Ls { image, json } => list(image, *json),
        Job::Get(options) => get(options),
        Job::Put(options) => put(options),
        Job::Rm {
            image,
            names,
            force,
        } => change_each(image, names, |volume, name| {
            if *force {
                volume.set_locked(name, false)?;
            }
            volume.delete(name)
        }),
        Job::Mv {
            image,
            name,
            new_name,
        } => Ok(change_volume(image, |volume| {
            volume.rename(name, new_name)
        })?),
        Job::Mkdir { image, name } => Ok(change_volume(image, |volume| {
            volume.make_directory(name).map(drop)
        })?),
        Job::Lock(Names { image, names }) => {
            change_each(image, names, |volume, name| volume.set_locked(name, true))
        }
        Job::Unlock(Names { image, names }) => {
            change_each(image, names, |volume, name| volume.set_locked(name, false))
        }
        Job::Check { image } => open_volume(image)?
            .check()
            .map_err(|cause| in_image(image, cause)),
        Job::Ship(options) => crate::ship::ship(options),
    };
    let is_rename = matches!(options.job, Job::Mv { .. });
    outcome.map_err(|error| match error.downcast_ref::<dhr_diskfile::Error>() {
        Some(refusal) if refusal.can_be_forced() && !is_rename => {
            anyhow!("{error}. Use --force to do it anyway.")
        }
        _ => error,
    })
}

fn in_image(image: &Path, cause: dhr_volume::Error) -> anyhow::Error {
    dhr_diskfile::Error::new(image, cause).into()
}

fn change_each(
    image: &Path,
    names: &[String],
    change: impl Fn(&mut Volume, &str) -> Result<(), dhr_volume::Error>,
) -> anyhow::Result<()> {
    Ok(change_volume(image, |volume| {
        names.iter().try_for_each(|name| change(volume, name))
    })?)
}

fn new(options: &New) -> anyhow::Result<()> {
    let image = &options.image;
    let stem = image.file_stem().unwrap_or_default().to_string_lossy();
    let volume = if options.dos {
        Volume::new_dos()
    } else {
        Volume::new_prodos(
            options.name.as_ref().unwrap_or(&prodos_name(&stem)),
            options.blocks,
            0,
        )
    };
    let volume = volume.map_err(|cause| in_image(image, cause))?;
    if options.force {
        DiskFile::save_as(image, volume.disk(), Outputs::default().forced(true))?;
    } else {
        DiskFile::create(image, volume.disk())?;
    }
    Ok(())
}

fn list(image: &Path, as_json: bool) -> anyhow::Result<()> {
    let volume = open_volume(image)?;
    let entries = volume.entries().map_err(|cause| in_image(image, cause))?;
    let mut out = io::BufWriter::new(io::stdout().lock());
    if as_json {
        writeln!(
            out,
            "{}",
            entries.iter().map(json).collect::<serde_json::Value>()
        )?;
        return Ok(out.flush()?);
    }
    let title = match volume.system() {
        System::ProDos => "ProDOS volume /",
        System::Dos => "DOS 3.3 volume ",
    };
    writeln!(out, "{title}{}", printable_line(&volume.name()))?;
    for entry in &entries {
        let lock = if entry.is_locked { '*' } else { ' ' };
        let date = match (entry.modified, volume.system()) {
            (Some(date), _) => format!("{date}  "),
            (None, System::ProDos) => " ".repeat("2026-05-04 10:20  ".len()),
            (None, System::Dos) => String::new(),
        };
        let Entry {
            file_type,
            aux_type,
            length,
            ..
        } = entry;
        writeln!(
            out,
            "{lock}{file_type} ${aux_type:04X} {length:>8}  {date}{}",
            printable_line(&entry.path())
        )?;
    }
    writeln!(
        out,
        "Files: {}. Free: {} bytes.",
        entries.len(),
        volume.free_bytes()
    )?;
    Ok(out.flush()?)
}

fn json(entry: &Entry) -> serde_json::Value {
    serde_json::json!({
        "name": entry.path(),
        "type": entry.file_type.to_string(),
        "address": entry.aux_type,
        "length": entry.length,
        "size": entry.size,
        "locked": entry.is_locked,
        "directory": entry.is_directory,
        "modified": entry.modified.map(|date| date.to_string()),
    })
}

fn get(options: &Get) -> anyhow::Result<()> {
    let image = &options.image;
    let volume = open_volume(image)?;
    let failed = |cause| in_image(image, cause);
    let mut outputs = Outputs::sparing([ImageHost::file_holding(image)]).forced(options.force);
    let Some(output) = &options.output else {
        let named = options.names.iter().map(|name| volume.find(name).cloned());
        let wanted = if options.names.is_empty() {
            volume.entries()
        } else {
            named.collect()
        };
        dhr_diskfile::extract_files(&volume, &wanted.map_err(failed)?, &options.into, outputs)?;
        return Ok(());
    };
    let [name] = &options.names[..] else {
        bail!("-o takes one file; --into takes several");
    };
    let file = volume.read(name).map_err(failed)?;
    let text = options.text.then(|| dhr_diskfile::as_host_text(&file));
    let text = text
        .map(|text| text.with_context(|| format!("{} is not text", printable_line(name))))
        .transpose()?;
    if output == "-" {
        let shown = text.map(|text| printable(&text).into_owned().into_bytes());
        return Ok(io::stdout().write_all(&shown.unwrap_or(file.bytes))?);
    }
    let written = outputs.add(
        output,
        Kind::RAW,
        text.map_or(file.bytes, String::into_bytes),
    );
    Ok(written
        .and_then(|()| outputs.commit())
        .map_err(dhr_diskfile::Error::from)?)
}

fn put(options: &Put) -> anyhow::Result<()> {
    let mut notices = Vec::new();
    let mut files = dhr_diskfile::gather(&options.files, &[&options.image], &mut notices)?;
    ensure!(
        options.name.is_none() || files.len() == 1,
        "--name takes one file"
    );
    let system = options
        .text
        .then(|| open_volume(&options.image))
        .transpose()?
        .map(|volume| volume.system());
    for incoming in files.iter_mut().filter(|it| !it.is_directory()) {
        if let Some(system) = system {
            incoming.make_apple_text(system)?;
        }
        let typed = &mut incoming.typed;
        if let Some(name) = &options.name {
            typed.name.clone_from(name);
        }
        if let Some(address) = options.address {
            (typed.file.file_type, typed.file.aux_type) = (FileType::BINARY, address);
        }
        typed.file.file_type = options.file_type.unwrap_or(typed.file.file_type);
    }
    let replacing = if options.force {
        Replacing::Anything
    } else {
        Replacing::SameType
    };
    notices.extend(change_volume(&options.image, |volume| {
        dhr_diskfile::add_files(volume, &options.into, &files, replacing)
    })?);
    for notice in notices {
        eprintln!("{}", printable_line(&notice));
    }
    Ok(())
}
