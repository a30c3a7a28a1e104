mod block_device;
mod boot;
mod disk_ii;
mod files;
mod formats;
mod guest;
mod images;
