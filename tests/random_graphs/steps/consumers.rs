//! Ops that IREE or Arm's tools fail on, although TOSA has them.

use super::layout::{self, with_rank};
use super::windows;
use crate::builder::{Builder, Value, list};

/// An argument that is like `x`, but whose type leaves the first `count` sizes open.
fn open_parameter(b: &mut Builder, shape: &[usize], x: &Value, count: usize) -> Value {
    let mut value = b.static_value(shape, x.element);
    value.ty = open_type(&value, count);
    b.parameters.push(value.clone());
    value
}

fn open_type(value: &Value, count: usize) -> String {
    let sizes: String = value.shape[count..].iter().map(|size| format!("{size}x")).collect();
    format!("tensor<{}{sizes}{}>", "?x".repeat(count), value.element)
}

pub fn extremum(b: &mut Builder, x: &Value) -> Option<Value> {
    let axis = b.rng.usize(..x.shape.len());
    let attributes = format!("axis = {axis} : i32, {}", b.nan_mode());
    let mut shape = x.shape.clone();
    shape[axis] = 1;
    match b.pick(&["reduce_max", "reduce_min", "argmax", "pool"]) {
        "argmax" => layout::argmax(b, x),
        "pool" => windows::pool(b, x),
        name => Some(b.op(name, &[x], &attributes, &shape, x.element)),
    }
}

pub fn integer_argmax(b: &mut Builder, x: &Value) -> Option<Value> {
    Some(b.op("argmax", &[x], "axis = 0 : i32", &x.shape[1..], "i32"))
}

pub fn high_power(b: &mut Builder, x: &Value) -> Option<Value> {
    let exponent = b.pick(&[18.0, 17.0]);
    let exponent = b.splat_for(x, exponent);
    Some(b.like("pow", &[x, &exponent], ""))
}

pub fn dynamic_tile(b: &mut Builder, x: &Value) -> Option<Value> {
    let input = open_parameter(b, &x.shape, x, 2);
    let multiples: Vec<_> = x.shape.iter().map(|_| b.pick(&[1, 2, 3, 5])).collect();
    let shape: Vec<_> = x.shape.iter().zip(&multiples).map(|(size, times)| size * times).collect();
    let multiples = b.shape(&multiples);
    let mut result = b.static_value(&shape, x.element);
    result.ty = open_type(&result, 2);
    Some(b.op_giving("tile", &[&input, &multiples], "", result))
}

pub fn asserted_size(b: &mut Builder, x: &Value) -> Option<Value> {
    let input = open_parameter(b, &x.shape, x, 2);
    Some(b.like("identity", &[&input], ""))
}

/// A max pool on floats of 8 bits, between casts from `f16` and back.
pub fn narrow_pool(b: &mut Builder, x: &Value) -> Option<Value> {
    let image = with_rank(b, x, 4);
    let narrow = b.op("cast", &[&image], "", &image.shape, "f8E5M2");
    let window =
        "kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 1, 0, 1, 0>";
    let pooled = b.like("max_pool2d", &[&narrow], window);
    Some(b.op("cast", &[&pooled], "", &image.shape, x.element))
}

fn pointwise_depthwise(b: &mut Builder, image: &Value, sums: Value) -> Value {
    let channels = image.shape[3];
    let element = if image.element == "i16" { "i8" } else { image.element };
    let weights = b.constant(&[1, 1, channels, 1], element);
    let biases: Vec<_> = (0..channels).map(|_| b.rng.i8(-4..4).into()).collect();
    let bias = b.constant_of(&[channels], sums.element, &biases);
    let input_zp = b.zero_point(image.element);
    let weight_zp = b.zero_point(element);
    let attributes = list([
        &format!("acc_type = {}", sums.element),
        "stride = array<i64: 1, 1>",
        "dilation = array<i64: 1, 1>",
        "pad = array<i64: 0, 0, 0, 0>",
    ]);
    let operands = [image, &weights, &bias, &input_zp, &weight_zp];
    b.op_giving("depthwise_conv2d", &operands, &attributes, sums)
}

pub fn dynamic_batch(b: &mut Builder, x: &Value) -> Option<Value> {
    let image = open_parameter(b, &[2, 2, 3, 2], x, 1);
    let mut sums = b.static_value(&image.shape, windows::accumulator(x)?);
    sums.ty = open_type(&sums, 1);
    Some(pointwise_depthwise(b, &image, sums))
}

pub fn sums_of_48_bits(b: &mut Builder, x: &Value) -> Option<Value> {
    let image = open_parameter(b, &[1, 2, 3, 2], x, 0);
    let sums = b.static_value(&image.shape, "i48");
    let sums = pointwise_depthwise(b, &image, sums);
    let numbers = [("i16", 20001.0), ("i8", 16.0), ("i48", 0.0), ("i32", 0.0)];
    let [multiplier, shift, input_zp, output_zp] = numbers.map(|(ty, it)| b.scalar(ty, it));
    let attributes = "scale32 = false, rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>, \
                      per_channel = false, input_unsigned = false, output_unsigned = false";
    let operands = [&sums, &multiplier, &shift, &input_zp, &output_zp];
    Some(b.op("rescale", &operands, attributes, &image.shape, "i32"))
}

/// A branch on a condition of rank 1, which reads a variable that has no initial value.
pub fn stateful_branch(b: &mut Builder, x: &Value) -> Option<Value> {
    let x = open_parameter(b, &x.shape, x, 0);
    let condition = b.static_value(&[1], "i1");
    b.parameters.push(condition.clone());
    let Value { name, ty, .. } = &x;
    b.callees += &format!("tosa.variable @state : {ty}\n");
    b.body += &format!("  tosa.variable_write @state, {name} : {ty}\n");
    let text = format!(
        "tosa.cond_if {} : tensor<1xi1> -> {ty} {{
          %read = tosa.variable_read @state : {ty}
          %size = tosa.abs %read : ({ty}) -> {ty}
          tosa.yield %size : {ty}
        }} else {{
          tosa.yield {name} : {ty}
        }}",
        condition.name
    );
    let result = b.static_value(&x.shape, x.element);
    Some(b.define(result, &text))
}

pub fn mask_in_a_resource(b: &mut Builder, x: &Value) -> Option<Value> {
    let mask = b.static_value(&x.shape, "i1");
    let bytes: String = (0..x.count()).map(|_| b.pick(&["00", "01"])).collect();
    b.callees +=
        &format!("{{-# dialect_resources: {{ builtin: {{ mask: \"0x01000000{bytes}\" }} }} #-}}\n");
    let text =
        format!("\"tosa.const\"() <{{values = dense_resource<mask> : {0}}}> : () -> {0}", mask.ty);
    let mask = b.define(mask, &text);
    let other = b.parameter(&x.shape, x.element);
    Some(b.op("select", &[&mask, x, &other], "", &x.shape, x.element))
}
