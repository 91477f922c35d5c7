//! Ops that exporters write and that TOSA 1.0, or a target, does not have.

use super::elementwise::{clamp_between, rescale_to};
use super::identities::positive;
use super::layout::transpose;
use crate::builder::{Builder, Value};
use crate::numbers::extremes;

pub fn bitwise_on_bools(b: &mut Builder, x: &Value) -> Option<Value> {
    let y = b.parameter(&x.shape, "i1");
    let name = b.pick(&["bitwise_and", "bitwise_or", "bitwise_xor", "maximum", "minimum"]);
    let result = b.like(name, &[x, &y], "");
    Some(if b.one_in(3) { b.like("bitwise_not", &[&result], "") } else { result })
}

pub fn narrow_arithmetic(b: &mut Builder, x: &Value) -> Option<Value> {
    let y = b.parameter(&x.shape, x.element);
    let name = b.pick(&["add", "sub", "maximum", "minimum", "greater", "equal"]);
    let element = if matches!(name, "greater" | "equal") { "i1" } else { x.element };
    Some(b.op(name, &[x, &y], "", &x.shape, element))
}

pub fn wide_clamp(b: &mut Builder, x: &Value) -> Option<Value> {
    let [lowest, highest] = extremes(x.element);
    let min = b.pick(&[lowest, lowest + 1.0, -2.0]);
    let max = b.pick(&[highest, highest - 1.0, 1.0]);
    Some(clamp_between(b, x, min, max))
}

/// Between floats and truth values, or to the same elements in a type that hides a size.
pub fn missing_cast(b: &mut Builder, x: &Value) -> Option<Value> {
    let result = if b.one_in(3) {
        Value { ty: x.ty_with_open_size(1), ..b.static_value(&x.shape, x.element) }
    } else {
        b.value(&x.shape, if x.element == "i1" { "f32" } else { "i1" })
    };
    Some(b.op_giving("cast", &[x], "", result))
}

/// An op whose result depends on the sign of its type.
pub fn unsigned_op(b: &mut Builder, x: &Value) -> Option<Value> {
    let unsigned = if x.element == "i8" { "ui8" } else { "ui16" };
    let other = b.parameter(&x.shape, x.element);
    let [left, right] = [x, &other].map(|it| b.op("cast", &[it], "", &x.shape, unsigned));
    let result = match b.pick(&["maximum", "minimum", "greater", "bitwise_xor"]) {
        "greater" => b.op("greater", &[&left, &right], "", &x.shape, "i1"),
        name => b.like(name, &[&left, &right], ""),
    };
    Some(b.op("cast", &[&result], "", &x.shape, "i32"))
}

pub fn inexact_rescale(b: &mut Builder, x: &Value) -> Option<Value> {
    Some(rescale_to(b, x, "i8", "INEXACT_ROUND"))
}

pub fn whole_power(b: &mut Builder, x: &Value) -> Option<Value> {
    let base = positive(b, x);
    let exponent = b.pick(&[-1.0, 1.0, 2.0, 3.0, -2.0, 5.0]);
    let exponent = b.splat_for(x, exponent);
    Some(b.like("pow", &[&base, &exponent], ""))
}

/// A reshape with a size of -1.
pub fn open_size(b: &mut Builder, x: &Value) -> Option<Value> {
    let columns = x.shape[0];
    let sizes = b.signed_shape(&[-1, columns as i64]);
    Some(b.op("reshape", &[x, &sizes], "", &[x.count() / columns, columns], x.element))
}

/// An attention mask that is made in `f64`, with a value that `f32` cannot hold.
pub fn wide_mask(b: &mut Builder, x: &Value) -> Option<Value> {
    let ones = vec![1; x.shape.len()];
    let zero = b.constant_of(&ones, "f64", &[0.0]);
    let lowest = b.constant_of(&ones, "f64", &[f64::MIN]);
    let mut mask = b.op("select", &[x, &zero, &lowest], "", &x.shape, "f64");
    if b.one_in(2) {
        mask = transpose(b, &mask)?;
    }
    Some(b.op("cast", &[&mask], "", &mask.shape, "f32"))
}
