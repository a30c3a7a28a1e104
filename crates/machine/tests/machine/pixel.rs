use dhr_machine::{Display, Frame, Mode, Page, Pixel};

use crate::{aux_at, machine, main_at};

#[test]
fn double_hi_res_pixels_straddle_the_banks() {
    let parts = |x, y| {
        Pixel::double_hi_res(x, y, Page::One)
            .parts()
            .collect::<Vec<_>>()
    };
    assert_eq!(parts(0, 0), [(aux_at(0x2000), 0x0F)]);
    assert_eq!(
        parts(1, 0),
        [(aux_at(0x2000), 0x70), (main_at(0x2000), 0x01)]
    );
    assert_eq!(
        parts(3, 1),
        [(main_at(0x2400), 0x60), (aux_at(0x2401), 0x03)]
    );
    assert_eq!(parts(139, 191), [(main_at(0x3FF7), 0x78)]);
}

#[test]
fn values_have_names() {
    // Each byte is in both banks.
    let cases = [
        (Mode::DoubleHiRes, 4, 0x01, 1, "magenta"),
        (Mode::DoubleHiRes, 0, 0x01, 8, "dark blue"),
        (Mode::LoRes, 0, 0xF9, 9, "orange"),
        (Mode::DoubleLoRes, 0, 0x08, 1, "magenta"),
        (Mode::DoubleLoRes, 7, 0x08, 8, "brown"),
        (Mode::HiRes, 13, 0x40, 1, "on"),
        (Mode::Text40, 0, 0xC1, 0xC1, "'A'"),
        (Mode::Text80, 0, 0x01, 0x01, "inverse 'A'"),
        (Mode::Text40, 0, 0x61, 0x61, "flashing '!'"),
    ];
    for (mode, dot, byte, value, name) in cases {
        let pixel = Pixel::at(Display::new(mode, Page::One), dot, 0);
        assert_eq!(
            (pixel.value(|_| byte), pixel.describe(value).as_str()),
            (value, name),
            "{mode:?}"
        );
    }
}

#[test]
fn a_pixel_s_bits_change_its_own_dots_and_no_others() {
    for (mode, page) in Mode::COMMON
        .into_iter()
        .flat_map(|mode| [(mode, Page::One), (mode, Page::Two)])
    {
        let display = Display {
            mixed: true,
            ..Display::new(mode, page)
        };
        for (dot, line) in [(0, 0), (6, 5), (7, 70), (27, 133), (300, 159), (559, 191)] {
            let (mut machine, pixel) = (machine(&[]), Pixel::at(display, dot, line));
            let before = Frame::still(&machine, display);
            for (at, mask) in pixel.parts() {
                machine.poke_at(at, mask);
            }
            let after = Frame::still(&machine, display);
            assert!(pixel.dots().contains(&dot) && pixel.lines().contains(&line));
            for y in 0..192 {
                let [old, new] =
                    [&before, &after].map(|frame| frame.row(y.into()).dots(machine.roms()));
                let changed = (0..560).filter(|&x| {
                    (old[usize::from(x / 14)] ^ new[usize::from(x / 14)]) >> (x % 14) & 1 != 0
                });
                let changed: Vec<u16> = changed.collect();
                assert_eq!(
                    !changed.is_empty(),
                    pixel.lines().contains(&y),
                    "{pixel:?}, line {y}"
                );
                assert!(
                    changed.iter().all(|x| pixel.dots().contains(x)),
                    "{pixel:?}, line {y}"
                );
            }
        }
    }
}
