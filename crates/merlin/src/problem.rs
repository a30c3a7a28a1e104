//! Everything that the assembler has to say about a line.

use dhr_host::MEGABYTE;

use crate::{dialect::Dialect, limits};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("unknown label {0}")]
    UnknownLabel(String),
    #[error("no argument was given for {0}: put ; between a macro's arguments, with no spaces")]
    NoArgument(String),
    #[error("{0} has no value: it depends on itself or on a line with an error")]
    NoValue(String),
    #[error("KBD cannot ask for {0}: give it a value with EQU")]
    Unanswered(String),
    /// The line uses a label whose own line has the error.
    #[error("an earlier line has an error")]
    Inherited,
    #[error("{name} is already defined, at {first}")]
    Duplicate { name: String, first: String },
    #[error("{0} cannot be a label: it is a number, or holds an operator such as . or -")]
    BadLabel(String),
    #[error("the label is longer than {} characters", limits::LABEL_LENGTH)]
    LongLabel,
    #[error("{0} needs a label in the first column")]
    NeedsLabel(&'static str),
    #[error(
        "the value of {0} changes with every pass: it depends on code whose size depends on it"
    )]
    Unsettled(String),

    #[error("unknown opcode or macro {0}")]
    UnknownOperation(String),
    #[error("{0} is in the first column, which makes it a label: put a space before it")]
    NotIndented(String),
    #[error("{0} is 65816 code; this assembler is for the 6502 and 65C02")]
    Needs65816(String),
    #[error(
        "{0} is for Merlin's linker, which is not supported: give the program an ORG and join its parts with PUT"
    )]
    NeedsLinker(String),
    #[error("{0}")]
    Unsupported(&'static str),
    #[error("this is {0} source, not Merlin: {advice}", advice = .0.advice())]
    Foreign(Dialect),

    #[error("the operand is missing")]
    NoOperand,
    #[error("expected a number or a label, found {0}")]
    ExpectedValue(String),
    #[error("unexpected {0} in the operand")]
    Unexpected(String),
    #[error(
        "`{0}` could be part of the operand or a comment: take out the space before it, or put ; there"
    )]
    SpaceInOperand(String),
    #[error("{0} is not a number of at most 32 bits")]
    BadNumber(String),
    #[error("a quote gives the value of one or two characters: use ASC for a string")]
    LongConstant,
    #[error("division by zero")]
    DivisionByZero,
    #[error("{0} does not have this addressing mode")]
    NoSuchMode(&'static str),
    #[error("this addressing mode needs a zero-page address, not ${0:04X}")]
    NotZeroPage(i32),
    #[error("${0:X} is not an address from $0000 to $FFFF")]
    NotAnAddress(i32),
    #[error("branch too far: {0} bytes, where -128 to 127 are possible")]
    BranchTooFar(i32),
    #[error("expected pairs of hex digits, found {0}")]
    BadHex(String),
    #[error("the string has no closing {0}")]
    OpenString(char),
    #[error("{0} is not an ASCII character")]
    NotAscii(char),
    #[error("the string is too long for its length byte")]
    StringTooLong,
    #[error("the program runs past $FFFF")]
    PastEndOfMemory,
    #[error("DS goes back {0} bytes, which is before the start of the program")]
    BeforeStart(u32),
    #[error("{one} overlaps {other}, at {region}")]
    Overlap {
        one: String,
        other: String,
        region: String,
    },
    #[error("this PART has no bytes")]
    EmptyPart,
    #[error(
        "the program starts in its first part, so that must be in main $0200-$BFFF, and not LATER"
    )]
    FirstPart,
    #[error("this part runs past $BFFF, to ${0:04X}: move some of its data to another PART")]
    PartTooLong(usize),
    #[error(
        "{0} cannot be loaded: a part lies within $0200-$BFFF of MAIN or AUX, $D000-$F5FF of MAIN, or $D000-$DFFF of MAIN1"
    )]
    NotLoadable(String),
    #[error("the program has more than {} parts", limits::PARTS)]
    TooManyParts,
    #[error("more than {} areas are reserved", limits::RESERVED_AREAS)]
    TooManyAreas,
    #[error("ERR: the value is ${0:X}, not 0")]
    Forced(i32),
    /// An `ERR` with a comment.
    #[error("ERR: {0}")]
    Explained(String),
    #[error("ERR: the program runs past ${0:04X}")]
    PastLimit(i32),

    #[error("{0} has no {1}")]
    Unmatched(&'static str, &'static str),
    #[error("{0}")]
    File(String),
    #[error("LUP takes a count from 0 to {most}, not {0}", most = limits::TURNS)]
    BadCount(i32),
    #[error(
        "nested more than {} deep: does a file PUT itself, or a macro use itself?",
        limits::NESTING
    )]
    TooDeep,
    #[error("braces are nested more than {} deep", limits::NESTING)]
    TooManyBraces,
    #[error("more than {} files are PUT", limits::FILES)]
    TooManyFiles,
    #[error(
        "the source expands to more than {} lines or {} MB",
        limits::EXPANDED_LINES,
        limits::EXPANDED_SIZE as u64 / MEGABYTE
    )]
    TooMuchSource,
    #[error("the output is larger than {} MB", limits::OUTPUT_SIZE as u64 / MEGABYTE)]
    TooMuchOutput,

    #[error("{literal} does not fit in {}, so it becomes ${kept:02X}{}", size_name(*.size), binary_hint(.literal))]
    Truncated {
        literal: String,
        size: usize,
        kept: u32,
    },
    #[error(
        "`{0}` is part of the operand here, as it is to Merlin32, but a comment to Merlin 8: take out the space, or put ; there"
    )]
    JoinedToOperand(String),
    #[error("{0} takes no operand, so this is a comment")]
    TakesNoOperand(&'static str),
    #[error("{0} after the index register is ignored, as it is by Merlin: put it before the comma")]
    OffsetOnIndex(String),
    #[error("KBD cannot ask for {0}, so the answer here is no: give it a value with EQU")]
    AssumedNo(String),
    #[error(
        "`{0}` is a comment here, as it is to Merlin: if it belongs to the operand, put a comma or nothing in place of the space"
    )]
    DataInComment(String),
    #[error(
        "this is #{0}, as in Merlin32, since the equate has a #; Merlin 8 would read memory at that address"
    )]
    ImmediateEquate(String),
    #[error("DS goes back, so what follows replaces the last {0} bytes")]
    GoesBack(u32),
    #[error("IF only compares its first and third characters, as in `IF #=]1`: DO tests a value")]
    NotAComparison,
    #[error(
        "A is a label here, so this changes memory; leave the operand out to change the accumulator"
    )]
    LabelNamedA,
    #[error("Merlin would start another file here; this assembler adds it to the same output")]
    SecondFile,
}

impl Problem {
    /// Whether a limit was passed, so that going on would only waste time.
    pub fn is_fatal(&self) -> bool {
        matches!(
            self,
            Self::TooDeep
                | Self::TooManyParts
                | Self::TooManyAreas
                | Self::TooManyFiles
                | Self::TooMuchSource
                | Self::TooMuchOutput
        )
    }

    /// Whether it is about an undefined name, as happens throughout a source after a `PUT` fails.
    pub fn is_missing_name(&self) -> bool {
        matches!(
            self,
            Self::UnknownLabel(_) | Self::UnknownOperation(_) | Self::NoValue(_)
        )
    }
}

fn size_name(bytes: usize) -> &'static str {
    match bytes {
        1 => "a byte",
        2 => "a word",
        _ => "three bytes",
    }
}

fn binary_hint(literal: &str) -> &'static str {
    if literal.chars().all(|digit| matches!(digit, '0' | '1')) {
        "; a binary number starts with %"
    } else {
        ""
    }
}
