//! Indices that cannot leave their tensor, whatever the arguments are.

use super::build::broadcast_constant;
use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op, OpKind, Param, Value};
use crate::rewrite::{Edit, Pattern, Rule};
use crate::tensor::Scalar;

/// The ops whose second input picks rows of the first.
pub const INDEXING_OPS: &[OpKind] = &[Gather, RowGather, Scatter];

/// It is exact, since an index that it changes had no defined result. TOSA has no `clamp` on `i32`.
pub const HOLD_INDICES: Pattern = Rule::exact("hold-indices").on(INDEXING_OPS, hold_indices);

fn hold_indices(op: Op) -> Option<Edit> {
    if has_held_indices(op) {
        return None;
    }
    let indices = op.input(1);
    let ty = indices.ty();
    let element = ty.number()?;
    let bound = |value| broadcast_constant(Scalar::from_int(element, value), ty);
    let raised = NewOp::new(Maximum, [indices.into(), bound(0)], ty);
    let held = NewOp::new(Minimum, [raised.into(), bound(last_index(op)?)], ty);
    Some(Edit::replace(NewOp::like(op).with_input(1, held)))
}

/// The highest valid index that its type can hold. `None` if that is not known, or if none is valid.
pub fn last_index(op: Op) -> Option<i128> {
    let rows = op.input(0).ty().size(1)? as i128;
    let rows_per_index = if op.kind() == RowGather { op.int(Param::RowCount)? } else { 1 };
    let highest = *op.input(1).ty().number()?.range().end();
    Some(highest.min(rows - i128::from(rows_per_index))).filter(|&last| last >= 0)
}

/// Whether its indices are a `minimum` of a `maximum`, or the reverse, with bounds that are valid.
pub fn has_held_indices(op: Op) -> bool {
    let Some(last) = last_index(op) else { return false };
    let is_held_by = |outer, inner| {
        let rest = bounded_operand(op.input(1), outer, last);
        rest.and_then(|rest| bounded_operand(rest, inner, last)).is_some()
    };
    is_held_by(Minimum, Maximum) || is_held_by(Maximum, Minimum)
}

/// The other operand, if `value` is the `extremum` of that and a constant from 0 to `last`.
fn bounded_operand(value: Value<'_>, extremum: OpKind, last: i128) -> Option<Value<'_>> {
    let op = value.op().filter(|op| op.kind() == extremum)?;
    let is_bound = |index: &usize| {
        op.input(*index).splat().and_then(Scalar::as_int).is_some_and(|it| (0..=last).contains(&it))
    };
    let bound = [1, 0].into_iter().find(is_bound)?;
    Some(op.input(1 - bound))
}
