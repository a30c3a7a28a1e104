//! Reading files, and telling when they change.

use std::{fs, path::Path, time::SystemTime};

use dhr_host::{Host, MemoryHost, Native, Recorder, Stamps};

#[test]
fn a_file_past_the_limit_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("big.bin");
    fs::write(&path, [7; 11]).unwrap();
    assert_eq!(Native.read(&path, 11).unwrap(), [7; 11]);
    let message = Native.read(&path, 10).unwrap_err().to_string();
    assert!(message.contains("big.bin: too large"));
}

#[test]
fn only_other_contents_are_a_change() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.dsk");
    fs::write(&path, "one").unwrap();
    let mut stamps = Stamps::default();
    stamps.note(&path, b"one");
    let set_time = |time| {
        let file = fs::File::options().write(true).open(&path).unwrap();
        file.set_modified(time).unwrap();
    };

    set_time(SystemTime::UNIX_EPOCH);
    assert!(stamps.changed(&Native).is_empty());
    fs::write(&path, "two").unwrap();
    set_time(SystemTime::UNIX_EPOCH);
    assert_eq!(stamps.changed(&Native), [path.as_path()]);
    fs::write(&path, "one").unwrap();
    assert!(stamps.changed(&Native).is_empty());
    fs::remove_file(&path).unwrap();
    assert_eq!(stamps.changed(&Native), [path.as_path()]);
}

#[test]
fn a_recorder_notes_what_was_read_and_what_was_missing() {
    let host = MemoryHost::default();
    host.insert("src/A.S", "a");
    host.insert("src/B.S", "b");
    let recorder = Recorder::new(&host);
    recorder.read(Path::new("src/A.S"), 9).unwrap();
    recorder.read(Path::new("src/C.S"), 9).unwrap_err();
    let mut stamps = recorder.into_stamps();

    host.insert("src/B.S", "unread");
    assert!(stamps.changed(&host).is_empty());
    host.insert("src/A.S", "changed");
    host.insert("src/C.S", "arrived");
    assert_eq!(stamps.changed(&host), ["src/A.S", "src/C.S"].map(Path::new));
    assert_eq!(host.list(Path::new("")).unwrap(), [Path::new("src")]);
}
