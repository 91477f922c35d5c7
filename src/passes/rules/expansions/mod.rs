//! Integer ops in terms of the few that a small NPU has. Each is exact, and slower than the op that
//! it replaces would be, so only a consumer's limits choose them.

mod arithmetic;
pub mod axes;
pub mod bits;
mod moves;
pub mod regions;
pub mod resize;
mod sketch;
pub mod truths;
pub mod windows;

pub use sketch::Sketch;

/// Of an axis that an NPU handles in one operation.
pub const LONGEST_AXIS: usize = 1 << 16;
