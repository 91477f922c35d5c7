//! Shifts and bitwise ops as arithmetic in `i32`.

use super::sketch::Sketch;
use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op};
use crate::passes::rules::matching::with_number;
use crate::rewrite::{Patch, Pattern, Planned, Rule};
use crate::tensor::ElementType;

/// `not(x)` is `-1 - x`.
pub const NOT_AS_SUB: Pattern = Rule::exact("not-as-sub").around(&[BitwiseNot], not_as_sub);

fn not_as_sub(op: Op) -> Option<Patch> {
    let mut sketch = Sketch::of(op)?;
    let element = op.ty().number().filter(|ty| (8..=32).contains(&ty.bits()))?;
    let x = sketch.widen(op.input(0));
    let all_ones = sketch.number(-1, &x);
    let flipped = sketch.binary(Sub, &all_ones, &x);
    let result = sketch.saturate(flipped, element);
    sketch.finish(result)
}

/// With a mask of the low bits, as in a zero extension.
pub const MASK_AS_SHIFTS: Pattern =
    Rule::exact("mask-as-shifts").around(&[BitwiseAnd], mask_as_shifts);

fn mask_as_shifts(op: Op) -> Option<Patch> {
    let mut sketch = Sketch::of(op)?;
    let element = op.ty().number().filter(|ty| (8..=32).contains(&ty.bits()))?;
    let (x, mask) = with_number(op, 0, 1).or_else(|| with_number(op, 1, 0))?;
    let modulus = u32::try_from(mask.as_int()? + 1).ok().filter(|it| it.is_power_of_two())?;
    let x = sketch.widen(x);
    let low = low_bits(&mut sketch, &x, modulus.ilog2());
    let result = sketch.saturate(low, element);
    sketch.finish(result)
}

fn low_bits(sketch: &mut Sketch, x: &Planned, count: u32) -> Planned {
    let high = sketch.with_number(ArithmeticRightShift, x, count as i32);
    let high = sketch.with_number(LogicalLeftShift, &high, count as i32);
    sketch.binary(Sub, x, &high)
}

pub const SHIFT_IN_I32: Pattern = Rule::exact("shift-in-i32")
    .around(&[ArithmeticRightShift, LogicalLeftShift, LogicalRightShift], shift_in_i32);

fn shift_in_i32(op: Op) -> Option<Patch> {
    let mut sketch = Sketch::of(op)?;
    let element = op.ty().number().filter(|ty| matches!(ty.bits(), 8 | 16))?;
    let [x, amount] = [0, 1].map(|index| sketch.widen(op.input(index)));
    let mut shifted = if op.kind() == LogicalRightShift {
        let unsigned = low_bits(&mut sketch, &x, element.bits());
        sketch.binary(ArithmeticRightShift, &unsigned, &amount)
    } else {
        let wide = NewOp::like(op).with_input(0, x).with_input(1, amount);
        sketch.add(wide.with_result(&op.ty().with_element(ElementType::I32)))
    };
    if op.kind() != ArithmeticRightShift {
        // The bits above the narrow type go, and its sign takes their place.
        let spare = 32 - element.bits() as i32;
        shifted = sketch.with_number(LogicalLeftShift, &shifted, spare);
        shifted = sketch.with_number(ArithmeticRightShift, &shifted, spare);
    }
    let result = sketch.saturate(shifted, element);
    sketch.finish(result)
}
