//! Unsigned integers. TOSA has them only at the two ends of a narrow `rescale`.
//!
//! Less half its range, an unsigned number is a signed one. To move its zero point as far keeps
//! their difference, which is all that a quantized op reads.

use super::build::{broadcast_constant, zero_extension};
use crate::dialect::OpKind::*;
use crate::dialect::{Expr, NewOp, Op, Param, Value};
use crate::ir::{Attr, Case, Type};
use crate::rewrite::{Edit, Pattern, Rule};
use crate::tensor::{ElementType, Scalar, Tensor};

/// Half the range of an integer type that a `rescale` can read as unsigned.
pub fn half_range(ty: &Type) -> Option<i64> {
    let bits = ty.number().filter(|element| !element.is_float())?.bits();
    matches!(bits, 8 | 16).then(|| 1 << (bits - 1))
}

fn signless(ty: &Type) -> Option<Type> {
    Some(ty.with_element(ElementType::Signless(ty.number()?.bits() as u8)))
}

/// A `rescale` by a factor of 1, with zero points of 0 and signed sides.
pub fn unit_rescale(input: impl Into<Expr>, from: &Type, to: &Type) -> NewOp {
    // The multiplier of 48 bits has only 16.
    let scale32 = from.number() != Some(ElementType::I48);
    let shift: i64 = if scale32 { 30 } else { 14 };
    NewOp::new(Rescale, [input], to)
        .with(Param::Multiplier, vec![1i64 << shift])
        .with(Param::Shift, vec![shift])
        .with(Param::InputZp, 0)
        .with(Param::OutputZp, 0)
        .with(Param::Scale32, scale32)
        .with(Param::RoundingMode, Attr::from(Case::SingleRound))
        .with(Param::PerChannel, false)
        .with(Param::InputUnsigned, false)
        .with(Param::OutputUnsigned, false)
}

/// The unsigned `value` less half its range. An NPU has a `rescale` for that, and may lack a xor.
pub fn lowered(value: Value) -> Option<Expr> {
    let half = half_range(value.ty())?;
    let ty = signless(value.ty())?;
    if let Some(data) = value.constant() {
        let element = ty.number()?;
        let flip = |number: Scalar| Scalar::from_bits(element, number.bits() ^ half as u64);
        let flipped = match data.as_splat() {
            Some(number) => Tensor::splat(flip(number), data.shape()),
            None => Tensor::from_scalars(element, data.shape(), data.scalars().map(flip)),
        };
        return Some(Expr::Constant(flipped, ty));
    }
    let rescale = unit_rescale(value, value.ty(), &ty).with(Param::InputUnsigned, true);
    Some(rescale.with(Param::InputZp, half as usize).into())
}

/// Lets `new` compute its unsigned result less half the range, and adds that again.
pub fn raised(new: NewOp) -> Option<NewOp> {
    let unsigned = new.results[0].clone();
    let half = half_range(&unsigned)?;
    let signed = signless(&unsigned)?;
    let rescale = unit_rescale(new.with_result(&signed), &signed, &unsigned);
    Some(rescale.with(Param::OutputUnsigned, true).with(Param::OutputZp, half as usize))
}

/// The zero point of unsigned data of type `ty`, less half the range. `None` if TOSA does not
/// allow it: only 8 bits may have another than 0.
pub fn lowered_zero_point(op: Op, param: Param, ty: &Type) -> Option<Expr> {
    let half = half_range(ty)?;
    let Some(zero_point) = op.int(param) else {
        return lowered(op.param_operand(param).filter(|_| half == 128)?);
    };
    let moved = zero_point.rem_euclid(2 * half) - half;
    (moved == 0 || half == 128).then(|| Attr::int(ElementType::I32, moved).into())
}

/// A `rescale` with an unsigned side needs a signed one of at most 16 bits opposite. In two steps,
/// one scales and the other changes the sign.
pub const UNSIGNED_RESCALE_IN_STEPS: Pattern =
    Rule::exact("unsigned-rescale-in-steps").on(&[Rescale], unsigned_rescale_in_steps);

fn unsigned_rescale_in_steps(op: Op) -> Option<Edit> {
    if !lacks_narrow_signed_side(op) {
        return None;
    }
    let in_steps =
        if op.flag(Param::InputUnsigned) { with_signed_input } else { with_signed_output };
    in_steps(op).map(Edit::replace)
}

pub fn lacks_narrow_signed_side(rescale: Op) -> bool {
    let [from_unsigned, to_unsigned] =
        [Param::InputUnsigned, Param::OutputUnsigned].map(|param| rescale.flag(param));
    let is_wide = half_range(rescale.input(0).ty()).and(half_range(rescale.ty())).is_none();
    from_unsigned && to_unsigned || (from_unsigned || to_unsigned) && is_wide
}

fn with_signed_input(op: Op) -> Option<NewOp> {
    let input = op.input(0);
    let signed = NewOp::like(op).with(Param::InputUnsigned, false);
    if let Some(zero_point) = lowered_zero_point(op, Param::InputZp, input.ty()) {
        return Some(signed.with_input(0, lowered(input)?).with(Param::InputZp, zero_point));
    }
    let is_plain = input.ty().number()?.bits() == 16 && op.int(Param::InputZp) == Some(0);
    is_plain.then(|| signed.with_input(0, zero_extension(input, 16, ElementType::I32)))
}

fn with_signed_output(op: Op) -> Option<NewOp> {
    let signed = NewOp::like(op).with(Param::OutputUnsigned, false);
    if let Some(zero_point) = lowered_zero_point(op, Param::OutputZp, op.ty()) {
        return raised(signed.with(Param::OutputZp, zero_point));
    }
    op.int(Param::OutputZp).filter(|&zero_point| zero_point == 0)?;
    let wide = op.ty().with_element(ElementType::I32);
    let bounded = |kind, value: NewOp, bound| {
        let bound = broadcast_constant(Scalar::from_int(ElementType::I32, bound), &wide);
        NewOp::new(kind, [value.into(), bound], &wide)
    };
    let positive = bounded(Maximum, signed.with_result(&wide), 0);
    match op.ty().number()?.bits() {
        16 => Some(NewOp::cast(bounded(Minimum, positive, u16::MAX.into()), op.ty())),
        // A result that does not fit an `i32` is unpredictable.
        32 => Some(positive),
        _ => None,
    }
}
