//! Convolutions, pools and products, with the ops that exporters put around them.

use super::layout::{pad_with, with_rank};
use crate::builder::{Builder, Flavor, Value, list};
use crate::numbers::Element;

pub fn accumulator(x: &Value) -> Option<Element> {
    [("f32", "f32"), ("f16", "f16"), ("i8", "i32")]
        .into_iter()
        .find_map(|(input, sum)| (input == x.element).then_some(sum))
}

/// `x` as an image, at times under a pad that the next op could absorb.
fn image(b: &mut Builder, x: &Value) -> Value {
    let x = if x.shape.len() == 4 { x.clone() } else { with_rank(b, x, 4) };
    if !b.one_in(3) {
        return x;
    }
    let padding: Vec<_> =
        (0..8).map(|side| usize::from((2..6).contains(&side) && b.one_in(2))).collect();
    let lowest = if x.element == "i8" {
        -128.0
    } else if b.flavor == Flavor::Wild {
        f64::NEG_INFINITY
    } else {
        -2.0
    };
    let number = b.pick(&[0.0, 0.0, 1.0, lowest]);
    pad_with(b, &x, &padding, number)
}

/// How a kernel slides along one axis.
pub struct Window {
    pub kernel: usize,
    pub stride: usize,
    dilation: usize,
    pub pad: [usize; 2],
    pub size: usize,
}

pub fn window(
    b: &mut Builder,
    input: usize,
    largest_kernel: usize,
    largest_dilation: usize,
) -> Window {
    loop {
        let kernel = b.rng.usize(1..=largest_kernel);
        let stride = b.pick(&[1, 1, 2]);
        let dilation = b.rng.usize(1..=largest_dilation);
        // A pool's padding is less than its kernel.
        let pad = [(); 2].map(|()| b.rng.usize(..kernel.max(largest_dilation).min(2)));
        let room = (input + pad[0] + pad[1]).checked_sub((kernel - 1) * dilation + 1);
        if let Some(room) = room.filter(|room| room % stride == 0) {
            return Window { kernel, stride, dilation, pad, size: room / stride + 1 };
        }
    }
}

fn array(name: &str, items: impl IntoIterator<Item = usize>) -> String {
    format!("{name} = array<i64: {}>", list(items))
}

pub fn convolution(b: &mut Builder, x: &Value) -> Option<Value> {
    let sum = accumulator(x)?;
    let input = image(b, x);
    let &[batch, height, width, channels] = input.shape.as_array()?;
    let largest = b.pick(&[1, 3]);
    let mut outputs = b.rng.usize(1..=3);
    let mut y = window(b, height, largest, 2);
    let mut x = window(b, width, largest, 2);
    let mut weights = [outputs, y.kernel, x.kernel, channels];
    let name = b.pick(&["conv2d", "depthwise_conv2d", "transpose_conv2d"]);
    let mut attributes = vec![array("stride", [y.stride, x.stride]), format!("acc_type = {sum}")];
    if name == "transpose_conv2d" {
        attributes.push(array("out_pad", [y.pad, x.pad].concat()));
        for (axis, input) in [(&mut y, height), (&mut x, width)] {
            axis.size = (input - 1) * axis.stride + axis.pad[0] + axis.pad[1] + axis.kernel;
        }
    } else {
        attributes.extend([
            array("pad", [y.pad, x.pad].concat()),
            array("dilation", [y.dilation, x.dilation]),
        ]);
    }
    if name == "depthwise_conv2d" {
        (weights, outputs) = ([y.kernel, x.kernel, channels, outputs], channels * outputs);
    }
    let biases = b.pick(&[outputs, outputs, 1]);
    let weights = b.constant(&weights, input.element);
    let bias = b.constant(&[biases], sum);
    let input_zp = b.zero_point(input.element);
    let weight_zp = b.zero_point(input.element);
    let operands = [&input, &weights, &bias, &input_zp, &weight_zp];
    let shape = [batch, y.size, x.size, outputs];
    let result = b.op(name, &operands, &list(attributes), &shape, sum);
    Some((0..b.rng.usize(..=3)).fold(result, |result, _| per_channel(b, &result)))
}

/// One op of a batch norm.
fn per_channel(b: &mut Builder, x: &Value) -> Value {
    let constant = b.constant(&[1, 1, 1, x.shape[3]], x.element);
    let name = b.pick(&["mul", "add", "sub"]);
    let mut operands = vec![x.clone(), constant];
    b.rng.shuffle(&mut operands);
    if name == "mul" {
        operands.push(b.scalar("i8", 0.0));
    }
    b.op(name, &operands.iter().collect::<Vec<_>>(), "", &x.shape, x.element)
}

pub fn pool(b: &mut Builder, x: &Value) -> Option<Value> {
    let sum = accumulator(x)?;
    let input = image(b, x);
    let &[batch, height, width, channels] = input.shape.as_array()?;
    let y = window(b, height, 3, 1);
    let x = window(b, width, 3, 1);
    let shape = [batch, y.size, x.size, channels];
    let window = list([
        array("kernel", [y.kernel, x.kernel]),
        array("stride", [y.stride, x.stride]),
        array("pad", [y.pad, x.pad].concat()),
    ]);
    // An average is not exact.
    Some(if b.flavor == Flavor::Wild && b.one_in(2) {
        let input_zp = b.zero_point(input.element);
        let output_zp = b.zero_point(input.element);
        b.op(
            "avg_pool2d",
            &[&input, &input_zp, &output_zp],
            &format!("{window}, acc_type = {sum}"),
            &shape,
            input.element,
        )
    } else {
        let attributes = format!("{window}, {}", b.nan_mode());
        b.op("max_pool2d", &[&input], &attributes, &shape, input.element)
    })
}

pub fn matmul(b: &mut Builder, x: &Value) -> Option<Value> {
    let sum = accumulator(x)?;
    let x = with_rank(b, x, 3);
    let &[batch, rows, inner] = x.shape.as_array()?;
    let columns = b.rng.usize(1..=3);
    let y = b.constant(&[batch, inner, columns], x.element);
    let x_zp = b.zero_point(x.element);
    let y_zp = b.zero_point(x.element);
    Some(b.op("matmul", &[&x, &y, &x_zp, &y_zp], "", &[batch, rows, columns], sum))
}
