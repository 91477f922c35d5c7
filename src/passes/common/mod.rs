//! What several passes share. Knows nothing of any one of them.

pub mod candidate;
mod casts;
mod emit;
mod symbols;

pub use casts::Casts;
pub use symbols::Symbols;
