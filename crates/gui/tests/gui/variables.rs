use dhr_gui::panels::variables::VariablesPanel;

use crate::rig::Rig;

#[test]
fn variables_are_listed_and_arrays_open() {
    let program = [("A.bas", "10 NAME$=\"HI\":X=2.5:DIM A%(1,2):A%(1,2)=-7\n")];
    let mut rig = Rig::<VariablesPanel>::new([400.0, 300.0]).open(&program);
    rig.console("run 100000");
    assert_eq!(rig.row("NA$"), "NA$ \"HI\"");
    assert_eq!(rig.row("X"), "X 2.5");
    assert!(!rig.shows("A%(0,1)"));
    rig.click("A%(1,2)");
    assert_eq!(rig.row("A%(0,1)"), "A%(0,1) 0");
}
