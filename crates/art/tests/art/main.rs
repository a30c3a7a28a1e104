mod drawing;
mod files;
mod viewing;

use dhr_art::{Editor, Point, Tool};
use dhr_picture::Grid;

/// Rows between spaces, with a hex digit for each pixel and a dot for a transparent one.
fn grid(rows: &str) -> Grid {
    let rows: Vec<_> = rows.split(' ').collect();
    Grid::from_fn(rows[0].len(), rows.len(), |x, y| {
        u8::from_str_radix(&rows[y][x..=x], 16).ok()
    })
}

fn stroke(editor: &mut Editor, tool: Tool, ink: Option<u8>, points: &[(i32, i32)]) {
    editor.press(tool, ink, Point::new(points[0].0, points[0].1));
    for &(x, y) in points {
        editor.drag(Point::new(x, y));
    }
    editor.release();
}
