//! The choices in converting an image.

use std::{fmt, str::FromStr};

use image::RgbaImage;
use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub mode: Mode,
    pub fit: Fit,
    /// The part of the image to use, if not all of it.
    pub crop: Option<Crop>,
    /// From -100 to 100, like `contrast`. Zero changes nothing.
    pub brightness: i8,
    pub contrast: i8,
    /// Whether [`Mode::Colour`] and [`Mode::Mono`] mix pixels to make the shades that they lack.
    pub dither: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            fit: Fit::default(),
            crop: None,
            brightness: 0,
            contrast: 0,
            dither: true,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    /// Double hi-res, with all 560 dots chosen for a composite monitor.
    #[default]
    Composite,
    /// Double hi-res as 140 pixels in the sixteen colours.
    Colour,
    /// Double hi-res as 560 dots, for a monochrome monitor.
    Mono,
    /// Plain hi-res, chosen for a composite monitor.
    HiRes,
}

impl Mode {
    /// The kind of monitor that the picture is made for.
    pub fn look(self) -> dhr_ntsc::Look {
        match self {
            Self::Composite | Self::HiRes => dhr_ntsc::Look::Composite,
            Self::Colour => dhr_ntsc::Look::Rgb,
            Self::Mono => dhr_ntsc::Look::White,
        }
    }
}

/// What to do with an image that is not the shape of the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Fit {
    /// Show all of it, between black bars.
    #[default]
    Whole,
    /// Fill the screen, and lose two edges.
    Fill,
    Stretch,
}

/// A rectangle of an image's pixels. As text it is `LEFT,TOP,WIDTH,HEIGHT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crop {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

impl Crop {
    pub fn all_of(image: &RgbaImage) -> Self {
        Self {
            left: 0,
            top: 0,
            width: image.width(),
            height: image.height(),
        }
    }

    /// Whether it has pixels, and all of them are in the image.
    pub fn is_inside(self, image: &RgbaImage) -> bool {
        (1..=image.width().saturating_sub(self.left)).contains(&self.width)
            && (1..=image.height().saturating_sub(self.top)).contains(&self.height)
    }
}

impl FromStr for Crop {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<u32>, _> = text.split(',').map(|it| it.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(&[left, top, width, height]) => Ok(Self {
                left,
                top,
                width,
                height,
            }),
            _ => Err("expected four numbers of pixels: LEFT,TOP,WIDTH,HEIGHT"),
        }
    }
}

impl fmt::Display for Crop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{},{},{},{}",
            self.left, self.top, self.width, self.height
        )
    }
}
