use dhr_monitor::looks_like_dump;

use crate::{all_refused, all_store};

const ADD: &str = "0300: A9 0A 69 01 CE 00 04 60";

#[test]
fn typed_forms() {
    all_store(
        &[
            "300:A9 0A 69 01 CE 00 04 60",
            "]CALL -151\n\n*300:A9 0A 69 01\n* 304:CE 00 04 60\n*300G\n*",
            "call-151\n0300: a9 0a 69 01 ce 00 04 60   \n\n",
            "300: a9 A 69 1 CE 0 4 60",
            "300:A9 0A 69\n:01 CE 00\n: 04 60",
            "300:\n:A9 0A 69 01 CE 00 04 60",
            "300:A9 0A 69 01 N 304:CE 00 04 60  N 300G",
            "300:A9 0A 69 01 304:CE 00 04 60   300G",
            "300:\tA9\t0A\t69\t01\r304:\tCE\t00\t04\t60\r",
            "300:A9 0A 69 01\r\n304:CE 00\u{2028}306:04 60\x1A",
        ],
        ADD,
    );
}

#[test]
fn published_forms() {
    all_store(
        &[
            "*300.307\n\n0300- A9 0A 69 01 CE 00 04 60\n*",
            "0300 - A9 0A 69 01  CE 00 04 60",
            "$0300: A9 0A 69 01\n$0304  CE 00 04 60",
            "0x0300: $A9 $0A $69 $01 $CE $00 $04 $60",
            "00/0300:A9 0A 69 01 CE 00 04 60",
            "00/0300:A9 0A 69 01 CE 00 04 60-).i.N..`",
            "Offset   Hex Data    Characters\n=======  ====  ====\n$000300  A9 0A 69 01  CE 00 04 60  ).i. N..`\n** END **",
            "$000300  A9 0A 69 01 CE 00 04 60  .. .. .. .. .. .. .. ..  ).i.N..`",
            "> > ]CALL -151\n>> *300:A9 0A 69 01\n>\n>>304:CE 00 04 60",
            "CALL-151 <RETURN>\n300:A9 0A 69 01 CE 00 04 60 [Return]\n<Ctrl-C>",
            "\u{FEFF}\u{A0}0300\u{2013}\u{A0}A9\u{2009}0A 69\u{200B} 01 CE 00 04 60\u{A0}",
            "CALL \u{2212}151\n300\u{FF1A}A9 0A 69 01 CE 00 04 60",
            "```text\n300:A9 0A 69 01 CE 00 04 60\n```\n]BSAVE ADD,A$300,L8",
        ],
        ADD,
    );
}

#[test]
fn comments() {
    all_store(
        &[
            "; adds\n300:A9 0A; add 1\n302:69 01 // to A\n# last\n304:CE 00 04 60 # 12 34",
            "*****\n* Add a one\n*-----\nREM 12\n300:A9 0A 69 01 CE 00 04 60",
            "300:A9 0A   load ten\n302:69 01 (add one unit)\n304:CE 00 04 60 <- the rest",
            "300:A9 0A 69 01    adds one\n304:CE 00 04 60    (and returns)",
        ],
        ADD,
    );
}

#[test]
fn character_columns_that_look_like_hex() {
    all_store(
        &[
            "0300: 41 42 20 43 44  AB CD",
            "0300: 41 42 20 43 44 AB CD",
            "00000300: 4142 2043 44                             AB CD",
            "00000300: 4142 2043 44 AB CD",
            "00000300: 41422043 44  AB CD",
            "00000300  41 42 20 43 44                                    |AB CD|\n00000305",
            "000300 41 42 20 43 44  >AB CD<\n000305",
        ],
        "0300: 41 42 20 43 44",
    );
    all_store(
        &["0300- C1 C4 C3  ADC", "0300- C1 C4 C3  ..."],
        "0300: C1 C4 C3",
    );
    all_store(
        &[
            "0300: A9 0A 69 01 CE 00 04 60  ).i.N..`",
            "0300: A9 0A 69 01 CE 00 04 60  )JiAN@D`",
        ],
        ADD,
    );
    all_store(&["00000300: 32 2"], "0300: 32");
    all_store(&["0300: 31 32 3B 33  12;3"], "0300: 31 32 3B 33");
}

#[test]
fn a_star_repeats_rows_only_in_the_output_of_hexdump() {
    all_store(
        &["00000300  01 02  |..|\n*\n00000306  03  |.|\n00000307"],
        "0300: 01 02 01 02 01 02 03",
    );
    all_store(&["000300 01 02\n*\n000304"], "0300: 01 02 01 02");
    all_store(&["0300- 01 02\n*\n0306- 03"], "0300: 01 02 / 0306: 03");
}

#[test]
fn magazine_checksums() {
    all_store(
        &[
            "0300: A9 0A 69 01 CE 00 04 60  $3F2A\n0308: 01 02 03 04 05 06 07 08 $1B00",
            "0300: A9 0A 69 01 CE 00 04 60 [3F]\n0308: 01 02 03 04 05 06 07 08 [1B]",
            "0300: A9 0A 69 01 CE 00 04 60 3F\n0308: 01 02 03 04 05 06 07 08 1B",
            "3F 0300:A9 0A 69 01 CE 00 04 60\n1B 0308:01 02 03 04 05 06 07 08",
        ],
        "0300: A9 0A 69 01 CE 00 04 60 01 02 03 04 05 06 07 08",
    );
}

#[test]
fn slips_are_named() {
    all_refused(&[
        "300:A9 00\n302:8D ^3O C0",
        "300:A9 00\n302:^8D30 C0",
        "300:A9 0A 69 01  ^OE 00 04 60",
        "300:A9 0A 69 01  ^CE00 04 60",
        "300:A9 0A  ^load 69 01 next",
        "300:60\n^CALL 768",
        "300:A9 ^.. 60",
        "300:A9 ^0G",
        "300:A9 ^00A",
        "0300  A9 ^O0",
        "^3O0:A9 00",
        "^300 A9 00",
        "300^;A9 00",
        "300:A9 00\n^FFFF:01 02",
        "FFFF:01\n^:02",
        "^10300:A9",
        "300:A9 00 8D\n^30 C0 60",
        "300:A9 00 8D\n\n^60",
        "300:\n^A9 00",
        "^:A9 00",
        "^A9 00 8D 30 C0",
        "00000300: ^01690aa9  ..i.",
        "^0000300 0aa9 0169",
        "000300 ^0aa9 0169",
        "00000768: a90a 6901\n^00000772: ce00 0460",
        "* ^AO0:A9 00",
        "^0000020 a9 0a 69 01",
    ]);
}

#[test]
fn what_is_not_a_dump_is_a_mistake() {
    all_refused(&[
        "^",
        "^; nothing\n",
        "^Type this in",
        "a bad ^egg",
        "^\0\u{1}\u{FFFD}",
        "300:60\n^peek 300",
    ]);
}

#[test]
fn dumps_are_told_from_text_to_type() {
    for text in [
        "CALL -151",
        "300:60",
        "Enter:\n0300- A9 00 3O",
        "6000G",
        "0300-   60    RTS",
        "00000300: 4142  AB",
    ] {
        assert!(looks_like_dump(text), "{text}");
    }
    for text in [
        "",
        "10 PRINT 12",
        "1000 A = 12",
        "CATALOG",
        "at\n12:30",
        "BEG",
        "100 DATA 10 20",
        "CALL 768",
    ] {
        assert!(!looks_like_dump(text), "{text}");
    }
}

#[test]
fn one_line_may_hold_the_whole_memory_but_not_much_more() {
    let bytes = " EA".repeat(0x1_0000);
    all_store(&[&format!("0:{bytes}")], &format!("0000:{bytes}"));
    all_refused(&[&format!("0:EA\n^0:{bytes} N 0:{bytes}")]);
}

#[test]
fn nothing_that_may_be_bytes_is_dropped() {
    for text in [
        "300:A9 #00",
        "300:A9 00  #$8D",
        "00000300  00 00 00 00  |....|\n*\n",
    ] {
        assert!(dhr_monitor::parse(text).is_err(), "{text}");
    }
}
