use dhr_machine::{Bank, Timing};

use crate::rig::Rig;

#[test]
fn wait_is_exact() {
    let mut rig = Rig::ready();
    for a in 1..=255 {
        rig.restart_counts();
        assert_eq!(rig.call(0xFCA8, [a as u8, 1, 2]), [0, 1, 2]);
        assert_eq!(rig.cycles() + 6, u64::midpoint(26 + 27 * a, 5 * a * a));
        assert!(rig.carry());
    }
}

#[test]
fn the_bell_is_a_tenth_of_a_second_near_1_khz() {
    let mut rig = Rig::ready();
    rig.call(0xFF3A, [0; 3]);
    let seconds = (rig.clicks[rig.clicks.len() - 1] - rig.clicks[0]) as f64
        / Timing::Ntsc.cycles_per_second() as f64;
    assert!((0.095..0.105).contains(&seconds), "{seconds}");
    assert!((900.0..1100.0).contains(&(rig.clicks.len() as f64 / 2.0 / seconds)));
}

#[test]
fn move_includes_both_ends_and_crosses_pages() {
    let mut rig = Rig::ready();
    rig.poke(0x8FD, &[1, 2, 3, 4, 5, 6]);
    rig.poke(0x3C, &[0xFE, 0x08, 0x01, 0x09, 0, 0, 0xFF, 0x1F]);
    rig.call(0xFE2C, [0; 3]);
    assert_eq!(rig.bytes(Bank::Main, 0x1FFE, 6), [0, 2, 3, 4, 5, 0]);
    assert_eq!((rig.word(0x3C), rig.word(0x42)), (0x902, 0x2003));
}

#[test]
fn applesofts_move_goes_from_the_top_and_may_be_empty() {
    for (start, moved) in [(0x8FE_u16, [1, 1, 2, 3, 5]), (0x901, [1, 2, 3, 4, 5])] {
        let mut rig = Rig::ready();
        rig.poke(0x8FE, &[1, 2, 3, 4, 5]);
        rig.poke(0x94, &[0x02, 0x09, 0x01, 0x09]);
        rig.poke(0x9B, &start.to_le_bytes());
        rig.call(0xD39A, [0; 3]);
        assert_eq!(rig.bytes(Bank::Main, 0x8FE, 5), moved);
    }
}

#[test]
fn stepping_a_range_sets_the_carry_at_its_end() {
    for (a1, a2, is_end) in [
        (0x08FF_u16, 0x0900_u16, false),
        (0x0900, 0x08FF, true),
        (0xFFFF, 0xFFFF, true),
    ] {
        let mut rig = Rig::ready();
        rig.poke(0x3C, &[a1.to_le_bytes(), a2.to_le_bytes()].concat());
        rig.call(0xFCBA, [0; 3]);
        assert_eq!(
            (rig.word(0x3C), rig.word(0x42), rig.carry()),
            (a1.wrapping_add(1), 0, is_end)
        );
        rig.call(0xFCB4, [0; 3]);
        assert_eq!((rig.word(0x3C), rig.word(0x42)), (a1.wrapping_add(2), 1));
    }
}

#[test]
fn registers_are_saved_and_restored() {
    let mut rig = Rig::ready();
    rig.edit(|registers| registers.p = 0xF9);
    rig.call(0xFF4A, [1, 2, 3]);
    assert_eq!(rig.bytes(Bank::Main, 0x45, 5), [1, 2, 3, 0xF9, 0xFD]);
    assert_eq!(rig.registers().p & 0x08, 0, "decimal mode is off");
    assert_eq!(rig.call(0xFF3F, [0; 3]), [1, 2, 3]);
    assert_eq!(rig.registers().p | 0x30, 0xF9);
}

#[test]
fn getnum_reads_the_last_four_digits() {
    let mut rig = Rig::ready();
    rig.poke(0x200, &b"12aB9.G".map(|byte| byte | 0x80));
    let [_, digits, next] = rig.call(0xFFA7, [0; 3]);
    assert_eq!((rig.word(0x3E), rig.word(0x3C), next), (0x2AB9, 0x2AB9, 6));
    assert_ne!(digits, 0);
    assert_eq!(rig.call(0xFFA7, [0, 9, next])[1..], [0, 7]);
}
