//! `settings.ron`. A window writes only what was changed in it, so that two windows keep each other's changes.

use std::{
    error::Error,
    fs,
    io::{self, ErrorKind},
    path::Path,
};

use dhr_host::MEGABYTE;
use egui_dock::DockState;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::{
    dock::{self, StoredLayouts},
    launch::LastProgram,
    settings::{Layout, RECENT_FILES, Settings},
};

const VERSION: u32 = 2;
const FILE: &str = "settings.ron";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SettingsFile {
    version: u32,
    pub settings: Settings,
    /// Only those that differ from the built-in ones.
    pub layouts: StoredLayouts,

    pub last_program: LastProgram,
    /// Version 1 had a single layout, which becomes the one for debugging.
    #[serde(
        rename = "layout",
        deserialize_with = "version_1_layout",
        skip_serializing
    )]
    old_layout: Option<DockState<String>>,
}

impl SettingsFile {
    /// A file that cannot be used is renamed, and the error says to what.
    pub fn load(folder: &Path) -> Result<Self, String> {
        Self::read(folder).map_err(|cause| {
            let path = folder.join(FILE);
            let aside = path.with_added_extension("damaged");
            let outcome = match fs::rename(&path, &aside) {
                Ok(()) => format!("The file was set aside as {}.", aside.display()),
                Err(error) => format!("{} could not be set aside: {error}.", path.display()),
            };
            format!(
                "The settings could not be read ({cause}), so the defaults are in use. {outcome}"
            )
        })
    }

    /// Reads the file, changes it and writes it back. `change` is called again if another window wrote first.
    pub fn update(folder: &Path, mut change: impl FnMut(&mut Self)) -> io::Result<()> {
        let rewrite = |old: Option<&[u8]>| -> Result<Vec<u8>, Box<dyn Error + Send + Sync>> {
            let mut file = old.map(Self::parse).transpose()?.unwrap_or_default();
            change(&mut file);
            file.version = VERSION;
            let style = ron::ser::PrettyConfig::new().depth_limit(3);
            Ok(ron::ser::to_string_pretty(&file, style)?.into_bytes())
        };
        dhr_host::update(&folder.join(FILE), MEGABYTE, rewrite).map_err(io::Error::other)
    }

    /// Takes from `new` each setting that differs from `old`.
    pub fn merge(&mut self, old: &Settings, new: &Settings) {
        let mut recent = new.recent.clone();
        let added_elsewhere = |path: &&_| !old.recent.contains(path) && !new.recent.contains(path);
        recent.extend(self.settings.recent.iter().filter(added_elsewhere).cloned());
        recent.truncate(RECENT_FILES);

        let value = |settings| serde_json::to_value(settings).unwrap_or_default();
        let mut merged = value(&self.settings);
        merge_values(&mut merged, &value(old), &value(new));
        self.settings = serde_json::from_value(merged).unwrap_or_else(|_| new.clone());
        if old.recent != new.recent {
            self.settings.recent = recent;
        }
    }

    fn read(folder: &Path) -> Result<Self, String> {
        match dhr_host::read(&folder.join(FILE), MEGABYTE) {
            Ok(bytes) => Self::parse(&bytes),
            Err(error) if error.cause.kind() == ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(error.cause.to_string()),
        }
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = &dhr_host::text::decode(bytes);
        let mut file: Self = ron::from_str(text).map_err(|error| error.to_string())?;
        if let Some(layout) = file.old_layout.take() {
            file.layouts.insert(Layout::Debug, layout);

            file.settings.layout = Layout::Debug;
        }
        let Settings { zoom, volume, .. } = file.settings;
        if file.version > VERSION {
            Err("they are from a newer version".into())
        } else if !(0.2..=5.0).contains(&zoom) || !(0.0..=1.0).contains(&volume) {
            Err("the zoom or volume is out of range".into())
        } else if !file.layouts.values().all(dock::is_valid) {
            Err("a layout is broken".into())
        } else {
            Ok(file)
        }
    }
}

fn merge_values(stored: &mut Value, old: &Value, new: &Value) {
    if let (Value::Object(fields), Value::Object(_)) = (&mut *stored, new) {
        for (name, field) in fields {
            merge_values(field, &old[name], &new[name]);
        }
    } else if old != new {
        *stored = new.clone();
    }
}

fn version_1_layout<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<DockState<String>>, D::Error> {
    #[derive(Deserialize)]
    struct Layout(DockState<Version1Tab>);

    let Layout(layout) = Layout::deserialize(deserializer)?;
    Ok(Some(layout.map_tabs(ToString::to_string)))
}

#[derive(Deserialize, strum::Display)]
enum Version1Tab {
    Screen,
    Source,
    Disassembly,
    Registers,
    Switches,
    Memory,
    Breakpoints,
    Profile,
    Calls,
    Console,
    Pixel,
    Drives,
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = include_str!("../../tests/settings-version-1.ron");

    #[test]
    fn version_1_opens_with_its_settings_and_layout() {
        let file = SettingsFile::parse(VERSION_1.as_bytes()).unwrap();
        assert_eq!(file.settings.theme, egui::ThemePreference::Light);
        assert_eq!(file.settings.recent, [Path::new("/games/GAME.S")]);
        assert_eq!(
            file.layouts[&file.settings.layout].iter_all_tabs().count(),
            12
        );
    }

    #[test]
    fn two_windows_keep_each_others_changes() {
        let folder = tempfile::tempdir().unwrap();
        let start = Settings::default();
        let (mut one, mut other) = (start.clone(), start.clone());
        (one.zoom, one.picture.overlay) = (1.5, false);
        one.remember(Path::new("a \"quoted\" name.s"));
        (other.caps_lock, other.picture.scan_lines) = (false, 0.25);
        other.remember(Path::new("b.s"));
        for changed in [&one, &other] {
            SettingsFile::update(folder.path(), |file| file.merge(&start, changed)).unwrap();
        }

        let mut expected = one;
        (expected.caps_lock, expected.picture.scan_lines) = (false, 0.25);
        expected.remember(Path::new("b.s"));
        assert_eq!(
            SettingsFile::load(folder.path()).unwrap().settings,
            expected
        );
    }

    #[test]
    fn a_file_that_cannot_be_used_is_set_aside_whole() {
        let folder = tempfile::tempdir().unwrap();
        for (old, new) in [
            ("version: 1", "version: 3"),
            ("zoom: 1.0", "zoom: 0.0"),
            ("active: (0)", "active: (9)"),
            ("(", ""),
        ] {
            let bad = VERSION_1.replace(old, new);
            fs::write(folder.path().join(FILE), &bad).unwrap();
            let error = SettingsFile::load(folder.path()).err().unwrap();
            assert!(error.contains("settings.ron.damaged"));
            let kept = fs::read_to_string(folder.path().join("settings.ron.damaged"));
            assert_eq!(kept.unwrap(), bad);
            assert_eq!(
                SettingsFile::load(folder.path()).unwrap().settings,
                Settings::default()
            );
        }
    }
}
