//! The built-in 65C02 modules, run on a machine with no ROM and compared with plain models.

mod art;
mod backdrop;
mod cards;
mod circles;
mod converted;
mod demos;
mod input;
mod lines;
mod manual;
mod modules;
mod pages;
mod picture;
mod pixels;
mod random;
mod rectangles;
mod rig;
mod scrolling;
mod shapes;
mod sound;
mod sprite_cycles;
mod sprites;
mod teaching;
mod text;
mod tiles;
mod unpacking;
