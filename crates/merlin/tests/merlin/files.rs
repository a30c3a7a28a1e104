//! Finding the files that a source asks for.

use std::{collections::HashMap, fs, path::Path};

use dhr_merlin::{Assembly, Diagnostics, HostFiles, assemble};
use dhr_program::SourceFile;
use tempfile::TempDir;

use crate::hex;

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn build_at(path: &Path, text: &str, edited: &[(&Path, &str)]) -> Result<Assembly, Diagnostics> {
    let edited: HashMap<_, _> = edited
        .iter()
        .map(|&(path, text)| (path.into(), text.into()))
        .collect();
    let files = HostFiles {
        host: &dhr_host::Native,
        edited: &edited,
        built_in: &[("OURS.S", " DB 1\n PUT INNER"), ("INNER.S", " DB 2")],
    };
    assemble(
        &SourceFile {
            path: path.into(),
            built_in: false,
            text: text.into(),
        },
        &files,
    )
}

#[test]
fn names_from_an_apple_find_host_files() {
    let cases = [
        ("part", "src/PART.S"),
        ("PART.S", "src/part.s"),
        ("PART,S6,D2", "src/T.PART"),
        ("PART", "src/PART"),
        ("PART", "src/PART.S#040000"),
        ("/DISK/WORK/PART", "src/PART.S"),
        ("/DISK/PART", "PART.S"),
        ("/DISK/LIB/PART", "lib/PART.S"),
        ("4/PART", "src/PART.S"),
        ("..\\lib\\part", "lib/PART.S"),
    ];
    for (name, stored) in cases {
        let folder = folder_with(&[(stored, " RTS"), ("src/MAIN.S", "")]);
        let assembly = build_at(
            &folder.path().join("src/MAIN.S"),
            &format!("HERE USE {name} ;c"),
            &[],
        );
        assert_eq!(
            assembly.map(|assembly| assembly.program.bytes),
            Ok(vec![0x60]),
            "{name}"
        );
    }
}

#[test]
fn a_source_wins_over_its_binary() {
    let folder = folder_with(&[("PART", "\0\0binary"), ("PART.S", " RTS")]);
    let assembly = build_at(
        &folder.path().join("MAIN.S"),
        " PUT PART\n PUTBIN PART",
        &[],
    )
    .unwrap();
    assert_eq!(assembly.program.bytes, b"\x60\0\0binary");
}

#[test]
fn edits_win_over_the_folder_which_wins_over_built_in_files() {
    let folder = folder_with(&[]);
    let (main, inner) = (folder.path().join("MAIN.S"), folder.path().join("INNER.S"));
    let bytes = |edited: &[(&Path, &str)]| {
        hex(&build_at(&main, " PUT OURS", edited).unwrap().program.bytes)
    };
    assert_eq!(bytes(&[]), "01 02");
    let built_in_edit = [(Path::new("INNER.S"), " DB 5")];
    assert_eq!(bytes(&built_in_edit), "01 05");
    fs::write(&inner, " DB 3").unwrap();
    assert_eq!(bytes(&[]), "01 03");
    assert_eq!(bytes(&[(&inner, " DB 4")]), "01 04");
}

#[test]
fn a_put_file_that_is_not_text_gets_one_error() {
    let folder = folder_with(&[("PART.S", "\0\x01\n\x02\n")]);
    let errors = build_at(&folder.path().join("MAIN.S"), " PUT PART", &[]).unwrap_err();
    assert!(
        errors.error_count() == 1 && errors.to_string().contains("PART.S: not a text file"),
        "{errors}"
    );
}

#[test]
fn sav_and_dsk_write_nothing() {
    let folder = folder_with(&[]);
    let target = folder.path().join("OUT");
    let source = format!(" DSK {0}\n LST FILE,{0}\n RTS\n SAV {0}", target.display());
    build_at(&folder.path().join("MAIN.S"), &source, &[]).unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
