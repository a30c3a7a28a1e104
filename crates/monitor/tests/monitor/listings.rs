use dhr_monitor::{Action, parse};

use crate::{all_refused, all_store};

const PROGRAM: &str = "0300: A9 0A CE 00 04 D0 FB 60 10 11 12 13 14";

const MERLIN: &str = "
                8    * ADD 12
                9             ORG   $300
0300: A9 0A     10   BE       LDA   #10
0302: CE 00 04  11            DEC   $400
                12
0305: D0 FB =0302 13          BNE   *-3
                14   A1
0307: 60       >15            RTS
0308: 10 11 12  16   AD       HEX   1011121314
030B: 13 14

--End assembly, 13 bytes, Errors: 0

Symbol table - alphabetical order:
   A1      =$0307      AD      =$0308      BE      =$0300
";

const S_C: &str = "
               1000 * ADD
0400-          1010 SCREEN .EQ $400
0300- A9 0A    1020 START  LDA #10
0302- CE 00 04 1030 .1     DEC SCREEN
0305- D0 FB    1040        BNE .1
0307- 60       1050        RTS
0308- 10 11 12
030B- 13 14    1060        .HS 1011121314
030D-          1070        .BS 2
";

const TOOL_KIT: &str = "
0000:        0400    9 SCREEN EQU $400
0300:               10 * ADD
0300:A9 0A          11 START LDA #10
0302:CE 00 04       12 LOOP  DEC SCREEN
0305:D0 FB   0302   13       BNE LOOP
0307:               14
0307:60             15       RTS
0308:10 11 12 13    16       DFB 16,17,18,19,20
030C:14
";

const CA65: &str = "ca65 V2.18
Main file   : add.s

000000r 1               .org $300
000300  1               BE = 5
000300  1  A9 0A        start: lda #10
000302  1  CE 00 04     dec $400
000305  1  D0 FB        bne *-3
000307  2  60           rts
000308  1  10 11 12 13  AD: .byte 16,17,18,19,20
00030C  1  14
00030D  1  xx xx        .res 2
00030F  1
";

const ACME: &str = "
; ******** Source: add.a
     9                          * = $300
    10  0300 a90a               be lda #10
    11                          face
    12  0302 ce0004             dec $400
    13  0305 d0fb60             bne face : rts
    14  0308 1011121314         ad !byte 16,17,18,19,20
";

const MERLIN32: &str = "
------+-------------------+-------------+----+---------+------+-----------------------+-------------
 Line | # File       Line | Line Type   | MX |  Reloc  | Size | Address   Object Code |  Source Code
------+-------------------+-------------+----+---------+------+-----------------------+-------------
   10 |  1 add.s       10 | Directive   | 11 |         |    0 | 00/8000               |     ORG $300
   11 |  1 add.s       11 | Code        | 11 |         |    2 | 00/0300 : A9 0A       | BE  LDA #10
   12 |  1 add.s       12 | Code        | 11 |         |    3 | 00/0302 : CE 00 04    |     DEC $400
   13 |  1 add.s       13 | Code        | 11 |         |    2 | 00/0305 : D0 FB       |     BNE *-3
   14 |  1 add.s       14 | Code        | 11 |         |    1 | 00/0307 : 60          |     RTS
   15 |  1 add.s       15 | Data        | 11 |         |    5 | 00/0308 : 10 11 12 13 |     HEX 1011121314
      |                   |             |    |         |      |           14          |
";

const MONITOR: &str = "*300L

0300-   A9 0A       LDA   #$0A
0302-   CE 00 04    DEC   $0400
0305-   D0 FB       BNE   $0302
0307-   60          RTS
0308-   10 11       BPL   $031B
030A-   12          ???
030B-   13          ???
030C-   14          ???
*";

const UNNUMBERED: &str = "
               ; adds
0300  A9 0A     BE    LDA #10
0302  CE 00 04        DEC $400
0305  D0 FB           BNE *-3
0307            DONE
0307  60              RTS
0308  10 11 12 13 14  TABLE .byte 16,17,18,19,20
";

#[test]
fn listings_of_each_assembler() {
    all_store(
        &[
            MERLIN, S_C, TOOL_KIT, CA65, ACME, MERLIN32, MONITOR, UNNUMBERED,
        ],
        PROGRAM,
    );
}

#[test]
fn listings_whose_spaces_a_web_page_has_collapsed() {
    let collapse = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
    for listing in [MERLIN, S_C, MERLIN32, MONITOR, UNNUMBERED] {
        all_store(
            &[&listing.lines().map(collapse).collect::<String>()],
            PROGRAM,
        );
    }
}

#[test]
fn a_line_number_close_behind_the_bytes() {
    let listing =
        "0300: A9 0A    10   LDA #10\n0302: CE 00 04 11   DEC $400\n0305: 01 02 03 12   HEX 010203";
    all_store(&[listing], "0300: A9 0A CE 00 04 01 02 03");
}

#[test]
fn directives_that_look_like_bytes() {
    let spaced = "0300: 60     10     RTS\n0301: 0A     11     DB 10\n0302: 05 00  12 AD  DA 5";
    all_store(
        &[
            spaced,
            "0300: 60 10 RTS\n0301: 0A 11 DB $0A\n0302: 05 00 12 AD DA 5",
        ],
        "0300: 60 0A 05 00",
    );
}

#[test]
fn dummy_sections_store_nothing() {
    let listing = "  1  DUM $6\n0006: 00 00  2 ROW DS 2\n  3  DEND\n0300: 60  4 DUM RTS\n0301: 4C 00 03  5  JMP DUM";
    all_store(&[listing], "0300: 60 4C 00 03");
}

#[test]
fn several_instructions_on_a_line() {
    all_store(&["300: A9 0A 60   LDA #10 / RTS"], "0300: A9 0A 60");
}

#[test]
fn a_symbol_table_is_passed_over() {
    all_store(
        &[&format!(
            "{S_C}\nSYMBOL TABLE\n\nFDED- COUT\n0300- ADD\n.01=0302"
        )],
        PROGRAM,
    );
}

#[test]
fn bytes_win_over_a_stale_mnemonic() {
    all_store(
        &["300:A9 0A     LDA #10\n302:20 10 03  JMP DRAW"],
        "0300: A9 0A 20 10 03",
    );
}

#[test]
fn commands_around_a_listing_count() {
    let steps = parse(&format!("CALL -151\n{MERLIN}\n300G")).unwrap();
    assert_eq!(
        (&steps[0].action, &steps[steps.len() - 1].action),
        (&Action::Enter, &Action::Go(0x300.into()))
    );
}

#[test]
fn damaged_listings_are_refused() {
    all_refused(&[
        "0300: A9 0A  10 LDA #10\n^03O2: 69 01  11 ADC #1",
        "0300: A9 0A  10 LDA #10\n0302: 69 ^O1  11 ADC #1",
        "0300: A9 0A  10 LDA #10\n0302: ^O9 01  11 ADC #1",
        "0300: A9 0A     10 LDA #10\n0302: ^CE 00     11 DEC $400",
        "0300- A9 0A    LDA #$0A\n0302- ^68 01    ADC #$01",
        "0300- A9 0A    LDA #$0A\n0302- 01 02 03\n^30 31",
    ]);
}

#[test]
fn listings_that_lack_bytes_are_refused() {
    all_refused(&[
        "^0300: C8 C5 CC  10  ASC \"HELLO\"\n0305: 60        11  RTS",
        "000000r 1  ^A9 0A        lda #10",
        "000300  1  4C ^rr rr     jmp away",
        "^000300  1  01 02 03 04  .byte 1,2,3,4,5\n000305  1",
        "     1  0300 60                 rts\n     2  0301 ^0102030405060708...!byte 1,2,3,4,5,6,7,8,9",
    ]);
}
