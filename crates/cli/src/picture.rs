//! `dhr picture` and `dhr palette`

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use dhr_host::{Kind, Outputs, WriteError, printable_line};
use dhr_picture::{Crop, Fit, Mode, palette};
use strum::VariantArray;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dhr picture photo.jpg -o TITLE.a2fc
  dhr picture photo.jpg --fit fill --contrast 20 -o TITLE.a2fc -o preview.png
  dhr picture map.png --mode colour --no-dither -o MAP.a2fc")]
pub struct Options {
    /// A PNG, JPEG, GIF or BMP file
    image: PathBuf,
    /// .a2fc (double hi-res), .hgr (hi-res), .bin (either), or .png to see what the monitor shows
    #[arg(short, long, value_name = "OUT", required = true)]
    output: Vec<PathBuf>,
    /// composite: 560 dots for a composite monitor; colour: 140 sharp pixels; mono: 560 dots in black and white;
    /// hires: plain hi-res [default: composite, or hires for a .hgr]
    #[arg(long, value_parser = one_of::<Mode>())]
    mode: Option<Mode>,
    /// Show the whole image between black bars, fill the screen and lose two edges, or stretch it
    #[arg(long, value_parser = one_of::<Fit>(), default_value = "whole")]
    fit: Fit,
    /// Use only this part of the image, in its own pixels
    #[arg(long, value_name = "LEFT,TOP,WIDTH,HEIGHT")]
    crop: Option<Crop>,
    /// From -100 to 100
    #[arg(long, value_name = "N", value_parser = -100..=100, allow_negative_numbers = true, default_value_t)]
    brightness: i64,
    /// From -100 to 100
    #[arg(long, value_name = "N", value_parser = -100..=100, allow_negative_numbers = true, default_value_t)]
    contrast: i64,
    /// In the colour and mono modes, give each pixel the nearest colour
    #[arg(long)]
    no_dither: bool,
    /// Replace a file of another kind
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dhr palette -o apple.gpl")]
pub struct PaletteOptions {
    /// .gpl (GIMP, Aseprite, Krita), .pal (Paint Shop Pro) or .png (one pixel of each colour)
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Replace a file of another kind
    #[arg(long)]
    force: bool,
}

pub fn convert(options: &Options) -> anyhow::Result<()> {
    let has_hgr = options.output.iter().any(|path| ending(path) == "hgr");
    let mode = options.mode.unwrap_or(if has_hgr {
        Mode::HiRes
    } else {
        Mode::Composite
    });
    if options.no_dither && matches!(mode, Mode::Composite | Mode::HiRes) {
        bail!("--no-dither needs --mode colour or --mode mono");
    }
    let settings = dhr_picture::Options {
        mode,
        fit: options.fit,
        crop: options.crop,
        brightness: options.brightness as i8,
        contrast: options.contrast as i8,
        dither: !options.no_dither,
    };

    let mut outputs = Outputs::sparing([&options.image]).forced(options.force);
    let mut claims = Vec::new();
    for path in &options.output {
        let kind = output_kind(path, mode).with_context(|| named(path))?;
        claims.push(outputs.claim(path, kind).map_err(explained)?);
    }
    let file = dhr_host::read(&options.image, dhr_picture::MAX_FILE_BYTES)?;
    let picture = dhr_picture::decode(&file)
        .and_then(|image| dhr_picture::convert(&image, &settings))
        .with_context(|| named(&options.image))?;
    for (path, claim) in options.output.iter().zip(claims) {
        if ending(path) == "png" {
            let monitor = dhr_ntsc::Settings {
                look: mode.look(),
                ..Default::default()
            };
            outputs.fill(claim, dhr_picture::encode_png(&picture.render(monitor)));
        } else {
            outputs.fill(claim, picture.file());
        }
    }
    outputs.commit().map_err(explained)
}

pub fn export_palette(options: &PaletteOptions) -> anyhow::Result<()> {
    const GIMP: Kind = Kind::text("a palette", |text| text.starts_with("GIMP Palette"));
    const JASC: Kind = Kind::text("a palette", |text| text.starts_with("JASC-PAL"));
    let path = &options.output;
    let (kind, bytes) = match ending(path).as_str() {
        "gpl" => (GIMP, palette::gimp_file().into()),
        "pal" => (JASC, palette::jasc_file().into()),
        "png" => (Kind::PNG, palette::png_file()),
        _ => bail!(
            "{}: a palette's name must end in .gpl, .pal or .png",
            named(path)
        ),
    };
    let mut outputs = Outputs::default().forced(options.force);
    outputs.add(path, kind, bytes).map_err(explained)?;
    outputs.commit().map_err(explained)
}

fn output_kind(path: &Path, mode: Mode) -> anyhow::Result<Kind> {
    match (ending(path).as_str(), mode == Mode::HiRes) {
        ("png", _) => Ok(Kind::PNG),
        ("" | "bin" | "pic", _) | ("hgr", true) | ("a2fc" | "a2fm" | "dhr" | "dhgr", false) => {
            Ok(Kind::RAW)
        }
        (_, true) => bail!("a hi-res picture's name must end in .hgr, .bin or .png"),
        (_, false) => bail!("a double hi-res picture's name must end in .a2fc, .bin or .png"),
    }
}

/// A name's extension in lower case, without a ProDOS type such as `#062000`.
fn ending(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    extension
        .split('#')
        .next()
        .unwrap_or_default()
        .to_lowercase()
}

fn named(path: &Path) -> String {
    printable_line(&path.to_string_lossy()).into_owned()
}

fn explained(error: WriteError) -> anyhow::Error {
    if error.can_be_forced() {
        anyhow!("{error}; use --force to replace it")
    } else {
        error.into()
    }
}

/// Reads the name of one of an enum's values, and lists the names in help and completions.
fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + Copy + Into<&'static str> + Send + Sync,
    T: std::str::FromStr<Err = strum::ParseError>,
{
    PossibleValuesParser::new(T::VARIANTS.iter().map(|&value| value.into()))
        .try_map(|name| name.parse())
}
