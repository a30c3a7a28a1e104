//! Where a piece of art lies, and finding all that a program has.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use dhr_host::Host;
use dhr_merlin::{Conversion, Files, HostFiles};
use dhr_picture::is_image_name;
use dhr_program::SourceFile;
use dhr_sprites::{BLOCK, Size};
use serde::{Deserialize, Serialize};

use crate::hex;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    #[default]
    Sprite,
    Tiles,
    Font,
    Picture,
    /// A picture of a map, whose repeated tiles are shared.
    Map,
}

impl Kind {
    /// As a `CONVERT` line names it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sprite => "sprite",
            Self::Tiles => "tiles",
            Self::Font => "font",
            Self::Picture => "picture",
            Self::Map => "map",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// An image, a double hi-res picture or a source. A relative path is only a name: of a built-in
    /// file, or of new art.
    pub path: PathBuf,
    /// For art that is typed in a source, its label.
    pub label: Option<String>,
    pub kind: Kind,
    /// The size of a frame or a tile, if the image has several.
    pub frame: Option<Size>,
}

impl Place {
    /// For new art, with a name and a size to start from.
    pub fn new(kind: Kind) -> Self {
        let frame = match kind {
            Kind::Sprite => Some(Size::new(11, 16)),
            Kind::Tiles | Kind::Map => Some(BLOCK),
            Kind::Font | Kind::Picture => None,
        };
        Self {
            path: Path::new(kind.name()).with_extension("png"),
            label: None,
            kind,
            frame,
        }
    }

    pub fn name(&self) -> String {
        let file = self.path.file_name().unwrap_or_default().to_string_lossy();
        match &self.label {
            Some(label) => format!("{label} in {file}"),
            None => file.into(),
        }
    }

    pub fn is_same_art(&self, other: &Self) -> bool {
        self.path == other.path && self.label == other.label
    }
}

/// Whether a file is a double hi-res picture, going by its name.
pub(crate) fn is_screen_name(path: &Path) -> bool {
    ["a2fc", "dhr", "dhgr"]
        .iter()
        .any(|it| has_extension(path, it))
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// The images that `CONVERT` lines name, whether or not they exist yet, and the art that is typed
/// in sources on the disk. `sources` has the main one first.
pub fn places_in(sources: &[&SourceFile], host: &dyn Host) -> Vec<Place> {
    let mut places: Vec<Place> = Vec::new();
    for source in sources {
        let conversions = source.text.lines().filter_map(Conversion::on_line);
        let images = conversions.filter_map(|it| converted(&it, source, sources[0], host));
        let text = if source.built_in { "" } else { &source.text };
        let typed = hex::runs(text).into_iter().map(|run| Place {
            path: source.path.clone(),
            label: Some(run.label),
            kind: Kind::Sprite,
            frame: Some(run.size),
        });
        for place in images.chain(typed) {
            if !places.iter().any(|known| known.is_same_art(&place)) {
                places.push(place);
            }
        }
    }
    places
}

fn is_photograph(path: &Path, file: &[u8]) -> bool {
    let pixels = Size::SCREEN.width * Size::SCREEN.height;
    is_image_name(path) && dhr_picture::decode_up_to(file, pixels as u64).is_err()
}

fn converted(
    conversion: &Conversion,
    from: &SourceFile,
    main: &SourceFile,
    host: &dyn Host,
) -> Option<Place> {
    let option = |wanted: &str| {
        let mut settings = conversion
            .options
            .iter()
            .filter_map(|it| it.split_once('='));
        let (_, value) = settings.find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
        Some(value.trim_matches(['"', '\'']))
    };
    let size = |name| option(name)?.parse().ok();
    let tile = Some(size("tile").unwrap_or(BLOCK));
    let (kind, frame, name) = match (conversion.kind.as_str(), option("tiles")) {
        ("sprite", _) => (Kind::Sprite, size("frame"), &*conversion.file),
        ("tiles", _) => (Kind::Tiles, tile, &*conversion.file),
        ("font", _) => (Kind::Font, None, &*conversion.file),
        ("map", Some(tiles)) => (Kind::Tiles, tile, tiles),
        ("map", None) => (Kind::Map, tile, &*conversion.file),
        ("picture", _) => (Kind::Picture, None, &*conversion.file),
        _ => return None,
    };
    let files = HostFiles {
        host,
        edited: &HashMap::new(),
        built_in: &[],
    };
    let path = match files.find_binary(name, from, main) {
        // A photograph is converted, not drawn on.
        Ok(file) if conversion.kind == "picture" && is_photograph(&file.path, &file.bytes) => {
            return None;
        }
        Ok(file) => file.path,
        Err(_) if from.built_in => name.into(),
        Err(_) => from.path.with_file_name(name),
    };
    (is_image_name(&path) || is_screen_name(&path)).then_some(Place {
        path,
        label: None,
        kind,
        frame,
    })
}
