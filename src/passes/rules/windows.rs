//! Convolutions, pools and resizes.

use super::matching::{keep_input, plain_producer};
use crate::dialect::OpKind::*;
use crate::dialect::shape::MAX_KERNEL;
use crate::dialect::{NewOp, Op, Param};
use crate::eval::{accumulator_type, pad_value};
use crate::rewrite::{Edit, Pattern, Rule};
use crate::tensor::Scalar;

/// A convolution skips its own padding. Zeros from a pad give NaN where a weight is not finite.
pub const FINITE_CONVOLUTION_OF_PAD: Pattern = Rule::exact("finite-convolution-of-pad")
    .on(&[Conv2d, DepthwiseConv2d], finite_convolution_of_pad);

fn finite_convolution_of_pad(op: Op) -> Option<Edit> {
    convolution_of_pad(op)
        .filter(|_| !op.input(1).ty().is_float() || has_finite_weights(op) == Some(true))
}

/// A pad with the input's zero point adds nothing to a convolution's sums.
pub const CONVOLUTION_OF_PAD: Pattern =
    Rule::as_mlir_opt("convolution-of-pad").on(&[Conv2d, DepthwiseConv2d], convolution_of_pad);

fn convolution_of_pad(op: Op) -> Option<Edit> {
    absorb_pad(op, |value| {
        op.scalar(Param::InputZp).is_some_and(|zero| match value.as_int() {
            // The zero point of unsigned elements may be written as signless.
            Some(_) if zero.ty().bits() == value.ty().bits() => zero.bits() == value.bits(),
            Some(value) => zero.as_int() == Some(value),
            None => zero.to_float() == 0.0 && value.to_float() == 0.0,
        })
    })
}

/// `None` if they are not known.
fn has_finite_weights(op: Op) -> Option<bool> {
    let weights = op.input(1).uncast().constant()?;
    let ty = accumulator_type(op, op.input(0).ty().number()?, op.ty().number()?);
    Some(weights.stored_scalars().all(|weight| weight.saturate_to(ty).to_float().is_finite()))
}

/// A max pool can take over a pad whose value never wins. Ignoring NaN, any value wins over that.
pub const POOL_OF_PAD: Pattern = Rule::exact("pool-of-pad").on(&[MaxPool2d], pool_of_pad);

fn pool_of_pad(op: Op) -> Option<Edit> {
    absorb_pad(op, |value| match value.as_int() {
        Some(integer) => integer == *value.ty().range().start(),
        None => value.to_float() == f64::NEG_INFINITY && !op.ignores_nan(),
    })
}

/// The lowest finite value wins only over negative infinity.
pub const POOL_OF_FINITE_PAD: Pattern =
    Rule::as_mlir_opt("pool-of-finite-pad").on(&[MaxPool2d], pool_of_finite_pad);

fn pool_of_finite_pad(op: Op) -> Option<Edit> {
    absorb_pad(op, |value| {
        // The bits of a float grow with its magnitude, so the next ones are no longer finite.
        let next = Scalar::from_bits(value.ty(), value.bits().wrapping_add(1)).to_float();
        let is_lowest = value.to_float() < 0.0 && value.to_float().is_finite() && !next.is_finite();
        is_lowest && !op.ignores_nan()
    })
}

/// A max pool from one pixel to one pixel.
pub const POOL_OF_ONE: Pattern = Rule::exact("pool-of-one").on(&[MaxPool2d], pool_of_one);

fn pool_of_one(op: Op) -> Option<Edit> {
    if matches!(op.ty().static_shape()?[..], [_, 1, 1, _]) { keep_input(op) } else { None }
}

/// A resize by a factor of 1, where that keeps every element.
pub const EXACT_RESIZE_TO_SAME: Pattern =
    Rule::exact("exact-resize-to-same").on(&[Resize], exact_resize_to_same);

fn exact_resize_to_same(op: Op) -> Option<Edit> {
    let is_exact =
        !op.is_bilinear() || !op.input(0).ty().is_float() && op.int(Param::Scale) == Some(1);
    if is_exact { resize_to_same(op) } else { None }
}

/// A bilinear one adds each float's neighbours times `0.0`, and they may be infinite.
pub const RESIZE_TO_SAME: Pattern =
    Rule::as_mlir_opt("resize-to-same").on(&[Resize], float_resize_to_same);

fn float_resize_to_same(op: Op) -> Option<Edit> {
    if op.input(0).ty().is_float() { resize_to_same(op) } else { None }
}

/// A bilinear one multiplies integers by the numerators of its scale, such as 2/2. So this does
/// not hold even in real numbers, and is only for emulation.
pub const INTEGER_RESIZE_TO_SAME: Pattern =
    Rule::as_mlir_opt("integer-resize-to-same").on(&[Resize], resize_to_same);

fn resize_to_same(op: Op) -> Option<Edit> {
    let [up_y, down_y, up_x, down_x] = op.ints(Param::Scale)?[..] else { return None };
    let is_zero = |param| op.int(param) == Some(0);
    if up_y == down_y && up_x == down_x && is_zero(Param::Offset) && is_zero(Param::Border) {
        keep_input(op)
    } else {
        None
    }
}

/// Moves a pad of the height and the width into `op`'s own padding, if its value has no effect.
fn absorb_pad(op: Op, is_neutral: impl Fn(Scalar) -> bool) -> Option<Edit> {
    let pad = plain_producer(op.input(0), Pad)?;
    let [0, 0, top, bottom, left, right, 0, 0] = pad.sizes(Param::Padding)?[..] else {
        return None;
    };
    let value = pad_value(pad.scalar(Param::PadConst)?, pad.ty().storage()?);
    let own = op.sizes(Param::Pad)?;
    let total: Vec<_> = own.iter().zip([top, bottom, left, right]).map(|(a, b)| a + b).collect();
    // Each window of a pool must cover some of its input.
    let kernel = op.sizes(Param::Kernel).unwrap_or_default();
    let covers = total.chunks(2).zip(kernel).all(|(pads, size)| pads.iter().all(|&pad| pad < size));
    let fits = covers
        && total.iter().all(|&size| size as i128 <= MAX_KERNEL)
        && pad.input(0).ty().rank() == Some(4);
    (fits && is_neutral(value))
        .then(|| Edit::replace(NewOp::like(op).with_input(0, pad.input(0)).with(Param::Pad, total)))
}

/// A pool whose window is one element.
pub const MAXIMUM_OF_ONE: Pattern = Rule::exact("maximum-of-one").on(&[MaxPool2d], maximum_of_one);

fn maximum_of_one(op: Op) -> Option<Edit> {
    let is_all =
        |param, number| op.ints(param).is_some_and(|list| list.iter().all(|&it| it == number));
    let takes_each_element =
        is_all(Param::Kernel, 1) && is_all(Param::Stride, 1) && is_all(Param::Pad, 0);
    let is_one_pixel = matches!(op.ty().dims(), Some([_, Some(1), Some(1), _]));
    let keeps_all = takes_each_element || is_one_pixel && is_all(Param::Kernel, 1);
    (keeps_all && op.input(0).ty() == op.ty()).then(|| Edit::replace(op.input(0)))
}

/// The sum starts from `0.0`, so the average of `-0.0` is `0.0`.
pub const AVERAGE_OF_ONE: Pattern =
    Rule::rounding("average-of-one").on(&[AvgPool2d], average_of_one);

fn average_of_one(op: Op) -> Option<Edit> {
    let [input, output] = [Param::InputZp, Param::OutputZp].map(|param| op.scalar(param));
    if input?.to_float() == output?.to_float() { maximum_of_one(op) } else { None }
}

pub const INTEGER_AVERAGE_OF_ONE: Pattern =
    Rule::exact("integer-average-of-one").on(&[AvgPool2d], integer_average_of_one);

fn integer_average_of_one(op: Op) -> Option<Edit> {
    if op.ty().storage()?.is_float() { None } else { average_of_one(op) }
}
