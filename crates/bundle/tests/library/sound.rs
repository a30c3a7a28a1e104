use std::{collections::HashSet, mem};

use dhr_machine::Timing;

use crate::rig::{DATA, Rig};

fn playing(effect: &[u8]) -> Rig {
    let mut rig = Rig::initialised(" ORG $6000\n PUT DH.CORE\n PUT DH.END\n PUT DH.SOUND\n");
    rig.store(DATA, effect);
    rig.set("DH_DATA", &DATA.to_le_bytes());
    rig.call("DH_SOUND", 0);
    rig
}

/// The cycles from each click to the next, since this was last asked.
fn half_waves(rig: &mut Rig) -> Vec<u64> {
    let clicks = mem::take(&mut rig.sounds);
    clicks
        .windows(2)
        .map(|pair| pair[1].cycle - pair[0].cycle)
        .collect()
}

#[test]
fn a_step_has_the_pitch_that_the_manual_gives_and_takes_under_3000_cycles() {
    let steps: Vec<u8> = (1..=127).chain([0]).collect();
    let rig = &mut playing(&steps);
    for pitch in 1..=127 {
        assert!(rig.call("DH_SOUND_STEP", 0) < 3000, "{pitch}");
        let hertz = 1_020_484.0 / 2.0 / half_waves(rig)[0] as f64;
        let wanted = 51_000.0 / f64::from(pitch + 5);
        assert!((hertz / wanted - 1.0).abs() < 0.07, "{pitch}: {hertz}");
    }
    for _ in 0..3 {
        assert!(rig.call("DH_SOUND_STEP", 0) < 50);
        assert_eq!(rig.sounds, []);
    }
}

#[test]
fn noise_is_uneven_and_noise_of_no_pitch_is_silent() {
    let rig = &mut playing(&[0x81, 0x80, 0]);
    assert!(rig.call("DH_SOUND_STEP", 0) < 3000);
    rig.sounds.clear();
    rig.call("DH_SOUND_VBL", 0);
    assert_eq!(rig.sounds, []);

    let rig = &mut playing(&[0x88, 0x88, 0]);
    rig.call("DH_SOUND_FINISH", 0);
    assert!(half_waves(rig).iter().collect::<HashSet<_>>().len() > 4);
}

#[test]
fn a_step_can_fill_the_wait_for_blanking() {
    let rig = &mut playing(&[127, 127, 20, 0]);
    rig.call("DH_SOUND_VBL", 0);
    for pitch in [127, 20] {
        rig.sounds.clear();
        rig.call("DH_SOUND_VBL", 0);
        assert!((192..215).contains(&rig.machine.beam().line));
        let sounded: u64 = half_waves(rig).iter().sum();
        assert!(
            sounded > Timing::Ntsc.cycles_per_frame() - 3000,
            "{pitch}: {sounded}"
        );
    }
}
