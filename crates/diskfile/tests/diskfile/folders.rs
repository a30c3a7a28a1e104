//! A folder as a volume. The Apple's side is played by changing its disk directly.

use std::fs;

use dhr_disk::Disk;
use dhr_diskfile::DiskFile;
use dhr_volume::{File, FileType, Volume};

use crate::Folder;

struct Mounted {
    folder: Folder,
    file: DiskFile,
    disk: Disk,
    /// The files that the Apple has open.
    open: Vec<String>,
}

impl Mounted {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = Folder::new();
        for (name, text) in files {
            folder.write(&format!("game/{name}"), text);
        }
        let (file, disk) = folder.open("game");
        Self {
            folder,
            file,
            disk,
            open: Vec::new(),
        }
    }

    fn apple(&mut self, change: impl FnOnce(&mut Volume) -> Result<(), dhr_volume::Error>) {
        let mut volume = Volume::open(&self.disk).unwrap();
        change(&mut volume).unwrap();
        self.disk = volume.disk().clone();
        self.file.save(&self.disk).unwrap();
    }

    /// Each file on the volume once the host's changes have reached it.
    fn catalog(&mut self) -> Vec<String> {
        self.disk = self
            .file
            .refresh(|_| self.open.clone())
            .unwrap()
            .unwrap()
            .clone();
        assert_eq!(
            self.file.refresh(|_| self.open.clone()).unwrap(),
            Some(&self.disk)
        );
        let volume = Volume::open(&self.disk).unwrap();
        let files = volume
            .entries()
            .unwrap()
            .into_iter()
            .filter(|entry| !entry.is_directory);
        let mut rows: Vec<_> = files
            .map(|entry| {
                let text = String::from_utf8(volume.read_entry(&entry).unwrap().bytes).unwrap();
                format!(
                    "{} {} {:X} {text}",
                    entry.path(),
                    entry.file_type,
                    entry.aux_type
                )
            })
            .collect();
        rows.sort();
        rows
    }

    fn host(&self, name: &str) -> String {
        String::from_utf8(self.folder.read(&format!("game/{name}"))).unwrap()
    }
}

fn binary(address: u16, text: &str) -> File {
    File::new(FileType::BINARY, address, text)
}

#[test]
fn the_apple_sees_files_with_their_types_and_with_names_that_it_can_hold() {
    let mut game = Mounted::new(&[
        ("LEVEL1#064000", "a"),
        ("go.system", "b"),
        ("my notes/a_b.txt", "c"),
        ("my notes/a.b.txt", "d"),
        (".git/config", "e"),
    ]);
    assert_eq!(
        game.catalog(),
        [
            "GO.SYSTEM SYS 2000 b",
            "LEVEL1 BIN 4000 a",
            "MY.NOTES/A.B.TXT TXT 0 d",
            "MY.NOTES/A.B.TXT.2 TXT 0 c"
        ]
    );
}

#[test]
fn changes_go_both_ways() {
    let mut game = Mounted::new(&[
        ("scores.dat", "0"),
        ("old/A#060300", "1"),
        ("B#060300", "2"),
    ]);
    game.apple(|volume| volume.write("SCORES.DAT", &binary(0x2000, "99")));
    game.apple(|volume| volume.write("SAVES/ONE", &binary(0x800, "x")));
    assert_eq!(
        [game.host("scores.dat"), game.host("SAVES/ONE#060800")],
        ["99", "x"]
    );

    fs::remove_dir_all(game.folder.path("game/old")).unwrap();
    game.folder.write("game/B#060300", "22");
    game.folder.write("game/new.txt", "3");
    assert_eq!(
        game.catalog(),
        [
            "B BIN 300 22",
            "NEW.TXT TXT 0 3",
            "SAVES/ONE BIN 800 x",
            "SCORES.DAT BIN 2000 99"
        ]
    );
}

#[test]
fn a_file_that_is_deleted_retyped_or_changed_on_both_sides_is_not_lost() {
    let mut game = Mounted::new(&[
        ("A#060300", "a"),
        ("B#060300", "b"),
        ("C#060300", "c"),
        ("D#060300", "d"),
    ]);
    game.folder.write("game/B#060300", "host");
    game.folder.write("game/C#060300", "host");
    game.apple(|volume| {
        volume.delete("A")?;
        volume.write("B", &binary(0x300, "apple"))?;
        volume.delete("C")?;
        volume.write("D", &binary(0x400, "apple"))
    });
    assert_eq!(
        game.catalog(),
        ["B BIN 300 host", "C BIN 300 host", "D BIN 400 apple"]
    );
    let kept = ["A", "B", "D"].map(|name| game.host(&format!(".dhr-kept/{name}#060300")));
    assert_eq!(kept, ["a", "apple", "d"]);
    assert_eq!(game.file.take_notices().len(), 3);
}

#[test]
fn a_change_that_reached_the_apple_is_kept_when_the_apple_writes_over_it() {
    let mut game = Mounted::new(&[("A#060300", "a")]);
    game.folder.write("game/A#060300", "host");
    game.catalog();
    for text in ["apple", "again"] {
        game.apple(|volume| volume.write("A", &binary(0x300, text)));
        assert_eq!(
            [game.host("A#060300"), game.host(".dhr-kept/A#060300")],
            [text, "host"]
        );
    }
    assert_eq!(game.file.take_notices().len(), 1);
}

#[test]
fn a_file_that_the_apple_has_open_changes_only_when_it_is_closed() {
    let mut game = Mounted::new(&[("sub/A#060300", "a"), ("B#060300", "b")]);
    game.open = vec!["/GAME/SUB/A".into()];
    fs::remove_dir_all(game.folder.path("game/sub")).unwrap();
    game.folder.write("game/B#060300", "host");
    assert_eq!(game.catalog(), ["B BIN 300 host", "SUB/A BIN 300 a"]);
    game.open.clear();
    assert_eq!(game.catalog(), ["B BIN 300 host"]);
}

#[test]
fn a_file_that_leaves_the_folder_leaves_nothing_on_the_disk() {
    let mut game = Mounted::new(&[("secret.txt", "password")]);
    fs::remove_file(game.folder.path("game/secret.txt")).unwrap();
    game.catalog();
    let mut blocks = (0..100).map(|number| game.disk.read_block(number).unwrap());
    assert!(!blocks.any(|block| block.starts_with(b"password")));
}

#[cfg(unix)]
#[test]
fn nothing_is_written_outside_the_folder() {
    use std::os::unix::fs::symlink;
    let mut game = Mounted::new(&[("HARD#060300", "mine"), ("sub/A#060300", "a")]);
    game.folder.write("outside/file", "mine");
    let path = |name| game.folder.path(name);
    fs::hard_link(path("game/HARD#060300"), path("outside/hard")).unwrap();
    symlink(path("outside/file"), path("game/SOFT#060300")).unwrap();
    game.apple(|volume| {
        volume.write("HARD", &binary(0x300, "apple"))?;
        volume.write("SOFT", &binary(0x300, "apple"))?;
        volume.write("XXXXX", &binary(0x300, "apple"))
    });
    let mut block = game.disk.read_block(2).unwrap();
    let at = block.windows(5).position(|name| name == b"XXXXX").unwrap();
    block[at..at + 5].copy_from_slice(b"../UP");
    game.disk.write_block(2, &block).unwrap();
    game.file.save(&game.disk).unwrap();
    assert_eq!(game.host("%2E.%2FUP#060300"), "apple");

    fs::remove_dir_all(game.folder.path("game/sub")).unwrap();
    symlink(game.folder.path("outside"), game.folder.path("game/sub")).unwrap();
    let mut volume = Volume::open(&game.disk).unwrap();
    volume.write("SUB/NEW", &binary(0, "apple")).unwrap();
    assert!(game.file.save(volume.disk()).is_err());

    assert_eq!(
        fs::read_dir(game.folder.path("outside")).unwrap().count(),
        2
    );
    assert_eq!(
        [
            game.folder.read("outside/file"),
            game.folder.read("outside/hard")
        ],
        [b"mine"; 2]
    );
}

#[test]
fn a_folder_too_big_for_a_volume_is_refused_unread() {
    let folder = Folder::new();
    for name in ["a", "b", "c"] {
        fs::File::create(folder.path(name))
            .unwrap()
            .set_len(12 << 20)
            .unwrap();
    }
    let message = DiskFile::open(&folder.path(""), [])
        .err()
        .unwrap()
        .to_string();
    assert!(message.ends_with("more than the 32 MB that a ProDOS volume holds"));
}
