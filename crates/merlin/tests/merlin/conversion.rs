use dhr_merlin::{Assembly, Conversion, Converter, Diagnostics, assemble_with};
use dhr_program::SourceFile;

/// Its one kind gives the file's length, then the number of options.
const COUNTER: Converter = Converter {
    convert: |conversion, read| {
        let (label, length) = (&conversion.label, read(&conversion.file)?.len());
        let options = conversion.options.len();
        Ok(format!(
            "{label}_LENGTH = {length}\n DB {length},{options}\n"
        ))
    },
    built_in: &[("my art.png", b"12345")],
};

fn build(text: &str) -> Result<Assembly, Diagnostics> {
    let main = SourceFile {
        path: "MAIN.S".into(),
        built_in: false,
        text: text.into(),
    };
    assemble_with(&main, &(&[] as crate::Library), COUNTER)
}

#[test]
fn the_converted_source_is_assembled_in_place() {
    let text = " ORG $6000\n DB A_LENGTH\nA CONVERT count,\"My Art.png\"\n\
                B convert count,'my art.png',x=1,y ;two options\n DA B\n";
    let bytes = build(text).unwrap().program.bytes;
    assert_eq!(bytes, [5, 5, 0, 5, 2, 0x03, 0x60]);
}

#[test]
fn a_failure_is_reported_once_at_its_line() {
    for (line, message) in [
        ("A CONVERT count,gone.png", "cannot find the file gone.png"),
        ("A CONVERT gone.png", "CONVERT takes a kind and a file"),
    ] {
        let errors = build(&format!(" NOP\n{line}\n DA A\n")).unwrap_err();
        assert_eq!(errors.error_count(), 1);
        let text = errors.to_string();
        assert!(text.starts_with(&format!("MAIN.S:2: {message}")), "{text}");
    }
}

#[test]
fn a_line_can_be_read_without_assembling_it() {
    let wanted = Conversion {
        label: "HERO".into(),
        kind: "sprite".into(),
        file: "art/the hero.png".into(),
        options: vec!["frame=7x8".into()],
    };
    let line = "HERO CONVERT Sprite, \"art/the hero.png\", frame=7x8;walking";
    assert_eq!(Conversion::on_line(line), Some(wanted));
    assert_eq!(Conversion::on_line("* CONVERT sprite,a.png"), None);
}
