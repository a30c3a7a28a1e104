//! Damage in a symbol file.

/// What is wrong with a line of a symbol file.
pub struct Fault {
    pub line: usize,
    pub message: String,
}

impl Fault {
    pub fn new(line: usize, message: impl Into<String>) -> Self {
        Self {
            line,
            message: message.into(),
        }
    }

    pub fn cut_short(text: &str) -> Self {
        Self::new(
            text.lines().count(),
            "the file stops short: build again, or wait for the build to finish",
        )
    }
}
