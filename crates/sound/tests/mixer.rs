//! Programs play through a whole machine, and their samples are held against the data sheet's formulas.

use dhr_machine::{Bank, Config, Location, Machine, Observer, Registers, Roms, SoundEvent, Timing};
use dhr_sound::{Mixer, Sample};

const RATE: usize = 44_100;
const LEFT: u16 = 0xC400;
const RIGHT: u16 = 0xC480;
const SPIN: [u8; 2] = [0x80, 0xFE];

struct Listener(Vec<SoundEvent>);

impl Observer for Listener {
    fn sound(&mut self, event: SoundEvent) {
        self.0.push(event);
    }
}

/// Code that resets the sound chip behind a 6522 and sets these registers.
fn set(via: u16, registers: &[(u8, u8)]) -> Vec<u8> {
    let mut stores = vec![(3, 0xFF), (2, 7), (0, 0), (0, 4)];
    for &(register, value) in registers {
        stores.extend([(1, register), (0, 7), (0, 4), (1, value), (0, 6), (0, 4)]);
    }
    let store = |(port, value): (u16, u8)| {
        let [low, high] = (via + port).to_le_bytes();
        [0xA9, value, 0x8D, low, high]
    };
    stores.into_iter().flat_map(store).collect()
}

fn machine(timing: Timing, code: &[u8]) -> Machine {
    let mut machine = Machine::with_config(
        Roms::default(),
        Config {
            timing,
            ..Config::default()
        },
    );
    for (address, &byte) in (0x6000..).zip(code.iter().chain(&SPIN)) {
        machine.poke_at(Location::new(Bank::Main, address), byte);
    }
    machine.set_registers(Registers {
        pc: 0x6000,
        ..machine.registers()
    });
    machine
}

/// One emulated second, in runs of about `slice` cycles.
fn listen(machine: &mut Machine, mixer: &mut Mixer, slice: u64) -> Vec<Sample> {
    let (end, mut samples) = (
        machine.cycles() + machine.timing().cycles_per_second(),
        Vec::new(),
    );
    while machine.cycles() < end {
        let mut listener = Listener(Vec::new());
        mixer.resume(machine);
        machine.run(end.min(machine.cycles() + slice), &mut listener, None);
        mixer.mix(&listener.0, machine.cycles(), &mut samples);
    }
    samples
}

fn second_of(timing: Timing, code: &[u8]) -> Vec<Sample> {
    let mut machine = machine(timing, code);
    let mut mixer = Mixer::new(&machine, RATE as f64);
    listen(&mut machine, &mut mixer, 17_030)
}

/// The amplitude of one frequency in the second half of a second.
fn strength(samples: &[Sample], side: usize, hertz: f64) -> f64 {
    let half = &samples[RATE / 2..];
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (index, sample) in half.iter().enumerate() {
        let (sine, cosine) = (std::f64::consts::TAU * hertz * index as f64 / RATE as f64).sin_cos();
        real += f64::from(sample[side]) * cosine;
        imaginary += f64::from(sample[side]) * sine;
    }
    2.0 * real.hypot(imaginary) / half.len() as f64
}

fn peak(samples: &[Sample]) -> u16 {
    samples
        .as_flattened()
        .iter()
        .map(|value| value.unsigned_abs())
        .max()
        .unwrap()
}

#[test]
fn each_chip_plays_its_tone_on_its_own_side_at_either_rate() {
    let code = [
        set(LEFT, &[(0, 145), (7, 0x3E), (8, 15)]),
        set(RIGHT, &[(4, 0x2C), (5, 1), (7, 0x3B), (10, 15)]),
    ];
    for timing in Timing::ALL {
        let samples = second_of(timing, &code.concat());
        assert!(samples.len().abs_diff(RATE) <= 1);
        let [left, right] =
            [145.0, 300.0].map(|period| timing.cycles_per_second() as f64 / 16.0 / period);
        assert!(strength(&samples, 0, left) > 3800.0 && strength(&samples, 1, right) > 3800.0);
        assert!(strength(&samples, 1, left) < 100.0 && strength(&samples, 0, right) < 100.0);
    }
}

#[test]
fn a_tone_above_hearing_leaves_no_alias() {
    let samples = second_of(Timing::Ntsc, &set(LEFT, &[(0, 1), (7, 0x3E), (8, 15)]));
    assert!(
        peak(&samples[RATE / 2..]) < 100,
        "{}",
        peak(&samples[RATE / 2..])
    );
}

#[test]
fn a_repeating_envelope_takes_256_cycles_a_ramp_for_each_count() {
    let sawtooth = 1_020_484.0 / 256.0 / 20.0;
    for (shape, hertz) in [
        (8, sawtooth),
        (12, sawtooth),
        (10, sawtooth / 2.0),
        (14, sawtooth / 2.0),
    ] {
        let samples = second_of(
            Timing::Ntsc,
            &set(LEFT, &[(7, 0x3F), (8, 16), (11, 20), (13, shape)]),
        );
        assert!(strength(&samples, 0, hertz) > 1500.0, "shape {shape}");
    }
}

#[test]
fn a_single_ramp_ends_silent_or_loud_as_its_shape_says() {
    for (shape, ends_loud) in [
        (0, false),
        (4, false),
        (9, false),
        (11, true),
        (13, true),
        (15, false),
    ] {
        let code = set(LEFT, &[(0, 100), (7, 0x3E), (8, 16), (12, 1), (13, shape)]);
        let samples = second_of(Timing::Ntsc, &code);
        assert!(peak(&samples[..RATE / 10]) > 2000, "shape {shape}");
        assert_eq!(
            peak(&samples[RATE / 2..]) > 2000,
            ends_loud,
            "shape {shape}"
        );
    }
}

#[test]
fn noise_is_loud_but_has_no_pitch() {
    let samples = second_of(Timing::Ntsc, &set(LEFT, &[(6, 8), (7, 0x37), (8, 15)]));
    assert!(peak(&samples[RATE / 2..]) > 2500);
    assert!((1..40).all(|step| strength(&samples, 0, f64::from(step) * 200.0) < 400.0));
}

#[test]
fn the_speaker_is_on_both_sides() {
    // BIT $C030, LDX #100, DEX, BNE and BRA take 508 cycles.
    let samples = second_of(
        Timing::Ntsc,
        &[0x2C, 0x30, 0xC0, 0xA2, 100, 0xCA, 0xD0, 0xFD, 0x80, 0xF6],
    );
    assert!(strength(&samples, 0, 1_020_484.0 / 1016.0) > 7000.0);
    assert!(samples.iter().all(|[left, right]| left == right));
}

#[test]
fn slicing_changes_nothing_and_a_reset_silences_the_chips() {
    let code = set(
        LEFT,
        &[
            (0, 77),
            (2, 201),
            (6, 5),
            (7, 0x1C),
            (8, 15),
            (9, 16),
            (10, 9),
            (11, 99),
            (13, 10),
        ],
    );
    let mut machine = machine(Timing::Ntsc, &code);
    let mut mixer = Mixer::new(&machine, RATE as f64);
    assert!(listen(&mut machine, &mut mixer, 333) == second_of(Timing::Ntsc, &code));
    machine.reset();
    assert!(peak(&listen(&mut machine, &mut mixer, 17_030)[RATE / 2..]) < 50);
}
