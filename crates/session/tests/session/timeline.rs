//! Programs whose timing is known from their cycle counts, and what the timeline makes of them.

use dhr_debugger::timeline::{Fault, Heat, Reason, Timeline, Uses};
use dhr_machine::{Bank, Location};
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::json;

use crate::rig::{Rig, seeded};

const FRAME: u64 = 17_030;

/// `DELAY` takes 1,286 cycles for each unit of Y, and 11 more with its call.
const ROUTINES: &str = "
BLANK BIT $C019
 BPL BLANK
:DRAWING BIT $C019
 BMI :DRAWING
 RTS
DELAY LDX #0
:INNER DEX
 BNE :INNER
 DEY
 BNE DELAY
 RTS
TICK DFB 0";

/// Runs a loop on the hi-res screen. The loop's first line is line 5.
fn looping(body: &str) -> Rig {
    let mut rig = Rig::with_source(&format!(
        " STA $C050\n STA $C052\n STA $C057\nLOOP{body}\n BRA LOOP{ROUTINES}"
    ));
    rig.ask("run 70 frames");
    rig
}

fn timeline(rig: &Rig) -> Timeline {
    Timeline::of(rig.debugger(), 60)
}

fn faults(rig: &Rig) -> Vec<(Fault, usize)> {
    let suspects = timeline(rig).suspects.into_iter();
    (suspects.map(|it| (it.fault, it.source.unwrap().line()))).collect()
}

/// The loop that polls the beam sees an edge up to 7 cycles late, and takes a few to leave.
#[track_caller]
fn assert_near(found: u64, expected: u64) {
    assert!(found.abs_diff(expected) <= 30, "{found} is not {expected}");
}

#[test]
fn work_and_waiting_add_up_to_the_frame() {
    let pace = timeline(&looping(" JSR BLANK\n LDY #10\n JSR DELAY")).pace();
    let pace = pace.unwrap();
    assert_eq!((pace.frames, pace.over, pace.late), (1, None, 0));
    assert_near(pace.spare, FRAME - 12_880);
}

#[test]
fn a_loop_that_just_misses_sixty_is_told_by_how_much() {
    let mut rig = looping(" JSR BLANK\n LDY #14\n JSR DELAY");
    let pace = timeline(&rig).pace().unwrap();
    assert_eq!((pace.frames, pace.late), (2, 0));
    assert_near(pace.over.unwrap(), 18_024 - FRAME);
    assert!(rig.text("timeline").starts_with("30 pictures a second"));
}

#[test]
fn a_missed_frame_names_the_routine_that_took_longer() {
    let rig = looping(
        " JSR BLANK\n JSR STEADY\n INC TICK\n LDA TICK\n AND #31\n BNE LOOP\n JSR RARE\n BRA LOOP
STEADY LDY #10\n JMP DELAY\nRARE LDY #4\n JMP DELAY",
    );
    let timeline = timeline(&rig);
    let late: Vec<_> = timeline.passes.iter().filter(|it| it.is_late).collect();
    assert_eq!(late.len(), 2);
    assert_near(late[0].over().unwrap(), 14 * 1286 + 65 - FRAME);
    let excess = late[0].excess.as_ref().unwrap();
    assert_eq!((&*excess.name, excess.cycles), ("RARE", 4 * 1286 + 16));
}

/// Line 0 is shown 4,550 cycles after blanking begins.
#[test]
fn an_erased_byte_flickers_only_if_the_beam_comes_before_it_is_drawn_again() {
    let body = |delay| format!(" JSR BLANK\n STZ $2000\n LDY #{delay}\n JSR DELAY\n DEC $2000");
    assert_eq!(faults(&looping(&body(3))), []);
    let rig = looping(&body(4));
    assert_eq!(faults(&rig), [(Fault::Flicker, 6)]);
    let timeline = timeline(&rig);
    let beam = timeline.timing.beam_at(timeline.glitches[0].seen_at);
    assert_eq!((beam.line, beam.column), (0, 25));
}

#[test]
fn a_byte_tears_if_the_beam_passes_between_it_and_its_neighbour() {
    let body = |other| format!(" JSR BLANK\n INC $2000\n LDY #4\n JSR DELAY\n INC {other}");
    assert_eq!(faults(&looping(&body("$2400"))), [(Fault::Tear, 9)]);
    assert_eq!(faults(&looping(&body("$2810"))), []);
}

#[test]
fn drawing_on_the_hidden_page_is_clean_unless_the_flip_is_late() {
    let half =
        |flip, at| format!("\n STA {flip}\n STZ {at}\n LDY #5\n JSR DELAY\n DEC {at}\n JSR BLANK");
    let halves = [half("$C054", "$4000"), half("$C055", "$2000")];
    assert_eq!(faults(&looping(&halves.concat())), []);
    let late = looping(&halves.map(|it| it + "\n LDY #5\n JSR DELAY").concat());
    assert!(faults(&late).contains(&(Fault::Flip, 6)));
}

#[test]
fn a_split_screen_is_no_torn_flip() {
    let rig = looping(" JSR BLANK\n STA $C054\n LDY #8\n JSR DELAY\n STA $C055");
    assert_eq!(faults(&rig), []);
    assert_eq!(timeline(&rig).pace().unwrap().frames, 1);
}

#[test]
fn each_kind_of_loop_is_told_from_work() {
    for (body, reason) in [
        (" INC $4E\n LDA $C000\n BPL LOOP", Some(Reason::Input)),
        (" LDA TICK\n BEQ LOOP", Some(Reason::Idle)),
        (" INC TICK\n LDY #9\n JSR DELAY", Some(Reason::Delay)),
        (" INX\n CMP $1000,X\n BRA LOOP", None),
        (" INX\n STZ $1000,X", None),
    ] {
        let timeline = timeline(&looping(body));
        assert_eq!(timeline.waits.first().map(|it| it.reason), reason, "{body}");
        let share = timeline.share_waited(&timeline.cycles);
        assert_eq!(share > 0.95, reason.is_some(), "{body}: {share}");
        assert_eq!(timeline.pace(), None, "{body}");
    }
}

#[test]
fn calls_nest_and_take_their_exact_cycles() {
    let rig = looping(" JSR OUTER\n BRA LOOP\nOUTER LDY #1\n JSR DELAY\n RTS");
    let timeline = timeline(&rig);
    let inner = timeline.spans[4..].iter().find(|it| it.depth == 1).unwrap();
    let outer = &timeline.spans[inner.parent.unwrap() as usize];
    assert_eq!(inner.cycles.end - inner.cycles.start, 1286 + 11);
    assert_eq!(outer.cycles, inner.cycles.start - 8..inner.cycles.end + 6);
}

#[test]
fn a_program_that_idles_for_a_timer_has_passes_and_its_handler_is_work() {
    let mut rig = Rig::with_source(&format!(
        " LDA #<HANDLER\n STA $3FE\n LDA #>HANDLER\n STA $3FF
 LDA #$40\n STA $C40B\n LDA #$C0\n STA $C40E
 LDA #<17028\n STA $C404\n LDA #>17028\n STA $C405\n CLI
IDLE LDA TICK\n BEQ IDLE\n STZ TICK\n INC $400\n LDY #5\n JSR DELAY\n BRA IDLE
HANDLER BIT $C404\n INC TICK\n RTI{ROUTINES}"
    ));
    rig.ask("run 70 frames");
    let timeline = timeline(&rig);
    let handler = timeline.spans.iter().find(|it| it.is_interrupt).unwrap();
    let handler = handler.cycles.end - handler.cycles.start;
    let pace = timeline.pace().unwrap();
    assert_eq!(pace.frames, 1);
    assert_near(pace.spare, FRAME - 5 * 1286 - 45 - handler);
    let events = rig.ask("events")["events"].clone();
    let events = events.as_array().unwrap().iter();
    assert_eq!(events.filter(|it| it["kind"] == "interrupt").count(), 1);
}

#[test]
fn flicker_in_basic_names_its_line() {
    let mut rig = Rig::new();
    let text = "10 GR\n20 COLOR=15:PLOT 5,5:FOR I=1 TO 900:NEXT\n30 COLOR=0:PLOT 5,5\n40 FOR I=1 TO 30:NEXT:GOTO 20\n";
    rig.open("blink.bas", text).unwrap();
    rig.ask("run 200 frames");
    let suspects = Timeline::of(rig.debugger(), 150).suspects;
    assert_eq!(suspects[0].source.as_ref().unwrap().line(), 3);
}

#[test]
fn events_are_those_of_the_last_whole_frame_at_their_cycles() {
    let mut rig = Rig::with_source(
        "LOOP STA $C055\n INC $C030\n LDY #20\n JSR DELAY\n BRA LOOP\nDELAY DEX\n BNE DELAY\n DEY\n BNE DELAY\n RTS",
    );
    assert!(rig.text("events").contains("no whole frame"));
    let events = rig.ask("run 20000 | events")["events"].clone();
    let first = json!({
        "cycles": 3, "line": 0, "column": 3, "pc": 0x6000, "address": 0xC055, "kind": "write",
    });
    assert_eq!(events[0], first);
    let rest = events.as_array().unwrap()[1..].iter();
    let rest: Vec<_> = rest.map(|it| it["cycles"].clone()).collect();
    assert_eq!(rest, [7, 8, 9]);
}

#[test]
fn reading_a_paddle_is_work_in_a_program_that_waits_for_the_beam() {
    let timeline = timeline(&looping(" JSR BLANK\n INC $2000\n LDX #0\n JSR $FB1E"));
    assert!(timeline.waits.iter().all(|it| it.reason == Reason::Beam));
    assert!(timeline.passes[0].work > 127 * 11);
}

#[test]
fn looking_leaves_the_machine_and_its_future_alone() {
    let mut rig = looping(" JSR BLANK\n INC $2000");
    rig.ask("seek 500000");
    let before = rig.debugger().machine().clone();
    assert!(timeline(&rig).cycles.contains(&700_000));
    assert!(*rig.debugger().machine() == before && rig.debugger().history().is_in_the_past());
}

#[test]
fn heat_counts_each_use_in_its_own_bank() {
    let mut rig = Rig::with_source(" STA $C005\n LDX #5\nLOOP INC $1000\n DEX\n BNE LOOP\n BRK");
    rig.ask("run");
    let heat = Heat::of(rig.debugger(), 60);
    let uses = |bank, address| {
        let Uses {
            reads,
            writes,
            executions,
        } = heat.at(Location::new(bank, address));
        [reads, writes, executions]
    };
    assert_eq!(uses(Bank::Main, 0x1000), [5, 0, 0]);
    assert_eq!(uses(Bank::Aux, 0x1000), [0, 5, 0]);
    assert_eq!(uses(Bank::Main, 0x6004), [0, 0, 1]);
    assert_eq!(uses(Bank::Main, 0x6007), [0, 0, 5]);
    assert_eq!(uses(Bank::Main, 0x600B), [0, 0, 0]);
}

/// Among them are some that wreck the stack, and so leave the loop for wherever that leads.
const PIECES: [&str; 16] = [
    "JSR BLANK",
    "LDY #1\n JSR DELAY",
    "LDY #9\n JSR DELAY",
    "INC $2000",
    "STZ $2400",
    "DEC $4000",
    "INC $400",
    "STA $C054",
    "STA $C055",
    "STA $C051",
    "STA $C050",
    "BIT $C019",
    "PHA",
    "PLA",
    "JSR *+3",
    "INX\n TXS",
];

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_loop_gives_a_timeline_whose_parts_fit_together(pieces in vec(select(&PIECES), 1..12)) {
        let timeline = timeline(&looping(&format!(" {}", pieces.join("\n "))));
        for span in &timeline.spans {
            let parent = span.parent.map(|parent| &timeline.spans[parent as usize].cycles);
            let around = parent.unwrap_or(&timeline.cycles);
            prop_assert!(around.start <= span.cycles.start && span.cycles.end <= around.end);
        }
        for [wait, next] in timeline.waits.array_windows() {
            prop_assert!(wait.cycles.end <= next.cycles.start);
        }
        for glitch in timeline.glitches.iter().filter(|it| it.store.is_some()) {
            let beam = timeline.timing.beam_at(glitch.seen_at);
            prop_assert!(beam.line < 192 && beam.column >= 25);
        }
    }
}
