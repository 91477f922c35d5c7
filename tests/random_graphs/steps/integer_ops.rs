//! The ops of a quantized model, with static sizes, and with scales that leave few results saturated.

use crate::builder::{Builder, Value, list};
use crate::numbers::Element;

/// One axis of a sliding window.
#[derive(Clone, Copy)]
pub struct Sweep {
    pub kernel: usize,
    pub stride: usize,
    pub dilation: usize,
    pub pad: [usize; 2],
}

impl Sweep {
    pub const POINT: Self = Self::same(1, 1);

    /// Padded so that the size stays.
    pub const fn same(kernel: usize, dilation: usize) -> Self {
        let reach = (kernel - 1) * dilation;
        Self { kernel, stride: 1, dilation, pad: [reach / 2, reach - reach / 2] }
    }

    /// The size of an input that gives this many results.
    pub fn input_size(self, results: usize) -> usize {
        (results - 1) * self.stride + self.span() - self.pad[0] - self.pad[1]
    }

    fn result_size(self, input: usize) -> usize {
        (input + self.pad[0] + self.pad[1] - self.span()) / self.stride + 1
    }

    fn span(self) -> usize {
        (self.kernel - 1) * self.dilation + 1
    }
}

/// Mostly 8 bits.
pub fn data_type(b: &mut Builder) -> Element {
    b.pick(&["i8", "i8", "i8", "i16"])
}

/// TOSA has zero points only for 8 bits.
pub fn zero_point(b: &mut Builder, element: Element) -> f64 {
    let anywhere = b.rng.i8(-60..60).into();
    if element == "i8" { b.pick(&[0.0, -128.0, anywhere, anywhere]) } else { 0.0 }
}

pub fn random_constant(b: &mut Builder, shape: &[usize], element: Element, bound: i32) -> Value {
    let count = shape.iter().product();
    let numbers: Vec<_> = (0..count).map(|_| b.rng.i32(-bound..=bound).into()).collect();
    b.constant_of(shape, element, &numbers)
}

/// `factors` has one scale, or one for each channel.
pub fn rescale(
    b: &mut Builder,
    x: &Value,
    element: Element,
    factors: &[f64],
    [input_zp, output_zp]: [f64; 2],
) -> Value {
    let scale32 = x.element != "i48";
    let (multiplier_type, top_bit) = if scale32 { ("i32", 30.0) } else { ("i16", 14.0) };
    let shifts: Vec<_> = factors.iter().map(|factor| top_bit - factor.log2().floor()).collect();
    let multipliers: Vec<_> = factors
        .iter()
        .zip(&shifts)
        .map(|(factor, shift)| (factor * shift.exp2()).floor())
        .collect();
    let multiplier = b.constant_of(&[factors.len()], multiplier_type, &multipliers);
    let shift = b.constant_of(&[factors.len()], "i8", &shifts);
    let input_zp = b.scalar(x.element, input_zp);
    let output_zp = b.scalar(element, output_zp);
    let rounding = if scale32 && b.one_in(2) { "DOUBLE_ROUND" } else { "SINGLE_ROUND" };
    let attributes = format!(
        "scale32 = {scale32}, rounding_mode = #tosa.rounding_mode<{rounding}>, per_channel = {}, \
         input_unsigned = false, output_unsigned = false",
        factors.len() > 1
    );
    let operands = [x, &multiplier, &shift, &input_zp, &output_zp];
    b.static_op("rescale", &operands, &attributes, &x.shape, element)
}

pub fn widen(b: &mut Builder, x: &Value, factor: f64) -> Value {
    let zero = zero_point(b, x.element);
    rescale(b, x, "i32", &[factor], [zero, 0.0])
}

/// By about `factor`.
pub fn narrow(b: &mut Builder, x: &Value, element: Element, factor: f64) -> Value {
    let factor = about(b, factor);
    let zero = zero_point(b, element);
    rescale(b, x, element, &[factor], [0.0, zero])
}

pub fn about(b: &mut Builder, number: f64) -> f64 {
    number * (0.5 + b.rng.f64())
}

/// An elementwise op on `i32`.
pub fn binary(b: &mut Builder, name: &str, left: &Value, right: &Value) -> Value {
    let shape: Vec<_> = left.shape.iter().zip(&right.shape).map(|(a, b)| *a.max(b)).collect();
    if name == "mul" {
        let shift = b.scalar("i8", 0.0);
        return b.static_op(name, &[left, right, &shift], "", &shape, "i32");
    }
    b.static_op(name, &[left, right], "", &shape, "i32")
}

pub fn reduce(b: &mut Builder, name: &str, x: &Value, axis: usize) -> Value {
    let mut shape = x.shape.clone();
    shape[axis] = 1;
    b.static_op(name, &[x], &format!("axis = {axis} : i32"), &shape, x.element)
}

/// A clamp, a table or nothing.
pub fn activation(b: &mut Builder, x: &Value) -> Value {
    let element = x.element;
    match b.rng.usize(..3) {
        0 => {
            let bounds = format!("min_val = -100 : {element}, max_val = 120 : {element}");
            b.static_op("clamp", &[x], &bounds, &x.shape, element)
        }
        1 if element == "i8" => table(b, x),
        _ => x.clone(),
    }
}

pub fn table(b: &mut Builder, x: &Value) -> Value {
    let entries = random_constant(b, &[256], "i8", 127);
    b.static_op("table", &[x, &entries], "", &x.shape, "i8")
}

pub fn accumulator(element: Element) -> Element {
    if element == "i8" { "i32" } else { "i48" }
}

/// The `rescale` and the activation after sums of `terms` products each.
pub fn tail(b: &mut Builder, sums: &Value, terms: usize) -> Value {
    let element = if sums.element == "i32" { "i8" } else { "i16" };
    let count = b.pick(&[1, sums.shape[sums.shape.len() - 1]]);
    let factors: Vec<_> = (0..count).map(|_| about(b, 0.007 / (terms as f64).sqrt())).collect();
    let zero = zero_point(b, element);
    let rescaled = rescale(b, sums, element, &factors, [0.0, zero]);
    activation(b, &rescaled)
}

/// A convolution of any kind with its tail. `geometry` has all attributes but the accumulator.
pub fn weighted_layer(
    b: &mut Builder,
    name: &str,
    x: &Value,
    weight_shape: &[usize],
    geometry: &str,
    shape: &[usize],
) -> Value {
    let sums = accumulator(x.element);
    let weights = random_constant(b, weight_shape, "i8", 127);
    let bias = random_constant(b, &[shape[3]], sums, 5000);
    let input_zp = zero_point(b, x.element);
    let input_zp = b.scalar(x.element, input_zp);
    let weight_zp = if x.element == "i8" && b.one_in(4) { b.rng.i8(-20..20).into() } else { 0.0 };
    let weight_zp = b.scalar("i8", weight_zp);
    let operands = [x, &weights, &bias, &input_zp, &weight_zp];
    let sums = b.static_op(name, &operands, &format!("{geometry}, acc_type = {sums}"), shape, sums);
    tail(b, &sums, weights.count() / shape[3])
}

pub fn array(name: &str, items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("{name} = array<i64: {}>", list(items))
}

/// The shape of the result, and the attributes for the padding and the strides.
fn slide(x: &Value, [down, across]: [Sweep; 2], depth: usize) -> ([usize; 4], String) {
    let shape = [x.shape[0], down.result_size(x.shape[1]), across.result_size(x.shape[2]), depth];
    let pad = array("pad", [down.pad, across.pad].concat());
    (shape, list([pad, array("stride", [down.stride, across.stride])]))
}

/// A `conv2d` with this many outputs, or else a `depthwise_conv2d`, and its tail.
pub fn layer(b: &mut Builder, x: &Value, window: [Sweep; 2], outputs: Option<usize>) -> Value {
    let [down, across] = window.map(|sweep| sweep.kernel);
    let depth = x.shape[3];
    let (name, weights) = match outputs {
        Some(outputs) => ("conv2d", [outputs, down, across, depth]),
        None => ("depthwise_conv2d", [down, across, depth, 1]),
    };
    let (shape, attributes) = slide(x, window, outputs.unwrap_or(depth));
    let geometry = list([attributes, array("dilation", window.map(|sweep| sweep.dilation))]);
    weighted_layer(b, name, x, &weights, &geometry, &shape)
}

pub fn max_pool(b: &mut Builder, x: &Value, window: [Sweep; 2]) -> Value {
    let (shape, attributes) = slide(x, window, x.shape[3]);
    let attributes = list([attributes, array("kernel", window.map(|sweep| sweep.kernel))]);
    b.static_op("max_pool2d", &[x], &attributes, &shape, x.element)
}

pub fn reshape(b: &mut Builder, x: &Value, shape: &[usize]) -> Value {
    let sizes = b.shape(shape);
    b.static_op("reshape", &[x, &sizes], "", shape, x.element)
}

pub fn transpose(b: &mut Builder, x: &Value, perms: &[usize]) -> Value {
    let shape: Vec<_> = perms.iter().map(|&axis| x.shape[axis]).collect();
    b.static_op(
        "transpose",
        &[x],
        &format!("perms = array<i32: {}>", list(perms)),
        &shape,
        x.element,
    )
}

pub fn slice(b: &mut Builder, x: &Value, axis: usize, start: usize, size: usize) -> Value {
    let mut starts = vec![0; x.shape.len()];
    starts[axis] = start;
    let mut shape = x.shape.clone();
    shape[axis] = size;
    let [starts, sizes] = [&starts, &shape].map(|numbers| b.shape(numbers));
    b.static_op("slice", &[x, &starts, &sizes], "", &shape, x.element)
}

pub fn concat(b: &mut Builder, parts: &[Value], axis: usize) -> Value {
    let mut shape = parts[0].shape.clone();
    shape[axis] = parts.iter().map(|part| part.shape[axis]).sum();
    let operands: Vec<_> = parts.iter().collect();
    b.static_op("concat", &operands, &format!("axis = {axis} : i32"), &shape, parts[0].element)
}
