mod article;
mod command_line;
mod disks;
mod folder;
mod manual;
mod pictures;
mod parts;
