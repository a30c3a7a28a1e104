use std::fs;

use dhr_toolchains::parse;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::{RngSeed, TestRunner},
};

use crate::{Project, acme, ld65};

fn samples() -> [(Project, &'static str); 2] {
    [
        (ld65::game(), "build/game.dbg"),
        (acme::game(), "build/game.report"),
    ]
}

#[test]
fn a_half_written_file_is_refused() {
    for (project, name) in samples() {
        let path = project.path(name);
        let text = fs::read_to_string(&path).unwrap();
        for size in 0..text.trim_end().len() {
            assert!(parse(&text[..size], &path).is_err(), "{}", &text[..size]);
        }
    }
}

#[test]
fn an_error_names_its_file_and_line() {
    let project = ld65::game();
    let text = fs::read_to_string(project.path("build/game.dbg"))
        .unwrap()
        .replacen("size=", "size=x", 1);
    let error = |text: &str| parse(text, "a.sym".as_ref()).unwrap_err().to_string();
    assert_eq!(error(&text), "a.sym:3: `size` is not a number");
    assert!(error("al 300 .go\nal 30").starts_with("a.sym:2: "));
    assert!(error("\n; ******** Source: a\n     1  60g0 60\n").starts_with("a.sym:3: "));
    assert!(error(" ORG $300\n").starts_with("a.sym: not a "));
}

#[test]
fn damage_gives_an_error_or_a_program_that_holds_together() {
    let scraps = select(
        [
            "0",
            "1",
            "7",
            "ffff",
            "4294967295",
            "{",
            "}",
            "é",
            "\n",
            ",",
            "+",
            "...",
            "",
        ]
        .as_slice(),
    );
    let edits = vec((any::<Index>(), scraps), 1..4);
    for (project, name) in samples() {
        let path = project.path(name);
        let whole: Vec<_> = fs::read_to_string(&path)
            .unwrap()
            .chars()
            .map(String::from)
            .collect();
        let config = ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        };
        let result = TestRunner::new(config).run(&edits, |edits| {
            let mut text = whole.clone();
            for (at, scrap) in edits {
                *at.get_mut(&mut text) = scrap.into();
            }
            let program = parse(&text.concat(), &path).unwrap_or_default();
            for span in &program.spans {
                prop_assert!(span.size > 0 && span.addresses().end <= 0x1_0000);
                prop_assert!(
                    program
                        .places_of(span)
                        .all(|place| place.line > 0 && place.file < program.files.len())
                );
            }
            Ok(())
        });
        result.unwrap();
    }
}
