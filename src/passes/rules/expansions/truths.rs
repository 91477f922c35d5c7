//! Truth values as bytes of 0 and 1, for a consumer that has no `i1`.
//!
//! An op that gives truth values becomes arithmetic and a cast to `i1`, and an op that takes them
//! looks through that cast. So from the top down each op is rewritten once, and the casts die.

use super::sketch::{Sketch, shape};
use crate::dialect::OpKind::*;
use crate::dialect::{Expr, NewOp, Op, Param, Value};
use crate::rewrite::{Patch, Pattern, Planned, Rule};
use crate::tensor::{ElementType, Scalar, Tensor};

const I1: ElementType = ElementType::I1;
const I8: ElementType = ElementType::I8;

pub const COMPARISON_AS_ARITHMETIC: Pattern =
    Rule::exact("comparison-as-arithmetic").around(&[Equal, Greater, GreaterEqual], comparison);

fn comparison(op: Op) -> Option<Patch> {
    let mut sketch = Sketch::of(op)?;
    let [x, y] = [0, 1].map(|index| sketch.widen(op.input(index)));
    // `x - y` may overflow, so `x` is first held between the neighbours of `y`.
    let above_least = sketch.with_number(Maximum, &y, i32::MIN + 1);
    let previous = sketch.with_number(Sub, &above_least, 1);
    let below_most = sketch.with_number(Minimum, &y, i32::MAX - 1);
    let next = sketch.with_number(Add, &below_most, 1);
    let raised = sketch.binary(Maximum, &x, &previous);
    let held = sketch.binary(Minimum, &raised, &next);
    let sign = sketch.binary(Sub, &held, &y);
    let bytes = match op.kind() {
        Equal => sketch.test(sign, |sign| sign == 0),
        Greater => sketch.test(sign, |sign| sign > 0),
        _ => sketch.test(sign, |sign| sign >= 0),
    };
    finish(sketch, op, bytes)
}

/// `select(p, a, b)` is `p * a + (1 - p) * b`, which cannot overflow.
pub const SELECT_AS_ARITHMETIC: Pattern =
    Rule::exact("select-as-arithmetic").around(&[Select], select);

fn select(op: Op) -> Option<Patch> {
    let mut sketch = Sketch::of(op)?;
    let [taken, on_true, on_false] = [0, 1, 2].map(|index| as_i32(&mut sketch, op.input(index)));
    let taken = taken?;
    let one = sketch.number(1, &taken);
    let not_taken = sketch.binary(Sub, &one, &taken);
    let first = sketch.binary(Mul, &taken, &on_true?);
    let second = sketch.binary(Mul, &not_taken, &on_false?);
    let sum = sketch.binary(Add, &first, &second);
    let result = sketch.saturate(sum, if is_truth(op.result()) { I8 } else { op.ty().number()? });
    finish(sketch, op, result)
}

/// Each of these ops asks how many of its operands are true.
pub const LOGIC_AS_ARITHMETIC: Pattern = Rule::exact("logic-as-arithmetic")
    .around(&[LogicalAnd, LogicalNot, LogicalOr, LogicalXor], logic);

fn logic(op: Op) -> Option<Patch> {
    let mut sketch = Sketch::of(op)?;
    let count = if op.kind() == LogicalNot {
        as_bytes(&mut sketch, op.input(0))?
    } else {
        let [left, right] = [0, 1].map(|index| as_i32(&mut sketch, op.input(index)));
        sketch.binary(Add, &left?, &right?)
    };
    let bytes = match op.kind() {
        LogicalAnd => sketch.test(count, |count| count == 2),
        LogicalOr => sketch.test(count, |count| count > 0),
        LogicalXor => sketch.test(count, |count| count == 1),
        _ => sketch.test(count, |count| count == 0),
    };
    finish(sketch, op, bytes)
}

/// Ops that move, reduce or cast truth values do so with their bytes.
pub const TRUTHS_AS_BYTES: Pattern = Rule::exact("truths-as-bytes").around(
    &[Cast, Concat, Identity, Pad, ReduceAll, ReduceAny, Reshape, Reverse, Slice, Tile, Transpose],
    on_bytes,
);

fn on_bytes(op: Op) -> Option<Patch> {
    let mut sketch = Sketch::of(op)?;
    let inputs = op.inputs().map(|input| as_bytes(&mut sketch, input));
    let inputs: Vec<_> = inputs.collect::<Option<_>>()?;
    let result = match op.kind() {
        Cast if is_truth(op.result()) => inputs[0].clone(),
        Cast => sketch.cast(inputs[0].clone(), op.ty().number()?),
        ReduceAll => sketch.reduce(ReduceMin, &inputs[0], op.axis()?),
        ReduceAny => sketch.reduce(ReduceMax, &inputs[0], op.axis()?),
        kind => {
            let inputs = inputs.into_iter().map(Expr::from).collect();
            let mut new = NewOp { inputs, ..NewOp::like(op) };
            if kind == Pad {
                new = new.with(Param::PadConst, byte(op.scalar(Param::PadConst)?));
            }
            sketch.add(new.with_result(&op.ty().with_element(I8)))
        }
    };
    finish(sketch, op, result)
}

pub fn is_truth(value: Value) -> bool {
    value.ty().number() == Some(I1)
}

/// It declines truth values that leave their block, so that an error names the op that was written.
fn finish(mut sketch: Sketch, op: Op, result: Planned) -> Option<Patch> {
    let is_returned = op.result().users().any(|user| matches!(user.kind(), Return | Yield));
    if is_truth(op.result()) && is_returned {
        return None;
    }
    let result = sketch.cast(result, op.ty().number()?);
    sketch.finish(result)
}

fn as_i32(sketch: &mut Sketch, value: Value) -> Option<Planned> {
    let number = if is_truth(value) { as_bytes(sketch, value)? } else { value.into() };
    Some(sketch.widen(number))
}

/// `None` unless `value` is truth values that are constant, or that are cast from integers.
fn as_bytes(sketch: &mut Sketch, value: Value) -> Option<Planned> {
    if !is_truth(value) {
        return None;
    }
    if let Some(truths) = value.constant() {
        let sizes = shape(&value.into());
        return Some(sketch.constant(match truths.as_splat() {
            Some(truth) => Tensor::splat(byte(truth), &sizes),
            None => Tensor::from_scalars(I8, &sizes, truths.scalars().map(byte)),
        }));
    }
    let cast = value.producer(Cast).filter(|&cast| Sketch::of(cast).is_some())?;
    let number = Some(cast.input(0)).filter(|&number| !is_truth(number))?;
    if is_zero_or_one(number) {
        return Some(number.into());
    }
    Some(sketch.test(number.into(), |number| number != 0))
}

fn byte(truth: Scalar) -> Scalar {
    Scalar::from_int(I8, (truth.bits() != 0).into())
}

fn is_zero_or_one(value: Value) -> bool {
    let entries = value.producer(Table).and_then(|table| table.input(1).constant());
    value.ty().number() == Some(I8)
        && entries.is_some_and(|entries| entries.scalars().all(|entry| entry.bits() <= 1))
}
