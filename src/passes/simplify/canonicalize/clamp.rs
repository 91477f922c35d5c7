//! Clamps that do nothing, and pairs of them.

use std::cmp::Ordering;

use super::{keep_input, plain_producer};
use crate::dialect::{Op, OpKind, Param};
use crate::eval::clamp_bound;

use crate::rewrite::Edit;
use crate::tensor::{ElementType, Scalar};

/// A clamp to the whole range of its type. Ignoring NaN, it would still turn one into its minimum.
pub fn unbounded(op: Op) -> Option<Edit> {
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
pub fn clamp_of_clamp(op: Op) -> Option<Edit> {
    let inner = plain_producer(op.input(0), OpKind::Clamp)?;
    let (min, max) = bounds(op)?;
    let (inner_min, inner_max) = bounds(inner)?;
    let is_below = |a, b| compare(a, b) == Some(Ordering::Less);
    // A NaN that passes the inner clamp would become the outer minimum, not the overlap's.
    let nan_differs = op.ignores_nan() && !inner.ignores_nan();
    let overlaps = is_below(min, inner_max) && is_below(inner_min, max);
    if nan_differs || !overlaps || inner.ty().element() != op.ty().element() {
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
