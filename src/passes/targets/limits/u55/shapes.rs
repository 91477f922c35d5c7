//! Which types, sizes and parameters Vela compiles for the Ethos-U55.

use crate::dialect::OpKind::*;
use crate::dialect::{Op, Param, Value, shape};
use crate::passes::rules::expansions::{resize, truths};
use crate::passes::rules::npu_reach::LONGEST_AXIS;
use crate::tensor::Shape;

/// Of the last axis, in a transpose of `i32`.
const LONGEST_WIDE_ROW: usize = 1 << 14;
const LONGEST_ARGMAX: usize = 127;

pub fn width(value: Value) -> u32 {
    value.ty().storage().map_or(0, |element| element.bits())
}

/// Empty if a size is dynamic, which validation reports.
pub fn sizes(value: Value) -> Shape {
    value.ty().static_shape().unwrap_or_default()
}

pub fn exceeds(op: Op, param: Param, most: usize) -> bool {
    op.sizes(param).unwrap_or_default().iter().any(|&size| size > most)
}

pub fn is_padded(op: Op) -> bool {
    exceeds(op, Param::Pad, 0)
}

/// Whether the last three axes hold all the elements, which makes them one image to the NPU.
pub fn is_one_image(sizes: &[usize]) -> bool {
    sizes.iter().rev().skip(3).all(|&size| size == 1)
}

/// The size of the op's axis, between the numbers of elements before and after it. `None` for the
/// last axis.
pub fn around_inner_axis(op: Op) -> Option<[usize; 3]> {
    let sizes = sizes(op.input(0));
    let axis = op.axis().filter(|&axis| axis + 1 < sizes.len())?;
    Some([sizes[..axis].iter().product(), sizes[axis], sizes[axis + 1..].iter().product()])
}

/// A `yield` is left to the error about its control flow.
pub fn has_truth_values(op: Op) -> bool {
    op.kind() != Yield && op.operands().chain(op.results()).any(truths::is_truth)
}

pub fn is_native_argmax(op: Op) -> bool {
    let sizes = sizes(op.input(0));
    let Some((&channels, pixels)) = sizes.split_last() else { return true };
    width(op.input(0)) == 8
        && op.axis() == Some(pixels.len())
        && channels <= LONGEST_ARGMAX
        && is_one_image(&sizes)
        && pixels.iter().product::<usize>() <= LONGEST_AXIS
}

/// Vela itself moves the axis of a batch of images, or of a higher rank.
pub fn reverses_channels(op: Op) -> bool {
    let sizes = sizes(op.result());
    sizes.len() <= 4 && is_one_image(&sizes) && op.axis().map(|axis| axis + 1) == Some(sizes.len())
}

/// Whether the reshape `op` only drops leading axes from a slice, and leaves several images.
pub fn is_batch_from_higher_rank(op: Op) -> bool {
    let Some(slice) = op.input(0).producer(Slice) else { return false };
    let [sliced, reshaped] = [slice.result(), op.result()].map(|value| value.ty().dims());
    let dropped = sliced.zip(reshaped).and_then(|(sliced, reshaped)| sliced.strip_suffix(reshaped));
    dropped.is_some_and(|axes| !axes.is_empty()) && !is_one_image(&sizes(op.result()))
}

/// Vela transposes anything but one image in steps, each of which may merge all axes but two.
pub fn is_large_transpose(op: Op) -> bool {
    let mut sizes = sizes(op.input(0));
    let is_wide = width(op.result()) == 32;
    let longest = if is_wide { LONGEST_WIDE_ROW } else { LONGEST_AXIS };
    if is_one_image(&sizes) && is_one_image(&self::sizes(op.result())) {
        return sizes.iter().any(|&size| size > LONGEST_AXIS) || sizes.last() > Some(&longest);
    }
    sizes.sort_unstable();
    sizes.iter().skip(2).product::<usize>() > longest
}

/// Vela transposes the axis to the end.
pub fn has_many_sums(op: Op) -> bool {
    around_inner_axis(op)
        .is_some_and(|[outer, size, inner]| size <= LONGEST_AXIS && outer.max(inner) > LONGEST_AXIS)
}

pub fn stores_i48(op: Op) -> bool {
    let is_stored = |sums: Value| {
        let is_fused = sums.op().is_some_and(|op| op.is_convolution() || op.kind() == Resize)
            && sums.users().len() == 1
            && sums.users().all(|user| user.kind() == Rescale);
        width(sums) == 48 && !is_fused
    };
    is_stored(op.result()) || (op.kind() == Rescale && is_stored(op.input(0)))
}

pub fn is_native_transposed_convolution(op: Op) -> bool {
    let has_one = |axis: usize| {
        op.input(0).ty().size(1 + axis) == Some(1) && shape::kernel_sizes(op)[axis] == Some(1)
    };
    width(op.input(0)) == 8
        && match op.sizes(Param::Stride).as_deref() {
            Some([1, 1] | [2, 2]) => true,
            Some([1, 2]) => has_one(0),
            Some([2, 1]) => has_one(1),
            _ => false,
        }
}

/// Whether Vela computes each pixel of the result on its own, whatever the stride. It would take a
/// `pad` before the op for the op's own padding.
pub fn unrolls(op: Op) -> bool {
    op.kind() != DepthwiseConv2d
        && !is_padded(op)
        && !exceeds(op, Param::Dilation, 1)
        && op.input(0).producer(Pad).is_none()
}

/// One pixel, or one image whose centres or corners are aligned.
pub fn is_native_resize(op: Op) -> bool {
    let [batch, height, width, _] = sizes(op.input(0))[..] else { return true };
    let geometry = [Param::Scale, Param::Offset, Param::Border].map(|param| op.ints(param));
    let is_scaled_by = |factor: i64| {
        let centres = [[2 * factor, 2].repeat(2), vec![1 - factor; 2], vec![factor - 1; 2]];
        let corners = [[factor, 1].repeat(2), vec![0; 2], vec![0; 2]];
        geometry == centres.map(Some) || geometry == corners.map(Some)
    };
    let is_native = resize::NATIVE_FACTORS.iter().any(|&factor| is_scaled_by(factor as i64));
    height * width == 1 || (batch == 1 && is_native)
}
