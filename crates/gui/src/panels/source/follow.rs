//! Keeping the tabs in step with new builds, with errors and with the PC.

use std::{rc::Rc, sync::Arc};

use dhr_debugger::{Activity, SourceLine, Stop};
use dhr_merlin::Diagnostic;
use dhr_program::{Place, Program, SourceFile};
use dhr_session::View;

use super::{
    checker::Checker,
    listing::Listing,
    problems::{Problems, is_error},
    syntax::Language,
    tabs::Tabs,
    viewport::Reveal,
};
use crate::{context::is_stopped, panels::movement::Movement};

/// A new program gets tabs for this many of its own files. The rest, and library modules, open when they are shown.
const FIRST_TABS: usize = 8;

/// Remembers the last view, to find what has changed in the next.
#[derive(Default)]
pub struct Follower {
    programs: Vec<Arc<Program>>,
    /// Of those programs, and of the firmware once it has been shown.
    listings: Vec<Rc<Listing>>,
    main_source: Option<SourceFile>,
    diagnostics: Arc<[Diagnostic]>,
    pub movement: Movement,
    pub problems: Problems,
    checker: Checker,
}

impl Follower {
    /// The line with the PC, unless that moves too fast to be shown.
    pub fn pc(&self, view: &View) -> Option<SourceLine> {
        self.movement.pc(view).and(view.source.clone())
    }

    fn listing(&mut self, program: &Arc<Program>) -> Rc<Listing> {
        let known = self
            .listings
            .iter()
            .find(|listing| Arc::ptr_eq(&listing.program, program))
            .cloned();
        known.unwrap_or_else(|| {
            self.listings
                .push_mut(Rc::new(Listing::new(program.clone())))
                .clone()
        })
    }

    /// Shows a line, with the margin of the copy of its file or macro that `source` is in.
    pub fn show_line(&mut self, tabs: &mut Tabs, source: &SourceLine) {
        self.show_place(tabs, &source.program, source.span().place);
        focus_on(tabs, source);
    }

    pub fn show_place(&mut self, tabs: &mut Tabs, program: &Arc<Program>, place: Place) {
        let line = self.bring_to_front(tabs, program, place);
        tabs.documents[tabs.active].go_to(line);
    }

    pub fn show_file(&mut self, tabs: &mut Tabs, program: &Arc<Program>, file: usize) {
        self.bring_to_front(tabs, program, Place { file, line: 1 });
        tabs.documents[tabs.active].keep_open();
    }

    pub fn follow(&mut self, tabs: &mut Tabs, view: &View, is_typing: bool) {
        let (is_rebuilt, is_reloaded) = (
            self.follow_main_source(tabs, view),
            self.follow_programs(tabs, view),
        );
        // A tab that was opened by its name may belong to the program too.
        if let Some(document) = tabs.front_mut()
            && document.built.is_none()
            && self.listings.iter().any(|listing| document.attach(listing))
        {
            document.is_included = view
                .main_source
                .as_ref()
                .is_none_or(|main| main.path != document.path);
        }
        // A slow run must not change tabs while the user types, and a program that has returned has no line.
        let may_follow = (is_stopped(view) || !is_typing)
            && view.activity != Activity::Stopped(Stop::Returned)
            && !is_paused_under_basic(tabs, view);
        if (self.movement.update(view) || is_reloaded)
            && may_follow
            && let Some(pc) = self.pc(view)
        {
            let (source, place) = place_to_show(&pc, tabs, view);
            let line = self.bring_to_front(tabs, &source.program, place);
            tabs.documents[tabs.active].viewport.reveal = Some(Reveal::Line(line));
            focus_on(tabs, source);
        }
        let are_the_same = Arc::ptr_eq(&self.diagnostics, &view.diagnostics)
            || self.diagnostics.is_empty() && view.diagnostics.is_empty();
        if is_rebuilt || is_reloaded || !are_the_same {
            self.follow_diagnostics(tabs, view);
        }
    }

    /// Returns the place's line in the tab, which may have been edited since the build.
    fn bring_to_front(&mut self, tabs: &mut Tabs, program: &Arc<Program>, place: Place) -> usize {
        tabs.active = tabs.preview(&program.files[place.file]);
        let document = &mut tabs.documents[tabs.active];
        document.check_disk();
        document.attach(&self.listing(program));
        document.line_of(place.line)
    }

    fn follow_main_source(&mut self, tabs: &mut Tabs, view: &View) -> bool {
        if self.main_source == view.main_source {
            return false;
        }
        let old = std::mem::replace(&mut self.main_source, view.main_source.clone());
        if let Some(main) = &view.main_source {
            let index = tabs.open(main);
            tabs.documents[index].follow(main);
            tabs.documents[index].is_included = false;
            tabs.documents[index].keep_open();
            if old.is_none_or(|old| old.path != main.path) {
                tabs.active = index;
            }
        }
        true
    }

    fn follow_programs(&mut self, tabs: &mut Tabs, view: &View) -> bool {
        if view
            .symbols
            .programs()
            .map(Arc::as_ptr)
            .eq(self.programs.iter().map(Arc::as_ptr))
        {
            return false;
        }
        let old = std::mem::replace(
            &mut self.programs,
            view.symbols.programs().cloned().collect(),
        );
        self.listings = view
            .symbols
            .programs()
            .map(|program| Rc::new(Listing::new(program.clone())))
            .collect();
        if let Some(new) = view.symbols.programs().next()
            && let Some(first) = new.files.first()
        {
            let was_first = old
                .first()
                .and_then(|old| old.files.first())
                .is_some_and(|old| old.path == first.path);
            if !was_first || tabs.position(&first.path).is_none() {
                put_first(tabs, &new.files);
            }
        }
        // The tabs of the last program close, unless they have edits.
        for index in (0..tabs.documents.len()).rev() {
            let document = &mut tabs.documents[index];
            let is_main = view
                .main_source
                .as_ref()
                .is_some_and(|main| main.path == document.path);
            let was_built = document.built.take().is_some();
            if self.listings.iter().any(|listing| document.attach(listing)) {
                document.is_included = !is_main;
            } else if was_built && !is_main && !document.is_unsaved() {
                tabs.close(index);
            }
        }
        true
    }

    fn follow_diagnostics(&mut self, tabs: &mut Tabs, view: &View) {
        self.diagnostics = view.diagnostics.clone();
        self.problems = Problems {
            list: view.diagnostics.clone(),
            are_from_build: true,
        };
        self.checker.cancel();
        for problem in view.diagnostics.iter() {
            tabs.open_stored(&problem.path);
        }
        for document in &mut tabs.documents {
            document.check_disk();
            let main = view
                .main_source
                .as_ref()
                .filter(|main| main.path == document.path);
            document.set_problems(&view.diagnostics, main.map(|main| main.text.clone()));
            document.is_included |= main.is_none() && !document.problems.is_empty();
        }
        if let Some(first) = view.diagnostics.iter().find(|problem| is_error(problem)) {
            show_problem(tabs, first);
        }
    }

    /// Looks for errors in Merlin or BASIC source that has been edited.
    pub fn check_edits(&mut self, tabs: &mut Tabs, view: &View, egui: &egui::Context) {
        if let Some(document) = tabs.front()
            && self.checker.is_new(document.buffer.revision())
            && matches!(document.language, Language::Merlin | Language::Basic)
            && (document.is_unsaved() || !self.problems.are_from_build)
        {
            self.checker.schedule(egui);
        }
        if let Some(list) = self.checker.poll(egui, || tabs.sources(view)) {
            for document in &mut tabs.documents {
                document.set_problems(&list, None);
            }
            self.problems = Problems {
                list: list.into(),
                are_from_build: false,
            };
        }
    }
}

pub fn show_problem(tabs: &mut Tabs, problem: &Diagnostic) {
    if let Some(index) = tabs.open_stored(&problem.path) {
        let (document, line) = (&mut tabs.documents[index], problem.line.saturating_sub(1));
        document.go_to(
            document
                .diagnosed
                .as_ref()
                .map_or(line, |alignment| alignment.lines.present(line)),
        );
        tabs.active = index;
    }
}

fn focus_on(tabs: &mut Tabs, source: &SourceLine) {
    let built = tabs
        .documents
        .iter_mut()
        .filter_map(|document| document.built.as_mut());
    built
        .filter(|built| Arc::ptr_eq(&built.listing.program, &source.program))
        .for_each(|built| built.focus = source.span);
}

fn put_first(tabs: &mut Tabs, files: &[SourceFile]) {
    let own = files.iter().skip(1).filter(|file| !file.built_in);
    let first: Vec<_> = files.iter().take(1).chain(own).take(FIRST_TABS).collect();
    for file in first.into_iter().rev() {
        let index = tabs.open(file);
        tabs.documents[..=index].rotate_right(1);
        tabs.active = 0;
    }
}

/// A pause at BASIC's prompt, or in DOS, leaves the listing in front.
fn is_paused_under_basic(tabs: &Tabs, view: &View) -> bool {
    view.activity == Activity::Stopped(Stop::Paused)
        && view.language == dhr_debugger::Language::Native
        && (tabs.front()).is_some_and(|document| document.language == Language::Basic)
}

/// The PC's own line, except that a pause in the library or the firmware shows the user's line that led there.
fn place_to_show<'a>(pc: &'a SourceLine, tabs: &Tabs, view: &'a View) -> (&'a SourceLine, Place) {
    if view.activity != Activity::Stopped(Stop::Paused) {
        return (pc, pc.span().place);
    }
    let is_in_front = |file: &SourceFile| tabs.front().is_some_and(|front| front.path == file.path);
    let callers = view.calls.iter().map(|call| call.source.as_ref());
    for source in std::iter::once(Some(pc)).chain(callers).flatten() {
        if is_in_front(source.file()) {
            return (source, source.span().place);
        }
        // The library's subroutines are reached by a call. Its inline code is under a label of the user's.
        let routine = view.symbols.routine_at(source.span().address);
        let entry = routine.and_then(|label| view.symbols.source_at(&view.machine, label.value));
        if is_library(source.file()) && entry.is_some_and(|entry| is_library(entry.file())) {
            continue;
        }
        let is_users = view
            .symbols
            .programs()
            .any(|program| Arc::ptr_eq(program, &source.program));
        for place in source.program.places_of(source.span()) {
            if is_users && !is_library(&source.program.files[place.file]) {
                return (source, place);
            }
        }
    }
    (pc, pc.span().place)
}

/// The demos' own files are built in too, under other names.
fn is_library(file: &SourceFile) -> bool {
    let name = file.path.file_name().unwrap_or_default();
    file.built_in && name.to_string_lossy().starts_with("DH.")
}
