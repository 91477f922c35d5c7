//! Ops on `i64` and `f64`, mostly between casts from and to narrower types.

use super::elementwise::{binary, clamp, clamp_between, mul, negate, select};
use super::layout::{concat, pad, reduce, reshape_to, slice, transpose};
use crate::builder::{Builder, Value};
use crate::graph::Step;
use crate::numbers::{Element, extremes};

const STEPS: [Step; 10] =
    [binary, binary, mul, negate, select, concat, pad, reduce, slice, transpose];

pub fn integers(b: &mut Builder, x: &Value) -> Option<Value> {
    let wide = some_steps(b, x, "i64", &[&STEPS[..], &[on_bits, on_bits, bounded]].concat());
    let element = b.pick(&["i64", "i64", "i32", "i8", "f32"]);
    Some(cast(b, &wide, element))
}

pub fn floats(b: &mut Builder, x: &Value) -> Option<Value> {
    let wide = some_steps(b, x, "f64", &[&STEPS[..], &[clamp]].concat());
    let element = b.pick(&["f32", "f32", "f32", "f16", "f64", "i32"]);
    Some(cast(b, &wide, element))
}

/// A weight that 16 bits hold exactly, or else to well within the tolerance.
pub fn large_weight(b: &mut Builder) -> Vec<Value> {
    const SHAPE: [usize; 2] = [32, 32];
    let x = b.static_parameter(&[1, 1], "f32");
    let factor = b.pick(&[1.0, 1.0 + 1.0 / 1048576.0]);
    let numbers: Vec<_> = (0..32 * 32).map(|_| f64::from(b.rng.i8(..)) * factor).collect();
    let weight = b.constant_of(&SHAPE, "f32", &numbers);
    vec![b.op("maximum", &[&x, &weight], "", &SHAPE, "f32")]
}

/// Arithmetic that ends only as the index of a `gather`.
pub fn index(b: &mut Builder, x: &Value) -> Option<Value> {
    const ROWS: usize = 4;
    let wide = some_steps(b, x, "i64", &[binary, mul, negate]);
    // The mask keeps every index valid, before or after the high bits are dropped.
    let element = b.pick(&["i64", "i32"]);
    let unmasked = cast(b, &wide, element);
    let mask = b.splat_for(&unmasked, (ROWS - 1) as f64);
    let masked = b.like("bitwise_and", &[&unmasked, &mask], "");
    let row = reshape_to(b, &masked, &[1, masked.count()]);
    let indices = cast(b, &row, "i32");
    let table = b.parameter(&[1, ROWS, 2], "f32");
    Some(b.op("gather", &[&table, &indices], "", &[1, masked.count(), 2], "f32"))
}

fn some_steps(b: &mut Builder, x: &Value, element: Element, steps: &[Step]) -> Value {
    let mut result = cast(b, x, element);
    for _ in 0..b.rng.usize(1..=3) {
        b.values.push(result.clone());
        result = b.pick(steps)(b, &result).unwrap_or(result);
    }
    result
}

/// One op on `f16` data that is computed in `f32`, as exporters write it.
pub fn singles(b: &mut Builder, x: &Value) -> Option<Value> {
    let wide = cast(b, x, "f32");
    let name = b.pick(&["abs", "ceil", "floor", "exp", "reciprocal"]);
    let result = b.like(name, &[&wide], "");
    Some(cast(b, &result, x.element))
}

fn cast(b: &mut Builder, x: &Value, element: Element) -> Value {
    if x.element == element { x.clone() } else { b.op("cast", &[x], "", &x.shape, element) }
}

/// Ops whose result may depend on the width of their type.
fn on_bits(b: &mut Builder, x: &Value) -> Option<Value> {
    let number = b.pick(&[1.0, 3.0, 31.0, 32.0]);
    let amount = b.splat_for(x, number);
    let minus_one = b.splat_for(x, -1.0);
    Some(match b.rng.u8(..8) {
        0 => b.like("logical_left_shift", &[x, &amount], ""),
        1 => b.like("logical_right_shift", &[x, &amount], ""),
        2 => b.like("arithmetic_right_shift", &[x, &amount], "round = true"),
        3 => b.like("intdiv", &[x, &minus_one], ""),
        4 => b.like("bitwise_xor", &[x, &amount], ""),
        5 => b.like("bitwise_and", &[x, &amount], ""),
        6 => b.like("clz", &[x], ""),
        _ => b.like("abs", &[x], ""),
    })
}

fn bounded(b: &mut Builder, x: &Value) -> Option<Value> {
    let min = b.pick(&[extremes("i64")[0], extremes("i32")[0], -3.0]);
    let max = b.pick(&[extremes("i64")[1], extremes("i32")[1], 100.0]);
    Some(clamp_between(b, x, min, max))
}
