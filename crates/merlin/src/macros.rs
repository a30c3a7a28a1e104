//! The macros that have been defined.

use std::collections::HashMap;

use crate::{operation::Operation, problem::Problem, sources::Block};

/// They last from pass to pass, so a macro may be used above its definition.
#[derive(Default)]
pub struct Macros {
    bodies: HashMap<String, Block>,
    /// From a name in capitals to the way it was first written.
    spellings: HashMap<String, String>,
}

impl Macros {
    /// The macro that a word in the opcode field means. Any case will do, unless the word is also
    /// an operation.
    pub fn find(&self, word: &str, operation: Option<Operation>) -> Option<Block> {
        let body = match operation {
            Some(operation) => self
                .bodies
                .get(word)
                .filter(|_| operation.yields_to_macro()),
            None => self.bodies.get(word).or_else(|| {
                self.bodies
                    .get(self.spellings.get(&word.to_ascii_uppercase())?)
            }),
        };
        body.cloned()
    }

    /// Early Merlins had macros defined inside `DO 0`, so those count too, but replace none.
    pub fn add(&mut self, name: &str, body: Block, is_active: bool) -> Result<(), Problem> {
        if name.is_empty() {
            return Err(Problem::NeedsLabel("MAC"));
        }
        if is_active || !self.bodies.contains_key(name) {
            self.bodies.insert(name.into(), body);
            self.spellings
                .entry(name.to_ascii_uppercase())
                .or_insert_with(|| name.into());
        }
        Ok(())
    }
}
