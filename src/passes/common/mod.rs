//! What several passes share. Knows nothing of any one of them.

pub mod candidate;
mod casts;
mod emit;
mod exprs;
mod symbols;

pub use casts::Casts;
pub use exprs::{broadcast_constant, zero_extension};
pub use symbols::Symbols;
