use dhr_picture::{Grid, palette};

use crate::folder::{Folder, text};

/// A folder with `art.png`: a screenful of orange.
fn with_art() -> Folder {
    let folder = Folder::new();
    folder.write("art.png", Grid::from_fn(140, 192, |_, _| Some(3)).png());
    folder
}

fn refusal(folder: &Folder, line: &str) -> String {
    let output = folder.shell(line);
    assert!(!output.status.success(), "{line}");
    text(&output.stderr)
}

#[test]
fn a_picture_and_its_preview_are_written() {
    let folder = with_art();
    let line = "dhr picture art.png -o a.a2fc -o seen.png && dhr picture art.png -o a.hgr";
    assert!(folder.shell(line).status.success());
    let file = folder.read("a.a2fc");
    assert_eq!((file.len(), file[0], file[0x2000]), (0x4000, 0x4C, 0x19));
    assert_eq!(folder.read("a.hgr").len(), 0x2000);
    let seen = Grid::decode(&folder.read("seen.png")).unwrap();
    assert_eq!((seen.height(), seen.get(280, 200)), (384, Some(3)));
}

#[test]
fn mistakes_are_named_and_nothing_is_lost() {
    let folder = with_art();
    folder.write("notes", "A line that somebody wrote.\n");
    let art = folder.read("art.png");
    folder.write("cut.png", &art[..art.len() / 2]);
    for (arguments, cause) in [
        ("art.png -o art.png", "is an input"),
        ("art.png -o new.a2fc -o notes", "use --force"),
        ("art.png -o new.dsk", "must end in .a2fc"),
        ("art.png -o new.a2fc --mode hires", "must end in .hgr"),
        (
            "art.png -o new.a2fc --crop 100,0,50,50",
            "which is 140 x 192",
        ),
        ("art.png -o new.a2fc --brightness -101", "-100..=100"),
        ("cut.png -o new.a2fc", "cut.png: the image is damaged"),
        ("notes -o new.a2fc", "notes: this is not a PNG"),
    ] {
        let said = refusal(&folder, &format!("dhr picture {arguments}"));
        assert!(said.contains(cause), "{arguments}: {said}");
    }
    assert_eq!(folder.read("art.png"), art);
    assert!(!folder.path("new.a2fc").exists());
}

#[test]
fn the_palette_is_written_for_paint_programs() {
    let folder = Folder::new();
    let line = "for name in p.gpl p.pal p.png; do dhr palette -o $name || exit; done";
    assert!(folder.shell(line).status.success());
    let [red, green, blue] = palette::colours()[3];
    let gimp = text(&folder.read("p.gpl"));
    assert!(gimp.starts_with("GIMP Palette\n"));
    assert!(gimp.contains(&format!("\n{red:3} {green:3} {blue:3}\t3 orange\n")));
    assert_eq!(text(&folder.read("p.pal")).lines().count(), 3 + 16);
    let strip = Grid::from_fn(16, 1, |x, _| Some(x as u8));
    assert_eq!(Grid::decode(&folder.read("p.png")).unwrap(), strip);
    assert!(refusal(&folder, "dhr palette -o p.txt").contains(".gpl"));
}

#[test]
fn an_image_is_converted_and_shown_by_dhr_run() {
    let folder = with_art();
    assert_eq!(
        folder.console(&["art.png"], &["pixel 70 96"])[0]["colour"],
        3
    );
    folder.write("bad.JPG", b"\xFF\xD8\xFF");
    assert!(refusal(&folder, "dhr run bad.JPG").contains("bad.JPG: the image is damaged"));
}
