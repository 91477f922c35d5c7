//! Convolutions whose kernel is one pixel.

use super::Convolution;
use crate::dialect::{Builder, NewOp, OpKind, Param};
use crate::ir::{Attr, OpId, Type, ValueId};
use crate::tensor::{Scalar, element_count};

/// Each pixel becomes a row. Releases without `fully_connected` refuse to build it.
pub fn as_fully_connected(builder: &mut Builder, id: OpId) -> Option<ValueId> {
    let op = builder.module.op(id);
    let (conv, pad) = (Convolution::of(op)?, op.sizes(Param::Pad)?);
    let ([outputs, 1, 1, channels], [1, 1]) = (conv.weight_shape, conv.stride) else { return None };
    // It has no accumulator type of its own.
    if op.attr(Param::AccType).and_then(Attr::as_type).is_some_and(|acc| acc != op.ty().element()) {
        return None;
    }
    let rows = match conv.result_dims[..3].iter().copied().collect::<Option<Vec<_>>>() {
        Some(sizes) => Some(element_count(&sizes)?),
        None => None,
    };
    let ty = op.ty().with_dims(Some(vec![rows, Some(outputs)]));
    let product = NewOp::new(OpKind::FullyConnected, [conv.input, conv.weight, conv.bias], ty)
        .with_that_of(op, Param::InputZp)
        .with_that_of(op, Param::WeightZp);

    let input = builder.pad_with(conv.input, &[&[0, 0], &*pad, &[0, 0]].concat(), conv.input_zp)?;
    let input = builder.reshape_to(input, &[rows, Some(channels)])?;
    let weight = builder.reshape_to(conv.weight, &[outputs, channels].map(Some))?;
    let product = builder.value(product.with_input(0, input).with_input(1, weight)).ok()?;
    builder.reshape_to(product, &conv.result_dims)
}

/// Each channel of the input is multiplied with its row of the weight, by broadcasting.
pub fn as_mul(builder: &mut Builder, id: OpId) -> Option<ValueId> {
    let op = builder.module.op(id);
    let (conv, pad, ty) = (Convolution::of(op)?, op.sizes(Param::Pad)?, op.ty());
    let ([1, 1, channels, times], [1, 1]) = (conv.weight_shape, conv.stride) else { return None };
    let element = ty.number()?;
    // The result type must hold each factor, also with its zero point taken off.
    let fits = |index: usize, zero_point: Scalar| {
        op.input(index).ty().number().is_some_and(|factor| {
            factor == element && zero_point.to_float() == 0.0
                || factor.class() == element.class() && factor.bits() < element.bits()
        })
    };
    if !fits(0, conv.input_zp) || !fits(1, conv.weight_zp) {
        return None;
    }

    let [batch, height, width, _] = conv.input_dims;
    let input = builder.reshape_to(conv.input, &[batch, height, width, Some(channels), Some(1)])?;
    let input = widen(builder, input, ty)?;
    let weight = widen(builder, conv.weight, ty)?;
    let input = subtract(builder, input, conv.input_zp)?;
    let weight = subtract(builder, weight, conv.weight_zp)?;
    let padding = [&[0, 0], &*pad, &[0; 4]].concat();
    let input = builder.pad_with(input, &padding, Scalar::from_int(element, 0))?;
    let weight = builder.reshape_to(weight, &[1, 1, 1, channels, times].map(Some))?;
    let product = builder.derive(OpKind::Mul, [input, weight], |mul| mul)?;
    let product = builder.reshape_to(product, &conv.result_dims)?;
    add_bias(builder, product, conv.bias)
}

pub fn add_bias(builder: &mut Builder, image: ValueId, bias: ValueId) -> Option<ValueId> {
    let (image_ty, bias_ty) = (builder.module.type_of(image), builder.module.type_of(bias));
    if image_ty.number()? != bias_ty.number()? {
        return None;
    }
    let length = bias_ty.dims().and_then(|dims| *dims.first()?);
    let bias = builder.reshape_to(bias, &[Some(1), Some(1), Some(1), length])?;
    builder.value(NewOp::new(OpKind::Add, [image, bias], image_ty)).ok()
}

/// Casts to the element type of `like`.
fn widen(builder: &mut Builder, value: ValueId, like: Type) -> Option<ValueId> {
    if builder.module.type_of(value).element() == like.element() {
        return Some(value);
    }
    builder.value(NewOp::inferred(OpKind::Cast, [value], like)).ok()
}

fn subtract(builder: &mut Builder, value: ValueId, zero_point: Scalar) -> Option<ValueId> {
    if zero_point.to_float() == 0.0 {
        return Some(value);
    }
    let ty = builder.module.type_of(value);
    let zero_point = builder.broadcastable(zero_point.saturate_to(ty.number()?), ty);
    builder.derive(OpKind::Sub, [value, zero_point], |sub| sub)
}
