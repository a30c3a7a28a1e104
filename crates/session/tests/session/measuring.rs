use serde_json::json;

use crate::rig::Rig;

/// A lap is 2 + 3 x 5 - 1 + 3 cycles.
const LOOPS: &str = "OUTER LDX #3\nINNER DEX\n BNE INNER\n BRA OUTER";

#[test]
fn laps_follow_the_present_through_history() {
    let mut rig = Rig::with_source(LOOPS);
    assert_eq!(
        rig.ask("lap OUTER | run 60 | lap")["laps"],
        json!([19, 19, 19])
    );
    assert_eq!(rig.ask("seek 40 | lap")["laps"], json!([19, 19]));
    assert_eq!(
        rig.ask("poke OUTER+1 1 | run 30 | lap")["laps"],
        json!([19, 19, 19, 9])
    );
}

#[test]
fn a_comment_sets_the_lap_marker() {
    assert_eq!(
        Rig::with_source(&format!("* Lap: OUTER\n{LOOPS}")).ask("run 20 | lap")["laps"],
        json!([19])
    );
}

#[test]
fn the_profile_counts_each_cycle_once_with_its_penalties() {
    let report = Rig::with_source(LOOPS).ask("profile on | run 190 | seek 19 | run 171 | profile");
    let rows = |list: &str, key: &str| -> Vec<_> {
        let row = |row: &serde_json::Value| {
            json!([row[key], row["count"], row["cycles"], row["penalties"]])
        };
        report[list].as_array().unwrap().iter().map(row).collect()
    };
    assert_eq!(
        json!(rows("profile", "pc")),
        json!([
            [0x6003, 30, 80, 20],
            [0x6002, 30, 60, 0],
            [0x6005, 10, 30, 0],
            [0x6000, 10, 20, 0]
        ])
    );
    assert_eq!(
        json!(rows("routines", "name")),
        json!([["INNER", 30, 170, 20], ["OUTER", 10, 20, 0]])
    );
}

#[test]
fn library_code_has_its_source_and_one_row_whichever_bank_it_runs_from() {
    let report = Rig::new().ask("demo star | run 30 frames | profile on | run 30 frames | profile");
    let rows = report["profile"].as_array().unwrap();
    assert_eq!(rows.iter().find(|row| row["source"].is_null()), None);
    let addresses: std::collections::HashSet<_> = rows.iter().map(|row| &row["pc"]).collect();
    assert_eq!(addresses.len(), rows.len());
}

#[test]
fn a_subroutines_cost_includes_its_callees_however_they_return() {
    let mut rig =
        Rig::with_source("OUTER JSR INNER\n JSR ESCAPE\nINNER NOP\n RTS\nESCAPE PLA\n PLA\n RTS");
    let report = rig.ask("profile on | call OUTER | call OUTER | profile");
    let rows = report["subroutines"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| json!([row["name"], row["count"], row["cycles"]]));
    assert_eq!(
        json!(rows.collect::<Vec<_>>()),
        json!([["OUTER", 2, 68], ["ESCAPE", 2, 28], ["INNER", 2, 16]])
    );
}

#[test]
fn page_crossings_are_told_from_taken_branches() {
    let report = Rig::with_source(" LDX #3\nAGAIN LDA $20FE,X\n DEX\n BNE AGAIN\n RTS")
        .ask("profile on | run | profile");
    assert_eq!(
        (
            &report["routines"][0]["penalties"],
            &report["routines"][0]["crossings"]
        ),
        (&4.into(), &2.into())
    );
}

#[test]
fn a_call_is_an_arrival() {
    assert_eq!(
        Rig::with_source(" NOP\nSUB RTS").ask("lap SUB | call SUB | call SUB | call SUB | lap")["laps"],
        json!([6, 6])
    );
}

#[test]
fn a_failed_expectation_shows_its_terms() {
    let mut rig = Rig::with_source("SUB INC $301\n RTS");
    rig.ask("poke 300 #52 10 | call SUB | call SUB | expect [300.301] == 1234 && took == 12");
    assert_eq!(
        rig.text("expect took < 10 || [301] == 0"),
        "expected took < 10 || [301] == 0, but found took = 12, [301] = $12"
    );
}
