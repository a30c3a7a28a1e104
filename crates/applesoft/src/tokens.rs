//! The keywords, each stored as one byte.

pub(crate) const FIRST: u8 = 0x80;
pub(crate) const DATA: u8 = 0x83;
pub(crate) const REM: u8 = 0xB2;
pub(crate) const PRINT: u8 = 0xBA;
pub(crate) const LAST_STATEMENT: u8 = 0xBF;
pub(crate) const AT: u8 = 0xC5;
pub(crate) const EQUALS: u8 = 0xD0;
pub(crate) const FIRST_FUNCTION: u8 = 0xD2;

/// From token `$80` on. The first that fits is taken, so the order matters.
#[rustfmt::skip]
pub const KEYWORDS: [&str; 107] = [
    "END", "FOR", "NEXT", "DATA", "INPUT", "DEL", "DIM", "READ",
    "GR", "TEXT", "PR#", "IN#", "CALL", "PLOT", "HLIN", "VLIN",
    "HGR2", "HGR", "HCOLOR=", "HPLOT", "DRAW", "XDRAW", "HTAB", "HOME",
    "ROT=", "SCALE=", "SHLOAD", "TRACE", "NOTRACE", "NORMAL", "INVERSE", "FLASH",
    "COLOR=", "POP", "VTAB", "HIMEM:", "LOMEM:", "ONERR", "RESUME", "RECALL",
    "STORE", "SPEED=", "LET", "GOTO", "RUN", "IF", "RESTORE", "&",
    "GOSUB", "RETURN", "REM", "STOP", "ON", "WAIT", "LOAD", "SAVE",
    "DEF", "POKE", "PRINT", "CONT", "LIST", "CLEAR", "GET", "NEW",
    "TAB(", "TO", "FN", "SPC(", "THEN", "AT", "NOT", "STEP",
    "+", "-", "*", "/", "^", "AND", "OR", ">",
    "=", "<", "SGN", "INT", "ABS", "USR", "FRE", "SCRN(",
    "PDL", "POS", "SQR", "RND", "LOG", "EXP", "COS", "SIN",
    "TAN", "ATN", "PEEK", "LEN", "STR$", "VAL", "ASC", "CHR$",
    "LEFT$", "RIGHT$", "MID$",
];

pub(crate) fn keyword(token: u8) -> Option<&'static str> {
    KEYWORDS
        .get(usize::from(token.checked_sub(FIRST)?))
        .copied()
}
