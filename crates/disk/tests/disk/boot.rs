//! That these disks boot is tested on the whole machine, with the command line.

use dhr_disk::{BootError, self_booting};

const LOADER: &[u8] = &[1; 700];

#[test]
fn a_program_out_of_the_loaders_reach_is_refused() {
    for (address, len, last) in [
        (0x01FF, 2, 0x0200),
        (0xBFFF, 2, 0xC000),
        (0xD000, 1, 0xD000),
    ] {
        let refusal = BootError::OutOfReach {
            first: address.into(),
            last,
        };
        assert_eq!(
            self_booting(LOADER, &[(address, &vec![0; len])]),
            Err(refusal)
        );
    }
    assert_eq!(
        self_booting(LOADER, &[(0x0200, &vec![0; 0xBE00])])
            .unwrap()
            .len(),
        143_360
    );
}

#[test]
fn nothing_and_too_much_are_refused() {
    assert_eq!(self_booting(LOADER, &[]), Err(BootError::Empty));
    assert_eq!(self_booting(LOADER, &[(0x800, &[])]), Err(BootError::Empty));
    assert_eq!(
        self_booting(LOADER, &[(0x800, &vec![0; 0xB800][..]); 4]),
        Err(BootError::Full)
    );
    assert_eq!(
        self_booting(LOADER, &[(0x800, &[0][..]); 12]),
        Err(BootError::Full)
    );
}
