//! The ops that `mlir-opt`'s folding pass evaluates, beyond those that its canonicalizer does.

use crate::dialect::{Family, Op, OpKind};

/// `op`'s operands are all constant. `reduces_shared` is the option of that name.
pub fn mlir_opt_folds(op: Op, reduces_shared: bool) -> bool {
    let input = op.input(0);
    let is_plain = op.ty().number().is_some() && op.ty().static_shape().is_some();
    if !is_plain || !input.is_constant() {
        return false;
    }
    let is_written_out = input.resource().is_none();
    let habits = op.module.habits();
    match op.kind() {
        OpKind::Transpose => is_written_out || habits.folds_resources,
        OpKind::Reciprocal => is_written_out,
        _ if op.family() == Family::Reduction => {
            let may_read = reduces_shared || input.has_one_user();
            may_read && !op.ty().is_float() && habits.folds_reductions
        }
        _ => false,
    }
}
