use dhr_gui::{panels::memory_map::MemoryMapPanel, projects};
use dhr_projects::PROJECTS;

use crate::rig::Rig;

fn rig() -> Rig<MemoryMapPanel> {
    Rig::new([600.0, 1200.0])
}

#[test]
fn the_map_lists_each_part_and_leads_to_its_line() {
    let source = " ORG $6000\n BRA *\nLEVEL PART AUX,$8000,LATER\n DS 256\n";
    let mut rig = rig().open(&[("GAME.S", source)]);
    assert!(rig.shows("48384 bytes free"));
    assert!(rig.row("LEVEL").contains("$8000-$80FF"));
    rig.click("LEVEL");
    assert_eq!(rig.lines_shown(), ["GAME.S:3"]);
}

#[test]
fn a_new_project_opens_and_has_its_map() {
    let mut rig = rig();
    assert!(!rig.shows("Main memory"));
    let game = PROJECTS.iter().find(|project| project.name == "game");
    let folder = rig.path("orchard");
    rig.call(|_, context| projects::start(game.unwrap(), &folder, context));
    assert!(rig.row("RECORD").contains("$0800-$0801"));

    rig.call(|_, context| projects::start(game.unwrap(), &folder, context));
    assert!(rig.complained_of("is in the way"));
}
