//! Op tables, typed access to an op's parameters, shape rules and the verifier.
//! Knows nothing of any file format, kernels or passes.

mod build;
mod def;
mod element_types;
mod groups;
mod habits;
mod idioms;
mod kind;
mod markers;
mod module;
mod new_op;
mod op;
mod param;
mod payload;
pub mod profiles;
mod release;
pub mod shape;
mod slot;
mod table;
mod type_rule;
mod value;
mod verify;
mod vocabulary;

pub use build::Builder;
pub use def::{Family, OpDef};
pub use groups::{Arity, DYNAMIC, Group, GroupRanges, Grouping, SEGMENTS, Typing};
pub(crate) use kind::{elementwise, not_tosa};

pub use idioms::PadFill;
pub use kind::{OpKind, Opcode};
pub use markers::Markers;
pub use module::{Module, ResourceGroup, ResourceValue};
pub use new_op::{Expr, NewOp, sizes};
pub use op::Op;
pub use param::Param;
pub use payload::{BodyBuilder, Payload, conversion, iterator_type};
pub use release::{Release, Releases};
pub use slot::{AttrKind, Carrier, Place, Presence, Slot};
pub use table::{FLOAT_PREDICATES, INTEGER_PREDICATES, lookup};
pub use value::Value;
pub use verify::verify;
pub use vocabulary::Feature;
