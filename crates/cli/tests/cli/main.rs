mod article;
mod command_line;
mod disks;
mod folder;
mod manual;
mod parts;
mod pictures;
mod sprites;
