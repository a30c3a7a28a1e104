//! Made-up art, and a program with every module that draws it.

use dhr_machine::{Bank, Location};
use dhr_picture::Grid;
use dhr_sprites::{Asset, SpriteOptions};
use fastrand::Rng;

use crate::{
    picture::{Picture, Point},
    rig::Rig,
};

const PROGRAM: &str = " ORG $6000
 PUT DH.CORE
 PUT DH.TEXT
 PUT DH.NUMBER
 PUT DH.SPRITE
 PUT DH.COLLIDE
 PUT DH.TILE
 PUT DH.PAGES
 PUT DH.BACKDROP
 PUT DH.END
";
/// Free in both banks up to the backdrop at $A200. It is odd, so that no test relies on alignment.
pub const ROOM: u16 = 0x84F3;

pub fn rig() -> Rig {
    let mut rig = Rig::initialised(PROGRAM);
    assert!(rig.address("DH_END") <= ROOM);
    rig.allow(Bank::Aux, (0x0200..0x2000).chain(0xA200..0xC000));
    rig
}

/// Puts an asset where the library can use it, and its address in `pointer`.
pub fn load(rig: &mut Rig, pointer: &str, address: u16, asset: &Asset) {
    rig.store(address, &asset.bytes);
    if asset.in_both_banks {
        for (at, &byte) in (address..).zip(&asset.bytes) {
            rig.machine.poke_at(Location::new(Bank::Aux, at), byte);
        }
    }
    rig.set(pointer, &address.to_le_bytes());
}

pub fn sprite(image: &Grid, compiled: bool) -> Asset {
    let options = SpriteOptions {
        compiled,
        ..SpriteOptions::default()
    };
    dhr_sprites::sprite(image, options).unwrap()
}

/// Random colours, with this share of the pixels solid.
pub fn speckled(width: usize, height: usize, solid: f64, rng: &mut Rng) -> Grid {
    Grid::from_fn(width, height, |_, _| {
        (rng.f64() < solid).then(|| rng.u8(..16))
    })
}

pub fn oval(width: usize, height: usize, rng: &mut Rng) -> Grid {
    let from_middle = |at: usize, size: usize| (2 * at + 1) as f64 / size as f64 - 1.0;
    Grid::from_fn(width, height, |x, y| {
        (from_middle(x, width).hypot(from_middle(y, height)) <= 1.0).then(|| rng.u8(..16))
    })
}

pub fn paint(picture: &mut Picture, (left, top): Point, image: &Grid) {
    for (y, row) in (top..).zip(image.rows()) {
        for (x, pixel) in (left..).zip(row) {
            if let Some(colour) = *pixel {
                picture.plot((x, y), colour);
            }
        }
    }
}

/// Calls a routine that takes `DH_X0` and `DH_Y0`, and gives its cycles.
pub fn call_at(rig: &mut Rig, routine: &str, (x, y): Point, a: u8) -> u64 {
    rig.set("DH_X0", &[x as u8, y as u8]);
    rig.call(routine, a)
}
