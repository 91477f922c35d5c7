//! What Vela refuses for the Ethos-U55 alone.

use super::vela::has_computed_weights;
use super::{Limit, Limits, always};
use crate::dialect::OpKind::*;
use crate::dialect::{Op, Param, Value, shape};
use crate::passes::legalize::decompose::SPREAD_TRANSPOSE_CONV2D;
use crate::passes::rules::expansions::{axes, bits, resize, truths, windows};
use crate::tensor::Shape;

/// Of an axis that the NPU handles in one operation.
const LONGEST_AXIS: usize = 1 << 16;
/// Of the last axis, in a transpose of `i32`.
const LONGEST_WIDE_ROW: usize = 1 << 14;
const LONGEST_ARGMAX: usize = 127;
const LARGEST_PADDED_AVERAGE: usize = 8;

/// An op that is left gets the complaint of the first row that it hits.
pub static LIMITS: Limits = Limits {
    program: "the Ethos-U55",
    rows: &[
        Limit {
            ops: &[CondIf, WhileLoop],
            is_hit_by: always,
            complaint: "has no control flow",
            mends: &[],
        },
        Limit {
            ops: &[Gather, Scatter],
            is_hit_by: always,
            complaint: "cannot index by data",
            mends: &[axes::INDEXING_AS_SLICES],
        },
        Limit {
            ops: &[],
            is_hit_by: |op| op.operands().chain(op.results()).any(truths::is_truth),
            complaint: "has no i1, so truth values cannot enter or leave a model",
            mends: &[
                truths::COMPARISON_AS_ARITHMETIC,
                truths::SELECT_AS_ARITHMETIC,
                truths::LOGIC_AS_ARITHMETIC,
                truths::TRUTHS_AS_BYTES,
            ],
        },
        Limit {
            ops: &[BitwiseAnd, BitwiseNot, BitwiseOr, BitwiseXor, IntDiv, LogicalRightShift],
            is_hit_by: always,
            complaint: "lacks this op",
            mends: &[bits::NOT_AS_SUB],
        },
        Limit {
            ops: &[ArithmeticRightShift, LogicalLeftShift],
            is_hit_by: |op| width(op.result()) < 32,
            complaint: "shifts only i32",
            mends: &[bits::SHIFT_IN_I32],
        },
        Limit {
            ops: &[ReduceMax, ReduceMin],
            is_hit_by: |op| width(op.result()) == 32,
            complaint: "has this op only for i8 and i16",
            mends: &[axes::EXTREMUM_BY_HALVING],
        },
        Limit {
            ops: &[ArgMax],
            is_hit_by: |op| !is_native_argmax(op),
            complaint: "cannot search an axis of more than 32768 elements",
            mends: &[axes::ARGMAX_AS_REDUCTIONS],
        },
        Limit {
            ops: &[Reverse],
            is_hit_by: reverses_channels,
            complaint: "cannot reverse channels",
            mends: &[axes::REVERSE_INNER_AXIS],
        },
        Limit {
            ops: &[Transpose],
            is_hit_by: is_large_transpose,
            complaint: "cannot transpose a tensor this large",
            mends: &[axes::WORK_IN_HALVES],
        },
        Limit {
            ops: &[ReduceSum],
            is_hit_by: |op| around_inner_axis(op).is_some_and(|[_, size, _]| size > LONGEST_AXIS),
            complaint: "sums more than 65536 elements only along the last axis",
            mends: &[],
        },
        Limit {
            ops: &[ReduceSum],
            is_hit_by: has_many_sums,
            complaint: "cannot make this many sums along an inner axis",
            mends: &[axes::WORK_IN_HALVES],
        },
        Limit {
            ops: &[MatMul],
            is_hit_by: |op| width(op.input(0)) > 8,
            complaint: "multiplies only matrices of i8",
            mends: &[],
        },
        Limit {
            ops: &[MatMul],
            is_hit_by: |op| sizes(op.input(1)).iter().skip(1).any(|&size| size > LONGEST_AXIS),
            complaint: "takes a second matrix of at most 65536 rows and columns",
            mends: &[],
        },
        Limit {
            ops: &[Conv2d, Conv3d, DepthwiseConv2d, TransposeConv2d],
            is_hit_by: has_computed_weights,
            complaint: "needs constants as the weights and the bias of a convolution",
            mends: &[],
        },
        Limit {
            ops: &[Conv2d, Conv3d, DepthwiseConv2d, Rescale, Resize, TransposeConv2d],
            is_hit_by: stores_i48,
            complaint: "cannot store i48, so such sums must go straight into a rescale",
            mends: &[],
        },
        Limit {
            ops: &[Conv3d],
            is_hit_by: always,
            complaint: "has only two-dimensional convolutions",
            mends: &[windows::CONV3D_AS_CONV2D],
        },
        Limit {
            ops: &[TransposeConv2d],
            is_hit_by: |op| !is_native_transposed_convolution(op),
            complaint: "has this op only for i8, and strides of 1 or 2",
            mends: &[SPREAD_TRANSPOSE_CONV2D],
        },
        Limit {
            ops: &[AvgPool2d],
            is_hit_by: |op| is_padded(op) && exceeds(op, Param::Kernel, LARGEST_PADDED_AVERAGE),
            complaint: "averages at most 8x8 pixels where there is padding",
            mends: &[],
        },
        Limit {
            ops: &[AvgPool2d, Conv2d, DepthwiseConv2d, MaxPool2d],
            is_hit_by: |op| exceeds(op, Param::Stride, windows::LONGEST_STRIDE) && !unrolls(op),
            complaint: "takes strides of at most 3 here",
            mends: &[windows::SHORTEN_STRIDES],
        },
        Limit {
            ops: &[Resize],
            is_hit_by: |op| op.is_bilinear(),
            complaint: "has no bilinear resize",
            mends: &[resize::BILINEAR_AS_SLICES],
        },
        Limit {
            ops: &[Resize],
            is_hit_by: |op| !op.is_bilinear() && !is_native_resize(op),
            complaint: "resizes only by 2, 4 or 8",
            mends: &[resize::RESIZE_ON_CENTRES, resize::NEAREST_AS_SLICES],
        },
    ],
};

fn width(value: Value) -> u32 {
    value.ty().storage().map_or(0, |element| element.bits())
}

/// Empty if a size is dynamic, which validation reports.
fn sizes(value: Value) -> Shape {
    value.ty().static_shape().unwrap_or_default()
}

fn exceeds(op: Op, param: Param, most: usize) -> bool {
    op.sizes(param).unwrap_or_default().iter().any(|&size| size > most)
}

fn is_padded(op: Op) -> bool {
    exceeds(op, Param::Pad, 0)
}

/// Whether the last three axes hold all the elements, which makes them one image to the NPU.
fn is_one_image(sizes: &[usize]) -> bool {
    sizes.iter().rev().skip(3).all(|&size| size == 1)
}

/// The size of the op's axis, between the numbers of elements before and after it. `None` for the
/// last axis.
fn around_inner_axis(op: Op) -> Option<[usize; 3]> {
    let sizes = sizes(op.input(0));
    let axis = op.axis().filter(|&axis| axis + 1 < sizes.len())?;
    Some([sizes[..axis].iter().product(), sizes[axis], sizes[axis + 1..].iter().product()])
}

fn is_native_argmax(op: Op) -> bool {
    let sizes = sizes(op.input(0));
    let Some((&channels, pixels)) = sizes.split_last() else { return true };
    width(op.input(0)) == 8
        && op.axis() == Some(pixels.len())
        && channels <= LONGEST_ARGMAX
        && is_one_image(&sizes)
        && pixels.iter().product::<usize>() <= LONGEST_AXIS
}

/// Vela itself moves the axis of a batch of images, or of a higher rank.
fn reverses_channels(op: Op) -> bool {
    let sizes = sizes(op.result());
    sizes.len() <= 4 && is_one_image(&sizes) && op.axis().map(|axis| axis + 1) == Some(sizes.len())
}

/// Vela transposes anything but one image in steps, each of which may merge all axes but two.
fn is_large_transpose(op: Op) -> bool {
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
fn has_many_sums(op: Op) -> bool {
    around_inner_axis(op)
        .is_some_and(|[outer, size, inner]| size <= LONGEST_AXIS && outer.max(inner) > LONGEST_AXIS)
}

fn stores_i48(op: Op) -> bool {
    let is_stored = |sums: Value| {
        let is_fused = sums.op().is_some_and(|op| op.is_convolution() || op.kind() == Resize)
            && sums.users().len() == 1
            && sums.users().all(|user| user.kind() == Rescale);
        width(sums) == 48 && !is_fused
    };
    is_stored(op.result()) || (op.kind() == Rescale && is_stored(op.input(0)))
}

fn is_native_transposed_convolution(op: Op) -> bool {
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
fn unrolls(op: Op) -> bool {
    op.kind() != DepthwiseConv2d
        && !is_padded(op)
        && !exceeds(op, Param::Dilation, 1)
        && op.input(0).producer(Pad).is_none()
}

/// One pixel, or one image whose centres or corners are aligned.
fn is_native_resize(op: Op) -> bool {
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
