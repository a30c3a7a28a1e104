use dhr_art::{
    Kind, Point, Sheet, Size,
    memory::{Format, Layout},
    preview::{Window, scene},
};
use dhr_picture::Picture;

use crate::grid;

fn shapes(format: Format, width: usize, height: usize) -> Layout {
    Layout {
        format,
        is_page: false,
        width,
        height,
        indent: 0,
        zoom: 1,
    }
}

#[test]
fn shapes_lie_side_by_side_in_the_same_colours() {
    // Orange, seven pixels across.
    let bytes = [0x4C, 0x19, 0x33, 0x66].repeat(4);
    let picture = shapes(Format::Double, 4, 2).picture(|at| bytes.get(at.offset).copied());
    let row = "3333333000000033333330";
    let wanted = format!("{row} {row} {}", "0".repeat(22));
    assert_eq!(picture.to_grid().crop(0, 0, 22, 3), grid(&wanted));
}

#[test]
fn pixels_are_read_as_they_are_typed() {
    let picture = shapes(Format::Pixels, 1, 2).picture(|at| [0x3F, 0x81].get(at.offset).copied());
    assert_eq!(picture.to_grid().crop(0, 0, 3, 2), grid("3F0 810"));
}

#[test]
fn a_page_is_shown_as_the_video_hardware_would() {
    let mut random = fastrand::Rng::with_seed(7);
    let file: Vec<u8> = (0..0x4000).map(|_| random.u8(..)).collect();
    let layout = Layout {
        is_page: true,
        ..shapes(Format::BothBanks, 1, 1)
    };
    assert_eq!(layout.byte_at(21, 65).map(|it| it.offset), Some(0x429));
    let picture = layout.picture(|at| Some(file[at.offset + 0x2000 * usize::from(!at.is_aux?)]));
    assert_eq!(
        picture.to_grid(),
        Picture::from_file(&file).unwrap().to_grid()
    );
}

#[test]
fn every_width_shows_each_byte_of_its_first_row_of_shapes() {
    for format in [Format::Double, Format::HiRes, Format::Pixels] {
        for width in 1..=format.widest() {
            let layout = shapes(format, width, 3);
            let bytes = (0..3 * 560).filter_map(|at| layout.byte_at(at % 560, at / 560));
            let mut offsets: Vec<_> = bytes.map(|byte| byte.offset).collect();
            offsets.sort_unstable();
            offsets.dedup();
            assert!(offsets.into_iter().eq(0..layout.row_length()));
        }
    }
}

#[test]
fn a_preview_repeats_a_tile_and_puts_a_sprite_on_the_background() {
    let sheet = Sheet::cut(&grid("1."), None);
    let window = Window {
        size: Size::new(50, 50),
        centre: Point::default(),
    };
    let seen = |kind| scene(&sheet, 0, kind, 8, window);
    assert_eq!(seen(Kind::Tiles), grid("181818 181818 181818"));
    assert_eq!(seen(Kind::Sprite).crop(1, 4, 3, 1), grid("818"));
}

#[test]
fn a_preview_of_large_art_follows_the_pointer_up_to_the_edge() {
    let sheet = Sheet::cut(&grid("0123456789"), None);
    for (x, wanted) in [(0, "012"), (5, "456"), (9, "789")] {
        let window = Window {
            size: Size::new(3, 3),
            centre: Point::new(x, 0),
        };
        assert_eq!(scene(&sheet, 0, Kind::Picture, 0, window), grid(wanted));
    }
}
