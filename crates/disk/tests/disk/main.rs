mod block_device;
mod boot;
mod disk_ii;
mod formats;
mod guest;
mod images;
mod saving;
