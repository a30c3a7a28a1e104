use dhr_art::{Editor, Flip, Point, Sheet, Size, Tool};

use crate::{grid, stroke};

fn editor(rows: &str) -> Editor {
    Editor::new(Sheet::cut(&grid(rows), None), None)
}

#[test]
fn each_tool_draws_its_shape() {
    let points = [(0, 0), (3, 0), (4, 2)];
    for (tool, wanted) in [
        (Tool::Pencil, "3333. ....3 ....3"),
        (Tool::Line, "3.... .33.. ...33"),
        (Tool::Rectangle, "33333 3...3 33333"),
        (Tool::Fill, "33333 33333 33333"),
    ] {
        let mut editor = editor("..... ..... .....");
        stroke(&mut editor, tool, Some(3), &points);
        assert_eq!(editor.frame(), &grid(wanted), "{tool:?}");
        editor.undo();
        assert!(!editor.can_undo() && editor.frame() == &grid("..... ..... ....."));
    }
}

#[test]
fn a_fill_stops_at_a_diagonal() {
    let mut editor = editor("..1. .1.. 1...");
    stroke(&mut editor, Tool::Fill, Some(2), &[(0, 0)]);
    assert_eq!(editor.frame(), &grid("221. 21.. 1..."));
}

#[test]
fn a_selection_passes_over_art_and_off_the_edge_without_harm() {
    let mut editor = editor("12.77 3..77");
    stroke(&mut editor, Tool::Select, None, &[(-5, -5), (1, 1)]);
    stroke(
        &mut editor,
        Tool::Select,
        None,
        &[(0, 0), (4, 0), (9, 9), (3, 0)],
    );
    assert_eq!(editor.frame(), &grid("...12 ...37"));
    editor.nudge(Point::new(-2, 0));
    editor.flip(Flip::Across);
    assert_eq!(editor.frame(), &grid(".2177 ..377"));
    assert_eq!(editor.copy(), grid("21 .3"));
    editor.erase();
    editor.paste(grid("F. FF"), Point::new(2, 0));
    assert_eq!(editor.frame(), &grid("..F77 ..FF7"));
}

#[test]
fn frames_are_added_moved_and_resized_within_their_image() {
    let mut editor = Editor::new(Sheet::cut(&grid("12 34"), Some(Size::new(1, 1))), None);
    editor.duplicate_frame();
    editor.swap_frame(4);
    assert_eq!(editor.sheet().image(), grid("14 23 1."));
    editor.remove_frame();
    editor.resize(Size::new(2, 1));
    assert_eq!(editor.sheet().image(), grid("1.4. 2.3."));
}

#[test]
fn any_edits_can_be_undone_and_redone() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..30 {
        let mut editor = editor("1234 5678 9ABC");
        let mut sheets = vec![editor.sheet().clone()];
        for _ in 0..40 {
            let points = [(); 3].map(|()| (random.i32(-2..6), random.i32(-2..5)));
            let tools = [
                Tool::Pencil,
                Tool::Line,
                Tool::Rectangle,
                Tool::Fill,
                Tool::Select,
            ];
            match random.usize(..14) {
                0 => editor.duplicate_frame(),
                1 => editor.remove_frame(),
                2 => editor.swap_frame(random.usize(..3)),
                3 => editor.go_to(random.usize(..3)),
                4 => editor.resize(Size::new(random.usize(1..6), random.usize(1..6))),
                5 => editor.flip(Flip::Down),
                6 => editor.paste(grid("F."), Point::new(points[0].0, points[0].1)),
                7 => editor.erase(),
                n => stroke(&mut editor, tools[n % 5], Some(random.u8(..16)), &points),
            }
            sheets.push(editor.sheet().clone());
        }
        sheets.dedup();
        for sheet in sheets.iter().rev() {
            assert_eq!(editor.sheet(), sheet);
            editor.undo();
        }
        for sheet in &sheets {
            assert_eq!(editor.sheet(), sheet);
            editor.redo();
        }
    }
}
