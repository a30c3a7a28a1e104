use dhr_session::{Command, Error};
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::json;

use crate::rig::{Rig, seeded};

const PROGRAM: &str = "10 for i = 1 to 3: gosub 100: next\n\n20 end\n100 gosub 200\n110 return\n200 poke 768,i: return\n";

fn with_program(text: &str) -> Rig {
    let mut rig = Rig::new();
    rig.open("a.bas", text).unwrap();
    rig
}

/// At the prompt, having typed these keys.
fn after_typing(keys: &str) -> Rig {
    let mut rig = Rig::new();
    rig.ask("set pc=E000 | run 10 frames");
    rig.send(Command::Line(format!("type {keys}")));
    rig.ask("run 120 frames");
    rig
}

fn row_after(rig: &mut Rig, lines: &str) -> u64 {
    rig.ask(lines)["source"]["line"].as_u64().unwrap()
}

#[test]
fn a_listing_starts_at_its_first_statement_and_returns_at_its_end() {
    let mut rig = with_program(PROGRAM);
    assert_eq!(
        (rig.place().unwrap(), rig.debugger().machine().cycles()),
        ("line 10".into(), 0)
    );
    assert_eq!(
        (rig.stop("run").0, rig.bytes("300")),
        ("returned".into(), "03".into())
    );
}

#[test]
fn steps_go_by_statements_in_both_directions() {
    let mut rig = with_program(PROGRAM);
    let rows: Vec<_> = (0..6).map(|_| row_after(&mut rig, "next in")).collect();
    assert_eq!(rows, [1, 4, 6, 6, 5, 1]);
    let rows: Vec<_> = (0..3)
        .map(|_| row_after(&mut rig, "back next in"))
        .collect();
    assert_eq!(rows, [5, 6, 6]);
    assert_eq!(rig.text("calls").matches("GOSUB").count(), 2);
    assert_eq!(rig.ask("calls")["calls"][1]["name"], "GOSUB 100");
    let rows = ["back out", "next", "out", "next", "next", "back next"]
        .map(|line| row_after(&mut rig, line));
    assert_eq!((rows, rig.bytes("300")), ([4, 5, 1, 1, 1, 1], "01".into()));
}

#[test]
fn a_breakpoint_stops_at_the_start_of_its_line_only_and_follows_an_edit() {
    let mut rig = with_program(PROGRAM);
    assert_eq!(row_after(&mut rig, "break a.bas:6 | run | run"), 6);
    assert_eq!(
        rig.ask("vars I")["variables"],
        json!([{ "name": "I", "value": 2.0 }])
    );
    rig.write("a.bas", format!("5 rem new\n{PROGRAM}"));
    rig.send(Command::Reload);
    assert_eq!(
        (
            row_after(&mut rig, "run"),
            row_after(&mut rig, "delete | until ]20")
        ),
        (7, 4)
    );
}

#[test]
fn an_instruction_step_goes_into_the_interpreter() {
    let mut rig = with_program(PROGRAM);
    rig.ask("step");
    assert!(rig.debugger().next().source.unwrap().file().built_in);
}

#[test]
fn a_program_that_was_typed_has_lines_a_profile_and_authors() {
    let mut rig = after_typing(r"10 HGR: HCOLOR=3\r20 FOR I=1 TO 4\r30 HPLOT I,0: NEXT\r");
    assert_eq!(
        row_after(&mut rig, r"profile on | type RUN\r | until ]30"),
        3
    );
    let writer = &rig.ask("run 60 frames | who 2000")["writer"]["source"];
    assert_eq!(
        (&writer["file"], &writer["line"]),
        (&"PROGRAM.bas".into(), &3.into())
    );
    let report = rig.ask("profile");
    let rows = report["by_line"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| json!([row["source"]["line"], row["count"]]));
    assert_eq!(
        json!(rows.collect::<Vec<_>>()),
        json!([[1, 1], [3, 4], [2, 1]])
    );
    assert_ne!(
        rig.place().unwrap().split(':').next(),
        Some("PROGRAM.bas"),
        "at the prompt"
    );
}

#[test]
fn variables_and_arrays_have_their_values() {
    let mut rig = with_program(
        "10 COUNT = -2.5: B% = -3: C$ = \"HI\" + CHR$(4): DEF FN F(X) = 1: DIM D%(2,1): D%(2,0) = 7\n",
    );
    let expected = json!([
        { "name": "CO", "value": -2.5 },
        { "name": "B%", "value": -3 },
        { "name": "C$", "value": "HI␄" },
        { "name": "X", "value": 0.0 },
        { "name": "D%", "bounds": [2, 1], "values": [0, 0, 7, 0, 0, 0] },
    ]);
    assert_eq!(rig.ask("run | vars")["variables"], expected);
    assert_eq!(rig.text("vars count"), "CO = -2.5");
    assert!(rig.text("vars D%").contains("D%(2,0) = 7"));
}

#[test]
fn a_line_that_cannot_be_entered_is_named_and_nothing_is_loaded() {
    let long = format!("10 REM {}", "X".repeat(260));
    for (line, fault) in [
        ("PRINT 2", "no number"),
        ("64000 END", "63999"),
        ("20 ?\"é\"", "no 'é'"),
        (&long, "the most"),
    ] {
        let mut rig = Rig::with_source(" RTS");
        let Err(Error::Build(errors)) = rig.open("a.bas", format!("5 PRINT 1\n{line}\n")) else {
            panic!("{line}")
        };
        assert!(
            errors.to_string().contains("a.bas:2:") && errors.to_string().contains(fault),
            "{errors}"
        );
        assert_eq!(rig.bytes("6000"), "60");
    }
}

#[test]
fn a_listing_is_the_same_program_however_it_arrives() {
    let clean = with_program("10 PRINT \"A\"-1\n20 END\n").bytes("801.814");
    let mut rig = with_program("]NEW\r\n]20 end\r\n 10 ? “A” – 1\r\nRUN\r\n");
    assert_eq!(rig.bytes("801.814"), clean);
    rig.ask("save 801.813 @tokens.bin");
    let tokens = rig.read("tokens.bin");
    for (name, file) in [
        ("P#fc0801", tokens.clone()),
        ("dos.bas", [&[19, 0], &tokens[..]].concat()),
        ("p.txt", b"10 ?\"A\"-1\n20 END".into()),
    ] {
        let mut rig = Rig::new();
        rig.open(name, file).unwrap();
        assert_eq!(rig.bytes("801.814"), clean, "{name}");
    }
    rig = Rig::new();
    rig.send(Command::Paste("10 PRINT \"A\"-1\r20 END".into()));
    assert_eq!(rig.bytes("801.814"), clean);
}

#[test]
fn an_export_does_not_replace_a_listing_that_someone_wrote() {
    let mut rig = with_program(PROGRAM);
    rig.write("mine.bas", "10 print 1\n");
    assert!(rig.text("export @mine.bas").contains("--force"));
    rig.ask("export @b.bas | export @b.bas");
    assert!(
        rig.read("b.bas")
            .starts_with(b"10 FOR I = 1 TO 3: GOSUB 100: NEXT\n20 END\n")
    );
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_loaded_line_is_the_one_that_typing_gives_and_survives_an_export(
        words in vec(prop_oneof![select(&dhr_applesoft::KEYWORDS[..]).prop_map(String::from), "[a-zA-Z0-9 ?\":,;]{1,3}", "AT ?[NO]?"], 1..20),
    ) {
        let line = format!("10 X{}", words.concat());
        let mut rig = with_program(&line);
        let loaded = rig.bytes("801.8FF");
        prop_assert_eq!(&after_typing(&format!(r"{line}\r")).bytes("801.8FF"), &loaded, "{}", line);
        rig.ask("export @b.bas | open @b.bas");
        prop_assert_eq!(rig.bytes("801.8FF"), loaded, "{}", line);
    }
}

#[test]
fn waiting_at_the_prompt_takes_no_share_of_the_profile() {
    let mut rig = after_typing(r"10 FOR I = 1 TO 99: NEXT\r");
    rig.ask(r"profile on | type RUN\r | run 300 frames");
    let profile = rig.text("profile");
    assert!(profile.contains("100.0%"), "{profile}");
}
