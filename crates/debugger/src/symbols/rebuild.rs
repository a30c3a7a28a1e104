//! Following lines and labels from one build of a program to the next.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use dhr_program::{LineMap, SourceFile};

use super::{
    positions::{Position, is_named},
    table::Symbols,
};
use crate::address::Region;

pub(crate) struct Rebuild<'a> {
    old: &'a Symbols,
    pub new: &'a Symbols,
    /// Each file is compared once, however many breakpoints it has.
    line_maps: HashMap<PathBuf, LineMap>,
}

impl<'a> Rebuild<'a> {
    pub fn new(old: &'a Symbols, new: &'a Symbols) -> Self {
        Self {
            old,
            new,
            line_maps: HashMap::new(),
        }
    }

    /// Moves a line to where the same text is now.
    pub fn move_position(&mut self, position: &mut Position) {
        if let Position::Line { path, line } = position
            && let (Some(before), Some(after)) = (file(self.old, path), file(self.new, path))
        {
            let map = self
                .line_maps
                .entry(path.clone())
                .or_insert_with(|| LineMap::new(&before.text, &after.text));
            *line = map.present(line.saturating_sub(1)) + 1;
        }
    }

    /// Moves a range that began on a label to where that label is now.
    pub fn move_region(&self, region: &mut Region) {
        if let Some(label) = self.old.label_at(region.start.offset)
            && let Some(start) = self.new.user_value(label)
        {
            region.end = start.saturating_add(region.end - region.start.offset);
            region.start.offset = start;
        }
    }
}

fn file<'a>(symbols: &'a Symbols, path: &Path) -> Option<&'a SourceFile> {
    symbols
        .programs()
        .flat_map(|program| &program.files)
        .find(|file| is_named(file, path))
}
