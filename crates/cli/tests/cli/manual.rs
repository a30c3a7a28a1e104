//! The manual's commands do what it shows.
//!
//! Each page gets an empty folder. A block marked `file=NAME` is written there. In a `console` block, each `$` line is
//! run, and must succeed; if any lines follow it, they must be its output.

use std::{fs, path::Path};

use crate::folder::{Folder, text};

#[test]
fn every_command_in_the_manual_works() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let commands: usize = pages
        .filter(|page| page.extension().is_some_and(|it| it == "md"))
        .map(|page| follow(&page))
        .sum();
    assert!(commands > 15, "only {commands} commands were found");
}

#[test]
fn the_reference_has_every_console_command() {
    let page = include_str!("../../../../docs/console.md");
    let help = text(&Folder::new().dhr(&["run", "-e", "help"]).stdout);
    for name in help
        .lines()
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.split(' ').next())
    {
        assert!(
            page.contains(&format!("`{name} ")) || page.contains(&format!("`{name}`")),
            "{name} is not in console.md"
        );
    }
}

fn follow(page: &Path) -> usize {
    let (folder, markdown, mut commands) = (Folder::new(), fs::read_to_string(page).unwrap(), 0);
    for block in markdown.split("\n```").skip(1).step_by(2) {
        let (kind, body) = block.split_once('\n').unwrap();
        if let Some((_, name)) = kind.split_once("file=") {
            folder.write(name, format!("{body}\n"));
        } else if kind == "console" {
            for exchange in format!("\n{body}").split("\n$ ").skip(1) {
                let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
                let output = folder.shell(command);
                assert!(
                    output.status.success(),
                    "{}: {command}\n{}",
                    page.display(),
                    text(&output.stderr)
                );
                if !shown.is_empty() {
                    assert_eq!(
                        text(&output.stdout).trim_end(),
                        shown,
                        "{}: {command}",
                        page.display()
                    );
                }
                commands += 1;
            }
        }
    }
    commands
}
