//! Convolutions, pools and resizes.

use super::{is_float, keep_input, plain_producer};
use crate::dialect::{NewOp, Op, OpKind, Param};
use crate::rewrite::Rewrite;
use crate::tensor::Scalar;

/// The most padding that the specification's level 8K allows.
const MOST_PADDING: usize = 8192;

/// A convolution pads with its input's zero point, so it can take over a pad with that value.
pub fn convolution_of_pad(op: Op) -> Option<Rewrite> {
    absorb_pad(op, |value| {
        op.scalar(Param::InputZp).is_some_and(|zero| match zero.as_int() {
            Some(zero) if !value.ty().is_float() => Scalar::from_int(value.ty(), zero) == value,
            _ => zero.to_float() == 0.0 && value.to_float() == 0.0,
        })
    })
}

/// A max pool can take over a pad whose value never wins. Ignoring NaN, any value wins over that.
pub fn pool_of_pad(op: Op) -> Option<Rewrite> {
    absorb_pad(op, |value| match value.as_int() {
        Some(integer) => integer == *value.ty().range().start(),
        None => value.to_float() == f64::NEG_INFINITY && !op.ignores_nan(),
    })
}

/// The lowest finite value wins only over negative infinity.
pub fn pool_of_finite_pad(op: Op) -> Option<Rewrite> {
    absorb_pad(op, |value| {
        // The bits of a float grow with its magnitude, so the next ones are no longer finite.
        let next = Scalar::from_bits(value.ty(), value.bits().wrapping_add(1)).to_float();
        let is_lowest = value.to_float() < 0.0 && value.to_float().is_finite() && !next.is_finite();
        is_lowest && !op.ignores_nan()
    })
}

/// A max pool from one pixel to one pixel.
pub fn pool_of_one(op: Op) -> Option<Rewrite> {
    matches!(op.ty().static_shape()?[..], [_, 1, 1, _]).then(|| keep_input(op))?
}

pub fn nearest_resize_to_same(op: Op) -> Option<Rewrite> {
    (!op.is_case(Param::Mode, "BILINEAR") || !is_float(op.input(0))).then(|| resize_to_same(op))?
}

/// A resize by a factor of 1. A bilinear one would add each neighbour times `0.0`.
pub fn resize_to_same(op: Op) -> Option<Rewrite> {
    let [up_y, down_y, up_x, down_x] = op.ints(Param::Scale)?[..] else { return None };
    let is_zero = |param| op.int(param) == Some(0);
    (up_y == down_y && up_x == down_x && is_zero(Param::Offset) && is_zero(Param::Border))
        .then(|| keep_input(op))?
}

/// Moves a pad of the height and the width into `op`'s own padding, if its value has no effect.
fn absorb_pad(op: Op, is_neutral: impl Fn(Scalar) -> bool) -> Option<Rewrite> {
    let pad = plain_producer(op.input(0), OpKind::Pad)?;
    let [0, 0, top, bottom, left, right, 0, 0] = pad.sizes(Param::Padding)?[..] else {
        return None;
    };
    let value = pad.scalar(Param::PadConst)?.saturate_to(pad.ty().storage()?);
    let own = op.sizes(Param::Pad)?;
    let total: Vec<_> = own.iter().zip([top, bottom, left, right]).map(|(a, b)| a + b).collect();
    // Each window of a pool must cover some of its input.
    let kernel = op.sizes(Param::Kernel).unwrap_or_default();
    let covers = total.chunks(2).zip(kernel).all(|(pads, size)| pads.iter().all(|&pad| pad < size));
    let fits = covers
        && total.iter().all(|&size| size <= MOST_PADDING)
        && pad.input(0).ty().rank() == Some(4);
    (fits && is_neutral(value)).then(|| {
        Rewrite::with(NewOp::like(op).with_input(0, pad.input(0)).with(Param::Pad, total))
    })?
}
