//! The art that the loaded program uses.

use std::sync::Arc;

use dhr_art::Place;
use dhr_debugger::Symbols;
use dhr_host::Native;
use dhr_program::SourceFile;
use dhr_session::View;
use egui::Id;

use crate::context::Context;

/// The main source counts even if it failed to build, which
/// it does while an image that it names has yet to be drawn.
pub fn places(view: &View) -> Vec<Place> {
    let built = view.symbols.programs().flat_map(|program| &program.files);
    let sources: Vec<_> = view.main_source.iter().chain(built).collect();
    dhr_art::places_in(&sources, &Native)
}

/// Finding a program's art reads files, so it is done once for each build.
pub fn remembered_places(context: &Context) -> Vec<Place> {
    #[derive(Clone)]
    struct Found {
        symbols: Arc<Symbols>,
        main: Option<SourceFile>,
        places: Vec<Place>,
    }
    let (view, id) = (context.view, Id::new("program's art"));
    let old = context.egui.data(|data| data.get_temp::<Found>(id));
    if let Some(old) = old
        && Arc::ptr_eq(&old.symbols, &view.symbols)
        && old.main == view.main_source
    {
        return old.places;
    }
    let places = places(view);
    let found = Found {
        symbols: view.symbols.clone(),
        main: view.main_source.clone(),
        places: places.clone(),
    };
    context.egui.data_mut(|data| data.insert_temp(id, found));
    places
}
