//! What a file's name says about it.

use std::path::{Path, PathBuf};

use dhr_volume::{FileType, HostName};

/// Where ProDOS loads a system program.
pub(super) const SYSTEM_ADDRESS: u16 = 0x2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Dump,
    Source,
    Basic,
    Picture,
    Image,
    Disk,
    Snapshot,
    Symbols,
    Rom,
    Binary,
}

impl FileKind {
    pub const ALL: [Self; 10] = [
        Self::Dump,
        Self::Source,
        Self::Basic,
        Self::Picture,
        Self::Image,
        Self::Disk,
        Self::Snapshot,
        Self::Symbols,
        Self::Rom,
        Self::Binary,
    ];

    pub fn of(path: &Path) -> Self {
        let name = file_name(path);
        let typed = HostName::parse(&name);
        match typed.as_ref().map(|typed| typed.file_type) {
            Some(FileType::PICTURE) => return Self::Picture,
            Some(FileType::BASIC) => return Self::Basic,
            _ => {}
        }
        // Merlin's sources for `PUT` are text files with names such as `T.MACROS`.
        let otherwise = match &typed {
            Some(typed) if typed.file_type == FileType::TEXT => Self::Source,
            _ => Self::Binary,
        };
        let name = typed.map_or(name, |typed| typed.name);
        let Some((_, extension)) = name.rsplit_once('.') else {
            return otherwise;
        };
        let has_extension = |kind: &Self| {
            kind.extensions()
                .iter()
                .any(|known| extension.eq_ignore_ascii_case(known))
        };
        Self::ALL
            .into_iter()
            .find(has_extension)
            .unwrap_or(otherwise)
    }

    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Dump => &["txt", "hex", "mon"],
            Self::Source => &["s", "asm", "a"],
            Self::Basic => &["bas"],
            Self::Picture => &["a2fc", "a2fm", "dhr", "dhgr", "hgr"],
            Self::Image => &dhr_picture::EXTENSIONS,
            Self::Disk => &dhr_diskfile::EXTENSIONS,
            Self::Snapshot => &["dhrsnap"],
            Self::Symbols => &dhr_toolchains::EXTENSIONS,
            Self::Rom => &["rom"],
            Self::Binary => &["bin", "as", "system"],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Dump => "Monitor dump",
            Self::Source => "Merlin source",
            Self::Basic => "BASIC program",
            Self::Picture => "Apple II picture",
            Self::Image => "Image",
            Self::Disk => "Disk image",
            Self::Snapshot => "Snapshot",
            Self::Symbols => "Symbols",
            Self::Rom => "ROM",
            Self::Binary => "Binary",
        }
    }
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}

/// The file and address that `NAME@6000` stands for. The file may have that whole name, or be just `NAME`.
pub(super) fn split_at_address(path: &Path) -> Option<(PathBuf, u16)> {
    let name = file_name(path);
    let (stem, address) = name.rsplit_once('@')?;
    let address = u16::from_str_radix(address.trim_start_matches('$'), 16).ok()?;
    Some((
        if path.exists() {
            path.into()
        } else {
            path.with_file_name(stem)
        },
        address,
    ))
}

/// The address that `NAME@6000`, `NAME#066000` or `NAME.SYSTEM` is loaded at.
pub(crate) fn address_in_name(path: &Path) -> Option<u16> {
    if let Some((_, address)) = split_at_address(path) {
        return Some(address);
    }
    let name = file_name(path);
    match HostName::parse(&name) {
        Some(HostName {
            file_type: FileType::BINARY,
            aux_type,
            ..
        }) if !matches!(FileKind::of(path), FileKind::Picture | FileKind::Source) => Some(aux_type),
        Some(HostName {
            file_type: FileType::SYSTEM,
            ..
        }) => Some(SYSTEM_ADDRESS),
        _ => name
            .to_uppercase()
            .ends_with(".SYSTEM")
            .then_some(SYSTEM_ADDRESS),
    }
}

/// Whether the name is that of a screen saved with `BSAVE`, as in `TITLE#062000`.
pub(super) fn is_named_as_screen(path: &Path) -> bool {
    let name = file_name(path);
    matches!(
        HostName::parse(&name),
        Some(HostName {
            file_type: FileType::BINARY,
            aux_type: 0x2000 | 0x4000,
            ..
        })
    )
}
