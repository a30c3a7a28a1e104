//! The addresses at which a run pauses, so that the debugger can take a closer look.

use std::{ops::RangeInclusive, sync::Arc};

use dhr_machine::Location;

static BLANK: [u8; 0x10000] = [0; 0x10000];

#[derive(Clone, Copy)]
pub(crate) enum Mark {
    Execute = 1,
    Read = 2,
    Write = 4,
    /// A write that leaves another value there.
    Change = 8,
}

/// Marks are on the CPU's addresses, whichever bank those reach.
#[derive(Clone, Default)]
pub(crate) struct Marks {
    /// `None` while nothing is marked.
    by_address: Option<Arc<[u8; 0x10000]>>,
    has_accesses: bool,
    /// Whether every undefined opcode counts as marked, wherever it is.
    pub has_undefined_opcodes: bool,
}

impl Marks {
    pub fn add(&mut self, mark: Mark, address: u16) {
        self.add_range(mark, address..=address);
    }

    pub fn add_range(&mut self, mark: Mark, addresses: RangeInclusive<u16>) {
        self.has_accesses |= !matches!(mark, Mark::Execute);
        let blank = || {
            Arc::<[u8]>::from(&BLANK[..])
                .try_into()
                .expect("the length is right")
        };
        let by_address = Arc::make_mut(self.by_address.get_or_insert_with(blank));
        for address in addresses {
            by_address[usize::from(address)] |= mark as u8;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_address.is_none()
    }

    pub fn has_accesses(&self) -> bool {
        self.has_accesses
    }

    /// For each address, the sum of its marks.
    pub fn table(&self) -> &[u8; 0x10000] {
        self.by_address.as_deref().unwrap_or(&BLANK)
    }
}

/// A read or write of a marked address, or a read of a byte that was never written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub at: Location,
    pub address: u16,
    /// For a write, the old and new bytes.
    pub change: Option<(u8, u8)>,
    pub is_unwritten: bool,
    /// The instruction that made it, and the cycle at which that began.
    pub by: Location,
    pub cycles: u64,
}
