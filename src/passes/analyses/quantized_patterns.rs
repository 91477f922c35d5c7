//! The groups of ops that a back end matches as one quantized op.
//!
//! Such a pattern is each operand's widening `rescale`, the op, and the `rescale` of its result. An
//! op that comes between them, or a second user of a wide value, makes the back end compute each
//! part on its own.

use crate::dialect::{Module, Op, OpKind, Value};

/// The integers of such a model keep their shapes and their chains of transposes. Those decide how
/// an NPU tiles an op, and Vela often takes longer for one transpose than for the two that it replaces.
pub fn is_quantized(module: &Module) -> bool {
    module.ops().any(|op| op.kind() == OpKind::Rescale)
}

/// Whether it is a wide value on its way from a widening `rescale`, or to a narrowing one.
pub fn is_inside_pattern(value: Value) -> bool {
    value.op().is_some_and(Op::is_widening_rescale) || narrowing_rescale_of(value).is_some()
}

/// The `rescale` to fewer bits that is the only user of `value`.
pub fn narrowing_rescale_of(value: Value) -> Option<Op> {
    let bits = |value: Value| value.ty().storage().map(|ty| ty.bits());
    let user = value.sole_user()?;
    let narrows = user.kind() == OpKind::Rescale
        && user.input(0) == value
        && bits(user.result()) < bits(value);
    narrows.then_some(user)
}
