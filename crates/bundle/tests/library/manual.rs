//! The manual's example is run here, and its cycle counts are measured.

use std::{env, fs};

use dhr_machine::{Bank, Registers};
use fastrand::Rng;

use crate::{
    lines::choices,
    picture::Picture,
    rig::{DATA, Rig, any_corners},
};

const MANUAL: &str = include_str!("../../../../docs/library.md");

fn range(rig: &mut Rig, routine: &str) -> String {
    let points = (0..140).flat_map(|x| (0..192).step_by(13).map(move |y| (x, y)));
    let cycles: Vec<_> = points
        .map(|(x, y)| {
            rig.call_with(
                routine,
                Registers {
                    x,
                    y,
                    ..Registers::default()
                },
            )
        })
        .collect();
    format!(
        "{} to {}",
        cycles.iter().min().unwrap(),
        cycles.iter().max().unwrap()
    )
}

fn each(cycles: u64, count: usize, unit: &str) -> String {
    format!("{:.1} a {unit}", cycles as f64 / count as f64)
}

fn measurements() -> Vec<(&'static str, String)> {
    let (rig, rng) = (&mut Rig::library(), &mut Rng::with_seed(6));
    let sweep = (0..139)
        .map(|y| rig.call("DH_COLOUR", y) + rig.shape("DH_LINE", [0, 0, 139, y]))
        .sum();
    let lines: Vec<_> = (0..600).map(|_| any_corners(rng)).collect();
    let any = lines.iter().map(|&ends| rig.shape("DH_LINE", ends)).sum();
    let pixels = lines.iter().flat_map(|&ends| choices(ends)).count();
    let mut rows = vec![
        (
            "`DH_INIT`, the whole library",
            rig.call("DH_INIT", 0).to_string(),
        ),
        ("`DH_COLOUR`", rig.call("DH_COLOUR", 6).to_string()),
        ("`DH_PLOT`", range(rig, "DH_PLOT")),
        ("`DH_READ`", range(rig, "DH_READ")),
        (
            "`DH_LINE`, the article's sweep, with `DH_COLOUR`",
            each(sweep, 139 * 140, "pixel"),
        ),
        ("`DH_LINE`, 600 random lines", each(any, pixels, "pixel")),
        (
            "`DH_LINE`, 4 pixels",
            rig.shape("DH_LINE", [7, 0, 10, 2]).to_string(),
        ),
        (
            "`DH_LINE`, with an end off the screen",
            each(rig.shape("DH_LINE", [0, 0, 140, 90]), 141, "pixel"),
        ),
        ("`DH_CLEAR`", rig.call("DH_CLEAR", 0).to_string()),
        (
            "`DH_RECT`, 126 by 100",
            each(rig.shape("DH_RECT", [3, 0, 128, 99]), 72 * 100, "byte"),
        ),
        (
            "`DH_RECT`, 126 by 8",
            each(rig.shape("DH_RECT", [3, 0, 128, 7]), 72 * 8, "byte"),
        ),
        (
            "`DH_RECT`, 126 by 4",
            each(rig.shape("DH_RECT", [3, 0, 128, 3]), 72 * 4, "byte"),
        ),
        (
            "`DH_RECT`, 126 by 2",
            each(rig.shape("DH_RECT", [3, 0, 128, 1]), 72 * 2, "byte"),
        ),
        (
            "`DH_RECT`, 126 by 1",
            each(rig.shape("DH_RECT", [3, 0, 128, 0]), 72, "byte"),
        ),
        (
            "`DH_RECT`, 14 by 16",
            rig.shape("DH_RECT", [3, 0, 16, 15]).to_string(),
        ),
    ];
    rig.set("DH_X0", &[70, 96]);
    rows.push((
        "`DH_CIRCLE`, radius 50",
        rig.call("DH_CIRCLE", 50).to_string(),
    ));
    rig.set("DH_X0", &[0, 0]);
    rows.push((
        "`DH_CHAR`, A to Z",
        each(
            (b'A'..=b'Z').map(|code| rig.call("DH_CHAR", code)).sum(),
            26,
            "letter",
        ),
    ));

    rig.set("DH_X0", &[0, 0, 0, 191]);
    rows.push((
        "`DH_SCROLL_UP`, the screen by 1",
        rig.call("DH_SCROLL_UP", 1).to_string(),
    ));
    rows.push((
        "`DH_SCROLL_LEFT`, the screen by 1",
        rig.call("DH_SCROLL_LEFT", 1).to_string(),
    ));

    rig.store(DATA, &[11, 16]);
    rig.allow(Bank::Main, 0xA000..0xC000);
    rig.set("DH_DATA", &[DATA, 0xA000].map(u16::to_le_bytes).concat());
    rows.push((
        "`DH_PREPARE`, 11 by 16",
        rig.call("DH_PREPARE", 16).to_string(),
    ));
    rig.set("DH_DATA", &0xA000_u16.to_le_bytes());
    rows.push((
        "`DH_SPRITE`, 11 by 16",
        rig.call("DH_SPRITE", 0).to_string(),
    ));
    rows
}

/// The mean cycles of a routine that takes `DH_X0` to `DH_Y1`.
fn mean(rig: &mut Rig, routine: &str, mut corners: impl FnMut() -> [u8; 4]) -> String {
    let cycles: u64 = (0..200).map(|_| rig.shape(routine, corners())).sum();
    (cycles / 200).to_string()
}

fn unpacking(rig: &mut Rig, bytes: &[u8]) -> String {
    rig.store(DATA, &dhr_kit::pack(bytes).unwrap());
    rig.allow(Bank::Main, 0xA000..0xC000);
    rig.set("DH_DATA", &[DATA, 0xA000].map(u16::to_le_bytes).concat());
    each(rig.call("DH_UNPACK", 0), bytes.len(), "byte")
}

/// Cases that are drawn at random, and the modules that DH.LIB leaves out.
fn kit_measurements() -> Vec<(&'static str, String)> {
    let (rig, rng) = (&mut Rig::kit(), &mut Rng::with_seed(40));
    let mut small = || {
        let (x, y) = (rng.u8(8..132), rng.u8(8..184));
        [x, y, rng.u8(x - 7..=x + 7), rng.u8(y - 7..=y + 7)]
    };
    let mut rows = vec![
        (
            "`DH_LINE`, random, up to 8 pixels",
            mean(rig, "DH_LINE", &mut small),
        ),
        (
            "`DH_RECT`, random, up to 8 by 8",
            mean(rig, "DH_RECT", &mut small),
        ),
    ];
    let mut add = |what, cycles: &dyn ToString| rows.push((what, cycles.to_string()));
    let any_bytes = || rng.u32(..).to_le_bytes();
    add(
        "`DH_LINE`, random, on or off the screen",
        &mean(rig, "DH_LINE", any_bytes),
    );
    rig.call("DH_CLEAR", 0);
    rig.call("DH_COLOUR", 2);
    rig.set("DH_X2", &[54, 68]);
    add(
        "`DH_TRIANGLE`, 9 by 9",
        &rig.shape("DH_TRIANGLE", [50, 60, 58, 63]),
    );
    rig.set("DH_X2", &[40, 170]);
    add(
        "`DH_TRIANGLE`, 121 by 151",
        &rig.shape("DH_TRIANGLE", [10, 20, 130, 70]),
    );
    rig.call("DH_COLOUR", 3);
    add(
        "`DH_FLOOD`, that triangle",
        &rig.shape("DH_FLOOD", [50, 80, 0, 0]),
    );
    rig.call("DH_CLEAR", 0);
    rig.call("DH_COLOUR", 4);
    add(
        "`DH_FLOOD`, the screen",
        &rig.shape("DH_FLOOD", [50, 80, 0, 0]),
    );
    add("`DH_UNPACK`, zeros", &unpacking(rig, &[0; 0x2000]));
    let text = include_bytes!("../../../../LICENSE");
    add("`DH_UNPACK`, English text", &unpacking(rig, text));
    add("`DH_RANDOM`", &rig.call("DH_RANDOM", 0));
    add(
        "`DH_CONTROLS`, with no joystick",
        &rig.call("DH_CONTROLS", 0),
    );
    add("`DH_JOYSTICK`, at its centre", &rig.call("DH_JOYSTICK", 0));
    rows
}

/// Puts commas into each whole number of four digits or more.
fn with_commas(text: &str) -> String {
    let grouped = text.split_inclusive([' ', '.']).map(|word| {
        let mut word = word.to_owned();
        let digits = word.chars().take_while(char::is_ascii_digit).count();
        (1..digits)
            .rev()
            .skip(2)
            .step_by(3)
            .for_each(|at| word.insert(at, ','));
        word
    });
    grouped.collect()
}

/// With `DHR_REBUILD` set, this writes the table.
#[test]
fn the_manual_gives_the_measured_cycles() {
    const HEADING: &str = "| Call | Cycles |\n|---|---|\n";
    let mut rows = [measurements(), kit_measurements()].concat();
    let routine = |what: &'static str| what.split(',').next();
    let order: Vec<_> = rows.iter().map(|&(what, _)| routine(what)).collect();
    rows.sort_by_key(|&(what, _)| order.iter().position(|&first| first == routine(what)));
    let lines = rows
        .iter()
        .map(|(what, cycles)| format!("| {what} | {} |", with_commas(cycles)));
    let table = lines.collect::<Vec<_>>().join("\n");

    let (before, rest) = MANUAL.split_once(HEADING).unwrap();
    let (printed, after) = rest.split_once("\n\n").unwrap();
    if env::var_os("DHR_REBUILD").is_some() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/library.md");
        return fs::write(path, format!("{before}{HEADING}{table}\n\n{after}")).unwrap();
    }
    let remedy = "DHR_REBUILD=1 cargo test -p dhr-bundle --test library manual";
    assert!(printed == table, "run {remedy}, to get:\n{table}");
}

#[test]
fn the_manuals_example_draws_a_yellow_diagonal_on_dark_blue() {
    let example = MANUAL
        .split("```")
        .nth(1)
        .unwrap()
        .replacen("text", "", 1)
        .replace("         JSR  DH_INIT", "START JSR DH_INIT");
    let mut rig = Rig::initialised(&example);
    rig.call("START", 0);
    let mut wanted = Picture::from_fn(|_| 8);
    choices([0, 0, 139, 191]).for_each(|[point, _]| wanted.plot(point, 7));
    rig.picture().assert_is(&wanted, "the example");
}
