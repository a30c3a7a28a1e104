//! Unsaved art in the form that is kept against a crash.

use dhr_art::{Document, Kind, Place, Sheet, Size};
use dhr_host::Host;
use dhr_picture::Grid;
use serde::{Deserialize, Serialize};

use crate::context::Draft;

/// The drafts file's version covers this too.
#[derive(Serialize, Deserialize)]
struct Contents {
    label: Option<String>,
    kind: Kind,
    frame: [usize; 2],
    #[serde(with = "serde_bytes")]
    png: Vec<u8>,
}

pub fn of(document: &Document) -> Draft {
    let (place, sheet) = (document.place(), document.editor.sheet());
    let contents = Contents {
        label: place.label.clone(),
        kind: place.kind,
        frame: [sheet.frame_size().width, sheet.frame_size().height],
        png: sheet.image().png(),
    };
    Draft {
        path: place.path.clone(),
        bytes: ron::to_string(&contents)
            .expect("these types can be written")
            .into(),
    }
}

/// The draft becomes an edit of its file, so Undo shows what the file holds now.
pub fn restore(draft: Draft, host: &dyn Host) -> Option<Document> {
    let Contents {
        label,
        kind,
        frame: [width, height],
        png,
    } = ron::de::from_bytes(&draft.bytes).ok()?;
    let frame = Some(Size::new(width, height));
    let sheet = Sheet::cut(&Grid::decode(&png).ok()?, frame);
    let place = Place {
        path: draft.path,
        label,
        kind,
        frame,
    };
    let stored = place
        .path
        .is_absolute()
        .then(|| Document::open(place.clone(), host).ok());
    let mut document = stored.flatten().unwrap_or_else(|| Document::blank(place));
    document.editor.replace(sheet);
    Some(document)
}
