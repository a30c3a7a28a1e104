//! Chooses each section's address.
//!
//! A section is lined up with its entry points where there is room. Otherwise each entry point gets a `JMP`, and the
//! section goes into one of the gaps that are left.

use std::{cmp::Reverse, ops::Range};

pub const JUMP_SIZE: usize = 3;
const ROM: Range<usize> = 0xC100..0x1_0000;

/// Where a section may go. The narrower areas come first, and are filled first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    Slot3,
    Expansion,
    Internal,
    Text,
    Monitor,
    Main,
}

impl Area {
    pub const ALL: [Self; 6] = [
        Self::Slot3,
        Self::Expansion,
        Self::Internal,
        Self::Text,
        Self::Monitor,
        Self::Main,
    ];

    /// Touching `$C3xx` brings the expansion ROM in, and touching `$CFFF` puts it away.
    pub fn contains(self, address: usize) -> bool {
        match self {
            Self::Slot3 => matches!(address, 0xC300..0xC400),
            Self::Expansion => matches!(address, 0xC800..0xCFFF),
            Self::Internal => matches!(address, 0xC100..0xC300 | 0xC400..0xCFFF),
            Self::Text => matches!(address, 0xFB00..0x1_0000),
            Self::Monitor => matches!(address, 0xF800..0x1_0000),
            Self::Main => matches!(address, 0xD000..0x1_0000),
        }
    }
}

pub struct Section {
    pub name: String,
    pub size: usize,
    pub area: Area,
    pub within_page: bool,
    pub entries: Vec<Entry>,
}

/// A place in a section that programs know by its address.
pub struct Entry {
    pub label: String,
    pub address: usize,
    pub offset: usize,
    /// A `JMP` at the address will not do.
    pub is_fixed: bool,
}

impl Entry {
    pub fn needs_jump(&self, start: usize) -> bool {
        start + self.offset != self.address
    }

    fn jump(&self) -> Range<usize> {
        self.address..self.address + JUMP_SIZE
    }
}

/// The first address of each section.
pub fn pack(sections: &[Section]) -> Result<Vec<usize>, String> {
    // Lining small sections up can split the only gaps that large ones fit, so later tries place large ones first.
    let mut outcome = Layout::of(sections, usize::MAX);
    for large in [200, 150, 100, 75, 50] {
        outcome = outcome.or_else(|failure| Layout::of(sections, large).or(Err(failure)));
    }
    outcome
}

struct Layout<'a> {
    sections: &'a [Section],
    starts: Vec<Option<usize>>,
    /// By address, the section that has the byte, for its code or for an entry point's `JMP`.
    owners: Vec<Option<usize>>,
}

impl<'a> Layout<'a> {
    fn of(sections: &'a [Section], large: usize) -> Result<Vec<usize>, String> {
        let mut layout = Self {
            sections,
            starts: vec![None; sections.len()],
            owners: vec![None; ROM.end],
        };
        layout.place_fixed()?;
        for index in layout.waiting(|section| section.size >= large) {
            layout.line_up(index);
            layout.place_in_smallest_gap(index);
        }
        for area in Area::ALL {
            for index in layout.waiting(|section| section.area == area) {
                layout.line_up(index);
            }
            for index in layout.waiting(|section| section.area == area && section.within_page) {
                layout.place_in_smallest_gap(index);
            }
            for gap in layout.gaps(area) {
                layout.fill(gap, area);
            }
        }
        let starts = layout.starts.iter().copied().collect::<Option<_>>();
        starts.ok_or_else(|| layout.shortage())
    }

    /// Keeps room for every entry point's `JMP`, and places the sections that have no choice.
    fn place_fixed(&mut self) -> Result<(), String> {
        let mut entries: Vec<_> = (self.sections.iter().enumerate())
            .flat_map(|(index, section)| section.entries.iter().map(move |entry| (index, entry)))
            .collect();
        entries.sort_by_key(|(_, entry)| entry.address);
        let mut fixed = Vec::new();
        for (rank, &(index, entry)) in entries.iter().enumerate() {
            let next = entries.get(rank + 1).map(|(_, next)| next.address);
            if entry.is_fixed || next.unwrap_or(ROM.end) < entry.jump().end {
                self.owners[entry.address] = Some(index);
                fixed.push((index, entry));
            } else {
                self.owners[entry.jump()].fill(Some(index));
            }
        }
        for (index, entry) in fixed {
            let start = entry.address - entry.offset;
            let obstacle = match self.starts[index] {
                Some(placed) if placed == start => continue,
                Some(_) => Some("an earlier address has already fixed its section".into()),
                None => self.obstacle(index, start),
            };
            if let Some(obstacle) = obstacle {
                let (name, label) = (&self.sections[index].name, &entry.label);
                let address = entry.address;
                return Err(format!(
                    "{name}: {label} must be at ${address:04X}, but {obstacle}"
                ));
            }
            self.place(index, start);
        }
        Ok(())
    }

    /// Why the section cannot start there.
    fn obstacle(&self, index: usize, start: usize) -> Option<String> {
        let section = &self.sections[index];
        let extent = start..start + section.size;
        for address in extent.clone() {
            if !section.area.contains(address) {
                return Some(format!("${address:04X} is outside its section's area"));
            }
            if let Some(other) = self.owners[address].filter(|&other| other != index) {
                let other = &self.sections[other].name;
                return Some(format!("its section runs into {other} at ${address:04X}"));
            }
        }
        if section.within_page && start % 256 + section.size > 256 {
            return Some("its section would cross a page".into());
        }
        let covered = section.entries.iter().find(|entry| {
            entry.needs_jump(start) && entry.jump().any(|address| extent.contains(&address))
        })?;
        let (label, address) = (&covered.label, start + covered.offset);
        Some(format!("{label} would then be at ${address:04X}"))
    }

    fn place(&mut self, index: usize, start: usize) {
        let section = &self.sections[index];
        // An entry point that is lined up gives back the room for its JMP.
        for entry in section.entries.iter().filter(|at| !at.needs_jump(start)) {
            for address in entry.jump() {
                if let Some(owner) = self.owners.get_mut(address) {
                    owner.take_if(|owner| *owner == index);
                }
            }
        }
        for entry in section.entries.iter().filter(|at| at.needs_jump(start)) {
            self.owners[entry.jump()].fill(Some(index));
        }
        self.owners[start..start + section.size].fill(Some(index));
        self.starts[index] = Some(start);
    }

    /// Those of the unplaced sections that are wanted, the largest first.
    fn waiting(&self, is_wanted: impl Fn(&Section) -> bool) -> Vec<usize> {
        let mut waiting: Vec<_> = (0..self.sections.len())
            .filter(|&index| self.starts[index].is_none() && is_wanted(&self.sections[index]))
            .collect();
        waiting.sort_by_key(|&index| Reverse(self.sections[index].size));
        waiting
    }

    /// Places the section where it needs the fewest `JMP`s, if any of its entry points can do without one.
    fn line_up(&mut self, index: usize) {
        let entries = &self.sections[index].entries;
        let jumps = |&start: &usize| entries.iter().filter(|at| at.needs_jump(start)).count();
        let best = (entries.iter().map(|entry| entry.address - entry.offset))
            .filter(|&start| self.obstacle(index, start).is_none())
            .min_by_key(jumps);
        if let Some(start) = best {
            self.place(index, start);
        }
    }

    fn place_in_smallest_gap(&mut self, index: usize) {
        let Section { size, area, .. } = self.sections[index];
        let start = (self.gaps(area).into_iter())
            .filter(|gap| gap.len() >= size)
            .flat_map(|gap| [gap.start, gap.end - size, gap.start.next_multiple_of(256)])
            .find(|&start| self.obstacle(index, start).is_none());
        if let (Some(start), None) = (start, self.starts[index]) {
            self.place(index, start);
        }
    }

    /// The runs of free bytes, the shortest first.
    fn gaps(&self, area: Area) -> Vec<Range<usize>> {
        let mut gaps: Vec<Range<usize>> = Vec::new();
        for address in ROM.filter(|&at| area.contains(at) && self.owners[at].is_none()) {
            match gaps.last_mut() {
                Some(gap) if gap.end == address => gap.end += 1,
                _ => gaps.push(address..address + 1),
            }
        }
        gaps.sort_by_key(Range::len);
        gaps
    }

    /// Fills the gap as fully as any choice of the waiting sections can, with the largest that do so.
    fn fill(&mut self, gap: Range<usize>, area: Area) {
        // For each total that can be made, the section that first completed it.
        let mut completed_by = vec![None; gap.len() + 1];
        for index in self.waiting(|section| section.area == area && !section.within_page) {
            let size = self.sections[index].size;
            if size == 0 {
                self.place(index, gap.start);
            }
            for total in (size.max(1)..=gap.len()).rev() {
                if total == size || completed_by[total - size].is_some() {
                    completed_by[total].get_or_insert(index);
                }
            }
        }
        let mut total = completed_by.iter().rposition(Option::is_some).unwrap_or(0);
        while let Some(index) = completed_by[total] {
            total -= self.sections[index].size;
            self.place(index, gap.start + total);
        }
    }

    fn shortage(&self) -> String {
        let describe = |index: usize| {
            let Section {
                name, size, area, ..
            } = &self.sections[index];
            let gaps = self.gaps(*area);
            let free: usize = gaps.iter().map(Range::len).sum();
            let longest = gaps.last().map_or(0, Range::len);
            format!(
                "{name}: no room for this section of {size} bytes; \
                 its area has {free} left, and at most {longest} in a row"
            )
        };
        let lines: Vec<_> = self.waiting(|_| true).into_iter().map(describe).collect();
        lines.join("\n")
    }
}
