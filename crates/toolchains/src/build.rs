//! Running a project's own build command, and finding the lines that its messages are about.

use std::{
    io::{self, Read},
    path::{self, Path, PathBuf},
    process::{Command, Stdio},
};

use dhr_host::{MEGABYTE, printable};

use crate::folders::Folders;

/// The rest of a build's output is read but not kept.
const OUTPUT_LIMIT: u64 = MEGABYTE;
const MOST_MESSAGES: usize = 200;

/// How far above a program its Makefile is looked for.
const LEVELS_UP: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Build {
    pub has_succeeded: bool,
    /// Standard output and standard error together, safe to show.
    pub output: String,
    pub messages: Vec<BuildMessage>,
}

/// An error or a warning about a line of a file that exists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildMessage {
    pub path: PathBuf,
    pub line: usize,
    pub is_warning: bool,
    pub text: String,
}

/// Where the build of `program` is run: the nearest folder that has a Makefile, or else the
/// program's own.
pub fn build_folder(program: &Path) -> PathBuf {
    let program = path::absolute(program).unwrap_or_else(|_| program.into());
    let folders: Vec<_> = program.ancestors().skip(1).take(1 + LEVELS_UP).collect();
    let has_makefile = |folder: &&&Path| {
        ["Makefile", "makefile", "GNUmakefile"]
            .iter()
            .any(|name| folder.join(name).is_file())
    };
    let folder = folders
        .iter()
        .find(has_makefile)
        .or(folders.iter().find(|folder| folder.is_dir()));
    folder.map_or(".".into(), |folder| folder.to_path_buf())
}

impl Build {
    /// Gives `command` to the shell, and waits for it.
    pub fn run(command: &str, folder: &Path) -> io::Result<Self> {
        let (mut reader, writer) = io::pipe()?;
        let mut child = shell(command)
            .current_dir(folder)
            .stdin(Stdio::null())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        let mut bytes = Vec::new();
        reader.by_ref().take(OUTPUT_LIMIT).read_to_end(&mut bytes)?;
        io::copy(&mut reader, &mut io::sink())?;
        let output = printable(&dhr_host::text::decode(&bytes)).into_owned();
        Ok(Self {
            has_succeeded: child.wait()?.success(),
            messages: build_messages(&output, folder),
            output,
        })
    }
}

#[cfg(unix)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", command]);
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    let mut shell = Command::new("cmd");
    shell
        .arg("/C")
        .raw_arg(command)
        .creation_flags(CREATE_NO_WINDOW);
    shell
}

pub fn build_messages(output: &str, folder: &Path) -> Vec<BuildMessage> {
    let nearby = Folders::around(&folder.join("Makefile"));
    // Make says which folder each of its own sub-builds runs in.
    let mut entered = vec![folder.to_owned()];
    let mut messages = Vec::new();
    for row in output.lines() {
        if let Some((_, quoted)) = row.split_once(": Entering directory ") {
            entered.push(quoted.trim_matches(['\'', '`']).into());
        } else if row.contains(": Leaving directory ") {
            entered.truncate((entered.len() - 1).max(1));
        } else if let Some(place) = Place::in_row(row) {
            let here = entered.last().map(|folder| folder.join(place.file));
            let here = here
                .and_then(|path| dunce::canonicalize(path).ok())
                .filter(|path| path.is_file());
            let Some(path) = here.or_else(|| nearby.possible(place.file).next()) else {
                continue;
            };
            messages.push(BuildMessage {
                path,
                line: place.line,
                is_warning: place.is_warning,
                text: place.text.into(),
            });
        }
        if messages.len() == MOST_MESSAGES {
            break;
        }
    }
    messages
}

/// What one row of a build's output says.
struct Place<'a> {
    file: &'a str,
    line: usize,
    is_warning: bool,
    text: &'a str,
}

impl<'a> Place<'a> {
    fn in_row(row: &'a str) -> Option<Self> {
        let row = row.trim();
        if row.starts_with("make") && row.contains(": ***") {
            return None;
        }
        Self::from_acme(row)
            .or_else(|| Self::from_merlin32(row))
            .or_else(|| Self::from_file_and_line(row))
    }

    /// `Error - File a.a, line 3 (Zone <untitled>): Value not defined.`
    fn from_acme(row: &'a str) -> Option<Self> {
        let (severity, rest) = row.split_once(" - File ")?;
        let (file, rest) = rest.split_once(", line ")?;
        let (line, rest) = leading_number(rest)?;
        let (_, text) = rest.split_once("): ").unwrap_or(("", rest));
        Some(Self {
            file,
            line,
            is_warning: severity == "Warning",
            text,
        })
    }

    /// `=> [Error] Unknown line 'X' in source file 'a.s' (line 3)`, or with `(line 3, file 'a.s')`.
    fn from_merlin32(row: &'a str) -> Option<Self> {
        let (_, text) = row.split_once("[Error] ")?;
        let (line, _) = leading_number(text.rsplit_once("(line ")?.1)?;
        let (file, _) = text.rsplit_once("file '")?.1.split_once('\'')?;
        Some(Self {
            file,
            line,
            is_warning: false,
            text,
        })
    }

    /// `a.c:3: Error: text`, `a.c:3:7: warning: text` or `a.s(3): Error: text`, perhaps after
    /// `ld65: Error: `.
    fn from_file_and_line(row: &'a str) -> Option<Self> {
        row.match_indices([':', '(']).find_map(|(at, _)| {
            let (line, rest) = leading_number(&row[at + 1..])?;
            let rest = rest.trim_start_matches(')').strip_prefix(':')?;
            let text = leading_number(rest)
                .and_then(|(_, rest)| rest.strip_prefix(':'))
                .unwrap_or(rest)
                .trim();
            let (before, file) = row[..at].rsplit_once(": ").unwrap_or(("", &row[..at]));
            let (severity, rest) = text.split_once(": ").unwrap_or(("", text));
            let severity = severity.to_ascii_lowercase();
            let is_severity = matches!(
                severity.as_str(),
                "error" | "fatal" | "fatal error" | "warning" | "note"
            );
            Some(Self {
                file,
                line,
                is_warning: matches!(severity.as_str(), "warning" | "note")
                    || before.ends_with("Warning"),
                text: if is_severity { rest } else { text },
            })
        })
    }
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}
