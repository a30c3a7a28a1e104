use dhr_program::{Bank, MemoryMap};

use crate::{build, hex};

const LIBRARY: &[(&str, &str)] = &[
    (
        "CORE.S",
        " RESERVE MAIN,$80,$AF ;The library's variables\n RESERVE MAIN,$2000,$3FFF,SHARED ;Page 1
 RESERVE AUX,$6000,$6FFF ;The copy\n DUM $80\nX0 DS 8\nWORK DS 40\n DEND\n PUT MODULE\n",
    ),
    (
        "MODULE.S",
        " DUM WORK\nTOP DS 2\nREST\n DEND\n DUM REST+1\nMORE DS 1\n DEND\n",
    ),
];

fn program(lines: &str) -> String {
    format!(" ORG $6000\n RTS\n PUT CORE\n{lines}\n")
}

#[test]
fn each_part_has_its_own_place_and_its_label_is_its_number() {
    let source = " ORG $6000\n DB ONE,TWO\n PART AUX,$8000\n DA *\n ORG $300\n DA *\n ORG\n DA *
ONE PART main1,$D000,later\n DB 1\nTWO PART MAIN1,$D000,LATER ;a comment\n DB 2\n";
    let program = build(source, &[]).unwrap().program;
    let blocks = program.blocks();
    let found = blocks
        .iter()
        .map(|part| (part.bank, part.address, hex(part.bytes), part.is_later));
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            (Bank::Main, 0x6000, "02 03".into(), false),
            (Bank::Aux, 0x8000, "00 80 00 03 04 80".into(), false),
            (Bank::Main1, 0xD000, "01".into(), true),
            (Bank::Main1, 0xD000, "02".into(), true),
        ]
    );
    let named_first = build(
        "ALL PART MAIN,$800\n DB ALL,B\nB PART AUX,$800\n DB 0\n",
        &[],
    );
    assert_eq!(named_first.unwrap().program.bytes, [0, 1, 0]);
}

#[test]
fn parts_that_overlap_or_cannot_be_loaded_are_errors() {
    for (lines, wanted) in [
        (
            " PART MAIN,$5FFF\n DS 3",
            "MAIN.S:4: part 1 overlaps the program, at main $6000-$6000",
        ),
        (
            "A PART AUX,$900\n DS 9\nB PART AUX,$905,LATER\n DS 9",
            "MAIN.S:6: B overlaps A, at aux $0905-$0908",
        ),
        (
            "A PART AUX,$6FFF\n DS 2",
            "A overlaps the copy, at aux $6FFF",
        ),
        ("A PART MAIN,$F5FF\n DS 2", "A overlaps the disk loader"),
        (" RESERVE AUX,$6800,$7000 ;Mine", "Mine overlaps the copy"),
        (" PART MAIN,$BFFF\n DS 2", "runs past $BFFF, to $C000"),
        (" PART AUX,$D000\n DS 1", "aux $D000-$D000 cannot be loaded"),
        (" PART AUX,$800", "has no bytes"),
        (" PART AUX,$800\n DS -1", "before the start"),
        (" PART $800", "PART takes MAIN, AUX or MAIN1"),
        (" PART AUX,$800,SOON", "PART takes MAIN, AUX or MAIN1"),
        (" RESERVE AUX,$900,$800", "RESERVE takes"),
        (
            " LUP 60\n PART AUX,$800,LATER\n DS 1\n --^",
            "more than 56 parts",
        ),
    ] {
        let message = build(&program(lines), LIBRARY).unwrap_err().to_string();
        assert!(message.contains(wanted), "{lines}: {message}");
    }
    let message = build(" PART AUX,$800\n RTS\n", &[]).unwrap_err();
    assert!(message.to_string().contains("starts in its first part"));
    let message = build(" ORG $BFF0\n DS 20\n PART AUX,$800\n RTS\n", &[]).unwrap_err();
    assert!(message.to_string().contains("runs past $BFFF, to $C003"));
}

#[test]
fn a_dum_over_reserved_memory_is_a_warning_unless_it_starts_at_a_variable_there() {
    let warnings = |lines| {
        let warnings = build(&program(lines), LIBRARY).unwrap().warnings;
        warnings.iter().map(ToString::to_string).collect::<String>()
    };
    for lines in [
        " DUM $70\nA DS 17\n DEND",
        "ZP = $80\n DUM ZP\nA DS 1",
        " DUM $70\nA DS 16\nB\n DEND\n DUM B\n DS 1\n DEND",
    ] {
        let wanted = "this DUM overlaps the library's variables, at main $0080-$0080";
        assert!(warnings(lines).contains(wanted), "{lines}");
    }
    for lines in [
        " DUM $70\nA DS 16\n DUM $B0\nB DS 9\n DEND",
        " DUM WORK\nA DS 4\n DEND",
        " PART MAIN,$2000\n DS $2000",
    ] {
        assert_eq!(warnings(lines), "", "{lines}");
    }
}

#[test]
fn the_map_accounts_for_every_byte() {
    let lines = " DUM $F0\nSCORE DS 2\nLIVES DS 1\n DEND\nLEVEL PART AUX,$8000,LATER\n DS 256";
    let program = build(&program(lines), LIBRARY).unwrap().program;
    let wanted = "\
Main memory (main): 39564 bytes free
  $0000-$001F     32  free
  $0020-$004F     48  reserved   The firmware's variables
  $0050-$007F     48  free
  $0080-$00AF     48  reserved   The library's variables
  $00B0-$00EF     64  free
  $00F0-$00F2      3  variables  SCORE and others
  $00F3-$00FF     13  free
  $0100-$01FF    256  reserved   The stack
  $0200-$03EF    496  free
  $03F0-$03FF     16  reserved   Vectors
  $0400-$07FF   1024  reserved   The text screen, and the cards' variables
  $0800-$1FFF   6144  free
  $2000-$3FFF   8192  reserved   Page 1
  $4000-$5FFF   8192  free
  $6000-$6000      1  loaded     The program
  $6001-$BFFF  24575  free
Language card (main): 9728 bytes free
  $D000-$F5FF   9728  free
  $F600-$FFFF   2560  reserved   The disk loader
Language card, bank 1 (main1): 4096 bytes free
  $D000-$DFFF   4096  free
Auxiliary memory (aux): 44288 bytes free
  $0200-$5FFF  24064  free
  $6000-$6FFF   4096  reserved   The copy
  $7000-$7FFF   4096  free
  $8000-$80FF    256  later      LEVEL
  $8100-$BFFF  16128  free
";
    assert_eq!(MemoryMap::of(&program).to_string(), wanted);
}
