use dhr_opcodes::{Mnemonic::*, Mode::*};

use crate::{Event::*, *};

#[test]
fn accesses_are_reported_by_physical_byte() {
    let mut machine = machine(&[
        (Sta, Absolute, 0xC005),
        (Lda, Immediate, 9),
        (Sta, IndirectY, 0x10),
        (Sta, AbsoluteX, 0x300),
    ]);
    poke(&mut machine, Bank::Main, 0x10, &[0x00, 0x20]);
    poke(&mut machine, Bank::Aux, 0x2000, &[3]);
    let want = [
        Write(main_at(0xC005), 0, 0),
        Read(main_at(0x10)),
        Read(main_at(0x11)),
        Write(aux_at(0x2000), 3, 9),
        Write(aux_at(0x300), 0, 9),
    ];
    assert_eq!(events(&mut machine, 17), want);
}

#[test]
fn calls_and_returns_are_reported_but_branches_are_not() {
    let mut machine = machine(&[
        (Jsr, Absolute, 0x6005),
        (Bra, Relative, 0xFE),
        (Rts, Implied, 0),
    ]);
    let want = [
        Write(main_at(0x1FF), 0, 0x60),
        Write(main_at(0x1FE), 0, 0x02),
        Transfer(Jsr, ORIGIN, main_at(0x6005), 0xFD),
        Read(main_at(0x1FE)),
        Read(main_at(0x1FF)),
        Transfer(Rts, 0x6005, main_at(0x6003), 0xFF),
    ];
    assert_eq!(events(&mut machine, 30), want);
}

#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Before(u16),
    AtBrk,
    AfterJump,
    Never,
}

impl Observer for Stop {
    fn before(&mut self, registers: Registers, _: Location, _: u64) -> bool {
        *self == Self::Before(registers.pc)
    }

    fn brk(&mut self, _: Location) -> bool {
        *self == Self::AtBrk
    }

    fn transfer(&mut self, _: Mnemonic, _: u16, _: u16, _: Location, _: u8) -> bool {
        *self == Self::AfterJump
    }
}

#[test]
fn each_hook_stops_the_run_where_it_says() {
    let cases = [
        (Stop::Before(ORIGIN), (true, ORIGIN, 0, 0)),
        (Stop::AfterJump, (true, 0x6004, 5, 2)),
        (Stop::AtBrk, (true, 0x6005, 7, 3)),
        (Stop::Never, (false, IRQ_HANDLER, 14, 4)),
    ];
    for (mut stop, want) in cases {
        let mut machine = machine(&[
            (Nop, Implied, 0),
            (Jmp, Absolute, 0x6004),
            (Nop, Implied, 0),
            (Brk, Implied, 0),
        ]);
        let stopped = machine.run(8, &mut stop, None);
        assert_eq!(
            (
                stopped,
                machine.registers().pc,
                machine.cycles(),
                machine.instructions()
            ),
            want
        );
    }
}
