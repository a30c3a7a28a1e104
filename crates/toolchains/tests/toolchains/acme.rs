use std::fs;

use dhr_program::SymbolKind;

use crate::{Project, spans, symbols};

const GAME: &str = r#"SCREEN = $400
!addr ROW = SCREEN + 128
!macro put .value {
.here   lda #.value
        sta SCREEN
}
* = $6000
start   ldx #3 ; a } in a comment
.again: dex
-       +put 1 : +put 2
!source "one.a"
!source "one.a"
text    !text "a;b{"
!pseudopc SCREEN - $100 {
moved
        jmp moved
}
!for i, 1, 2 {
        inx
}
!if 0 {
dead    brk
} else {
alive   nop
}
* = $6020
table   !fill 9, 7
end
"#;

pub fn game() -> Project {
    Project::new(&[
        ("game.a", GAME),
        ("one.a", " iny\n!source \"two.a\"\n"),
        ("two.a", " dey\n"),
    ])
    .run("acme -f cbm -r build/game.report --vicelabels build/game.vs -o build/game.bin game.a")
}

#[test]
fn lines_lead_out_through_includes() {
    let wanted = [
        "6000 A203 code game.a:8",
        "6002 CA code game.a:9",
        "6003 A9018D0004A9028D0004 code game.a:10",
        "600D C8 code one.a:1 game.a:11",
        "600E 88 code two.a:1 one.a:2 game.a:11",
        "600F C8 code one.a:1 game.a:12",
        "6010 88 code two.a:1 one.a:2 game.a:12",
        "6011 613B627B data game.a:13",
        "0300 4C0003 code game.a:16",
        "6018 E8E8 code game.a:18",
        "601A EA code game.a:24",
        "6020 070707070707070707 data game.a:27",
    ];
    assert_eq!(spans(&game().load("build/game.report")), wanted);
}

#[test]
fn labels_are_worked_out_from_the_source() {
    let program = game().load("build/game.report");
    let labels = "alive=601A end=6029 moved=300 start=6000 table=6020 text=6011";
    assert_eq!(symbols(&program, SymbolKind::Label), labels);
    assert_eq!(symbols(&program, SymbolKind::Local), "start::.again=6002");
    assert_eq!(
        symbols(&program, SymbolKind::Constant),
        "ROW=480 SCREEN=400"
    );
}

#[test]
fn the_report_alone_is_enough() {
    let project = game();
    fs::remove_file(project.path("build/game.bin")).unwrap();
    project.write("game.a", "; rewritten\n");
    let program = project.load("build/game.report");
    assert_eq!(
        spans(&program)[1..3],
        ["6002 CA code game.a:9", "6003 ?10 code game.a:10"]
    );
    assert_eq!(program.files[0].text.lines().nth(8), Some(".again: dex"));
    assert!(!symbols(&program, SymbolKind::Label).contains("end="));
}

#[test]
fn sources_may_end_their_lines_in_any_way() {
    for source in [
        "*=$300\r\n nop\r\ngo rts\r\n",
        "*=$300\n nop\ngo rts",
        "*=$300\n nop ; é\ngo rts\n!eof\nnotes\n",
    ] {
        let program = Project::new(&[("a.a", source)])
            .run("acme -r a.report -o a a.a")
            .load("a.report");
        assert_eq!(
            spans(&program),
            ["0300 EA code a.a:2", "0301 60 code a.a:3"],
            "{source:?}"
        );
    }
}

#[test]
fn an_included_last_line_without_a_line_end_keeps_its_bytes() {
    let main = "*=$300\n!source \"b.a\"\nback rts\n!source \"c.a\"\nend\n";
    let project = Project::new(&[
        ("a.a", main),
        ("b.a", "\n lda #1"),
        ("c.a", "\n !byte 1, 2"),
    ]);
    let program = project.run("acme -r a.report -o out a.a").load("a.report");
    assert_eq!(
        spans(&program),
        [
            "0300 A901 code b.a:2 a.a:2",
            "0302 60 code a.a:3",
            "0303 0102 data c.a:2 a.a:4"
        ]
    );
    assert_eq!(symbols(&program, SymbolKind::Label), "back=302 end=305");
}

#[test]
fn labels_of_reserved_space() {
    let source = "*=$6\nrow !skip 2\ncolumn !skip 1\n*=$300\n rts\nbuffer !skip 4\nmore\n rts\n";
    let program = Project::new(&[("a.a", source)])
        .run("acme -r a.report -o a a.a")
        .load("a.report");
    assert_eq!(
        symbols(&program, SymbolKind::Label),
        "buffer=301 column=8 more=305 row=6"
    );
}
