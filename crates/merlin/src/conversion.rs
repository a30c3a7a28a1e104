//! `LABEL CONVERT kind,file,option,...`: the assembler's caller turns a file, such as an image,
//! into source, and that is assembled in place of the line.

use dhr_program::SourceFile;

use crate::{
    line::{Fields, Syntax, split_list, squeeze},
    operation::Operation,
    problem::Problem,
};

/// What a `CONVERT` line asks for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Conversion {
    /// The line's label, which may be empty. The assembler defines it.
    pub label: String,
    /// In lower case.
    pub kind: String,
    pub file: String,
    /// As written, such as `compiled` or `frame=11x16`.
    pub options: Vec<String>,
}

/// Gives the bytes of a file that is named as `PUTBIN` would name it.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// How `CONVERT` lines are carried out.
#[derive(Clone, Copy)]
pub struct Converter<'a> {
    /// Gives Merlin source, or a sentence on what is wrong.
    pub convert: fn(&Conversion, ReadFile) -> Result<String, String>,
    /// The name and bytes of each file that a program can convert without having it.
    pub built_in: &'a [(&'a str, &'a [u8])],
}

impl Conversion {
    pub(crate) fn parse(label: &str, operand: &str) -> Result<Self, Problem> {
        // A comment may follow with no space.
        let operand = split_list(operand, Syntax::Arguments, ';').next();
        let mut words = split_list(operand.unwrap_or_default(), Syntax::Arguments, ',')
            .map(|word| word.trim_matches(['"', '\'']).to_owned())
            .filter(|word| !word.is_empty());
        let (Some(kind), Some(file)) = (words.next(), words.next()) else {
            return Err(Problem::Unsupported(
                "CONVERT takes a kind and a file, as in CONVERT sprite,hero.png",
            ));
        };
        Ok(Self {
            label: label.into(),
            kind: kind.to_ascii_lowercase(),
            file,
            options: words.collect(),
        })
    }

    /// What a line of source asks for, if it is a `CONVERT`.
    pub fn on_line(line: &str) -> Option<Self> {
        let fields = Fields::of(line);
        if Operation::named(fields.opcode) != Some(Operation::Convert) {
            return None;
        }
        let (operand, _) = fields.operand(Syntax::Arguments);
        Self::parse(fields.label, &squeeze(operand, Syntax::Arguments)).ok()
    }
}

impl Converter<'_> {
    /// For programs that have no `CONVERT`.
    pub const NONE: Self = Self {
        convert: |_, _| Err("CONVERT cannot be used in this program".into()),
        built_in: &[],
    };

    /// The source for a `CONVERT`.
    pub(crate) fn source(
        &self,
        conversion: &Conversion,
        read_file: ReadFile,
    ) -> Result<SourceFile, String> {
        let read = |name: &str| {
            read_file(name).or_else(|problem| {
                let mut built_in = self.built_in.iter();
                let found = built_in.find(|(known, _)| known.eq_ignore_ascii_case(name));
                found.map(|(_, bytes)| bytes.to_vec()).ok_or(problem)
            })
        };
        let Conversion { label, file, .. } = conversion;
        let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
        Ok(SourceFile {
            path: format!("{name} as {label}").into(),
            built_in: true,
            text: (self.convert)(conversion, &read)?.into(),
        })
    }
}
