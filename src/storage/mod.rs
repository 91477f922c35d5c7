//! Where bulk bytes live, so that a model of any size takes the memory of a few tensors.
//! Knows nothing of what the bytes mean.
//!
//! What was read stays in the mapped file, whose pages are given back as the reading moves on.
//! What was computed moves to a temporary file once there is much of it.

mod allocation;
mod mapped;
pub mod output;
mod span;
mod spill;
mod spill_file;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use allocation::Allocation;
pub use span::Span;
pub use spill::{Spillable, Spiller};

/// No panic can leave one of this module's values half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
