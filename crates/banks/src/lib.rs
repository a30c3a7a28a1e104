//! The banks of the IIe's memory, named as in the console, in hex dumps and in a source's parts.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bank {
    /// Main RAM, with language-card bank 2 at `$D000-$DFFF`.
    Main,
    /// Auxiliary RAM, with language-card bank 2 at `$D000-$DFFF`.
    Aux,
    /// Main language-card bank 1.
    Main1,
    /// Auxiliary language-card bank 1.
    Aux1,
    /// `$D000-$FFFF`.
    Rom,
    /// `$C000-$CFFF`.
    Io,
}

impl Bank {
    /// The banks that hold RAM, which are those that an address can be given in.
    pub const RAM: [Self; 4] = [Self::Main, Self::Aux, Self::Main1, Self::Aux1];

    /// The bank of RAM with this name, in either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::RAM
            .into_iter()
            .find(|bank| bank.name().eq_ignore_ascii_case(name))
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Main => "main",
            Self::Aux => "aux",
            Self::Main1 => "main1",
            Self::Aux1 => "aux1",
            Self::Rom => "rom",
            Self::Io => "io",
        }
    }
}
