//! Passes that put a model into a form that its consumer can take.

pub mod casts;
pub mod decompose;
pub mod harden;
pub mod infer_shapes;
pub mod integer_io;
pub mod local;
pub mod retype;
pub mod scale_reciprocal;
pub mod set_input_shapes;
pub mod store_weights;
