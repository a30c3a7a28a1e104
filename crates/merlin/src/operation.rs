//! What the word in the opcode field means.

use std::{collections::HashMap, sync::LazyLock};

use dhr_opcodes::{Mnemonic, OPCODES};

use crate::{line::Syntax, strings::Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// `absolute` if a sign follows the mnemonic, as in `LDA:`.
    Instruction {
        mnemonic: Mnemonic,
        absolute: bool,
    },
    /// `INA` and `DEA`, which take no operand.
    OnAccumulator(Mnemonic),
    Numbers {
        size: usize,
        high_first: bool,
    },
    Text(Style),
    Hex,
    Storage,
    Checksum,
    Equate,
    Variables,
    Keyboard,
    Origin,
    Part,
    Reserve,
    Dummy,
    DummyEnd,
    Do,
    If,
    Else,
    Fin,
    Loop,
    LoopEnd,
    Macro,
    MacroEnd,
    PutMacro,
    Put,
    PutBinary,
    Convert,
    End,
    Assert,
    Case,
    Date,
    RegisterWidths,
    /// `SAV` and `DSK`, which only mark where one of Merlin's output files would end.
    Save,
    /// It steers Merlin's printer, memory or disk, and changes no byte.
    Ignored,
    Needs65816,
    NeedsLinker,
    Unsupported(&'static str),
}

const fn instruction(mnemonic: Mnemonic) -> Operation {
    Operation::Instruction {
        mnemonic,
        absolute: false,
    }
}

const NAMES: &[(&str, Operation)] = &[
    ("BLT", instruction(Mnemonic::Bcc)),
    ("BGE", instruction(Mnemonic::Bcs)),
    ("INA", Operation::OnAccumulator(Mnemonic::Inc)),
    ("DEA", Operation::OnAccumulator(Mnemonic::Dec)),
    (
        "DFB DB",
        Operation::Numbers {
            size: 1,
            high_first: false,
        },
    ),
    (
        "DA DW",
        Operation::Numbers {
            size: 2,
            high_first: false,
        },
    ),
    (
        "DDB",
        Operation::Numbers {
            size: 2,
            high_first: true,
        },
    ),
    (
        "ADR",
        Operation::Numbers {
            size: 3,
            high_first: false,
        },
    ),
    (
        "ADRL",
        Operation::Numbers {
            size: 4,
            high_first: false,
        },
    ),
    ("ASC", Operation::Text(Style::Plain)),
    ("DCI", Operation::Text(Style::LastFlipped)),
    ("INV", Operation::Text(Style::Inverse)),
    ("FLS", Operation::Text(Style::Flashing)),
    ("REV", Operation::Text(Style::Reversed)),
    ("STR", Operation::Text(Style::Counted(1))),
    ("STRL", Operation::Text(Style::Counted(2))),
    ("HEX", Operation::Hex),
    ("DS", Operation::Storage),
    ("CHK", Operation::Checksum),
    ("EQU = EQUZ", Operation::Equate),
    ("VAR", Operation::Variables),
    ("KBD", Operation::Keyboard),
    ("ORG", Operation::Origin),
    ("PART", Operation::Part),
    ("RESERVE", Operation::Reserve),
    ("DUM DUMMY", Operation::Dummy),
    ("DEND", Operation::DummyEnd),
    ("DO", Operation::Do),
    ("IF", Operation::If),
    ("ELSE", Operation::Else),
    ("FIN", Operation::Fin),
    ("LUP", Operation::Loop),
    ("--^", Operation::LoopEnd),
    ("MAC", Operation::Macro),
    ("<<< EOM", Operation::MacroEnd),
    (">>> PMC", Operation::PutMacro),
    ("PUT USE", Operation::Put),
    ("PUTBIN", Operation::PutBinary),
    ("CONVERT", Operation::Convert),
    ("END", Operation::End),
    ("ERR", Operation::Assert),
    ("CAS", Operation::Case),
    ("DAT DATE", Operation::Date),
    ("MX", Operation::RegisterWidths),
    ("SAV DSK", Operation::Save),
    (
        "AST AUX CYC ENT EXP LST LSTDO OBJ PAG PAGE PAU PAUSE SKP TR TTL TYP TYPE USR XC",
        Operation::Ignored,
    ),
    (
        "BRL COP JML JSL MVN MVP PEA PEI PER PHB PHD PHK PLB PLD REP RTL SEP STP SWA TAD TAS TCD TCS TDA TDC TSA TSC \
         TXY TYX WAI WDM XBA XCE ADCL ANDL CMPL EORL JMPL LDAL ORAL SBCL STAL",
        Operation::Needs65816,
    ),
    ("REL EXT EXD LNK LINK LKV ASM KND", Operation::NeedsLinker),
    (
        "SW",
        Operation::Unsupported("Sweet 16 code is not supported"),
    ),
    (
        "FLO",
        Operation::Unsupported("FLO is not supported: give the number's bytes with HEX"),
    ),
];

/// A name in capitals, padded with zeros.
type Key = [u8; 8];

static BY_NAME: LazyLock<HashMap<Key, Operation>> = LazyLock::new(|| {
    let mnemonics = OPCODES
        .iter()
        .map(|opcode| opcode.mnemonic)
        .filter(|&mnemonic| mnemonic != Mnemonic::Reserved);
    let others = NAMES
        .iter()
        .flat_map(|&(names, operation)| names.split(' ').map(move |name| (name, operation)));
    let all = mnemonics
        .map(|mnemonic| (mnemonic.name(), instruction(mnemonic)))
        .chain(others);
    all.filter_map(|(name, operation)| Some((key(name)?, operation)))
        .collect()
});

fn key(name: &str) -> Option<Key> {
    let mut key = Key::default();
    key.get_mut(..name.len())?.copy_from_slice(name.as_bytes());
    key.make_ascii_uppercase();
    Some(key)
}

impl Operation {
    /// Looks a word up, in either case.
    pub fn named(word: &str) -> Option<Self> {
        let find = |name| BY_NAME.get(&key(name)?).copied();
        find(word).or_else(|| {
            match find(word.strip_suffix(|sign: char| sign.is_ascii_punctuation())?)? {
                Self::Instruction { mnemonic, .. } => Some(Self::Instruction {
                    mnemonic,
                    absolute: true,
                }),
                _ => None,
            }
        })
    }

    /// Whether a macro of the same name takes its place, as it does of all but the 6502's own
    /// instructions.
    pub fn yields_to_macro(self) -> bool {
        use Mnemonic::{Bra, Phx, Phy, Plx, Ply, Stz, Trb, Tsb};
        let is_later = |mnemonic| matches!(mnemonic, Bra | Phx | Phy | Plx | Ply | Stz | Trb | Tsb);
        !matches!(self, Self::Instruction { mnemonic, absolute: false } if !is_later(mnemonic))
    }

    pub fn syntax(self) -> Syntax {
        match self {
            Self::Text(_) => Syntax::Strings,
            Self::Do | Self::If | Self::Assert => Syntax::Condition,
            Self::PutMacro
            | Self::Variables
            | Self::Put
            | Self::PutBinary
            | Self::Convert
            | Self::Save
            | Self::Ignored
            | Self::Keyboard => Syntax::Arguments,
            _ => Syntax::Expressions,
        }
    }
}
