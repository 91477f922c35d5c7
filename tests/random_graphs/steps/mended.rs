//! Ops that break one of TOSA's rules in a way that a target mends.

use super::elementwise::rescale_to;
use super::layout::{self, reshape_to, slice_at, with_rank};
use crate::builder::{Builder, Value, list};
use crate::numbers::{Element, is_float};

pub fn long_concat(b: &mut Builder, x: &Value) -> Option<Value> {
    let y = b.parameter(&x.shape, x.element);
    let count = b.pick(&[65, 66, 128, 130]);
    let parts: Vec<_> = (0..count).map(|_| b.pick(&[x, &y])).collect();
    let axis = b.rng.usize(..x.shape.len());
    let mut shape = x.shape.clone();
    shape[axis] *= count;
    Some(b.op("concat", &parts, &format!("axis = {axis} : i32"), &shape, x.element))
}

/// An op on 7 or 8 axes, between two reshapes.
pub fn high_rank(b: &mut Builder, x: &Value) -> Option<Value> {
    let is_full = b.one_in(2);
    let shape: Vec<_> =
        (0..b.rng.usize(7..=8)).map(|_| if is_full { 2 } else { b.pick(&[1, 2, 2, 3]) }).collect();
    let high = flat_parameter(b, &shape, x.element);
    let steps = [
        layout::transpose,
        layout::transpose,
        layout::slice,
        layout::pad,
        layout::tile,
        layout::reverse,
        layout::reduce,
        layout::argmax,
        corner,
        crossed_maximum,
        |b: &mut Builder, x: &Value| {
            (!is_float(x.element)).then(|| rescale_to(b, x, "i8", "SINGLE_ROUND"))
        },
    ];
    let result = b.pick(&steps)(b, &high)?;
    Some(reshape_to(b, &result, &[result.count()]))
}

fn flat_parameter(b: &mut Builder, shape: &[usize], element: Element) -> Value {
    let flat = b.static_value(&[shape.iter().product()], element);
    b.parameters.push(flat.clone());
    reshape_to(b, &flat, shape)
}

/// A slice along every axis.
fn corner(b: &mut Builder, x: &Value) -> Option<Value> {
    let starts: Vec<_> = x.shape.iter().map(|&size| b.rng.usize(..size)).collect();
    Some(slice_at(b, x, &starts, &vec![1; starts.len()]))
}

/// Its second operand broadcasts along every other axis.
fn crossed_maximum(b: &mut Builder, x: &Value) -> Option<Value> {
    let sizes = x.shape.iter().enumerate();
    let shape: Vec<_> = sizes.map(|(axis, &size)| if axis % 2 == 0 { 1 } else { size }).collect();
    let y = b.constant(&shape, x.element);
    Some(b.like("maximum", &[x, &y], ""))
}

pub fn unsigned_rescale(b: &mut Builder, x: &Value) -> Option<Value> {
    let element = b.pick(&["i8", "i16", "i32"]);
    let from_unsigned = x.element != "i32" && b.one_in(2);
    let to_unsigned = !from_unsigned || b.one_in(2);
    let mut zero_point = |element, is_unsigned| match element {
        "i16" if is_unsigned && b.one_in(2) => b.scalar(element, -32768.0),
        _ => b.zero_point(element),
    };
    let input_zp = zero_point(x.element, from_unsigned);
    let output_zp = zero_point(element, to_unsigned);
    let multiplier = b.scalar("i32", 1.5e9);
    let shift = b.pick(&[29.0, 31.0, 36.0]);
    let shift = b.scalar("i8", shift);
    let attributes = format!(
        "scale32 = true, rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>, per_channel = false, \
         input_unsigned = {from_unsigned}, output_unsigned = {to_unsigned}"
    );
    let operands = [x, &multiplier, &shift, &input_zp, &output_zp];
    Some(b.op("rescale", &operands, &attributes, &x.shape, element))
}

/// A resize that takes steps of 16 pixels or more, or whose border leaves a remainder.
pub fn sparse_resize(b: &mut Builder, x: &Value) -> Option<Value> {
    let mut lists = [Vec::new(), Vec::new(), Vec::new()];
    let mut input = vec![1, 1, 1, 1];
    let mut output = input.clone();
    for axis in 1..3 {
        let up = b.rng.i64(1..=3);
        let down = if b.one_in(3) { b.rng.i64(1..=4) } else { 16 * up + b.rng.i64(0..5) };
        let offset = b.rng.i64(-up..2 * up);
        let count = b.rng.i64(1..=3);
        let last = (count - 1) * down + offset;
        let size = last.max(0) / up + b.rng.i64(1..=3);
        // The verifier lets a remainder pass only for a single pixel.
        let remainder = if size == 1 { b.rng.i64(0..down.min(2)) } else { 0 };
        lists[0].extend([up, down]);
        lists[1].push(offset);
        lists[2].push(last + remainder - (size - 1) * up);
        input[axis] = size as usize;
        output[axis] = count as usize;
    }
    let image = flat_parameter(b, &input, x.element);
    let [scale, offset, border] = lists.map(|numbers| b.signed_shape(&numbers));
    let mode = b.pick(&["BILINEAR", "NEAREST_NEIGHBOR"]);
    let element = if x.element == "i8" && mode == "BILINEAR" { "i32" } else { x.element };
    let mode = format!("mode = #tosa.resize_mode<{mode}>");
    Some(b.op("resize", &[&image, &scale, &offset, &border], &mode, &output, element))
}

/// A matrix product whose result is narrower than its sums.
pub fn narrow_product(b: &mut Builder, x: &Value) -> Option<Value> {
    let x = with_rank(b, x, 3);
    let &[batch, rows, inner] = x.shape.as_array()?;
    let y = b.constant(&[batch, inner, 2], x.element);
    let zero = b.scalar(x.element, 0.0);
    let element = match x.element {
        "i8" => "i16",
        "i16" => "i32",
        _ => "bf16",
    };
    Some(b.op("matmul", &[&x, &y, &zero, &zero], "", &[batch, rows, 2], element))
}

pub fn i4_weights(b: &mut Builder, x: &Value) -> Option<Value> {
    let image = with_rank(b, x, 4);
    let &[batch, height, width, channels] = image.shape.as_array()?;
    let mut numbers = vec![-8.0];
    numbers.resize_with(channels, || b.rng.i8(-8..8).into());
    let weights = b.constant_of(&[1, 1, 1, channels], "i4", &numbers);
    let bias = b.constant(&[1], "i32");
    let input_zp = b.zero_point("i8");
    let weight_zp = b.scalar("i4", 0.0);
    let attributes = list([
        "acc_type = i32",
        "stride = array<i64: 1, 1>",
        "dilation = array<i64: 1, 1>",
        "pad = array<i64: 0, 0, 0, 0>",
    ]);
    let operands = [&image, &weights, &bias, &input_zp, &weight_zp];
    Some(b.op("conv2d", &operands, &attributes, &[batch, height, width, 1], "i32"))
}

pub fn unrealized_cast(b: &mut Builder, x: &Value) -> Option<Value> {
    let result = Value { ty: x.ty_with_open_size(0), ..b.static_value(&x.shape, x.element) };
    let text = format!("builtin.unrealized_conversion_cast {} : {} to {}", x.name, x.ty, result.ty);
    let cast = b.define(result, &text);
    layout::reverse(b, &cast)
}

/// For LLVM 19, which allows a size of 0.
pub fn empty_part(b: &mut Builder, x: &Value) -> Option<Value> {
    let mut shape = x.shape.clone();
    shape[0] = 0;
    let empty = b.static_value(&shape, x.element);
    let text = format!("\"tosa.const\"() <{{value = dense<> : {0}}}> : () -> {0}", empty.ty);
    let empty = b.define(empty, &text);
    if b.one_in(2) {
        return Some(b.op("concat", &[&empty, x], "axis = 0 : i32", &x.shape, x.element));
    }
    shape[0] = 1;
    let sums = b.op("reduce_sum", &[&empty], "axis = 0 : i32", &shape, x.element);
    Some(b.like("add", &[x, &sums], ""))
}
