use dhr_machine::{Frame, Scanner, Switch::*, Timing};
use dhr_opcodes::{Mnemonic::*, Mode::*};

use crate::*;

/// Which columns of line 8 are lit when `line`, a four-cycle store, makes its access at a column of that line.
fn lit_columns(switches: &[Switch], lit: u16, line: Line, column: u64) -> Vec<usize> {
    let mut machine = machine(&[line, (Jmp, Absolute, ORIGIN + 3)]);
    show(&mut machine, switches);
    poke(&mut machine, Bank::Main, lit, &[0x7F; 40]);
    let mut machine = at_cycle(&machine, 8 * 65 + 25 + column - 3);
    let mut scanner = Scanner::new(&machine);
    machine.run(Timing::Ntsc.cycles_per_frame(), &mut (), Some(&mut scanner));
    let cells = scanner.frame().row(8).dots(machine.roms());
    (0..40).filter(|&column| cells[column] != 0).collect()
}

#[test]
fn page2_and_hires_in_mid_line_act_from_the_next_column() {
    assert_eq!(
        lit_columns(&[Hires], 0x2080, (Sta, Absolute, 0xC055), 10),
        (0..=10).collect::<Vec<_>>()
    );
    assert_eq!(
        lit_columns(&[], 0x480, (Sta, Absolute, 0xC057), 10),
        (0..=10).collect::<Vec<_>>()
    );
}

#[test]
fn text_in_mid_line_acts_a_column_later() {
    let mut machine = machine(&[(Sta, Absolute, 0xC051), (Jmp, Absolute, ORIGIN + 3)]);
    show(&mut machine, &[]);
    let mut machine = at_cycle(&machine, 8 * 65 + 25 + 10 - 3);
    let mut scanner = Scanner::new(&machine);
    // The first run ends between the store and its effect.
    for until in [machine.cycles() + 1, Timing::Ntsc.cycles_per_frame()] {
        machine.run(until, &mut (), Some(&mut scanner));
    }
    let cells = scanner.frame().row(8).dots(machine.roms());
    assert_eq!(cells.iter().position(|cell| cell >> 15 == 1), Some(12));
}

#[test]
fn a_store_shows_only_if_it_comes_before_the_beam() {
    for (switches, row) in [
        (&[Hires][..], 0x2080),
        (&[Hires, Page2], 0x4080),
        (&[], 0x480),
    ] {
        assert!(!lit_columns(switches, row, (Stz, Absolute, row + 10), 9).contains(&10));
        assert!(lit_columns(switches, row, (Stz, Absolute, row + 10), 10).contains(&10));
    }
}

#[test]
fn a_frame_later_the_screen_is_memory_as_it_stands() {
    let mut machine = idle_machine();
    let mut scanner = Scanner::new(&machine);
    show(&mut machine, &[Hires, Dhires, Col80, Mixed, AltCharSet]);
    poke(&mut machine, Bank::Aux, 0x2000, &[0x55; 0x2000]);
    machine.run(1000, &mut (), Some(&mut scanner));
    assert!(*scanner.frame() != Frame::still(&machine, machine.display()));
    machine.restart_counts();
    machine.run(Timing::Ntsc.cycles_per_frame(), &mut (), Some(&mut scanner));
    assert!(*scanner.frame() == Frame::still(&machine, machine.display()));
}
