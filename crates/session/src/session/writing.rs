//! Writing files. Every output passes the one guard, which knows all of the session's inputs.

use std::path::{Path, PathBuf};

use dhr_diskfile::ImageHost;
use dhr_host::{Kind, Outputs};

use super::Session;
use crate::{
    basic,
    command::{Destination, Output, OutputFile},
    drives::{DriveStatus, Save},
    error::{Error, refuse},
    export::export,
    open::FileKind,
    reply::Reply,
    reports::{coverage, disassembly, trace},
    screen::Screen,
    snapshot,
};

impl Session {
    /// Keeps outputs from replacing a file that was read, unless this session wrote it.
    pub fn spare(&mut self, path: &Path) {
        if !self.written.contains(path) {
            self.spared.insert(path.into());
        }
    }

    /// A guard that spares every input, and the file of every recording but those that are being `finished`.
    pub(super) fn outputs(&self, finished: &[OutputFile]) -> Outputs {
        let disks = self
            .drives
            .status(self.debugger.debuggee())
            .into_iter()
            .filter_map(|drive| drive?.path);
        let programs = self
            .debugger
            .symbols()
            .programs()
            .flat_map(|program| &program.files);
        let sources = programs
            .filter(|file| !file.built_in)
            .map(|file| file.path.clone());
        let recordings = self
            .capture
            .paths()
            .filter(|path| finished.iter().all(|it| it.destination.path != *path));
        let mut inputs = self.project.watched_files();
        inputs.extend(disks.chain(sources).chain(recordings.map(PathBuf::from)));
        let inputs = inputs.iter().chain(&self.spared);
        Outputs::sparing(inputs.map(|path| ImageHost::file_holding(path)))
    }

    /// Checks now that a file of this kind could be written, so that a long run need not end in a refusal.
    pub fn check_output(&self, to: &Destination, kind: Kind) -> Result<(), Error> {
        self.outputs(&[]).forced(to.force).claim(&to.path, kind)?;
        Ok(())
    }

    /// Writes all of these files, or none.
    fn commit(&mut self, files: Vec<OutputFile>) -> Result<(), Error> {
        let mut outputs = self
            .outputs(&files)
            .forced(files.iter().all(|file| file.destination.force));
        let paths: Vec<_> = files
            .iter()
            .map(|file| file.destination.path.clone())
            .collect();
        for file in files {
            outputs.add(&file.destination.path, file.kind, file.bytes)?;
        }
        outputs.commit()?;
        self.written.extend(paths);
        Ok(())
    }

    fn render(&mut self, output: &Output, destination: Destination) -> Result<OutputFile, Error> {
        let machine = self.debugger.machine();
        let (kind, bytes) = match output {
            Output::Trace(_) => unreachable!("a trace is written as it is made"),
            Output::Coverage => (coverage::LCOV, coverage::lcov(&mut self.debugger)?.into()),
            Output::Disassembly(region) => {
                let text = disassembly::source(
                    *region,
                    &self.loader.loaded,
                    &self.debugger,
                    &mut self.notices,
                )?;
                (disassembly::SOURCE, text.into())
            }
            Output::Bytes(region) => (Kind::RAW, region.peek(machine)),
            Output::Picture(page) => (Kind::RAW, machine.picture(*page)),
            Output::Screenshot(settings) => {
                let mut screen = Screen::new(*settings);
                self.debugger
                    .with_frame(|frame| screen.show(frame, machine.roms()));
                (Kind::PNG, screen.png())
            }
            Output::Snapshot => {
                let drives = self.drives.status(self.debugger.debuggee());
                let names = drives.map(|drive| Some(drive?.name));
                (
                    Kind::SNAPSHOT,
                    dhr_snapshot::encode(&snapshot::take(&mut self.debugger, names)),
                )
            }
            Output::Program if FileKind::of(&destination.path) == FileKind::Basic => {
                (basic::LISTING, basic::export(machine)?)
            }
            Output::Program => match &self.project.assembly {
                Some(assembly) => export(&assembly.program, &destination.path)?,
                None => refuse!("no source has been assembled"),
            },
        };
        Ok(OutputFile {
            destination,
            kind,
            bytes,
        })
    }

    pub(super) fn write(&mut self, output: &Output, to: Destination) -> Result<Reply, Error> {
        let path = to.path.clone();
        if let Output::Trace(count) = *output {
            return self.write_trace(count, to);
        }
        let file = self.render(output, to)?;
        self.commit(vec![file])?;
        if matches!(output, Output::Snapshot) {
            let drives = self
                .drives
                .status(self.debugger.debuggee())
                .into_iter()
                .flatten();
            for drive in drives.filter(DriveStatus::holds_folder) {
                self.notices.warn(format!(
                    "the snapshot holds the files of the folder {}",
                    drive.name
                ));
            }
        }
        Ok(Reply::Saved(path))
    }

    fn write_trace(&mut self, count: u64, to: Destination) -> Result<Reply, Error> {
        if count > trace::LONGEST {
            refuse!(
                "a trace file can have at most {} instructions",
                trace::LONGEST
            );
        }
        let mut outputs = self.outputs(&[]).forced(to.force);
        let claim = outputs.claim(&to.path, trace::TRACE)?;
        outputs.fill_with(claim, |file| trace::write(&self.debugger, count, file))?;
        outputs.commit()?;
        self.written.insert(to.path.clone());
        Ok(Reply::Saved(to.path))
    }

    /// Finishes any animation, and then starts one if there is a file for it.
    pub(super) fn record(&mut self, next: Option<Destination>) -> Result<Reply, Error> {
        let finished = self.capture.animation(&self.debugger);
        let path = finished.as_ref().map(|file| file.destination.path.clone());
        self.commit(Vec::from_iter(finished))?;
        self.capture.end_animation();
        match (next, path) {
            (Some(next), _) => {
                self.check_output(&next, Kind::GIF)?;
                self.capture.start_animation(next, self.look);
                Ok(Reply::Done)
            }
            (None, Some(path)) => Ok(Reply::Saved(path)),
            (None, None) => refuse!("nothing is being recorded"),
        }
    }

    pub fn record_sound(&mut self, to: Destination) -> Result<(), Error> {
        self.check_output(&to, Kind::WAV)?;
        self.capture.start_sound(to);
        Ok(())
    }

    /// Ends the recordings, and writes them together with a last screenshot: all of them, or none.
    pub fn save_recordings(&mut self, screenshot: Option<Destination>) -> Result<(), Error> {
        let mut files = Vec::from_iter(self.capture.animation(&self.debugger));
        files.extend(self.capture.sound());
        if let Some(to) = screenshot {
            files.push(self.render(&Output::Screenshot(self.look), to)?);
        }
        self.commit(files)?;
        self.capture.end_recordings();
        Ok(())
    }

    /// Saves every disk, or says which has writes that would be lost.
    pub fn save_disks(&mut self) -> Result<(), Error> {
        self.drives
            .save(Save::All, &self.debugger, &mut self.notices);
        self.drives.check_all_saved(&self.debugger)
    }

    /// For the end of a script. It named no file for a snapshot's disks, so their writes are worth a notice at most.
    pub fn discard_writes_to_snapshot_disks(&mut self) {
        self.drives
            .save(Save::All, &self.debugger, &mut self.notices);
        self.drives
            .discard_fileless_writes(self.debugger.machine().cycles());
    }
}
