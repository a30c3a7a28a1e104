//! `dhr new`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use dhr_projects::{PROJECTS, Project};

#[derive(clap::Args)]
#[command(
    arg_required_else_help = true,
    after_help = "Example:\n  dhr new game orchard"
)]
pub struct Options {
    /// What to start from; --help says what each is
    #[arg(value_parser = project_by_name())]
    kind: &'static Project,
    /// Where its files go. No file there is replaced [default: the kind's name]
    folder: Option<PathBuf>,
}

fn project_by_name() -> impl TypedValueParser<Value = &'static Project> {
    let names = PROJECTS
        .iter()
        .map(|project| PossibleValue::new(project.name).help(project.summary));
    PossibleValuesParser::new(names).try_map(|name| {
        let project = PROJECTS.iter().find(|project| project.name == name);
        project.ok_or("there is no such project")
    })
}

pub fn create(options: &Options) -> anyhow::Result<()> {
    let project = options.kind;
    let folder = options.folder.clone().unwrap_or(project.name.into());
    let main = project.create(&folder)?;
    let next = if project.made_by_make.is_some() {
        "To run it, type `make run` in its folder."
    } else {
        "To run it, open it with dhr-workbench."
    };
    let main = main.to_string_lossy();
    let main = dhr_host::printable_line(&main);
    Ok(writeln!(io::stdout(), "Made {main}. {next}")?)
}
