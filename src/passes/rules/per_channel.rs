//! Quantized ops with a constant for each channel, in terms of tables.

use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op, Param, Value};
use crate::passes::analyses::quantized_patterns::narrowing_rescale_of;
use crate::passes::analyses::{ByteFunction, Scaling, movable_shape};
use crate::rewrite::{Patch, Pattern, Planned, Rule};
use crate::tensor::{ElementType, Scalar, Tensor};

const I8: ElementType = ElementType::I8;
const I32: ElementType = ElementType::I32;
const MAX_CHANNELS: usize = 4;

/// An op between an image of a few channels and a number for each, as in the normalization of an
/// input, is one op for each channel. Each of those is a function of one `i8`, and so a table.
pub const SPLIT_BY_CHANNEL: Pattern =
    Rule::exact("split-by-channel").around(&[Add, Mul, Sub], split_by_channel);

fn split_by_channel(op: Op) -> Option<Patch> {
    let narrowing = narrowing_rescale_of(op.result()).filter(|&it| Scaling::of(it).is_some())?;
    let narrow = [Scaling::widening_to(op.input(0))?.0, Scaling::widening_to(op.input(1))?.0];
    let index = narrow.iter().position(|value| value.is_constant())?;
    let (numbers, image) = (narrow[index].constant()?, narrow[1 - index]);
    let axis = numbers.shape().iter().position(|&size| size == numbers.len())?;
    let is_image =
        movable_shape(image.ty())? == movable_shape(op.ty())? && image.ty().number() == Some(I8);
    if !is_image || !(2..=MAX_CHANNELS).contains(&numbers.len()) {
        return None;
    }
    let mut patch = Patch::new(narrowing);
    patch.subject = op.id;
    let mut channels = Vec::new();
    for (channel, number) in numbers.scalars().enumerate() {
        let ones = vec![1; numbers.shape().len()];
        let number =
            patch.constant(Tensor::splat(number, &ones), &narrow[index].ty().with_shape(&ones));
        let number = patch.again(op.input(index).op()?, &number);
        let x = patch.slice_along(&image.into(), axis, channel..channel + 1);
        let x = patch.again(op.input(1 - index).op()?, &x);
        let ty = op.ty().with_shape(&x.shape());
        let new = NewOp::like(op).with_input(index, number).with_input(1 - index, x);
        let result = patch.insert(new.with_result(&ty));
        channels.push(patch.again(narrowing, &result));
    }
    let result = patch.concat(&channels, axis);
    patch.giving(result)
}

/// A PReLU is `select(x >= zero, f(x), x * slopes)`. Its two halves are both the result's zero point
/// where the other one counts, so their sum is the same, and needs no truth values.
pub const PRELU_AS_SUM: Pattern = Rule::exact("prelu-as-sum").around(&[Select], prelu_as_sum);

fn prelu_as_sum(op: Op) -> Option<Patch> {
    let test = op.input(0).producer(GreaterEqual)?;
    let (x, zero) = centred(test.input(0))
        .filter(|_| test.input(1).splat().and_then(Scalar::as_int) == Some(0))?;
    let rising =
        ByteFunction::ending_at(op.input(1)).find(|it| it.source == x && it.moves.is_empty())?;
    let narrowing = op.input(2).producer(Rescale)?;
    let product = narrowing.input(0).producer(Mul)?;
    let index = product.inputs().position(|factor| centred(factor) == Some((x, zero)))?;
    let result_zero = Scaling::of(narrowing)?.output_zp;
    movable_shape(op.ty()).filter(|_| op.ty() == x.ty() && op.ty() == narrowing.ty())?;

    let mut patch = Patch::new(op);
    let above = |value| {
        if value < zero { result_zero } else { rising.entries[(value + 128) as usize].into() }
    };
    let positive = patch.table(&x.into(), |value| Some(above(value)))?;
    let byte = |value: i64| Scalar::from_int(I8, value.into());
    let clamp = NewOp::new(Clamp, [x], x.ty()).with(Param::MinVal, byte(-128));
    let negative = patch.insert(clamp.with(Param::MaxVal, byte(zero)));
    let negative = patch.again(product.input(index).op()?, &negative);
    let negative = patch.insert(NewOp::like(product).with_input(index, negative));
    let negative = patch.again(narrowing, &negative);

    let mut widened = |half: &Planned| {
        patch.rescale(half, Scaling { input_zp: result_zero, ..Scaling::UNIT }, I32)
    };
    let (positive, negative) = (widened(&positive), widened(&negative));
    let sum = patch.binary(Add, &positive, &negative);
    let result = patch.rescale(&sum, Scaling { output_zp: result_zero, ..Scaling::UNIT }, I8);
    patch.giving(result)
}

/// `x` and `zero`, if `value` is `x - zero` for a tensor of `i8`.
fn centred(value: Value<'_>) -> Option<(Value<'_>, i64)> {
    let (x, widening) = Scaling::widening_to(value)?;
    let is_plain = widening.is_unit() && widening.output_zp == 0 && x.ty().number() == Some(I8);
    is_plain.then_some((x, widening.input_zp))
}
