use dhr_monitor::{Action, looks_like_dump, parse, paste_for_real_apple};
use dhr_opcodes::Instruction;
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use crate::stored;

fn hex(bytes: &[u8], between: &str) -> String {
    bytes
        .iter()
        .map(|byte| format!("{byte:02X}"))
        .collect::<Vec<_>>()
        .join(between)
}

fn characters(bytes: &[u8]) -> String {
    bytes
        .iter()
        .map(|&byte| {
            if (32..127).contains(&byte) {
                char::from(byte)
            } else {
                '.'
            }
        })
        .collect()
}

/// Mostly bytes whose characters could be taken for hex, comments or commands.
fn awkward_bytes() -> impl Strategy<Value = Vec<u8>> {
    vec(
        prop_oneof![4 => select(b"0123ADCE  ;|:NG".as_slice()), 1 => any::<u8>()],
        1..70,
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn what_is_written_reads_back(address in 0..0xFF00u16, bytes in vec(any::<u8>(), 1..200)) {
        let text = paste_for_real_apple(address, &bytes);
        prop_assert_eq!(stored(&text), Ok(format!("{address:04X}: {}", hex(&bytes, " "))));
        prop_assert_eq!(parse(&text).unwrap().pop().unwrap().action, Action::Go(address.into()));
    }

    #[test]
    fn character_columns_are_never_bytes(bytes in awkward_bytes(), form in 0..3) {
        let row = |(row, at): (&[u8], usize)| match form {
            0 => format!("{at:04X}- {:47}  {}\n", hex(row, " "), characters(row)),
            1 => format!("{at:08x}  {:48}  |{}|\n", hex(row, " "), characters(row)),
            _ => {
                let groups: Vec<_> = row.chunks(2).map(|group| hex(group, "")).collect();
                format!("{at:08x}: {:39}  {}\n", groups.join(" "), characters(row))
            }
        };
        let text: String = bytes.chunks(16).zip((0x300..).step_by(16)).map(row).collect();
        prop_assert_eq!(stored(&text), Ok(format!("0300: {}", hex(&bytes, " "))), "{}", text);
    }

    #[test]
    fn line_numbers_and_labels_are_never_bytes(
        lines in vec((any::<[u8; 3]>(), select(["", "BE", "A1", "ADD", "LOOP"].as_slice())), 1..30),
        first_number in 1..120usize,
        is_collapsed: bool,
    ) {
        let (mut text, mut all) = ("02FF: EA        0  NOP\n".to_string(), vec![0xEA]);
        for (number, (bytes, label)) in (first_number..).zip(lines) {
            let instruction = Instruction::decode(0, |at| bytes[usize::from(at)]);
            let name = instruction.opcode().mnemonic.name().replace("???", "HEX");
            let (at, bytes) = (0x2FF + all.len(), instruction.bytes());
            text.extend([format!("{at:04X}: {:9} {number:<4} {label:8} {name}\n", hex(bytes, " "))]);
            all.extend(bytes);
        }
        while is_collapsed && text.contains("  ") {
            text = text.replace("  ", " ");
        }
        prop_assert_eq!(stored(&text), Ok(format!("02FF: {}", hex(&all, " "))), "{}", text);
    }

    #[test]
    fn any_text_gives_steps_within_memory_or_a_mistake_within_the_text(
        text in "(FFF[0-9A-F]|0000FFF0|[0-9A-F]{1,2}|[-:.<*;$/GLMN|é]|aux/|RTS|HEX| | |  |\n){0,40}",
    ) {
        looks_like_dump(&text);
        match parse(&text) {
            Err(mistake) => prop_assert!(mistake.line <= text.lines().count().max(1)),
            Ok(steps) => for step in steps {
                if let Action::Store { at, bytes } = step.action {
                    prop_assert!(!bytes.is_empty() && usize::from(at.offset) + bytes.len() <= 0x1_0000);
                }
            },
        }
    }
}
