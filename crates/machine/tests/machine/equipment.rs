//! 50 Hz and the RGB card.

use dhr_machine::{Config, Frame, RgbMode, Timing};

use crate::*;

#[test]
fn a_frame_at_50_hz_has_120_blank_lines() {
    let config = Config {
        timing: Timing::Pal,
        ..Config::default()
    };
    let mut machine = Machine::with_config(roms(), config);
    let blank = (0..312).filter(|line| at_cycle(&machine, 20_280 + line * 65).peek(0xC019) < 0x80);
    assert!(blank.eq(192..312));
    // The line counter goes from $1FF to $C8, so line 256 fetches what line 200 does.
    poke(&mut machine, Bank::Main, 0x4F8, &[0xD5]);
    assert_eq!(
        [200, 256].map(|line| at_cycle(&machine, line * 65 + 25).peek(0xC050)),
        [0xD5; 2]
    );
    assert_eq!(Timing::Pal.next_blanking(12_480), 12_480 + 20_280);
}

#[test]
fn an3_clocks_80col_into_an_rgb_card() {
    for (rgb_card, col_80, mode, monochrome) in [
        (true, [0xC00D, 0xC00D], RgbMode::Colour, 0),
        (true, [0xC00C, 0xC00C], RgbMode::Monochrome, 0b1111),
        (true, [0xC00C, 0xC00D], RgbMode::Mixed, 0b1001),
        (false, [0xC00C, 0xC00C], RgbMode::Colour, 0),
    ] {
        let mut machine = Machine::with_config(
            roms(),
            Config {
                rgb_card,
                ..Config::default()
            },
        );
        for address in [
            col_80[0], 0xC05E, 0xC05F, col_80[1], 0xC05E, 0xC05F, 0xC05E, 0xC00D, 0xC050, 0xC057,
        ] {
            machine.touch(address, Some(0));
        }
        poke(&mut machine, Bank::Aux, 0x2000, &[0x00, 0x80]);
        poke(&mut machine, Bank::Main, 0x2000, &[0x80, 0x00]);
        let frame = Frame::still(&machine, machine.display());
        assert_eq!(
            (machine.rgb_mode(), frame.row(0).monochrome_bytes() & 15),
            (mode, monochrome)
        );
        machine.reset();
        assert_eq!(machine.rgb_mode(), RgbMode::Colour);
    }
}
