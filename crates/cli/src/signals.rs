//! Catching the signals that ask a program to end, so that disks and recordings can be saved first.

use std::{
    ffi::c_int,
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

pub struct Signals {
    /// The number of the last one, or 0.
    number: Arc<AtomicUsize>,
    /// Set by Ctrl-C, so that a second does not wait.
    is_impatient: Arc<AtomicBool>,
}

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let signals = Self {
            number: Arc::default(),
            is_impatient: Arc::default(),
        };
        flag::register_conditional_default(SIGINT, signals.is_impatient.clone())?;
        flag::register(SIGINT, signals.is_impatient.clone())?;
        for signal in [
            SIGINT,
            SIGTERM,
            #[cfg(unix)]
            signal_hook::consts::SIGHUP,
        ] {
            flag::register_usize(signal, signals.number.clone(), signal as usize)?;
        }
        Ok(signals)
    }

    pub fn caught(&self) -> Option<c_int> {
        Some(self.number.load(Ordering::Relaxed) as c_int).filter(|&number| number != 0)
    }

    /// For a console, where Ctrl-C stops only the run.
    pub fn forget_ctrl_c(&self) {
        _ = self
            .number
            .compare_exchange(SIGINT as usize, 0, Ordering::Relaxed, Ordering::Relaxed);
        self.is_impatient.store(false, Ordering::Relaxed);
    }
}
