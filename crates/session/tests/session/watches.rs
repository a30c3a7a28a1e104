//! Watch expressions, and their past.

use proptest::prelude::*;

use crate::rig::{Rig, seeded};

#[test]
fn each_format_shows_the_same_bytes_in_its_own_way() {
    let mut rig = Rig::with_source(" RTS\nSCORE HEX 503412\nNAME ASC \"HI\",00,'X'");
    rig.ask("set a=C1 x=3");
    for (expression, text, value) in [
        ("SCORE", "$50", 0x50),
        ("SCORE.SCORE+2", "$50 $34 $12", 0x50),
        ("SCORE\u{A0}AS\tword", "$3450", 0x3450),
        ("SCORE.SCORE+1 as decimal", "13392", 13392),
        ("SCORE.SCORE+2 as bcd", "123450", 123_450),
        ("NAME as text", "HI", 0xC8),
        ("aux/SCORE", "$00", 0),
        ("a", "$C1", 0xC1),
        ("a as text", "A", 0xC1),
        ("pc", "$6000", 0x6000),
        ("x - 5", "-2", -2),
        ("[SCORE] + x as words", "$0053", 0x53),
        ("cycles + 20", "20", 20),
    ] {
        let reply = rig.ask(&format!("display {expression}"));
        let watch = &reply["watches"][0];
        assert_eq!(
            (&watch["text"], &watch["value"]),
            (&text.into(), &value.into()),
            "{expression}"
        );
    }
}

#[test]
fn a_watch_follows_its_label_to_the_next_build() {
    let mut rig = Rig::with_source(" RTS\nLIVES DB 3");
    rig.ask("display x | display LIVES | undisplay 1");
    rig.open("MAIN.S", " ORG $6000\n NOP\n RTS\nLIVES DB 5")
        .unwrap();
    assert_eq!(rig.text("display"), "1: LIVES = $05");
    rig.open("MAIN.S", " ORG $6000\n RTS").unwrap();
    assert!(
        rig.text("display")
            .contains("no program in memory has that label")
    );
}

#[test]
fn an_edit_in_the_past_redraws_the_graph_from_there() {
    let mut rig = Rig::with_source("AGAIN BRA AGAIN");
    rig.ask("display 300 | poke 300 1 | run 200 frames");
    rig.view();
    let edited = rig.ask("seek 3000000 | poke 300 2")["cycles"]
        .as_u64()
        .unwrap();
    rig.ask("run 30 frames");
    let samples = rig.view().watches.remove(0).samples;
    assert!(samples.len() >= 128);
    for sample in samples {
        assert_eq!(sample.value, if sample.cycles < edited { 1 } else { 2 });
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// X goes up at cycle 2 and every 5 cycles from there.
    #[test]
    fn the_graph_ends_at_the_present_wherever_that_is(
        cycles in prop::collection::vec(prop_oneof![0..600u64, 0..3_000_000u64, 2_500_000..2_600_000u64], 1..6),
    ) {
        let mut rig = Rig::with_source("AGAIN INX\n BRA AGAIN");
        rig.ask("display x | run 3000000");
        for cycle in cycles {
            let now = rig.ask(&format!("seek {cycle}"))["cycles"].as_u64().unwrap();
            let samples = rig.view().watches.remove(0).samples;
            prop_assert_eq!(samples.last().unwrap().cycles, now);
            prop_assert!(samples.len() as u64 >= (now / 3).min(60));
            prop_assert!(samples.is_sorted_by_key(|sample| sample.cycles));
            for sample in samples {
                prop_assert_eq!(sample.value as u64, (sample.cycles + 3) / 5 % 256);
            }
        }
    }
}
