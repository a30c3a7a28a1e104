//! Why a program cannot be started or shipped.

use dhr_volume::FileType;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Volume(#[from] dhr_volume::Error),
    #[error(
        "this disk does not start ProDOS: it needs the file PRODOS and the boot block that loads it"
    )]
    NoProDos,
    #[error("a BASIC program needs BASIC.SYSTEM, which is not on the ProDOS disk")]
    NoBasic,
    #[error("the ProDOS on this disk did not start")]
    DidNotStart,
    #[error("ProDOS cannot find {prefix}: its error is ${code:02X}")]
    Prefix { prefix: String, code: u8 },
    #[error("a file of type {0} is not a program")]
    NotAProgram(FileType),
    #[error(
        "ProDOS loads a program within $0200-$BEFF and needs 1K of that itself, but this one lies at ${first:04X}-${last:04X}"
    )]
    OutOfReach { first: usize, last: usize },
}
