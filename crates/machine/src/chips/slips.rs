//! A real drive does not read each turn of a disk exactly like the last, and some protected disks rely on that: they
//! retry until a bit has slipped. Both kinds of slip here are harmless to ordinary sectors, and are the same in a replay.
//!
//! Source: AppleWin's issues 930 (Wasteland and Legacy of the Ancients) and 1125 (Accolade Comics).

use dhr_disk::Bits;

use super::pulses::random;

/// A drive's speed is right to about 1.5%, which amounts to a cell in this many.
const CELLS_TO_DRIFT: u64 = 64;

/// Sync bytes in a row. So long a run is where the writing of a track began and ended.
const SPLICE_SYNCS: usize = 111;

/// A reader is in step after this many, wherever it began.
const SYNCS_TO_ALIGN: usize = 5;

/// Other protections count the bits of a track, so only the tracks known to need it slip at their splice.
const FIRST_SLIPPING_QUARTER_TRACK: u8 = 4 * 33;

/// The cells that the disk gains while a program looks away for so many: one time in eight, one.
pub fn drift(cells: u64, moment: u64) -> u64 {
    u64::from(cells >= CELLS_TO_DRIFT && random(moment) >> 61 == 0)
}

/// Whether a cell is lost here: half the time, if a splice began within the last `stride` cells.
pub fn loses_cell(
    track: &Bits,
    quarter_track: u8,
    cell: usize,
    stride: usize,
    moment: u64,
) -> bool {
    let is_in_splice = |cell| {
        track
            .nibbles(cell)
            .skip(SYNCS_TO_ALIGN)
            .take(SPLICE_SYNCS)
            .all(|nibble| nibble == 0xFF)
    };
    quarter_track >= FIRST_SLIPPING_QUARTER_TRACK
        && random(moment) >> 63 == 0
        && is_in_splice(cell)
        && !is_in_splice((cell + stride * (track.len() - 1)) % track.len())
}
