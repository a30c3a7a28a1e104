//! The working projects that a new program can start from. Their files are in `assets/projects`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use dhr_host::{FileError, Outputs, WriteError};

#[derive(Debug)]
pub struct Project {
    /// What `dhr new` calls it.
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    /// What to open once `make` has built it, with its address. Without this, the main file is opened as it is.
    pub made_by_make: Option<&'static str>,
    /// The main one comes first.
    files: &'static [File],
}

#[derive(Debug)]
struct File {
    /// Within `assets/projects`, since projects share some files.
    source: &'static str,
    bytes: &'static [u8],
}

macro_rules! files {
    ($($source:literal),*) => {
        &[$(File {
            source: $source,
            bytes: include_bytes!(concat!("../../../assets/projects/", $source)),
        }),*]
    };
}

pub static PROJECTS: &[Project] = &[
    Project {
        name: "blank",
        title: "Double hi-res program",
        summary: "A few lines of Merlin that draw with the graphics library",
        made_by_make: None,
        files: files!["blank/MAIN.S"],
    },
    Project {
        name: "game",
        title: "Small game",
        summary: "Sprites, a background, music and a best score that is saved",
        made_by_make: None,
        files: files![
            "game/GAME.S",
            "game/apple.png",
            "game/basket.png",
            "game/orchard.png",
            "game/tune.txt",
            "game/wasp.png"
        ],
    },
    Project {
        name: "show",
        title: "Picture show",
        summary: "Your images, converted, packed and loaded from a disk in turn",
        made_by_make: None,
        files: files![
            "show/SHOW.S",
            "show/spheres.jpg",
            "show/spiral.jpg",
            "show/sunset.jpg"
        ],
    },
    Project {
        name: "basic",
        title: "BASIC program",
        summary: "A few lines of BASIC that draw in hi-res",
        made_by_make: None,
        files: files!["basic/main.bas"],
    },
    Project {
        name: "ca65",
        title: "ca65 program",
        summary: "Assembly for ca65 that calls the graphics library, with a Makefile",
        made_by_make: Some("main.bin@6000"),
        files: files![
            "ca65/main.s",
            "ca65/DISK.S",
            "ca65/KIT.S",
            "ca65/Makefile",
            "ca65/link.cfg",
            "game/apple.png"
        ],
    },
    Project {
        name: "c",
        title: "C program",
        summary: "C for cc65 that calls the graphics library, with a Makefile",
        made_by_make: Some("main.bin@6000"),
        files: files![
            "c/main.c",
            "c/Makefile",
            "c/dh.h",
            "c/embed.s",
            "ca65/DISK.S",
            "ca65/KIT.S",
            "ca65/link.cfg",
            "game/apple.png"
        ],
    },
];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: this file is in the way, so the project was not made; choose another folder", .0.display())]
    InTheWay(PathBuf),
    #[error(transparent)]
    Folder(#[from] FileError),
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl Project {
    /// Writes all of the project's files into `folder`, or none, and gives the main one's path. It replaces nothing.
    pub fn create(&self, folder: &Path) -> Result<PathBuf, Error> {
        let path =
            |file: &File| folder.join(Path::new(file.source).file_name().unwrap_or_default());
        let mut paths = self.files.iter().map(path);
        if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
            return Err(Error::InTheWay(taken));
        }
        fs::create_dir_all(folder).map_err(|cause| FileError::new(folder, cause))?;
        let mut outputs = Outputs::default();
        for file in self.files {
            outputs.add_replacement(&path(file), None, file.bytes)?;
        }
        outputs.commit()?;
        Ok(path(&self.files[0]))
    }
}
