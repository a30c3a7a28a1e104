use fastrand::Rng;

use crate::{
    picture::{Picture, Point},
    rig::Rig,
    stage::{art, started},
};

const SEE_THROUGH: u8 = 0xA;

/// The map and the art as the source has them.
struct Scene {
    top: i32,
    map: Vec<u8>,
    /// Eight rows of the edge tiles, then eight of the solid ones.
    tiles: Vec<Vec<&'static str>>,
    sky: Vec<String>,
}

fn digit(text: &str, place: usize) -> u8 {
    u8::from_str_radix(&text[place..=place], 16).unwrap()
}

impl Scene {
    fn of(rig: &Rig) -> Self {
        let sky = art("tiles", "SKY_LINE")
            .iter()
            .map(|cells| cells.concat())
            .collect();
        Self {
            top: rig.address("TOP").into(),
            map: rig.bytes("MAP", 160),
            tiles: art("tiles", "ROW"),
            sky,
        }
    }

    fn line_of(&self, y: i32) -> Option<usize> {
        usize::try_from(y - self.top)
            .ok()
            .map(|row| row / 2)
            .filter(|&line| line < 64)
    }

    /// After that many steps of the animation; nothing outside the playfield.
    fn colour(&self, (x, y): Point, steps: usize) -> Option<u8> {
        let (x, line) = (x as usize, self.line_of(y)?);
        let tile = |row: usize, number: u8| digit(self.tiles[row][usize::from(number)], x % 7);
        let front = match self.map[line / 8 * 20 + x / 7] {
            b'.' => SEE_THROUGH,
            edge @ b'A'.. => tile(line % 8, edge - b'A'),
            rolling @ b'2'..=b'6' => tile(8 + line.wrapping_sub(steps) % 8, rolling - b'0'),
            still => tile(8 + line % 8, still - b'0'),
        };
        let height = line + steps;
        Some(if front == SEE_THROUGH {
            digit(&self.sky[height % 16], (x + height / 16 % 2 * 14) % 28)
        } else {
            front
        })
    }
}

#[test]
fn both_ways_draw_every_line_and_only_that_line() {
    let mut rig = started("tiles");
    let (scene, noise) = (Scene::of(&rig), Picture::noise(&mut Rng::with_seed(1)));
    for way in ["GO_FAST", "GO_SLOW"] {
        rig.call(way, 0);
        rig.show(&noise);
        for line in 0..64 {
            rig.set("LINE", &[line as u8]);
            rig.call("BLIT_LINE", 0);
            let drawn = |point: Point| {
                scene
                    .colour(point, 0)
                    .filter(|_| scene.line_of(point.1) <= Some(line))
            };
            let wanted = Picture::from_fn(|point| drawn(point).unwrap_or_else(|| noise.get(point)));
            rig.picture()
                .assert_is(&wanted, &format!("{way}, line {line}"));
            assert_eq!(
                usize::from(rig.machine.registers().x),
                32 * (line % 8) + 4 * (line / 8) + 2
            );
        }
    }
}

#[test]
fn the_tiles_roll_and_the_sky_rises_a_line_each_lap() {
    let mut rig = started("tiles");
    let scene = Scene::of(&rig);
    for steps in 1..=33 {
        rig.lap("tiles");
        let picture = rig.picture();
        let wanted = Picture::from_fn(|point| {
            scene
                .colour(point, steps)
                .unwrap_or_else(|| picture.get(point))
        });
        picture.assert_is(&wanted, &format!("lap {steps}"));
    }
}

#[test]
fn the_captions_give_the_true_cycles() {
    let mut rig = started("tiles");
    rig.set("LINE", &[32]);
    let [fast, slow] = ["GO_FAST", "GO_SLOW"].map(|way| {
        rig.call(way, 0);
        rig.call("BLIT_LINE", 0)
    });
    rig.assert_timings(fast, slow);
    assert_eq!(slow - fast, 24 * (29 - 6), "for the line's 24 masked bytes");
}
