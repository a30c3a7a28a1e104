//! What a file on the host is to the Apple: its name, type and address.

use std::{fs, path::Path, time::SystemTime};

use chrono::{DateTime, Datelike, Local, Timelike};
use dhr_host::{MEGABYTE, Text};
use dhr_volume::{Date, File, FileType, HostName, System, apple_single};

use crate::{error::Error, names::file_name};

/// The largest ProDOS file.
pub const FILE_LIMIT: u64 = 16 * MEGABYTE;

/// Where a system program loads, and where pictures do. A binary of unknown address does no harm
/// there.
const DEFAULT_ADDRESS: u16 = 0x2000;

const BASIC_ADDRESS: u16 = 0x0801;

const TEXT_EXTENSIONS: [&str; 4] = ["txt", "s", "asm", "md"];
const BINARY_EXTENSIONS: [&str; 6] = ["bin", "dat", "a2fc", "dhr", "dhgr", "hgr"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedFile {
    /// Without what gave the type. A file system may not be able to hold it as it is.
    pub name: String,
    pub file: File,
    /// Whether nothing gave its type and address.
    pub is_guessed: bool,
}

impl TypedFile {
    /// `path` may end in an address that the file's own name lacks, as in `GAME@6000`.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let name = file_name(path);
        let stored = match split_address(&name) {
            Some((stem, _)) if !path.exists() => path.with_file_name(stem),
            _ => path.into(),
        };
        let mut typed = Self::of_file(&name, &stored, &dhr_host::read(&stored, FILE_LIMIT)?)?;
        // Some tools leave DOS 3.3's header, an address and a length, in front of a binary.
        if let [low, high, length_low, length_high, contents @ ..] = &typed.file.bytes[..]
            && typed.is_guessed
            && !contents.is_empty()
            && usize::from(u16::from_le_bytes([*length_low, *length_high])) == contents.len()
        {
            let file = File::new(
                FileType::BINARY,
                u16::from_le_bytes([*low, *high]),
                contents,
            );
            typed.file = File {
                modified: typed.file.modified,
                ..file
            };
            typed.is_guessed = false;
        }
        Ok(typed)
    }

    pub(crate) fn directory(path: &Path) -> Self {
        Self {
            name: file_name(path),
            file: File::new(FileType::DIRECTORY, 0, []),
            is_guessed: false,
        }
    }

    pub(crate) fn of_file(name: &str, path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let mut typed = Self::new(name, bytes.into()).map_err(|cause| Error::new(path, cause))?;
        typed.file.modified = fs::metadata(path)
            .and_then(|found| found.modified())
            .ok()
            .and_then(date);
        Ok(typed)
    }

    pub fn new(host_name: &str, bytes: Vec<u8>) -> Result<Self, String> {
        let named = |name: &str, file| {
            Ok(Self {
                name: HostName::unescape(name),
                file,
                is_guessed: false,
            })
        };
        if let Some(typed) = HostName::parse(host_name) {
            let file = File::new(typed.file_type, typed.aux_type, bytes);
            return Ok(Self {
                name: typed.name,
                file,
                is_guessed: false,
            });
        }
        if let Some((name, address)) = split_address(host_name) {
            return named(name, File::new(FileType::BINARY, address, bytes));
        }
        let (stem, extension) = host_name.rsplit_once('.').unwrap_or((host_name, ""));
        let extension = extension.to_ascii_lowercase();
        if apple_single::is_apple_single(&bytes) {
            let file = apple_single::decode(&bytes).map_err(|error| error.to_string())?;
            return named(if extension == "as" { stem } else { host_name }, file);
        }
        if extension == "bas" && !bytes.contains(&0) {
            return named(stem, tokenised(&bytes)?);
        }
        if extension == "bas" {
            return named(stem, File::new(FileType::BASIC, BASIC_ADDRESS, bytes));
        }
        let has_lines =
            |bytes: &[u8]| Text::from_bytes(bytes).is_ok_and(|file| file.text().contains('\n'));
        let is_text = TEXT_EXTENSIONS.contains(&extension.as_str())
            || !BINARY_EXTENSIONS.contains(&extension.as_str())
                && !bytes.contains(&0)
                && has_lines(&bytes);
        if extension == "system" || host_name.eq_ignore_ascii_case("PRODOS") {
            return named(
                host_name,
                File::new(FileType::SYSTEM, DEFAULT_ADDRESS, bytes),
            );
        }
        let file = if is_text {
            File::new(FileType::TEXT, 0, bytes)
        } else {
            File::new(FileType::BINARY, DEFAULT_ADDRESS, bytes)
        };
        Ok(Self {
            name: HostName::unescape(host_name),
            file,
            is_guessed: true,
        })
    }
}

fn tokenised(listing: &[u8]) -> Result<File, String> {
    let listed = dhr_applesoft::parse(&dhr_host::text::decode(listing))
        .map_err(|mistake| format!("line {}: {}", mistake.row, mistake.message))?;
    let lines: Vec<_> = listed.into_iter().map(|listed| listed.line).collect();
    Ok(File::new(
        FileType::BASIC,
        BASIC_ADDRESS,
        dhr_applesoft::to_bytes(&lines, BASIC_ADDRESS),
    ))
}

fn split_address(name: &str) -> Option<(&str, u16)> {
    let (stem, digits) = name.rsplit_once('@')?;
    Some((
        stem,
        u16::from_str_radix(digits.trim_start_matches('$'), 16).ok()?,
    ))
}

pub fn date(time: SystemTime) -> Option<Date> {
    let seconds = time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs();
    let time = DateTime::from_timestamp(seconds.try_into().ok()?, 0)?.with_timezone(&Local);
    Some(Date {
        year: time.year() as u16,
        month: time.month() as u8,
        day: time.day() as u8,
        hour: time.hour() as u8,
        minute: time.minute() as u8,
    })
}

/// A file's text with `\n` line ends, if it is text or a BASIC program.
pub fn as_host_text(file: &File) -> Option<String> {
    if file.file_type == FileType::BASIC {
        let lines = dhr_applesoft::from_bytes(file.bytes.iter().copied())?;
        return Some(dhr_applesoft::to_text(&lines));
    }
    let text = Text::from_bytes(&file.bytes[..]).ok()?;
    Some(text.text().to_string())
}

/// Text as a system's own programs write it: with CR line ends, and for DOS 3.3 with the high bit
/// set.
pub fn as_apple_text(bytes: &[u8], system: System) -> Result<Vec<u8>, String> {
    let text = Text::from_bytes(bytes).map_err(|error| error.to_string())?;
    if let Some((number, _)) = (1..)
        .zip(text.text().lines())
        .find(|(_, line)| !line.is_ascii())
    {
        return Err(format!(
            "line {number} has a character that the Apple does not"
        ));
    }
    let high_bit = if system == System::Dos { 0x80 } else { 0 };
    let stored = |byte| high_bit | if byte == b'\n' { b'\r' } else { byte };
    Ok(text.text().bytes().map(stored).collect())
}
