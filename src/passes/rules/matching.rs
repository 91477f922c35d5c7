//! The questions and edits that many rules share.

use crate::dialect::{Op, OpKind, Value};
use crate::rewrite::Edit;
use crate::tensor::Scalar;

/// Replaces `op` with `value`, if that has its type.
pub fn keep(op: Op, value: Value) -> Option<Edit> {
    (value.ty() == op.ty()).then(|| Edit::replace(value))
}

pub fn keep_input(op: Op) -> Option<Edit> {
    keep(op, op.input(0))
}

/// Gives `op` another first operand.
pub fn read_from(op: Op, input: Value) -> Option<Edit> {
    let operands = [input].into_iter().chain(op.operands().skip(1));
    Some(Edit::SetOperands(operands.map(|operand| operand.id).collect()))
}

/// The op that makes `value`, if it is a `kind` that another op can look through.
pub fn plain_producer(value: Value, kind: OpKind) -> Option<Op> {
    value.producer(kind).filter(|&op| is_plain(op))
}

/// Whether `op`'s result has its first input's element type, which means the same at every position.
pub fn is_plain(op: Op) -> bool {
    !op.ty().depends_on_position()
        && op.inputs().next().is_some_and(|input| input.ty().element() == op.ty().element())
}

/// One input and the value of another, if that is a splat which does not broadcast the first.
pub fn with_number(op: Op, input: usize, number: usize) -> Option<(Value, Scalar)> {
    let [x, splat] = [input, number].map(|index| op.input(index));
    let sizes = splat.ty().dims()?.iter().rev();
    let fits =
        sizes.zip(x.ty().dims()?.iter().rev()).all(|(size, own)| *size == Some(1) || size == own);
    let number = splat.splat().filter(|number| x.ty().number() == Some(number.ty()))?;
    (fits && x.ty() == op.ty()).then_some((x, number))
}

/// Whether the op's axis has one element. A scalar counts too.
pub fn spans_one(op: Op) -> bool {
    let is_single = |dims: &[_]| op.axis().and_then(|axis| dims.get(axis)) == Some(&Some(1));
    op.input(0).ty().dims().is_some_and(|dims| dims.is_empty() || is_single(dims))
}
