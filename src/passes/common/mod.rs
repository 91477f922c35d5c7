//! What several passes share. Knows nothing of any one of them.

mod allowance;
pub mod candidate;
mod casts;
mod exprs;
mod symbols;

pub use allowance::{Allowance, FoldSettings, FoldState, SMALL_RESULT, growth};
pub use casts::Casts;
pub use exprs::{broadcast_constant, reshape_to, zero_extension};
pub use symbols::Symbols;
