//! Everything that can be done to the machine from outside. History keeps each, to do it again in a replay.

use std::sync::Arc;

use dhr_disk::{Disk, Drive};
use dhr_machine::{Location, MouseInput, Registers, Switch};

#[derive(Clone, Debug)]
pub enum Input {
    Registers(Registers),
    /// A store in $C000-$CFFF goes over the bus, as a program's would.
    Store(Vec<(Location, u8)>),
    Switch(Switch, bool),
    /// Abandons the running program, and selects main memory and ROM.
    EnterMonitor,
    /// Starts a routine that returns to the Monitor.
    Go(u16),
    /// Starts a routine that returns to the present instruction.
    Call(u16),
    /// Queues keys, each delivered when the program has taken the last.
    Type(Vec<u8>),
    /// A key that is pressed now. It replaces any that the program has not taken.
    KeyDown(u8),
    /// No key is down any more.
    KeyUp,
    /// Button 0 is Open Apple, and 1 Closed Apple.
    Button {
        number: usize,
        down: bool,
    },
    Joystick {
        x: u8,
        y: u8,
    },
    Mouse(MouseInput),
    Reset,
    PowerCycle,
    Insert(Box<Insertion>),
    Eject(Drive),
    WriteProtect(Drive, bool),
}

#[derive(Clone, Debug)]
pub struct Insertion {
    pub drive: Drive,
    pub disk: Disk,
    pub id: DiskId,
    /// The bytes that it shares with no disk that was inserted before, which count towards history's budget.
    pub size: usize,
}

/// Tells one inserted disk from another, whatever has been written to them.
#[derive(Clone, Debug, Default)]
pub struct DiskId(Arc<()>);

impl DiskId {
    /// Whether a copy exists elsewhere, as one does while history can still reach the disk.
    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

impl PartialEq for DiskId {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
