//! The one way in which files are written.

mod contents;
mod error;
mod kind;
mod target;

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use contents::Contents;
pub use error::{Refusal, WriteError};
pub use kind::Kind;
use target::Target;
pub use target::has_hard_links;

use crate::read::{self, Fingerprint};

/// The files that one command writes. Each is checked when it is claimed and again when all are
/// committed, and nothing is written before that.
#[derive(Debug, Default)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    forced: bool,
    files: Vec<Output>,
}

/// An output whose bytes are still to come.
#[derive(Clone, Copy, Debug)]
pub struct Claim(usize);

#[derive(Debug)]
struct Output {
    path: PathBuf,
    target: Target,
    replaces: Replaces,
    contents: Option<Contents>,
}

/// Which file an output may take the place of.
#[derive(Clone, Copy, Debug)]
enum Replaces {
    Kind(Kind),
    Contents(Option<Fingerprint>),
    Anything,
}

impl Outputs {
    /// Outputs that never replace one of `inputs`, under any of its names.
    pub fn sparing(inputs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self {
            inputs: inputs.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }

    /// If `forced`, the user has said that inputs and files of other kinds may be replaced.
    pub fn forced(self, forced: bool) -> Self {
        Self { forced, ..self }
    }

    /// Adds an input that was opened after the outputs were claimed.
    pub fn spare(&mut self, input: impl Into<PathBuf>) {
        self.inputs.push(input.into());
    }

    /// Checks that a file of this kind can be written here, so that a long run need not end in a
    /// refusal.
    pub fn claim(&mut self, path: &Path, kind: Kind) -> Result<Claim, WriteError> {
        self.push_checked(path, kind, None)?;
        Ok(Claim(self.files.len() - 1))
    }

    /// A claim that is never filled leaves its file alone.
    pub fn fill(&mut self, claim: Claim, bytes: impl Into<Vec<u8>>) {
        self.files[claim.0].contents = Some(Contents::Bytes(bytes.into()));
    }

    /// As [`Self::fill`], for contents that may be too large for memory.
    pub fn fill_with(
        &mut self,
        claim: Claim,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        let output = &mut self.files[claim.0];
        let spool = || {
            let mut spool = BufWriter::new(output.target.spool()?);
            write(&mut spool)?;
            spool.into_inner().map_err(io::Error::from)
        };
        let spool = spool().map_err(|error| WriteError::new(&output.path, error))?;
        output.contents = Some(Contents::Spooled(spool));
        Ok(())
    }

    /// Claims and fills.
    pub fn add(
        &mut self,
        path: &Path,
        kind: Kind,
        bytes: impl Into<Vec<u8>>,
    ) -> Result<(), WriteError> {
        self.push_checked(path, kind, Some(bytes.into()))
    }

    /// Adds a file that is saved only if it still has the contents `expected`, or with `None` if it
    /// does not exist.
    pub fn add_replacement(
        &mut self,
        path: &Path,
        expected: Option<Fingerprint>,
        bytes: impl Into<Vec<u8>>,
    ) -> Result<(), WriteError> {
        let output = self.output(path, Replaces::Contents(expected), Some(bytes.into()))?;
        self.files.push(output);
        Ok(())
    }

    fn push_checked(
        &mut self,
        path: &Path,
        kind: Kind,
        bytes: Option<Vec<u8>>,
    ) -> Result<(), WriteError> {
        let replaces = if self.forced {
            Replaces::Anything
        } else {
            Replaces::Kind(kind)
        };
        let output = self.output(path, replaces, bytes)?;
        let check = || {
            self.check_is_no_input(&output)?;
            output.check_replaces(output.target.lock()?.old())?;
            Ok(output.target.check_is_writable()?)
        };
        check().map_err(|refusal: Refusal| WriteError::new(path, refusal))?;
        self.files.push(output);
        Ok(())
    }

    fn output(
        &self,
        path: &Path,
        replaces: Replaces,
        bytes: Option<Vec<u8>>,
    ) -> Result<Output, WriteError> {
        let target = Target::of(path).map_err(|refusal| WriteError::new(path, refusal))?;
        if target.is_among(self.files.iter().map(|other| &other.target)) {
            return Err(WriteError::new(path, Refusal::OtherOutput));
        }
        Ok(Output {
            path: path.into(),
            target,
            replaces,
            contents: bytes.map(Contents::Bytes),
        })
    }

    fn check_is_no_input(&self, output: &Output) -> Result<(), Refusal> {
        let is_guarded = matches!(output.replaces, Replaces::Kind(_));
        if is_guarded
            && self
                .inputs
                .iter()
                .any(|input| output.target.is_named_by(input))
        {
            return Err(Refusal::Input);
        }
        Ok(())
    }

    /// Writes all the files, or leaves all as they were.
    pub fn commit(mut self) -> Result<(), WriteError> {
        // Two processes that lock files in one order cannot wait for each other. Devices come
        // first, because what is sent to one cannot be taken back.
        self.files.sort_by(|a, b| a.target.cmp(&b.target));
        let mut drafts = Vec::new();
        for output in &self.files {
            let Some(contents) = &output.contents else {
                continue;
            };
            let prepare = || {
                self.check_is_no_input(output)?;
                let locked = output.target.lock()?;
                output.check_replaces(locked.old())?;
                Ok(locked.draft(contents)?)
            };
            let draft =
                prepare().map_err(|refusal: Refusal| WriteError::new(&output.path, refusal))?;
            drafts.push((&output.path, draft));
        }
        for index in 0..drafts.len() {
            let (path, draft) = &mut drafts[index];
            if let Err(refusal) = draft.publish() {
                let error = WriteError::new(path, refusal);
                drafts[..index]
                    .iter_mut()
                    .for_each(|(_, draft)| draft.take_back());
                return Err(error);
            }
        }
        Ok(())
    }
}

impl Output {
    fn check_replaces(&self, old: Option<&[u8]>) -> Result<(), Refusal> {
        match (self.replaces, old) {
            (Replaces::Contents(expected), _) => Refusal::unless_expected(old, expected),
            // Nothing is lost with an empty file, or with one that is written again as it is.
            (_, Some(old))
                if old.is_empty() || self.contents.as_ref().is_some_and(|new| new.are(old)) =>
            {
                Ok(())
            }
            (Replaces::Kind(kind), Some(old)) if !kind.matches(&self.path, old) => {
                Err(Refusal::OtherKind(kind.name()))
            }
            _ => Ok(()),
        }
    }
}

/// Writes over whatever is there. This is for files of our own, and for a name that the user
/// confirmed in a dialog.
pub fn overwrite(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let mut outputs = Outputs::default().forced(true);
    outputs.add(path, Kind::RAW, bytes)?;
    outputs.commit()
}

/// Saves a file only if it still has the contents `expected`, or with `None` if it does not exist.
/// The file is locked meanwhile, so of two processes that expect the same, one is refused.
pub fn replace(path: &Path, expected: Option<Fingerprint>, bytes: &[u8]) -> Result<(), WriteError> {
    let mut outputs = Outputs::default();
    outputs.add_replacement(path, expected, bytes)?;
    outputs.commit()
}

/// Changes a file that other processes change too. `change` gets its present contents, and is
/// called again if another process saved first.
pub fn update<E: From<WriteError>>(
    path: &Path,
    limit: u64,
    mut change: impl FnMut(Option<&[u8]>) -> Result<Vec<u8>, E>,
) -> Result<(), E> {
    loop {
        let old = match read::read(path, limit) {
            Ok(old) => Some(old),
            Err(error) if error.is_not_found() => None,
            Err(error) => return Err(WriteError::new(path, error.cause).into()),
        };
        let new = change(old.as_deref())?;
        match replace(path, old.as_deref().map(Fingerprint::of), &new) {
            Err(error) if matches!(error.refusal, Refusal::Changed | Refusal::Exists) => {}
            result => return Ok(result?),
        }
    }
}
