//! Reads the header that makes a source a demo.

/// Printed as the `Demo` of `src/lib.rs`.
#[derive(Debug)]
#[expect(dead_code, reason = "the fields are read by Debug")]
pub struct Demo<'a> {
    name: String,
    title: String,
    watch: String,
    credit: String,
    lap: String,
    file: &'a str,
    source: &'a str,
}

pub fn in_order(files: &[(String, String)]) -> Vec<Demo<'_>> {
    let mut demos: Vec<_> = files
        .iter()
        .filter_map(|(file, source)| numbered(file, source))
        .collect();
    demos.sort_by_key(|&(order, _)| order);
    demos.into_iter().map(|(_, demo)| demo).collect()
}

fn numbered<'a>(file: &'a str, source: &'a str) -> Option<(u32, Demo<'a>)> {
    let required = |key| {
        field(source, key).unwrap_or_else(|| panic!("{file}: the header has no `* {key}:` line"))
    };
    let demo = Demo {
        name: file.trim_end_matches(".S").to_lowercase().replace('.', "-"),
        title: field(source, "Demo")?,
        watch: required("Watch"),
        credit: required("Credit"),
        lap: required("Lap"),
        file,
        source,
    };
    Some((
        required("Order")
            .parse()
            .unwrap_or_else(|_| panic!("{file}: Order is not a number")),
        demo,
    ))
}

/// The value of `* Key: value` in the opening comment, with the indented lines that continue it.
fn field(source: &str, key: &str) -> Option<String> {
    let mut header = source.lines().map_while(|line| line.strip_prefix('*'));
    let first = header.find_map(|line| line.strip_prefix(&format!(" {key}:")))?;
    let lines = std::iter::once(first).chain(header.take_while(|line| line.starts_with("   ")));
    Some(lines.map(str::trim).collect::<Vec<_>>().join(" "))
}
