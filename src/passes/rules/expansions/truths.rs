//! Truth values as bytes of 0 and 1, for a consumer that has no `i1`.
//!
//! An op that gives truth values becomes arithmetic and a cast to `i1`, and an op that takes them
//! looks through that cast. So from the top down each op is rewritten once, and the casts die.

use super::integers::integer_patch;
use crate::dialect::OpKind::*;
use crate::dialect::{Expr, NewOp, Op, Param, Value};
use crate::rewrite::{Patch, Pattern, Planned, Rule};
use crate::tensor::{ElementType, Scalar, Tensor};

const I1: ElementType = ElementType::I1;
const I8: ElementType = ElementType::I8;

pub const COMPARISON_AS_ARITHMETIC: Pattern =
    Rule::exact("comparison-as-arithmetic").around(&[Equal, Greater, GreaterEqual], comparison);

fn comparison(op: Op) -> Option<Patch> {
    let mut patch = integer_patch(op)?;
    let [x, y] = [0, 1].map(|index| patch.widen(op.input(index)));
    // `x - y` may overflow, so `x` is first held between the neighbours of `y`.
    let above_least = patch.with_number(Maximum, &y, i32::MIN + 1);
    let previous = patch.with_number(Sub, &above_least, 1);
    let below_most = patch.with_number(Minimum, &y, i32::MAX - 1);
    let next = patch.with_number(Add, &below_most, 1);
    let raised = patch.binary(Maximum, &x, &previous);
    let held = patch.binary(Minimum, &raised, &next);
    let sign = patch.binary(Sub, &held, &y);
    let bytes = match op.kind() {
        Equal => patch.test(sign, |sign| sign == 0),
        Greater => patch.test(sign, |sign| sign > 0),
        _ => patch.test(sign, |sign| sign >= 0),
    };
    finish(patch, op, bytes)
}

/// `select(p, a, b)` is `p * a + (1 - p) * b`, which cannot overflow.
pub const SELECT_AS_ARITHMETIC: Pattern =
    Rule::exact("select-as-arithmetic").around(&[Select], select);

fn select(op: Op) -> Option<Patch> {
    let mut patch = integer_patch(op)?;
    let [taken, on_true, on_false] = [0, 1, 2].map(|index| as_i32(&mut patch, op.input(index)));
    let taken = taken?;
    let one = patch.number(1, &taken);
    let not_taken = patch.binary(Sub, &one, &taken);
    let first = patch.binary(Mul, &taken, &on_true?);
    let second = patch.binary(Mul, &not_taken, &on_false?);
    let sum = patch.binary(Add, &first, &second);
    let result = patch.saturate(sum, if is_truth(op.result()) { I8 } else { op.ty().number()? });
    finish(patch, op, result)
}

/// Each of these ops asks how many of its operands are true.
pub const LOGIC_AS_ARITHMETIC: Pattern = Rule::exact("logic-as-arithmetic")
    .around(&[LogicalAnd, LogicalNot, LogicalOr, LogicalXor], logic);

fn logic(op: Op) -> Option<Patch> {
    let mut patch = integer_patch(op)?;
    let count = if op.kind() == LogicalNot {
        as_bytes(&mut patch, op.input(0))?
    } else {
        let [left, right] = [0, 1].map(|index| as_i32(&mut patch, op.input(index)));
        patch.binary(Add, &left?, &right?)
    };
    let bytes = match op.kind() {
        LogicalAnd => patch.test(count, |count| count == 2),
        LogicalOr => patch.test(count, |count| count > 0),
        LogicalXor => patch.test(count, |count| count == 1),
        _ => patch.test(count, |count| count == 0),
    };
    finish(patch, op, bytes)
}

/// Ops that move, reduce or cast truth values do so with their bytes.
pub const TRUTHS_AS_BYTES: Pattern = Rule::exact("truths-as-bytes").around(
    &[Cast, Concat, Identity, Pad, ReduceAll, ReduceAny, Reshape, Reverse, Slice, Tile, Transpose],
    on_bytes,
);

fn on_bytes(op: Op) -> Option<Patch> {
    let mut patch = integer_patch(op)?;
    let inputs = op.inputs().map(|input| as_bytes(&mut patch, input));
    let inputs: Vec<_> = inputs.collect::<Option<_>>()?;
    let result = match op.kind() {
        Cast if is_truth(op.result()) => inputs[0].clone(),
        Cast => patch.cast(inputs[0].clone(), op.ty().number()?),
        ReduceAll => patch.reduce(ReduceMin, &inputs[0], op.axis()?),
        ReduceAny => patch.reduce(ReduceMax, &inputs[0], op.axis()?),
        kind => {
            let inputs = inputs.into_iter().map(Expr::from).collect();
            let mut new = NewOp { inputs, ..NewOp::like(op) };
            if kind == Pad {
                new = new.with(Param::PadConst, byte(op.scalar(Param::PadConst)?));
            }
            patch.insert(new.with_result(&op.ty().with_element(I8)))
        }
    };
    finish(patch, op, result)
}

pub fn is_truth(value: Value) -> bool {
    value.ty().number() == Some(I1)
}

/// It declines truth values that leave their block, so that an error names the op that was written.
fn finish(mut patch: Patch, op: Op, result: Planned) -> Option<Patch> {
    let is_returned = op.result().users().any(|user| matches!(user.kind(), Return | Yield));
    if is_truth(op.result()) && is_returned {
        return None;
    }
    let result = patch.cast(result, op.ty().number()?);
    patch.giving(result)
}

fn as_i32(patch: &mut Patch, value: Value) -> Option<Planned> {
    let number = if is_truth(value) { as_bytes(patch, value)? } else { value.into() };
    Some(patch.widen(number))
}

/// `None` unless `value` is truth values that are constant, or that are cast from integers.
fn as_bytes(patch: &mut Patch, value: Value) -> Option<Planned> {
    if !is_truth(value) {
        return None;
    }
    if let Some(truths) = value.constant() {
        let sizes = Planned::from(value).shape();
        return Some(patch.literal(match truths.as_splat() {
            Some(truth) => Tensor::splat(byte(truth), &sizes),
            None => Tensor::from_scalars(I8, &sizes, truths.scalars().map(byte)),
        }));
    }
    let cast = value.producer(Cast).filter(|&cast| integer_patch(cast).is_some())?;
    let number = Some(cast.input(0)).filter(|&number| !is_truth(number))?;
    if is_zero_or_one(number) {
        return Some(number.into());
    }
    Some(patch.test(number.into(), |number| number != 0))
}

fn byte(truth: Scalar) -> Scalar {
    Scalar::from_int(I8, (truth.bits() != 0).into())
}

fn is_zero_or_one(value: Value) -> bool {
    let entries = value.producer(Table).and_then(|table| table.input(1).constant());
    value.ty().number() == Some(I8)
        && entries.is_some_and(|entries| entries.scalars().all(|entry| entry.bits() <= 1))
}
