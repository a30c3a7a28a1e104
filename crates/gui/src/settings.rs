//! The user's choices. `storage` keeps them between runs.

use std::path::{self, Path, PathBuf};

use dhr_machine::Config;
use dhr_session::Speed;
use egui::ThemePreference;
use serde::{Deserialize, Serialize};

pub const RECENT_FILES: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Each run starts at real speed.
    #[serde(skip, default = "real_speed")]
    pub speed: Speed,
    pub layout: Layout,
    pub picture: Picture,
    pub theme: ThemePreference,
    pub zoom: f32,
    pub window_size: [u16; 2],
    pub sound: bool,
    pub volume: f32,
    pub fast_disk: bool,
    pub caps_lock: bool,
    /// Whether the Apple also gets the Ctrl keys that are the window's shortcuts.
    pub all_control_keys: bool,
    /// Whether Backspace sends Delete, `$7F`, in place of the left arrow.
    pub backspace_is_delete: bool,
    pub joystick: Joystick,
    pub roms: Vec<PathBuf>,
    /// The cards and the frame rate.
    pub machine: Config,
    /// The disk that programs get ProDOS from.
    pub prodos: Option<PathBuf>,
    pub build_commands: Vec<BuildCommand>,
    /// The folder that the last new project was made in.
    pub projects: Option<PathBuf>,
    /// The latest first.
    pub recent: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Picture {
    pub signal: dhr_ntsc::Settings,
    /// How dark the gaps between lines are in the exact picture, from 0 to 1.
    pub scan_lines: f32,
    /// Whether to draw it as a picture tube would, in place of exactly.
    pub crt: bool,
    pub overlay: bool,
}

/// What the user has typed as the command that builds a program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BuildCommand {
    pub program: PathBuf,
    pub command: String,
}

/// An arrangement of panels for one kind of work.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
pub enum Layout {
    Play,
    Code,
    Debug,
    Art,
    Timing,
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
            speed: Speed::REAL,
            layout: Layout::Code,
            picture: Picture::default(),
            theme: ThemePreference::Dark,
            zoom: 1.0,
            window_size: [1280, 800],
            sound: true,
            volume: 0.5,
            fast_disk: true,
            caps_lock: true,
            all_control_keys: false,
            backspace_is_delete: false,
            joystick: Joystick::GamepadOnly,
            roms: Vec::new(),
            machine: Config::default(),
            prodos: None,
            build_commands: Vec::new(),
            projects: None,
            recent: Vec::new(),
        }
    }
}

fn real_speed() -> Speed {
    Speed::REAL
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            signal: dhr_ntsc::Settings::default(),
            scan_lines: 0.0,
            crt: false,
            overlay: true,
        }
    }
}

impl Picture {
    /// The tube has scan lines of its own.
    pub fn exact_scan_lines(&self) -> f32 {
        if self.crt { 0.0 } else { self.scan_lines }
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

#[cfg(test)]
mod tests {
    use super::*;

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
