//! Layers that an Ethos-U runs faster in another form.

use super::integer_ops::*;
use crate::builder::{Builder, Value, list};

/// A `conv2d` or a `depthwise_conv2d`.
fn any_layer(b: &mut Builder, x: &Value, window: [Sweep; 2]) -> Value {
    let outputs = b.rng.usize(3..=12);
    let outputs = b.pick(&[Some(outputs), None]);
    layer(b, x, window, outputs)
}

fn image(b: &mut Builder, height: usize, width: usize) -> Value {
    let shape = [b.pick(&[1, 1, 1, 2]), height, width, b.pick(&[3, 4, 8, 11, 16])];
    let element = data_type(b);
    b.static_parameter(&shape, element)
}

/// The image may be so small that the outer taps see only padding.
pub fn dilated(b: &mut Builder) -> Vec<Value> {
    let [height, width] = [(); 2].map(|()| b.rng.usize(3..=19));
    let x = image(b, height, width);
    let dilation = b.rng.usize(3..=8);
    let across = b.pick(&[dilation, dilation, 1, 3]);
    let mut window = [Sweep::same(3, dilation), Sweep::same(b.pick(&[3, 3, 2]), across)];
    if height % 2 == 1 && b.one_in(3) {
        window[0].stride = 2;
    }
    vec![any_layer(b, &x, window)]
}

/// Too wide for zeros between the taps, as in an atrous pyramid.
pub fn widely_dilated(b: &mut Builder) -> Vec<Value> {
    let dilation = b.pick(&[5, 6, 7]);
    let [height, width] = [(); 2].map(|()| b.rng.usize(2 * dilation..=3 * dilation));
    let x = image(b, height, width);
    vec![any_layer(b, &x, [Sweep::same(3, dilation); 2])]
}

/// As in a temporal convolutional network, which pads only before the signal.
pub fn dilated_line(b: &mut Builder) -> Vec<Value> {
    let mut sweep = Sweep::same(b.rng.usize(2..=4), b.pick(&[3, 5, 8, 16, 32, 33]));
    let length = sweep.dilation * b.rng.usize(5..12) + b.pick(&[0, 0, 1, 2]);
    let reach = sweep.pad[0] + sweep.pad[1];
    let uneven = [(); 2].map(|()| b.rng.usize(..=reach));
    sweep.pad = b.pick(&[sweep.pad, [reach, 0], [0, 0], uneven]);
    let (x, window) = if b.one_in(2) {
        (image(b, 1, length), [Sweep::POINT, sweep])
    } else {
        (image(b, length, 1), [sweep, Sweep::POINT])
    };
    vec![any_layer(b, &x, window)]
}

/// As in a patch embedding, whose windows may overlap or leave gaps.
pub fn long_stride(b: &mut Builder) -> Vec<Value> {
    let window = [b.rng.usize(4..=8), b.rng.usize(1..=8)].map(|stride| {
        let kernel = b.pick(&[stride, stride, stride + 3, stride.max(2) - 1]);
        let pad = if kernel > stride { [b.rng.usize(..2), b.rng.usize(..3)] } else { [0, 0] };
        Sweep { kernel, stride, dilation: 1, pad }
    });
    let [height, width] = window.map(|sweep| sweep.input_size(b.rng.usize(1..=5)));
    let x = image(b, height, width);
    vec![any_layer(b, &x, window)]
}

/// A channel shuffle or a space-to-depth before a convolution.
pub fn gathered_channels(b: &mut Builder) -> Vec<Value> {
    let [height, width, depth] = [(); 3].map(|()| b.rng.usize(3..=7));
    let element = data_type(b);
    let x = if b.one_in(2) {
        let halves = [(); 2].map(|()| b.static_parameter(&[1, height, width, 2 * depth], element));
        let joined = concat(b, &halves, 3);
        let grouped = reshape(b, &joined, &[1, height, width, 2, 2 * depth]);
        transpose(b, &grouped, &[0, 1, 2, 4, 3])
    } else {
        let large = b.static_parameter(&[1, 2 * height, 2 * width, depth], element);
        let blocks = reshape(b, &large, &[height, 2, width, 2, depth]);
        let perms = b.pick(&[[0, 2, 1, 3, 4], [0, 2, 4, 1, 3], [0, 2, 3, 1, 4]]);
        transpose(b, &blocks, &perms)
    };
    let x = reshape(b, &x, &[1, height, width, 4 * depth]);
    let mut window = [(); 2].map(|()| Sweep::same(b.pick(&[1, 3]), b.pick(&[1, 1, 2])));
    if height % 2 == 1 && b.one_in(3) {
        window[0].stride = 2;
    }
    vec![layer(b, &x, window, Some(8))]
}

/// One projection for the queries, keys and values, or for the two halves of a gate.
pub fn sliced_layer(b: &mut Builder) -> Vec<Value> {
    let [height, width] = [(); 2].map(|()| b.rng.usize(3..=9));
    let x = image(b, height, width);
    let count = b.rng.usize(2..=3);
    let depth = b.pick(&[5, 8, 16]);
    let all = layer(b, &x, [Sweep::POINT; 2], Some(count * depth));
    let pixels = x.shape[0] * height * width;
    let (all, axis, size) = match b.rng.usize(..3) {
        0 => (all, 3, depth),
        1 => (reshape(b, &all, &[pixels, depth, count]), 2, 1),
        _ => {
            let grouped = reshape(b, &all, &[pixels, count, depth]);
            (transpose(b, &grouped, &[1, 0, 2]), 0, 1)
        }
    };
    (0..count).map(|part| slice(b, &all, axis, part * size, size)).collect()
}

pub fn transposed(b: &mut Builder) -> Vec<Value> {
    let [height, width] = [(); 2].map(|()| b.rng.usize(3..=9));
    let x = image(b, height, width);
    let outputs = b.rng.usize(1..=8);
    let stride = [b.rng.usize(1..=4), b.rng.usize(2..=4)];
    let kernel = stride.map(|stride| b.pick(&[stride, 2 * stride, stride + 1, 2]));
    let crop = kernel.map(|kernel| [(); 2].map(|()| b.rng.usize(..=kernel / 2)));
    let size = |axis: usize| {
        (x.shape[axis + 1] - 1) * stride[axis] + kernel[axis] - crop[axis][0] - crop[axis][1]
    };
    let shape = [x.shape[0], size(0), size(1), outputs];
    let out_pad = crop.concat().into_iter().map(|size| -size.cast_signed());
    let geometry = list([array("out_pad", out_pad), array("stride", stride)]);
    let weights = [outputs, kernel[0], kernel[1], x.shape[3]];
    vec![weighted_layer(b, "transpose_conv2d", &x, &weights, &geometry, &shape)]
}

/// By a whole factor. An image of one pixel is what a pyramid pool enlarges.
pub fn bilinear(b: &mut Builder) -> Vec<Value> {
    let [height, width] = if b.one_in(3) { [1, 1] } else { [(); 2].map(|()| b.rng.usize(2..=7)) };
    let depth = b.pick(&[1, 3, 8, 16, 21]);
    let x = b.static_parameter(&[1, height, width, depth], "i8");
    let up: i64 = b.pick(&[2, 2, 3, 4, 8]);
    // Pixels are points at the corners of a grid, or squares with a centre.
    let (scale, offset) = b.pick(&[([up, 1], 0), ([2 * up, 2], 1 - up)]);
    let unit = (scale[0] * scale[0]) as f64;
    let scale = b.signed_shape(&scale.repeat(2));
    let [offset, border] = [offset, up - 1].map(|amount| b.signed_shape(&[amount; 2]));
    let shape = [1, height * up as usize, width * up as usize, depth];
    let mode = "mode = #tosa.resize_mode<BILINEAR>";
    let sums = b.static_op("resize", &[&x, &scale, &offset, &border], mode, &shape, "i32");
    let y = if b.one_in(2) {
        rescale(b, &sums, "i8", &[1.0 / unit], [0.0, 0.0])
    } else {
        narrow(b, &sums, "i8", 1.0 / unit)
    };
    vec![activation(b, &y)]
}

/// The mean over the height, the width or both.
pub fn global_mean(b: &mut Builder) -> Vec<Value> {
    let [height, width] = [(); 2].map(|()| b.rng.usize(2..=13));
    let x = image(b, height, width);
    let wide = widen(b, &x, 1.0);
    let axes: &[usize] = b.pick(&[&[1, 2][..], &[2, 1], &[1], &[2]]);
    let sums = axes.iter().fold(wide, |sums, &axis| reduce(b, "reduce_sum", &sums, axis));
    vec![narrow(b, &sums, x.element, sums.count() as f64 / x.count() as f64)]
}

pub fn large_max_pool(b: &mut Builder) -> Vec<Value> {
    let window = [(); 2].map(|()| {
        let pad = [(); 2].map(|()| b.rng.usize(..3));
        Sweep { kernel: b.rng.usize(5..=9), stride: b.pick(&[1, 1, 2]), dilation: 1, pad }
    });
    let [height, width] = window.map(|sweep| sweep.input_size(b.rng.usize(4..=11)));
    let x = image(b, height, width);
    vec![max_pool(b, &x, window)]
}
