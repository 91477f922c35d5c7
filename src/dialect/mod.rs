//! Op tables, typed access to an op's parameters, shape rules and the verifier.
//! Knows nothing of text, kernels or passes.

mod build;
mod def;
pub mod format;
mod implied;
mod keywords;
mod kind;
mod markers;
mod module;
mod new_op;
mod op;
mod param;
mod payload;
mod release;
pub mod shape;
mod table;
mod type_rule;
mod value;
mod verify;

pub use build::Builder;
pub use def::{Family, Form, OpDef};
pub use keywords::{Keywords, QUANTIZATION_ATTRS, QuantizationAttr};
pub use kind::{OpKind, Opcode};
pub use markers::Markers;
pub use module::{Module, ResourceGroup};
pub use new_op::{Expr, NewOp, sizes};
pub use op::Op;
pub use param::{AttrKind, Param, Place, Presence, Slot};
pub use payload::{BodyBuilder, Payload, conversion};
pub use release::{Release, Releases};
pub use table::{FLOAT_PREDICATES, INTEGER_PREDICATES, lookup};
pub use type_rule::{shape_length, shape_type};
pub use value::Value;
pub use verify::verify;
