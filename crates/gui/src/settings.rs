//! What is remembered between runs, and the file that holds it.

use std::{
    fs,
    io::ErrorKind,
    path::{self, Path, PathBuf},
};

use dhr_host::{MEGABYTE, WriteError};
use egui::ThemePreference;
use serde::{Deserialize, Serialize};

use crate::dock::Layout;

const VERSION: u32 = 1;
const FILE: &str = "settings.ron";
const RECENT_FILES: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub picture: Picture,
    pub theme: ThemePreference,
    pub zoom: f32,
    pub window_size: [u16; 2],
    pub sound: bool,
    pub volume: f32,
    pub fast_disk: bool,
    pub caps_lock: bool,
    /// Whether the Apple gets even the Ctrl keys that the window has a use for.
    pub all_control_keys: bool,
    pub joystick: Joystick,
    pub roms: Vec<PathBuf>,
    /// The latest first.
    pub recent: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Picture {
    pub signal: dhr_ntsc::Settings,
    /// How dark the gaps between lines are, from 0 to 1.
    pub scan_lines: f32,
    pub overlay: bool,
}

/// What works the joystick, besides any gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Joystick {
    GamepadOnly,
    Mouse,
    ArrowKeys,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            picture: Picture::default(),
            theme: ThemePreference::Dark,
            zoom: 1.0,
            window_size: [1280, 800],
            sound: true,
            volume: 0.5,
            fast_disk: true,
            caps_lock: true,
            all_control_keys: false,
            joystick: Joystick::GamepadOnly,
            roms: Vec::new(),
            recent: Vec::new(),
        }
    }
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            signal: dhr_ntsc::Settings::default(),
            scan_lines: 0.0,
            overlay: true,
        }
    }
}

impl Settings {
    pub fn remember(&mut self, file: &Path) {
        let file = path::absolute(file).unwrap_or_else(|_| file.into());
        self.recent.retain(|other| *other != file);
        self.recent.insert(0, file);
        self.recent.truncate(RECENT_FILES);
    }
}

/// The settings file.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    version: u32,
    pub settings: Settings,
    pub layout: Layout,
}

impl Default for Stored {
    fn default() -> Self {
        Self::new(Settings::default(), Layout::default())
    }
}

impl Stored {
    pub fn new(settings: Settings, layout: Layout) -> Self {
        Self {
            version: VERSION,
            settings,
            layout,
        }
    }

    /// A file that cannot be used is set aside, and the error says where.
    pub fn load(folder: &Path) -> Result<Self, String> {
        let path = folder.join(FILE);
        let bytes = match dhr_host::read(&path, MEGABYTE) {
            Err(error) if error.cause.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            result => result.map_err(|error| error.cause.to_string()),
        };
        bytes
            .and_then(|bytes| Self::parse(&dhr_host::text::decode(&bytes)))
            .map_err(|cause| {
                let aside = path.with_added_extension("damaged");
                let fate = match fs::rename(&path, &aside) {
                    Ok(()) => format!("The file was set aside as {}.", aside.display()),
                    Err(error) => format!("{} could not be set aside: {error}.", path.display()),
                };
                format!(
                    "The settings could not be read ({cause}), so the defaults are in use. {fate}"
                )
            })
    }

    fn parse(text: &str) -> Result<Self, String> {
        let stored: Self = ron::from_str(text).map_err(|error| error.to_string())?;
        if stored.version > VERSION {
            Err("they are from a newer version".into())
        } else if !(0.2..=5.0).contains(&stored.settings.zoom)
            || !(0.0..=1.0).contains(&stored.settings.volume)
        {
            Err("the zoom or volume is out of range".into())
        } else if !stored.layout.is_sound() {
            Err("the layout is broken".into())
        } else {
            Ok(stored)
        }
    }

    pub fn save(&self, folder: &Path) -> Result<(), WriteError> {
        let failed = |cause| WriteError::new(folder, cause);
        let text = ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::new().depth_limit(3))
            .map_err(|error| failed(std::io::Error::other(error)))?;
        fs::create_dir_all(folder).map_err(failed)?;
        dhr_host::overwrite(&folder.join(FILE), text.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_come_back_as_they_were_saved() {
        let folder = tempfile::tempdir().unwrap();
        let mut settings = Settings {
            zoom: 1.5,
            caps_lock: false,
            ..Settings::default()
        };
        settings.remember(Path::new("a \"quoted\" name.s"));
        Stored::new(settings.clone(), Layout::default())
            .save(&folder.path().join("new"))
            .unwrap();
        assert_eq!(
            Stored::load(&folder.path().join("new")).unwrap().settings,
            settings
        );
    }

    #[test]
    fn a_file_that_cannot_be_used_is_set_aside_whole() {
        let folder = tempfile::tempdir().unwrap();
        Stored::default().save(folder.path()).unwrap();
        let good = fs::read_to_string(folder.path().join(FILE)).unwrap();
        let edits = [
            ("version: 1", "version: 2"),
            ("zoom: 1.0", "zoom: 0.0"),
            ("active: (0)", "active: (9)"),
            ("(", ""),
        ];
        for bad in edits.map(|(old, new)| good.replace(old, new)) {
            fs::write(folder.path().join(FILE), &bad).unwrap();
            assert!(
                Stored::load(folder.path())
                    .is_err_and(|message| message.contains("settings.ron.damaged"))
            );
            assert_eq!(
                fs::read_to_string(folder.path().join("settings.ron.damaged")).unwrap(),
                bad
            );
            assert_eq!(
                Stored::load(folder.path()).unwrap().settings,
                Settings::default()
            );
        }
    }

    #[test]
    fn recent_files_are_few_and_unrepeated() {
        let mut settings = Settings::default();
        for number in (0..20).chain([15]) {
            settings.remember(Path::new(&number.to_string()));
        }
        let names: Vec<_> = settings
            .recent
            .iter()
            .map(|path| path.file_name().unwrap().to_str().unwrap())
            .collect();
        assert_eq!(
            names,
            ["15", "19", "18", "17", "16", "14", "13", "12", "11", "10"]
        );
    }
}
