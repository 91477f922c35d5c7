//! Floats between the dequantize and the quantize steps of an 8-bit model.

use super::layout::transpose;
use crate::builder::{Builder, Value};

fn times(b: &mut Builder, x: &Value, y: &Value) -> Value {
    let shift = b.scalar("i8", 0.0);
    b.like("mul", &[x, y, &shift], "")
}

fn scaled(b: &mut Builder, x: &Value, factor: f64) -> Value {
    let factor = b.splat_for(x, factor);
    times(b, x, &factor)
}

fn cast(b: &mut Builder, x: &Value, element: &'static str) -> Value {
    b.op("cast", &[x], "", &x.shape, element)
}

/// A function of one tensor, which may be spelled with two paths from it.
pub fn float_island(b: &mut Builder, x: &Value) -> Option<Value> {
    let floats = cast(b, x, "f32");
    let real = scaled(b, &floats, 0.03125);
    let name = b.pick(&["sigmoid", "tanh", "abs", "floor", "identity"]);
    let mut result = b.like(name, &[&real], "");
    if b.one_in(2) {
        result = times(b, &result, &real);
    }
    if b.one_in(2) {
        result = transpose(b, &result)?;
    }
    let steps = scaled(b, &result, 32.0);
    Some(cast(b, &steps, "i8"))
}

/// Whole numbers over 7 are never halfway between two others, so integers round them as floats do.
pub fn dequantized_arithmetic(b: &mut Builder, x: &Value) -> Option<Value> {
    let y = b.parameter(&x.shape, "i8");
    let [left, right] = [x, &y].map(|it| cast(b, it, "f32"));
    let right = scaled(b, &right, 2.0);
    let mut result = match b.pick(&["add", "sub", "maximum", "mul"]) {
        "mul" => times(b, &left, &right),
        name => b.like(name, &[&left, &right], ""),
    };
    if b.one_in(2) {
        result = transpose(b, &result)?;
    }
    let steps = scaled(b, &result, 1.0 / 7.0);
    Some(cast(b, &steps, "i8"))
}
