//! Convolutions, pools and resizes that can absorb a pad, or whose window is one pixel.

use super::layout::{pad_with, reshape_to, with_rank};
use super::windows::accumulator;
use crate::builder::{Builder, Value};
use crate::numbers::{is_float, special_values};

const NO_PAD: &str = "pad = array<i64: 0, 0, 0, 0>";
const NO_STRIDE: &str = "stride = array<i64: 1, 1>";

/// An image with one more row and column.
fn padded_image(b: &mut Builder, x: &Value, number: f64) -> Value {
    let image = with_rank(b, x, 4);
    pad_with(b, &image, &[0, 0, 1, 0, 0, 1, 0, 0], number)
}

/// With a square kernel, and one output channel for each input channel.
fn convolution(b: &mut Builder, image: &Value, kernel: usize, zero_point: f64) -> Option<Value> {
    let &[batch, height, width, channels] = image.shape.as_array()?;
    let sum = accumulator(image)?;
    let (name, shape) = b.pick(&[
        ("conv2d", [channels, kernel, kernel, channels]),
        ("depthwise_conv2d", [kernel, kernel, channels, 1]),
    ]);
    let weights = if b.one_in(2) {
        b.parameter(&shape, image.element)
    } else {
        b.constant(&shape, image.element)
    };
    let bias = b.constant(&[channels], sum);
    let input_zp = b.scalar(image.element, zero_point);
    let weight_zp = b.zero_point(image.element);
    let operands = [image, &weights, &bias, &input_zp, &weight_zp];
    let attributes =
        format!("{NO_PAD}, {NO_STRIDE}, dilation = array<i64: 1, 1>, acc_type = {sum}");
    let shape = [batch, height + 1 - kernel, width + 1 - kernel, channels];
    Some(b.op(name, &operands, &attributes, &shape, sum))
}

fn any_zero_point(b: &mut Builder, x: &Value) -> f64 {
    if is_float(x.element) { 0.0 } else { b.number(x.element) }
}

pub fn convolution_of_pad(b: &mut Builder, x: &Value) -> Option<Value> {
    let zero_point = any_zero_point(b, x);
    let number = b.pick(&[zero_point, zero_point, zero_point, -0.0]);
    let image = padded_image(b, x, number);
    convolution(b, &image, 2, zero_point)
}

pub fn pointwise_convolution(b: &mut Builder, x: &Value) -> Option<Value> {
    let zero_point = any_zero_point(b, x);
    let image = with_rank(b, x, 4);
    convolution(b, &image, 1, zero_point)
}

/// The pad is the lowest value of the type, or the lowest finite one.
pub fn pool_of_pad(b: &mut Builder, x: &Value) -> Option<Value> {
    let mut lowest = special_values(x.element);
    lowest.retain(|&number| number < -1.0);
    let number = b.pick(&lowest);
    let image = padded_image(b, x, number);
    let &[batch, height, width, channels] = image.shape.as_array()?;
    let attributes = format!("kernel = array<i64: 2, 2>, {NO_PAD}, {NO_STRIDE}, {}", b.nan_mode());
    let shape = [batch, height - 1, width - 1, channels];
    Some(b.op("max_pool2d", &[&image], &attributes, &shape, x.element))
}

pub fn pool_of_one(b: &mut Builder, x: &Value) -> Option<Value> {
    let image =
        if b.one_in(2) { with_rank(b, x, 4) } else { reshape_to(b, x, &[1, 1, 1, x.count()]) };
    let window = format!("kernel = array<i64: 1, 1>, {NO_PAD}, {NO_STRIDE}");
    if b.one_in(2) {
        let attributes = format!("{window}, {}", b.nan_mode());
        return Some(b.like("max_pool2d", &[&image], &attributes));
    }
    let input_zp = b.zero_point(x.element);
    let output_zp = if b.one_in(4) { b.zero_point(x.element) } else { input_zp.clone() };
    let attributes = format!("{window}, acc_type = {}", accumulator(x)?);
    Some(b.like("avg_pool2d", &[&image, &input_zp, &output_zp], &attributes))
}

pub fn resize_to_same(b: &mut Builder, x: &Value) -> Option<Value> {
    let image = with_rank(b, x, 4);
    let mode = b.pick(&["BILINEAR", "BILINEAR", "NEAREST_NEIGHBOR"]);
    let mut factor = b.pick(&[1, 2, 2]);
    // A bilinear resize by 2/2 makes integers four times as large. Emulation drops it all the
    // same, which no tolerance covers.
    if b.is_tame() && !is_float(x.element) {
        factor = 1;
    }
    let scale = b.shape(&[factor; 4]);
    let zeros = b.shape(&[0, 0]);
    Some(b.like(
        "resize",
        &[&image, &scale, &zeros, &zeros],
        &format!("mode = #tosa.resize_mode<{mode}>"),
    ))
}
