//! `dhr sprite`, `dhr tiles`, `dhr map` and `dhr font`

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use dhr_host::{Host, Kind, MEGABYTE, Native, Outputs, Recorder, printable_line};
use dhr_sprites::{Asset, BLOCK, MapOptions, ReadFile, Size, SpriteOptions, with_image};

const LARGEST_INPUT: u64 = 64 * MEGABYTE;
/// After the comment sign, this begins every text that we write.
const SIGNATURE: &str = " Made by dhr from ";
const TEXT: Kind = Kind::text("a source that dhr made from an image", |text| {
    text.get(1..)
        .is_some_and(|text| text.starts_with(SIGNATURE))
});

#[derive(clap::Subcommand)]
pub enum Job {
    /// Turn an image, or a sheet of frames, into a sprite for DH_SPRITE
    #[command(after_help = "Examples:
  dhr sprite hero.png -o HERO.S
  dhr sprite walk.png --frame 11x16 --mirror -o hero.bin -o hero.inc")]
    Sprite {
        #[command(flatten)]
        files: Files,
        /// The size of each frame of a sheet
        #[arg(long, value_name = "WxH")]
        frame: Option<Size>,
        /// Make code, which draws twice as fast and takes five times the room
        #[arg(long)]
        compiled: bool,
        /// Add the frames again, facing the other way
        #[arg(long)]
        mirror: bool,
        /// Make each row of the sheet one frame that animates as it moves sideways
        #[arg(long)]
        walk: bool,
        /// Keep copies for only this many of every 7 columns
        #[arg(long, value_name = "N", default_value_t = SpriteOptions::default().shifts)]
        shifts: usize,
        /// A colour, 0 to 15, that is see-through too
        #[arg(long, value_name = "COLOUR")]
        clear: Option<u8>,
    },
    /// Turn a sheet of tiles into tiles for DH_TILE and DH_MAP
    #[command(after_help = "Example:\n  dhr tiles tiles.png --tile 7x16 -o TILES.S")]
    Tiles {
        #[command(flatten)]
        files: Files,
        /// A multiple of 7 by a multiple of 8
        #[arg(long, value_name = "WxH", default_value_t = BLOCK)]
        tile: Size,
    },
    /// Turn a picture of a map, or a Tiled map, into a map and its tiles for DH_MAP
    #[command(after_help = "Examples:
  dhr map town.png -o TOWN.S
  dhr map level2.tmx --tiles tiles.png -o LEVEL2.S")]
    Map {
        #[command(flatten)]
        files: Files,
        /// The size of a picture's tiles [default: 7x8]
        #[arg(long, value_name = "WxH")]
        tile: Option<Size>,
        /// Number the tiles as in this sheet, and leave them out
        #[arg(long, value_name = "IMAGE")]
        tiles: Option<String>,
    },
    /// Turn an image of 16 x 6 characters into a font for DH_SET_FONT
    #[command(after_help = "Example:\n  dhr font bold.png -o BOLD.S")]
    Font {
        #[command(flatten)]
        files: Files,
    },
}

#[derive(clap::Args)]
pub struct Files {
    file: String,
    /// .s (Merlin source), .bin (raw, for any address) or .inc (its names, for ca65 and ACME)
    #[arg(short, long, value_name = "OUT", required = true)]
    output: Vec<PathBuf>,
    /// The label [default: the output's name]
    #[arg(long, value_name = "NAME")]
    label: Option<String>,
    /// Overwrite a file that dhr did not make
    #[arg(long)]
    force: bool,
}

impl Job {
    pub fn run(&self) -> anyhow::Result<()> {
        let (Self::Sprite { files, .. }
        | Self::Tiles { files, .. }
        | Self::Map { files, .. }
        | Self::Font { files }) = self;
        let host = Recorder::new(&Native);
        let read = |name: &str| {
            let bytes = host.read(Path::new(name), LARGEST_INPUT);
            bytes.map_err(|error| error.to_string())
        };
        let asset = self.convert(&files.file, &read)?;
        let outputs = Outputs::sparing(host.into_stamps().paths()).forced(files.force);
        files.write(&asset, outputs)
    }

    fn convert(&self, file: &str, read: ReadFile) -> Result<Asset, dhr_sprites::Error> {
        match *self {
            Self::Sprite {
                frame,
                compiled,
                mirror,
                walk,
                shifts,
                clear,
                ..
            } => {
                let options = SpriteOptions {
                    frame,
                    compiled,
                    mirror,
                    walk,
                    shifts,
                    clear,
                };
                with_image(file, read, |image| dhr_sprites::sprite(image, options))
            }
            Self::Tiles { tile, .. } => {
                with_image(file, read, |image| dhr_sprites::tiles(image, tile))
            }
            Self::Map {
                tile, ref tiles, ..
            } => {
                let tiles = tiles.clone();
                dhr_sprites::map(file, &MapOptions { tile, tiles }, read)
            }
            Self::Font { .. } => with_image(file, read, dhr_sprites::font),
        }
    }
}

impl Files {
    fn write(&self, asset: &Asset, mut outputs: Outputs) -> anyhow::Result<()> {
        let heading = format!("{SIGNATURE}{}\n\n", printable_line(&self.file));
        for path in &self.output {
            let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
            let added = match ending.to_str() {
                Some("s" | "asm") => {
                    let label = self.label_for(path)?;
                    let body = dhr_convert::source::asset(&label, asset);
                    outputs.add(path, TEXT, format!("*{heading}{label}\n{body}"))
                }
                Some("inc") => {
                    let names = equates(&self.label_for(path)?, asset);
                    outputs.add(path, TEXT, format!(";{heading}{names}"))
                }
                Some("bin") => outputs.add(path, Kind::RAW, asset.bytes.clone()),
                _ => bail!("{}: the name must end in .s, .bin or .inc", path.display()),
            };
            match added {
                Err(error) if error.can_be_forced() => bail!("{error}; use --force"),
                added => added?,
            }
        }
        Ok(outputs.commit()?)
    }

    fn label_for(&self, path: &Path) -> anyhow::Result<String> {
        let stem = path.file_stem().context("the output has no name")?;
        let label = self.label.clone().unwrap_or_else(|| {
            let stem = stem.to_string_lossy();
            stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
        });
        let is_word = label.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        ensure!(
            is_word && label.starts_with(|c: char| !c.is_ascii_digit()),
            "{label:?} cannot be a label: give --label letters, digits and _, with no digit first"
        );
        Ok(label)
    }
}

/// In a form that both ca65 and ACME read. The program puts `label` on the binary file.
fn equates(label: &str, asset: &Asset) -> String {
    let constants = asset.constants.iter();
    let constants = constants.map(|it| format!("{label}_{} = {}\n", it.suffix, it.value));
    let labels = asset.labels.iter();
    let labels = labels.map(|it| format!("{label}_{} = {label} + {}\n", it.suffix, it.offset));
    constants.chain(labels).collect()
}
