use dhr_machine::{Bank, Interrupt, Registers, Switch};
use dhr_opcodes::{Mnemonic::*, Mode::*, OPCODES};

use crate::*;

/// An opcode whose operand or pointer is `$20F0`, with both index registers and P as given.
fn cycles_of(opcode: usize, index: u8, p: u8) -> u64 {
    let mut machine = machine(&[]);
    poke(
        &mut machine,
        Bank::Main,
        ORIGIN,
        &[opcode as u8, 0xF0, 0x20],
    );
    poke(&mut machine, Bank::Main, 0xF0, &[0xF0, 0x20]);
    edit_registers(&mut machine, |registers| {
        *registers = Registers {
            x: index,
            y: index,
            p,
            ..*registers
        }
    });
    step(&mut machine)
}

#[test]
fn every_instruction_costs_what_the_table_says() {
    for (byte, opcode) in OPCODES
        .iter()
        .enumerate()
        .filter(|(_, opcode)| opcode.mode != Relative)
    {
        let base = u64::from(opcode.cycles);
        assert_eq!(cycles_of(byte, 0x0F, 0), base, "{opcode:?}");
        assert_eq!(
            cycles_of(byte, 0x10, 0),
            base + u64::from(opcode.pays_for_page_crossing()),
            "{opcode:?}, crossing"
        );
        assert_eq!(
            cycles_of(byte, 0, 0x08),
            base + u64::from(matches!(opcode.mnemonic, Adc | Sbc)),
            "{opcode:?}, decimal"
        );
    }
}

#[test]
fn a_branch_costs_one_more_if_taken_and_another_if_it_leaves_the_page() {
    let branches = [
        (Bpl, Bmi, 0x80),
        (Bvc, Bvs, 0x40),
        (Bne, Beq, 0x02),
        (Bcc, Bcs, 0x01),
    ];
    for (if_clear, if_set, flag) in branches {
        for (mnemonic, taken_with) in [(if_clear, !flag), (if_set, flag)] {
            for (p, offset, want) in [
                (!taken_with, 0x80, (2, 0x6002)),
                (taken_with, 0x7F, (3, 0x6081)),
                (taken_with, 0xFD, (4, 0x5FFF)),
            ] {
                let mut machine = machine(&[(mnemonic, Relative, offset)]);
                edit_registers(&mut machine, |registers| registers.p = p);
                assert_eq!(
                    (step(&mut machine), machine.registers().pc),
                    want,
                    "{mnemonic:?}"
                );
            }
        }
    }
}

#[test]
fn arithmetic_agrees_with_whole_numbers() {
    let mut machine = machine(&[]);
    let mut calculate = |mnemonic, a, operand, p| {
        poke(
            &mut machine,
            Bank::Main,
            ORIGIN,
            &[dhr_opcodes::encode(mnemonic, Immediate).unwrap(), operand],
        );
        machine.set_registers(Registers {
            pc: ORIGIN,
            a,
            p,
            ..Registers::default()
        });
        step(&mut machine);
        (machine.registers().a, machine.registers().p)
    };
    let nzc =
        |result: u8, carry: bool| result & 0x80 | u8::from(result == 0) << 1 | u8::from(carry);
    let bcd = |number: i32| (number / 10 * 16 + number % 10) as u8;
    for (a, b, carry) in (0..256).flat_map(|a| (0..256).flat_map(move |b| [(a, b, 0), (a, b, 1)])) {
        for (mnemonic, sign) in [(Adc, 1), (Sbc, -1)] {
            let exact = |a: i32, b: i32| a + sign * b + carry - i32::from(sign < 0);
            let carries = |base: i32| (0..base).contains(&exact(a, b)) == (sign < 0);
            let overflows = i8::try_from(exact((a as i8).into(), (b as i8).into())).is_err();
            let result = exact(a, b) as u8;
            let p = 0x30 | nzc(result, carries(256)) | u8::from(overflows) << 6;
            assert_eq!(
                calculate(mnemonic, a as u8, b as u8, carry as u8),
                (result, p)
            );
            if a < 100 && b < 100 {
                let result = bcd(exact(a, b).rem_euclid(100));
                let (got, p) = calculate(mnemonic, bcd(a), bcd(b), 0x08 | carry as u8);
                assert_eq!(
                    (got, p & 0x83),
                    (result, nzc(result, carries(100))),
                    "{a} {mnemonic:?} {b}"
                );
            }
        }
    }
}

#[test]
fn every_status_byte_survives_the_stack() {
    for p in 0..=255 {
        let machine = after(&[
            (Lda, Immediate, p),
            (Pha, Implied, 0),
            (Plp, Implied, 0),
            (Php, Implied, 0),
        ]);
        assert_eq!(
            [machine.registers().p, machine.peek(0x1FF)],
            [p as u8 | 0x30; 2]
        );
    }
}

#[test]
fn brk_and_interrupts_differ_in_the_address_and_flag_that_they_push() {
    let cases = [
        (None, IRQ_HANDLER, [0x38, 0x03, 0x60]),
        (Some(Interrupt::Irq), IRQ_HANDLER, [0x28, 0x01, 0x60]),
        (Some(Interrupt::Nmi), NMI_HANDLER, [0x28, 0x01, 0x60]),
    ];
    for (interrupt, handler, pushed) in cases {
        let mut machine = machine(&[(Sed, Implied, 0), (Brk, Implied, 0)]);
        poke(
            &mut machine,
            Bank::Main,
            handler,
            &[dhr_opcodes::encode(Rti, Implied).unwrap()],
        );
        step(&mut machine);
        match interrupt {
            Some(interrupt) => machine.interrupt(interrupt),
            None => _ = step(&mut machine),
        }
        assert_eq!(
            [0x1FD, 0x1FE, 0x1FF].map(|address| machine.peek(address)),
            pushed
        );
        assert_eq!(
            (
                machine.registers().pc,
                machine.registers().p,
                machine.cycles()
            ),
            (handler, 0x34, 2 + 7)
        );
        step(&mut machine);
        assert_eq!(
            (machine.registers().pc, machine.registers().p),
            (ORIGIN + u16::from(pushed[1]), 0x38)
        );
    }
}

#[test]
fn only_irq_can_be_masked() {
    let mut machine = after(&[(Sei, Implied, 0)]);
    machine.interrupt(Interrupt::Irq);
    assert_eq!(machine.registers().pc, ORIGIN + 1);
    machine.interrupt(Interrupt::Nmi);
    assert_eq!(machine.registers().pc, NMI_HANDLER);
}

#[test]
fn reset_takes_its_vector_from_rom_and_keeps_memory() {
    let mut machine = after(&[
        (Sed, Implied, 0),
        (Ldx, Immediate, 7),
        (Stx, ZeroPage, 0x10),
        (Bit, Absolute, 0xC080),
    ]);
    machine.reset();
    assert_eq!(
        machine.registers(),
        Registers {
            pc: RESET_HANDLER,
            a: 0,
            x: 7,
            y: 0,
            s: 0xFC,
            p: 0x36
        }
    );
    assert_eq!((machine.peek(0x10), machine.cycles()), (7, 11));
    machine.power_cycle();
    assert_eq!(
        (machine.peek(0x10), machine.registers().x, machine.cycles()),
        (0, 0, 11)
    );
}

#[test]
fn dummy_reads_reach_the_hardware() {
    let cases: [(Line, &[u64]); 8] = [
        ((Sta, Absolute, 0xC030), &[3]),
        ((Sta, AbsoluteX, 0xC010), &[3, 4]),
        ((Sta, AbsoluteY, 0xC010), &[3, 4]),
        ((Stz, AbsoluteX, 0xC010), &[3, 4]),
        ((Lda, AbsoluteX, 0xC010), &[3]),
        ((Inc, Absolute, 0xC030), &[3, 4, 5]),
        // The older 6502 would touch $C030 on its way to $C130.
        ((Sta, AbsoluteX, 0xC0FF), &[]),
        ((Lda, AbsoluteX, 0xC0FF), &[]),
    ];
    for (line, want) in cases {
        let mut machine = machine(&[line]);
        let index = if want.is_empty() { 0x31 } else { 0x20 };
        edit_registers(&mut machine, |registers| {
            (registers.x, registers.y) = (index, index);
        });
        let clicks = events(&mut machine, 1)
            .into_iter()
            .filter(|event| matches!(event, Event::Click(_)));
        assert_eq!(
            clicks.collect::<Vec<_>>(),
            want.iter()
                .map(|&cycle| Event::Click(cycle))
                .collect::<Vec<_>>(),
            "{line:?}"
        );
    }
}

#[test]
fn an_instruction_may_straddle_two_banks() {
    let mut machine = machine(&[]);
    show(&mut machine, &[Switch::Store80, Switch::Page2]);
    poke(
        &mut machine,
        Bank::Main,
        0x3FE,
        &[dhr_opcodes::encode(Jmp, Absolute).unwrap(), 0x34, 0x99],
    );
    poke(&mut machine, Bank::Aux, 0x400, &[0x12]);
    edit_registers(&mut machine, |registers| registers.pc = 0x3FE);
    step(&mut machine);
    assert_eq!(machine.registers().pc, 0x1234);
}

#[test]
fn jsr_in_the_stack_page_can_overwrite_its_own_operand() {
    let mut machine = machine(&[]);
    poke(
        &mut machine,
        Bank::Main,
        0x1FD,
        &[dhr_opcodes::encode(Jsr, Absolute).unwrap(), 0x34, 0x12],
    );
    edit_registers(&mut machine, |registers| registers.pc = 0x1FD);
    step(&mut machine);
    assert_eq!(machine.registers().pc, 0x0134);
}
