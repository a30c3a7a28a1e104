//! The last dump or binary as it went into main memory, before it ran and changed itself.

use std::collections::BTreeMap;

use dhr_debugger::Address;
use dhr_machine::Bank;

#[derive(Default)]
pub(crate) struct Loaded {
    /// In the order in which they were made.
    stores: Vec<(u16, u8)>,
    /// Where it was last started.
    pub entry: Option<u16>,
    /// The cycle at which it was loaded.
    pub since: u64,
}

impl Loaded {
    pub fn at_cycle(since: u64) -> Self {
        Self {
            since,
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.stores.is_empty()
    }

    pub fn bytes(&self) -> BTreeMap<u16, u8> {
        self.stores.iter().copied().collect()
    }

    pub fn add(&mut self, at: Address, bytes: &[u8]) {
        if matches!(at.bank, None | Some(Bank::Main)) {
            let stores = (at.offset..=u16::MAX).zip(bytes.iter().copied());
            self.stores
                .extend(stores.filter(|(address, _)| !(0xC000..0xD000).contains(address)));
        }
    }
}
