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

/// A demo that is not here comes after these.
const ORDER: &str =
    "lines fill-call fill-inline fill-rowset fill-fast star text scroll tiles dots wave sprites";

pub fn in_order(files: &[(String, String)]) -> Vec<Demo<'_>> {
    let mut demos: Vec<_> = files
        .iter()
        .filter_map(|(file, source)| from_header(file, source))
        .collect();
    demos.sort_by_key(|demo| {
        ORDER
            .split(' ')
            .take_while(|name| *name != demo.name)
            .count()
    });
    demos
}

fn from_header<'a>(file: &'a str, source: &'a str) -> Option<Demo<'a>> {
    let required = |key| {
        field(source, key).unwrap_or_else(|| panic!("{file}: the header has no `* {key}:` line"))
    };
    Some(Demo {
        name: file.trim_end_matches(".S").to_lowercase().replace('.', "-"),
        title: field(source, "Demo")?,
        watch: required("Watch"),
        credit: required("Credit"),
        lap: required("Lap"),
        file,
        source,
    })
}

/// The value of `* Key: value` in the opening comment, with the indented lines that continue it.
fn field(source: &str, key: &str) -> Option<String> {
    let mut header = source.lines().map_while(|line| line.strip_prefix('*'));
    let first = header.find_map(|line| line.strip_prefix(&format!(" {key}:")))?;
    let lines = std::iter::once(first).chain(header.take_while(|line| line.starts_with("   ")));
    Some(lines.map(str::trim).collect::<Vec<_>>().join(" "))
}
