//! Files inside images, as if in a folder.

use dhr_diskfile::{DiskFile, ImageHost, change_volume, open_volume};
use dhr_host::{Fingerprint, Host, Refusal, Stamps};
use dhr_volume::{File, FileType, Volume};

use crate::Folder;

#[test]
fn a_file_in_an_image_is_read_watched_and_saved_back() {
    for (name, volume) in [
        ("a.woz", Volume::new_dos()),
        ("a.2mg", Volume::new_prodos("A", 800, 0)),
    ] {
        let (folder, host, mut volume) = (Folder::new(), ImageHost::default(), volume.unwrap());
        volume
            .write("MAIN.S", &File::new(FileType::BINARY, 0x901, "one"))
            .unwrap();
        let (image, path) = (folder.path(name), folder.path(name).join("main.s"));
        DiskFile::create(&image, volume.disk()).unwrap();

        assert_eq!(host.read(&path, 9).unwrap(), b"one");
        assert_eq!(host.list(&image).unwrap(), [image.join("MAIN.S")]);
        assert_eq!(
            host.read(&host.typed_path(&path).unwrap(), 9).unwrap(),
            b"one"
        );
        assert!(
            host.read(&image.join("NONE"), 9)
                .unwrap_err()
                .is_not_found()
        );

        let mut stamps = Stamps::default();
        stamps.note_current(&host, &path);
        change_volume(&image, |volume| volume.write("OTHER", &File::default())).unwrap();
        assert!(stamps.changed(&host).is_empty());

        let one = Some(Fingerprint::of(b"one"));
        host.replace(&path, one, b"two").unwrap();
        assert!(matches!(
            host.replace(&path, one, b"three").unwrap_err().refusal,
            Refusal::Changed
        ));
        assert_eq!(stamps.changed(&host), [path]);
        let saved = open_volume(&image).unwrap().read("MAIN.S").unwrap();
        assert_eq!((saved.aux_type, saved.bytes), (0x901, b"two".into()));
    }
}
