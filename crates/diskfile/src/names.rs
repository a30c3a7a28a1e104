//! What the name of a file says about the disk in it.

use std::path::Path;

const ARCHIVE_EXTENSIONS: [&str; 2] = ["gz", "zip"];

/// The endings of disk images and of the archives that may hold one, in lower case.
pub const EXTENSIONS: [&str; dhr_disk::EXTENSIONS.len() + ARCHIVE_EXTENSIONS.len()] = {
    let mut all = [""; _];
    let (images, archives) = all.split_at_mut(dhr_disk::EXTENSIONS.len());
    images.copy_from_slice(&dhr_disk::EXTENSIONS);
    archives.copy_from_slice(&ARCHIVE_EXTENSIONS);
    all
};

pub fn is_image_name(path: &Path) -> bool {
    EXTENSIONS.contains(&extension(path).as_str())
}

/// Whether a name is that of an image itself, not of an archive.
pub fn is_plain_image_name(path: &Path) -> bool {
    dhr_disk::EXTENSIONS.contains(&extension(path).as_str())
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

pub fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into()
}
