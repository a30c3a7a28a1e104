//! Floating point, against the host's arithmetic and against what Applesoft was measured to give.

use proptest::prelude::*;

use crate::rig::{Rig, seeded};

const FADDT: u16 = 0xE7C1;
const FSUBT: u16 = 0xE7AA;
const FMULTT: u16 = 0xE982;
const FDIVT: u16 = 0xEA69;
const FPWRT: u16 = 0xEE97;
const SQR: u16 = 0xEE8D;
const LOG: u16 = 0xE941;
const EXP: u16 = 0xEF09;
const SIN: u16 = 0xEFF1;
const COS: u16 = 0xEFEA;
const TAN: u16 = 0xF03A;
const ATN: u16 = 0xF09E;
const INT: u16 = 0xEC23;
const RND: u16 = 0xEFAE;
const CONUPK: u16 = 0xE9E3;
const MOVFM: u16 = 0xEAF9;
const MOVMF: u16 = 0xEB2B;
const FCOMP: u16 = 0xEBB2;
const FOUT: u16 = 0xED34;
const ERROR: u16 = 0xD412;

/// Gives the next character at `$B8` in A, with the carry clear for a digit.
const CHRGET: [u8; 16] = [
    0xE6, 0xB8, 0xEA, 0xEA, 0xEA, 0xEA, // INC $B8
    0xAD, 0x00, 0x02, // LDA $0200
    0x49, 0x30, 0xC9, 0x0A, 0x49, 0x30, // EOR #'0', CMP #10, EOR #'0'
    0x60, // RTS
];

/// Reads the text, and stores the number at `$380`.
fn read(rig: &mut Rig, text: &str) {
    rig.poke(0xB1, &CHRGET);
    rig.poke(0x200, format!("{text}\0").as_bytes());
    rig.poke(0x300, &[0x20, 0xB7, 0x00, 0x4C, 0x4A, 0xEC]); // JSR CHRGOT, JMP FIN
    rig.call(0x300, [0; 3]);
    rig.call(MOVMF, [0, 0x80, 3]);
}

fn load(arg: &str, fac: &str) -> Rig {
    let mut rig = Rig::ready();
    read(&mut rig, arg);
    rig.call(MOVMF, [0, 0x88, 3]);
    read(&mut rig, fac);
    rig.call(CONUPK, [0x88, 0, 3]);
    rig
}

/// FAC's five bytes when stored, and its text.
fn result(rig: &mut Rig) -> (u64, String) {
    rig.call(MOVMF, [0, 0x80, 3]);
    rig.call(MOVFM, [0x80, 0, 3]);
    let bytes = (0x380..0x385).fold(0, |bytes, at| bytes << 8 | u64::from(rig.peek(at)));
    assert_eq!(rig.call(FOUT, [0; 3])[0], 0);
    let text = (0x100..).map(|at| char::from(rig.peek(at)));
    let text: String = text.take_while(|&letter| letter != '\0').collect();
    (if text == "0" { 0 } else { bytes }, text)
}

fn apply(routine: u16, arg: &str, fac: &str) -> (u64, String) {
    let mut rig = load(arg, fac);
    rig.call(routine, [0; 3]);
    result(&mut rig)
}

#[test]
#[expect(clippy::unreadable_literal, reason = "the five bytes of a number")]
fn results_are_applesofts_to_the_last_bit() {
    for (routine, arg, fac, bytes, text) in [
        (FADDT, ".1", ".2", 0x7F1999999A, ".3"),
        (FADDT, "999999999", ".5", 0x9E6E6B27FE, "1E+09"),
        (FSUBT, "1", ".999", 0x7703126C00, "9.99999698E-04"),
        (FSUBT, "3.3", "7E5", 0x94AAE5CB33, "-699996.7"),
        (FMULTT, "1", "998244415", 0x9E6E00007E, "998244384"),
        (FMULTT, "-1.1", "1.1", 0x819AE147AF, "-1.21"),
        (FMULTT, "1E-20", "1E-20", 0x0000000000, "0"),
        (FDIVT, "1", "3", 0x7F2AAAAAAB, ".333333333"),
        (FDIVT, "-2", "300", 0x79DA740DA7, "-6.66666667E-03"),
        (FDIVT, "1", "100", 0x7A23D70A3D, ".01"),
        (FPWRT, "7", "2", 0x8644000002, "49.0000001"),
        (FPWRT, "2", "-1", 0x8000000000, ".5"),
        (FPWRT, "-3", "5", 0x88F3000002, "-243"),
        (FPWRT, "0", "0", 0x8100000000, "1"),
        (SQR, "", "2", 0x813504F334, "1.41421356"),
        (SQR, "", "144", 0x8440000001, "12"),
        (LOG, "", "10", 0x82135D8DDE, "2.30258509"),
        (EXP, "", "1", 0x822DF85459, "2.71828183"),
        (EXP, "", "-20", 0x640DA432B1, "2.06115362E-09"),
        (SIN, "", "1E-4", 0x7351B71748, "9.99999995E-05"),
        (SIN, "", "3.14159265", 0x647B53D14B, "3.6572952E-09"),
        (COS, "", "5", 0x7F113C2B85, ".283662186"),
        (TAN, "", "2", 0x828BD7B172, "-2.18503987"),
        (ATN, "", "1", 0x80490FDAA2, ".785398163"),
        (ATN, "", "-.3", 0x7F9539D331, "-.291456794"),
        (INT, "", "-1.5", 0x8280000000, "-2"),
        (INT, "", "2.999", 0x8200000000, "2"),
        (RND, "", "-1", 0x6800810000, "2.99196472E-08"),
        (RND, "", "-12345", 0x786400C08E, "3.47904874E-03"),
    ] {
        assert_eq!(
            apply(routine, arg, fac),
            (bytes, text.into()),
            "{routine:04X} {arg} {fac}"
        );
    }
}

#[test]
fn a_seed_gives_applesofts_sequence() {
    let mut rig = Rig::ready();
    rig.poke(0xC9, &[0x80, 0x40, 0, 0, 0]);
    let mut next = |argument| {
        read(&mut rig, argument);
        rig.call(RND, [0; 3]);
        result(&mut rig).1
    };
    let sequence: Vec<_> = (0..50).map(|_| next("1")).collect();
    assert_eq!([&sequence[0], &sequence[49]], [".808400841", ".623984623"]);
    assert_eq!(next("0"), sequence[49]);
}

#[test]
fn mistakes_go_to_the_error_handler() {
    for (routine, arg, fac, code) in [
        (FDIVT, "1", "0", 133),
        (FMULTT, "1E20", "1E20", 69),
        (FADDT, "1E38", "1E38", 69),
        (EXP, "", "89", 69),
    ] {
        let mut rig = load(arg, fac);
        rig.enter(routine, [0; 3]);
        rig.run_to(ERROR);
        assert_eq!(rig.registers().x, code);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn results_are_right_to_eight_digits(a in 1..99_999, b in -9_999..9_999) {
        let (arg, fac) = (format!("{a}E-3"), format!("{b}.5E-3"));
        let [a, b] = [&arg, &fac].map(|text| text.parse::<f64>().unwrap());
        for (routine, fac, want) in [
            (FADDT, &fac, a + b),
            (FSUBT, &fac, a - b),
            (FMULTT, &fac, a * b),
            (FDIVT, &fac, a / b),
            (FPWRT, &fac, a.powf(b)),
            (INT, &fac, b.floor()),
            (SQR, &arg, a.sqrt()),
            (LOG, &arg, a.ln()),
            (EXP, &fac, b.exp()),
            (SIN, &fac, b.sin()),
            (COS, &fac, b.cos()),
            (ATN, &fac, b.atan()),
        ] {
            let got: f64 = apply(routine, &arg, fac).1.parse().unwrap();
            prop_assert!((got - want).abs() < 5e-8 * want.abs().max(1.0), "{routine:04X}: {got} for {want}");
        }
        let order = load(&arg, &fac).call(FCOMP, [0x88, 0, 3])[0];
        prop_assert_eq!(order.cast_signed(), b.total_cmp(&a) as i8);
    }
}
