//! The instruments that the debugger owns.

use super::{
    instrument::{Instrument, catch_up},
    laps::Stopwatch,
    profiler::Profiler,
    writes::catch_up_writes,
};
use crate::{debuggee::History, symbols::Symbols, written::FirstWrites};

#[derive(Default)]
pub(crate) struct Instruments {
    pub stopwatch: Option<Stopwatch>,
    pub profiler: Option<Profiler>,
    pub writes: Option<FirstWrites>,
}

impl Instruments {
    /// Those that are on.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut dyn Instrument> {
        let stopwatch = self.stopwatch.as_mut().map(|it| it as &mut dyn Instrument);
        let profiler = self.profiler.as_mut().map(|it| it as &mut dyn Instrument);
        let writes = self.writes.as_mut().map(|it| it as &mut dyn Instrument);
        stopwatch.into_iter().chain(profiler).chain(writes)
    }

    pub fn catch_up(&mut self, history: &History, symbols: &Symbols) {
        if let Some(writes) = &mut self.writes {
            catch_up_writes(writes, history, symbols);
        }
        for instrument in self.iter_mut() {
            catch_up(instrument, history, symbols);
        }
    }
}
