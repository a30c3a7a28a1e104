use dhr_gui::panels::disassembly::DisassemblyPanel;
use egui::{Event, Modifiers, MouseWheelUnit, PointerButton, vec2};

use crate::rig::{FILL, Rig};

fn rig() -> Rig<DisassemblyPanel> {
    Rig::<DisassemblyPanel>::new([520.0, 400.0]).open(&FILL)
}

#[test]
fn rows_have_labels_switch_names_cycles_and_effective_addresses() {
    let mut rig = rig();
    rig.console("until 6012");
    assert_eq!(rig.row("JSR"), "6006 20 10 60 AGAIN JSR STORE 6 → 6010");
    assert_eq!(
        rig.row("8D 55 C0"),
        "600C 8D 55 C0 STA PAGE2ON 4 C055 PAGE2ON"
    );
    assert_eq!(
        rig.row("91 06"),
        "6012 91 06 STA (POINTER),Y 6 main/2002=00"
    );
    assert_eq!(rig.row("TABLE"), "6015 TABLE DFB $A9");
}

#[test]
fn a_branch_at_the_pc_says_whether_it_will_be_taken() {
    let mut rig = rig();
    rig.console("until 600A");
    assert!(rig.row("BPL").ends_with("→ 6006 taken"));
    rig.console("until 600A 2");
    assert!(rig.row("BPL").ends_with("not taken"));
}

#[test]
fn it_goes_where_it_is_told_and_comes_back_to_the_pc_at_the_next_step() {
    let mut rig = rig();
    rig.enter("Go to code", "9000");
    assert!(rig.has_widget("Instruction at $9000") && !rig.shows("START"));
    rig.console("step");
    assert!(rig.has_widget("Instruction at $6002"));
}

#[test]
fn the_pc_has_a_row_even_inside_another_instruction() {
    let mut rig = rig();
    rig.console("set pc=6007");
    assert_eq!(rig.row("$6069"), "6007 10 60 BPL $6069 2-3 → 6069 taken");
}

#[test]
fn scrolling_back_keeps_in_step_with_the_code() {
    let mut rig = rig();
    rig.console(&format!("poke 7000 {}", "AD A9 A9 ".repeat(40)));
    rig.console("set pc=7060");
    rig.hover(rig.widget("Instruction at $7060"));
    rig.event(Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, 160.0),
        modifiers: Modifiers::NONE,
    });
    assert!(rig.has_widget("Instruction at $7039") && !rig.shows("#$"));
}

#[test]
fn the_margin_and_the_menu_control_the_run() {
    let mut rig = rig();
    rig.click("Breakpoint at $6009");
    rig.console("run");
    assert_eq!(rig.view().machine.registers().pc, 0x6009);
    rig.click("Breakpoint at $6009");
    rig.click_at(rig.widget("Instruction at $600C"), PointerButton::Secondary);
    rig.click("Run to here");
    assert_eq!(rig.view().machine.registers().pc, 0x600C);
}

#[test]
fn the_list_finds_the_instructions_again_when_other_code_is_loaded_under_it() {
    let mut rig = rig();
    rig.console(&format!("poke 7000 {}", "EA ".repeat(90)));
    rig.enter("Go to code", "7020");
    rig.console(&format!("poke 7000 {}", "8D 55 C0 B1 06 ".repeat(18)));
    assert!(rig.has_widget("Instruction at $701E") && !rig.shows("EOR") && !rig.shows("CPY"));
}

#[test]
fn a_branch_target_has_a_row_even_after_data() {
    let mut rig = rig();
    rig.console("poke 7000 80 01 AD B1 06 60");
    rig.console("set pc=7000");
    assert!(rig.row("B1 06").starts_with("7003 B1 06 LDA"));
}

#[test]
fn a_cards_register_is_not_named_as_the_language_card() {
    let mut rig = rig();
    rig.console("poke 7000 EA BD 8C C0");
    rig.console("set pc=7000");
    assert_eq!(rig.row("BD 8C C0"), "7001 BD 8C C0 LDA $C08C,X 4-5");
}

#[test]
fn lines_are_assembled_one_after_another_from_the_selected_row() {
    let mut rig = rig();
    rig.click("Instruction at $6002");
    rig.enter("Assemble a line", "STZ POINTER");
    rig.type_text("LDY #NOTHING");
    rig.press(Modifiers::NONE, egui::Key::Enter);
    assert!(rig.shows("unknown label NOTHING"));
    rig.enter("Assemble a line", "LDY #7");
    let bytes = [0x6002, 0x6003, 0x6004, 0x6005].map(|at| rig.view().machine.peek(at));
    assert_eq!(bytes, [0x64, 0x06, 0xA0, 0x07]);
    rig.console("set pc=300");
    assert!(rig.shows("Assemble at $0300"));
}
