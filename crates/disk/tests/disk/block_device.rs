use dhr_disk::{Disk, Drive};
use dhr_machine::Slots;

use crate::{
    guest::{Guest, SECOND},
    images::{DOS_ORDER, PRODOS_ORDER, Sectors, random},
};

const STATUS: u8 = 0;
const READ: u8 = 1;
const WRITE: u8 = 2;

fn volume(blocks: usize) -> Disk {
    Disk::from_image(&random(1, blocks * 512), "hdv").unwrap()
}

#[test]
fn a_block_is_copied_through_memory() {
    let mut image = random(1, 1600 * 512);
    let mut guest = Guest::new(Drive::Block2, volume(1600));
    assert_eq!(guest.call(READ, 0xF0, 0x2001, 1599), 0);
    assert_eq!(guest.memory.0[0x2001..0x2201], image[1599 * 512..]);
    assert_eq!(guest.call(WRITE, 0xF0, 0x2001, 300), 0);
    image.copy_within(1599 * 512.., 300 * 512);
    assert_eq!(
        guest.slots.disk(Drive::Block2),
        Disk::from_image(&image, "hdv").ok().as_ref()
    );
    assert!(
        guest.slots.is_busy(Drive::Block2, guest.now)
            && !guest.slots.is_busy(Drive::Block2, guest.now + SECOND)
    );
}

#[test]
fn a_floppy_is_read_and_written_in_prodos_order() {
    let sectors = Sectors::random(1);
    let mut blocks = sectors.in_order(PRODOS_ORDER);
    let mut guest = Guest::new(
        Drive::Block1,
        Disk::from_image(&sectors.in_order(DOS_ORDER), "dsk").unwrap(),
    );
    assert_eq!(
        [
            guest.call(READ, 0x70, 0x800, 13),
            guest.call(WRITE, 0x70, 0x800, 279)
        ],
        [0, 0]
    );
    blocks.copy_within(13 * 512..14 * 512, 279 * 512);
    assert!(guest.slots.disk(Drive::Block1).unwrap().to_image("po") == Ok(blocks));
    assert_eq!(guest.call(READ, 0x70, 0x800, 280), 0x27);
}

#[test]
fn status_gives_the_size() {
    for (blocks, low, high) in [(1600, 0x40, 0x06), (65_536, 0xFF, 0xFF)] {
        let mut guest = Guest::new(
            Drive::Block1,
            Disk::from_image(&vec![0; blocks * 512], "hdv").unwrap(),
        );
        assert_eq!(guest.call(STATUS, 0x70, 0, 0), 0);
        assert_eq!(
            [guest.touch(0xC0F2, 4), guest.touch(0xC0F3, 4)],
            [Some(low), Some(high)]
        );
    }
}

#[test]
fn failures_give_the_codes_of_prodos() {
    let mut guest = Guest::new(Drive::Block1, volume(10));
    assert_eq!(
        [
            guest.call(READ, 0x70, 0x800, 10),
            guest.call(WRITE, 0x70, 0x800, 10)
        ],
        [0x27, 0x27]
    );
    assert_eq!(guest.call(READ, 0xF0, 0x800, 0), 0x28);
    guest
        .slots
        .disk_mut(Drive::Block1)
        .unwrap()
        .set_write_protected(true);
    assert_eq!(guest.call(WRITE, 0x70, 0x800, 0), 0x2B);
    assert!(
        guest
            .slots
            .disk(Drive::Block1)
            .unwrap()
            .same_contents(&volume(10))
    );
}

#[test]
fn a_clone_shares_all_but_what_was_written() {
    let mut guest = Guest::new(Drive::Block1, volume(16_384));
    guest.slots.insert(
        Drive::Floppy1,
        Disk::from_image(&Sectors::random(1).0, "dsk").unwrap(),
    );
    let before = guest.slots.clone();
    assert!(before.bytes_not_shared_with(&Slots::default()) > 16_384 * 512);
    assert_eq!(guest.slots.bytes_not_shared_with(&before), 0);
    guest.call(WRITE, 0x70, 0x800, 9000);
    assert!((512..4096).contains(&guest.slots.bytes_not_shared_with(&before)));
    guest.touch(0xC0E9, 4);
    guest.write_sector(1, 1, &[0; 256]);
    assert!((6400..13_000).contains(&guest.slots.bytes_not_shared_with(&before)));
    assert_eq!(before.disk(Drive::Block1), Some(&volume(16_384)));
}
