//! Powers with a constant exponent.

use super::build::broadcast_constant;
use super::matching::with_number;
use crate::dialect::OpKind::*;
use crate::dialect::{Expr, NewOp, Op};
use crate::passes::analyses::Ranges;
use crate::rewrite::{Edit, Patch, Pattern, Planned, Rule};
use crate::tensor::{ElementType, Scalar};

const MAX_EXPONENT: f64 = 16.0;

/// The powers that an op of their own computes with one rounding. A back end computes `pow` by way
/// of a logarithm, and the specification leaves that of a negative base unpredictable.
pub const POWER_AS_ONE_OP: Pattern = Rule::exact("power-as-one-op").on(&[Pow], power_as_one_op);

fn power_as_one_op(op: Op) -> Option<Edit> {
    let (x, exponent) = with_number(op, 0, 1).filter(|(_, exponent)| exponent.ty().is_float())?;
    Some(match exponent.to_float() {
        1.0 => Edit::replace(x),
        2.0 => Edit::replace(NewOp::new(Mul, [x, x], op.ty())),
        -1.0 => Edit::replace(NewOp::new(Reciprocal, [x], op.ty())),
        _ => return None,
    })
}

pub const POWER_AS_RSQRT: Pattern = Rule::rounding("constant-power").on(&[Pow], power_as_rsqrt);

fn power_as_rsqrt(op: Op) -> Option<Edit> {
    let (x, _) = with_number(op, 0, 1).filter(|(_, exponent)| exponent.to_float() == -0.5)?;
    Some(Edit::replace(NewOp::new(Rsqrt, [x], op.ty())))
}

/// Exporters write a square root as a power of 0.5.
pub const RECIPROCAL_OF_ROOT: Pattern =
    Rule::rounding("reciprocal-of-root").on(&[Reciprocal], reciprocal_of_root);

fn reciprocal_of_root(op: Op) -> Option<Edit> {
    let root = op.input(0).producer(Pow).filter(|_| op.input(0).users().len() == 1)?;
    let (x, _) = with_number(root, 0, 1).filter(|(_, exponent)| exponent.to_float() == 0.5)?;
    Some(Edit::replace(NewOp::new(Rsqrt, [x], op.ty())))
}

/// Any other whole power, for a consumer that fails on a negative base.
pub const POWER_AS_PRODUCT: Pattern = Rule::rounding("power-as-product").around(&[Pow], as_product);

fn as_product(op: Op) -> Option<Patch> {
    if !op.ty().is_float() || op.input(0).ty() != op.ty() {
        return None;
    }
    let exponent = op.input(1).splat()?.to_float();
    if exponent.fract() != 0.0 || !(1.0..=MAX_EXPONENT).contains(&exponent.abs()) {
        return None;
    }
    let mut patch = Patch::new(op);
    let mut base = Planned::from(op.input(0));
    // The reciprocal comes first, so that no product overflows on the way to a small result.
    if exponent < 0.0 {
        base = patch.insert(NewOp::new(Reciprocal, [base], op.ty()));
    }
    let count = exponent.abs() as u32;
    let mut power = base.clone();
    // Square for each binary digit after the first, and multiply once more for each 1.
    for digit in (0..count.ilog2()).rev() {
        power = patch.insert(NewOp::new(Mul, [&power, &power], op.ty()));
        if count >> digit & 1 == 1 {
            power = patch.insert(NewOp::new(Mul, [&power, &base], op.ty()));
        }
    }
    patch.edit(op.id, Edit::replace(power));
    Some(patch)
}

/// The exponent, if it is one whole number and the base may be negative.
pub fn whole_exponent_of_negative_base(op: Op) -> Option<f64> {
    let exponent = op.input(1).splat()?.to_float();
    (exponent.fract() == 0.0 && Ranges::near(op.input(0)).low < 0.0).then_some(exponent)
}

/// An even power does not depend on the sign of its base.
pub const EVEN_POWER_OF_MAGNITUDE: Pattern =
    Rule::exact("even-power-of-magnitude").on(&[Pow], even_power_of_magnitude);

fn even_power_of_magnitude(op: Op) -> Option<Edit> {
    op.input(1).splat().filter(|exponent| exponent.to_float() % 2.0 == 0.0)?;
    let magnitude = NewOp::new(Abs, [op.input(0)], op.input(0).ty());
    Some(Edit::replace(NewOp::like(op).with_input(0, magnitude)))
}

/// An odd one has the sign of its base, but for that of a zero.
pub const ODD_POWER_OF_MAGNITUDE: Pattern =
    Rule::rounding("odd-power-of-magnitude").around(&[Pow], odd_power_of_magnitude);

fn odd_power_of_magnitude(op: Op) -> Option<Patch> {
    let (x, exponent) = with_number(op, 0, 1).filter(|(_, it)| it.to_float().abs() % 2.0 == 1.0)?;
    let mut patch = Patch::new(op);
    let size = patch.insert(NewOp::like(op).with_input(0, NewOp::new(Abs, [x], x.ty())));
    let zero = broadcast_constant(Scalar::from_int(exponent.ty(), 0), x.ty());
    let is_negative = NewOp::new(Greater, [zero, x.into()], &x.ty().with_element(ElementType::I1));
    let negated = NewOp::new(Negate, [&size], op.ty());
    let choices = [Expr::from(is_negative), negated.into(), size.into()];
    Some(patch.finish(Edit::replace(NewOp::new(Select, choices, op.ty()))))
}
