use dhr_session::{Command, console::complete};
use proptest::prelude::*;

use crate::rig::{Rig, seeded};

#[test]
fn mistakes_are_named() {
    let cases = [
        ("stpe", "'stpe' is not a command"),
        ("step x", "'x' is not a decimal number"),
        ("step 1 2", "'2' was not expected"),
        ("poke 300 100", "'100' is not a byte"),
        ("poke FFFF 1 2", "would pass $FFFF"),
        ("peek 400.300", "ends before it starts"),
        ("peek side/300", "'side' is not a bank"),
        ("peek 10000", "past $FFFF"),
        ("pixel 140 0", "X goes from 0 to 139"),
        ("until NOWHERE", "'NOWHERE' is neither"),
        ("delete 7", "no breakpoint 7"),
        ("set q=1", "does not set a register"),
        ("screenshot x.png sepia", "'sepia' was not expected"),
        ("type é", "has no 'é'"),
        ("300:A9 0O", "column 8"),
    ];
    for (line, message) in cases {
        let text = Rig::new().text(line);
        assert!(text.contains(message), "{line}: {text}");
    }
}

#[test]
fn call_minus_151_is_monitor_input() {
    let mut rig = Rig::new();
    assert_eq!(
        rig.ask("switch RAMRD on | CALL -151 | switches")["switches"]["RAMRD"],
        false
    );
    assert_eq!(rig.debugger().machine().cycles(), 0);
}

#[test]
fn monitor_commands_work_across_lines() {
    let mut rig = Rig::new();
    rig.ask("300:AD 30 | :C0 60 | 304<300.303M | 309:01 | 30A<309.30BM");
    assert_eq!(rig.bytes("300.30C"), "AD30C060AD30C0600001010101");
    assert!(
        rig.text("300L")
            .starts_with("0300- AD 30 C0               LDA SPKR\n0303- 60                     RTS"),
        "{}",
        rig.text("300L")
    );
    assert_eq!(rig.text("304<300.304V"), "0304-AD (00)");
}

#[test]
fn typed_text_keeps_its_spaces_semicolons_and_escapes() {
    let mut rig =
        Rig::with_source("WAIT LDA $C000\n BPL WAIT\n STA $C010\n STA $300,X\n INX\n BRA WAIT");
    rig.ask(r"type a ;\r\e\x01\\ | run 1000 ; a comment");
    assert_eq!(rig.bytes("300.307"), "E1A0BB8D9B81DC00");
}

#[test]
fn file_names_may_have_spaces() {
    let mut rig = Rig::new();
    rig.ask("poke 300 12 34 | save 300.301 @my file.bin | load \"@my file.bin\" aux/400");
    assert_eq!(rig.bytes("aux/400.401"), "1234");
}

#[test]
fn commands_and_labels_are_completed() {
    let rig = Rig::with_source("PLOT NOP\nPLAY RTS");
    assert_eq!(
        complete("sw", rig.debugger().symbols()),
        (0, vec!["switch".into(), "switches".into()])
    );
    assert_eq!(
        complete("peek aux/pl", rig.debugger().symbols()),
        (9, vec!["PLAY".into(), "PLOT".into()])
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_line_that_is_refused_changes_nothing(
        line in r"(set|peek|poke|break 300 if|watch|who|pixel|lap|joystick|type|)( (aux/|\$|pc=|\[|\(|)[0-9A-Gxé.:+&=\]-]{0,5}){0,4}",
    ) {
        let mut rig = Rig::new();
        let before = rig.debugger().machine().clone();
        if rig.finish(Command::Line(line)).is_err() {
            prop_assert!(*rig.debugger().machine() == before);
        }
    }
}
