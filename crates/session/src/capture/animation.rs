//! Animated GIFs, at a picture every three frames.

use std::borrow::Cow;

use dhr_debugger::{Debuggee, Instrument, Needs, Stretch};
use dhr_machine::{Frame, Machine, Timing};
use dhr_ntsc::{HEIGHT, Settings, WIDTH};

use crate::screen::Screen;

const FRAMES_PER_PICTURE: u64 = 3;
pub(super) const SIZE_LIMIT: usize = 100 << 20;
const TRAILER: u8 = b';';
const IN_MEMORY: &str = "writing to memory cannot fail";
/// Levels of red, green and blue for the fringes, which share the palette with the sixteen solid colours.
const LEVELS: [usize; 3] = [6, 8, 5];

pub(super) struct Animation {
    screen: Screen,
    encoder: gif::Encoder<Vec<u8>>,
    /// The palette entry for each colour, at five bits a channel.
    nearest: Vec<u8>,
    /// The last picture, and the part of it that is not yet written because its duration is not yet known.
    picture: Vec<u8>,
    pending: Option<gif::Frame<'static>>,
    /// The cycle at which the next picture is taken.
    due: u64,
}

impl Animation {
    pub fn new(settings: Settings) -> Self {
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
            screen,
            encoder,
            nearest,
            picture: Vec::new(),
            pending: None,
            due: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.picture.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.encoder.get_ref().len() > SIZE_LIMIT
    }

    /// The file as it stands.
    pub fn file(&mut self) -> Vec<u8> {
        self.write_pending();
        [self.encoder.get_ref().as_slice(), &[TRAILER]].concat()
    }

    pub fn add_picture(&mut self, frame: &Frame, machine: &Machine) {
        self.screen.show(frame, machine.roms());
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
        if let Some(frame) = &mut self.pending {
            // A GIF counts in hundredths of a second.
            let delay = 100 * FRAMES_PER_PICTURE / u64::from(machine.timing().hertz());
            frame.delay = frame.delay.saturating_add(delay as u16);
        }
        self.picture = picture;
    }

    fn write_pending(&mut self) {
        if let Some(frame) = self.pending.take() {
            self.encoder.write_frame(&frame).expect(IN_MEMORY);
        }
    }
}

impl Instrument for Animation {
    fn before_stretch<'a>(&'a mut self, now: &Debuggee, needs: &mut Needs<'a>) {
        self.due = next_picture(now.machine.timing(), now.machine.cycles());
        needs.until = needs.until.min(self.due);
        needs.frame = true;
    }

    fn after_stretch(&mut self, stretch: &Stretch) {
        let machine = &stretch.now.machine;
        if let Some(frame) = stretch.frame
            && machine.cycles() >= self.due
            && !self.is_full()
        {
            self.add_picture(frame, machine);
        }
    }
}

/// Pictures are taken as blanking starts, when the beam has just finished one.
fn next_picture(timing: Timing, cycle: u64) -> u64 {
    let mut due = timing.next_blanking(cycle);
    while !timing.frame_at(due).is_multiple_of(FRAMES_PER_PICTURE) {
        due += timing.cycles_per_frame();
    }
    due
}
