//! The Sound panel.

use dhr_gui::panels::sound::SoundPanel;

use crate::rig::Rig;

#[test]
fn the_sound_panel_names_the_note_and_the_timer_s_rate() {
    let mut rig = Rig::<SoundPanel>::new([460.0, 260.0]);
    assert!(rig.shows("idle") && !rig.shows("A4"));
    // A period of 145 is 440 Hz, and a latch of $4FB8 gives 50 interrupts a second.
    rig.console("poke C402 07 FF");
    for (register, value) in [("00", "91"), ("07", "3E"), ("08", "0D")] {
        for store in [
            &format!("C401 {register}"),
            "C400 07",
            "C400 04",
            &format!("C401 {value}"),
            "C400 06",
            "C400 04",
        ] {
            rig.console(&format!("poke {store}"));
        }
    }
    for store in ["C40B 40", "C40E C0", "C404 B8 4F"] {
        rig.console(&format!("poke {store}"));
    }
    assert!(rig.shows("A4") && rig.shows("13") && rig.shows("interrupts at 50.00 Hz"));
}
