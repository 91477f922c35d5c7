//! Shifts and bitwise ops as arithmetic in `i32`.

use super::integers::integer_patch;
use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op};
use crate::passes::rules::matching::with_number;
use crate::rewrite::{Patch, Pattern, Planned, Rule};
use crate::tensor::ElementType;

/// `not(x)` is `-1 - x`.
pub const NOT_AS_SUB: Pattern = Rule::exact("not-as-sub").around(&[BitwiseNot], not_as_sub);

fn not_as_sub(op: Op) -> Option<Patch> {
    let mut patch = integer_patch(op)?;
    let element = op.ty().number().filter(|ty| (8..=32).contains(&ty.bits()))?;
    let x = patch.widen(op.input(0));
    let all_ones = patch.number(-1, &x);
    let flipped = patch.binary(Sub, &all_ones, &x);
    let result = patch.saturate(flipped, element);
    patch.giving(result)
}

/// With a mask of the low bits, as in a zero extension.
pub const MASK_AS_SHIFTS: Pattern =
    Rule::exact("mask-as-shifts").around(&[BitwiseAnd], mask_as_shifts);

fn mask_as_shifts(op: Op) -> Option<Patch> {
    let mut patch = integer_patch(op)?;
    let element = op.ty().number().filter(|ty| (8..=32).contains(&ty.bits()))?;
    let (x, mask) = with_number(op, 0, 1).or_else(|| with_number(op, 1, 0))?;
    let modulus = u32::try_from(mask.as_int()? + 1).ok().filter(|it| it.is_power_of_two())?;
    let x = patch.widen(x);
    let low = low_bits(&mut patch, &x, modulus.ilog2());
    let result = patch.saturate(low, element);
    patch.giving(result)
}

fn low_bits(patch: &mut Patch, x: &Planned, count: u32) -> Planned {
    let high = patch.with_number(ArithmeticRightShift, x, count as i32);
    let high = patch.with_number(LogicalLeftShift, &high, count as i32);
    patch.binary(Sub, x, &high)
}

pub const SHIFT_IN_I32: Pattern = Rule::exact("shift-in-i32")
    .around(&[ArithmeticRightShift, LogicalLeftShift, LogicalRightShift], shift_in_i32);

fn shift_in_i32(op: Op) -> Option<Patch> {
    let mut patch = integer_patch(op)?;
    let element = op.ty().number().filter(|ty| matches!(ty.bits(), 8 | 16))?;
    let [x, amount] = [0, 1].map(|index| patch.widen(op.input(index)));
    let mut shifted = if op.kind() == LogicalRightShift {
        let unsigned = low_bits(&mut patch, &x, element.bits());
        patch.binary(ArithmeticRightShift, &unsigned, &amount)
    } else {
        let wide = NewOp::like(op).with_input(0, x).with_input(1, amount);
        patch.insert(wide.with_result(&op.ty().with_element(ElementType::I32)))
    };
    if op.kind() != ArithmeticRightShift {
        // The bits above the narrow type go, and its sign takes their place.
        let spare = 32 - element.bits() as i32;
        shifted = patch.with_number(LogicalLeftShift, &shifted, spare);
        shifted = patch.with_number(ArithmeticRightShift, &shifted, spare);
    }
    let result = patch.saturate(shifted, element);
    patch.giving(result)
}
