//! `dhr asm`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use dhr_host::{Outputs, printable};
use dhr_merlin::{Assembly, LISTING};
use dhr_program::MemoryMap;
use dhr_session::Error;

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
    /// Replace an input, or a file of another kind
    #[arg(long)]
    force: bool,
}

pub fn assemble(options: &Options) -> anyhow::Result<()> {
    let assembly = dhr_session::assemble_file(&options.source)?;
    for warning in &assembly.warnings {
        eprintln!("{}", printable(&warning.to_string()));
    }
    if options.map {
        let map = MemoryMap::of(&assembly.program).to_string();
        write!(io::stdout(), "{}", printable(&map))?;
    }
    Ok(write_outputs(options, &assembly)?)
}

/// Writes every output, or none.
fn write_outputs(options: &Options, assembly: &Assembly) -> Result<(), Error> {
    let mut outputs = Outputs::sparing(&assembly.inputs).forced(options.force);
    for path in &options.output {
        let (kind, bytes) = dhr_session::export(&assembly.program, path)?;
        outputs.add(path, kind, bytes)?;
    }
    if let Some(path) = &options.listing {
        outputs.add(path, LISTING, dhr_merlin::listing(assembly))?;
    }
    if let Some(path) = &options.symbols {
        let (kind, text) = dhr_merlin::symbol_file(&assembly.program, path);
        outputs.add(path, kind, text)?;
    }
    Ok(outputs.commit()?)
}
