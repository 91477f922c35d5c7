//! Every rule beyond an op's row: the ops that it is about, and the releases that have it.

use std::sync::LazyLock;

use strum::EnumCount;

use super::sizes::has_inferred_shape;
use super::{
    blocks, control, elements, elementwise, layout, linear, quantized, reductions, shapes, windows,
};
use crate::diagnostic::Result;
use crate::dialect::OpKind::{self, *};
use crate::dialect::table::Kinds;
use crate::dialect::{Family, Op, Releases};

struct Rule {
    check: fn(Op) -> Result<()>,
    releases: Releases,
    ops: &'static [&'static [OpKind]],
}

const fn rule(
    check: fn(Op) -> Result<()>,
    releases: Releases,
    ops: &'static [&'static [OpKind]],
) -> Rule {
    Rule { check, releases, ops }
}

const ALWAYS: Releases = Releases::ALL;

const fn since(first: u8) -> Releases {
    Releases::since(first)
}

const fn until(last: u8) -> Releases {
    Releases::until(last)
}

const fn between(first: u8, last: u8) -> Releases {
    Releases::between(first, last)
}

/// The elementwise ops that every release verifies alike. The others are named in the rules.
const UNARY: &[OpKind] =
    Kinds::of(Family::Unary, &[Cast, Clamp, Erf, Identity, Negate, Sigmoid]).list();
const BINARY: &[OpKind] =
    Kinds::of(Family::Broadcast, &[Equal, Greater, GreaterEqual, Mul, Select]).list();
const COMPARISONS: &[OpKind] = &[Equal, Greater, GreaterEqual];
const REDUCTIONS: &[OpKind] =
    &[ReduceAll, ReduceAny, ReduceMax, ReduceMin, ReduceProduct, ReduceSum];
const RESHAPES: &[OpKind] = &[Reshape, ReshapeBlockScaled];
const AVERAGE_POOLS: &[OpKind] = &[AvgPool2d, AvgPool2dAdaptive];
const MAX_POOLS: &[OpKind] = &[MaxPool2d, MaxPool2dAdaptive];
const FORWARD_CONVS: &[OpKind] = &[Conv2d, Conv3d, DepthwiseConv2d];
const CONVS: &[OpKind] = &[Conv2d, Conv3d, DepthwiseConv2d, TransposeConv2d];
const SEPARATE_SCALES: &[OpKind] =
    &[CastFromBlockScaled, CastToBlockScaled, Conv2dBlockScaled, MatMulTBlockScaled];
const MOVED_SCALES: &[OpKind] = &[ReshapeBlockScaled, RowGatherBlockScaled];
#[rustfmt::skip]
const SHAPE_ARITHMETIC: &[OpKind] = &[
    AddShape, SubShape, MulShape, DivCeilShape, DivFloorShape, ModShape, MaxShape, MinShape,
    Exp2Shape, Log2CeilShape, Log2FloorShape, AssertEqualShape,
];

/// An op's rules run in this order.
#[rustfmt::skip]
static RULES: &[Rule] = &[
    rule(elements::all_alike,               ALWAYS,          &[UNARY, BINARY]),
    rule(elements::all_alike,               until(20),       &[&[Negate]]),
    rule(elements::all_alike,               since(20),       &[&[Clamp, Erf, Sigmoid, Transpose]]),
    rule(elements::all_alike,               since(21),       &[&[Fft2d, Rfft2d]]),
    rule(elements::all_alike,               since(24),       &[&[Reverse]]),
    rule(elements::inputs_alike,            ALWAYS,          &[COMPARISONS]),
    rule(elements::kept,                    ALWAYS,          &[REDUCTIONS, &[Concat, Reshape]]),
    rule(elements::moved,                   since(21),       &[MAX_POOLS, &[Concat, Gather, Negate, Pad, Reverse, RowGather, Scatter, Select, Slice, Tile]]),
    rule(elements::moved,                   since(24),       &[AVERAGE_POOLS]),
    rule(elements::storage_kept,            since(18),       &[&[Clamp]]),
    rule(elements::constant,                since(20),       &[&[Const]]),
    rule(elements::product,                 ALWAYS,          &[&[Mul]]),

    rule(elementwise::broadcasts,           ALWAYS,          &[BINARY, COMPARISONS, &[Select]]),
    rule(elementwise::broadcasts,           until(19),       &[UNARY, &[Clamp, Mul, Negate, Sigmoid]]),
    rule(elementwise::same_rank,            since(20),       &[BINARY, COMPARISONS, &[Mul, Select]]),
    rule(elementwise::inputs_broadcast,     since(21),       &[&[Mul]]),
    rule(has_inferred_shape,                since(23),       &[&[Mul]]),
    rule(elementwise::same_shape,           since(20),       &[UNARY, &[Clamp, Erf, Negate, Sigmoid]]),
    rule(elementwise::same_shape,           since(21),       &[&[Fft2d]]),
    rule(elementwise::same_shape,           since(22),       &[&[Cast]]),
    rule(elementwise::same_shape,           since(23),       &[&[Rescale]]),
    rule(elementwise::same_shape,           since(24),       &[&[Reverse]]),
    rule(has_inferred_shape,                until(19),       &[&[Equal]]),
    rule(elementwise::no_float_shift,       between(21, 23), &[&[Mul]]),
    rule(elementwise::clamp_bounds,         since(18),       &[&[Clamp]]),
    rule(elementwise::clamp_order,          since(21),       &[&[Clamp]]),
    rule(has_inferred_shape,                since(20),       &[&[Table]]),

    rule(reductions::axis,                  since(18),       &[REDUCTIONS, &[Reverse]]),
    rule(reductions::result,                ALWAYS,          &[REDUCTIONS]),
    rule(reductions::index,                 since(18),       &[&[ArgMax, ArgMin]]),
    rule(has_inferred_shape,                since(21),       &[&[ArgMax, ArgMin]]),

    rule(quantized::zero_points,            since(21),       &[AVERAGE_POOLS, CONVS, &[MatMul, MatMulT, Negate]]),
    rule(quantized::info,                   until(20),       &[FORWARD_CONVS, &[FullyConnected]]),
    rule(quantized::info,                   between(20, 20), &[&[TransposeConv2d]]),
    rule(quantized::rescale,                since(21),       &[&[Rescale]]),
    rule(quantized::apply_scale,            ALWAYS,          &[&[ApplyScale]]),
    rule(elementwise::unsigned_input,       since(24),       &[&[Cast]]),

    rule(blocks::constant,                  since(24),       &[&[Const]]),
    rule(blocks::cast,                      since(24),       &[&[Cast]]),
    rule(blocks::are_kept,                  since(24),       &[&[Resize, Transpose]]),
    rule(blocks::separate_scales,           ALWAYS,          &[SEPARATE_SCALES]),
    rule(blocks::factors_alike,             ALWAYS,          &[&[Conv2dBlockScaled, MatMulTBlockScaled]]),
    rule(blocks::bias_like_result,          ALWAYS,          &[&[Conv2dBlockScaled]]),
    rule(blocks::matrix_product,            ALWAYS,          &[&[MatMulTBlockScaled]]),
    rule(blocks::moved,                     ALWAYS,          &[MOVED_SCALES]),
    rule(has_inferred_shape,                ALWAYS,          &[MOVED_SCALES, &[Conv2dBlockScaled]]),

    rule(linear::ranked_operands,           until(20),       &[FORWARD_CONVS, &[FullyConnected]]),
    rule(linear::ranked_operands,           between(20, 20), &[&[TransposeConv2d]]),
    rule(linear::weight_type,               until(20),       &[CONVS, &[FullyConnected]]),
    rule(linear::conv_types,                since(21),       &[CONVS]),
    rule(linear::accumulator_type,          since(20),       &[CONVS]),
    rule(linear::conv_accumulator,          between(20, 23), &[CONVS]),
    rule(linear::accumulator_type,          ALWAYS,          &[AVERAGE_POOLS]),
    rule(linear::pool_accumulator,          ALWAYS,          &[AVERAGE_POOLS]),
    rule(linear::pool_types,                until(20),       &[AVERAGE_POOLS]),
    rule(linear::bias,                      since(21),       &[CONVS, &[Conv2dBlockScaled]]),
    rule(linear::matmul_types,              between(21, 23), &[&[MatMul]]),
    rule(has_inferred_shape,                since(23),       &[&[MatMul, MatMulT]]),
    rule(linear::fourier,                   since(21),       &[&[Fft2d, Rfft2d]]),

    rule(windows::not_empty,                until(19),       &[FORWARD_CONVS, &[AvgPool2d, FullyConnected, Reshape]]),
    rule(windows::pool_padding,             since(21),       &[AVERAGE_POOLS, MAX_POOLS]),
    rule(windows::steps_evenly,             since(21),       &[AVERAGE_POOLS, MAX_POOLS, FORWARD_CONVS, &[Conv2dBlockScaled]]),
    rule(windows::out_shape,                until(20),       &[&[TransposeConv2d]]),
    rule(windows::transposed_convolution,   since(21),       &[&[TransposeConv2d]]),
    rule(windows::steps_evenly,             between(21, 23), &[&[Resize]]),

    rule(layout::concat,                    ALWAYS,          &[&[Concat]]),
    rule(layout::ranked_result,             until(20),       &[&[Pad, Reshape]]),
    rule(layout::keeps_rank,                since(18),       &[&[Reverse, Tile, Transpose]]),
    rule(layout::keeps_rank,                since(20),       &[&[Pad]]),
    rule(layout::keeps_rank,                since(21),       &[&[Slice]]),
    rule(layout::reshape_count,             ALWAYS,          &[RESHAPES]),
    rule(layout::reshape_sizes,             since(19),       &[RESHAPES]),
    rule(layout::reshape_holds_input,       ALWAYS,          &[RESHAPES]),
    rule(layout::list_lengths,              since(18),       &[&[Slice, Tile, Transpose]]),
    rule(layout::list_lengths,              since(20),       &[&[Pad]]),
    rule(layout::pad,                       between(21, 23), &[&[Pad]]),
    rule(layout::slice,                     between(23, 23), &[&[Slice]]),
    rule(layout::multiples,                 since(20),       &[&[Tile]]),
    rule(layout::permutation,               since(18),       &[&[Transpose]]),
    rule(layout::transposed_sizes,          since(20),       &[&[Transpose]]),
    rule(layout::ranked_indices,            until(20),       &[&[Gather, Scatter]]),
    rule(layout::row_count,                 ALWAYS,          &[&[RowGather, RowGatherBlockScaled]]),
    rule(has_inferred_shape,                since(21),       &[&[Gather, RowGather, Scatter]]),
    rule(layout::scatter_rows,              since(21),       &[&[Scatter]]),

    rule(shapes::constant,                  since(21),       &[&[ConstShape]]),
    rule(shapes::same_length,               since(22),       &[SHAPE_ARITHMETIC]),
    rule(shapes::dim,                       since(22),       &[&[Dim]]),
    rule(shapes::concat,                    since(22),       &[&[ConcatShape]]),
    rule(shapes::slice,                     since(22),       &[&[SliceShape]]),

    rule(control::counts,                   ALWAYS,          &[&[CondIf, WhileLoop]]),
    rule(control::types,                    since(21),       &[&[CondIf, WhileLoop]]),
];

/// The specification's error conditions that some release does not verify, for validation to check.
#[rustfmt::skip]
static ERROR_CONDITIONS: &[Rule] = &[
    rule(layout::spelled_out,               ALWAYS,          &[RESHAPES, &[Pad, Tile]]),
    rule(layout::slice_bounds,              ALWAYS,          &[&[Slice]]),
    rule(layout::has_an_axis,               until(20),       &[REDUCTIONS, &[Concat, Pad, Reverse, Slice, Tile, Transpose]]),
    rule(layout::scatter_rows,              until(20),       &[&[Scatter]]),
    rule(blocks::are_kept,                  ALWAYS,          &[&[Slice]]),
    rule(elementwise::same_rank,            until(19),       &[BINARY, COMPARISONS, &[Mul, Select]]),
    rule(elementwise::clamp_order,          until(20),       &[&[Clamp]]),
    rule(linear::fourier,                   until(20),       &[&[Fft2d, Rfft2d]]),
    rule(windows::pool_padding,             until(20),       &[AVERAGE_POOLS, MAX_POOLS]),
    rule(windows::steps_evenly,             until(20),       &[AVERAGE_POOLS, MAX_POOLS, FORWARD_CONVS]),
    rule(windows::transposed_convolution,   until(20),       &[&[TransposeConv2d]]),
];

pub fn check_error_conditions(op: Op) -> Result<()> {
    if layout::is_tolerated_empty_slice(op) {
        return Ok(());
    }
    let applies = |rule: &&Rule| {
        rule.releases.contains(op.release()) && rule.ops.iter().any(|ops| ops.contains(&op.kind()))
    };
    ERROR_CONDITIONS.iter().filter(applies).try_for_each(|rule| (rule.check)(op))?;
    has_inferred_shape(op)
}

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
