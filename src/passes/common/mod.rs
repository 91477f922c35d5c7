//! What several passes share. Knows nothing of any one of them.

mod allowance;
pub mod candidate;
mod casts;
mod exprs;
mod layout_chain;
pub mod quantized_patterns;
mod regrouping;
mod scaling;
mod symbols;

pub use allowance::{Allowance, FoldSettings, FoldState, SMALL_RESULT, growth};
pub use casts::Casts;
pub use exprs::{broadcast_constant, cast_to, reshape_to, zero_extension};
pub use layout_chain::{LayoutChain, movable_shape};
pub use regrouping::Regrouping;
pub use scaling::Scaling;
pub use symbols::Symbols;
