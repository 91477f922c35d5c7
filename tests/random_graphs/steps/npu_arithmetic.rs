//! Elementwise ops and reductions, between the rescales that exporters put around them.

use super::integer_ops::*;
use crate::builder::{Builder, Value};

fn image_shape(b: &mut Builder) -> [usize; 4] {
    [1, b.rng.usize(5..=15), b.rng.usize(5..=15), b.pick(&[7, 16, 24])]
}

/// The normalization of an input, with a number for each colour.
pub fn normalized_colours(b: &mut Builder) -> Vec<Value> {
    let [height, width] = [(); 2].map(|()| b.rng.usize(24..=40));
    let depth = b.rng.usize(2..=4);
    let x = b.static_parameter(&[1, depth, height, width], "i8");
    let axis = b.pick(&[1, 3]);
    let mut x = if axis == 3 { transpose(b, &x, &[0, 2, 3, 1]) } else { x };
    let mut shape = [1; 4];
    shape[axis] = depth;
    for (name, factor) in [(b.pick(&["add", "sub"]), 0.5), ("mul", 0.01)] {
        let numbers = random_constant(b, &shape, "i8", 127);
        let mut operands = [&x, &numbers].map(|operand| widen(b, operand, 1.0));
        b.rng.shuffle(&mut operands);
        let result = binary(b, name, &operands[0], &operands[1]);
        x = narrow(b, &result, "i8", factor);
    }
    vec![x]
}

/// `select(x >= 0, x, x * slopes)`.
pub fn prelu(b: &mut Builder) -> Vec<Value> {
    let shape = image_shape(b);
    let x = b.static_parameter(&shape, "i8");
    let [input_zp, output_zp] = [(); 2].map(|()| zero_point(b, "i8"));
    let centred = rescale(b, &x, "i32", &[1.0], [input_zp, 0.0]);
    let zero = b.constant_of(&[1; 4], "i32", &[0.0]);
    let is_positive = b.static_op("greater_equal", &[&centred, &zero], "", &shape, "i1");
    let [rise, fall] = [1.0, 0.01].map(|factor| about(b, factor));
    let positive = rescale(b, &x, "i8", &[rise], [input_zp, output_zp]);
    let slopes = random_constant(b, &[1, 1, 1, shape[3]], "i32", 127);
    let products = binary(b, "mul", &centred, &slopes);
    let negative = rescale(b, &products, "i8", &[fall], [0.0, output_zp]);
    vec![b.static_op("select", &[&is_positive, &positive, &negative], "", &shape, "i8")]
}

/// As in a variance. The `rescale` at the end changes nothing.
pub fn square(b: &mut Builder) -> Vec<Value> {
    let shape = image_shape(b);
    let element = data_type(b);
    let x = b.static_parameter(&shape, element);
    let wide = widen(b, &x, 1.0);
    let squares = binary(b, "mul", &wide, &wide);
    let y = narrow(b, &squares, element, if element == "i8" { 4e-3 } else { 2e-5 });
    let zero = zero_point(b, element);
    vec![rescale(b, &y, element, &[1.0], [zero, zero])]
}

/// `x - max(x)`, as a softmax starts.
pub fn distance_from_extremum(b: &mut Builder) -> Vec<Value> {
    let shape = [1, b.rng.usize(1..=3), b.pick(&[1, 2, 17, 48]), b.pick(&[16, 33, 64, 256])];
    let element = data_type(b);
    let x = b.static_parameter(&shape, element);
    let name = b.pick(&["reduce_max", "reduce_min"]);
    let extremum = if b.one_in(2) {
        reduce(b, name, &x, 3)
    } else {
        let factor = about(b, 1.0);
        let wide = widen(b, &x, factor);
        let extremum = reduce(b, name, &wide, 3);
        narrow(b, &extremum, element, 1.0)
    };
    let factor = if element == "i8" { b.pick(&[19.0, 8.0]) } else { 11.0_f64 }.exp2();
    let [left, right] = [&x, &extremum].map(|operand| widen(b, operand, factor));
    let distance = binary(b, "sub", &left, &right);
    vec![narrow(b, &distance, element, 0.5 / factor)]
}

/// As TFLite adds: the operand with the smaller scale is rescaled twice.
pub fn twice_widened_sum(b: &mut Builder) -> Vec<Value> {
    let shape = image_shape(b);
    let [left, right] = [(); 2].map(|()| b.static_parameter(&shape, "i8"));
    let left = widen(b, &left, 19_f64.exp2());
    let right = widen(b, &right, 20_f64.exp2());
    let factor = about(b, 0.3);
    let mut operands = [left, rescale(b, &right, "i32", &[factor], [0.0, 0.0])];
    b.rng.shuffle(&mut operands);
    let name = b.pick(&["add", "sub"]);
    let sum = binary(b, name, &operands[0], &operands[1]);
    vec![narrow(b, &sum, "i8", 1e-6)]
}

/// `x * f(x)`, as a SiLU is.
pub fn gated_by_itself(b: &mut Builder) -> Vec<Value> {
    let shape = image_shape(b);
    let x = b.static_parameter(&shape, "i8");
    let gate = table(b, &x);
    let [left, right] = [&x, &gate].map(|operand| widen(b, operand, 1.0));
    let products = binary(b, "mul", &left, &right);
    let y = narrow(b, &products, "i8", 0.005);
    vec![activation(b, &y)]
}
