//! Disk images inside gzip and zip files.

use std::{
    borrow::Cow,
    io::{self, Cursor, Write},
    path::Path,
};

use dhr_host::{MEGABYTE, printable_line, read_within};
use flate2::{Compression, GzBuilder, read::MultiGzDecoder};
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::names::{extension, is_plain_image_name};

/// The largest volume, with room for a header and comments.
pub const IMAGE_LIMIT: u64 = 33 * MEGABYTE;

/// How an image is packed in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Packing {
    None,
    Gzip,
    /// The name of the member.
    Zip(String),
}

pub fn is_archive(file: &[u8]) -> bool {
    is_gzip(file) || is_zip(file)
}

fn is_gzip(file: &[u8]) -> bool {
    file.starts_with(b"\x1F\x8B\x08")
}

pub fn is_zip(file: &[u8]) -> bool {
    file.starts_with(b"PK\x03\x04") || file.starts_with(b"PK\x05\x06")
}

/// The names of the disk images in a zip file, sorted.
pub fn zip_members(file: &[u8]) -> io::Result<Vec<String>> {
    let archive = ZipArchive::new(Cursor::new(file))?;
    // macOS adds a small namesake, which starts with `._`, for each file.
    let is_image = |name: &String| {
        is_plain_image_name(Path::new(name)) && !name.starts_with("._") && !name.contains("/._")
    };
    let names = archive.file_names().flatten().map(String::from);
    let mut names: Vec<_> = names.filter(is_image).collect();
    names.sort_by_key(|name| name.to_lowercase());
    Ok(names)
}

impl Packing {
    /// Tells by the file's contents. Of a zip file it chooses the member `wanted`, or else the
    /// first disk image.
    pub fn of(file: &[u8], wanted: Option<&str>) -> io::Result<Self> {
        if !is_zip(file) {
            return Ok(if is_gzip(file) {
                Self::Gzip
            } else {
                Self::None
            });
        }
        let is_wanted = |name: &String, wanted: &str| {
            let last_part = name.rsplit('/').next().unwrap_or(name);
            name.eq_ignore_ascii_case(wanted) || last_part.eq_ignore_ascii_case(wanted)
        };
        let mut members = zip_members(file)?.into_iter();
        match members.find(|name| wanted.is_none_or(|wanted| is_wanted(name, wanted))) {
            Some(member) => Ok(Self::Zip(member)),
            None => Err(io::Error::other(match wanted {
                Some(wanted) => format!("it holds no disk image named {}", printable_line(wanted)),
                None => "it holds no disk image".into(),
            })),
        }
    }

    /// The ending that tells the image's format, for a `file` at `path`.
    pub fn extension(&self, path: &Path, file: &[u8]) -> String {
        match self {
            Self::None => extension(path),
            Self::Zip(member) => extension(Path::new(member)),
            Self::Gzip => {
                let original = gzip_name(file).unwrap_or_default();
                let original = String::from_utf8_lossy(&original).into_owned();
                let names = [path.into(), path.with_extension(""), original.into()];
                let name = names.iter().find(|name| is_plain_image_name(name));
                name.map_or("dsk".into(), |name| extension(name))
            }
        }
    }

    pub fn unpack<'a>(&self, file: &'a [u8]) -> io::Result<Cow<'a, [u8]>> {
        match self {
            Self::None => Ok(file.into()),
            Self::Gzip => read_within(MultiGzDecoder::new(file), 0, IMAGE_LIMIT).map(Cow::from),
            Self::Zip(member) => {
                let mut archive = ZipArchive::new(Cursor::new(file))?;
                let member = archive.by_name(member)?;
                let size = member.size();
                read_within(member, size, IMAGE_LIMIT).map(Cow::from)
            }
        }
    }

    /// The `file` with `image` in the place of the one that it has. A zip file's other members are
    /// copied as they are.
    pub fn pack(&self, file: &[u8], image: Vec<u8>) -> io::Result<Vec<u8>> {
        match self {
            Self::None => Ok(image),
            Self::Gzip => {
                let header = match gzip_name(file) {
                    Some(name) => GzBuilder::new().filename(name),
                    None => GzBuilder::new(),
                };
                let mut packed = header.write(Vec::new(), Compression::default());
                packed.write_all(&image)?;
                packed.finish()
            }
            Self::Zip(member) => {
                let mut old = ZipArchive::new(Cursor::new(file))?;
                let mut new = ZipWriter::new(Cursor::new(Vec::new()));
                new.set_raw_comment(old.comment().into())?;
                let replaced = old.index_for_name(member);
                for index in 0..old.len() {
                    let entry = old.by_index_raw(index)?;
                    if Some(index) == replaced {
                        let options = SimpleFileOptions::default()
                            .compression_method(CompressionMethod::Deflated)
                            .last_modified_time(entry.last_modified().unwrap_or_default());
                        new.start_file(member, options)?;
                        new.write_all(&image)?;
                    } else {
                        new.raw_copy_file(entry)?;
                    }
                }
                let packed = new.finish()?.into_inner();
                // A comment that looks like the end of a zip file can hide the real one.
                if !self.unpack(&packed).is_ok_and(|unpacked| unpacked == image) {
                    return Err(io::Error::other("the zip file would not open again"));
                }
                Ok(packed)
            }
        }
    }
}

/// The name that the file had before it was compressed.
fn gzip_name(file: &[u8]) -> Option<Vec<u8>> {
    Some(MultiGzDecoder::new(file).header()?.filename()?.into())
}
