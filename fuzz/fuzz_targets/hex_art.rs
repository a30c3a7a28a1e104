#![no_main]

use std::path::Path;

use dhr_art::{Document, Point, Tool};
use dhr_host::{Host, MEGABYTE, MemoryHost};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (host, path) = (MemoryHost::default(), Path::new("/art/GAME.S"));
    host.insert(path, bytes);
    let Ok(source) = dhr_merlin::read_source(&host, path) else {
        return;
    };
    let places = dhr_art::places_in(&[&source], &host);
    for place in places.into_iter().filter(|place| place.label.is_some()) {
        let Ok(mut document) = Document::open(place.clone(), &host) else {
            continue;
        };
        document.editor.press(Tool::Fill, Some(9), Point::default());
        document.editor.release();
        // A line with bytes that are not text cannot be written back.
        if document.save(&host).is_err() {
            assert_eq!(host.read(path, MEGABYTE).unwrap().len(), bytes.len());
            return;
        }

        let saved = Document::open(place, &host).unwrap();
        assert!(saved.editor.sheet() == document.editor.sheet());
        assert_eq!(host.read(path, MEGABYTE).unwrap().len(), bytes.len());
    }
});
