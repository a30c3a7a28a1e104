//! The names that the user has given to addresses, for code that has no source.

use std::collections::{BTreeMap, HashMap};

use crate::error::{Error, refuse};

const LONGEST_NAME: usize = 64;

/// An address has one name, and a name one address.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    by_address: BTreeMap<u16, String>,
    /// In lower case.
    by_name: HashMap<String, u16>,
}

impl Labels {
    /// Refuses a name that Merlin source could not have as a global label.
    pub fn check_name(name: &str) -> Result<(), Error> {
        let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        if !name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            || !name.chars().all(is_in_name)
        {
            refuse!(
                "'{name}' is not a name: start with a letter, and use only letters, digits and _"
            );
        }
        if name.len() > LONGEST_NAME {
            refuse!("a name can have at most {LONGEST_NAME} characters");
        }
        if name.eq_ignore_ascii_case("A") {
            refuse!("'{name}' would be taken for the accumulator");
        }
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = (u16, &str)> {
        (self.by_address.iter()).map(|(&address, name)| (address, name.as_str()))
    }

    pub fn name_at(&self, address: u16) -> Option<&str> {
        self.by_address.get(&address).map(String::as_str)
    }

    pub fn address_of(&self, name: &str) -> Option<u16> {
        self.by_name.get(&name.to_ascii_lowercase()).copied()
    }

    /// Replaces the address's name. The new one must not be in use.
    pub(super) fn set(&mut self, address: u16, name: Option<&str>) {
        if let Some(old) = self.by_address.remove(&address) {
            self.by_name.remove(&old.to_ascii_lowercase());
        }
        if let Some(name) = name {
            self.by_name.insert(name.to_ascii_lowercase(), address);
            self.by_address.insert(address, name.into());
        }
    }
}
