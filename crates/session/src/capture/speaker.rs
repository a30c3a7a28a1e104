//! What the speaker and the sound chips play during a run, as samples.

use dhr_debugger::{Debuggee, Instrument, Needs, Stretch};
use dhr_sound::Mixer;

pub struct Speaker {
    /// Made when there is first a machine to listen to.
    mixer: Option<Mixer>,
    /// Samples for each emulated second.
    pub sample_rate: f64,
    /// Left and right.
    pub samples: Vec<[i16; 2]>,
}

impl Speaker {
    pub fn new(sample_rate: f64) -> Self {
        Self {
            mixer: None,
            sample_rate,
            samples: Vec::new(),
        }
    }
}

impl Instrument for Speaker {
    fn before_stretch<'a>(&'a mut self, now: &Debuggee, needs: &mut Needs<'a>) {
        needs.sounds = true;
        let mixer = self
            .mixer
            .get_or_insert_with(|| Mixer::new(&now.machine, self.sample_rate));
        mixer.set_sample_rate(self.sample_rate);
        mixer.resume(&now.machine);
    }

    fn after_stretch(&mut self, stretch: &Stretch) {
        if let Some(mixer) = &mut self.mixer {
            mixer.mix(
                stretch.sounds,
                stretch.now.machine.cycles(),
                &mut self.samples,
            );
        }
    }
}
