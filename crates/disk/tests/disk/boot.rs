//! That these disks boot is tested on the whole machine, with the command line.

use dhr_disk::{BootError, self_booting};
use dhr_program::{Bank, Region};

const LOADER: &[u8] = &[1; 700];

#[test]
fn a_program_out_of_the_loaders_reach_is_refused() {
    for addresses in [0x01FF..0x0201, 0xBFFF..0xC001, 0xD000..0xD001] {
        let program = (addresses.start as u16, &vec![0; addresses.len()][..]);
        let refusal = BootError::CannotStart(Region::new(Bank::Main, addresses));
        assert_eq!(self_booting(LOADER, &[program]), Err(refusal));
    }
    let largest = self_booting(LOADER, &[(0x0200, &vec![0; 0xBE00])]);
    assert_eq!(largest.unwrap().len(), 143_360);
}

#[test]
fn nothing_and_too_much_are_refused() {
    assert_eq!(self_booting(LOADER, &[]), Err(BootError::Empty));
    assert_eq!(self_booting(LOADER, &[(0x800, &[])]), Err(BootError::Empty));
    assert_eq!(
        self_booting(LOADER, &[(0x800, &vec![0; 35_840][..]); 4]),
        Err(BootError::Full(2048))
    );
    assert_eq!(
        self_booting(LOADER, &[(0x800, &[0][..]); 57]),
        Err(BootError::TooManyParts)
    );
}
