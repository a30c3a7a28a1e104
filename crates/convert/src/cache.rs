//! Converting or packing a picture takes most of a second, and the window builds after every edit.

use std::{
    collections::VecDeque,
    sync::{Mutex, PoisonError},
};

use dhr_host::Fingerprint;

const MOST: usize = 128;

struct Entry {
    job: String,
    input: Fingerprint,
    output: Vec<u8>,
}

/// What `make` gives, or gave when this `job` last had the same `input`.
pub fn remembered(
    job: &str,
    input: &[u8],
    make: impl FnOnce() -> Result<Vec<u8>, String>,
) -> Result<Vec<u8>, String> {
    static RECENT: Mutex<VecDeque<Entry>> = Mutex::new(VecDeque::new());
    let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);

    let input = Fingerprint::of(input);
    let is_same = |old: &Entry| old.input == input && old.job == job;
    let found = {
        let mut recent = recent();
        let index = recent.iter().position(is_same);
        index.and_then(|index| recent.remove(index))
    };
    let output = found.map_or_else(make, |old| Ok(old.output))?;
    let mut recent = recent();
    recent.push_front(Entry {
        job: job.into(),
        input,
        output: output.clone(),
    });
    recent.truncate(MOST);
    Ok(output)
}
