//! The command palette: everything that the window can do or show, found by typing part of its name.

use dhr_disk::Drive;
use dhr_session::{Command, Speed};

use crate::{
    context::{Action, Context, Tab},
    dialogs::file_name,
    files,
    manual::{PAGES, Target},
    menus,
    panels::{PANELS, console, drives, manual::ManualPanel},
    picker::{Entry, Picker},
};

/// `entries` are the menus' commands, which come first.
pub fn open(mut entries: Vec<Entry>, context: &mut Context) {
    for drive in Drive::ALL {
        let name = format!("Insert a disk in {}…", drives::name(drive));
        entries.push(Entry::new(name, "", move |context| {
            drives::insert(drive, context);
        }));
    }
    for (name, extension) in menus::EXPORTS {
        entries.push(Entry::new(name, "export", move |context| {
            files::export(extension, context);
        }));
    }
    for (theme, name) in menus::THEMES {
        entries.push(Entry::new(name, "theme", move |context| {
            context.settings.theme = theme;
        }));
    }
    for tab in PANELS.iter().map(|entry| entry.tab) {
        entries.push(Entry::new(tab.0, "panel", move |context| {
            context.reveal(tab);
        }));
    }
    for path in context.settings.recent.clone() {
        entries.push(Entry::new(
            file_name(&path),
            "recent file",
            move |context| {
                context.send(Command::Open(vec![path.clone()]));
            },
        ));
    }
    for demo in dhr_bundle::DEMOS {
        entries.push(Entry::new(
            demo.title,
            format!("demo {}", demo.name),
            |context| {
                context.send(Command::Demo(demo.name.into()));
            },
        ));
    }
    for speed in Speed::STEPS
        .into_iter()
        .filter(|&speed| speed != Speed::REAL)
    {
        entries.push(Entry::new(speed.to_string(), "speed", move |context| {
            context.settings.speed = speed;
        }));
    }
    for program in context.view.symbols.programs() {
        for symbol in &program.symbols {
            if let Some(place) = symbol.defined {
                let (program, note) = (program.clone(), format!("label ${:04X}", symbol.value));
                entries.push(Entry::new(&symbol.name, note, move |context| {
                    context.out.push(Action::ShowPlace(program.clone(), place));
                }));
            }
        }
    }
    for (page, contents) in PAGES.iter().enumerate() {
        for (block, heading) in contents.headings() {
            entries.push(Entry::new(
                heading,
                format!("manual: {}", contents.title()),
                move |context| {
                    context.with_panel(move |manual: &mut ManualPanel, _| {
                        manual.go_to(Target { page, block });
                    });
                    context.reveal(Tab::MANUAL);
                },
            ));
        }
    }
    let hint = "A command, panel, demo, label or topic, or a line for the console";
    Picker::new(hint, entries)
        .or_else(console_line)
        .open(context);
}

fn console_line(query: &str) -> Option<Entry> {
    let line = query.to_owned();
    let run = move |context: &mut Context| {
        console::submit(line.clone(), context);
        context.reveal(Tab::CONSOLE);
    };
    (!query.is_empty()).then(|| Entry::new(query, "run in the console", run))
}
