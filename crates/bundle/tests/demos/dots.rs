use std::collections::BTreeSet;

use fastrand::Rng;

use crate::{
    hires::{Screen, assert_reads, assert_same},
    rig::Rig,
    stage::started,
};

fn figure(rig: &Rig) -> Vec<(u8, u8)> {
    let [xs, ys] = ["DOT_X", "DOT_Y"].map(|table| rig.bytes(table, rig.number("DOTS")));
    xs.into_iter().zip(ys).collect()
}

fn flip(screen: &mut Screen, figure: &[(u8, u8)], left: u8, top: u8) {
    for &(x, y) in figure {
        let x = usize::from(left) + usize::from(x);
        screen[usize::from(top + y)][x / 7] ^= 1 << (x % 7);
    }
}

#[test]
fn the_figure_has_dots_in_every_group_and_none_twice() {
    let figure = figure(&started("dots"));
    assert_eq!(
        figure
            .iter()
            .map(|(x, _)| x % 7)
            .collect::<BTreeSet<_>>()
            .len(),
        7
    );
    assert_eq!(figure.iter().collect::<BTreeSet<_>>().len(), figure.len());
}

#[test]
fn both_ways_draw_the_figure_at_every_shift_of_every_byte_and_the_code_is_mended() {
    let (mut rig, rng) = (started("dots"), &mut Rng::with_seed(1));
    let figure = figure(&rig);
    let code = rig.bytes("CODE", figure.len() * 9 + 7 * 2 + 1);
    let mut wanted = rig.scribble(rng);
    for left in 0..=215 {
        for way in ["ROLL", "PLOT_EACH"] {
            let top = rng.u8(..=133);
            rig.set("LEFT", &[left]);
            rig.set("TOP", &[top]);
            rig.call(way, 0);
            flip(&mut wanted, &figure, left, top);
            assert_same(&rig.drawn(), &wanted, &format!("{way} at {left},{top}"));
        }
        assert_eq!(rig.bytes("CODE", code.len()), code);
    }
}

#[test]
fn each_picture_has_four_globes_and_no_trace_of_the_last() {
    let mut rig = started("dots");
    let (figure, xs, ys) = (
        figure(&rig),
        rig.bytes("PATH_X", 256),
        rig.bytes("PATH_Y", 256),
    );
    for tick in 2..260_usize {
        rig.lap("dots");
        let mut screen = rig.screen(rig.shown_page());
        for globe in 0..4 {
            let when = (tick + 256 - 17 * globe) % 256;
            flip(&mut screen, &figure, xs[when] + globe as u8 % 2, ys[when]);
        }
        assert!(
            screen[..168]
                .as_flattened()
                .iter()
                .all(|byte| byte << 1 == 0),
            "picture {tick}"
        );
    }
}

#[test]
fn the_captions_give_the_true_cycles() {
    let mut rig = started("dots");
    rig.set("LEFT", &[108]);
    rig.set("TOP", &[54]);
    let [fast, slow] = ["ROLL", "PLOT_EACH"].map(|way| rig.call(way, 0));
    rig.assert_timings(fast, slow);
    assert_reads(&rig.drawn(), 3, 173, &format!("COMPILED CODE {fast:5}"));
    assert_reads(&rig.drawn(), 3, 183, &format!("PLOT EACH DOT {slow:5}"));
}
