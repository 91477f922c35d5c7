//! Every rule beyond an op's row: the ops that it is about, and the releases that have it.

use std::sync::LazyLock;

use strum::EnumCount;

use super::sizes::has_inferred_shape;
use super::{
    control, elements, elementwise, layout, linear, quantized, reductions, shapes, windows,
};
use crate::diagnostic::Result;
use crate::dialect::OpKind::{self, *};
use crate::dialect::{Op, Releases};

struct Rule {
    check: fn(Op) -> Result<()>,
    releases: Releases,
    ops: &'static [&'static [OpKind]],
}

const fn rule(
    check: fn(Op) -> Result<()>,
    releases: std::ops::RangeInclusive<u8>,
    ops: &'static [&'static [OpKind]],
) -> Rule {
    Rule { check, releases: Releases::between(*releases.start(), *releases.end()), ops }
}

#[rustfmt::skip]
const UNARY: &[OpKind] = &[Abs, BitwiseNot, Ceil, Clz, Cos, Exp, Floor, Log, LogicalNot, Reciprocal, Rsqrt, Sin, Tanh];
#[rustfmt::skip]
const BINARY: &[OpKind] = &[
    Add, ArithmeticRightShift, BitwiseAnd, BitwiseOr, BitwiseXor, IntDiv, LogicalAnd, LogicalLeftShift,
    LogicalOr, LogicalRightShift, LogicalXor, Maximum, Minimum, Pow, Sub,
];
const COMPARISONS: &[OpKind] = &[Equal, Greater, GreaterEqual];
const REDUCTIONS: &[OpKind] =
    &[ReduceAll, ReduceAny, ReduceMax, ReduceMin, ReduceProduct, ReduceSum];
const AVERAGE_POOLS: &[OpKind] = &[AvgPool2d, AvgPool2dAdaptive];
const MAX_POOLS: &[OpKind] = &[MaxPool2d, MaxPool2dAdaptive];
const FORWARD_CONVS: &[OpKind] = &[Conv2d, Conv3d, DepthwiseConv2d];
const CONVS: &[OpKind] = &[Conv2d, Conv3d, DepthwiseConv2d, TransposeConv2d];
const BLOCK_SCALED: &[OpKind] = &[CastFromBlockScaled, CastToBlockScaled, MatMulTBlockScaled];
#[rustfmt::skip]
const SHAPE_ARITHMETIC: &[OpKind] = &[
    AddShape, SubShape, MulShape, DivCeilShape, DivFloorShape, ModShape, MaxShape, MinShape,
    Exp2Shape, Log2CeilShape, Log2FloorShape, AssertEqualShape,
];

/// An op's rules run in this order.
#[rustfmt::skip]
static RULES: &[Rule] = &[
    rule(elements::all_alike,               17..=24, &[UNARY, BINARY]),
    rule(elements::all_alike,               17..=20, &[&[Negate]]),
    rule(elements::all_alike,               20..=24, &[&[Clamp, Erf, Sigmoid, Transpose]]),
    rule(elements::all_alike,               21..=24, &[&[Fft2d, Rfft2d]]),
    rule(elements::all_alike,               24..=24, &[&[Reverse]]),
    rule(elements::inputs_alike,            17..=24, &[COMPARISONS]),
    rule(elements::kept,                    17..=24, &[REDUCTIONS, &[Concat, Reshape]]),
    rule(elements::moved,                   21..=24, &[MAX_POOLS, &[Concat, Gather, Negate, Pad, Reverse, RowGather, Scatter, Select, Slice, Tile]]),
    rule(elements::moved,                   24..=24, &[AVERAGE_POOLS]),
    rule(elements::storage_kept,            19..=24, &[&[Clamp]]),
    rule(elements::constant,                20..=24, &[&[Const]]),
    rule(elements::product,                 17..=24, &[&[Mul]]),

    rule(elementwise::broadcasts,           17..=24, &[BINARY, COMPARISONS, &[Select]]),
    rule(elementwise::broadcasts,           17..=19, &[UNARY, &[Clamp, Mul, Negate, Sigmoid]]),
    rule(elementwise::same_rank,            20..=24, &[BINARY, COMPARISONS, &[Mul, Select]]),
    rule(elementwise::inputs_broadcast,     21..=24, &[&[Mul]]),
    rule(has_inferred_shape,                24..=24, &[&[Mul]]),
    rule(elementwise::same_shape,           20..=24, &[UNARY, &[Clamp, Erf, Negate, Sigmoid]]),
    rule(elementwise::same_shape,           21..=24, &[&[Fft2d]]),
    rule(elementwise::same_shape,           22..=24, &[&[Cast]]),
    rule(elementwise::same_shape,           24..=24, &[&[Rescale, Reverse]]),
    rule(has_inferred_shape,                17..=19, &[&[Equal]]),
    rule(elementwise::no_float_shift,       21..=22, &[&[Mul]]),
    rule(elementwise::clamp_bounds,         19..=24, &[&[Clamp]]),
    rule(elementwise::clamp_order,          21..=24, &[&[Clamp]]),
    rule(has_inferred_shape,                20..=24, &[&[Table]]),

    rule(reductions::axis,                  19..=24, &[REDUCTIONS, &[Reverse]]),
    rule(reductions::result,                17..=24, &[REDUCTIONS]),
    rule(reductions::index,                 19..=24, &[&[ArgMax, ArgMin]]),
    rule(has_inferred_shape,                21..=24, &[&[ArgMax, ArgMin]]),

    rule(quantized::zero_points,            21..=24, &[AVERAGE_POOLS, CONVS, &[MatMul, MatMulT, Negate]]),
    rule(quantized::info,                   17..=20, &[FORWARD_CONVS, &[FullyConnected]]),
    rule(quantized::info,                   20..=20, &[&[TransposeConv2d]]),
    rule(quantized::rescale,                21..=24, &[&[Rescale]]),
    rule(quantized::apply_scale,            17..=24, &[&[ApplyScale]]),
    rule(quantized::block_scaled,           22..=24, &[BLOCK_SCALED]),

    rule(linear::ranked_operands,           17..=20, &[FORWARD_CONVS, &[FullyConnected]]),
    rule(linear::ranked_operands,           20..=20, &[&[TransposeConv2d]]),
    rule(linear::weight_type,               17..=20, &[CONVS, &[FullyConnected]]),
    rule(linear::conv_types,                21..=24, &[CONVS]),
    rule(linear::accumulator_type,          20..=24, &[CONVS]),
    rule(linear::conv_accumulator,          20..=22, &[CONVS]),
    rule(linear::accumulator_type,          17..=24, &[AVERAGE_POOLS]),
    rule(linear::pool_accumulator,          17..=24, &[AVERAGE_POOLS]),
    rule(linear::pool_types,                17..=20, &[AVERAGE_POOLS]),
    rule(linear::bias,                      21..=24, &[CONVS]),
    rule(linear::matmul_types,              21..=22, &[&[MatMul]]),
    rule(linear::matmul_shapes,             24..=24, &[&[MatMul, MatMulT]]),
    rule(linear::fourier,                   21..=24, &[&[Fft2d, Rfft2d]]),

    rule(windows::not_empty,                17..=19, &[FORWARD_CONVS, &[AvgPool2d, FullyConnected, Reshape]]),
    rule(windows::pool,                     21..=24, &[AVERAGE_POOLS, MAX_POOLS]),
    rule(windows::convolution,              21..=24, &[FORWARD_CONVS]),
    rule(windows::out_shape,                17..=20, &[&[TransposeConv2d]]),
    rule(windows::transposed_convolution,   21..=24, &[&[TransposeConv2d]]),
    rule(windows::resize,                   21..=22, &[&[Resize]]),

    rule(layout::concat,                    17..=24, &[&[Concat]]),
    rule(layout::ranked_result,             17..=20, &[&[Pad, Reshape]]),
    rule(layout::keeps_rank,                19..=24, &[&[Reverse, Tile, Transpose]]),
    rule(layout::keeps_rank,                20..=24, &[&[Pad]]),
    rule(layout::keeps_rank,                21..=24, &[&[Slice]]),
    rule(layout::reshape_count,             17..=24, &[&[Reshape]]),
    rule(layout::reshape_sizes,             19..=24, &[&[Reshape]]),
    rule(layout::list_lengths,              19..=24, &[&[Slice, Tile, Transpose]]),
    rule(layout::list_lengths,              20..=24, &[&[Pad]]),
    rule(layout::pad,                       21..=22, &[&[Pad]]),
    rule(layout::multiples,                 20..=24, &[&[Tile]]),
    rule(layout::permutation,               19..=24, &[&[Transpose]]),
    rule(layout::transposed_sizes,          20..=24, &[&[Transpose]]),
    rule(layout::ranked_indices,            17..=20, &[&[Gather, Scatter]]),
    rule(layout::row_count,                 24..=24, &[&[RowGather]]),
    rule(has_inferred_shape,                21..=24, &[&[Gather, RowGather, Scatter]]),
    rule(layout::scatter_rows,              21..=24, &[&[Scatter]]),

    rule(shapes::constant,                  21..=24, &[&[ConstShape]]),
    rule(shapes::same_length,               22..=24, &[SHAPE_ARITHMETIC]),
    rule(shapes::dim,                       22..=24, &[&[Dim]]),
    rule(shapes::concat,                    22..=24, &[&[ConcatShape]]),
    rule(shapes::slice,                     22..=24, &[&[SliceShape]]),

    rule(control::counts,                   17..=24, &[&[CondIf, WhileLoop]]),
    rule(control::types,                    21..=24, &[&[CondIf, WhileLoop]]),
];

pub fn check(op: Op) -> Result<()> {
    static BY_KIND: LazyLock<[Vec<&Rule>; OpKind::COUNT]> = LazyLock::new(|| {
        let mut by_kind = [const { Vec::new() }; OpKind::COUNT];
        for rule in RULES {
            rule.ops.iter().copied().flatten().for_each(|&kind| by_kind[kind as usize].push(rule));
        }
        by_kind
    });
    let rules = BY_KIND[op.kind() as usize].iter();
    rules.filter(|rule| rule.releases.contains(op.release())).try_for_each(|rule| (rule.check)(op))
}
