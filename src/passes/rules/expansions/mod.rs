//! Integer ops in terms of the few that a small NPU has. Each is exact, and slower than the op that
//! it replaces would be, so only a consumer's limits choose them.

pub mod axes;
pub mod bits;
mod integers;
pub mod regions;
pub mod resize;
pub mod truths;
pub mod windows;

pub use integers::integer_patch;
