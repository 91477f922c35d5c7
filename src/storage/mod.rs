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

pub use allocation::Allocation;
pub use span::Span;
pub use spill::{Spillable, with_spilling};
