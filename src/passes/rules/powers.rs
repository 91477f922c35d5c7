//! Powers with a constant exponent.

use super::matching::with_number;
use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op};
use crate::rewrite::{Edit, Patch, Pattern, Planned, Rule};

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

pub const POWER_AS_PRODUCT: Rule = Rule::rounding("power-as-product");

/// Any other whole power, for a consumer that fails on a negative base.
pub fn as_product(op: Op) -> Option<Patch> {
    if op.kind() != Pow || !op.ty().is_float() || op.input(0).ty() != op.ty() {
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
