//! How the name of a file on the host carries its ProDOS type: `NAME#062000`, as CiderPress and
//! Cadius write it.

use std::fmt::{self, Write};

use crate::file::{Entry, FileType};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostName {
    pub name: String,
    pub file_type: FileType,
    pub aux_type: u16,
}

impl HostName {
    pub fn of(entry: &Entry) -> Self {
        Self {
            name: entry.name.clone(),
            file_type: entry.file_type,
            aux_type: entry.aux_type,
        }
    }

    /// `None` for a name with no type. An archiver may have added an extension after the digits.
    pub fn parse(host_name: &str) -> Option<Self> {
        let (name, suffix) = host_name.rsplit_once('#')?;
        let digits = suffix.split('.').next()?;
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)?;
        Some(Self {
            name: Self::unescape(name),
            file_type: FileType((number >> 16) as u8),
            aux_type: number as u16,
        })
    }

    /// A name from a disk as one part of a path on any host. It cannot lead out of its folder, or
    /// name a device.
    pub fn escape(name: &str) -> String {
        let stem = name.split('.').next().unwrap_or(name).to_ascii_uppercase();
        let is_device = matches!(
            stem.as_bytes(),
            b"CON"
                | b"PRN"
                | b"AUX"
                | b"NUL"
                | [b'C', b'O', b'M', b'1'..=b'9']
                | [b'L', b'P', b'T', b'1'..=b'9']
        );
        let mut escaped = String::new();
        for (at, character) in name.char_indices() {
            let is_unsafe = character.is_ascii_control()
                || r#"/\:*?"<>|%"#.contains(character)
                || at == 0 && (character == '.' || is_device)
                || at + 1 == name.len() && matches!(character, '.' | ' ');
            let _ = if is_unsafe {
                write!(escaped, "%{:02X}", u32::from(character))
            } else {
                escaped.write_char(character)
            };
        }
        if escaped.is_empty() {
            "%20".into()
        } else {
            escaped
        }
    }

    /// Undoes [`Self::escape`].
    pub fn unescape(host_name: &str) -> String {
        let mut pieces = host_name.split('%');
        let mut name = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.get(..2).map(|digits| u8::from_str_radix(digits, 16)) {
                Some(Ok(code @ ..0x80)) => {
                    name.push(code.into());
                    name.push_str(&piece[2..]);
                }
                _ => name.extend(["%", piece]),
            }
        }
        name
    }
}

impl fmt::Display for HostName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = Self::escape(&self.name);
        write!(f, "{name}#{:02x}{:04x}", self.file_type.0, self.aux_type)
    }
}
