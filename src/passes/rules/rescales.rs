//! The rescales around a quantized op, in forms that an NPU fuses into it.

use super::matching::keep_input;
use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op, Param, Value};
use crate::passes::analyses::quantized_patterns::narrowing_rescale_of;
use crate::passes::analyses::{Scaling, movable_shape};
use crate::rewrite::{Edit, Patch, Pattern, Rule};
use crate::tensor::ElementType;

const I8: ElementType = ElementType::I8;
const I32: ElementType = ElementType::I32;

/// A factor of 1 between equal zero points.
pub const RESCALE_NOTHING: Pattern = Rule::exact("rescale-nothing").on(&[Rescale], rescale_nothing);

fn rescale_nothing(op: Op) -> Option<Edit> {
    let scaling = Scaling::of(op)?;
    if scaling.is_unit() && scaling.input_zp == scaling.output_zp { keep_input(op) } else { None }
}

/// The U55 fuses a widening into one operand only, so a square needs two.
pub const WIDEN_EACH_OPERAND: Pattern =
    Rule::exact("widen-each-operand").on(&[Add, Mul, Sub], widen_each_operand);

fn widen_each_operand(op: Op) -> Option<Edit> {
    let widening =
        op.input(0).op().filter(|it| it.is_widening_rescale() && op.input(0) == op.input(1))?;
    Some(Edit::replace(NewOp::like(op).with_input(1, NewOp::like(widening))))
}

/// A `rescale` keeps the order of its elements, so an extremum can be found among the narrow ones.
pub const REDUCE_BEFORE_WIDENING: Pattern =
    Rule::exact("reduce-before-widening").around(&[ReduceMax, ReduceMin], reduce_before_widening);

fn reduce_before_widening(op: Op) -> Option<Patch> {
    let (x, _) = Scaling::widening_to(op.input(0))?;
    let ty = x.ty().with_shape(&movable_shape(op.ty())?);
    let mut patch = Patch::new(op);
    let extremum = patch.insert(NewOp::like(op).with_input(0, x).with_result(&ty));
    let widened = patch.again(op.input(0).op()?, &extremum);
    patch.giving(widened)
}

/// Where both operands are widened by one power of two, the result's shift can make up for it.
/// That is so in the `x - max` of a softmax.
pub const UNSCALE_OPERANDS: Pattern =
    Rule::exact("unscale-operands").around(&[Add, Sub], unscale_operands);

fn unscale_operands(op: Op) -> Option<Patch> {
    let (a, left) = Scaling::widening_to(op.input(0))?;
    let (b, right) = Scaling::widening_to(op.input(1))?;
    let exponent = left.exponent().filter(|&it| it > 0 && Some(it) == right.exponent())?;
    let narrowing = narrowing_rescale_of(op.result())?;
    let scaling = Scaling::of(narrowing)?;
    // Double rounding is at a fixed bit, which would then be another.
    let rounds_once = !scaling.rounds_twice || scaling.shift <= 31;
    if !rounds_once || scaling.shift - exponent < 2 || !narrowing.flag(Param::Scale32) {
        return None;
    }
    movable_shape(op.ty()).filter(|_| op.ty().number() == Some(I32))?;
    let mut patch = Patch::new(narrowing);
    patch.subject = op.id;
    let unit = |old: Scaling| Scaling { input_zp: old.input_zp, ..Scaling::UNIT };
    let a = patch.rescale(&a.into(), unit(left), I32);
    let b = patch.rescale(&b.into(), unit(right), I32);
    let result = patch.insert(NewOp::like(op).with_input(0, a).with_input(1, b));
    let scaling = Scaling { shift: scaling.shift - exponent, ..scaling };
    let result = patch.rescale(&result, scaling, narrowing.ty().number()?);
    patch.giving(result)
}

/// TFLite widens an operand by a power of two, and then scales it again. One `rescale` may round
/// in another way than the two, so all pairs of operands are tried.
pub const WIDEN_IN_ONE_STEP: Pattern =
    Rule::exact("widen-in-one-step").around(&[Add, Sub], widen_in_one_step);

fn widen_in_one_step(op: Op) -> Option<Patch> {
    let index = (0..2).find(|&index| op.input(index).op().is_some_and(is_second_rescale))?;
    let second = op.input(index).op()?;
    let (x, widening) = Scaling::widening_to(second.input(0))?;
    let scaling = Scaling::of(second)?;
    let shift = Some(scaling.shift - widening.exponent()?).filter(|&shift| shift >= 2)?;
    let merged = Scaling { shift, input_zp: widening.input_zp, ..scaling };

    let narrowing = narrowing_rescale_of(op.result())?;
    let (last, element) = (Scaling::of(narrowing)?, narrowing.ty().number()?);
    let result = |own: i64, other: i64| match (op.kind(), index) {
        (Add, _) => last.apply(own + other, element),
        (_, 0) => last.apply(own - other, element),
        _ => last.apply(other - own, element),
    };
    let others = all_values(op.input(1 - index))?;
    let agrees = |(byte, old): (i64, i64)| {
        merged.apply(byte, I32).is_some_and(|new| {
            new == old || others.iter().all(|&other| result(new, other) == result(old, other))
        })
    };
    if !(-128..128).zip(all_values(op.input(index))?).all(agrees) {
        return None;
    }
    let mut patch = Patch::new(op);
    let widened = patch.rescale(&x.into(), merged, I32);
    Some(patch.finish(Edit::replace(NewOp::like(op).with_input(index, widened))))
}

fn is_second_rescale(op: Op) -> bool {
    op.kind() == Rescale && op.input(0).op().is_some_and(Op::is_widening_rescale)
}

/// What `value` is for each `i8`, if one or two rescales to `i32` make it of such a tensor.
fn all_values(value: Value) -> Option<Vec<i64>> {
    let op = value.op().filter(|_| value.ty().number() == Some(I32))?;
    let scaling = Scaling::of(op)?;
    let inputs = match op.input(0).ty().number()? {
        I8 => (-128..128).collect(),
        _ if is_second_rescale(op) => all_values(op.input(0))?,
        _ => return None,
    };
    inputs.into_iter().map(|input| scaling.apply(input, I32)).collect()
}
