//! Three forms of a convolution that need no dilation above 2, which is the most that an Ethos-U has.

use super::{Convolution, replacing, through_tail};
use crate::dialect::OpKind::*;
use crate::dialect::{Op, Param};
use crate::passes::analyses::{Geometry, Layer, Window, image_shape};
use crate::passes::rules::npu_reach::LONGEST_DILATION;
use crate::rewrite::{Patch, Pattern, Rule};

/// Beyond this, the zeros cost more than they save.
const MAX_STUFFED_TAPS: usize = 15 * 15;

fn dilated(op: Op) -> Option<Convolution> {
    let Geometry { kernel, dilation, .. } = Geometry::of(op)?;
    let is_wide = |axis: usize| kernel[axis] > 1 && dilation[axis] > LONGEST_DILATION;
    let is_on_integers = !op.ty().number()?.is_float() && image_shape(op.input(0)).is_some();
    if is_on_integers && (is_wide(0) || is_wide(1)) { Convolution::like(op) } else { None }
}

/// Puts weights of zero between the taps.
pub const STUFF_DILATION: Pattern =
    Rule::exact("stuff-dilation").around(&[Conv2d, DepthwiseConv2d], stuff);

fn stuff(op: Op) -> Option<Patch> {
    let mut convolution = dilated(op)?;
    let old = convolution.geometry;
    let dilation = old
        .dilation
        .map(|it| if it.is_multiple_of(LONGEST_DILATION) { LONGEST_DILATION } else { 1 });
    let kernel = [0, 1].map(|axis| old.reach(axis) / dilation[axis] + 1);
    if kernel[0] * kernel[1] > MAX_STUFFED_TAPS {
        return None;
    }
    for axis in [0, 1] {
        let gap = old.dilation[axis] / dilation[axis];
        let old_tap = |tap: usize| tap.is_multiple_of(gap).then_some(tap / gap);
        let taps: Vec<_> = (0..kernel[axis]).map(old_tap).collect();
        convolution.pick_taps(axis, &taps, op.scalar(Param::WeightZp)?);
    }
    convolution.geometry.dilation = dilation;
    let mut patch = Patch::new(op);
    let sums = convolution.build(&mut patch, &op.input(0).into())?;
    patch.giving(sums)
}

/// Breaks a signal of one dimension into rows as long as the dilation, so that the taps of each
/// window stand below one another.
pub const FOLD_DILATION: Pattern =
    Rule::exact("fold-dilation").around(&[Conv2d, DepthwiseConv2d], fold);

fn fold(op: Op) -> Option<Patch> {
    let mut convolution = dilated(op)?;
    let layer = Layer::of(op)?;
    let old = convolution.geometry;
    let [batch, height, width, channels] = image_shape(op.input(0))?;
    let axis = usize::from(height == 1);
    let is_one_line = [height, width][1 - axis] == 1 && old.pad[1 - axis] == [0, 0];
    if !is_one_line || old.stride[axis] != 1 {
        return None;
    }
    let length = height * width;
    let steps = old.steps(axis, length)?;
    let row = old.dilation[axis];

    // The convolution can pad only by whole rows.
    let before = old.pad[axis][0] % row;
    let rows = (before + length).div_ceil(row);
    let mut padding = [[0, 0]; 4];
    padding[axis + 1] = [before, rows * row - before - length];
    let rows_before = old.pad[axis][0] / row;
    let rows_after = steps.div_ceil(row) + old.kernel[axis] - 1 - rows - rows_before;

    let mut sizes = convolution.weights.shape().to_vec();
    sizes[convolution.tap_axis(0)] = old.kernel[axis];
    sizes[convolution.tap_axis(1)] = 1;
    convolution.weights = convolution.weights.reshaped(&sizes);
    convolution.geometry = Geometry::plain([old.kernel[axis], 1]);
    convolution.geometry.pad[0] = [rows_before, rows_after];

    let mut patch = replacing(&layer);
    let x = patch.pad(&op.input(0).into(), &padding, op.scalar(Param::InputZp)?)?;
    let x = patch.reshape(&x, &[batch, rows, row, channels]);
    let sums = convolution.build(&mut patch, &x)?;
    let y = through_tail(&mut patch, sums, &layer, None)?;
    let mut line = image_shape(op.result())?;
    line[axis + 1] = steps.next_multiple_of(row);
    let y = patch.reshape(&y, &line);
    let y = patch.slice_along(&y, axis + 1, 0..steps);
    patch.giving(y)
}

/// Pixels that are a dilation apart form small images of their own. These go side by side, with
/// enough padding between them, and one convolution serves them all.
pub const SPACE_TO_BATCH: Pattern =
    Rule::exact("space-to-batch").around(&[Conv2d, DepthwiseConv2d], space_to_batch);

fn space_to_batch(op: Op) -> Option<Patch> {
    let mut convolution = dilated(op)?;
    let layer = Layer::of(op)?;
    let old = convolution.geometry;
    let [batch, height, width, channels] = image_shape(op.input(0))?;
    let result = image_shape(op.result())?;
    let [down, across] = old.dilation;
    let pads_evenly = |axis: usize| old.pad[axis].iter().all(|it| it % old.dilation[axis] == 0);
    if old.stride != [1, 1] || result[1..3] != [height, width] || !pads_evenly(0) || !pads_evenly(1)
    {
        return None;
    }
    let pad = [0, 1].map(|axis| old.pad[axis].map(|size| size / old.dilation[axis]));
    convolution.geometry = Geometry { pad, ..Geometry::plain(old.kernel) };
    let rows = height.div_ceil(down);
    let columns = width.div_ceil(across) + pad[1][0].max(pad[1][1]);
    let padding = [[0, 0], [0, rows * down - height], [0, columns * across - width], [0, 0]];

    let mut patch = replacing(&layer);
    let x = patch.pad(&op.input(0).into(), &padding, op.scalar(Param::InputZp)?)?;
    let x = patch.reshape(&x, &[batch, rows * down, columns, across * channels]);
    let x = patch.restack(&x, across, 3, 2);
    let x = patch.reshape(&x, &[batch, rows, down * across * columns, channels]);
    let sums = convolution.build(&mut patch, &x)?;
    let y = through_tail(&mut patch, sums, &layer, None)?;
    let y = patch.reshape(&y, &[batch, rows * down, across * columns, result[3]]);
    let y = patch.restack(&y, across, 2, 3);
    let y = patch.reshape(&y, &[batch, rows * down, columns * across, result[3]]);
    let y = patch.slice(&y, &Window::whole(&result));
    patch.giving(y)
}
