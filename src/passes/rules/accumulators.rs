//! Products whose weights, sums or results have other types than TOSA 1.0 gives them.

use super::build::{broadcast_constant, cast_to, computed_in};
use super::element_types::wider_floats;
use super::signs::unit_rescale;
use crate::dialect::OpKind::{self, *};
use crate::dialect::{Expr, NewOp, Op, Param, Value, profiles};
use crate::eval;
use crate::ir::Attr;
use crate::passes::analyses::Interval;
use crate::rewrite::{Edit, Patch, Pattern, Rule};
use crate::tensor::{ElementType, Scalar};

pub const CONVOLUTIONS: &[OpKind] = &[Conv2d, Conv3d, DepthwiseConv2d, TransposeConv2d];
const PRODUCTS: &[OpKind] = &[Conv2d, Conv3d, DepthwiseConv2d, TransposeConv2d, MatMul, Mul];

const I4: ElementType = ElementType::Signless(4);

/// The product gives the whole sum, which is then narrowed.
pub const NARROW_AFTER_PRODUCT: Pattern =
    Rule::exact("narrow-after-product").on(PRODUCTS, narrow_after_product);

fn narrow_after_product(op: Op) -> Option<Edit> {
    let factor = op.input(0).ty().number()?;
    let result = op.ty().number()?;
    let sum = match (op.kind(), factor) {
        (Mul, ElementType::I8 | ElementType::I16) if op.int(Param::Shift) == Some(0) => {
            ElementType::I32
        }
        (Mul, _) => return None,
        _ if factor.is_float() => return None,
        (kind, _) => kind.accumulator(&factor.into())?,
    };
    if result.class() != sum.class() || result.bits() >= sum.bits() || has_types_of_1_0(op) {
        return None;
    }
    let mut new = NewOp::like(op);
    if op.is_convolution() {
        new = new.with_input(2, widened(op.input(2), sum)?);
        new = new.with(Param::AccType, Attr::Type(sum.into()));
    }
    if sum != ElementType::I48 {
        return Some(Edit::replace(computed_in(sum, new)));
    }
    // No cast reads an `i48`. A sum that does not fit the result is unpredictable.
    let wide = op.ty().with_element(sum);
    Some(Edit::replace(unit_rescale(new.with_result(&wide), &wide, op.ty())))
}

/// `value` in a type that holds all its values. A constant needs no cast, which TOSA may lack.
fn widened(value: Value, element: ElementType) -> Option<Expr> {
    if let Some(data) = value.constant() {
        let workspace = &value.op()?.module.workspace;
        return Some(Expr::constant(
            eval::convert(workspace, &data, element).ok()?,
            &element.into(),
        ));
    }
    let has_cast = profiles::has_in_1_0(Cast, &[value.ty().number()?, element]);
    has_cast.then(|| cast_to(value, element))
}

fn has_types_of_1_0(op: Op) -> bool {
    let accumulator = op.attr(Param::AccType).and_then(Attr::as_type);
    let factors = op.inputs().take(if op.kind() == Mul { 1 } else { 2 }).map(Value::ty);
    let types = factors.chain([op.ty()]).chain(accumulator);
    let elements: Option<Vec<_>> = types.map(|ty| ty.number()).collect();
    elements.is_some_and(|elements| profiles::has_in_1_0(op.kind(), &elements))
}

/// A `matmul` of `bf16` gives `f32`, and so does any other mix of floats.
pub const WIDEN_MIXED_FLOATS: Pattern = Rule::rounding("widen-floats").on(PRODUCTS, widen_mixed);

fn widen_mixed(op: Op) -> Option<Edit> {
    if op.kind() == Mul || has_types_of_1_0(op) {
        return None;
    }
    let is_bf16 = |value: Value| value.ty().number() == Some(ElementType::BF16);
    if op.kind() == MatMul && op.inputs().all(is_bf16) {
        return Some(Edit::replace(computed_in(ElementType::F32, NewOp::like(op))));
    }
    wider_floats(op)
}

/// A convolution of 16 by 8 bits, and the `rescale` after it, need no `i48` if the weights show that
/// each sum fits an `i32`. TOSA has no such convolution, but a consumer may.
pub const SUM_IN_I32: Pattern = Rule::exact("sum-in-i32").around(CONVOLUTIONS, sum_in_i32);

fn sum_in_i32(op: Op) -> Option<Patch> {
    const NARROW: ElementType = ElementType::I32;
    let zero = || Attr::int(NARROW, 0);
    let is_rescaled = |user: Op| user.kind() == Rescale && user.input(0) == op.result();
    if op.ty().number() != Some(ElementType::I48)
        || !op.result().users().all(is_rescaled)
        || op.int(Param::InputZp) != Some(0)
        || largest_sum(op)? > i32::MAX.into()
    {
        return None;
    }
    let mut new = NewOp::like(op).with_result(&op.ty().with_element(NARROW));
    new.inputs = op.inputs().map(|input| widened(input, NARROW)).collect::<Option<_>>()?;
    new = new.with(Param::AccType, Attr::Type(NARROW.into())).with(Param::InputZp, zero());
    let weight_zp = op.int(Param::WeightZp)?;
    if weight_zp != 0 {
        // Only 8 bits may have a zero point.
        let ty = op.input(1).ty().with_element(NARROW);
        let offset = broadcast_constant(Scalar::from_int(NARROW, weight_zp.into()), &ty);
        new.inputs[1] = NewOp::new(Sub, [new.inputs[1].clone(), offset], &ty).into();
    }
    let mut patch = Patch::new(op);
    let sums = patch.insert(new.with(Param::WeightZp, zero()));
    for user in op.result().users() {
        let rescale = NewOp::like(user).with_input(0, &sums).with(Param::InputZp, zero());
        patch.edit(user.id, Edit::replace(rescale));
    }
    Some(patch)
}

/// A bound on the size of each sum of a convolution of `i16`, with its bias.
fn largest_sum(op: Op) -> Option<i128> {
    let weights = op.input(1).constant()?;
    let zero_point = i128::from(op.int(Param::WeightZp)?);
    let is_depthwise = op.kind() == DepthwiseConv2d;
    let channels = op.ty().size(op.ty().rank()? - 1)?;
    let depth = weights.len().checked_div(channels).filter(|_| weights.len() <= MAX_WEIGHTS)?;
    let mut sizes = vec![0; channels];
    for (index, weight) in weights.scalars().enumerate() {
        let channel = if is_depthwise { index % channels } else { index.checked_div(depth)? };
        *sizes.get_mut(channel)? += (weight.as_int()? - zero_point).abs();
    }
    let bias = Interval::of_data(&op.input(2).constant()?).magnitude() as i128;
    Some((sizes.into_iter().max()? << 15) + bias)
}

/// A splat may stand for more weights than there is time to add up.
const MAX_WEIGHTS: usize = 1 << 26;

pub fn has_i4_weights(op: Op) -> bool {
    op.input(1).ty().number() == Some(I4)
}

/// As `i8`, the weights give the same sums.
pub const I4_WEIGHTS_AS_I8: Pattern =
    Rule::exact("i4-weights-as-i8").on(CONVOLUTIONS, i4_weights_as_i8);

fn i4_weights_as_i8(op: Op) -> Option<Edit> {
    let zero_point = op.int(Param::WeightZp).filter(|_| has_i4_weights(op))?;
    let new = NewOp::like(op).with_input(1, widened(op.input(1), ElementType::I8)?);
    Some(Edit::replace(new.with(Param::WeightZp, Attr::int(ElementType::I32, zero_point))))
}
