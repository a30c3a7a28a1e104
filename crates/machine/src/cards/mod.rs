//! Peripheral cards, one to a file.
//!
//! A card has a `NAME` and a `new`, implements [`Device`] and is listed in `cards!` below. That gives it its place in
//! snapshots, history, `--slot` and the window's dialog. If it has firmware, [`Roms`](crate::Roms) needs a field for that.

mod block_device;
mod clock;
mod device;
mod disk_ii;
mod firmware;
mod mockingboard;
mod mouse;

use serde::{Deserialize, Serialize};

pub use block_device::BlockDevice;
pub use clock::Clock;
pub use device::Motherboard;
pub(crate) use device::{Access, Device, Select, Setup};
pub use disk_ii::DiskII;
pub use mockingboard::Mockingboard;
pub use mouse::{Mouse, MouseInput};

/// Declares [`Card`] and [`CardKind`] from a list of the types that implement [`Device`].
macro_rules! cards {
    ($($card:ident),* $(,)?) => {
        /// A card with its state.
        #[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Card {
            $($card($card),)*
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum CardKind {
            $($card,)*
        }

        impl CardKind {
            pub const ALL: &[Self] = &[$(Self::$card),*];

            /// What users call it.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$card => $card::NAME,)*
                }
            }
        }

        impl Card {
            pub(crate) fn new(kind: CardKind, setup: Setup) -> Self {
                match kind {
                    $(CardKind::$card => Self::$card($card::new(setup)),)*
                }
            }

            pub fn kind(&self) -> CardKind {
                match self {
                    $(Self::$card(_) => CardKind::$card,)*
                }
            }

            #[inline(always)]
            pub(crate) fn device(&self) -> &dyn Device {
                match self {
                    $(Self::$card(card) => card,)*
                }
            }

            /// Asked before each stretch of a run, so it is not called through [`Self::device`].
            #[inline(always)]
            pub(crate) fn interrupt_at(&self) -> Option<u64> {
                match self {
                    $(Self::$card(card) => card.interrupt_at(),)*
                }
            }

            pub(crate) fn device_mut(&mut self) -> &mut dyn Device {
                match self {
                    $(Self::$card(card) => card,)*
                }
            }
        }
    };
}

cards!(DiskII, BlockDevice, Mockingboard, Mouse, Clock);
