//! Stopping at undefined opcodes, and at reads of memory that was never written.

use crate::rig::{Rig, at};

/// It writes a zero to $10 and reads it back, and then reads $11 at $6009, before and after writing that.
const READER: &str =
    " STZ $10\n LDA $10\n LDA OWN\n LDA $24\n LDA $11\n STA $11\n LDA $11\n RTS\nOWN DB 0";

#[test]
fn an_undefined_opcode_stops_the_run_before_it_both_ways() {
    let mut rig = Rig::with_source(" NOP\n HEX 03\n INX\n HEX 5C0000\n RTS");
    assert_eq!(rig.stop("break undefined | run"), at("undefined", 0x6001));
    assert!(
        rig.text("run")
            .starts_with("Breakpoint 1: the opcode $5C is undefined")
    );
    assert_eq!(rig.ask("run")["stop"], "returned");
    assert_eq!(rig.stop("rewind"), at("undefined", 0x6003));
}

#[test]
fn only_the_byte_that_nothing_wrote_stops_the_run() {
    let mut rig = Rig::with_source(READER);
    rig.ask("break unwritten");
    let text = rig.text("run");
    assert!(
        text.starts_with(
            "Breakpoint 1: main/$0011 has never been written, but was read by LDA $11 at $6009"
        ),
        "{text}"
    );
    assert_eq!(rig.ask("run")["stop"], "returned");
}

#[test]
fn it_knows_what_was_written_before_it_was_set() {
    let mut rig = Rig::with_source(READER);
    assert_eq!(
        rig.stop("step | break unwritten | run"),
        at("unwritten", 0x600B)
    );
    assert_eq!(
        rig.stop("delete | run | break unwritten | rewind"),
        at("unwritten", 0x600B)
    );
}

#[test]
fn going_back_takes_a_write_back() {
    let mut rig = Rig::with_source(READER);
    rig.ask("break unwritten | run | run");
    assert_eq!(rig.stop("seek 0 | run"), at("unwritten", 0x600B));
    assert_eq!(
        rig.stop("seek 0 | set pc=6002 | run"),
        at("unwritten", 0x6004)
    );
    assert_eq!(rig.ask("poke 11 0 | run")["stop"], "returned");
}

#[test]
fn each_bank_is_written_by_itself() {
    let mut rig = Rig::with_source(" STA $10\n STA $C009\n LDA $10\n STA $C008\n RTS");
    assert_eq!(
        rig.ask("break unwritten | run")["access"]["address"],
        "aux/0010"
    );
}

#[test]
fn power_makes_all_memory_unwritten_again() {
    let mut rig = Rig::with_source(" STA $9000\n RTS");
    rig.ask("break unwritten | run | power | poke 300 AD 00 90 00 | set pc=300");
    assert_eq!(rig.stop("run"), at("unwritten", 0x303));
}

#[test]
fn a_snapshot_keeps_what_was_written_or_says_that_it_cannot() {
    let mut rig = Rig::with_source(READER);
    rig.ask("step | snapshot @plain.dhrsnap | break unwritten | snapshot @tracked.dhrsnap");
    assert_eq!(
        rig.stop("open @tracked.dhrsnap | run"),
        at("unwritten", 0x600B)
    );
    assert_eq!(rig.notices(), "");
    assert_eq!(rig.ask("open @plain.dhrsnap | run")["stop"], "returned");
    assert!(rig.notices().contains("all memory counts as written"));
}
