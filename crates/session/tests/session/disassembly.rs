//! Exporting a dump as Merlin source.

use std::path::PathBuf;

use dhr_program::SourceFile;
use dhr_session::Command;
use proptest::prelude::*;

use crate::rig::{Rig, seeded};

fn exported(rig: &mut Rig, range: &str) -> String {
    rig.ask(&format!("disassemble {range} @OUT.S --force"));
    String::from_utf8(rig.read("OUT.S")).unwrap()
}

/// Each block's address and bytes.
fn assembled(text: &str) -> Vec<(u16, Vec<u8>)> {
    let main = SourceFile {
        path: "OUT.S".into(),
        built_in: false,
        text: text.into(),
    };
    let no_files: &[(&str, &str)] = &[];
    let assembly =
        dhr_merlin::assemble(&main, &no_files).unwrap_or_else(|errors| panic!("{errors}\n{text}"));
    assert!(assembly.warnings.is_empty(), "{}", assembly.warnings[0]);
    let blocks = assembly.program.blocks();
    blocks
        .iter()
        .map(|block| (block.address, block.bytes.to_vec()))
        .collect()
}

#[test]
fn what_ran_is_code_and_the_rest_is_data() {
    let mut rig = Rig::new();
    // The table at $0316 looks like LDA #$01, RTS. The program changes its own operand at $0301.
    let dump =
        "300:A2 00 BD 16 03 8D 06 00 EE 01 03 30 04 2C 30 C0\n310:60 A9 FF 4C ED FD A9 01 60\n300G";
    rig.finish(Command::Paste(dump.into())).unwrap();
    rig.ask("label 316 TABLE | label 6 LAST | run");
    let text = exported(&mut rig, "");
    let lines: Vec<_> = (text.lines().skip(1))
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .filter(|line| !line.is_empty())
        .collect();
    assert_eq!(
        lines,
        [
            "LAST EQU $06",
            "SPKR EQU $C030",
            "COUT EQU $FDED",
            "ORG $0300",
            "L0300 LDX #$00",
            "LDA TABLE,X",
            "STA: LAST",
            "INC L0300+1",
            "BMI L0311",
            "BIT SPKR",
            "RTS",
            "L0311 LDA #$FF ;Has not run",
            "JMP COUT ;Has not run",
            "TABLE HEX A90160",
        ]
    );
    assert!(exported(&mut rig, "300.318").contains("LDX  #$01"));
}

#[test]
fn a_dump_of_several_blocks_becomes_parts() {
    let mut rig = Rig::new();
    rig.finish(Command::Paste(
        "10:01\n300:07 08\n6000:AD 01 03 60\n6000G".into(),
    ))
    .unwrap();
    let blocks = assembled(&exported(&mut rig, ""));
    assert_eq!(
        blocks,
        [(0x6000, vec![0xAD, 1, 3, 0x60]), (0x300, vec![7, 8])]
    );
    assert!(rig.notices().contains("$0010.$0010 is left out"));
}

#[test]
fn a_disassembly_that_was_worked_on_is_not_replaced() {
    let mut rig = Rig::new();
    assert!(rig.text("disassemble @OUT.S").contains("name a range"));
    let edited = exported(&mut rig, "F800.F8FF") + "* Mine\n";
    rig.write("OUT.S", &edited);
    assert!(rig.text("disassemble F800.F8FF @OUT.S").contains("--force"));
    assert_eq!(rig.read("OUT.S"), edited.as_bytes());
}

#[test]
#[ignore = "needs DHR_REFERENCE"]
fn the_articles_dumps_assemble_to_the_same_bytes() {
    let folder = PathBuf::from(std::env::var_os("DHR_REFERENCE").unwrap());
    for (name, last) in [("demo2.txt", "75E9"), ("demo3.txt", "7620")] {
        let mut rig = Rig::new();
        rig.finish(Command::Open(vec![
            folder.join("articles/dumps").join(name),
        ]))
        .unwrap();
        let bytes = hex::decode(rig.bytes(&format!("6000.{last}"))).unwrap();
        rig.ask("run 300 frames");
        assert_eq!(assembled(&exported(&mut rig, "")), [(0x6000, bytes)]);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_bytes_assemble_to_themselves(
        start in prop_oneof![Just(0u16), 0xC0..0x100u16, 0x200..0xBF00u16, Just(0xBFC0), Just(0xFF00)],
        // Operands often point back into the bytes, or into the zero page.
        choices in prop::collection::vec((any::<u8>(), 0..6), 1..=256),
        entries in prop::collection::vec(any::<prop::sample::Index>(), 0..40),
        name in "[LX][0-9A-F]{0,4}|LDA|COUT|PAGE2|MAC",
    ) {
        let bytes: Vec<_> = (choices.iter())
            .map(|&(byte, kind)| [(start >> 8) as u8, 0].get(kind as usize).copied().unwrap_or(byte))
            .collect();
        let last = start + (bytes.len() - 1) as u16;
        let mut rig = Rig::new();
        let at = dhr_debugger::Address::in_main(start);
        rig.finish(Command::Poke { at, bytes: bytes.clone() }).unwrap();
        rig.ask("switch LCREAD on");
        for entry in &entries {
            rig.ask(&format!("set pc=${:X} | step", start + entry.index(bytes.len()) as u16));
        }
        rig.ask(&format!("label ${last:X} {name}"));
        let range = format!("main/${start:X}.${last:X}");
        let now = hex::decode(rig.bytes(&range)).unwrap();
        prop_assert_eq!(assembled(&exported(&mut rig, &range)), [(start, now)]);
    }
}
