//! `dhr-workbench`: reads the command line, and opens the window.

#![cfg_attr(windows, windows_subsystem = "windows")]

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    process::ExitCode,
};

use clap::{Parser, builder::PossibleValuesParser};
use dhr_gui::{NAME, launch::Launch, window};

/// An Apple IIe emulator and debugger for double hi-res graphics.
#[derive(Parser)]
#[command(name = "dhr-workbench", version)]
struct Arguments {
    /// Monitor dumps, Merlin source, binaries (NAME@6000), pictures, disks, folders or a snapshot
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Run a built-in demo
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(dhr_bundle::DEMOS.iter().map(|demo| demo.name)))]
    demo: Option<String>,
    /// Use a system, video or Disk II ROM in place of the built-in firmware
    #[arg(long = "rom", value_name = "FILE")]
    roms: Vec<PathBuf>,
    /// Start programs under the ProDOS of this disk, from now on
    #[arg(long, value_name = "DISK")]
    prodos: Option<PathBuf>,
    /// Attach labels and source lines to a program built elsewhere
    #[arg(long, value_name = "FILE")]
    symbols: Vec<PathBuf>,
    /// Let an editor debug a program in this window: the Debug Adapter Protocol on standard input and output
    #[arg(long, conflicts_with_all = ["files", "demo", "symbols"])]
    dap: bool,
}

fn main() -> ExitCode {
    let Arguments {
        files,
        demo,
        roms,
        prodos,
        symbols,
        dap,
    } = Arguments::parse();
    let folder = directories::ProjectDirs::from("", "", "dhr-workbench")
        .map(|folders| folders.config_dir().to_owned());
    let Err(error) = window::run(Launch {
        files,
        demo,
        roms,
        prodos,
        symbols,
        serves_editor: dap,
        folder,
    }) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("{error}");
    // Started by a double click, the program has no terminal to say it in.
    if !io::stderr().is_terminal() && !matches!(error, window::Error::NoDisplay(_)) {
        rfd::MessageDialog::new()
            .set_title(NAME)
            .set_description(error.to_string())
            .show();
    }
    ExitCode::FAILURE
}
