//! Facts about a graph that several passes need. Nothing here changes a graph on its own.

mod byte_function;
pub mod candidate;
mod dynamic_sizes;
mod layout_chain;
pub mod quantization;
pub mod quantized_patterns;
mod ranges;
mod regrouping;
mod strided_view;
mod symbols;

pub use byte_function::{ByteFunction, is_move};
pub use dynamic_sizes::DynamicSizes;
pub use layout_chain::{LayoutChain, movable_shape, plain_dims};
pub use ranges::{Interval, Ranges};
pub use regrouping::Regrouping;
pub use symbols::Symbols;
