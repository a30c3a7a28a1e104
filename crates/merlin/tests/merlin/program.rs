//! What the debugger, the editor and the listing are told.

use dhr_merlin::{Token, highlight, listing, symbol_table};
use dhr_program::SymbolKind;

use crate::build;

#[test]
fn a_file_put_twice_has_spans_for_each_use() {
    let assembly = build(
        " ORG $300\n PUT PART\n ORG $800\n PUT PART",
        &[("PART.S", " INX\n DA 0")],
    )
    .unwrap();
    let program = &assembly.program;
    let places = |span| {
        program
            .places_of(span)
            .map(|place| (place.file, place.line))
            .collect::<Vec<_>>()
    };
    let spans: Vec<_> = program
        .spans
        .iter()
        .map(|span| (span.address, span.offset, span.is_code, places(span)))
        .collect();
    let expected = [
        (0x300, Some(0), true, vec![(1, 1), (0, 2)]),
        (0x301, Some(1), false, vec![(1, 2), (0, 2)]),
        (0x800, Some(3), true, vec![(1, 1), (0, 4)]),
        (0x801, Some(4), false, vec![(1, 2), (0, 4)]),
    ];
    assert_eq!(
        (assembly.origin, program.files.len(), &spans[..]),
        (0x300, 2, &expected[..])
    );
}

#[test]
fn without_org_a_program_is_at_8000() {
    assert_eq!(
        build(" DUM 0\n DS 1\n DEND\n RTS", &[]).unwrap().origin,
        0x8000
    );
}

#[test]
fn symbols_carry_their_scope_and_kind() {
    let source = "M MAC\nIN NOP\n <<<\nDRAW ORG $300\nN = 4\n]I = 1\n:LOOP M\n]PATCH RTS";
    let program = build(source, &[]).unwrap().program;
    let symbols: Vec<_> = program
        .symbols
        .iter()
        .map(|symbol| (&*symbol.name, symbol.value, symbol.kind))
        .collect();
    let expected = [
        ("DRAW", 0x300, SymbolKind::Label),
        ("N", 4, SymbolKind::Constant),
        ("DRAW:LOOP", 0x300, SymbolKind::Local),
        ("M:IN", 0x300, SymbolKind::Local),
        ("]PATCH", 0x301, SymbolKind::Local),
    ];
    assert_eq!(symbols, expected);
    assert!(
        symbol_table(&program).starts_with("N                = $0004\nDRAW             = $0300\n")
    );
}

#[test]
fn the_listing_has_bytes_and_cycles() {
    let source = "GET MAC\n LDA ]1,X\n <<<\n ORG $300\nN = 9\n GET T\n BNE *\nT ASC 'HELLO'\n DS N";
    let expected = "                       ----- MAIN.S
                           1 GET MAC
                           4  ORG $300
    = 0009                 5 N = 9
                           6  GET T
0300: BD 05 03     4-5     2  LDA T,X
                           3  <<<
0303: D0 FE        2-3     7  BNE *
0305: 48 45 4C 4C          8 T ASC 'HELLO'
0309: 4F
030A: 00 x 9               9  DS N

19 bytes at $0300
";
    assert_eq!(listing(&build(source, &[]).unwrap()), expected);
}

#[test]
fn colouring_follows_the_fields() {
    use Token::{Comment, Directive, Label, Macro, Mnemonic, Number, String, Symbol};
    let cases: [(&str, &[(&str, Token)]); 4] = [
        (
            ":L LDA T+$10,X c",
            &[
                (":L", Label),
                ("LDA", Mnemonic),
                ("T", Symbol),
                ("$10", Number),
                ("c", Comment),
            ],
        ),
        (
            " ASC /a; b/ ;c",
            &[("ASC", Directive), ("/a; b/", String), (";c", Comment)],
        ),
        (
            " SAY \"a b\";]1",
            &[("SAY", Macro), ("\"a b\"", String), ("]1", Symbol)],
        ),
        ("* LDA", &[("* LDA", Comment)]),
    ];
    for (line, expected) in cases {
        assert_eq!(
            highlight(line)
                .map(|(range, token)| (&line[range], token))
                .collect::<Vec<_>>(),
            expected
        );
    }
}
