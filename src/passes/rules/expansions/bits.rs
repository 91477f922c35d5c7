//! Shifts and bitwise ops as arithmetic in `i32`.

use super::sketch::Sketch;
use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op};
use crate::rewrite::{Patch, Pattern, Rule};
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

pub const SHIFT_IN_I32: Pattern =
    Rule::exact("shift-in-i32").around(&[ArithmeticRightShift, LogicalLeftShift], shift_in_i32);

fn shift_in_i32(op: Op) -> Option<Patch> {
    let mut sketch = Sketch::of(op)?;
    let element = op.ty().number().filter(|ty| ty.bits() < 32)?;
    let [x, amount] = [0, 1].map(|index| sketch.widen(op.input(index)));
    let wide = NewOp::like(op).with_input(0, x).with_input(1, amount);
    let mut shifted = sketch.add(wide.with_result(&op.ty().with_element(ElementType::I32)));
    if op.kind() == LogicalLeftShift {
        // The bits that have left the narrow type go, and its sign takes their place.
        let spare = 32 - element.bits() as i32;
        shifted = sketch.with_number(LogicalLeftShift, &shifted, spare);
        shifted = sketch.with_number(ArithmeticRightShift, &shifted, spare);
    }
    let result = sketch.saturate(shifted, element);
    sketch.finish(result)
}
