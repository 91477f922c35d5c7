//! Clamps that do nothing, pairs of them, and the `maximum` and `minimum` that make one.

use std::cmp::Ordering;

use super::build::broadcast_constant;
use super::matching::{keep_input, plain_producer, with_number};
use crate::dialect::OpKind::*;
use crate::dialect::{Expr, NewOp, Op, Param, profiles};
use crate::eval::clamp_bound;
use crate::rewrite::{Edit, Pattern, Rule};
use crate::tensor::{ElementType, Scalar};

/// A clamp to the whole range of its type. Ignoring NaN, it would still turn one into its minimum.
pub const UNBOUNDED_CLAMP: Pattern = Rule::exact("unbounded-clamp").on(&[Clamp], unbounded);

fn unbounded(op: Op) -> Option<Edit> {
    let ty = op.ty().number()?;
    let (min, max) = bounds(op)?;
    let is_unbounded = if ty.is_float() {
        min.to_float() == f64::NEG_INFINITY && max.to_float() == f64::INFINITY && !op.ignores_nan()
    } else {
        min.as_int()? <= *ty.range().start() && max.as_int()? >= *ty.range().end()
    };
    if is_unbounded { keep_input(op) } else { None }
}

/// Two clamps whose ranges overlap become one, to the overlap.
pub const CLAMP_OF_CLAMP: Pattern = Rule::exact("clamp-of-clamp").on(&[Clamp], clamp_of_clamp);

fn clamp_of_clamp(op: Op) -> Option<Edit> {
    let inner = plain_producer(op.input(0), Clamp)?;
    let (min, max) = bounds(op)?;
    let (inner_min, inner_max) = bounds(inner)?;
    let is_below = |a, b| compare(a, b) == Some(Ordering::Less);
    // A NaN that passes the inner clamp would become the outer minimum, not the overlap's.
    let nan_differs = op.ignores_nan() && !inner.ignores_nan();
    let overlaps = is_below(min, inner_max) && is_below(inner_min, max);
    // Which zero comes out of `0.0` and `-0.0` as bounds depends on the sign of the input.
    let ties = |a: Scalar, b: Scalar| {
        a.to_float() == b.to_float() && a.to_float().to_bits() != b.to_float().to_bits()
    };
    let zeros_differ = ties(min, inner_min) || ties(max, inner_max);
    if nan_differs || zeros_differ || !overlaps || inner.ty().element() != op.ty().element() {
        return None;
    }
    let mut attrs = op.attrs().clone();
    for (param, tighter) in [(Param::MinVal, Ordering::Greater), (Param::MaxVal, Ordering::Less)] {
        let is_tighter =
            |ours, theirs| compare(bound(op, ours), bound(op, theirs)) == Some(tighter);
        inner.merge_param_into(&mut attrs, param, is_tighter);
    }
    inner.merge_param_into(&mut attrs, Param::NanMode, |_, _| false);
    Some(Edit::Amend(vec![inner.input(0).into()], attrs))
}

fn bounds(op: Op) -> Option<(Scalar, Scalar)> {
    Some((bound(op, op.scalar(Param::MinVal)?), bound(op, op.scalar(Param::MaxVal)?)))
}

/// A float bound counts as it is written, since only one that is written as infinite is dropped.
fn bound(op: Op, written: Scalar) -> Scalar {
    let is_integer = |ty: &ElementType| !ty.is_float() && !written.ty().is_float();
    op.ty().storage().filter(is_integer).map_or(written, |ty| clamp_bound(written, ty))
}

fn compare(a: Scalar, b: Scalar) -> Option<Ordering> {
    match (a.as_int(), b.as_int()) {
        (Some(a), Some(b)) => Some(a.cmp(&b)),
        _ => a.to_float().partial_cmp(&b.to_float()),
    }
}

/// `minimum(maximum(x, low), high)` is a `clamp`, as is `maximum(minimum(x, high), low)`.
pub const EXTREMA_AS_CLAMP: Pattern =
    Rule::exact("extrema-as-clamp").on(&[Maximum, Minimum], extrema_as_clamp);

fn extrema_as_clamp(outer: Op) -> Option<Edit> {
    // The order of the operands decides between `0.0` and `-0.0`.
    as_clamp(outer, |bound| !bound.ty().is_float() || bound.to_float() != 0.0)
}

/// The same with a bound of zero as the first operand.
pub const SWAPPED_EXTREMA_AS_CLAMP: Pattern =
    Rule::rounding("swapped-extrema-as-clamp").on(&[Maximum, Minimum], swapped_extrema_as_clamp);

fn swapped_extrema_as_clamp(outer: Op) -> Option<Edit> {
    as_clamp(outer, |_| true)
}

fn as_clamp<'m>(outer: Op<'m>, may_come_first: fn(Scalar) -> bool) -> Option<Edit> {
    let bounded = |op: Op<'m>| {
        with_number(op, 0, 1).or_else(|| with_number(op, 1, 0).filter(|it| may_come_first(it.1)))
    };
    let starts_low = outer.kind() == Minimum;
    let (between, second) = bounded(outer)?;
    let inner = between.producer(if starts_low { Maximum } else { Minimum })?;
    let (x, first) = bounded(inner).filter(|_| between.users().len() == 1)?;
    let (low, high) = if starts_low { (first, second) } else { (second, first) };

    // A float that TOSA has no clamp for has no `maximum` either, so nothing is lost.
    let has_clamp = low.ty().is_float() || profiles::has_in_1_0(Clamp, &[low.ty()]);
    // A clamp that ignores a NaN gives its lower bound.
    let agrees_on_nan =
        inner.ignores_nan() == outer.ignores_nan() && (starts_low || !outer.ignores_nan());
    if !has_clamp || !agrees_on_nan || low.to_float().partial_cmp(&high.to_float())?.is_ge() {
        return None;
    }
    let clamp = NewOp::new(Clamp, [x], outer.ty()).with_that_of(outer, Param::NanMode);
    Some(Edit::replace(clamp.with(Param::MinVal, low).with(Param::MaxVal, high)))
}

/// TOSA has no `clamp` of `i32`.
pub const CLAMP_AS_EXTREMA: Pattern =
    Rule::exact("clamp-as-extrema").on(&[Clamp], clamp_as_extrema);

fn clamp_as_extrema(op: Op) -> Option<Edit> {
    const WIDE: ElementType = ElementType::I32;
    if op.ty().number() != Some(WIDE) {
        return None;
    }
    op.ty().rank()?;
    let sides = [(Maximum, Param::MinVal, i32::MIN), (Minimum, Param::MaxVal, i32::MAX)];
    let mut result = Expr::from(op.input(0));
    for (kind, param, unbounded) in sides {
        let bound = clamp_bound(op.scalar(param)?, WIDE);
        if bound.as_int() != Some(unbounded.into()) {
            result = NewOp::new(kind, [result, broadcast_constant(bound, op.ty())], op.ty()).into();
        }
    }
    Some(Edit::replace(result))
}
