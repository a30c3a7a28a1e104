//! Tunes are played and packed data is unpacked in the tests of the library, in `dhr-bundle`.

use dhr_kit::{PackError, music::compile, pack};
use proptest::{prelude::*, test_runner::RngSeed};

#[test]
fn what_cannot_be_unpacked_is_not_packed() {
    assert_eq!(pack(&[]), Err(PackError::Empty));
    assert_eq!(pack(&vec![0; 0xC001]), Err(PackError::TooLarge(0xC001)));
}

#[test]
fn a_tune_is_the_same_however_it_is_typed() {
    let plain = compile("tempo 90\nvoice a\nC#5/8 Bb4/8 r/4 [ G4/4 ]2 | kick/1 |").unwrap();
    for text in [
        "TEMPO 90 ; slow\r\nVoice A\r\n\tc#5/8 bb4 R/4 [g]|KICK/1|",
        "# A tune\ntempo 90 voice a C♯5/8 B♭4\nvoice a\u{A0}r/4 [G]x2 kick/1",
        "tempo 90\nDb5/8 A#4 r/4 [ G ]2 kick/1 # no voice is named",
    ] {
        assert_eq!(compile(text).unwrap(), plain, "{text}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (text, wanted) in [
        ("", "line 1: there are no notes"),
        ("C\nH4", "line 2: H4 is not a note"),
        ("C9", "line 1: C9 is not a note"),
        ("C/3", "line 1: /3 is not a length"),
        ("C/32.", "line 1: /32. is not a length"),
        ("tempo\n120", "line 1: tempo needs a value"),
        (
            "tempo 20",
            "line 1: the tempo must be a whole number from 40",
        ),
        ("C\ntempo 90", "line 2: tempo is for the whole tune"),
        ("time 0/4", "line 1: 0/4 is not a time signature"),
        ("sound tuba", "line 1: there is no sound called tuba"),
        ("C |\nC C C/8 |", "line 2: this bar is 2.5 quarter notes"),
        ("time 3/4 C/1 |", "line 1: this bar is 4 quarter notes"),
        ("voice a C C C\nvoice b C C", "line 2: voice b is 2 quarter"),
        ("voice a C\nvoice b", "line 2: there are no notes"),
        ("C\n[ C\nC", "line 2: this [ has no ]"),
        ("C ]", "line 1: this ] has no ["),
        ("C [ ]", "line 1: there are no notes"),
        ("[[[[C]99]99]99]99", "line 1: the tune takes more than"),
        (
            "voice 1 voice 2 voice 3 voice 4 voice 5 voice 6 voice 7",
            "line 1: the Mockingboard has only six",
        ),
    ] {
        let message = compile(text).unwrap_err().to_string();
        assert!(message.starts_with(wanted), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_a_tune_or_a_line_of_its_own(
        text in r"((voice|tempo|time|volume|once|hat|[\[\]|~r]|\]?[0-9]{1,3}|[a-g][#b♭]?[0-9]?(/[0-9]{1,2}[.t]?)?)[ \n]?){0,12}"
    ) {
        match compile(&text) {
            Ok(bytes) => prop_assert!((1..=6).contains(&bytes[2])),
            Err(error) => prop_assert!(error.line <= text.lines().count().max(1)),
        }
    }
}
