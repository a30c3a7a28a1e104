//! Frames in, RGBA out. Rows that have not changed cost one comparison.

use std::sync::Arc;

use dhr_machine::{Frame, Roms, Row};
use dhr_ntsc::{Decoder, HEIGHT, Settings, WIDTH};

pub struct Screen {
    decoder: Decoder,
    shown: Vec<Option<Row>>,
    font: Option<Arc<[u8; 0x800]>>,
}

impl Default for Screen {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl Screen {
    pub fn new(settings: Settings) -> Self {
        Self {
            decoder: Decoder::new(settings),
            shown: vec![None; HEIGHT],
            font: None,
        }
    }

    pub fn show(&mut self, frame: &Frame, roms: &Roms) {
        if !self
            .font
            .as_ref()
            .is_some_and(|font| Arc::ptr_eq(font, &roms.video))
        {
            self.font = Some(roms.video.clone());
            self.shown.fill(None);
        }
        for (y, shown) in self.shown.iter_mut().enumerate() {
            let row = frame.row(y);
            if shown.as_ref() != Some(row) {
                self.decoder.set_rgb_card_line(
                    y,
                    &row.dots(roms),
                    row.burst(),
                    row.monochrome_bytes(),
                );
                *shown = Some(row.clone());
            }
        }
    }

    /// 560 x 192.
    pub fn rgba(&self) -> &[u8] {
        self.decoder.rgba()
    }

    /// 560 x 384, which is about the shape of a monitor.
    pub fn doubled(&self) -> Vec<u8> {
        self.rgba()
            .chunks(4 * WIDTH)
            .flat_map(|line| [line, line])
            .collect::<Vec<_>>()
            .concat()
    }

    /// [`Self::doubled`] as a PNG file.
    pub fn png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, WIDTH as u32, 2 * HEIGHT as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let written = encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&self.doubled()));
        written.expect("the size is right, and memory takes any write");
        file
    }

    /// The solid colours, by their double hi-res numbers.
    pub fn palette(&self) -> [[u8; 3]; 16] {
        self.decoder.palette()
    }
}

/// The monitor that pictures are shown on unless another is asked for. An RGB card needs its own.
pub fn monitor_for(config: dhr_machine::Config) -> Settings {
    Settings {
        look: if config.rgb_card {
            dhr_ntsc::Look::Rgb
        } else {
            dhr_ntsc::Look::default()
        },
        ..Settings::default()
    }
}
