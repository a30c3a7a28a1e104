//! `dhr asm`

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::ensure;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  dhr asm GAME.S -o game.dsk\n  dhr asm GAME.S -o game.bin --listing game.lst"
)]
pub struct Options {
    source: PathBuf,
    /// .bin (raw), .txt (Monitor dump), .as (AppleSingle) or .dsk (self-booting disk)
    #[arg(short, long, value_name = "OUT", required_unless_present_any = ["listing", "symbols", "map"])]
    output: Vec<PathBuf>,
    /// Write each line with its address, bytes and cycles
    #[arg(long, value_name = "FILE")]
    listing: Option<PathBuf>,
    /// Write the labels and their values; a .inc is for ca65 or ACME to include, and a .h for C
    #[arg(long, value_name = "FILE")]
    symbols: Option<PathBuf>,
    /// Print what is used and what is free in each bank of memory
    #[arg(long)]
    map: bool,
}

pub fn assemble(options: &Options) -> anyhow::Result<()> {
    let assembly = dhr_debugger::assemble_file(&options.source)?;
    assembly
        .warnings
        .iter()
        .for_each(|warning| eprintln!("{warning}"));
    if options.map {
        let map = dhr_program::MemoryMap::of(&assembly.program).to_string();
        write!(io::stdout(), "{}", dhr_host::printable(&map))?;
    }

    // Every output is made before any is written, so that a failure leaves them all as they were.
    let mut files = Vec::new();
    for path in &options.output {
        files.push((path, dhr_debugger::export(&assembly.program, path)?));
    }
    files.extend(
        options
            .listing
            .iter()
            .map(|path| (path, dhr_merlin::listing(&assembly).into())),
    );
    files.extend(options.symbols.iter().map(|path| {
        (
            path,
            dhr_merlin::symbol_file(&assembly.program, path).1.into(),
        )
    }));

    let sources = assembly.program.files.iter().filter(|file| !file.built_in);
    let sources: Vec<_> = sources
        .filter_map(|file| fs::canonicalize(&file.path).ok())
        .collect();
    for (path, _) in &files {
        let is_source = fs::canonicalize(path).is_ok_and(|path| sources.contains(&path));
        ensure!(
            !is_source,
            "{}: this is one of the program's sources, so it was not overwritten",
            path.display()
        );
    }
    Ok(files
        .iter()
        .try_for_each(|(path, bytes)| dhr_host::overwrite(path, bytes))?)
}
