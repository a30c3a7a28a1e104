//! `dhr`: the window's machine and console, for scripts and terminals.

mod asm;
mod disk;
mod driver;
mod equipment;
mod interactive;
mod new;
mod picture;
mod run;
mod ship;
mod signals;
mod sprite;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "Examples:
  dhr run --demo lines -e 'run 120 frames' --screenshot lines.png
  dhr run GAME.S -e 'set a=5' -e 'call DOUBLE' --json
  dhr run game.dsk --symbols game.dbg -i
  dhr asm GAME.S -o game.dsk
  dhr run -e help";

#[derive(Parser)]
#[command(name = "dhr", version, about, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    job: Job,
}

#[derive(Subcommand)]
enum Job {
    /// Open files and carry out console lines, as fast as the host can
    Run(Box<run::Options>),
    /// Make a folder with a working project to start from
    New(new::Options),
    /// Assemble Merlin source
    Asm(asm::Options),
    /// List, copy and change the files on a disk image, or ship a program on one
    Disk(disk::Options),
    /// Convert an image to a double hi-res or hi-res picture
    Picture(picture::Options),
    /// Write the sixteen colours as a palette for a paint program
    Palette(picture::PaletteOptions),
    #[command(flatten)]
    Sprite(sprite::Job),
    /// Let an editor debug a program: the Debug Adapter Protocol on standard input and output
    Dap,
    /// List the built-in demos
    Demos,
    /// Print a script that makes a shell complete dhr's options
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().job {
        Job::Run(options) => run::run(&options),
        Job::New(options) => new::create(&options),
        Job::Picture(options) => picture::convert(&options),
        Job::Palette(options) => picture::export_palette(&options),
        Job::Sprite(job) => job.run(),
        Job::Disk(options) => disk::run(&options),
        Job::Asm(options) => asm::assemble(&options),
        Job::Dap => serve_editor(),
        Job::Demos => list_demos(),
        Job::Completions { shell } => print_completions(shell),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has seen enough.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::FAILURE
        }
        Err(error) => {
            eprintln!("{}", dhr_host::printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

fn serve_editor() -> anyhow::Result<()> {
    let session = dhr_session::Session::new(dhr_machine::Config::default());
    let runner = dhr_session::Runner::new(session, dhr_session::Options::default());
    Ok(dhr_dap::serve(runner)?)
}

fn list_demos() -> anyhow::Result<()> {
    Ok(dhr_bundle::DEMOS
        .iter()
        .try_for_each(|demo| writeln!(io::stdout(), "{:<12} {}", demo.name, demo.title))?)
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "dhr", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
