//! Something that has been read and checked, and is ready to go into the machine.

use std::sync::Arc;

use dhr_disk::Drive;
use dhr_merlin::Assembly;
use dhr_monitor::{Action, Step};
use dhr_picture::Picture;
use dhr_program::Program;
use dhr_snapshot::Snapshot;

use crate::{basic::BasicProgram, drives::ReadDisk, prodos};

pub(crate) enum Content {
    Dump(Vec<Step>),
    Source(Arc<Assembly>),
    Basic(BasicProgram),
    Binary {
        address: u16,
        bytes: Vec<u8>,
    },
    Picture(Picture),
    /// Starts a machine with ProDOS in it, for the program that follows.
    ProDos(prodos::Start),
    /// Starts a machine with only this disk in it.
    BootDisk(Box<ReadDisk>),
    /// Goes into this drive, or into any that is free.
    Disk(Box<ReadDisk>, Option<Drive>),
    /// Starts a machine with the disks that are in the drives now.
    Reboot {
        name: String,
    },
    Snapshot(Box<Snapshot>),
    Symbols(Program),
}

impl Content {
    /// Whether it stops whatever is running.
    pub fn is_program(&self) -> bool {
        match self {
            Self::Dump(steps) => enters_monitor(steps),
            Self::Disk(..) | Self::Symbols(_) => false,
            _ => true,
        }
    }

    /// Whether it is a program by itself. A dump that starts what it did not store is a patch for the one in memory.
    pub fn stands_alone(&self) -> bool {
        let Self::Dump(steps) = self else {
            return self.is_program();
        };
        let start = steps.iter().find_map(|step| match &step.action {
            Action::Go(at) => Some(at.offset),
            _ => None,
        });
        steps.iter().any(|step| match (&step.action, start) {
            (Action::Store { at, bytes }, Some(start)) => {
                usize::from(start.wrapping_sub(at.offset)) < bytes.len()
            }
            _ => false,
        })
    }

    pub fn replaces_machine(&self) -> bool {
        matches!(
            self,
            Self::Source(_)
                | Self::Basic(_)
                | Self::ProDos(_)
                | Self::BootDisk(_)
                | Self::Reboot { .. }
                | Self::Snapshot(_)
        )
    }

    /// Whether a disk that is in a drive may have to leave it.
    pub fn replaces_disks(&self) -> bool {
        matches!(self, Self::BootDisk(_) | Self::Snapshot(_))
    }
}

/// Whether this input stops the running program, as entering the Monitor does.
pub(crate) fn enters_monitor(steps: &[Step]) -> bool {
    steps
        .iter()
        .any(|step| matches!(step.action, Action::Enter | Action::Go(_)))
}
