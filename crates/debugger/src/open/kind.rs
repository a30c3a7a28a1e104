//! What a file's name says about it.

use std::path::{Path, PathBuf};

const SYSTEM_ADDRESS: u16 = 0x2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Dump,
    Source,
    Picture,
    Disk,
    Snapshot,
    Symbols,
    Binary,
}

impl FileKind {
    pub const ALL: [Self; 7] = [
        Self::Dump,
        Self::Source,
        Self::Picture,
        Self::Disk,
        Self::Snapshot,
        Self::Symbols,
        Self::Binary,
    ];

    pub fn of(path: &Path) -> Self {
        let name = crate::file_name(path);
        let extension = prodos_suffix(&name)
            .map_or(name.as_str(), |(name, ..)| name)
            .rsplit_once('.')
            .map(|(_, extension)| extension);
        let matches = |kind: &Self| {
            kind.extensions()
                .iter()
                .any(|known| extension.is_some_and(|it| it.eq_ignore_ascii_case(known)))
        };
        Self::ALL.into_iter().find(matches).unwrap_or(Self::Binary)
    }

    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Dump => &["txt", "hex", "mon"],
            Self::Source => &["s", "asm", "a"],
            Self::Picture => &["a2fc", "dhr", "dhgr"],
            Self::Disk => &dhr_diskfile::EXTENSIONS,
            Self::Snapshot => &["dhrsnap"],
            Self::Symbols => &dhr_toolchains::EXTENSIONS,
            Self::Binary => &["bin", "as", "system"],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Dump => "Monitor dump",
            Self::Source => "Merlin source",
            Self::Picture => "Double hi-res picture",
            Self::Disk => "Disk image",
            Self::Snapshot => "Snapshot",
            Self::Symbols => "Symbols",
            Self::Binary => "Binary",
        }
    }
}

/// The file and address that `NAME@6000`, `NAME#066000` or `NAME.SYSTEM` stands for.
pub(super) fn addressed(path: &Path) -> Option<(PathBuf, u16)> {
    let name = crate::file_name(path);
    if let Some((stem, address)) = name.rsplit_once('@')
        && let Ok(address) = u16::from_str_radix(address.trim_start_matches('$'), 16)
    {
        return Some((
            if path.exists() {
                path.into()
            } else {
                path.with_file_name(stem)
            },
            address,
        ));
    }
    match prodos_suffix(&name) {
        Some((_, 0x06, address)) if FileKind::of(path) != FileKind::Picture => {
            Some((path.into(), address))
        }
        Some((_, 0xFF, _)) => Some((path.into(), SYSTEM_ADDRESS)),
        _ => name
            .to_uppercase()
            .ends_with(".SYSTEM")
            .then(|| (path.into(), SYSTEM_ADDRESS)),
    }
}

/// The name, ProDOS type and auxiliary type of `NAME#066000`, which an archiver may have given an extension.
fn prodos_suffix(name: &str) -> Option<(&str, u8, u16)> {
    let (name, rest) = name.rsplit_once('#')?;
    let digits = rest.split('.').next().filter(|digits| digits.len() == 6)?;
    let number = u32::from_str_radix(digits, 16).ok()?;
    Some((name, (number >> 16) as u8, number as u16))
}
