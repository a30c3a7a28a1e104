//! The profile's counts as an lcov tracefile. The format is described in `geninfo(1)`.

use std::{
    collections::{BTreeMap, HashMap},
    fmt::Write,
    sync::Arc,
};

use dhr_debugger::{Debugger, ProfileReport};
use dhr_host::{Kind, printable_line};
use dhr_program::{Place, Program};

use crate::error::{Error, refuse};

pub const LCOV: Kind = Kind::text("an lcov tracefile", |text| {
    text.starts_with("TN:") && text.trim_end().ends_with("end_of_record")
});

/// The lines that bring other lines in are not code themselves. A macro's use is.
const INCLUDES: [&str; 7] = [
    "put", "use", "lup", ".include", ".repeat", "!source", "!src",
];

pub fn lcov(debugger: &mut Debugger) -> Result<String, Error> {
    let Some(report) = debugger.profile() else {
        refuse!("nothing has been profiled: say 'profile on' before running")
    };
    let mut text = String::new();
    for program in debugger.symbols().programs() {
        let counts = counts_by_line(program, &report);
        for (index, file) in program.files.iter().enumerate() {
            let lines = counts.iter().filter(|(place, _)| place.file == index);
            let lines: Vec<_> = lines.map(|(place, &count)| (place.line, count)).collect();
            // The library's files are not on disk for a report to show.
            let is_library = index > 0 && (file.built_in || file.text.is_empty());
            if is_library || lines.is_empty() && index > 0 {
                continue;
            }
            let path = std::path::absolute(&file.path)
                .ok()
                .filter(|_| !file.built_in);
            let path = path.as_ref().unwrap_or(&file.path).to_string_lossy();
            _ = writeln!(text, "TN:\nSF:{}", printable_line(&path));
            for (line, count) in &lines {
                _ = writeln!(text, "DA:{line},{count}");
            }
            let hit = lines.iter().filter(|(_, count)| *count > 0).count();
            _ = writeln!(text, "LF:{}\nLH:{hit}\nend_of_record", lines.len());
        }
    }
    if text.is_empty() {
        refuse!("coverage is counted by source lines, and no program that is open has any");
    }
    Ok(text)
}

/// Every line of code, with the sum of its expansions' counts.
fn counts_by_line(program: &Arc<Program>, report: &ProfileReport) -> BTreeMap<Place, u64> {
    let is_basic =
        program.spans.iter().all(|span| span.offset.is_none()) && program.symbols.is_empty();
    let costs = if is_basic {
        &report.lines
    } else {
        &report.instructions
    };
    let mut by_span = HashMap::new();
    for cost in costs {
        if let Some(line) = &cost.source
            && Arc::ptr_eq(&line.program, program)
            && line.span().address == cost.address
        {
            by_span.insert(line.span, cost.count);
        }
    }
    let lines: Vec<Vec<_>> =
        (program.files.iter().map(|file| file.text.lines().collect())).collect();
    let is_include = |place: Place| {
        let text = lines[place.file].get(place.line.wrapping_sub(1));
        let mut words = text
            .into_iter()
            .flat_map(|text| text.split_whitespace().take(2));
        words.any(|word| INCLUDES.iter().any(|it| it.eq_ignore_ascii_case(word)))
    };

    let mut counts = BTreeMap::new();
    let mut has_begun = vec![false; program.expansions.len()];
    for (index, span) in (program.spans.iter().enumerate()).filter(|(_, span)| span.is_code) {
        let count = by_span.get(&index).unwrap_or(&0);
        *counts.entry(span.place).or_default() += count;
        let mut enclosing = span.expansion;
        while let Some(number) = enclosing.filter(|&number| !has_begun[number]) {
            has_begun[number] = true;
            let expansion = program.expansions[number];
            if !is_include(expansion.place) {
                *counts.entry(expansion.place).or_default() += count;
            }
            enclosing = expansion.parent;
        }
    }
    counts
}
