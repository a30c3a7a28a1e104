//! `dhr sprite` and its relatives, and `CONVERT`.

use dhr_picture::Grid;

use crate::folder::{Folder, text};

fn with_sheet() -> Folder {
    let folder = Folder::new();
    let sheet = Grid::from_fn(14, 8, |x, y| (x != y).then_some((x + y) as u8 % 16));
    folder.write("my art.png", sheet.png());
    folder
}

#[track_caller]
fn succeed(folder: &Folder, line: &str) {
    let output = folder.shell(line);
    assert!(output.status.success(), "{line}: {}", text(&output.stderr));
}

#[test]
fn source_binary_and_directive_give_the_same_bytes() {
    let folder = with_sheet();
    for (kind, option) in [
        ("sprite", "frame=7x4"),
        ("tiles", "tile=7x8"),
        ("map", "tile=14x8"),
    ] {
        folder.write("put.s", " PUT HERO\n DB HERO_WIDTH\n");
        let line = format!("HERO CONVERT {kind},'my art.png',{option}\n DB HERO_WIDTH\n");
        folder.write("convert.s", line);
        succeed(
            &folder,
            &format!("dhr {kind} 'my art.png' --{option} -o HERO.S -o hero.bin"),
        );
        succeed(
            &folder,
            "dhr asm put.s -o put.bin && dhr asm convert.s -o convert.bin",
        );
        assert_eq!(folder.read("put.bin"), folder.read("convert.bin"));
        assert!(folder.read("put.bin").starts_with(&folder.read("hero.bin")));
    }
}

#[test]
fn the_names_of_a_binary_count_from_its_label() {
    let folder = with_sheet();
    succeed(
        &folder,
        "dhr sprite 'my art.png' --frame 7x8 -o a.bin -o hero.inc",
    );
    let bytes = folder.read("a.bin");
    let second = u16::from_le_bytes([bytes[16], bytes[17]]);
    let wanted = format!(
        "; Made by dhr from my art.png\n\nhero_WIDTH = 7\nhero_HEIGHT = 8\nhero_FRAMES = 2\n\
         hero_0 = hero + 0\nhero_1 = hero + {second}\n"
    );
    assert_eq!(text(&folder.read("hero.inc")), wanted);
}

#[test]
fn a_mistake_is_explained_and_changes_no_file() {
    let folder = with_sheet();
    folder.write("MINE.S", " RTS\n");
    folder.write("a.s", " NOP\nA CONVERT sprite,'my art.png',fast\n");
    folder.write("b.s", "A CONVERT sprite,'my art.png',frame=7\n");
    for (line, message) in [
        ("sprite 'my art.png' -o new.bin -o MINE.S", "use --force"),
        (
            "sprite 'my art.png' -o new.bin -o 'my art.png'",
            "must end in .s, .bin or .inc",
        ),
        ("sprite 'my art.png' -o new.bin -o 9.s", "cannot be a label"),
        (
            "sprite 'my art.png' --frame 5x8 -o new.bin",
            "14x8 does not divide into frames of 5x8",
        ),
        ("sprite 'my art.png' --shifts 0 -o new.bin", "from 1 to 7"),
        ("sprite MINE.S -o new.bin", "MINE.S: "),
        ("font 'my art.png' -o new.bin", "16 characters by 6"),
        ("asm a.s -o new.bin", "a.s:2: unknown option fast"),
        (
            "asm b.s -o new.bin",
            "b.s:1: frame=7: expected a width and a height",
        ),
    ] {
        let errors = text(&folder.shell(&format!("dhr {line}")).stderr);
        assert!(errors.contains(message), "{line}: {errors}");
        assert!(!folder.path("new.bin").exists());
    }
    assert_eq!(folder.read("MINE.S"), b" RTS\n");
}
