//! Convolutions and pools in terms of two-dimensional ones with short strides.

use super::integers::{integer_patch, patch_with_tail};
use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op, Param};
use crate::passes::rules::npu_reach::{LONGEST_AXIS, LONGEST_STRIDE};
use crate::rewrite::{Patch, Pattern, Planned, Rule};

/// The window takes steps that divide its stride, and the results in between are dropped.
pub const SHORTEN_STRIDES: Pattern = Rule::exact("shorten-strides")
    .around(&[AvgPool2d, Conv2d, DepthwiseConv2d, MaxPool2d], shorten_strides);

fn shorten_strides(op: Op) -> Option<Patch> {
    let (mut patch, tail) = patch_with_tail(op)?;
    let long: [usize; 2] = op.sizes(Param::Stride)?.try_into().ok()?;
    let divisor = |stride| (2..=LONGEST_STRIDE).rfind(|step| stride % step == 0).unwrap_or(1);
    let short = Some(long.map(divisor)).filter(|&short| short != long)?;
    let steps = [0, 1].map(|axis| long[axis] / short[axis]);
    let mut sizes = op.ty().static_shape()?;
    for (size, step) in sizes[1..].iter_mut().zip(steps) {
        *size = (*size - 1) * step + 1;
    }
    let dense = NewOp::like(op).with(Param::Stride, short.to_vec());
    let dense = patch.insert(dense.with_result(&op.ty().with_shape(&sizes)));
    let dense = tail.apply(&mut patch, dense);
    let rows = patch.subsample(&dense, 1, steps[0])?;
    let result = patch.subsample(&rows, 2, steps[1])?;
    patch.giving(result)
}

/// A kernel that is as wide as its image, as in a fully connected layer, reads the same numbers from
/// a wider image with fewer channels.
pub const CHANNELS_AS_COLUMNS: Pattern =
    Rule::exact("channels-as-columns").around(&[Conv2d], channels_as_columns);

fn channels_as_columns(op: Op) -> Option<Patch> {
    const WIDEST_KERNEL: usize = 8192;
    let mut patch = integer_patch(op)?;
    let [input, weights] = [0, 1].map(|index| Planned::from(op.input(index)));
    let [batch, height, width, channels] = input.shape()[..] else { return None };
    let [filters, kernel_y, kernel_x, _] = weights.shape()[..] else { return None };
    let [_, _, 0, 0] = op.sizes(Param::Pad)?[..] else { return None };
    let fits = |parts: &usize| channels % parts == 0 && channels / parts <= LONGEST_AXIS;
    let parts = (2..=WIDEST_KERNEL / width).find(fits).filter(|_| kernel_x == width)?;
    let input = patch.reshape(&input, &[batch, height, width * parts, channels / parts]);
    let weights = patch.reshape(&weights, &[filters, kernel_y, width * parts, channels / parts]);
    let wide = NewOp::like(op).with(Param::Dilation, vec![op.sizes(Param::Dilation)?[0], 1]);
    let result = patch.insert(wide.with_input(0, input).with_input(1, weights));
    patch.giving(result)
}

/// The planes that a kernel sees at once lie side by side as channels, and depth joins the batch.
pub const CONV3D_AS_CONV2D: Pattern =
    Rule::exact("conv3d-as-conv2d").around(&[Conv3d], conv3d_as_conv2d);

fn conv3d_as_conv2d(op: Op) -> Option<Patch> {
    let (mut patch, tail) = patch_with_tail(op)?;
    let [input, weights, bias] = [0, 1, 2].map(|index| Planned::from(op.input(index)));
    let sizes = op.ty().static_shape()?;
    let [batch, depth, rows, columns, filters] = sizes[..] else { return None };
    let [_, taps, kernel_y, kernel_x, channels] = weights.shape()[..] else { return None };
    let [_, _, height, width, _] = input.shape()[..] else { return None };
    let stride = op.sizes(Param::Stride)?;
    let dilation = op.sizes(Param::Dilation)?;
    let pad = op.sizes(Param::Pad)?;

    let padded = patch.pad_along(&input, 1, [pad[0], pad[1]], op.scalar(Param::InputZp)?)?;
    let planes = (0..taps).map(|tap| {
        let positions: Vec<_> = (0..depth).map(|z| z * stride[0] + tap * dilation[0]).collect();
        let planes = patch.take(&padded, 1, &positions)?;
        Some(patch.reshape(&planes, &[batch * depth, height, width, channels]))
    });
    let planes: Vec<_> = planes.collect::<Option<_>>()?;
    let images = patch.concat(&planes, 3);
    let weights = patch.transpose(&weights, &[0, 2, 3, 1, 4]);
    let weights = patch.reshape(&weights, &[filters, kernel_y, kernel_x, taps * channels]);

    let ty = op.ty().with_shape(&[batch * depth, rows, columns, filters]);
    let mut flat = NewOp::new(Conv2d, [images, weights, bias], &ty)
        .with(Param::Stride, stride[1..].to_vec())
        .with(Param::Dilation, dilation[1..].to_vec())
        .with(Param::Pad, pad[2..].to_vec());
    for param in [Param::InputZp, Param::WeightZp, Param::AccType] {
        flat = flat.with_that_of(op, param);
    }
    let sums = patch.insert(flat);
    let result = tail.apply(&mut patch, sums);
    let result = patch.reshape(&result, &sizes);
    patch.giving(result)
}
