//! Animated GIFs, at 20 pictures an emulated second.

use std::{borrow::Cow, path::PathBuf};

use dhr_machine::{CYCLES_PER_FRAME, CYCLES_PER_LINE};
use dhr_ntsc::{HEIGHT, Settings, WIDTH};

use crate::{Debugger, Error, Reply, Screen, refuse};

/// Three frames last five hundredths of a second, the unit in which a GIF counts.
const INTERVAL: u64 = 3 * CYCLES_PER_FRAME;
const DELAY: u16 = 5;
/// Pictures are taken as blanking starts, when the beam has just finished one.
const PHASE: u64 = HEIGHT as u64 * CYCLES_PER_LINE;
const SIZE_LIMIT: usize = 100 << 20;
/// Levels of red, green and blue for the fringes, which share the palette with the sixteen solid colours.
const LEVELS: [usize; 3] = [6, 8, 5];

pub(crate) struct Recorder {
    path: PathBuf,
    screen: Screen,
    encoder: gif::Encoder<Vec<u8>>,
    /// The palette entry for each colour, at five bits a channel.
    nearest: Vec<u8>,
    /// The last picture, and the part of it that is not yet written because its duration is not yet known.
    picture: Vec<u8>,
    pending: Option<gif::Frame<'static>>,
}

impl Recorder {
    fn new(path: PathBuf, settings: Settings) -> Self {
        let screen = Screen::new(settings);
        let [reds, greens, blues] = LEVELS;
        let level = |step: usize, steps: usize| (step % steps * 255 / (steps - 1)) as u8;
        let blends = (0..reds * greens * blues).map(|n| {
            [
                level(n, reds),
                level(n / reds, greens),
                level(n / reds / greens, blues),
            ]
        });
        let palette: Vec<_> = screen.palette().into_iter().chain(blends).collect();
        let nearest_to = |key: usize| {
            let colour = [key >> 10, key >> 5, key].map(|channel| (channel & 31) as i32 * 8 + 4);
            let distance = |entry: &[u8; 3]| {
                entry
                    .iter()
                    .zip(colour)
                    .map(|(&a, b)| (i32::from(a) - b).pow(2))
                    .sum::<i32>()
            };
            (0..=u8::MAX)
                .min_by_key(|&index| distance(&palette[usize::from(index)]))
                .unwrap_or(0)
        };
        let nearest = (0..1 << 15).map(nearest_to).collect();
        let mut encoder = gif::Encoder::new(
            Vec::new(),
            WIDTH as u16,
            2 * HEIGHT as u16,
            palette.as_flattened(),
        )
        .expect(IN_MEMORY);
        encoder.set_repeat(gif::Repeat::Infinite).expect(IN_MEMORY);
        Self {
            path,
            screen,
            encoder,
            nearest,
            picture: Vec::new(),
            pending: None,
        }
    }

    /// The cycle of the first picture after `cycle`.
    pub fn next_frame(cycle: u64) -> u64 {
        cycle + INTERVAL - (cycle + INTERVAL - PHASE) % INTERVAL
    }

    fn add_picture(&mut self) {
        let entry = |rgba: &[u8]| {
            self.nearest[rgba[..3]
                .iter()
                .fold(0, |key, channel| key << 5 | usize::from(channel >> 3))]
        };
        let picture: Vec<_> = self.screen.rgba().chunks_exact(4).map(entry).collect();
        let differs = |y: &usize| {
            self.picture.get(y * WIDTH..(y + 1) * WIDTH) != picture.get(y * WIDTH..(y + 1) * WIDTH)
        };
        if let (Some(top), Some(bottom)) = ((0..HEIGHT).find(differs), (0..HEIGHT).rfind(differs)) {
            let lines = picture[top * WIDTH..(bottom + 1) * WIDTH]
                .chunks(WIDTH)
                .flat_map(|line| [line, line]);
            let buffer = Cow::Owned(lines.collect::<Vec<_>>().concat());
            let (top, width, height) =
                (2 * top as u16, WIDTH as u16, 2 * (bottom + 1 - top) as u16);
            self.write_pending();
            self.pending = Some(gif::Frame {
                top,
                width,
                height,
                buffer,
                ..gif::Frame::default()
            });
        }
        self.pending
            .iter_mut()
            .for_each(|frame| frame.delay = frame.delay.saturating_add(DELAY));
        self.picture = picture;
    }

    fn write_pending(&mut self) {
        if let Some(frame) = self.pending.take() {
            self.encoder.write_frame(&frame).expect(IN_MEMORY);
        }
    }
}

const IN_MEMORY: &str = "writing to memory cannot fail";

impl Debugger {
    pub(crate) fn record(&mut self, path: Option<PathBuf>) -> Result<Reply, Error> {
        let Some(path) = path else {
            let Some(path) = self.finish_recording()? else {
                refuse!("nothing is being recorded")
            };
            return Ok(Reply::Message(format!("Saved {}.", path.display())));
        };
        self.finish_recording()?;
        if path
            .parent()
            .is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
        {
            return Err(Error::in_file(&path, "there is no such folder"));
        }
        self.recorder = Some(Recorder::new(path, self.look));
        Ok(Reply::Done)
    }

    pub(crate) fn record_frame(&mut self) {
        let Some(mut recorder) = self.recorder.take() else {
            return;
        };
        self.draw(&mut recorder.screen);
        recorder.add_picture();
        let is_full = recorder.encoder.get_ref().len() > SIZE_LIMIT;
        self.recorder = Some(recorder);
        if is_full {
            let ending = self
                .finish_recording()
                .err()
                .map_or(String::new(), |error| format!(": {error}"));
            self.notices.push(format!(
                "the recording has reached its limit of {} MB{ending}",
                SIZE_LIMIT >> 20
            ));
        }
    }

    /// If the file cannot be written, the recording goes on, so that it can be tried again.
    pub(crate) fn finish_recording(&mut self) -> Result<Option<PathBuf>, Error> {
        if self
            .recorder
            .as_ref()
            .is_some_and(|recorder| recorder.picture.is_empty())
        {
            self.record_frame();
        }
        let Some(recorder) = &mut self.recorder else {
            return Ok(None);
        };
        recorder.write_pending();
        let trailer = [b';'];
        dhr_host::overwrite(
            &recorder.path,
            &[recorder.encoder.get_ref().as_slice(), &trailer].concat(),
        )?;
        self.set_scanning(self.is_scanning);
        Ok(self.recorder.take().map(|recorder| recorder.path))
    }
}
