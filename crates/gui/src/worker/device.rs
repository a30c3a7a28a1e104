//! The machine's samples, on their way to the host's sound device.

use cpal::{
    BufferSize, Device, DeviceId, ErrorKind, FromSample, SampleFormat, SizedSample, Stream,
    StreamConfig, SupportedBufferSize,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use rtrb::{Consumer, Producer, RingBuffer};

/// In seconds: what should still be queued when the next frame's samples arrive, and the most that ever is.
const RESERVE: f64 = 0.014;
const CAPACITY: f64 = 0.045;
const DEVICE_BUFFER: f64 = 0.008;
/// In seconds: a device that takes nothing for this long has gone.
const LOST_AFTER: f64 = 3.0;
/// The most that pitch is bent to keep the reserve, as the device's clock drifts from the host's.
const MOST_BEND: f64 = 0.004;
/// How much of a jump in level is left after each sample.
const FADE: f32 = 0.995;

/// Left and right.
type Stereo = [f32; 2];

pub fn default_id() -> Option<DeviceId> {
    cpal::default_host().default_output_device()?.id().ok()
}

/// An open sound device.
pub struct Output {
    _stream: Stream,
    queue: Producer<Stereo>,
    rate: f64,
    /// How many samples in a row have found the queue full.
    refused: usize,
}

impl Output {
    pub fn open() -> Result<Self, cpal::Error> {
        let device = cpal::default_host()
            .default_output_device()
            .ok_or(ErrorKind::DeviceNotAvailable)?;
        let supported = device.default_output_config()?;
        let mut config = supported.config();
        let rate = f64::from(config.sample_rate);
        if let SupportedBufferSize::Range { min, max } = *supported.buffer_size() {
            config.buffer_size = BufferSize::Fixed(((rate * DEVICE_BUFFER) as u32).clamp(min, max));
        }
        let (queue, samples) = RingBuffer::new((rate * CAPACITY) as usize);
        let player = Player::new(samples, (rate * RESERVE * 2.0) as usize);

        let build = match supported.sample_format() {
            SampleFormat::I16 => build_stream::<i16>,
            SampleFormat::U16 => build_stream::<u16>,
            SampleFormat::I32 => build_stream::<i32>,
            _ => build_stream::<f32>,
        };
        let stream = build(&device, config, player)?;
        stream.play()?;
        Ok(Self {
            _stream: stream,
            queue,
            rate,
            refused: 0,
        })
    }

    pub fn is_lost(&self) -> bool {
        self.refused as f64 > self.rate * LOST_AFTER
    }

    /// How many samples to make for each second of wall time.
    pub fn wanted_rate(&self) -> f64 {
        let queued = (self.queue.buffer().capacity() - self.queue.slots()) as f64 / self.rate;
        self.rate * (1.0 + MOST_BEND * (1.0 - queued / RESERVE).max(-1.0))
    }

    /// What does not fit is dropped, since it could only be heard late.
    pub fn play(&mut self, samples: &[[i16; 2]], volume: f32) {
        for &sample in samples {
            let pushed = self
                .queue
                .push(sample.map(|level| f32::from(level) / 32768.0 * volume));
            self.refused = if pushed.is_ok() { 0 } else { self.refused + 1 };
        }
    }
}

fn build_stream<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    mut player: Player,
) -> Result<Stream, cpal::Error> {
    let channels = usize::from(config.channels);
    device.build_output_stream(
        config,
        move |output: &mut [T], _: &_| {
            for frame in output.chunks_mut(channels) {
                let [left, right] = player.next_sample();
                match frame {
                    [first, second, others @ ..] => {
                        (*first, *second) = (T::from_sample(left), T::from_sample(right));
                        others.fill(T::EQUILIBRIUM);
                    }
                    mono => mono.fill(T::from_sample(f32::midpoint(left, right))),
                }
            }
        },
        // Sound servers report passing errors. A lasting one is noticed when the queue stays full.
        |_| {},
        None,
    )
}

/// The device's end of the queue. It glides to silence when samples run out, and back when there are enough.
struct Player {
    samples: Consumer<Stereo>,
    enough: usize,
    playing: bool,
    level: Stereo,
    /// What is left of the jump that the last stop or start would have made.
    glide: Stereo,
}

impl Player {
    fn new(samples: Consumer<Stereo>, enough: usize) -> Self {
        Self {
            samples,
            enough,
            playing: false,
            level: [0.0; 2],
            glide: [0.0; 2],
        }
    }

    fn next_sample(&mut self) -> Stereo {
        let sample = if self.playing || self.samples.slots() >= self.enough {
            self.samples.pop().ok()
        } else {
            None
        };
        let has_jumped = self.playing != sample.is_some();
        self.playing = sample.is_some();
        for (channel, target) in sample.unwrap_or_default().into_iter().enumerate() {
            let glide = &mut self.glide[channel];
            if has_jumped {
                *glide = self.level[channel] - target;
            }
            *glide = if glide.abs() < 1e-6 {
                0.0
            } else {
                *glide * FADE
            };
            self.level[channel] = target + *glide;
        }
        self.level
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_dry_and_starting_again_make_no_click() {
        let (mut queue, samples) = RingBuffer::new(2000);
        let mut player = Player::new(samples, 1000);
        let mut heard = vec![0.0];
        for level in [0.8, -0.8] {
            (0..2000).for_each(|_| queue.push([0.0, level]).unwrap());
            heard.extend((0..4000).map(|_| player.next_sample()[1]));
        }
        assert!(
            heard
                .windows(2)
                .all(|pair| (pair[0] - pair[1]).abs() < 0.01)
        );
        for (index, level) in [(2000, 0.8), (4000, 0.0), (6000, -0.8), (8000, 0.0)] {
            assert!(
                (heard[index] - level).abs() < 0.001,
                "sample {index} is {}",
                heard[index]
            );
        }
    }

    #[test]
    fn playing_waits_for_a_reserve() {
        let (mut queue, samples) = RingBuffer::new(100);
        let mut player = Player::new(samples, 50);
        (0..49).for_each(|_| queue.push([1.0; 2]).unwrap());
        player.next_sample();
        assert_eq!(queue.slots(), 51);
        queue.push([1.0; 2]).unwrap();
        player.next_sample();
        assert_eq!(player.samples.slots(), 49);
    }
}
