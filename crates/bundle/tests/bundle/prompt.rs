use dhr_machine::Bank;
use dhr_opcodes::{Instruction, Mnemonic, Mode};

use crate::rig::Rig;

/// Types the lines at the `*` prompt, and gives the rows of the screen that are not its own.
fn answers(rig: &mut Rig, lines: &str) -> Vec<String> {
    rig.enter(0xFF69, [0; 3]);
    rig.type_keys(format!("{lines}\r").as_bytes());
    rig.run_for(2);
    rig.screen()
        .lines()
        .filter(|row| !row.is_empty() && !row.starts_with('*'))
        .map(Into::into)
        .collect()
}

#[test]
fn commands_answer_as_the_manual_shows() {
    for (lines, expected) in [
        (
            "306:1 2 ab\r:'A 4\r306.30a",
            &["0306- 01 02", "0308- AB C1 04"][..],
        ),
        ("300:7 N 300 301", &["0300- 07", "0301- 00"]),
        ("305\r\r.309", &["0305- 00", "0306- 00 00", "0308- 00 00"]),
        ("300:1 2 3\r900<300.301M\r900.902", &["0900- 01 02 00"]),
        ("300:1 2 3\r900:1 7 3\r900<300.302V", &["0301-02 (07)"]),
        ("20+13\r3-4", &["=33", "=FF"]),
        ("300:A9 C1 4C ED FD\r300G", &["A"]),
        ("3F8:A9 C2 4C ED FD\r\x19", &["B"]),
        (
            "\x05\r:C3\r300:4C ED FD N 300G",
            &[" A=00 X=00 Y=00 P=00 S=00", "C"],
        ),
    ] {
        assert_eq!(answers(&mut Rig::ready(), lines), expected, "{lines:?}");
    }
}

#[test]
fn a_mistake_rings_and_drops_the_rest_of_its_line() {
    let mut rig = Rig::ready();
    assert_eq!(answers(&mut rig, "300:1 Z 2"), [""; 0]);
    assert_eq!(rig.bytes(Bank::Main, 0x300, 2), [1, 0]);
    assert!(!rig.clicks.is_empty());
}

#[test]
fn slot_3_can_be_chosen_for_output_or_input() {
    for choice in ["3\x10", "3\x0B"] {
        let mut rig = Rig::ready();
        assert_eq!(
            answers(&mut rig, &format!("{choice}\r300")).last().unwrap(),
            "0300- 00"
        );
        assert_eq!(rig.peek(0x21), 80);
    }
}

#[test]
fn listing_goes_on_where_it_stopped() {
    let mut rig = Rig::ready();
    rig.poke(0x300, &[0x20, 0xED, 0xFD]);
    assert_eq!(
        answers(&mut rig, "300L")[0],
        "0300-   20 ED FD    JSR   $FDED"
    );
    assert_eq!(
        answers(&mut rig, "L").last().unwrap(),
        "0329-   00          BRK"
    );
}

#[test]
fn every_opcode_lists_as_the_debugger_reads_it() {
    let ready = Rig::ready();
    for (opcode, operand) in (0..=255).flat_map(|opcode| [(opcode, 0x7F), (opcode, 0x80)]) {
        let mut rig = ready.clone();
        rig.poke(0x9FE, &[opcode, operand, 0x12]);
        rig.poke(0x3A, &[0xFE, 0x09]);
        rig.call(0xF8D0, [0; 3]);
        let instruction = Instruction::decode(0x9FE, |address| rig.peek(address));
        let (mnemonic, mode) = (instruction.opcode().mnemonic, instruction.opcode().mode);
        let (text, next) = match (mnemonic, mode) {
            (Mnemonic::Reserved, _) => ("???".into(), 0x9FF),
            (_, Mode::Accumulator) => (mnemonic.name().into(), 0x9FF),
            _ => (
                format!(
                    "{}   {}",
                    mnemonic.name(),
                    instruction.operand_text(|_| None)
                ),
                instruction.next(),
            ),
        };
        assert_eq!(rig.text()[1][20..].trim_end(), text.trim_end());
        let [low, _, high] = rig.call(0xF953, [0; 3]);
        assert_eq!(u16::from_le_bytes([low, high]), next);
    }
}
