//! Arithmetic that an identity removes, and near misses that it must leave.

use super::elementwise::{negate, product};
use super::layout::reshape_to;
use crate::builder::{Builder, Value};
use crate::numbers::special_values;

pub fn add_zero(b: &mut Builder, x: &Value) -> Option<Value> {
    let number = b.pick(&[0.0, -0.0]);
    let zero = b.splat_for(x, number);
    let name = b.pick(&["add", "sub"]);
    let operands = b.pick(&[[x, &zero], [x, &zero], [&zero, x]]);
    Some(b.op(name, &operands, "", &x.shape, x.element))
}

pub fn multiply_by_zero_or_one(b: &mut Builder, x: &Value) -> Option<Value> {
    let shift = if x.element == "i32" { b.pick(&[0.0, 0.0, 1.0]) } else { 0.0 };
    let number = b.pick(&[0.0, -0.0, 1.0, 1.0 + shift]);
    let factor = b.splat_for(x, number);
    Some(product(b, x, &factor, shift))
}

pub fn divide(b: &mut Builder, x: &Value) -> Option<Value> {
    if b.one_in(2) {
        let number = b.pick(&[1.0, 1.0, -1.0]);
        let divisor = b.splat_for(x, number);
        return Some(b.like("intdiv", &[x, &divisor], ""));
    }
    // An odd divisor is never zero.
    let one = b.splat_for(x, 1.0);
    let divisor = b.like("bitwise_or", &[x, &one], "");
    let zero = b.constant_of(&x.shape, x.element, &[0.0]);
    Some(b.like("intdiv", &[&zero, &divisor], ""))
}

pub fn compare_with_itself(b: &mut Builder, x: &Value) -> Option<Value> {
    let name = b.pick(&["equal", "equal", "equal", "greater_equal"]);
    Some(b.op(name, &[x, x], "", &x.shape, "i1"))
}

/// An op that undoes itself, or that does nothing the second time.
pub fn twice(b: &mut Builder, x: &Value) -> Option<Value> {
    let name = b.pick(&["abs", "negate", "reverse"]);
    let mut result = x.clone();
    for _ in 0..2 {
        result = match name {
            "negate" => negate(b, &result)?,
            "reverse" => {
                let axis = b.pick(&[0, 0, 0, 1]);
                b.like(name, &[&result], &format!("axis = {axis} : i32"))
            }
            _ => b.like(name, &[&result], ""),
        };
    }
    Some(result)
}

pub fn decided_select(b: &mut Builder, x: &Value) -> Option<Value> {
    let (condition, other) = if b.one_in(2) {
        (b.parameter(&x.shape, "i1"), x.clone())
    } else {
        let truth = b.pick(&[0.0, 1.0]);
        (b.constant_of(&x.shape, "i1", &[truth]), b.partner(&x.shape, x.element))
    };
    Some(b.op("select", &[&condition, x, &other], "", &x.shape, x.element))
}

/// A reduction along an axis of size 1.
pub fn reduce_one(b: &mut Builder, x: &Value) -> Option<Value> {
    let column = reshape_to(b, x, &[x.count(), 1]);
    let with_mode = format!("axis = 1 : i32, {}", b.nan_mode());
    Some(match b.pick(&["reduce_sum", "reduce_sum", "reduce_max", "reduce_min", "argmax"]) {
        "argmax" => b.op("argmax", &[&column], &with_mode, &[x.count()], "i32"),
        "reduce_sum" => b.like("reduce_sum", &[&column], "axis = 1 : i32"),
        name => b.like(name, &[&column], &with_mode),
    })
}

/// Casts that hide a size and show it again.
pub fn tensor_casts(b: &mut Builder, x: &Value) -> Option<Value> {
    let mut result = x.clone();
    for _ in 0..b.rng.usize(2..=3) {
        let mut next = b.static_value(&x.shape, x.element);
        if b.one_in(2) {
            next.ty = x.ty_with_open_size(0);
        }
        let text = format!("tensor.cast {} : {} to {}", result.name, result.ty, next.ty);
        result = b.define(next, &text);
    }
    Some(result)
}

/// Each element of `x` meets each special value of its type, in a constant.
pub fn meet_special_values(b: &mut Builder, x: &Value) -> Option<Value> {
    let column = reshape_to(b, x, &[x.count(), 1]);
    let numbers = special_values(x.element);
    let row = b.constant_of(&[1, numbers.len()], x.element, &numbers);
    let name = b.pick(&["maximum", "minimum"]);
    let operands = b.pick(&[[&column, &row], [&row, &column]]);
    let mode = b.nan_mode();
    Some(b.op(name, &operands, mode, &[x.count(), numbers.len()], x.element))
}

/// A `pow` whose base is positive, since no other is defined.
pub fn power(b: &mut Builder, x: &Value) -> Option<Value> {
    let exponent = b.pick(&[0.5, 0.5, 0.5, 1.0, 2.0, -1.0, -0.5]);
    let base = positive(b, x);
    let exponent = b.splat_for(x, exponent);
    let power = b.like("pow", &[&base, &exponent], "");
    Some(b.like("reciprocal", &[&power], ""))
}

pub fn quotient(b: &mut Builder, x: &Value) -> Option<Value> {
    let divisor = positive(b, x);
    let reciprocal = b.like("reciprocal", &[&divisor], "");
    let numerator = b.partner(&x.shape, x.element);
    Some(product(b, &reciprocal, &numerator, 0.0))
}

pub fn positive(b: &mut Builder, x: &Value) -> Value {
    let size = b.like("abs", &[x], "");
    let half = b.splat_for(x, 0.5);
    b.like("add", &[&size, &half], "")
}
