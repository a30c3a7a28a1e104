//! What programs, DOS and debuggers see of the interpreter.

use dhr_machine::Bank;

use super::Basic;
use crate::rig::{HOME, Rig};

const STATEMENT: u16 = 0xD820;
const EXECUTE: u16 = 0xD828;

#[test]
fn variables_and_arrays_have_the_manuals_layout() {
    let mut basic = Basic::new();
    basic.enter(r#"DIM D%(1,0):D%(1,0)=-2:A=-1.5:B1%=258:C$="HI""#);
    let variables = [
        [b'A', 0x00, 0x81, 0xC0, 0, 0, 0],
        [b'B' | 0x80, b'1' | 0x80, 1, 2, 0, 0, 0],
        [b'C', 0x80, 2, 0xFE, 0xBF, 0, 0],
    ];
    assert_eq!(basic.between(0x69, 0x6B), variables.concat());
    let array = [0xC4, 0x80, 13, 0, 2, 0, 1, 0, 2, 0, 0, 0xFF, 0xFE];
    assert_eq!(basic.between(0x6B, 0x6D), array);
    assert_eq!(basic.between(0x6F, 0x73), b"HI");
}

#[test]
fn a_statement_starts_with_applesofts_frames_on_the_stack() {
    let mut basic = Basic::new();
    basic.enter("10 FOR I=1 TO -5 STEP -3:GOSUB 20\n20 END");
    basic.start("RUN");
    while basic.rig.word(0x75) != 20 {
        basic.rig.run_to(EXECUTE);
        basic.rig.run_to(STATEMENT);
    }
    let registers = basic.rig.registers();
    assert_eq!((registers.a, basic.rig.word(0xB8)), (0x80, 0x818));
    let gosub = [0xB0, 10, 0, 0x11, 0x08, 0x22, 0xD8];
    let step = [0x82, 0xC0, 0, 0, 0, 0xFF];
    let limit = [0x83, 0xA0, 0, 0, 0];
    let frames = [
        &gosub[..],
        &[0x81, 0x1E, 0x08],
        &step,
        &limit,
        &[10, 0, 0x08, 0x0F],
    ]
    .concat();
    assert_eq!(registers.s, 0xF8 - 25);
    assert_eq!(basic.rig.bytes(Bank::Main, 0x1E0, 25), frames);
}

#[test]
fn basic_system_can_tell_traces_output_by_its_return_address() {
    let mut basic = Basic::new();
    basic.enter("1 END\nTRACE");
    basic.start("RUN");
    basic.rig.run_to(0xFDED);
    let registers = basic.rig.registers();
    let caller = basic.rig.word(0x103 + u16::from(registers.s));
    assert_eq!((registers.a, caller), (b'#' | 0x80, 0xD812));
}

#[test]
fn ampersand_and_usr_routines_can_use_the_entry_points() {
    let mut basic = Basic::new();
    // & N,V$ stores N stars in V$.
    let routine: [&[u8]; 7] = [
        &[0x20, 0xF8, 0xE6, 0xDA],             // GETBYT, PHX
        &[0x20, 0xBE, 0xDE, 0x20, 0xE3, 0xDF], // CHKCOM, PTRGET
        &[0x85, 0x85, 0x84, 0x86],             // into FORPNT
        &[0x68, 0x20, 0xDD, 0xE3],             // PLA, STRSPA
        &[0xA8, 0xA9, b'*'],                   // TAY, LDA #'*'
        &[0x88, 0x91, 0x71, 0xD0, 0xFB],       // fill at FRESPC
        &[0x20, 0x2A, 0xE4, 0x4C, 0x7B, 0xDA], // PUTNEW, PERMST
    ];
    basic.rig.poke(0x300, &routine.concat());
    basic.rig.poke(0x3F5, &[0x4C, 0x00, 0x03]);
    // USR is MUL10.
    basic.rig.poke(0x0A, &[0x4C, 0x39, 0xEA]);
    assert_eq!(basic.output("&1+2,A$(4):?A$(4);USR(7)"), "***70");
}

#[test]
fn the_block_move_leaves_its_pointers_a_page_low() {
    for size in [0_u16, 1, 255, 256, 700] {
        let mut rig = Basic::new().rig;
        let block: Vec<_> = (0..size).map(|at| (at % 251) as u8).collect();
        rig.poke(0x1080, &block);
        rig.poke(0x9B, &0x1080_u16.to_le_bytes());
        rig.poke(0x96, &(0x1080 + size).to_le_bytes());
        rig.poke(0x94, &(0x10F5 + size).to_le_bytes());
        rig.call(0xD39A, [0; 3]);
        assert_eq!(rig.bytes(Bank::Main, 0x10F5, size), block);
        assert_eq!([rig.word(0x96), rig.word(0x94)], [0x0F80, 0x0FF5]);
    }
}

/// These are emulated cycles, which programs that time themselves with loops depend on.
#[test]
fn loops_take_within_a_quarter_of_applesofts_cycles() {
    for (line, applesoft) in [
        ("FOR I=1 TO 500:NEXT", 545_756),
        ("DIM A(9,9):FOR I=1 TO 60:A(3,4)=A(2,1)+I/3:NEXT", 1_261_093),
        (r#"FOR I=1 TO 60:A$=LEFT$("ABC"+STR$(I),4):NEXT"#, 1_056_886),
        ("FOR I=1 TO 90:POKE 768,PEEK(I)>9 AND I<50:NEXT", 1_243_177),
    ] {
        let mut basic = Basic::new();
        let start = basic.rig.cycles();
        basic.enter(line);
        let ratio = (basic.rig.cycles() - start) as f64 / f64::from(applesoft);
        assert!((0.75..=1.25).contains(&ratio), "{line}: {ratio}");
    }
}

#[test]
fn strings_are_printed_though_basic_was_never_started() {
    for temporary_pointer in [0x00, 0x70, 0xC0] {
        let mut rig = Rig::ready();
        rig.call(HOME, [0; 3]);
        rig.poke(0x52, &[temporary_pointer]);
        rig.poke(0x300, b"HI\0");
        rig.call(0xDB3A, [0x00, 0, 0x03]);
        rig.poke(0x5E, &[0x00, 0x03]);
        rig.call(0xDB40, [1, 0, 0]);
        assert_eq!(rig.screen(), "HIH");
    }
}
