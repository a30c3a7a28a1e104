//! What history can be kept of.

use dhr_machine::{Machine, Observer, Scanner};

/// A machine, with whatever else must go back in time with it.
///
/// Its state and its inputs must decide all that follows, however a run is divided up and whoever observes it.
pub trait Replayable: Clone {
    /// Something that is done to it from outside.
    type Input;
    /// What it has to report after a run.
    type Event;

    /// All of it but its machine, which a checkpoint stores in its own way.
    type Notes;
    /// The ways to count how far it has come, by which a moment can be sought.
    type Counts: Copy;

    fn machine(&self) -> &Machine;

    fn notes(&self) -> Self::Notes;

    fn from_parts(machine: Machine, notes: &Self::Notes) -> Self;

    fn counts(&self) -> Self::Counts;

    fn apply(&mut self, input: &Self::Input);

    /// The bytes that an input holds on the heap.
    fn heap_size(input: &Self::Input) -> usize;

    /// Runs to the first instruction at or past cycle `until`. It may return sooner.
    fn run(
        &mut self,
        until: u64,
        observer: &mut impl Observer,
        scanner: Option<&mut Scanner>,
    ) -> Self::Event;
}
