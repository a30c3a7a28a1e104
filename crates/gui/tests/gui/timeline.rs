use dhr_gui::{
    context::{Action, Panel},
    panels::{heat::HeatPanel, timeline::TimelinePanel},
};
use egui::{PointerButton, vec2};
use egui_kittest::kittest::Queryable;

use crate::rig::Rig;

/// The manual's example, which flickers and misses frames.
fn ball<P: Panel + Default>() -> Rig<P> {
    let page = include_str!("../../../../docs/timeline.md");
    let (_, rest) = page.split_once("file=BALL.S\n").unwrap();
    let (source, _) = rest.split_once("```").unwrap();
    let mut rig = Rig::new([1270.0, 360.0]).open(&[("BALL.S", source)]);
    rig.console("run 100 frames");
    rig
}

fn instruction(rig: &Rig<TimelinePanel>) -> String {
    let words = rig
        .view()
        .source
        .as_ref()
        .unwrap()
        .text()
        .split_whitespace();
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_cards_lead_to_the_flicker_and_the_missed_frame() {
    let mut rig = ball::<TimelinePanel>();
    rig.click("Flicker BALL.S:25");
    assert_eq!(instruction(&rig), ":BYTE STA (ROW),Y");
    assert_eq!(rig.view().machine.registers().a, 0);
    assert_eq!(rig.view().calls[0].source.as_ref().unwrap().line(), 8);

    let card = rig.find("DIGITS took").rect.center();
    rig.click_at(card, PointerButton::Primary);
    assert_eq!(instruction(&rig), "JSR DIGITS");
    rig.find("so a frame was missed");
}

#[test]
fn a_call_in_the_chart_and_a_place_in_the_raster_go_to_their_moments() {
    let mut rig = ball::<TimelinePanel>();
    let think = rig
        .painted()
        .into_iter()
        .filter(|it| it.text == "THINK")
        .nth(1);
    rig.click_at(think.unwrap().rect.center(), PointerButton::Primary);
    assert_eq!(instruction(&rig), "JSR THINK");

    // Seventy lines of blanking come first, and nothing happens in the middle of the wait.
    let raster = rig.harness.get_by_label("Raster").rect();
    rig.click_at(
        raster.lerp_inside([0.5, 90.5 / 262.0]),
        PointerButton::Primary,
    );
    assert_eq!(rig.view().machine.beam().line, 20);

    let before = rig.view().machine.cycles();
    rig.click("The frame before");
    assert_eq!(rig.view().machine.beam().line, 192);
    assert!((17_030..2 * 17_030).contains(&(before - rig.view().machine.cycles())));
}

#[test]
fn the_heat_map_names_a_byte_and_shows_it() {
    let mut rig = ball::<HeatPanel>();
    let map = rig.harness.get_by_label("Main").rect();
    let row = map.min + vec2(6.5, 0.5) / 256.0 * map.size();
    rig.click_at(row, PointerButton::Primary);
    assert!(matches!(rig.actions.last(), Some(Action::ShowMemory(at)) if at.offset == 6));
    rig.hover(row + vec2(0.1, 0.0));
    rig.find("main/0006 ROW");
}
