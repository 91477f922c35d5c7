//! Passes that put a model into a form that its consumer can take.

pub mod arith_const;
pub mod decompose;
pub mod for_target;
pub mod infer_shapes;
pub mod make_broadcastable;
pub mod retype;
pub mod scale_reciprocal;
pub mod set_input_shapes;
mod spell_out;
