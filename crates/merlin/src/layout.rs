//! Collects a pass's `PART`s, `RESERVE`s and `DUM`s, and finds the ones that overlap.

use std::collections::HashMap;

use dhr_program::{Area, AreaKind, Bank, LOADER, Layout, Part, Place, Region};

use crate::{
    Severity,
    diagnostic::{Finding, Position},
    limits,
    problem::Problem,
};

const FIRST_PART: &str = "The program";
/// Where RAM gives way to the soft switches.
const IO: usize = 0xC000;

struct Declared<T> {
    item: T,
    position: Position,
}

#[derive(Default)]
pub struct Planner {
    /// The parts that a `PART` began. Their sizes are not known until the end.
    parts: Vec<Declared<Part>>,
    reserved: Vec<Declared<Area>>,
    dummies: Vec<Declared<Area>>,
    dummy: Option<Dummy>,
    /// For each label in a `DUM`, the index of the `DUM` that first claimed its memory.
    variables: HashMap<String, usize>,
}

/// The `DUM` that is being read.
struct Dummy {
    area: usize,
    /// It gives other names to variables that an earlier `DUM` has.
    is_overlay: bool,
}

impl Planner {
    /// Gives the part's number.
    pub fn begin_part(&mut self, mut part: Part, position: Position) -> usize {
        let has_unnamed_first = self
            .parts
            .first()
            .map_or(part.offset, |first| first.item.offset)
            > 0;
        let number = self.parts.len() + usize::from(has_unnamed_first);
        if part.name.is_empty() {
            part.name = format!("Part {number}");
        }
        self.parts.push(Declared {
            item: part,
            position,
        });
        number
    }

    pub fn reserve(&mut self, area: Area, position: Position) -> Result<(), Problem> {
        if self.reserved.len() == limits::RESERVED_AREAS {
            return Err(Problem::TooManyAreas);
        }
        self.reserved.push(Declared {
            item: area,
            position,
        });
        Ok(())
    }

    pub fn begin_dummy(&mut self, operand: &str, address: usize, position: Position) {
        let label = operand.split(['+', '-']).next().unwrap_or(operand);
        let earlier = self.variables.get(label).copied();
        self.dummy = Some(Dummy {
            area: earlier.unwrap_or(self.dummies.len()),
            is_overlay: earlier.is_some(),
        });
        if earlier.is_none() {
            let area = Area {
                name: String::new(),
                region: Region::new(Bank::Main, address..address),
                kind: AreaKind::Variables,
                place: position.place,
            };
            self.dummies.push(Declared {
                item: area,
                position,
            });
        }
    }

    /// Notes a label, which matters only inside a `DUM`.
    pub fn label(&mut self, label: &str) {
        let Some(dummy) = self.dummy.as_ref().filter(|_| !label.is_empty()) else {
            return;
        };
        self.variables.insert(label.into(), dummy.area);
        let name = &mut self.dummies[dummy.area].item.name;
        if name.is_empty() {
            *name = label.into();
        } else if !dummy.is_overlay && !name.ends_with(" and others") {
            name.push_str(" and others");
        }
    }

    pub fn end_dummy(&mut self, address: usize) {
        if let Some(dummy) = self.dummy.take() {
            let addresses = &mut self.dummies[dummy.area].item.region.addresses;
            addresses.end = addresses.end.max(address);
        }
    }

    /// `origin` is the address of the first of the program's `size` bytes.
    pub fn finish(mut self, origin: u16, size: usize, findings: &mut Vec<Finding>) -> Layout {
        let has_part_lines = !self.parts.is_empty();
        if self.parts.first().map_or(size, |first| first.item.offset) > 0 {
            self.parts.insert(0, unnamed_first_part(origin.into()));
        }
        let mut end = size;
        for Declared { item: part, .. } in self.parts.iter_mut().rev() {
            part.region.addresses.end += end - part.offset;
            end = part.offset;
        }
        self.drop_declared_variables();
        if has_part_lines {
            findings.extend(self.misplaced_parts());
        }
        findings.extend(self.overlaps());
        Layout {
            parts: self.parts.into_iter().map(|part| part.item).collect(),
            areas: self
                .reserved
                .into_iter()
                .chain(self.dummies)
                .map(|area| area.item)
                .collect(),
        }
    }

    /// A file's `DUM` inside its own `RESERVE` is what the `RESERVE` is for.
    fn drop_declared_variables(&mut self) {
        self.dummies.retain(|Declared { item: area, .. }| {
            !self.reserved.iter().any(|Declared { item: other, .. }| {
                other.kind == AreaKind::Reserved
                    && other.place.file == area.place.file
                    && other.region.overlap(&area.region).is_some()
            })
        });
    }

    /// The areas that nothing else may overlap.
    fn exclusive(&self) -> impl Iterator<Item = &Declared<Area>> {
        let areas = self.reserved.iter();
        areas.filter(|area| area.item.kind == AreaKind::Reserved)
    }

    fn misplaced_parts(&self) -> impl Iterator<Item = Finding> {
        let loader = Region::new(Bank::Main, LOADER);
        self.parts
            .iter()
            .enumerate()
            .filter_map(move |(number, part)| {
                let region = &part.item.region;
                let can_start =
                    region.bank == Bank::Main && region.addresses.start < IO && !part.item.is_later;
                let problem = if region.addresses.is_empty() {
                    Problem::EmptyPart
                } else if number == 0 && !can_start {
                    Problem::FirstPart
                } else if region.addresses.start < IO && region.addresses.end > IO {
                    Problem::PartTooLong(region.addresses.end - 1)
                } else if let Some(overlap) = region.overlap(&loader) {
                    overlap_problem(&part.item.name, "The disk loader", &overlap)
                } else if region.is_loadable() {
                    return None;
                } else {
                    Problem::NotLoadable(region.to_string())
                };
                Some(part.finding(Severity::Error, problem))
            })
    }

    /// Parts that are loaded later may take turns in the same memory.
    fn overlaps(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        let clash = |name: &str, region: &Region, other: &str, other_region: &Region| {
            Some(overlap_problem(name, other, &region.overlap(other_region)?))
        };
        let with_reserved = |name: &str, region: &Region, among: usize| {
            let mut reserved = self.exclusive().take(among).map(|area| &area.item);
            reserved.find_map(|area| clash(name, region, &area.name, &area.region))
        };

        for (number, part) in self.parts.iter().enumerate() {
            let Part { name, region, .. } = &part.item;
            let earlier = self.parts[..number].iter().map(|other| &other.item);
            let problem = earlier
                .filter(|other| !(other.is_later && part.item.is_later))
                .find_map(|other| clash(name, region, &other.name, &other.region))
                .or_else(|| with_reserved(name, region, usize::MAX));
            findings.extend(problem.map(|problem| part.finding(Severity::Error, problem)));
        }
        for (number, area) in self.exclusive().enumerate() {
            let problem = with_reserved(&area.item.name, &area.item.region, number);
            findings.extend(problem.map(|problem| area.finding(Severity::Error, problem)));
        }
        for area in &self.dummies {
            let problem = with_reserved("this DUM", &area.item.region, usize::MAX);
            findings.extend(problem.map(|problem| area.finding(Severity::Warning, problem)));
        }
        findings
    }
}

impl<T> Declared<T> {
    fn finding(&self, severity: Severity, problem: Problem) -> Finding {
        Finding {
            severity,
            position: self.position,
            problem,
        }
    }
}

fn unnamed_first_part(origin: usize) -> Declared<Part> {
    let place = Place { file: 0, line: 1 };
    Declared {
        item: Part {
            name: FIRST_PART.into(),
            region: Region::new(Bank::Main, origin..origin),
            offset: 0,
            is_later: false,
            place,
        },
        position: Position {
            place,
            expansion: None,
        },
    }
}

fn overlap_problem(one: &str, other: &str, overlap: &Region) -> Problem {
    let in_a_sentence = |name: &str| match name.split_once(' ') {
        Some((first @ ("The" | "Part"), rest)) => format!("{} {rest}", first.to_lowercase()),
        _ => name.into(),
    };
    Problem::Overlap {
        one: in_a_sentence(one),
        other: in_a_sentence(other),
        region: overlap.to_string(),
    }
}
