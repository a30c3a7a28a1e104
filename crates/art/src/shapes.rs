//! Points, rectangles, lines and fills on a grid.

use dhr_picture::Grid;

/// A pixel's place, which may be outside the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn moved(self, by: Self) -> Self {
        Self::new(self.x + by.x, self.y + by.y)
    }

    pub fn relative_to(self, origin: Self) -> Self {
        Self::new(self.x - origin.x, self.y - origin.y)
    }

    // A negative coordinate becomes a huge one, which the grid takes to be outside.
    pub fn get(self, grid: &Grid) -> Option<u8> {
        grid.get(self.x as usize, self.y as usize)
    }

    pub fn set(self, grid: &mut Grid, pixel: Option<u8>) {
        grid.set(self.x as usize, self.y as usize, pixel);
    }
}

/// A rectangle of pixels, with both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub min: Point,
    pub max: Point,
}

impl Area {
    pub fn between(a: Point, b: Point) -> Self {
        Self {
            min: Point::new(a.x.min(b.x), a.y.min(b.y)),
            max: Point::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// What a grid covers when its top left is at `corner`.
    pub fn of(grid: &Grid, corner: Point) -> Self {
        let last = Point::new(grid.width() as i32 - 1, grid.height() as i32 - 1);
        Self::between(corner, corner.moved(last))
    }

    pub fn width(self) -> usize {
        (self.max.x - self.min.x + 1) as usize
    }

    pub fn height(self) -> usize {
        (self.max.y - self.min.y + 1) as usize
    }

    pub fn contains(self, point: Point) -> bool {
        self.nearest(point) == point
    }

    /// The point in the area that is closest to this one.
    pub fn nearest(self, point: Point) -> Point {
        Point::new(
            point.x.clamp(self.min.x, self.max.x),
            point.y.clamp(self.min.y, self.max.y),
        )
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.min.y..=self.max.y)
            .flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Point::new(x, y)))
    }

    pub fn copy(self, grid: &Grid) -> Grid {
        Grid::from_fn(self.width(), self.height(), |x, y| {
            self.min.moved(Point::new(x as i32, y as i32)).get(grid)
        })
    }
}

pub fn line(grid: &mut Grid, from: Point, to: Point, ink: Option<u8>) {
    let span = to.relative_to(from);
    let steps = span.x.abs().max(span.y.abs()).max(1);
    for step in 0..=steps {
        let part = |length| (f64::from(length) * f64::from(step) / f64::from(steps)).round() as i32;
        from.moved(Point::new(part(span.x), part(span.y)))
            .set(grid, ink);
    }
}

pub fn rectangle(grid: &mut Grid, a: Point, b: Point, ink: Option<u8>) {
    for corner in [Point::new(a.x, b.y), Point::new(b.x, a.y)] {
        line(grid, a, corner, ink);
        line(grid, b, corner, ink);
    }
}

/// Recolours the pixels that are joined to `start` by their sides and have its colour.
pub fn fill(grid: &mut Grid, start: Point, ink: Option<u8>) {
    let (bounds, old) = (Area::of(grid, Point::default()), start.get(grid));
    let mut waiting = vec![start];
    while let Some(point) = waiting.pop() {
        if old != ink && bounds.contains(point) && point.get(grid) == old {
            point.set(grid, ink);
            let sides = [(1, 0), (-1, 0), (0, 1), (0, -1)];
            waiting.extend(sides.map(|(x, y)| point.moved(Point::new(x, y))));
        }
    }
}

/// Draws the opaque pixels of `art` with its top left at `corner`.
pub fn stamp(grid: &mut Grid, art: &Grid, corner: Point) {
    for point in Area::of(art, Point::default()).points() {
        if let Some(colour) = point.get(art) {
            corner.moved(point).set(grid, Some(colour));
        }
    }
}
