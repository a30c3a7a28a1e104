//! All the breakpoints, arranged so that a run finds its own quickly.

use std::collections::BTreeSet;

use super::{
    hits::Hits,
    message::Logged,
    options::BreakOptions,
    point::{Breakpoint, Moment, Trigger},
};
use crate::{
    error::{Error, refuse},
    marks::Marks,
    stop::Stop,
    symbols::{Position, Rebuild, Symbols},
};

#[derive(Default)]
pub struct Breakpoints {
    /// By number, less one. Numbers are not used again.
    by_id: Vec<Option<Breakpoint>>,
    /// The address and number of each [`Trigger::Execute`], in a list for each low byte of an address.
    by_low_byte: Vec<Vec<(u16, u32)>>,
    /// The numbers of all the others.
    watchpoints: BTreeSet<u32>,
    /// `None` when they must be worked out again.
    marks: Option<Marks>,
    /// Like `by_id`.
    hits: Vec<Hits>,
    /// The messages that have not been taken yet.
    log: Vec<Logged>,
}

impl Breakpoints {
    pub fn iter(&self) -> impl Iterator<Item = &Breakpoint> {
        self.by_id.iter().flatten()
    }

    /// Each with its count of hits up to a cycle.
    pub fn listed(&self, cycle: u64) -> Vec<Breakpoint> {
        let counted = |point: &Breakpoint| Breakpoint {
            hit_count: self.hits[point.id as usize - 1].count_until(cycle),
            ..point.clone()
        };
        self.iter().map(counted).collect()
    }

    /// Whether one that is enabled waits for reads of memory that was never written.
    pub fn checks_reads(&self) -> bool {
        let mut points = self.watchpoints.iter().filter_map(|&id| self.get(id));
        points.any(|point| point.enabled && point.trigger == Trigger::UnwrittenRead)
    }

    #[inline]
    fn get(&self, id: u32) -> Option<&Breakpoint> {
        self.by_id.get((id as usize).checked_sub(1)?)?.as_ref()
    }

    fn slot(&mut self, id: u32) -> Result<&mut Option<Breakpoint>, Error> {
        if self.get(id).is_none() {
            refuse!("there is no breakpoint {id}");
        }
        Ok(&mut self.by_id[id as usize - 1])
    }

    pub(crate) fn add(
        &mut self,
        trigger: Trigger,
        options: BreakOptions,
        symbols: &Symbols,
    ) -> Breakpoint {
        let id = self.by_id.len() as u32 + 1;
        let mut added = Breakpoint::new(id, trigger, options);
        added.locate(symbols);
        if let Some(marks) = &mut self.marks {
            added.mark(marks);
        }
        self.index(&added);
        self.by_id.push(Some(added.clone()));
        self.hits.push(Hits::default());
        added
    }

    fn index(&mut self, point: &Breakpoint) {
        self.by_low_byte.resize(256, Vec::new());
        for address in point.cpu_addresses() {
            self.by_low_byte[usize::from(address as u8)].push((address, point.id));
        }
        if !matches!(point.trigger, Trigger::Execute(_)) {
            self.watchpoints.insert(point.id);
        }
    }

    pub fn delete(&mut self, id: u32) -> Result<(), Error> {
        let deleted = self.slot(id)?.take();
        for address in deleted.iter().flat_map(Breakpoint::cpu_addresses) {
            self.by_low_byte[usize::from(address as u8)].retain(|&(_, other)| other != id);
        }
        self.watchpoints.remove(&id);
        self.hits[id as usize - 1] = Hits::default();
        self.marks = None;
        Ok(())
    }

    pub fn delete_all(&mut self) {
        *self = Self {
            by_id: vec![None; self.by_id.len()],
            hits: vec![Hits::default(); self.by_id.len()],
            ..Self::default()
        };
    }

    pub fn enable(&mut self, id: u32, enabled: bool) -> Result<(), Error> {
        if let Some(point) = self.slot(id)? {
            point.enabled = enabled;
        }
        self.marks = None;
        Ok(())
    }

    /// Another condition starts the count of hits again.
    pub fn set_options(&mut self, id: u32, options: BreakOptions) -> Result<(), Error> {
        if let Some(point) = self.slot(id)? {
            let is_same = point.options.condition == options.condition;
            point.options = options;
            if !is_same {
                self.hits[id as usize - 1] = Hits::default();
            }
        }
        Ok(())
    }

    pub(crate) fn take_log(&mut self) -> Vec<Logged> {
        std::mem::take(&mut self.log)
    }

    pub(crate) fn forget_hits(&mut self) {
        self.hits.fill(Hits::default());
    }

    pub(crate) fn forget_hits_after(&mut self, cycle: u64) {
        self.hits
            .iter_mut()
            .for_each(|hits| hits.forget_after(cycle));
    }

    /// The numbers of the breakpoints that stop where `position` would.
    pub fn at(&self, position: &Position, symbols: &Symbols) -> Vec<u32> {
        let code = symbols.locate(position);
        let is_there = |point: &&Breakpoint| {
            matches!(&point.trigger, Trigger::Execute(own) if own == position)
                || point
                    .code
                    .iter()
                    .any(|own| code.iter().any(|other| own.is_same_place(other)))
        };
        self.iter().filter(is_there).map(|point| point.id).collect()
    }

    /// Those that can no longer fire, and could when this was last asked.
    pub fn take_newly_lost(&mut self) -> Vec<Breakpoint> {
        let mut lost = Vec::new();
        for point in self.by_id.iter_mut().flatten() {
            if !point.can_fire() && !point.is_known_lost {
                lost.push(point.clone());
            }
            point.is_known_lost = !point.can_fire();
        }
        lost
    }

    /// Keeps each on its line or label.
    pub(crate) fn follow(&mut self, rebuild: &mut Rebuild) {
        let mut all = std::mem::take(&mut self.by_id);
        self.by_low_byte.clear();
        self.marks = None;
        for point in all.iter_mut().flatten() {
            match &mut point.trigger {
                Trigger::Execute(position) => rebuild.move_position(position),
                Trigger::Read(region) | Trigger::Write(region) => rebuild.move_region(region),
                Trigger::Outside(regions) => regions
                    .iter_mut()
                    .for_each(|region| rebuild.move_region(region)),
                Trigger::Pixel(_)
                | Trigger::Interrupt
                | Trigger::UndefinedOpcode
                | Trigger::UnwrittenRead => {}
            }
            point.options.renew(rebuild.new);
            point.locate(rebuild.new);
            self.index(point);
        }
        self.by_id = all;
    }

    /// The addresses at which any of them could fire.
    pub(crate) fn marks(&mut self) -> &Marks {
        self.marks.get_or_insert_with(|| {
            let mut marks = Marks::default();
            for point in self.by_id.iter().flatten().filter(|point| point.enabled) {
                point.mark(&mut marks);
            }
            marks
        })
    }

    /// Counts the hits of a run that has come to this moment, prints their messages, and gives the first that stops it.
    #[inline]
    pub(crate) fn arrive(&mut self, moment: &Moment) -> Option<Stop> {
        let (cycles, mut first) = (moment.machine.cycles(), None);
        for (id, stop) in self.set_off(moment) {
            let number = self.hits[id as usize - 1].record(cycles);
            let options = &self.get(id)?.options;
            if options.hits.is_some_and(|rule| !rule.allows(number)) {
                continue;
            }
            match options
                .log
                .as_ref()
                .map(|log| log.filled_in(moment.machine))
            {
                Some(text) => self.log.push(Logged { id, cycles, text }),
                None => first = first.or(Some(stop)),
            }
        }
        first
    }

    /// The same stop for a replay, which counts and prints nothing.
    pub(crate) fn stop_in_replay(&self, moment: &Moment) -> Option<Stop> {
        self.set_off(moment).into_iter().find_map(|(id, stop)| {
            let options = &self.get(id)?.options;
            let number = || self.hits[id as usize - 1].number_at(moment.machine.cycles());
            let is_chosen =
                (options.hits).is_none_or(|rule| number().is_some_and(|it| rule.allows(it)));
            (is_chosen && options.log.is_none()).then_some(stop)
        })
    }

    /// Those that are hit, by number, with the watchpoints first.
    #[inline]
    fn set_off(&self, moment: &Moment) -> Vec<(u32, Stop)> {
        let mut stops = Vec::new();
        let mut try_point = |id| {
            if stops.iter().all(|&(other, _)| other != id)
                && let Some(stop) = self.get(id).and_then(|point| point.stop_at(moment))
            {
                stops.push((id, stop));
            }
        };
        self.watchpoints.iter().copied().for_each(&mut try_point);
        let pc = moment.machine.registers().pc;
        for &(address, id) in self
            .by_low_byte
            .get(usize::from(pc as u8))
            .into_iter()
            .flatten()
        {
            if address == pc {
                try_point(id);
            }
        }
        stops
    }
}
