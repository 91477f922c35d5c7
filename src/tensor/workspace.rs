//! The threads and the temporary storage that a module works with.

use std::sync::{Arc, OnceLock};
use std::{fmt, io};

use bytes::Bytes;
use rayon::ThreadPool;

use crate::storage::{Spillable, Spiller};

/// A module holds one, and hands it to whatever stores constants or works on several threads.
/// Clones share everything, and no result depends on which workspace has computed it.
///
/// The default keeps all data in memory.
#[derive(Clone, Default)]
pub struct Workspace {
    /// Found when work first needs them. `None` if the system has no threads to give.
    pub(super) helpers: Arc<OnceLock<Option<Arc<ThreadPool>>>>,
    spiller: Option<Arc<Spiller>>,
}

impl Workspace {
    /// One that moves older constants to a temporary file when there are too many.
    pub fn spilling() -> Self {
        Self { spiller: Some(Spiller::new()), ..Self::default() }
    }

    /// The same threads, for values that are needed again at once and would gain nothing from a file.
    pub fn without_spilling(&self) -> Self {
        Self { helpers: self.helpers.clone(), spiller: None }
    }

    /// Fails if a constant could not be read back. Call it before a result leaves the library.
    pub fn check(&self) -> io::Result<()> {
        self.spiller.as_ref().map_or(Ok(()), |spiller| spiller.check())
    }

    /// `None` if the bytes stay where they are.
    pub(super) fn admit(&self, bytes: &Bytes) -> Option<Arc<Spillable>> {
        self.spiller.as_ref()?.admit(bytes)
    }
}

impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").finish_non_exhaustive()
    }
}
