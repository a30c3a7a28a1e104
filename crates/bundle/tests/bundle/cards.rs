//! The mouse, the clock and SmartPort, through their firmware.

use dhr_bundle::READY;
use dhr_disk::{Disk, Drive};
use dhr_machine::{CardKind, Config, Machine, MouseInput, Switch, Timing};

use crate::rig::Rig;

const SET: u16 = 0x12;
const SERVE: u16 = 0x13;
const READ: u16 = 0x14;
const CLEAR: u16 = 0x15;
const POSITION: u16 = 0x16;
const CLAMP: u16 = 0x17;
const HOME: u16 = 0x18;
const INITIALISE: u16 = 0x19;
const GET_CLAMP: u16 = 0x1A;

const GETLN1: u16 = 0xFD6F;
const COUT: u16 = 0xFDED;

/// With one card, in slot 5, and interrupts masked.
fn with_card(card: CardKind) -> Rig {
    let mut config = Config {
        date: "2028-02-28T23:59:58".parse().unwrap(),
        ..Config::default()
    };
    config.set_slot(2, None).unwrap();
    config.set_slot(5, Some(card)).unwrap();
    let mut rig = Rig::powered_on();
    *rig = Machine::with_config(dhr_bundle::built_in_roms(), config);
    rig.run_to(READY);
    rig.edit(|registers| registers.p |= 4);
    rig
}

fn has_failed(rig: &Rig) -> bool {
    rig.registers().p & 1 == 1
}

/// Gives whether the call succeeded.
fn mouse(rig: &mut Rig, call: u16, a: u8) -> bool {
    let entry = 0xC500 + u16::from(rig.peek(0xC500 + call));
    rig.call(entry, [a, 0xC5, 0x50]);
    !has_failed(rig)
}

fn mouse_in_mode(mode: u8) -> Rig {
    let mut rig = with_card(CardKind::Mouse);
    assert!(mouse(&mut rig, INITIALISE, 0) && mouse(&mut rig, SET, mode));
    rig
}

fn set_holes(rig: &mut Rig, slot: u16, words: [i16; 2]) {
    for (address, word) in [0x478, 0x4F8].into_iter().zip(words) {
        let [low, high] = word.to_le_bytes();
        rig.poke(address + slot, &[low]);
        rig.poke(address + 0x100 + slot, &[high]);
    }
}

fn position_after(rig: &mut Rig, input: MouseInput) -> [i16; 2] {
    rig.use_mouse(input);
    mouse(rig, READ, 0);
    [0x47D, 0x4FD].map(|at| i16::from_le_bytes([rig.peek(at), rig.peek(at + 0x100)]))
}

fn by(dx: i16, dy: i16) -> MouseInput {
    MouseInput::Move { dx, dy }
}

fn wait_frames(rig: &mut Rig, frames: u64) {
    rig.poke(0x300, &[0x80, 0xFE]);
    rig.edit(|registers| registers.pc = 0x300);
    let until = rig.cycles() + frames * Timing::Ntsc.cycles_per_frame();
    Machine::run(rig, until, &mut (), None);
}

fn input_line(rig: &Rig, length: u8) -> String {
    (0..u16::from(length))
        .map(|at| char::from(rig.peek(0x200 + at) & 0x7F))
        .collect()
}

#[test]
fn the_mouse_has_its_id_bytes_and_moves_only_while_it_is_on() {
    let mut rig = mouse_in_mode(0);
    assert_eq!(
        [5, 7, 0xB, 0xC, 0xFB].map(|at| rig.peek(0xC500 + at)),
        [0x38, 0x18, 1, 0x20, 0xD6]
    );
    assert_eq!(position_after(&mut rig, by(5, 5)), [0, 0]);
    assert!(!mouse(&mut rig, SET, 0x11) && mouse(&mut rig, SET, 1));
    assert_eq!(position_after(&mut rig, by(2000, 300)), [1023, 300]);
}

#[test]
fn the_mouse_works_with_the_language_card_in_and_keeps_the_zero_page() {
    let mut rig = mouse_in_mode(1);
    rig.poke(0, &[0x5A]);
    rig.set_switch(Switch::LcRead, true);
    assert_eq!(position_after(&mut rig, by(7, 9)), [7, 9]);
    assert_eq!(rig.peek(0), 0x5A);
}

#[test]
fn clamps_may_be_negative_and_can_be_read_back() {
    let mut rig = mouse_in_mode(1);
    set_holes(&mut rig, 0, [-20, 0x123]);
    mouse(&mut rig, CLAMP, 0);
    set_holes(&mut rig, 0, [50, 60]);
    mouse(&mut rig, CLAMP, 1);
    assert_eq!(position_after(&mut rig, by(-100, 0)), [-20, 50]);
    assert_eq!(
        position_after(&mut rig, by(i16::MAX, i16::MAX)),
        [0x123, 60]
    );
    mouse(&mut rig, HOME, 0);
    assert_eq!(position_after(&mut rig, by(1, 1)), [-19, 51]);
    set_holes(&mut rig, 5, [100, 55]);
    mouse(&mut rig, POSITION, 0);
    assert_eq!(position_after(&mut rig, by(1, 1)), [101, 56]);
    let clamps = [0x4E, 0x4D, 0x4C, 0x4B, 0x4A, 0x49, 0x48, 0x47].map(|address| {
        set_holes(&mut rig, 0, [address, 0]);
        mouse(&mut rig, GET_CLAMP, 0);
        rig.peek(0x478)
    });
    assert_eq!(clamps, [60, 0x23, 0, 1, 50, 0xEC, 0, 0xFF]);
}

#[test]
fn the_pointer_is_followed_by_position_unless_the_program_measures_movement() {
    let point = |dot, line| MouseInput::Point { dot, line };
    let mut rig = mouse_in_mode(1);
    for (axis, maximum) in [(0, 279), (1, 191)] {
        set_holes(&mut rig, 0, [0, maximum]);
        mouse(&mut rig, CLAMP, axis);
    }
    assert_eq!(position_after(&mut rig, point(559, 191)), [279, 191]);
    assert_eq!(position_after(&mut rig, point(101, 70)), [50, 70]);
    mouse(&mut rig, CLEAR, 0);
    assert_eq!(position_after(&mut rig, point(104, 72)), [3, 2]);
}

#[test]
fn a_click_between_two_reads_is_not_lost() {
    let mut rig = mouse_in_mode(1);
    for down in [true, false] {
        rig.use_mouse(MouseInput::Button { down });
    }
    let statuses = [by(1, 0), by(0, 0), by(0, 0)].map(|input| {
        position_after(&mut rig, input);
        rig.peek(0x77D)
    });
    assert_eq!(statuses, [0xA0, 0x40, 0]);
}

#[test]
fn an_interrupt_waits_for_blanking_and_serving_it_gives_the_causes() {
    for (mode, causes) in [
        (0x01, 0),
        (0x03, 2),
        (0x05, 4),
        (0x08, 8),
        (0x0F, 0xE),
        (0x06, 0),
    ] {
        let mut rig = mouse_in_mode(mode);
        rig.use_mouse(by(1, 1));
        rig.use_mouse(MouseInput::Button { down: true });
        let blanking = Timing::Ntsc.next_blanking(rig.device_time());
        assert_eq!(
            rig.slots().interrupt_at(),
            (causes != 0).then_some(blanking),
            "mode {mode}"
        );
        wait_frames(&mut rig, 1);
        assert_eq!(
            (mouse(&mut rig, SERVE, 0), rig.peek(0x77D)),
            (causes != 0, causes),
            "mode {mode}"
        );
        assert!(!mouse(&mut rig, SERVE, 0));
    }
}

#[test]
fn the_mouse_answers_pr_and_in() {
    let mut rig = with_card(CardKind::Mouse);
    rig.poke(0x36, &[0, 0xC5, 0, 0xC5]);
    assert_eq!(rig.call(COUT, [0x81, 2, 3]), [0x81, 2, 3]);
    rig.use_mouse(by(345, 67));
    rig.use_mouse(MouseInput::Button { down: true });
    let [_, length, _] = rig.call(GETLN1, [0; 3]);
    assert_eq!(input_line(&rig, length), "+0345,+0067,+2");
}

#[test]
fn the_clock_runs_in_emulated_time_into_a_leap_day() {
    let mut rig = with_card(CardKind::Clock);
    assert_eq!(
        [0, 2, 4, 6].map(|at| rig.peek(0xC500 + at)),
        [0x08, 0x28, 0x58, 0x70]
    );
    rig.call(0xC50B, [b'#' | 0x80, 0, 0]);
    rig.call(0xC508, [0; 3]);
    assert_eq!(input_line(&rig, 18), "02,01,28,23,59,58\r");
    wait_frames(&mut rig, 180);
    rig.poke(0x38, &[0, 0xC5]);
    let [_, length, _] = rig.call(GETLN1, [0; 3]);
    assert_eq!(input_line(&rig, length), "02,02,29,00,00,01");
}

/// An 800K disk in drive 1, each of whose blocks is filled with the low byte of its number.
fn with_800k_disk() -> Rig {
    let image: Vec<u8> = (0..1600 * 512).map(|at| (at / 512) as u8).collect();
    let mut rig = Rig::ready();
    rig.slots_mut()
        .insert(Drive::Block1, Disk::from_image(&image, "po").unwrap());
    rig
}

/// Gives the error code and the count.
fn smartport(rig: &mut Rig, command: u8, parameters: &[u8]) -> (u8, u16) {
    let entry = rig.peek(0xC7FF) + 3;
    let pointer: &[u8] = if command < 0x40 {
        &[0x40, 3]
    } else {
        &[0x40, 3, 0, 0]
    };
    rig.poke(
        0x320,
        &[&[0x20, entry, 0xC7, command], pointer, &[0x60]].concat(),
    );
    rig.poke(0x340, parameters);
    let [error, low, high] = rig.call(0x320, [0; 3]);
    assert_eq!(has_failed(rig), error != 0);
    (error, u16::from_le_bytes([low, high]))
}

#[test]
fn smartport_describes_the_card_and_each_drive() {
    let mut rig = with_800k_disk();
    let mut status = |unit, code| {
        let (_, count) = smartport(&mut rig, 0, &[3, unit, 0, 0x40, code]);
        (0..count)
            .map(|at| rig.peek(0x4000 + at))
            .collect::<Vec<_>>()
    };
    assert_eq!(status(0, 0), [2, 0x40, 0, 0, 0, 0, 0, 0]);
    assert_eq!(status(2, 0), [0xE8, 0, 0, 0]);
    assert_eq!(
        status(1, 3),
        b"\xF8\x40\x06\x00\x0BDHR DRIVE 1     \x01\x00\x00\x01"
    );
}

#[test]
fn smartport_copies_a_block() {
    let mut rig = with_800k_disk();
    assert_eq!(
        smartport(&mut rig, 1, &[3, 1, 0, 0x40, 0x3F, 6, 0]),
        (0, 512)
    );
    assert_eq!(smartport(&mut rig, 2, &[3, 1, 0, 0x40, 2, 1, 0]), (0, 512));
    assert_eq!(
        rig.slots().disk(Drive::Block1).unwrap().read_block(0x102),
        Some([0x3F; 512])
    );
}

#[test]
fn smartport_gives_the_documented_errors() {
    let mut rig = with_800k_disk();
    rig.slots_mut()
        .disk_mut(Drive::Block1)
        .unwrap()
        .set_write_protected(true);
    for (command, parameters, error) in [
        (0x08, [4, 1, 0, 0x40, 0, 0, 0], 0x01),
        (0x41, [3, 1, 0, 0x40, 0, 0, 0], 0x01),
        (0x01, [2, 1, 0, 0x40, 0, 0, 0], 0x04),
        (0x01, [3, 0, 0, 0x40, 0, 0, 0], 0x11),
        (0x00, [3, 1, 0, 0x40, 9, 0, 0], 0x21),
        (0x01, [3, 3, 0, 0x40, 0, 0, 0], 0x28),
        (0x02, [3, 1, 0, 0x40, 0, 0, 0], 0x2B),
        (0x01, [3, 1, 0, 0x40, 0, 0, 1], 0x2D),
        (0x01, [3, 2, 0, 0x40, 0, 0, 0], 0x2F),
    ] {
        assert_eq!(smartport(&mut rig, command, &parameters), (error, 0));
    }
}
