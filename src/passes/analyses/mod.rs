//! Facts about a graph that several passes need. Nothing here changes a graph on its own.

mod byte_function;
pub mod candidate;
mod dynamic_sizes;
mod layer;
mod layout_chain;
pub mod quantization;
pub mod quantized_patterns;
mod ranges;
mod regrouping;
mod scaling;
pub mod stored_weights;
mod strided_view;
mod symbols;
mod trace;

pub use byte_function::{ByteFunction, is_move};
pub use dynamic_sizes::DynamicSizes;
pub use layer::{Geometry, Layer, image_shape};
pub use layout_chain::{LayoutChain, is_link, movable_shape, plain_dims};
pub use ranges::{Interval, Ranges};
pub use regrouping::Regrouping;
pub use scaling::Scaling;
pub use strided_view::{Run, StridedView, Window};
pub use symbols::Symbols;
pub use trace::{Coordinates, Trace, exact_quotient, layout_leaves};
