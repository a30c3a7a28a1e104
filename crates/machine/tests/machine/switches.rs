use dhr_machine::{Bank, Switch::*, Timing, io_name};

use crate::*;

#[test]
fn switches_answer_at_their_documented_addresses() {
    let cases = [
        (Store80, 0xC001, 0xC018),
        (RamRd, 0xC003, 0xC013),
        (RamWrt, 0xC005, 0xC014),
        (IntCxRom, 0xC007, 0xC015),
        (AltZp, 0xC009, 0xC016),
        (SlotC3Rom, 0xC00B, 0xC017),
        (Col80, 0xC00D, 0xC01F),
        (AltCharSet, 0xC00F, 0xC01E),
        (Text, 0xC051, 0xC01A),
        (Mixed, 0xC053, 0xC01B),
        (Page2, 0xC055, 0xC01C),
        (Hires, 0xC057, 0xC01D),
    ];
    for (switch, on, status) in cases {
        let mut machine = machine(&[]);
        let state =
            |machine: &Machine| [machine.switches().get(switch), machine.peek(status) >= 0x80];
        machine.touch(on, Some(0));
        assert_eq!(state(&machine), [true; 2], "{switch:?}");
        machine.touch(on - 1, None);
        assert_eq!(state(&machine), [on < 0xC010; 2], "{switch:?} after a read");
        machine.touch(on - 1, Some(0));
        assert_eq!(state(&machine), [false; 2], "{switch:?}");
    }
}

#[test]
fn the_addresses_shown_for_each_switch_work() {
    for switch in Switch::ALL {
        let (mut machine, addresses) = (machine(&[]), switch.addresses());
        for (address, want) in [
            (addresses.on, true),
            (addresses.off, false),
            (addresses.on, true),
        ] {
            for _ in 0..2 {
                machine.touch(address, (address < 0xC010).then_some(0));
            }
            assert_eq!(machine.switches().get(switch), want, "{switch:?}");
            assert!(
                addresses
                    .status
                    .is_none_or(|status| (machine.peek(status) >= 0x80) == want),
                "{switch:?}"
            );
        }
    }
}

#[test]
fn dhires_ignores_the_iic_s_ioudis() {
    for ioudis in [0xC07E, 0xC07F] {
        let mut machine = machine(&[]);
        machine.touch(ioudis, Some(0));
        machine.touch(0xC05E, None);
        assert!(machine.switches().get(Dhires));
    }
}

#[test]
fn looking_changes_nothing() {
    let mut machine = machine(&[]);
    machine.type_keys(b"AB");
    let before = machine.clone();
    for address in 0xC000..=0xCFFF {
        assert_eq!(machine.peek(address), machine.peek_at(main_at(address)));
    }
    assert_eq!(machine, before);
}

#[test]
fn names_depend_on_the_direction() {
    let cases = [
        (0xC000, false, Some("KBD")),
        (0xC000, true, Some("80STOREOFF")),
        (0xC018, false, Some("RD80STORE")),
        (0xC018, true, Some("KBDSTRB")),
        (0xC055, false, Some("PAGE2ON")),
        (0xC05E, true, Some("DHIRESON")),
        (0xC08B, false, Some("LCBANK1")),
        (0xC0E9, false, Some("MOTORON")),
        (0x0055, false, None),
    ];
    for (address, write, name) in cases {
        assert_eq!(io_name(address, write), name);
    }
}

#[test]
fn vertical_blanking_takes_the_last_70_lines() {
    let machine = machine(&[]);
    for (cycle, drawing) in [
        (0, true),
        (192 * 65 - 2, true),
        (192 * 65 - 1, false),
        (17_028, false),
        (17_029, true),
    ] {
        assert_eq!(
            at_cycle(&machine, cycle).peek(0xC019) >= 0x80,
            drawing,
            "cycle {cycle}"
        );
    }
}

/// Horizontal blanking scans the 24 bytes before each row, within its block of 128; vertical blanking scans the holes.
#[test]
fn the_floating_bus_holds_what_the_scanner_fetched() {
    let cases: [(&[Switch], u64, u64, u16); 12] = [
        (&[Text], 0, 25, 0x0400),
        (&[Text], 0, 0, 0x0468),
        (&[Text], 0, 1, 0x0468),
        (&[Text], 0, 24, 0x047F),
        (&[Text, Hires, Page2], 64, 25, 0x0828),
        (&[Text], 192, 25, 0x0478),
        (&[Hires], 1, 64, 0x2427),
        (&[Hires], 191, 64, 0x3FF7),
        (&[Hires], 256, 25, 0x2BF8),
        (&[Hires, Page2, Store80], 8, 25, 0x2080),
        (&[Hires, Mixed], 160, 25, 0x0650),
        (&[Hires, Mixed], 224, 25, 0x0678),
    ];
    for (switches, line, column, address) in cases {
        let mut machine = at_cycle(
            &machine(&[]),
            Timing::Ntsc.cycles_per_frame() + line * 65 + column,
        );
        show(&mut machine, switches);
        poke(&mut machine, Bank::Main, address, &[0xD5]);
        let reads =
            [0xC030, 0xC050, 0xC080, 0xC0D0, 0xC500, 0xC061].map(|address| machine.peek(address));
        assert_eq!(
            reads,
            [0xD5, 0xD5, 0xD5, 0xD5, 0xD5, 0x55],
            "{switches:?} at {line}, {column}"
        );
    }
}
