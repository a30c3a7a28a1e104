use dhr_machine::{Frame, Switch::*, Timing};

use crate::*;

/// The first two cells of a line, as dots from left to right, when they hold these auxiliary and main bytes.
fn dots(switches: &[Switch], line: usize, address: u16, aux: [u8; 2], main: [u8; 2]) -> String {
    let mut machine = machine(&[]);
    show(&mut machine, switches);
    poke(&mut machine, Bank::Aux, address, &aux);
    poke(&mut machine, Bank::Main, address, &main);
    let cells = Frame::still(&machine, machine.display())
        .row(line)
        .dots(machine.roms());
    let draw = |cell: u16| {
        (0..14)
            .map(|dot| if cell >> dot & 1 == 0 { '.' } else { '#' })
            .collect::<String>()
    };
    format!("{} {}", draw(cells[0]), draw(cells[1]))
}

#[test]
fn double_hi_res_shows_the_auxiliary_byte_first_and_ignores_bit_7() {
    assert_eq!(
        dots(
            &[Hires, Dhires, Col80],
            1,
            0x2400,
            [0x81, 0x07],
            [0x03, 0xC0]
        ),
        "#......##..... ###..........#"
    );
}

#[test]
fn hi_res_bit_7_delays_a_byte_and_stretches_the_dot_before() {
    assert_eq!(
        dots(&[Hires], 0, 0x2000, [0xFF; 2], [0x41, 0xC2]),
        "##..........## #..##........#"
    );
    assert_eq!(
        dots(&[Hires, Col80], 0, 0x2000, [0xFF; 2], [0xC1, 0x02]),
        ".##..........# ..##.........."
    );
    assert_eq!(
        dots(&[Hires, Dhires], 0, 0x2000, [0xFF; 2], [0x41, 0xC2]),
        "##..........## ..##........##"
    );
}

#[test]
fn lo_res_repeats_a_nibble_in_step_with_the_colour_cycle() {
    assert_eq!(
        dots(&[], 3, 0x400, [0xFF; 2], [0xC1; 2]),
        "#...#...#...#. ..#...#...#..."
    );
    assert_eq!(
        dots(&[], 4, 0x400, [0xFF; 2], [0xC1; 2]),
        "..##..##..##.. ##..##..##..##"
    );
    assert_eq!(
        dots(&[Dhires], 0, 0x400, [0xFF; 2], [0x01; 2]),
        "##......##.... ....##......##"
    );
    assert_eq!(
        dots(&[Dhires, Col80], 0, 0x400, [0x08; 2], [0x01; 2]),
        "...#...#...#.. .#...#...#...#"
    );
}

#[test]
fn text_comes_from_the_font() {
    assert_eq!(
        dots(&[Text], 2, 0x400, [0xFF; 2], [0x81, 0x83]),
        "####.......... ##..##........"
    );
    assert_eq!(
        dots(&[Text, Col80], 8, 0x480, [0x81, 0x82], [0x83, 0x84]),
        "#......##..... .#.......#...."
    );
}

#[test]
fn page_2_is_shown_unless_80store_is_on() {
    let lit = "############## ##############";
    assert_eq!(dots(&[Hires, Page2], 64, 0x4028, [0; 2], [0x7F; 2]), lit);
    assert_eq!(dots(&[Page2], 128, 0x850, [0; 2], [0xFF; 2]), lit);
    assert_eq!(
        dots(&[Hires, Page2, Store80], 64, 0x2028, [0; 2], [0x7F; 2]),
        lit
    );
}

#[test]
fn cells_are_marked_as_early_or_text_and_only_full_text_lacks_the_burst() {
    let cases: [(&[Switch], usize, u16, bool); 6] = [
        (&[Text], 0, 0b10, false),
        (&[Text, Col80, Mixed], 191, 0b11, false),
        (&[Hires, Col80], 0, 0b00, true),
        (&[Hires, Mixed], 160, 0b10, true),
        (&[Hires, Mixed, Dhires, Col80], 159, 0b01, true),
        (&[Mixed, Col80], 160, 0b11, true),
    ];
    for (switches, line, flags, burst) in cases {
        let mut machine = machine(&[]);
        show(&mut machine, switches);
        let frame = Frame::still(&machine, machine.display());
        assert_eq!(
            (
                frame.row(line).dots(machine.roms())[39] >> 14,
                frame.row(line).burst()
            ),
            (flags, burst),
            "{switches:?}"
        );
    }
}

#[test]
fn characters_flash_every_16_frames_unless_the_alternate_set_is_on() {
    let mut roms = roms();
    roms.video = Arc::new(array::from_fn(|at| (at / 8 / 0x40) as u8));
    let mut machine = Machine::new(roms);
    poke(&mut machine, Bank::Main, 0x400, &[0x41]);
    for (switches, want) in [
        (&[Text][..], [0b0000, 0b0000, 0b1100, 0b0000]),
        (&[Text, AltCharSet], [0b0011; 4]),
    ] {
        show(&mut machine, switches);
        let cell = |frame| {
            let machine = at_cycle(&machine, frame * Timing::Ntsc.cycles_per_frame());
            Frame::still(&machine, machine.display())
                .row(0)
                .dots(machine.roms())[0]
                & 0x3FFF
        };
        assert_eq!([0, 15, 16, 32].map(cell), want);
    }
}

#[test]
fn the_text_screen_reads_as_ascii() {
    let mut machine = machine(&[]);
    poke(
        &mut machine,
        Bank::Main,
        0x7D0,
        &[0xC1, 0xE2, 0x03, 0x44, 0x61, 0xA0],
    );
    poke(&mut machine, Bank::Aux, 0x7D0, &[0xB1, 0xB2]);
    assert_eq!(machine.text()[23], format!("{:@<40}", "AbCD! "));
    show(&mut machine, &[Text, Col80, AltCharSet]);
    assert_eq!(machine.text()[23], format!("{:@<80}", "1A2b@C@D@a@ "));
}

#[test]
fn a_picture_has_its_auxiliary_half_first() {
    let mut machine = machine(&[]);
    poke(&mut machine, Bank::Aux, 0x4000, &[1]);
    poke(&mut machine, Bank::Main, 0x5FFF, &[2]);
    let picture = machine.picture(dhr_machine::Page::Two);
    assert_eq!((picture.len(), picture[0], picture[0x3FFF]), (0x4000, 1, 2));
}
