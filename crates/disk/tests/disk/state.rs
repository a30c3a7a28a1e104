use dhr_disk::{DamagedState, Disk, Drive, Slots};

use crate::{
    guest::Guest,
    images::{Sectors, Woz, random, syncs},
};

#[test]
fn a_write_goes_on_after_its_state_is_restored() {
    let mut guest = Guest::spinning(Disk::from_image(&Sectors::random(1).nib(), "nib").unwrap());
    guest.slots.insert(
        Drive::Block2,
        Disk::from_image(&random(2, 300 * 512), "hdv").unwrap(),
    );
    guest.call(1, 0xF0, 0x800, 400);
    guest.start_sector(7, 7, &[7; 256]);
    let restored = Slots::from_bytes(&guest.slots.to_bytes()).unwrap();
    assert_eq!(restored, guest.slots);
    guest.slots = restored;
    guest.stop_writing();
    guest.assert_sector(7, 7, &[7; 256]);
}

#[test]
fn the_form_of_empty_slots_does_not_change() {
    assert_eq!(Slots::default().to_bytes(), [&[1], &[0; 91][..]].concat());
}

#[test]
fn damaged_state_is_refused_or_harmless() {
    let mut guest =
        Guest::spinning(Disk::from_image(&Woz::new(2, vec![syncs(9)]).bytes(), "woz").unwrap());
    let bytes = guest.slots.to_bytes();
    for index in 0..bytes.len() {
        assert_eq!(Slots::from_bytes(&bytes[..index]), Err(DamagedState));
        for value in [0, 1, 0xFF] {
            let mut damaged = bytes.clone();
            damaged[index] = value;
            if let Ok(slots) = Slots::from_bytes(&damaged) {
                (guest.slots, guest.now) = (slots, 0);
                for address in [0xC0EC, 0xC0EF, 0xC0E3, 0xC0EC, 0xC0EE, 0xC0EC] {
                    guest.touch(address, 100);
                }
            }
        }
    }
}
