//! The host's files behind disks: images, plain or compressed, and folders that stand for a volume.
//! Files move between the host and a volume here, too.

mod archive;
mod error;
mod file;
mod folder;
mod image;
mod inside;
mod names;
mod scan;
mod transfer;
mod typed;

pub use error::Error;
pub use file::{DiskFile, change_volume, open_volume};
pub use image::{DISK_IMAGE, SELF_BOOTING, new_image};
pub use inside::ImageHost;
pub use names::{EXTENSIONS, is_image_name};
pub use transfer::{Incoming, Replacing, add_files, extract_files, gather};
pub use typed::{TypedFile, as_host_text};
