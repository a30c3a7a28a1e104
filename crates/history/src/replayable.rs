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

    fn machine(&self) -> &Machine;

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
