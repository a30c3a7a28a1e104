//! Each project of `dhr new` works as it comes.

use std::collections::HashSet;

use crate::folder::{Folder, text};

fn made(kind: &str) -> Folder {
    let folder = Folder::new();
    succeed(&folder, &format!("dhr new {kind} ."));
    folder
}

fn succeed(folder: &Folder, command: &str) {
    let output = folder.shell(command);
    let complaints = text(&output.stderr);
    assert!(
        output.status.success() && complaints.is_empty(),
        "{command}\n{}{complaints}",
        text(&output.stdout)
    );
}

#[test]
fn a_project_replaces_nothing_and_is_made_whole_or_not_at_all() {
    let folder = Folder::new();
    folder.write("wasp.png", "mine");
    let output = folder.dhr(&["new", "game", "."]);
    assert!(text(&output.stderr).contains("wasp.png: this file is in the way"));
    assert_eq!(folder.read("wasp.png"), b"mine");
    assert!(!folder.path("GAME.S").exists());

    succeed(&folder, "dhr new blank 'a b/c' && dhr new blank");
    assert_eq!(folder.read("a b/c/MAIN.S"), folder.read("blank/MAIN.S"));
}

#[test]
fn the_blank_program_draws_a_yellow_circle_on_blue() {
    let lines = [
        "until FOREVER",
        "set x=46 y=24",
        "call DH_READ",
        "set y=0",
        "call DH_READ",
    ];
    let replies = made("blank").console(&["MAIN.S"], &lines);
    assert_eq!([&replies[2]["a"], &replies[4]["a"]], [7, 8]);
}

#[test]
fn the_blank_program_has_room_for_every_module_that_it_offers() {
    let folder = made("blank");
    let source = text(&folder.read("MAIN.S"));
    folder.write("MAIN.S", source.replace("*         PUT", "          PUT"));
    succeed(&folder, "dhr asm MAIN.S -o main.bin");
}

#[test]
fn the_game_is_played_at_30_pictures_a_second_and_its_best_score_is_there_at_the_next_boot() {
    let folder = made("game");
    succeed(&folder, "dhr asm GAME.S -o game.dsk --symbols game.sym");
    let lines = [
        "until WAIT",
        "type \" \"",
        "until PLAY 3",
        "until PLAY 30",
        // A basket that stands still catches some of each.
        "until OVER",
        "peek SCORE.SCORE+2",
        "until WAIT",
        "savedisk 1 played.dsk",
    ];
    let replies = folder.console(&["game.dsk", "--max-cycles", "900000000"], &lines);
    let cycles = |at: usize| replies[at]["cycles"].as_u64().unwrap();
    assert!((59..=62).contains(&((cycles(3) - cycles(2)) / 17_030)));
    let (score, lives) = replies[5]["bytes"].as_str().unwrap().split_at(4);
    assert_eq!(lives, "00");
    assert_ne!(score, "0000");

    let opened = ["played.dsk", "--symbols", "game.sym"];
    let replies = folder.console(&opened, &["until WAIT", "peek BEST.BEST+1"]);
    assert_eq!(replies[1]["bytes"], score);
}

/// Makes each change that the tutorial shows.
#[test]
fn the_tutorial_changes_the_game() {
    let folder = made("game");
    let page = include_str!("../../../../docs/first-game.md");
    let blocks = page.split("```diff\n").skip(1);
    let lines = blocks.flat_map(|block| block.lines().take_while(|line| *line != "```"));
    let lines: Vec<_> = lines.collect();
    for change in lines.chunk_by(|_, next| next.starts_with('+')) {
        let marks_off: Vec<_> = change.iter().map(|line| &line[1..]).collect();
        let (old, new) = (marks_off[0], marks_off[1..].join("\n"));
        let mut found = 0;
        for file in ["GAME.S", "tune.txt"] {
            let source = text(&folder.read(file));
            found += source.matches(old).count();
            folder.write(file, source.replace(old, &new));
        }
        assert_eq!(found, 1, "{old}");
    }
    let lines = [
        "until WAIT",
        "type \" \"",
        "until PLAY",
        "expect [LIVES_NOW] == 5",
        "poke SCORE 09",
        "poke BASKET_X 00",
        "until SHOW_SCORE",
        "expect [SCORE] == 8",
    ];
    folder.console(&["GAME.S"], &lines);
}

#[test]
fn the_show_goes_round_its_three_pictures() {
    let folder = made("show");
    succeed(&folder, "dhr asm SHOW.S -o show.dsk --symbols show.sym");
    let names = ["1.png", "2.png", "3.png", "4.png"];
    let lines = names.map(|name| {
        let steps = [
            "until SHOWN",
            "run 3 frames",
            &format!("screenshot {name}"),
            "type x",
        ];
        steps.map(String::from)
    });
    let lines: Vec<_> = lines.iter().flatten().map(String::as_str).collect();
    folder.console(&["show.dsk"], &lines);
    let shown = names.map(|name| folder.read(name));
    assert_eq!(shown.iter().collect::<HashSet<_>>().len(), 3);
    assert!(shown[0] == shown[3]);
}

#[test]
fn the_show_runs_from_its_source_too() {
    let lines = ["until SHOWN", "expect [SLIDE] == 1"];
    made("show").console(&["SHOW.S", "--max-cycles", "9000000"], &lines);
}

#[test]
fn the_makefiles_build_test_and_make_disks() {
    for kind in ["ca65", "c"] {
        let folder = made(kind);
        succeed(&folder, "make test main.dsk && touch KIT.S && make test");
        let attached = folder.console(&["main.bin@6000"], &["symbols main.dbg"]);
        // The main source and one more, without kit.bin.
        assert!(
            attached[0]["output"]
                .as_str()
                .unwrap()
                .contains("source files: 2)")
        );
        folder.console(&["main.dsk"], &["until steer", "expect [column] == #66"]);
    }
}

/// Uses the macros that give something back, or that pass something in X or Y.
const CHECKS: &str = r#"
#include "dh.h"
unsigned char found[12];
static const unsigned char square[] = {100, 100, 110, 100, 110, 110, 100, 110};
void done(void) { for (;;) {} }
void main(void) {
    unsigned char x = 5, y = 7;
    dh_init();
    dh_colour(x + 1);
    dh_clear();
    dh_colour(9);
    dh_plot(x * 2, y + x);
    dh_triangle(50, 50, 70, 50, 60, 70);
    dh_polygon(square, sizeof square / 2);
    found[0] = dh_read(10, 12);
    found[1] = dh_read(x, y) + 1;
    found[2] = dh_read(60, 55) + dh_read(105, 105);
    found[3] = dh_collide(0, 0, APPLE, 2, 2, APPLE);
    found[4] = dh_collide(0, 0, APPLE, 50, 2, APPLE);
    found[5] = dh_mouse_start();
    dh_mouse(x, y);
    found[6] = x;
    found[7] = y;
    dh_number(0, 0, 300 + x, 5);
    found[8] = DH_BYTE_AT(DH_X0);
    found[9] = dh_frame(APPLE, 1) == APPLE;
    found[10] = dh_random_below(1);
    found[11] = dh_flood(60, 55) + 3;
    done();
}
"#;

#[test]
fn c_passes_arguments_to_the_library_and_gets_its_answers() {
    let folder = made("c");
    let modules = ["POLYGON", "FLOOD", "NUMBER", "COLLIDE", "MOUSE", "END"];
    let puts = modules.map(|name| format!("PUT DH.{name}")).join("\n ");
    let kit = text(&folder.read("KIT.S")).replace("PUT  DH.BACKDROP", "");
    folder.write("KIT.S", kit.replace("PUT  DH.END", &puts));
    folder.write("main.c", CHECKS);
    succeed(&folder, "make");
    let replies = folder.console(&["main.bin@6000"], &["until done", "peek found.found+B"]);
    assert_eq!(replies[1]["bytes"], "090712010000466014010003");
}
