//! Keeping the tabs in step with the debugger: new builds, their errors, and the PC.

use std::{rc::Rc, sync::Arc};

use dhr_debugger::{Activity, SourceLine, Stop, View};
use dhr_merlin::Diagnostic;
use dhr_program::{Place, Program, SourceFile};

use super::{
    SourcePanel, alignment::Alignment, document::Document, editor::Reveal, listing::Listing,
    problems::is_error,
};
use crate::panels::motion::{Motion, is_stopped};

/// A new program gets tabs for this many of its files. The rest open when they are wanted.
const FIRST_TABS: usize = 8;

/// What the last view held.
#[derive(Default)]
pub struct Seen {
    programs: Vec<Arc<Program>>,
    /// Of those programs, and of the firmware once it has been shown.
    listings: Vec<Rc<Listing>>,
    main_source: Option<SourceFile>,
    diagnostics: Arc<[Diagnostic]>,
    pub motion: Motion,
}

impl Seen {
    /// The line with the PC, unless that moves too fast to be shown.
    pub fn pc(&self, view: &View) -> Option<SourceLine> {
        view.symbols.source_at(&view.machine, self.motion.pc(view)?)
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
}

impl SourcePanel {
    /// Brings up the line behind some bytes, in the copy of its file or macro that gave them.
    pub fn reveal(&mut self, source: &SourceLine) {
        self.show_place(&source.program, source.span().place);
        self.focus_on(source);
    }

    pub fn show_place(&mut self, program: &Arc<Program>, place: Place) {
        let line = self.bring_up(program, place);
        self.documents[self.active].go_to(line);
    }

    pub(super) fn show_file(&mut self, program: &Arc<Program>, file: usize) {
        self.bring_up(program, Place { file, line: 1 });
    }

    pub(super) fn show_problem(&mut self, problem: &Diagnostic) {
        if let Some(index) = self.position(&problem.path) {
            let (document, line) = (&mut self.documents[index], problem.line.saturating_sub(1));
            document.go_to(
                document
                    .diagnosed
                    .as_ref()
                    .map_or(line, |alignment| alignment.lines.present(line)),
            );
            self.active = index;
        }
    }

    pub(super) fn follow(&mut self, view: &View, is_typing: bool) {
        let (is_rebuilt, is_reloaded) = (self.follow_main_source(view), self.follow_programs(view));
        // A slow run must not take the text from under the user's hands, and a program that has ended is nowhere.
        let may_follow =
            (is_stopped(view) || !is_typing) && view.activity != Activity::Stopped(Stop::Returned);
        if (self.seen.motion.arrives(view) || is_reloaded)
            && may_follow
            && let Some(pc) = self.seen.pc(view)
        {
            let line = self.bring_up(&pc.program, pc.span().place);
            self.documents[self.active].viewport.reveal = Some(Reveal::Line(line));
            self.focus_on(&pc);
        }
        let are_the_same = Arc::ptr_eq(&self.seen.diagnostics, &view.diagnostics)
            || self.seen.diagnostics.is_empty() && view.diagnostics.is_empty();
        if is_rebuilt || is_reloaded || !are_the_same {
            self.follow_diagnostics(view);
        }
    }

    /// Returns the line of the tab that a place is now at.
    fn bring_up(&mut self, program: &Arc<Program>, place: Place) -> usize {
        self.active = self.tab_of(&program.files[place.file]);
        let document = &mut self.documents[self.active];
        document.check_disk();
        document.attach(&self.seen.listing(program));
        document.line_of(place.line)
    }

    fn focus_on(&mut self, source: &SourceLine) {
        let built = self
            .documents
            .iter_mut()
            .filter_map(|document| document.built.as_mut());
        built
            .filter(|built| Arc::ptr_eq(&built.listing.program, &source.program))
            .for_each(|built| built.focus = source.span);
    }

    fn follow_main_source(&mut self, view: &View) -> bool {
        if self.seen.main_source == view.main_source {
            return false;
        }
        let old = std::mem::replace(&mut self.seen.main_source, view.main_source.clone());
        if let Some(main) = &view.main_source {
            let index = self.tab_of(main);
            self.documents[index].is_part = false;
            if old.is_none_or(|old| old.path != main.path) {
                self.active = index;
            }
        }
        true
    }

    fn follow_programs(&mut self, view: &View) -> bool {
        if view
            .symbols
            .programs()
            .map(Arc::as_ptr)
            .eq(self.seen.programs.iter().map(Arc::as_ptr))
        {
            return false;
        }
        let old = std::mem::replace(
            &mut self.seen.programs,
            view.symbols.programs().cloned().collect(),
        );
        self.seen.listings = view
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
            if !was_first || self.position(&first.path).is_none() {
                self.put_first(&new.files);
            }
        }
        // The tabs of the last program make way, unless they have edits.
        for index in (0..self.documents.len()).rev() {
            let document = &mut self.documents[index];
            let is_main = view
                .main_source
                .as_ref()
                .is_some_and(|main| main.path == document.path);
            let was_built = document.built.take().is_some();
            if self
                .seen
                .listings
                .iter()
                .any(|listing| document.attach(listing))
            {
                document.is_part = !is_main;
            } else if was_built && !is_main && !document.is_unsaved() {
                self.close(index);
            }
        }
        true
    }

    fn put_first(&mut self, files: &[SourceFile]) {
        for file in files.iter().take(FIRST_TABS).rev() {
            let index = self.tab_of(file);
            self.documents[..=index].rotate_right(1);
            self.active = 0;
        }
    }

    fn follow_diagnostics(&mut self, view: &View) {
        self.seen.diagnostics = view.diagnostics.clone();
        for problem in view.diagnostics.iter() {
            if self.position(&problem.path).is_none()
                && let Some(mut document) = Document::stored(&problem.path)
            {
                document.is_part = true;
                self.add(document);
            }
        }
        for document in &mut self.documents {
            document.check_disk();
            let own: Vec<_> = view
                .diagnostics
                .iter()
                .filter(|problem| problem.path == document.path)
                .collect();
            let main = view
                .main_source
                .as_ref()
                .filter(|main| main.path == document.path);
            document.is_part |= main.is_none() && !own.is_empty();
            let text =
                || main.map_or_else(|| document.buffer.text().into(), |main| main.text.clone());
            document.diagnosed =
                (!own.is_empty()).then(|| Alignment::new(text(), &document.buffer));
        }
        if let Some(first) = view.diagnostics.iter().find(|problem| is_error(problem)) {
            self.show_problem(first);
        }
    }
}
