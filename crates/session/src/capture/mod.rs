//! The instruments that take a run's picture and sound out of the machine: for the user now, or for a file.

mod animation;
mod speaker;
mod viewer;

use std::{io::Cursor, path::Path};

use animation::Animation;
use dhr_debugger::{Debugger, Instrument};
use dhr_host::Kind;
pub use speaker::Speaker;
pub(crate) use viewer::Viewer;

use crate::command::{Destination, OutputFile};

const SAMPLE_RATE: u32 = 44_100;
const MOST_SOUND_SECONDS: usize = 2 * 60 * 60;

#[derive(Default)]
pub(crate) struct Capture {
    pub viewer: Option<Viewer>,
    /// For a sound device.
    pub speaker: Option<Speaker>,
    animation: Option<(Destination, Animation)>,
    sound: Option<(Destination, Speaker)>,
}

impl Capture {
    pub fn instruments(&mut self) -> Vec<&mut dyn Instrument> {
        let mut all: Vec<&mut dyn Instrument> = Vec::new();
        if let Some(viewer) = &mut self.viewer {
            all.push(viewer);
        }
        if let Some(speaker) = &mut self.speaker {
            all.push(speaker);
        }
        if let Some((_, animation)) = &mut self.animation {
            all.push(animation);
        }
        if let Some((_, speaker)) = &mut self.sound {
            all.push(speaker);
        }
        all
    }

    pub fn start_animation(&mut self, destination: Destination, look: dhr_ntsc::Settings) {
        self.animation = Some((destination, Animation::new(look)));
    }

    pub fn start_sound(&mut self, destination: Destination) {
        self.sound = Some((destination, Speaker::new(SAMPLE_RATE.into())));
    }

    pub fn is_recording_animation(&self) -> bool {
        self.animation.is_some()
    }

    /// The files that recordings will be written to.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let destinations = self
            .animation
            .iter()
            .map(|it| &it.0)
            .chain(self.sound.iter().map(|it| &it.0));
        destinations.map(|destination| destination.path.as_path())
    }

    /// The limit that a recording has reached, if any has.
    pub fn reached_limit(&self) -> Option<String> {
        if self
            .animation
            .as_ref()
            .is_some_and(|(_, animation)| animation.is_full())
        {
            return Some(format!("{} MB", animation::SIZE_LIMIT >> 20));
        }
        let (_, speaker) = self.sound.as_ref()?;
        (speaker.samples.len() > MOST_SOUND_SECONDS * SAMPLE_RATE as usize)
            .then(|| format!("{} minutes", MOST_SOUND_SECONDS / 60))
    }

    /// The recording goes on, so that it is not lost if its file cannot be written.
    pub fn animation(&mut self, debugger: &Debugger) -> Option<OutputFile> {
        let (destination, animation) = self.animation.as_mut()?;
        if animation.is_empty() {
            debugger.with_frame(|frame| animation.add_picture(frame, debugger.machine()));
        }
        Some(OutputFile {
            destination: destination.clone(),
            kind: Kind::GIF,
            bytes: animation.file(),
        })
    }

    pub fn sound(&self) -> Option<OutputFile> {
        let (destination, speaker) = self.sound.as_ref()?;
        let bytes = wav(&speaker.samples).expect("writing to memory cannot fail");
        Some(OutputFile {
            destination: destination.clone(),
            kind: Kind::WAV,
            bytes,
        })
    }

    pub fn end_animation(&mut self) {
        self.animation = None;
    }

    pub fn end_recordings(&mut self) {
        (self.animation, self.sound) = (None, None);
    }
}

fn wav(samples: &[[i16; 2]]) -> hound::Result<Vec<u8>> {
    let format = hound::WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, format)?;
    for chunk in samples.as_flattened().chunks(1 << 14) {
        let mut buffer = writer.get_i16_writer(chunk.len() as u32);
        chunk.iter().for_each(|&sample| buffer.write_sample(sample));
        buffer.flush()?;
    }
    writer.finalize()?;
    Ok(file.into_inner())
}
