//! Opening, restarting and reloading: the project reads, and the loader installs.

use std::{collections::BTreeSet, path::PathBuf, sync::Arc};

use dhr_machine::Switch;
use dhr_toolchains::Build;

use super::Session;
use crate::{
    drives::{DriveStatus, Save},
    error::{Error, refuse},
    load::{Loader, Target},
    loaded::Loaded,
    open::{Content, Request, is_rom},
    play::Play,
    prodos,
    reply::Reply,
    system::System,
};

impl Session {
    /// When one of these may have changed, tell the runner.
    pub fn watched_files(&self) -> BTreeSet<PathBuf> {
        let mut files = self.project.watched_files();
        let drives = self
            .drives
            .status(self.debugger.debuggee())
            .into_iter()
            .flatten();
        files.extend(
            drives
                .filter(DriveStatus::holds_folder)
                .filter_map(|drive| drive.path),
        );
        files
    }

    pub(super) fn with_loader<T>(&mut self, work: impl FnOnce(&mut Loader, &mut Target) -> T) -> T {
        let Self {
            debugger,
            drives,
            system,
            notices,
            loader,
            ..
        } = self;
        work(
            loader,
            &mut Target {
                debugger,
                drives,
                system,
                notices,
            },
        )
    }

    pub(super) fn open_files(&mut self, paths: Vec<PathBuf>) -> Result<Option<Reply>, Error> {
        for path in &paths {
            self.spare(path);
        }
        let (roms, files): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| is_rom(path));
        let requests = files.into_iter().map(Request::for_file).collect();
        if roms.is_empty() {
            self.open(requests, false)
        } else {
            self.restart_on(self.system.clone().with_roms(&roms)?, requests)
        }
    }

    /// Opens `requests` on a fresh machine of this kind, or if there are none, whatever is open now.
    pub(super) fn restart_on(
        &mut self,
        system: System,
        mut requests: Vec<Request>,
    ) -> Result<Option<Reply>, Error> {
        if requests.is_empty() {
            requests = self.project.requests().to_vec();
        }
        let before = std::mem::replace(&mut self.system, system);
        self.open(requests, true)
            .inspect_err(|_| self.system = before)
    }

    pub(super) fn use_prodos(&mut self, disk: Option<PathBuf>) -> Result<Option<Reply>, Error> {
        let mut system = self.system.clone();
        system.prodos = disk
            .as_ref()
            .map(|path| prodos::read(path, &system))
            .transpose()?
            .map(Arc::new);
        self.spared.extend(disk.clone());
        let reply = self.restart_on(system, Vec::new())?;
        self.prodos_disk = disk.and_then(|path| std::path::absolute(path).ok());
        Ok(reply)
    }

    pub(super) fn after_build(&mut self, build: &Build) -> Result<Option<Reply>, Error> {
        let reply = if build.has_succeeded {
            self.reload()
        } else {
            Ok(Some(Reply::Done))
        };
        match self.project.note_build_command(build) {
            Some(errors) => Err(errors.into()),
            None if build.has_succeeded => reply,
            None => refuse!("the build command failed"),
        }
    }

    pub(super) fn reload(&mut self) -> Result<Option<Reply>, Error> {
        self.drives
            .refresh_folders(&mut self.debugger, &mut self.notices);
        let changed = self
            .project
            .changed_files(&self.drives.changed_files(self.debugger.debuggee()));
        let Some(first) = changed.first() else {
            return Ok(Some(Reply::Done));
        };
        if self.save_disks().is_err() {
            refuse!(
                "{} has changed, but was not reloaded: a disk has writes that are not saved",
                first.display()
            );
        }
        let play = self.play_to_repeat(&changed);
        let result = self
            .project
            .requests_after_change(&changed)
            .and_then(|requests| self.open(requests, true));
        if let Err(Error::File(cause)) = result {
            // The rest of the file will bring another change, and another try.
            return Ok(Some(Reply::Message(format!(
                "Waiting for the build to finish ({cause})."
            ))));
        }
        self.project.keep_watching(&changed);
        if let (Some(play), Ok(Some(Reply::Started(_)))) = (play, &result) {
            play.repeat(&mut self.debugger);
        }
        result
    }

    /// New art or music should show where the user was in the program. But keys are not pressed
    /// again while they could write to a file's disk.
    fn play_to_repeat(&self, changed: &[PathBuf]) -> Option<Play> {
        let drives = self.drives.status(self.debugger.debuggee());
        let has_file = drives.into_iter().flatten().any(|it| it.path.is_some());
        if has_file || !self.project.are_converted_files(changed) {
            return None;
        }
        // With no keys to press it only skips the start-up, and a new tune should be heard from its start.
        let play = Play::of(&self.debugger);
        let are_images = changed.iter().all(|path| dhr_picture::is_image_name(path));
        (play.has_inputs() || are_images).then_some(play)
    }

    /// Reads everything first, so that a bad file leaves the machine as it was.
    pub(super) fn open(
        &mut self,
        requests: Vec<Request>,
        is_restart: bool,
    ) -> Result<Option<Reply>, Error> {
        if let Some(read_date) = self.read_date {
            self.system.config.date = read_date();
        }
        self.drives
            .save(Save::All, &self.debugger, &mut self.notices);
        self.drives
            .refresh_folders(&mut self.debugger, &mut self.notices);
        let under_prodos =
            Request::program_among(&requests).filter(|_| self.system.prodos.is_some());
        let mut batch = self.project.read(
            requests,
            under_prodos.is_none(),
            &self.drives,
            &mut self.notices,
        )?;
        if batch.contents.iter().any(Content::replaces_disks) {
            self.drives.check_all_saved(&self.debugger)?;
        } else if is_restart {
            for (drive, disk) in self.drives.read_outdated(self.debugger.debuggee())? {
                batch
                    .contents
                    .push(Content::Disk(Box::new(disk), Some(drive)));
            }
        }

        if let Some(program) = under_prodos {
            batch.start_under_prodos(program, &mut self.notices);
        }

        // The window starts with a demo, and the user's own program should not inherit its memory or display mode.
        let follows_demo = batch.title.is_some() && self.project.is_demo;
        let is_afresh =
            is_restart || follows_demo && batch.contents.iter().any(Content::stands_alone);
        let is_alone = is_afresh || batch.contents.iter().any(Content::replaces_machine);
        let is_snapshot = batch
            .contents
            .iter()
            .any(|content| matches!(content, Content::Snapshot(_)));
        if !is_snapshot && batch.title != self.project.title {
            if is_alone {
                self.debugger.set_lap(None)?;
            }
            if is_alone || batch.contents.iter().any(Content::stands_alone) {
                self.debugger.clear_labels();
            }
        }
        let contents = self.project.open(batch, is_alone);
        Ok(self.with_loader(|loader, target| {
            if is_afresh && !contents.first().is_some_and(Content::replaces_machine) {
                loader.abandon();
                loader.loaded = Loaded::default();
                target.start_afresh(target.system.initialised());
            } else if follows_demo && !is_afresh {
                target.show_mode(&[Switch::Text]);
            }
            loader.load(contents, target)
        }))
    }
}
