//! Ending long work early, from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Error, ErrorKind};
use crate::eval::EvalError;

const MESSAGE: &str = "the work was cancelled";

/// A request to stop, which its clones share. A pipeline looks at it before each pass, and a run
/// or a comparison before each op. They then end with an error of [`ErrorKind::Cancelled`].
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    /// It cannot be taken back.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Fails once it is cancelled.
    pub fn check(&self) -> Result<(), Error> {
        self.check_run().map_err(|_| Error::new(None, MESSAGE).of_kind(ErrorKind::Cancelled))
    }

    /// The same, with the error that stops the interpreter.
    pub(super) fn check_run(&self) -> Result<(), EvalError> {
        if self.0.load(Relaxed) { Err(EvalError::Stopped(MESSAGE.into())) } else { Ok(()) }
    }
}
