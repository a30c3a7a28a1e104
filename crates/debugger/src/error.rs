//! Why something that was asked of the debugger cannot be done.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);

/// Returns an [`Error`] with this message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::error::Error(format!($($message)*))) };
}
pub(crate) use refuse;
