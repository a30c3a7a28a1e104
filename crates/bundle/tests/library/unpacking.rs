use dhr_kit::pack;
use dhr_machine::{Bank, Location};
use fastrand::Rng;

use crate::{picture::PAGES, rig::Rig};

const PACKED: u16 = 0x7001;
const BANKS: [Bank; 2] = [Bank::Main, Bank::Aux];

fn rig() -> Rig {
    Rig::initialised(" ORG $6000\n PUT DH.CORE\n PUT DH.PAGES\n PUT DH.UNPACK\n PUT DH.END\n")
}

fn give(rig: &mut Rig, bank: Bank, packed: &[u8]) {
    for (address, &byte) in (PACKED..).zip(packed) {
        rig.machine.poke_at(Location::new(bank, address), byte);
    }
    rig.set("DH_DATA", &PACKED.to_le_bytes());
}

fn read(rig: &Rig, bank: Bank, start: u16, size: usize) -> Vec<u8> {
    let peek = |address| rig.machine.peek_at(Location::new(bank, address));
    (start..).take(size).map(peek).collect()
}

/// Noise, runs and repeats, with lengths on both sides of a page.
fn data(rng: &mut Rng, size: usize) -> Vec<u8> {
    let mut bytes = vec![rng.u8(..)];
    while bytes.len() < size {
        let lengths = [1, 2, 3, rng.usize(4..40), 255, 256, 257, 512, 513];
        let length = rng.choice(lengths).unwrap();
        let back = rng.usize(1..=bytes.len());
        let is_noise = rng.bool();
        for _ in 0..length {
            let old = bytes[bytes.len() - back];
            bytes.push(if is_noise { rng.u8(..) } else { old });
        }
    }
    bytes[..size].into()
}

#[test]
fn data_comes_back_from_either_bank_into_either() {
    let (fresh, rng) = (rig(), &mut Rng::with_seed(20));
    let sizes = [1, 2, 255, 256, 257, 258, 513, 14_000];
    let mut cases: Vec<_> = sizes.iter().map(|&size| vec![7; size]).collect();
    cases.extend(sizes.map(|size| (0..size).map(|_| rng.u8(..)).collect()));
    cases.extend((0..40).map(|number| data(rng, 1 + number * 60)));
    for (flags, bytes) in (0..4).cycle().zip(cases) {
        let (from, to) = (BANKS[flags & 1], BANKS[flags >> 1]);
        let (mut rig, start) = (fresh.clone(), rng.u16(0x800..0x1000));
        give(&mut rig, from, &pack(&bytes).unwrap());
        rig.set("DH_BUFFER", &start.to_le_bytes());
        for bank in BANKS {
            rig.forbid(bank, 0x800..0x6000);
        }
        rig.allow(to, (start..).take(bytes.len()));
        rig.call("DH_UNPACK", flags as u8);
        assert!(read(&rig, to, start, bytes.len()) == bytes, "{flags}");
    }
}

#[test]
fn a_picture_goes_to_the_page_that_is_being_drawn_on() {
    let picture = data(&mut Rng::with_seed(21), 0x4000);
    let packed = [&picture[..0x2000], &picture[0x2000..]]
        .map(|half| pack(half).unwrap())
        .concat();
    let mut rig = rig();
    for (flags, page) in (0..).zip(PAGES) {
        give(&mut rig, BANKS[usize::from(flags)], &packed);
        for bank in BANKS {
            rig.forbid(bank, 0x2000..0x6000);
            rig.allow(bank, page..page + 0x2000);
        }
        rig.call("DH_PICTURE", flags);
        let halves = [Bank::Aux, Bank::Main].map(|bank| read(&rig, bank, page, 0x2000));
        assert!(halves.concat() == picture);
        rig.call("DH_HIDE", 0);
    }
}
