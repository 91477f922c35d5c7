//! Bytes that are computed from the input file while they are written.
//!
//! So a folded weight takes no memory, and its computation runs beside the writing. Whatever else
//! reads more than its first bytes has it computed once and kept.

use std::sync::OnceLock;

use super::{Buffer, Workspace};
use crate::storage::Allocation;

/// So many bytes are known from the start. They are all that hashing and the test for a splat
/// mostly need.
pub const HEAD: usize = 64;

/// Fills the chunk of an index.
pub type Fill = Box<dyn Fn(usize, &mut [u8]) + Sync>;

pub struct Deferred {
    len: usize,
    head: Vec<u8>,
    chunk: usize,
    prepare: Box<dyn Fn() -> Fill + Send + Sync>,
    kept: OnceLock<Buffer>,
    workspace: Workspace,
}

impl Deferred {
    /// Whether a result of `len` bytes is large enough.
    pub fn is_worth(len: usize) -> bool {
        len >= 1 << 17
    }

    /// `head` has at least the first [`HEAD`] bytes. `prepare` is called whenever all are needed,
    /// and what it returns is called for each `chunk` bytes.
    pub fn new(
        workspace: &Workspace,
        len: usize,
        head: Vec<u8>,
        chunk: usize,
        prepare: impl Fn() -> Fill + Send + Sync + 'static,
    ) -> Self {
        Self {
            len,
            head,
            chunk,
            prepare: Box::new(prepare),
            kept: OnceLock::new(),
            workspace: workspace.clone(),
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Fills `out` with the bytes from `start` on.
    pub fn copy_to(&self, start: usize, out: &mut [u8]) {
        match self.head.get(start..start + out.len()) {
            Some(bytes) => out.copy_from_slice(bytes),
            None => self.keep().copy_to(start, out),
        }
    }

    pub fn keep(&self) -> &Buffer {
        if let Some(kept) = self.kept.get() {
            return kept;
        }
        // Not under the lock, since this waits for threads that may be waiting for that.
        let fill = (self.prepare)();
        let mut bytes = Allocation::zeroed(self.len);
        self.workspace
            .each_chunk(&mut bytes, self.chunk, self.len, |(), index, chunk| fill(index, chunk));
        self.kept.get_or_init(|| Buffer::from(bytes).stored_in(&self.workspace))
    }

    /// Shows `visit` all the bytes in order, and keeps none.
    pub fn stream<E>(&self, visit: &mut dyn FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        if let Some(kept) = self.kept.get() {
            return kept.stream(visit);
        }
        let fill = (self.prepare)();
        let mut bytes = Vec::new();
        (0..self.len).step_by(self.chunk).enumerate().try_for_each(|(index, start)| {
            bytes.resize(self.chunk.min(self.len - start), 0);
            fill(index, &mut bytes);
            visit(&bytes)
        })
    }
}
