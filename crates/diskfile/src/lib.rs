//! The host's files behind disks: opening an image, plain or compressed, and saving the guest's writes to it.

mod archive;
mod error;
mod file;
mod image;
mod names;

pub use error::Error;
pub use file::DiskFile;
pub use image::{DISK_IMAGE, SELF_BOOTING};
pub use names::{EXTENSIONS, is_image_name};
