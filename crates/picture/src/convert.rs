//! From an image to a picture.

use dhr_ntsc::WIDTH;
use image::RgbaImage;

use crate::{
    COLOUR_WIDTH, Crop, Error, Mode, Options, Picture, Resolution, diffuse, pixel_art,
    resample::resample,
    search::{CELLS, Search},
};

/// Converts an image in one go.
pub fn convert(image: &RgbaImage, options: &Options) -> Result<Picture, Error> {
    let mut conversion = Conversion::start(image, options)?;
    while !conversion.is_done() {
        conversion.improve();
    }
    Ok(conversion.picture())
}

/// A conversion that can be shown, or given up, between its steps.
pub struct Conversion(State);

enum State {
    Searching(Box<Search>),
    Dithered(Picture),
    Exact(Picture),
}

impl Conversion {
    /// Does enough for a first preview.
    pub fn start(image: &RgbaImage, options: &Options) -> Result<Self, Error> {
        let crop = options.crop.unwrap_or(Crop::all_of(image));
        if !crop.is_inside(image) {
            let (width, height) = image.dimensions();
            return Err(Error::Crop {
                crop,
                width,
                height,
            });
        }
        if matches!(options.mode, Mode::Composite | Mode::Colour)
            && (options.brightness, options.contrast) == (0, 0)
            && let Some(screen) = pixel_art::as_screen(image, crop, options.fit)
        {
            return Ok(Self(State::Exact(Picture::from_grid(&screen))));
        }
        let light = |columns| resample(image, crop, options, columns);
        let search =
            |resolution| State::Searching(Box::new(Search::new(&light(CELLS), resolution)));
        let mut conversion = Self(match options.mode {
            Mode::Composite => search(Resolution::Double),
            Mode::HiRes => search(Resolution::Single),
            Mode::Colour => State::Dithered(diffuse::colour(light(COLOUR_WIDTH), options.dither)),
            Mode::Mono => State::Dithered(diffuse::mono(&light(WIDTH), options.dither)),
        });
        conversion.improve();
        Ok(conversion)
    }

    /// Takes one short step, if any is left.
    pub fn improve(&mut self) {
        if !self.is_done()
            && let State::Searching(search) = &mut self.0
        {
            search.sweep();
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        match &self.0 {
            State::Searching(search) => search.progress(),
            State::Dithered(_) | State::Exact(_) => 1.0,
        }
    }

    pub fn is_done(&self) -> bool {
        self.progress() >= 1.0
    }

    /// Whether the image was already in the sixteen colours, and was copied pixel for pixel.
    pub fn is_exact(&self) -> bool {
        matches!(self.0, State::Exact(_))
    }

    /// The picture so far.
    pub fn picture(&self) -> Picture {
        match &self.0 {
            State::Searching(search) => search.picture(),
            State::Dithered(picture) | State::Exact(picture) => picture.clone(),
        }
    }
}
