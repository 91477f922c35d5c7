//! A signal to stop waits until the command is ended and the best result is saved.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Holds the signal that has come, or 0. Its clones share that.
#[derive(Clone, Default)]
pub struct Interruption(Arc<AtomicUsize>);

impl Interruption {
    pub fn watch() -> Self {
        let interruption = Self::default();
        // If that fails, the signal keeps its usual effect.
        #[cfg(unix)]
        for signal in super::signals::interruptions() {
            let _ =
                signal_hook::flag::register_usize(signal, interruption.0.clone(), signal as usize);
        }
        interruption
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::SeqCst) != 0
    }

    /// Ends the process as the signal would have, if one has come.
    pub fn pass_on(&self) {
        #[cfg(unix)]
        if self.has_come() {
            let signal = self.0.load(Ordering::SeqCst) as libc::c_int;
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    }
}
