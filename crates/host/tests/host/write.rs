//! The guarded write.

use std::{fs, path::Path, thread};

use dhr_host::{Fingerprint, Kind, Outputs, Refusal, WriteError, overwrite, replace, update};

const PNG: &[u8] = b"\x89PNG\r\n\x1A\n old";
const SOURCE: &[u8] = b" ORG $6000\n RTS\n";

fn write(mut outputs: Outputs, path: &Path, kind: Kind) -> Result<(), Refusal> {
    let result = outputs
        .add(path, kind, "new")
        .and_then(|()| outputs.commit());
    result.map_err(|error| error.refusal)
}

#[test]
fn an_output_replaces_only_its_own_kind() {
    let listing = Kind::text("a listing", |text| text.starts_with("LIST"));
    let cases: [(&str, &[u8], Kind, bool); 17] = [
        ("a.png", PNG, Kind::PNG, true),
        ("a.png", SOURCE, Kind::PNG, false),
        ("a.png", b"", Kind::PNG, true),
        ("a.lst", b"LIST\r\n", listing, true),
        ("a.lst", SOURCE, listing, false),
        ("GAME", b"\x60", Kind::RAW, true),
        ("GAME", b"\xA9\xC1\x8D\x30\xC0\x60", Kind::RAW, true),
        ("SCREEN", &[0xA0; 1024], Kind::RAW, true),
        ("GAME", SOURCE, Kind::RAW, false),
        ("NOTES", b"no line end", Kind::RAW, false),
        ("T.GAME", b"\xA0\xD2\xD4\xD3\x8D", Kind::RAW, false),
        ("a.dsk", &vec![1; 143_360], Kind::RAW, false),
        ("a.jpg", b"\xFF\xD8\xFF\xE0\0\x10JFIF\0", Kind::RAW, false),
        ("a.bin", b"HELLO\r", Kind::RAW, true),
        ("A#066000", b"HELLO\r", Kind::RAW, true),
        ("A.S#040000", SOURCE, Kind::RAW, false),
        ("a.bin", PNG, Kind::RAW, false),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (name, old, kind, is_replaced) in cases {
        let path = folder.path().join(name);
        fs::write(&path, old).unwrap();
        assert_eq!(
            write(Outputs::default(), &path, kind).is_ok(),
            is_replaced,
            "{name}"
        );
        assert_eq!(
            fs::read(&path).unwrap(),
            if is_replaced { b"new" } else { old }
        );
        write(Outputs::default().forced(true), &path, kind).unwrap();
    }
}

#[test]
fn inputs_and_other_outputs_are_spared_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let [input, link, new] = ["in.png", "link.png", "new.png"].map(|name| folder.path().join(name));
    fs::write(&input, PNG).unwrap();
    fs::hard_link(&input, &link).unwrap();
    assert!(matches!(
        write(Outputs::sparing([&input]), &link, Kind::PNG),
        Err(Refusal::Input)
    ));

    let mut outputs = Outputs::default();
    outputs.claim(&new, Kind::PNG).unwrap();
    let same = folder.path().join("./new.png");
    assert!(matches!(
        write(outputs, &same, Kind::PNG),
        Err(Refusal::OtherOutput)
    ));

    let mut outputs = Outputs::default();
    outputs.add(&link, Kind::PNG, "new").unwrap();
    outputs.spare(&input);
    assert!(outputs.commit().is_err());
    assert_eq!(fs::read(&input).unwrap(), PNG);
}

#[test]
fn several_outputs_are_written_all_or_none() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a.png", "b.png", "c.png"].map(|name| folder.path().join(name));
    fs::write(&paths[0], PNG).unwrap();
    let mut outputs = Outputs::default();
    assert!(
        outputs
            .claim(&folder.path().join("no/a.png"), Kind::PNG)
            .is_err()
    );
    for path in &paths {
        outputs.add(path, Kind::PNG, "new").unwrap();
    }
    fs::write(&paths[2], SOURCE).unwrap();
    assert!(outputs.commit().unwrap_err().can_be_forced());
    assert_eq!(fs::read(&paths[0]).unwrap(), PNG);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn links_permissions_and_owners_survive() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [file, soft, hard] = ["file", "soft", "hard"].map(|name| folder.path().join(name));
    symlink("file", &soft).unwrap();
    overwrite(&soft, b"first").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o750)).unwrap();
    // Only an administrator can give a file away.
    let _ = chown(&file, Some(1234), Some(1234));
    let attributes = || {
        fs::metadata(&file)
            .map(|it| (it.mode(), it.uid(), it.gid()))
            .unwrap()
    };
    let before = attributes();

    overwrite(&soft, b"second").unwrap();
    assert_eq!(fs::read(&file).unwrap(), b"second");
    fs::hard_link(&file, &hard).unwrap();
    overwrite(&soft, b"3rd").unwrap();
    assert_eq!(fs::read(&hard).unwrap(), b"3rd");
    assert!(soft.is_symlink());
    assert_eq!(attributes(), before);

    fs::set_permissions(&file, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(matches!(
        overwrite(&file, b"").unwrap_err().refusal,
        Refusal::ReadOnly
    ));
}

#[test]
fn a_replacement_needs_the_contents_that_it_expects() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("disk");
    replace(&path, None, b"one").unwrap();
    assert!(matches!(
        replace(&path, None, b"two").unwrap_err().refusal,
        Refusal::Exists
    ));
    let one = Some(Fingerprint::of(b"one"));
    replace(&path, one, b"two").unwrap();
    assert!(matches!(
        replace(&path, one, b"three").unwrap_err().refusal,
        Refusal::Changed
    ));
    assert_eq!(fs::read(&path).unwrap(), b"two");
}

#[test]
fn writers_at_the_same_time_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count");
    let append = |old: Option<&[u8]>| Ok::<_, WriteError>([old.unwrap_or_default(), b"x"].concat());
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..10).for_each(|_| update(&path, 99, append).unwrap()));
        }
    });
    assert_eq!(fs::read(&path).unwrap().len(), 40);
}

#[cfg(windows)]
#[test]
fn a_devices_name_is_refused_and_nul_takes_anything() {
    let write_to = |name| write(Outputs::default(), Path::new(name), Kind::RAW);
    for name in ["aux", "CON", "lpt1"] {
        assert!(matches!(write_to(name), Err(Refusal::DeviceName)), "{name}");
    }
    write_to("NUL").unwrap();
}
