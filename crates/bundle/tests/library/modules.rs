use dhr_machine::{Mode, Page, Switch};
use fastrand::Rng;

use crate::rig::{Canvas, Rig, assemble};

fn program(origin: u16, modules: &[&str]) -> String {
    let puts: Vec<_> = modules
        .iter()
        .map(|module| format!(" PUT DH.{module}\n"))
        .collect();
    format!(" XC\n ORG {origin}\n{}", puts.concat())
}

#[test]
fn the_whole_library_fits_in_12_k_at_any_address() {
    for origin in [0x6000, 0x6001, 0x6080, 0x60FF] {
        assert!(
            assemble(&program(origin, &["LIB"]))
                .unwrap()
                .program
                .bytes
                .len()
                <= 12 * 1024
        );
    }
}

#[test]
fn init_shows_double_hi_res_whatever_was_shown() {
    let mut rig = Rig::library();
    for (switch, on) in [
        (Switch::Store80, true),
        (Switch::Page2, true),
        (Switch::Text, true),
        (Switch::Mixed, true),
    ] {
        rig.machine.set_switch(switch, on);
    }
    rig.call("DH_INIT", 0);
    let display = rig.machine.display();
    assert_eq!(
        (display.mode, display.page, display.mixed),
        (Mode::DoubleHiRes, Page::One, false)
    );
    assert!(!rig.machine.switches().get(Switch::Store80));
}

#[test]
fn a_module_draws_the_same_alone_and_at_another_address() {
    let rng = &mut Rng::with_seed(15);
    let whole = Canvas::new(Rig::library(), rng);
    for (module, routine) in [
        ("LINE", "DH_LINE"),
        ("RECT", "DH_RECT"),
        ("CIRCLE", "DH_CIRCLE"),
        ("TEXT", "DH_CHAR"),
    ] {
        let alone = Canvas::new(
            Rig::initialised(&program(0x0803, &["CORE", module, "END"])),
            rng,
        );
        let draw = |rig: &mut Rig| {
            rig.set("DH_X0", &[50, 80, 130, 120]);
            rig.call(routine, b'A')
        };
        assert_eq!(alone.drawn_by(draw), whole.drawn_by(draw), "{module}");
    }
}

#[test]
fn the_other_modules_need_only_what_they_say() {
    for modules in [
        &["CORE", "SPRITE", "END"][..],
        &["CORE", "PAGES", "END"],
        &["CORE", "RECT", "SCROLL", "END"],
    ] {
        assert!(assemble(&program(0x6000, modules)).is_ok(), "{modules:?}");
    }
}

#[test]
fn a_module_that_init_would_not_copy_is_refused() {
    assert!(assemble(&program(0x6000, &["CORE", "END", "LINE"])).is_err());
    assert!(assemble(&program(0x6000, &["LINE", "CORE", "END"])).is_err());
    assert!(assemble(&program(0x6000, &["CORE", "LINE"])).is_err());
}

#[test]
fn a_library_that_would_draw_on_itself_is_refused() {
    for origin in [0x1000, 0x2000, 0x4000, 0x5FFF, 0xB000] {
        assert!(
            assemble(&program(origin, &["LIB"])).is_err(),
            "{origin:04X}"
        );
    }
    assert!(assemble(&program(0x4000, &["CORE", "LINE", "END"])).is_ok());
}
