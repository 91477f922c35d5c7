//! What `--canonicalize` does with constant operands.

use crate::dialect::{Op, OpKind, Value};
use crate::passes::common::candidate;
use crate::rewrite::Edit;

/// Folds only where `mlir-opt` does, since tests written for it expect the other ops to stay.
pub fn evaluate(op: Op) -> Option<Edit> {
    use OpKind::*;
    let is_splat = |value: Value| is_dense(value) && value.splat().is_some();
    let is_quantized = || op.ty().quantized().is_some();
    let folds = match op.kind() {
        Cast if op.input(0).ty().block_scaled().is_some() => false,
        Add | Sub | Mul | IntDiv | Equal | Greater | GreaterEqual | Cast | Reciprocal => {
            op.inputs().all(is_splat)
        }
        Reshape => {
            let input = op.input(0);
            (is_splat(input) || is_dense(input) && input.has_one_user()) && !is_quantized()
        }
        Slice => {
            let picks_one =
                || op.ty().dims().is_some_and(|dims| dims.iter().all(|&dim| dim == Some(1)));
            (is_splat(op.input(0)) || is_dense(op.input(0)) && picks_one()) && !is_quantized()
        }
        Transpose => is_splat(op.input(0)) && !is_quantized(),
        _ => false,
    };
    if folds && op.ty().static_shape().is_some() { candidate::evaluate(op) } else { None }
}

/// `add(c, x)` becomes `add(x, c)`.
pub fn move_to_the_right(op: Op) -> Option<Edit> {
    if op.commutes() { swap_if_constant_is_left(op) } else { None }
}

/// The same for a float `maximum` or `minimum`, where the order decides between `0.0` and `-0.0`.
pub fn move_extremum_to_the_right(op: Op) -> Option<Edit> {
    if op.def().is_commutative && !op.commutes() { swap_if_constant_is_left(op) } else { None }
}

fn swap_if_constant_is_left(op: Op) -> Option<Edit> {
    let is_left = op.input(0).is_constant() && !op.input(1).is_constant();
    is_left.then(|| Edit::SetOperands(vec![op.input(1).id, op.input(0).id]))
}

/// Whether it is a constant that is written out, rather than kept in a resource.
fn is_dense(value: Value) -> bool {
    let elements = value.constant_attr().and_then(|attr| attr.as_elements());
    elements.is_some_and(|elements| elements.resource().is_none())
}
