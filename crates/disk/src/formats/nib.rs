//! A `.nib` track: the nibbles that a controller read, without the zeros that lay between them.
//!
//! It is longer than a turn of the disk, which upsets programs that format, so its gaps shrink on
//! the way in and stretch on the way out.

use std::iter;

use crate::{bits::Bits, floppy::TURN, sector::DATA_PROLOGUE};

pub const TRACK_SIZE: usize = 6656;

const GAP: u8 = 0xFF;
const FIELD_START: u8 = 0xD5;

/// So many sync bytes bring a reader into step.
const SYNCS: usize = 4;

/// Room for the syncs, and for a rewritten sector to end a little late.
const LEAST_GAP: usize = 12;

/// What one turn holds when 32 fields have their syncs.
const NIBBLES_PER_TURN: usize = (TURN - 32 * SYNCS * 2) / 8;

/// A field, and the length of the gap before it.
struct Run<'a> {
    gap: usize,
    field: &'a [u8],
}

pub fn decode(nibbles: &[u8]) -> Bits {
    let (mut bits, mut runs) = (Bits::default(), runs(nibbles));
    shrink(&mut runs, nibbles.len() - NIBBLES_PER_TURN);
    for Run { gap, field } in runs {
        bits.push_nibbles(&vec![GAP; gap.saturating_sub(SYNCS)]);
        bits.push_syncs(gap.min(SYNCS));
        bits.push_nibbles(field);
    }
    bits
}

/// `None` if the track is too long, or has no gap to stretch.
pub fn store(bits: &Bits, data: &mut [u8]) -> Option<()> {
    if decode(data) == *bits {
        return Some(());
    }
    let nibbles = one_turn(bits);
    let mut runs = runs(&nibbles);
    shrink(&mut runs, nibbles.len().saturating_sub(data.len()));
    for _ in nibbles.len()..data.len() {
        // A data field must stay close behind its address.
        let between_sectors =
            |run: &&mut Run| run.gap > 0 && !run.field.starts_with(&DATA_PROLOGUE);
        runs.iter_mut()
            .filter(between_sectors)
            .min_by_key(|run| run.gap)?
            .gap += 1;
    }
    let fitted = runs
        .iter()
        .flat_map(|run| iter::repeat_n(&GAP, run.gap).chain(run.field))
        .copied()
        .collect::<Vec<_>>();
    (fitted.len() == data.len()).then(|| data.copy_from_slice(&fitted))
}

/// The second turn, by when a reader is in step.
fn one_turn(bits: &Bits) -> Vec<u8> {
    let (mut reader, mut nibbles) = (bits.nibbles(0), Vec::new());
    while let Some(nibble) = reader.next() {
        if (bits.len()..2 * bits.len()).contains(&(reader.position() - 8)) {
            nibbles.push(nibble);
        }
    }
    nibbles
}

/// $FFs are a gap only before the start of a field. Elsewhere they may be data.
fn runs(nibbles: &[u8]) -> Vec<Run<'_>> {
    let (mut runs, mut rest) = (Vec::new(), nibbles);
    while !rest.is_empty() {
        let start = rest
            .windows(2)
            .rposition(|pair| pair == [GAP, FIELD_START])
            .map_or(0, |gap_end| gap_end + 1);
        let gap = rest[..start]
            .iter()
            .rev()
            .take_while(|&&nibble| nibble == GAP)
            .count();
        runs.push(Run {
            gap,
            field: &rest[start..],
        });
        rest = &rest[..start - gap];
    }
    runs.reverse();
    runs
}

/// Takes up to `excess` nibbles from the longest gaps.
fn shrink(runs: &mut [Run], excess: usize) {
    for _ in 0..excess {
        if let Some(run) = runs
            .iter_mut()
            .max_by_key(|run| run.gap)
            .filter(|run| run.gap > LEAST_GAP)
        {
            run.gap -= 1;
        }
    }
}
