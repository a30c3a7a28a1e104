use std::path::Path;

use dhr_art::{Document, Kind, Place, Size, Tool, places_in};
use dhr_host::{Host, MemoryHost};
use dhr_picture::{Grid, RgbaImage, decode, encode_png};

use crate::{grid, stroke};

const SOURCE: &str = "\
TABLE    DB   2,1
         RTS
BALL     DB   3,2      ;A comment with 33 in it
         HEX  3F3E     ;The last digit is padding
* Between the rows
         HEX  37,30
BALL2
         dfb  $03,2
         hex  00000000
OTHER    DB   1,1
         HEX  A0
SHORT    DB   2,2
         HEX  00
";

fn host_with(path: &str, bytes: impl Into<Vec<u8>>) -> MemoryHost {
    let host = MemoryHost::default();
    host.insert(path, bytes);
    host
}

fn open(host: &MemoryHost, path: &str, label: Option<&str>) -> Document {
    let place = Place {
        path: path.into(),
        label: label.map(Into::into),
        ..Place::default()
    };
    Document::open(place, host).unwrap()
}

fn contents(host: &MemoryHost, path: &str) -> Vec<u8> {
    host.read(Path::new(path), dhr_host::MEGABYTE).unwrap()
}

fn dot(document: &mut Document, colour: u8) {
    stroke(&mut document.editor, Tool::Pencil, Some(colour), &[(0, 0)]);
}

#[test]
fn a_programs_art_is_found() {
    let lines =
        "HERO CONVERT sprite,HERO.png,Frame=11x16\n CONVERT tiles,new.png\n CONVERT map,a.tmx\n";
    let host = host_with("/p/GAME.S", format!("{lines}{SOURCE}"));
    host.insert("/p/hero.png", []);
    let source = dhr_merlin::read_source(&host, Path::new("/p/GAME.S")).unwrap();
    let places = places_in(&[&source], &host);
    let found: Vec<_> = places
        .iter()
        .map(|it| (it.name(), it.kind, it.frame.unwrap()))
        .collect();
    assert_eq!(
        found,
        [
            ("hero.png".into(), Kind::Sprite, Size::new(11, 16)),
            ("new.png".into(), Kind::Tiles, Size::new(7, 8)),
            ("BALL in GAME.S".into(), Kind::Sprite, Size::new(3, 2)),
            ("OTHER in GAME.S".into(), Kind::Sprite, Size::new(1, 1)),
        ]
    );
}

#[test]
fn only_the_digits_of_typed_art_change_however_the_source_was_saved() {
    let forms: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{FEFF}* Café\n{}", text.replace("  ", "\t")).into(),
        |text| {
            text.replace('\n', "\r")
                .bytes()
                .map(|byte| byte | 0x80)
                .collect()
        },
        |text| [b"* Caf\xE9\n", text.as_bytes()].concat(),
        |text| {
            format!("\u{FEFF}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    for form in forms {
        let host = host_with("/GAME.S", form(SOURCE));
        let mut document = open(&host, "/GAME.S", Some("BALL"));
        assert_eq!(document.editor.sheet().image(), grid("3F3000 373000"));
        stroke(&mut document.editor, Tool::Pencil, None, &[(2, 0), (2, 1)]);
        document.editor.go_to(1);
        dot(&mut document, 12);
        // The rest of the source is edited meanwhile.
        host.insert("/GAME.S", form(&format!(" NOP\n{SOURCE}")));
        document.save(&host).unwrap();
        let wanted = SOURCE.replace("3F3E", "3F0E").replace("37,30", "37,00");
        let wanted = format!(" NOP\n{}", wanted.replace("00000000", "C0000000"));
        assert_eq!(contents(&host, "/GAME.S"), form(&wanted));
        assert!(!document.is_unsaved());
    }
}

#[test]
fn any_damage_to_a_source_leaves_art_that_saves_as_it_was_read() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..300 {
        let mut text: Vec<char> = SOURCE.chars().collect();
        for _ in 0..3 {
            let at = random.usize(..text.len());
            text[at] = random
                .choice([' ', '\n', ',', '0', 'f', ';', 'é', '$', '"'])
                .unwrap();
        }
        let text: String = text.into_iter().collect();
        let host = host_with("/GAME.S", text.clone());
        let source = dhr_merlin::read_source(&host, Path::new("/GAME.S")).unwrap();
        for place in places_in(&[&source], &host) {
            Document::open(place, &host).unwrap().save(&host).unwrap();
        }
        assert_eq!(contents(&host, "/GAME.S"), text.as_bytes());
    }
}

#[test]
fn hex_with_another_character_among_its_digits_is_not_art() {
    for (digits, pieces) in [("AE", 1), ("A-E", 0), ("AÇE", 0)] {
        let host = host_with("/GAME.S", format!("DOT DB 1,1\n HEX {digits}\n"));
        let source = dhr_merlin::read_source(&host, "/GAME.S".as_ref()).unwrap();
        assert_eq!(places_in(&[&source], &host).len(), pieces, "{digits}");
    }
}

#[test]
fn an_image_keeps_its_own_colours_where_it_was_not_drawn_on() {
    let painted = RgbaImage::from_pixel(2, 1, [250, 100, 10, 200].into());
    let host = host_with("/a.png", encode_png(&painted));
    let mut document = open(&host, "/a.png", None);
    dot(&mut document, 0);
    document.save(&host).unwrap();
    let saved = decode(&contents(&host, "/a.png")).unwrap();
    assert_eq!(saved.into_raw(), [0, 0, 0, 255, 250, 100, 10, 200]);
}

#[test]
fn a_screen_keeps_the_bits_that_are_not_shown() {
    let mut file = vec![0xAA; 0x3FF8];
    let host = host_with("/a.a2fc", file.clone());
    let mut document = open(&host, "/a.a2fc", None);
    dot(&mut document, 8);
    document.save(&host).unwrap();
    file[0] = 0xA1;
    assert_eq!(contents(&host, "/a.a2fc"), file);
}

#[test]
fn a_change_by_another_program_is_loaded_unless_that_would_lose_edits() {
    let host = host_with("/a.png", grid("11").png());
    let mut document = open(&host, "/a.png", None);
    host.insert("/a.png", grid("22").png());
    document.check_file(&host);
    assert_eq!(document.editor.frame(), &grid("22"));

    dot(&mut document, 3);
    host.insert("/a.png", grid("44").png());
    let refusal = document.save(&host).unwrap_err().to_string();
    assert!(refusal.contains("another program changed"), "{refusal}");
    assert_eq!(contents(&host, "/a.png"), grid("44").png());
    document.keep_edits();
    document.save(&host).unwrap();
    assert_eq!(
        Grid::decode(&contents(&host, "/a.png")).unwrap(),
        grid("32")
    );
}
