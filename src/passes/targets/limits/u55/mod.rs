//! What Vela refuses for the Ethos-U55 alone.

mod shapes;

use super::vela::has_computed_weights;
use super::{Limit, Limits, always};
use crate::dialect::OpKind::*;
use crate::dialect::Param;
use crate::passes::legalize::decompose::SPREAD_TRANSPOSE_CONV2D;
use crate::passes::rules::expansions::{axes, bits, resize, truths, windows};
use crate::passes::rules::layers::{strides, upsampling};
use crate::passes::rules::npu_reach::{LONGEST_AXIS, LONGEST_STRIDE};
use crate::passes::rules::{per_channel, rescales, scatter};
use crate::passes::simplify::layout::proposals::HOIST_LAYOUT_OP;
use shapes::*;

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
            mends: &[axes::INDEXING_AS_SLICES, scatter::SCATTER_AS_EXTREMA],
        },
        Limit {
            ops: &[],
            is_hit_by: has_truth_values,
            complaint: "has no i1, and these truth values cannot become bytes",
            mends: &[
                per_channel::PRELU_AS_SUM,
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
            mends: &[bits::NOT_AS_SUB, bits::MASK_AS_SHIFTS, bits::SHIFT_IN_I32],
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
            mends: &[rescales::REDUCE_BEFORE_WIDENING, axes::EXTREMUM_BY_HALVING],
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
            ops: &[Reshape],
            is_hit_by: is_batch_from_higher_rank,
            complaint: "cannot read a batch that is sliced in a higher rank, on which Vela crashes",
            mends: &[HOIST_LAYOUT_OP],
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
            mends: &[upsampling::TRANSPOSED_LAYER_IN_PHASES, SPREAD_TRANSPOSE_CONV2D],
        },
        Limit {
            ops: &[AvgPool2d],
            is_hit_by: |op| is_padded(op) && exceeds(op, Param::Kernel, LARGEST_PADDED_AVERAGE),
            complaint: "averages at most 8x8 pixels where there is padding",
            mends: &[],
        },
        Limit {
            ops: &[AvgPool2d, Conv2d, DepthwiseConv2d, MaxPool2d],
            is_hit_by: |op| exceeds(op, Param::Stride, LONGEST_STRIDE) && !unrolls(op),
            complaint: "takes strides of at most 3 here",
            mends: &[strides::STRIDE_AS_DEPTH, windows::SHORTEN_STRIDES],
        },
        Limit {
            ops: &[Resize],
            is_hit_by: |op| op.is_bilinear(),
            complaint: "has no bilinear resize",
            mends: &[
                upsampling::BILINEAR_OF_ONE_PIXEL,
                upsampling::BILINEAR_IN_PHASES,
                resize::BILINEAR_AS_SLICES,
            ],
        },
        Limit {
            ops: &[Resize],
            is_hit_by: |op| !op.is_bilinear() && !is_native_resize(op),
            complaint: "resizes only by 2, 4 or 8",
            mends: &[resize::RESIZE_ON_CENTRES, resize::NEAREST_AS_SLICES],
        },
    ],
};
