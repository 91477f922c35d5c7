//! Elementwise ops that one cheaper op can stand for.

use crate::dialect::{NewOp, Op, OpKind, Param, Value};
use crate::rewrite::Edit;
use crate::tensor::{ElementType, Scalar};

/// `minimum(maximum(x, low), high)` is a `clamp`, as is `maximum(minimum(x, high), low)`.
pub fn extrema_as_clamp(outer: Op) -> Option<Edit> {
    // The order of the operands decides between `0.0` and `-0.0`.
    as_clamp(outer, |bound| !bound.ty().is_float() || bound.to_float() != 0.0)
}

/// The same with a bound of zero as the first operand.
pub fn swapped_extrema_as_clamp(outer: Op) -> Option<Edit> {
    as_clamp(outer, |_| true)
}

fn as_clamp<'m>(outer: Op<'m>, may_come_first: fn(Scalar) -> bool) -> Option<Edit> {
    let bounded = |op: Op<'m>| {
        with_number(op, 0, 1).or_else(|| with_number(op, 1, 0).filter(|it| may_come_first(it.1)))
    };
    let starts_low = match outer.kind() {
        OpKind::Minimum => true,
        OpKind::Maximum => false,
        _ => return None,
    };
    let (between, second) = bounded(outer)?;
    let inner = between.producer(if starts_low { OpKind::Maximum } else { OpKind::Minimum })?;
    let (x, first) = bounded(inner).filter(|_| between.users().len() == 1)?;
    let (low, high) = if starts_low { (first, second) } else { (second, first) };

    // TOSA has no clamp for wider integers.
    let has_clamp = low.ty().is_float() || [ElementType::I8, ElementType::I16].contains(&low.ty());
    // A clamp that ignores a NaN gives its lower bound.
    let agrees_on_nan =
        inner.ignores_nan() == outer.ignores_nan() && (starts_low || !outer.ignores_nan());
    if !has_clamp || !agrees_on_nan || low.to_float().partial_cmp(&high.to_float())?.is_ge() {
        return None;
    }
    let clamp = NewOp::new(OpKind::Clamp, [x], outer.ty()).with_that_of(outer, Param::NanMode);
    Some(Edit::replace(clamp.with(Param::MinVal, low).with(Param::MaxVal, high)))
}

/// One input and the value of another, if that is a splat which does not broadcast the first.
fn with_number(op: Op, input: usize, number: usize) -> Option<(Value, Scalar)> {
    let [x, splat] = [input, number].map(|index| op.input(index));
    let sizes = splat.ty().dims()?.iter().rev();
    let fits =
        sizes.zip(x.ty().dims()?.iter().rev()).all(|(size, own)| *size == Some(1) || size == own);
    let number = splat.splat().filter(|number| x.ty().number() == Some(number.ty()))?;
    (fits && x.ty() == op.ty()).then_some((x, number))
}

/// The powers that have an op of their own. A back end computes `pow` by way of a logarithm.
pub fn constant_power(op: Op) -> Option<Edit> {
    let (x, exponent) = with_number(op, 0, 1).filter(|(_, exponent)| exponent.ty().is_float())?;
    Some(match exponent.to_float() {
        1.0 => Edit::replace(x),
        2.0 => Edit::replace(NewOp::new(OpKind::Mul, [x, x], op.ty())),
        -1.0 => Edit::replace(NewOp::new(OpKind::Reciprocal, [x], op.ty())),
        -0.5 => Edit::replace(NewOp::new(OpKind::Rsqrt, [x], op.ty())),
        _ => return None,
    })
}

/// Exporters write a square root as a power of 0.5.
pub fn reciprocal_of_root(op: Op) -> Option<Edit> {
    let root = op.input(0).producer(OpKind::Pow).filter(|_| op.input(0).users().len() == 1)?;
    let (x, _) = with_number(root, 0, 1).filter(|(_, exponent)| exponent.to_float() == 0.5)?;
    Some(Edit::replace(NewOp::new(OpKind::Rsqrt, [x], op.ty())))
}
