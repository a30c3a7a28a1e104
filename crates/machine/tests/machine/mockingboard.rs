//! The 6522s and the sound chips' registers, against their data sheets.

use dhr_machine::{CardKind, Config, SlotError};

use crate::*;

const FLAGS: u16 = 0xC40D;

fn after_stores(stores: &[(u16, u8)]) -> Machine {
    let mut machine = idle_machine();
    for &(address, value) in stores {
        machine.touch(address, Some(value));
    }
    machine
}

fn word_at(machine: &Machine, cycle: u64, address: u16) -> u16 {
    let machine = at_cycle(machine, cycle);
    u16::from_le_bytes([machine.peek(address), machine.peek(address + 1)])
}

#[test]
fn timer_1_shows_ffff_and_reloads_but_timer_2_counts_on() {
    let machine = after_stores(&[(0xC484, 2), (0xC485, 0), (0xC488, 2), (0xC489, 0)]);
    let counts = |address| [1, 2, 3, 4, 5, 6].map(|cycle| word_at(&machine, cycle, address));
    assert_eq!(counts(0xC484), [2, 1, 0, 0xFFFF, 2, 1]);
    assert_eq!(counts(0xC488), [2, 1, 0, 0xFFFF, 0xFFFE, 0xFFFD]);
    assert_eq!(
        [3, 4].map(|cycle| at_cycle(&machine, cycle).peek(0xC48D)),
        [0, 0x60]
    );
    assert_eq!(word_at(&machine, 4_000_000_001, 0xC4F4), 2);
}

#[test]
fn only_a_free_running_timer_sets_its_flag_again() {
    for (mode, again) in [(0x00, 0x00), (0x40, 0xC0)] {
        let mut machine = at_cycle(
            &after_stores(&[(0xC40B, mode), (0xC40E, 0xC0), (0xC404, 98), (0xC405, 0)]),
            150,
        );
        machine.peek(0xC404);
        assert_eq!(machine.peek(FLAGS), 0xC0, "looking clears nothing");
        machine.touch(0xC404, None);
        assert_eq!(
            [199, 200].map(|cycle| at_cycle(&machine, cycle).peek(FLAGS)),
            [0, again]
        );
    }
}

#[test]
fn timer_1_can_make_a_square_wave_on_pb7_and_timer_2_can_wait_for_pulses() {
    let machine = after_stores(&[
        (0xC40B, 0xE0),
        (0xC404, 8),
        (0xC405, 0),
        (0xC408, 5),
        (0xC409, 0),
    ]);
    assert_eq!(
        [9, 10, 19, 20].map(|cycle| at_cycle(&machine, cycle).peek(0xC400) >> 7),
        [0, 1, 1, 0]
    );
    assert_eq!(word_at(&machine, 500, 0xC408), 5);
}

#[test]
fn reset_keeps_the_latches_and_power_does_not() {
    let mut machine = at_cycle(
        &after_stores(&[(0xC40B, 0x40), (0xC40E, 0xC0), (0xC404, 0x34), (0xC405, 2)]),
        5000,
    );
    machine.reset();
    assert_eq!(
        [0xC406, 0xC407, 0xC40B, FLAGS, 0xC40E].map(|at| machine.peek(at)),
        [0x34, 2, 0, 0, 0x80]
    );
    assert_eq!(machine.slots().interrupt_at(), None);
    machine.power_cycle();
    assert_eq!(machine.peek(0xC407), 0xFF);
}

#[test]
fn a_sound_register_reads_back_only_the_bits_that_it_has() {
    for (register, value) in [(0, 0xAA), (1, 0x0A), (8, 0x0A), (7, 0x2A), (16, 0xFF)] {
        let set_up = [(3, 0xFF), (2, 7), (0, 0), (0, 4)];
        let write = [(1, register), (0, 7), (0, 4), (1, 0xAA), (0, 6), (0, 4)];
        let stores: Vec<_> = set_up
            .into_iter()
            .chain(write)
            .chain([(3, 0), (0, 5)])
            .map(|(port, byte)| (0xC400 + port, byte))
            .collect();
        assert_eq!(
            after_stores(&stores).peek(0xC401),
            value,
            "register {register}"
        );
    }
}

#[test]
fn a_card_answers_only_in_the_slot_that_it_was_given() {
    let mut config = Config::default();
    config.set_slot(4, None).unwrap();
    config.set_slot(5, Some(CardKind::Mockingboard)).unwrap();
    let machine = Machine::with_config(roms(), config);
    assert_eq!(
        [0xC40E, 0xC50E].map(|address| machine.peek(address)),
        [0, 0x80]
    );
}

#[test]
fn a_slot_that_cannot_take_a_card_says_why() {
    let (mouse, disk_ii) = (CardKind::Mouse, CardKind::DiskII);
    for (slot, card, error) in [
        (0, mouse, SlotError::NoSuchSlot(0)),
        (8, mouse, SlotError::NoSuchSlot(8)),
        (3, mouse, SlotError::Hidden),
        (
            6,
            mouse,
            SlotError::Taken {
                slot: 6,
                card: disk_ii,
            },
        ),
        (
            5,
            disk_ii,
            SlotError::WrongSlot {
                slot: 6,
                card: disk_ii,
            },
        ),
    ] {
        let mut config = Config::default();
        assert_eq!(config.set_slot(slot, Some(card)), Err(error));
        assert_eq!(config, Config::default());
    }
}
