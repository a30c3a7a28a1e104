//! Music and the mouse, which need the firmware as well as their cards.

use dhr_machine::{
    Bank, CardKind, Config, Machine, MouseInput, Registers, Sound, SoundEvent, SoundRegisters,
};

use crate::rig::{DATA, Rig};

const CLOCK: f64 = 1_020_484.0;

/// A machine with only this card in its free slots. `BUSY` draws for ever.
fn with_card(card: Option<(usize, CardKind)>) -> Rig {
    let mut rig = Rig::new(
        " ORG $6000\n PUT DH.CORE\n PUT DH.LINE\n PUT DH.END\n PUT DH.MUSIC\n PUT DH.MOUSE
BUSY CLI\n JSR DH_LINE\n BRA BUSY\n",
    );
    let mut config = Config::default();
    for slot in [1, 2, 4, 5] {
        let card = card.filter(|&(place, _)| place == slot);
        config.set_slot(slot, card.map(|(_, kind)| kind)).unwrap();
    }
    rig.machine = Machine::with_config(dhr_bundle::built_in_roms(), config);
    rig.store(0x6000, &rig.assembly.program.bytes.clone());
    rig.allow(Bank::Main, (0x80..0xB0).chain(0x3FE..0x800));
    rig.allow(Bank::Aux, 0x6000..rig.address("DH_END"));
    rig.call("DH_INIT", 0);
    rig.set("DH_X0", &[0, 0, 139, 150]);
    rig
}

fn carry(rig: &Rig) -> bool {
    rig.machine.registers().p & 1 == 1
}

fn start(rig: &mut Rig, tune: &str) {
    rig.store(DATA, &dhr_kit::music::compile(tune).unwrap());
    rig.set("DH_DATA", &DATA.to_le_bytes());
    rig.call("DH_MUSIC", 0);
}

/// Draws meanwhile, so that many interrupts come with auxiliary memory switched in.
fn draw_for(rig: &mut Rig, seconds: f64) {
    let (busy, end) = (
        rig.address("BUSY"),
        rig.machine.cycles() + (seconds * CLOCK) as u64,
    );
    rig.machine.set_registers(Registers {
        pc: busy,
        s: 0xFF,
        ..Registers::default()
    });
    while rig.machine.cycles() < end {
        rig.run_to(busy);
    }
}

fn writes(sounds: &[SoundEvent], chip: u8) -> impl Iterator<Item = (u64, SoundRegisters)> {
    sounds.iter().filter_map(move |event| match event.sound {
        Sound::Chip {
            side, registers, ..
        } if side == chip => Some((event.cycle, registers)),
        _ => None,
    })
}

/// When each note starts, in seconds after the first, and its MIDI number; 0 for noise.
fn notes(sounds: &[SoundEvent], chip: u8, channel: usize) -> Vec<(f64, u8)> {
    let (mut notes, mut volume, mut first) = (Vec::new(), 0, None);
    for (cycle, SoundRegisters(registers)) in writes(sounds, chip) {
        if registers[8 + channel] > volume {
            let period = u16::from_le_bytes([registers[2 * channel], registers[2 * channel + 1]]);
            let hertz = CLOCK / 16.0 / f64::from(period);
            let note = match registers[7] >> channel & 0b1001 {
                0b1000 => (69.0 + 12.0 * (hertz / 440.0).log2()).round() as u8,
                0b0001 => 0,
                mixer => panic!("mixer {mixer:b}"),
            };
            notes.push(((cycle - *first.get_or_insert(cycle)) as f64 / CLOCK, note));
        }
        volume = registers[8 + channel];
    }
    notes
}

#[track_caller]
fn assert_notes(heard: &[(f64, u8)], wanted: &[(f64, u8)]) {
    let agree = |(one, other): (&(f64, u8), &(f64, u8))| {
        (one.0 - other.0).abs() < 0.004 && one.1 == other.1
    };
    assert!(
        heard.len() == wanted.len() && heard.iter().zip(wanted).all(agree),
        "{heard:?}"
    );
}

#[test]
fn a_tune_keeps_its_pitches_and_its_time_on_both_chips_in_any_slot() {
    let tune =
        "tempo 240 voice a sound blip A4/4 ~/8 C#5/8 r/4 [ [ Bb2/16t ]2 B6 ]2 voice b hat/4 C1";
    let triplet = 1.0 / 24.0;
    let mut lead = vec![(0.0, 69), (0.375, 73)];
    lead.extend((0..6).map(|n| (0.75 + f64::from(n) * triplet, [46, 46, 95][n as usize % 3])));
    lead.push((1.0, 69));
    let beats = [0, 24, 0, 24, 0].into_iter().enumerate();
    let beats: Vec<_> = beats.map(|(n, note)| (n as f64 / 4.0, note)).collect();
    for slot in [1, 4, 5] {
        let rig = &mut with_card(Some((slot, CardKind::Mockingboard)));
        start(rig, tune);
        assert!(!carry(rig));
        draw_for(rig, 1.1);
        for chip in 0..2 {
            assert_notes(&notes(&rig.sounds, chip, 0), &lead);
            assert_notes(&notes(&rig.sounds, chip, 1), &beats);
        }
    }
}

#[test]
fn six_voices_take_a_channel_each_and_a_tune_that_ends_or_is_stopped_leaves_no_trace() {
    let tune = "voice 1 C voice 2 D voice 3 E voice 4 snare voice 5 G voice 6 A";
    for ending in ["once", ""] {
        let rig = &mut with_card(Some((4, CardKind::Mockingboard)));
        rig.store(0x3FE, &[0x12, 0x34]);
        start(rig, "C/1");
        start(rig, &format!("tempo 300 {ending} {tune}"));
        draw_for(rig, 0.15);
        assert_eq!(rig.get("DH_PLAYING"), 6);
        if ending.is_empty() {
            rig.call("DH_MUSIC_STOP", 0);
        }
        draw_for(rig, 0.5);
        for (voice, note) in [60, 62, 64, 0, 67, 69].into_iter().enumerate() {
            assert_notes(
                &notes(&rig.sounds, voice as u8 / 3, voice % 3),
                &[(0.0, note)],
            );
        }
        for chip in 0..2 {
            assert_eq!(writes(&rig.sounds, chip).last().unwrap().1.0[8..11], [0; 3]);
        }
        assert_eq!(rig.get("DH_PLAYING"), 0);
        assert_eq!([0x3FE, 0x3FF].map(|at| rig.machine.peek(at)), [0x12, 0x34]);
    }
}

#[test]
fn with_no_card_nothing_happens() {
    let rig = &mut with_card(None);
    rig.forbid(Bank::Main, 0x3FE..0x800);
    start(rig, "C D E");
    assert!(carry(rig));
    draw_for(rig, 0.1);
    rig.call("DH_MUSIC_STOP", 0);
    assert_eq!((rig.get("DH_PLAYING"), rig.sounds.len()), (0, 0));
    rig.call("DH_MOUSE_START", 0);
    assert!(carry(rig));
    assert_eq!(mouse(rig), (70, 96, 0));
}

fn mouse(rig: &mut Rig) -> (u8, u8, u8) {
    rig.call("DH_MOUSE", 0);
    let Registers { a, x, y, .. } = rig.machine.registers();
    (x, y, a)
}

#[test]
fn the_mouse_gives_columns_and_rows_and_stops_at_the_edges() {
    for slot in [1, 2, 5] {
        let rig = &mut with_card(Some((slot, CardKind::Mouse)));
        // The card's firmware borrows this byte.
        rig.allow(Bank::Main, 0..1);
        rig.call("DH_MOUSE_START", 0);
        assert!(!carry(rig));
        let (x, y, _) = mouse(rig);
        assert_eq!((x, y), (70, 96));
        for (input, wanted) in [
            (MouseInput::Move { dx: 20, dy: -6 }, (80, 90, 0x20)),
            (MouseInput::Button { down: true }, (80, 90, 0x80)),
            (MouseInput::Move { dx: 900, dy: 900 }, (139, 191, 0xE0)),
            (MouseInput::Button { down: false }, (139, 191, 0x40)),
            (MouseInput::Move { dx: -900, dy: -900 }, (0, 0, 0x20)),
        ] {
            rig.machine.use_mouse(input);
            assert_eq!(mouse(rig), wanted, "{input:?}");
        }
    }
}
