//! Convolutions whose kernel is one pixel.

use super::Convolution;
use super::steps::{add_bias, pad, reshape};
use crate::dialect::{Expr, NewOp, Op, OpKind, PadFill, Param, shape};
use crate::ir::{Attr, Type};
use crate::passes::rules::build::{self, broadcast_constant, reshape_to};
use crate::rewrite::{Patch, Planned};
use crate::tensor::Scalar;

/// Each pixel becomes a row. The gate refuses this where there is no `fully_connected`.
pub fn as_fully_connected(patch: &mut Patch, op: Op, conv: Convolution) -> Option<NewOp> {
    let ([outputs, 1, 1, channels], [1, 1]) = (conv.weight_shape, conv.stride) else { return None };
    // It has no accumulator type of its own.
    if op.attr(Param::AccType).and_then(Attr::as_type).is_some_and(|acc| acc != op.ty().element()) {
        return None;
    }
    let rows = build::product(&conv.result_dims[..3]);
    let padding = [&[0, 0], &*op.sizes(Param::Pad)?, &[0, 0]].concat();
    let input = pad(patch, conv.input, &padding, PadFill::Value(conv.input_zp?))?;
    let input = reshape(patch, input, &[rows, Some(channels)])?;
    let weight = reshape(patch, conv.weight, &[outputs, channels].map(Some))?;
    let ty = op.ty().with_dims(Some(vec![rows, Some(outputs)]));
    let product = NewOp::new(OpKind::FullyConnected, [input, weight, conv.bias], &ty)
        .with_that_of(op, Param::InputZp)
        .with_that_of(op, Param::WeightZp);
    reshape_to(product, &ty, &conv.result_dims)
}

/// Each channel of the input is multiplied with its row of the weight, by broadcasting.
pub fn as_mul(patch: &mut Patch, op: Op, conv: Convolution) -> Option<NewOp> {
    let ([1, 1, channels, times], [1, 1]) = (conv.weight_shape, conv.stride) else { return None };
    let element = op.ty().number()?;
    // The result type must hold each factor, also with its zero point taken off.
    let fits = |factor: &Planned, zero_point: Scalar| {
        factor.ty.number().is_some_and(|factor| {
            factor == element && zero_point.to_float() == 0.0
                || factor.class() == element.class() && factor.bits() < element.bits()
        })
    };
    if !fits(&conv.input, conv.input_zp?) || !fits(&conv.weight, conv.weight_zp?) {
        return None;
    }

    let [batch, height, width, _] = conv.input_dims;
    let input = reshape(patch, conv.input, &[batch, height, width, Some(channels), Some(1)])?;
    let input = widen(patch, input, op.ty());
    let weight = widen(patch, conv.weight, op.ty());
    let input = subtract(patch, input, conv.input_zp?)?;
    let weight = subtract(patch, weight, conv.weight_zp?)?;
    let padding = [&[0, 0], &*op.sizes(Param::Pad)?, &[0; 4]].concat();
    let input = pad(patch, input, &padding, PadFill::Value(Scalar::from_int(element, 0)))?;
    let weight = reshape(patch, weight, &[1, 1, 1, channels, times].map(Some))?;

    let shapes = [&input, &weight].map(|factor| factor.ty.dims().map(<[_]>::to_vec));
    let ty = input.ty.with_dims(shape::broadcast(shapes.into_iter()).ok()?);
    let product = patch.insert(NewOp::new(OpKind::Mul, [input, weight], &ty));
    let product = reshape(patch, product, &conv.result_dims)?;
    add_bias(patch, product, conv.bias)
}

/// Casts to the element type of `like`.
fn widen(patch: &mut Patch, value: Planned, like: &Type) -> Planned {
    if value.ty.element() == like.element() {
        return value;
    }
    let ty = like.with_dims(value.ty.dims().map(<[_]>::to_vec));
    patch.insert(NewOp::cast(value, &ty))
}

fn subtract(patch: &mut Patch, value: Planned, zero_point: Scalar) -> Option<Planned> {
    if zero_point.to_float() == 0.0 {
        return Some(value);
    }
    let zero_point = broadcast_constant(zero_point.saturate_to(value.ty.number()?), &value.ty);
    Some(patch.insert(NewOp::new(OpKind::Sub, [Expr::from(&value), zero_point], &value.ty)))
}
