use dhr_program::SymbolKind;
use dhr_toolchains::beside;

use crate::{Project, acme, ld65, symbols};

#[test]
fn labels_from_ld65() {
    let program = ld65::game().load("build/game.lbl");
    assert!(
        symbols(&program, SymbolKind::Label)
            .ends_with("buffer=6010 draw=6008 loop=6008 start=6000 text=600D")
    );
    assert_eq!(symbols(&program, SymbolKind::Local), "@again=6002");
}

#[test]
fn labels_from_acme() {
    let program = acme::game().load("build/game.vs");
    assert!(symbols(&program, SymbolKind::Label).contains("moved=300 start=6000"));
    assert!(symbols(&program, SymbolKind::Constant).contains("SCREEN=400"));
}

#[test]
fn labels_as_people_type_them() {
    let project = Project::new(&[(
        "a.vs",
        "\u{FEFF}; mine\r\nal $0803 ._main\r\nbreak 803\r\nAL c:300 go",
    )]);
    assert_eq!(
        symbols(&project.load("a.vs"), SymbolKind::Label),
        "_main=803 go=300 main=803"
    );
}

#[test]
fn symbol_tables_of_ours_and_of_others() {
    for table in [
        "PTR              = $0006\nGO               = $6000\nGO:AGAIN         = $6002\n",
        "\tPTR\t= 6\r\n\tGO\t= $6000\t; ?\r\n\tGO:AGAIN = $6002\r\n\tBIG = $12345",
        "* Mine\nPTR EQU $6\nGO equ $6000\nGO:AGAIN=$6002\n",
        "0006 PTR\n6000 GO\n6002 GO:AGAIN\n",
    ] {
        let program = Project::new(&[("a.sym", table)]).load("a.sym");
        assert_eq!(symbols(&program, SymbolKind::Constant), "PTR=6");
        assert_eq!(symbols(&program, SymbolKind::Label), "GO=6000");
        assert_eq!(symbols(&program, SymbolKind::Local), "GO:AGAIN=6002");
    }
}

#[test]
fn symbol_files_are_found_beside_a_program_best_first() {
    let project = ld65::game();
    project.write("build/game.lst", "some other listing");
    project.write("build/game2.lbl", "al 300 .go\n");
    for name in [
        "game",
        "GAME.bin",
        "game@6000",
        "game.bin@6000",
        "GAME#066000",
        "game.dsk",
    ] {
        let found = beside(&project.path("build").join(name));
        assert_eq!(
            found,
            ["build/game.dbg", "build/game.lbl"].map(|name| project.path(name)),
            "{name}"
        );
    }
}
