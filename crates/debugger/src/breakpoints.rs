//! Breakpoints and watchpoints.

use std::fmt;

use dhr_history::{Access, Mark, Marks};
use dhr_machine::Machine;
use dhr_opcodes::{Mode, OPCODES};

use crate::{Condition, Error, Region, Spot, Stop, Symbols, Trigger, refuse, symbols::Site};

#[derive(Clone, Debug)]
pub struct Breakpoint {
    pub id: u32,
    pub trigger: Trigger,
    pub enabled: bool,
    /// Where a [`Trigger::Execute`] is in the present build.
    pub addresses: Vec<u16>,
    sites: Vec<Site>,
}

#[derive(Default)]
pub(crate) struct Breakpoints {
    all: Vec<Breakpoint>,
    last_id: u32,
    /// The address and index of each enabled breakpoint, by the address's low byte.
    by_low_byte: Vec<Vec<(u16, usize)>>,
}

impl Breakpoints {
    pub fn all(&self) -> &[Breakpoint] {
        &self.all
    }

    pub fn add(&mut self, trigger: Trigger, symbols: &Symbols) -> Breakpoint {
        self.last_id += 1;
        let mut added = Breakpoint {
            id: self.last_id,
            trigger,
            enabled: true,
            addresses: Vec::new(),
            sites: Vec::new(),
        };
        added.locate(symbols);
        self.all.push(added.clone());
        self.sort();
        added
    }

    /// Deletes the breakpoints that stop where `spot` would, and tells whether there were any.
    pub fn delete_at(&mut self, spot: &Spot, symbols: &Symbols) -> bool {
        let (sites, count) = (symbols.sites(spot), self.all.len());
        self.all.retain(|point| {
            let is_there = sites
                .iter()
                .any(|site| point.addresses.contains(&site.address.offset));
            !is_there && !matches!(&point.trigger, Trigger::Execute(own, _) if own == spot)
        });
        self.sort();
        self.all.len() < count
    }

    pub fn delete(&mut self, id: Option<u32>) -> Result<(), Error> {
        match id {
            Some(id) => drop(self.all.remove(self.position(id)?)),
            None => self.all.clear(),
        }
        self.sort();
        Ok(())
    }

    pub fn enable(&mut self, id: u32, enabled: bool) -> Result<(), Error> {
        let index = self.position(id)?;
        self.all[index].enabled = enabled;
        self.sort();
        Ok(())
    }

    pub fn set_condition(&mut self, id: u32, new: Option<Condition>) -> Result<(), Error> {
        let index = self.position(id)?;
        let Trigger::Execute(_, condition) = &mut self.all[index].trigger else {
            refuse!("a watchpoint takes no condition")
        };
        *condition = new;
        Ok(())
    }

    fn position(&self, id: u32) -> Result<usize, Error> {
        let Some(index) = self.all.iter().position(|point| point.id == id) else {
            refuse!("there is no breakpoint {id}")
        };
        Ok(index)
    }

    /// Keeps each on its line or label after a rebuild.
    pub fn follow(&mut self, old: &Symbols, new: &Symbols) {
        for point in &mut self.all {
            match &mut point.trigger {
                Trigger::Execute(spot, condition) => {
                    new.follow_line(old, spot);
                    *condition = condition
                        .take()
                        .map(|old| new.condition(&old.to_string()).unwrap_or(old));
                }
                Trigger::Read(region) | Trigger::Write(region) => new.follow_region(old, region),
                Trigger::Outside(regions) => regions
                    .iter_mut()
                    .for_each(|region| new.follow_region(old, region)),
                Trigger::Pixel(_) => {}
            }
            point.locate(new);
        }
        self.sort();
    }

    fn sort(&mut self) {
        self.by_low_byte = vec![Vec::new(); 256];
        for (index, point) in self
            .all
            .iter()
            .enumerate()
            .filter(|(_, point)| point.enabled)
        {
            point
                .addresses
                .iter()
                .for_each(|&at| self.by_low_byte[usize::from(at as u8)].push((at, index)));
        }
    }

    /// The addresses at which [`Self::breakpoint`] or [`Self::watchpoint`] could find something.
    pub fn marks(&self) -> Option<Marks> {
        let mut marks = None;
        for point in self.all.iter().filter(|point| point.enabled) {
            let marks: &mut Marks = marks.get_or_insert_default();
            match &point.trigger {
                Trigger::Execute(..) => {
                    point
                        .addresses
                        .iter()
                        .for_each(|&address| marks.add(Mark::Execute, address..=address));
                }
                Trigger::Read(region) => marks.add(Mark::Read, region.offsets()),
                Trigger::Write(region) => marks.add(Mark::Write, region.offsets()),
                Trigger::Pixel(pixel) => {
                    pixel
                        .parts()
                        .for_each(|(at, _)| marks.add(Mark::Change, at.address()..=at.address()));
                }
                Trigger::Outside(regions) => {
                    let is_allowed = |address| {
                        regions.iter().any(|region| {
                            region.start.bank.is_none() && region.offsets().contains(&address)
                        })
                    };
                    let others = (0x200..0xC000)
                        .chain(0xC100..=0xFFFF)
                        .filter(|&address| !is_allowed(address));
                    others.for_each(|address| marks.add(Mark::Write, address..=address));
                }
            }
        }
        marks
    }

    /// The breakpoint on the instruction that comes next.
    pub fn breakpoint(&self, machine: &Machine, symbols: &Symbols) -> Option<Stop> {
        let pc = machine.registers().pc;
        let here = self
            .by_low_byte
            .get(usize::from(pc as u8))?
            .iter()
            .filter(|&&(address, _)| address == pc);
        let mut points = here.map(|&(_, index)| &self.all[index]);
        let hit = points.find(|point| {
            matches!(&point.trigger, Trigger::Execute(_, condition) if condition.as_ref().is_none_or(|condition| condition.holds(machine)))
                && point.sites.iter().any(|site| symbols.is_at(site, machine))
        });
        hit.map(|point| Stop::Breakpoint(point.id))
    }

    /// The watchpoint that the last instruction's `accesses` have set off.
    pub fn watchpoint(
        &self,
        accesses: &[Access],
        machine: &Machine,
        symbols: &Symbols,
    ) -> Option<Stop> {
        accesses.iter().find_map(|access| {
            let point = self
                .all
                .iter()
                .find(|point| point.enabled && point.trigger.catches(access, machine, symbols))?;
            Some(Stop::Watchpoint {
                id: point.id,
                at: access.at,
                by: access.by.address(),
            })
        })
    }
}

impl Breakpoint {
    fn locate(&mut self, symbols: &Symbols) {
        if let Trigger::Execute(spot, _) = &self.trigger {
            self.sites = symbols.sites(spot);
            self.addresses = self.sites.iter().map(|site| site.address.offset).collect();
        }
    }
}

impl Trigger {
    fn catches(&self, access: &Access, machine: &Machine, symbols: &Symbols) -> bool {
        let is_in = |region: &Region| region.contains(access.address, access.at);
        match (self, access.change) {
            (Self::Read(region), None) | (Self::Write(region), Some(_)) => is_in(region),
            (Self::Pixel(pixel), Some((old, new))) => pixel
                .parts()
                .any(|(at, mask)| at == access.at && (old ^ new) & mask != 0),
            (Self::Outside(regions), Some(_)) => {
                let is_direct =
                    OPCODES[usize::from(machine.peek_at(access.by))].mode == Mode::Absolute;
                let is_exempt = matches!(access.address, ..0x200 | 0xC000..0xC100)
                    || is_direct && symbols.covers(access.address);
                !is_exempt && !regions.iter().any(is_in)
            }
            _ => false,
        }
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Execute(spot, None) => write!(f, "break {spot}"),
            Self::Execute(spot, Some(condition)) => write!(f, "break {spot} if {condition}"),
            Self::Read(region) => write!(f, "watch read {region}"),
            Self::Write(region) => write!(f, "watch write {region}"),
            Self::Pixel(pixel) => write!(f, "watch pixel {} {}", pixel.x(), pixel.y()),
            Self::Outside(regions) => {
                f.write_str("watch outside")?;
                regions.iter().try_for_each(|region| write!(f, " {region}"))
            }
        }
    }
}
