//! The techniques in the demos, run on a machine with no ROM and compared with plain models; and the demo disk.

mod clock;
mod disk;
mod dots;
mod game;
mod hires;
#[path = "../library/picture.rs"]
mod picture;
#[expect(dead_code, reason = "the library's tests use the rest")]
#[path = "../library/rig.rs"]
mod rig;
mod scroll;
mod sprites;
mod stage;
mod text;
mod tiles;
mod wave;
