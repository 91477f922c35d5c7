//! Integer ops that the Ethos-U55 does not run as they are.

use super::elementwise::rescale_to;
use super::integer_ops::{Sweep, max_pool, reduce};
use crate::builder::{Builder, Value, list};
use crate::numbers::Element;

fn numbers(b: &mut Builder, shape: &[usize], element: Element, below: usize) -> Value {
    let numbers: Vec<_> =
        (0..shape.iter().product()).map(|_| b.rng.usize(..below) as f64).collect();
    b.constant_of(shape, element, &numbers)
}

/// Truth values that are made and used inside the model.
pub fn masked(b: &mut Builder, x: &Value) -> Option<Value> {
    let shape = &x.shape;
    let [left, right] = [(); 2].map(|()| b.static_parameter(shape, "i32"));
    let comparison = b.pick(&["equal", "greater", "greater_equal"]);
    let first = b.op(comparison, &[&left, &right], "", shape, "i1");
    let second = b.op("cast", &[x], "", shape, "i1");
    let logic = b.pick(&["logical_and", "logical_or", "logical_xor"]);
    let mut mask = b.like(logic, &[&first, &second], "");
    if b.one_in(2) {
        mask = b.like("logical_not", &[&mask], "");
    }
    let mut reduced = shape.clone();
    *reduced.first_mut()? = 1;
    mask = match b.pick(&["reverse", "reduce_all", "reduce_any"]) {
        "reverse" => b.like("reverse", &[&mask], "axis = 0 : i32"),
        reduction => b.op(reduction, &[&mask], "axis = 0 : i32", &reduced, "i1"),
    };
    if b.one_in(4) {
        return Some(b.op("cast", &[&mask], "", &mask.shape, x.element));
    }
    let other = b.static_parameter(shape, x.element);
    Some(b.op("select", &[&mask, x, &other], "", shape, x.element))
}

pub fn on_bits(b: &mut Builder, x: &Value) -> Option<Value> {
    let amount = numbers(b, &x.shape, x.element, 8);
    let mask = b.pick(&[1.0, 15.0, 127.0]);
    let mask = b.splat_for(x, mask);
    let rounding = format!("round = {}", b.one_in(2));
    Some(match b.rng.usize(..5) {
        0 => b.like("bitwise_not", &[x], ""),
        1 => b.like("bitwise_and", &[x, &mask], ""),
        2 => b.like("logical_left_shift", &[x, &amount], ""),
        3 => b.like("logical_right_shift", &[x, &amount], ""),
        _ => b.like("arithmetic_right_shift", &[x, &amount], &rounding),
    })
}

pub fn along_axis(b: &mut Builder, x: &Value) -> Option<Value> {
    let axis = b.pick(&[0, x.shape.len().checked_sub(1)?]);
    let attribute = format!("axis = {axis} : i32");
    let mut shape = x.shape.clone();
    if b.one_in(3) {
        return Some(b.like("reverse", &[x], &attribute));
    }
    if x.element == "i32" {
        shape[axis] = 1;
        let name = b.pick(&["reduce_max", "reduce_min"]);
        return Some(b.op(name, &[x], &attribute, &shape, "i32"));
    }
    shape.remove(axis);
    Some(b.op("argmax", &[x], &attribute, &shape, "i32"))
}

pub fn many_sums(b: &mut Builder, x: &Value) -> Option<Value> {
    let length = (1 << 16) + b.rng.usize(1..4);
    let long = b.static_parameter(&[2, length], x.element);
    Some(reduce(b, "reduce_sum", &long, 0))
}

pub fn large_transpose(b: &mut Builder, x: &Value) -> Option<Value> {
    let length = (1 << 14) + b.rng.usize(1..4);
    let long = b.static_parameter(&[2, length], x.element);
    Some(b.op("transpose", &[&long], "perms = array<i32: 1, 0>", &[length, 2], x.element))
}

/// One of several batches, as attention takes its queries from a fused projection.
pub fn sliced_batch(b: &mut Builder, x: &Value) -> Option<Value> {
    let all = b.static_parameter(&[3, 3, 2, 2, 4], x.element);
    let start = [b.rng.usize(..3), b.rng.usize(..2), 0, 0, b.rng.usize(..2)];
    let shape = [1, 2, 2, 2, 3];
    let [start, size, batch] = [&start[..], &shape, &shape[1..]].map(|sizes| b.shape(sizes));
    let one = b.static_op("slice", &[&all, &start, &size], "", &shape, x.element);
    let images = b.static_op("reshape", &[&one, &batch], "", &shape[1..], x.element);
    Some(max_pool(b, &images, [Sweep::same(2, 1); 2]))
}

pub fn wide_layer(b: &mut Builder, x: &Value) -> Option<Value> {
    let shape = [1, 1, 1, (1 << 16) + b.rng.usize(2..6)];
    let [input, weights] = [(); 2].map(|()| b.static_parameter(&shape, x.element));
    let bias = numbers(b, &[1], "i32", 100);
    let zero = b.scalar("i8", 0.0);
    let attributes = "acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, \
                      stride = array<i64: 1, 1>";
    Some(b.op("conv2d", &[&input, &weights, &bias, &zero, &zero], attributes, &[1; 4], "i32"))
}

/// One branch hands `x` on as it is.
pub fn idle_branch(b: &mut Builder, x: &Value) -> Option<Value> {
    let condition = b.static_parameter(&[], "i1").name;
    let Value { name, ty, .. } = x;
    let result = Value { ty: ty.clone(), ..b.static_value(&x.shape, x.element) };
    let text = format!(
        "tosa.cond_if {condition} : tensor<i1> -> {ty} {{
    %flipped = tosa.bitwise_not {name} : ({ty}) -> {ty}
    tosa.yield %flipped : {ty}
  }} else {{
    tosa.yield {name} : {ty}
  }}"
    );
    Some(b.define(result, &text))
}

pub fn constant_indices(b: &mut Builder, x: &Value) -> Option<Value> {
    let values = b.static_parameter(&[2, 5, 3], x.element);
    if b.one_in(2) {
        let indices = numbers(b, &[2, 4], "i32", 5);
        return Some(b.op("gather", &[&values, &indices], "", &[2, 4, 3], x.element));
    }
    let mut rows = [0.0, 1.0, 2.0, 3.0, 4.0];
    b.rng.shuffle(&mut rows);
    let indices = b.constant_of(&[2, 2], "i32", &rows[..4]);
    let new = b.static_parameter(&[2, 2, 3], x.element);
    Some(b.like("scatter", &[&values, &indices, &new], ""))
}

pub fn resize(b: &mut Builder, x: &Value) -> Option<Value> {
    let [batch, height, width] = [(); 3].map(|()| b.rng.usize(1..=3));
    let image = b.static_parameter(&[batch, height + 1, width, 2], x.element);
    let up = b.pick(&[2, 2, 3, 4]);
    // Both grids give `up` times as many pixels.
    let (scale, offset, border) = b.pick(&[([up, 1], 0, up - 1), ([2 * up, 2], 1 - up, up - 1)]);
    let scale = b.signed_shape(&scale.repeat(2));
    let [offset, border] = [offset, border].map(|amount| b.signed_shape(&[amount; 2]));
    let (mode, element) =
        if b.one_in(3) { ("BILINEAR", "i32") } else { ("NEAREST_NEIGHBOR", x.element) };
    let shape = [batch, (height + 1) * up as usize, width * up as usize, 2];
    let mode = format!("mode = #tosa.resize_mode<{mode}>");
    Some(b.op("resize", &[&image, &scale, &offset, &border], &mode, &shape, element))
}

/// With a kernel of 2 on each axis, and one pixel of padding before it.
pub fn strided_convolution(b: &mut Builder, x: &Value) -> Option<Value> {
    let name = b.pick(&["conv2d", "conv3d", "transpose_conv2d"]);
    let axes = if name == "conv3d" { 3 } else { 2 };
    let stride = b.rng.usize(3..=6);
    let framed = |first, size, last| [vec![first], vec![size; axes], vec![last]].concat();
    let array =
        |name, items: &[usize]| format!("{name} = array<i64: {}>", list(items.repeat(axes)));
    let (input, result, geometry) = match name {
        "transpose_conv2d" => (2, stride + 3, array("out_pad", &[1, 0])),
        _ => (stride + 1, 2, list([array("pad", &[1, 0]), array("dilation", &[1])])),
    };
    let image = b.static_parameter(&framed(2, input, 2), x.element);
    let weights = numbers(b, &framed(3, 2, 2), "i8", 9);
    let bias = numbers(b, &[3], "i32", 100);
    let [input_zp, weight_zp] = [(); 2].map(|()| b.zero_point("i8"));
    let operands = [&image, &weights, &bias, &input_zp, &weight_zp];
    let attributes = list([geometry, array("stride", &[stride]), "acc_type = i32".into()]);
    let sums = b.op(name, &operands, &attributes, &framed(2, result, 3), "i32");
    Some(if b.one_in(2) { rescale_to(b, &sums, "i16", "SINGLE_ROUND") } else { sums })
}
