//! Which `DO` and `IF` blocks a line lies in.

use crate::diagnostic::Position;

/// The conditions that are open, innermost last. As in Merlin, one may end in another macro or file
/// than it began in.
#[derive(Default)]
pub struct Conditions(pub Vec<Condition>);

pub struct Condition {
    pub position: Position,
    /// `None` if neither branch is assembled: it lies in a false branch, or has an error.
    pub holds: Option<bool>,
}

impl Conditions {
    pub fn is_active(&self) -> bool {
        self.0
            .last()
            .is_none_or(|condition| condition.holds == Some(true))
    }

    pub fn unclosed(&self) -> Option<Position> {
        self.0.last().map(|condition| condition.position)
    }
}
