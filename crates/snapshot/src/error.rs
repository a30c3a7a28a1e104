//! Why a file cannot be opened as a snapshot.

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("this is not a DHR Workbench snapshot")]
    NotASnapshot,
    #[error("this snapshot has format version {version}, which needs a newer DHR Workbench")]
    Newer { version: u32 },
    #[error("this snapshot is damaged")]
    Damaged,
    #[error("this snapshot is damaged, or needs a newer DHR Workbench: {}", .reason.escape_debug())]
    Unreadable { reason: String },
}
