mod commands;
mod dumps;
mod listings;
mod properties;

use std::collections::BTreeMap;

use dhr_monitor::{Action, Mistake, parse};

/// What a text leaves in memory, as runs of `0300: A9 0A` joined by ` / `.
fn stored(text: &str) -> Result<String, Mistake> {
    let mut memory = BTreeMap::new();
    for step in parse(text)? {
        if let Action::Store { at, bytes } = step.action {
            memory.extend((usize::from(at.offset)..).zip(bytes));
        }
    }
    let cell = |(&at, byte): (&usize, &u8)| {
        if memory.contains_key(&at.wrapping_sub(1)) {
            format!(" {byte:02X}")
        } else {
            format!(" / {at:04X}: {byte:02X}")
        }
    };
    Ok(memory
        .iter()
        .map(cell)
        .collect::<String>()
        .trim_start_matches(" / ")
        .into())
}

#[track_caller]
fn all_store(texts: &[&str], wanted: &str) {
    let wrong: Vec<_> = texts
        .iter()
        .map(|text| (text, stored(text)))
        .filter(|(_, got)| got.as_deref() != Ok(wanted))
        .collect();
    assert!(wrong.is_empty(), "wanted {wanted}: {wrong:#?}");
}

/// Each text has a `^` just before the place that its mistake must name.
#[track_caller]
fn all_refused(marked: &[&str]) {
    let is_wrong = |marked: &&&str| {
        let before = marked.split('^').next().unwrap();
        let place = (
            before.split('\n').count(),
            before.split('\n').next_back().unwrap().chars().count() + 1,
        );
        stored(&marked.replace('^', "")).map_err(|mistake| (mistake.line, mistake.column))
            != Err(place)
    };
    let wrong: Vec<_> = marked
        .iter()
        .filter(is_wrong)
        .map(|text| (text, stored(&text.replace('^', ""))))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
