use std::fs;

use dhr_program::SymbolKind;

use crate::{Project, spans, symbols};

const GAME: &str = r#".include "macros.inc"
start:  ldx #3
@again: dex
        twice 5
.proc draw
loop:   bne loop
.endproc
.repeat 2
        nop
.endrepeat
.include "tail.inc"
text:   .byte "HI"
        .res 1
.bss
buffer: .res 10
"#;

const MACROS: &str = "PAGE2 = $C055
COUT := $FDED
.macro once value
        .local here
here:   lda #value
.endmacro
.macro twice value
        once value
        sta PAGE2
.endmacro
";

pub fn game() -> Project {
    Project::new(&[("src/game.s", GAME), ("src/macros.inc", MACROS), ("src/tail.inc", " rts\n")])
        .run("ca65 -g src/game.s -o build/game.o")
        .run("ld65 -t none -S 0x6000 --dbgfile build/game.dbg -Ln build/game.lbl -o build/game build/game.o")
}

fn assemble(source: &str) -> Project {
    Project::new(&[("a.s", source)])
        .run("cl65 -g -t none --start-addr 0x6000 -Wl --dbgfile,a.dbg -o a a.s")
}

#[test]
fn lines_lead_out_through_macros_and_includes() {
    let wanted = [
        "6000 A203 code game.s:2",
        "6002 CA code game.s:3",
        "6003 A905 code macros.inc:5 macros.inc:8 game.s:4",
        "6005 8D55C0 code macros.inc:9 game.s:4",
        "6008 D0FE code game.s:6",
        "600A EA code game.s:9",
        "600B EA code game.s:9",
        "600C 60 code tail.inc:1 game.s:11",
        "600D 4849 data game.s:12",
        "600F 00 data game.s:13",
    ];
    assert_eq!(spans(&game().load("build/game.dbg")), wanted);
}

#[test]
fn symbols_have_their_scopes() {
    let program = game().load("build/game.dbg");
    assert_eq!(
        symbols(&program, SymbolKind::Label),
        "buffer=6010 draw=6008 start=6000 text=600D"
    );
    assert_eq!(
        symbols(&program, SymbolKind::Local),
        "draw::loop=6008 start::@again=6002"
    );
    assert_eq!(
        symbols(&program, SymbolKind::Constant),
        "COUT=FDED PAGE2=C055"
    );
}

#[test]
fn sources_and_output_are_found_wherever_the_build_was_run() {
    for (folder, source, build) in [
        ("", "src/", "build/"),
        ("src", "", "../build/"),
        ("build", "../src/", ""),
    ] {
        let project = Project::new(&[("src/a.s", " rts\n"), ("a.s", "; not this one\n")]).run_in(
            folder,
            &format!("cl65 -g -t none -Wl --dbgfile,{build}a.dbg -o {build}a {source}a.s"),
        );
        let program = project.load("build/a.dbg");
        assert_eq!(
            program.files[0].path,
            project.path("src/a.s").canonicalize().unwrap()
        );
        assert_eq!(
            (&*program.files[0].text, program.bytes),
            (" rts\n", vec![0x60])
        );
    }
}

#[test]
fn lines_outlive_their_source_and_output() {
    let project = assemble(" lda #1\n");
    fs::remove_file(project.path("a.s"))
        .and(fs::remove_file(project.path("a")))
        .unwrap();
    assert_eq!(spans(&project.load("a.dbg")), ["6000 ?2 code a.s:1"]);
}

#[test]
fn code_under_org_is_where_it_runs() {
    let source = " nop\n.org $300\n inx\nCOUT := $FDED\n iny\n.org 2 * $200\nmoved:\n dex\n dey\n.reloc\n rts\n";
    let addresses: Vec<_> = assemble(source)
        .load("a.dbg")
        .spans
        .iter()
        .map(|span| span.address)
        .collect();
    assert_eq!(addresses, [0x6000, 0x300, 0x301, 0x400, 0x401, 0x6005]);
}

#[test]
fn overlays_share_addresses_and_keep_their_own_bytes() {
    let layout = r#"MEMORY { A: start = $8000, size = 9, file = "one"; B: start = $8000, size = 9, file = "two"; }
                    SEGMENTS { CODE: load = A; TWO: load = B; }"#;
    let project = Project::new(&[("a.s", " inx\n.segment \"TWO\"\n iny\n"), ("a.cfg", layout)])
        .run("cl65 -g -t none -C a.cfg -Wl --dbgfile,a.dbg a.s");
    assert_eq!(
        spans(&project.load("a.dbg")),
        ["8000 E8 code a.s:1", "8000 C8 code a.s:3"]
    );
}

#[test]
fn c_is_shown_by_its_own_lines_and_names() {
    let source = "char total;\nvoid add(void) {\n  if (total != 9)\n    ++total;\n}\nvoid main(void) {\n  add();\n}\n";
    let at_once =
        Project::new(&[("c.c", source)]).run("cl65 -g -t apple2enh -Wl --dbgfile,c.dbg -o c c.c");
    let in_steps = Project::new(&[("c.c", source)])
        .run("cc65 -g -t apple2enh c.c")
        .run("cl65 -g -t apple2enh -Wl --dbgfile,c.dbg -o c c.s");
    for program in [at_once.load("c.dbg"), in_steps.load("c.dbg")] {
        assert_eq!(&*program.files[0].text, source);
        assert!(
            program
                .spans
                .iter()
                .all(|span| span.place.file == 0 && span.is_code)
        );
        assert_eq!(
            program
                .spans
                .iter()
                .map(|span| span.place.line)
                .collect::<Vec<_>>(),
            [3, 4, 5, 7, 8]
        );
        let names: Vec<_> = program
            .symbols
            .iter()
            .map(|symbol| symbol.name.as_str())
            .collect();
        assert_eq!(names, ["add", "main", "total", "_add", "_main", "_total"]);
        let [low, high] = program.symbols[0].value.to_le_bytes();
        assert_eq!(program.spans[3].address, program.symbols[1].value);
        assert_eq!(
            program.bytes_of(&program.spans[3]).unwrap(),
            [0x20, low, high]
        );
    }
}

#[test]
fn a_build_without_debug_information_is_told_what_to_add() {
    let project =
        Project::new(&[("a.s", "start: rts\n")]).run("cl65 -t none -Wl --dbgfile,a.dbg -o a a.s");
    assert!(
        dhr_toolchains::load(&project.path("a.dbg"))
            .unwrap_err()
            .to_string()
            .contains("-g")
    );
}
