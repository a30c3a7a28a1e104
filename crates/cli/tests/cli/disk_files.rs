//! `dhr disk`

use crate::folder::{Folder, text};

#[track_caller]
fn succeeds(folder: &Folder, line: &str) -> String {
    let output = folder.shell(line);
    assert!(output.status.success(), "{line}: {}", text(&output.stderr));
    text(&output.stdout)
}

#[track_caller]
fn is_refused(folder: &Folder, line: &str, cause: &str, spared: &str) {
    let (before, output) = (folder.read(spared), folder.shell(line));
    assert!(
        text(&output.stderr).contains(cause),
        "{line}: {}",
        text(&output.stderr)
    );
    assert!(
        output.status.code() == Some(1) && folder.read(spared) == before,
        "{line}"
    );
}

#[test]
fn files_go_in_and_come_out_of_every_format() {
    for new in [
        "a.dsk --dos",
        "a.woz --dos",
        "a.nib",
        "a.dsk",
        "a.2mg --blocks 1600",
    ] {
        let (folder, image) = (Folder::new(), &new[..5]);
        folder.write("code", b"\xA9\x01\x60");
        folder.write("old.bin", b"\x00\x03\x01\x00\x60");
        folder.write("notes.txt", "One\nTwo\n");
        succeeds(
            &folder,
            &format!(
                "dhr disk new {new} && dhr disk put {image} code@6000 old.bin notes.txt --text"
            ),
        );
        succeeds(
            &folder,
            &format!("dhr disk mv {image} code game && dhr disk get {image} --into out"),
        );
        assert_eq!(folder.read("out/GAME#066000"), b"\xA9\x01\x60");
        assert_eq!(folder.read("out/OLD.BIN#060300"), b"\x60");
        assert_eq!(folder.read("out/NOTES.TXT#040000")[3] & 0x7F, b'\r');
        assert_eq!(
            succeeds(
                &folder,
                &format!("dhr disk get {image} notes.txt --text -o -")
            ),
            "One\nTwo\n"
        );
    }
}

#[test]
fn a_refusal_leaves_everything_as_it_was() {
    let folder = Folder::new();
    folder.write("A#062000", "a");
    folder.write("B#062000", "b");
    folder.write("B#040000", "b");
    folder.write("BIG", vec![1; 150_000]);
    folder.write("G.S", " ORG $300\n RTS\n");
    succeeds(
        &folder,
        "dhr disk new a.po && dhr disk put a.po A#* B#06* && dhr disk lock a.po A",
    );
    for (line, cause) in [
        ("put a.po G.S BIG", "no room for BIG"),
        ("put a.po A#062000", "A is locked. Use --force"),
        ("put a.po B#040000", "another type"),
        ("put a.po B#* --force", "two files would be named B"),
        ("rm a.po B A", "A is locked"),
        ("mv a.po B A", "already a file A"),
        ("mv a.po B 1B", "cannot be a name"),
        ("new a.po", "already a file"),
        ("get a.po B -o a.po", "is an input"),
        ("ship b.po G.S --prodos a.po", "does not start ProDOS"),
    ] {
        is_refused(&folder, &format!("dhr disk {line}"), cause, "a.po");
    }
    is_refused(
        &folder,
        "dhr disk get a.po B -o G.S",
        "not a raw binary",
        "G.S",
    );
    succeeds(&folder, "dhr disk rm a.po A B --force");
    assert_eq!(succeeds(&folder, "dhr disk ls a.po --json"), "[]\n");
}

#[test]
fn puts_at_the_same_time_all_arrive() {
    let folder = Folder::new();
    let listing = succeeds(
        &folder,
        "dhr disk new a.po; for n in A B C D; do echo $n > $n; dhr disk put a.po $n & done; wait; dhr disk ls a.po",
    );
    assert!(listing.contains("Files: 4."), "{listing}");
}

/// ProDOS is not ours to ship, so this one is only its name.
#[test]
fn shipping_copies_prodos_and_replaces_only_a_shipped_disk() {
    let folder = Folder::new();
    folder.write("PRODOS", "kernel");
    folder.write("G.S", " ORG $803\n RTS\n");
    succeeds(
        &folder,
        "dhr disk new p.po && dhr disk put p.po PRODOS && mkdir -p art/saves && echo 1 > art/TITLE#062000",
    );
    let mut image = folder.read("p.po");
    image[..7].copy_from_slice(b"\x01PRODOS");
    folder.write("p.po", &image);
    let ship = "dhr disk ship g.po G.S art --prodos p.po";
    let listing = succeeds(&folder, &format!("{ship} && {ship} && dhr disk ls g.po"));
    let names: Vec<_> = listing
        .lines()
        .filter_map(|line| line.split(' ').next_back())
        .collect();
    assert_eq!(
        names[1..7],
        ["PRODOS", "G.SYSTEM", "G", "ART", "ART/TITLE", "ART/SAVES"]
    );
    succeeds(&folder, "dhr disk put g.po G.S");
    is_refused(&folder, ship, "just as we shipped it", "g.po");
    assert!(folder.read("g.po")[..512] == image[..512]);
    folder.write("mine.po", &image);
    is_refused(
        &folder,
        "dhr disk ship mine.po G.S --prodos p.po",
        "not a disk just as we shipped it",
        "mine.po",
    );
}
