//! The work of the operations that combine many elements: products, pools, reductions and resizes.

use super::operation::{Operation, placed};
use super::work::{Map, Unit, Work, in_blocks};
use super::{Npu, moves};
use crate::dialect::OpKind::*;
use crate::dialect::{Op, Param, Value, shape};
use crate::passes::rules::npu_reach::{LONGEST_DILATION, LONGEST_STRIDE};
use crate::tensor::{ElementType, Tensor};

/// A depthwise convolution takes as long for a smaller result as for one of this many pixels.
const LEAST_DEPTHWISE_PIXELS: f64 = 20.0;

pub fn work(npu: &Npu, operation: &Operation, output: &Map) -> Vec<Work> {
    let op = operation.core;
    let Some(&input) = operation.inputs.first() else { return Vec::new() };
    let input = placed(npu, input);
    let (mut steps, last) = match op.kind() {
        _ if op.is_convolution() => (Vec::new(), convolution(npu, op, &input)),
        MatMul => matmul(npu, op),
        AvgPool2d | MaxPool2d => (Vec::new(), pool(npu, op)),
        Resize => (
            Vec::new(),
            started(op).with(Unit::ResizedElement, Map::of(op.result()).padded_elements(npu)),
        ),
        ReduceSum => sum(npu, op, &input),
        ArgMax | ReduceAll | ReduceAny | ReduceMax | ReduceMin => (Vec::new(), comparison(op)),
        _ => (Vec::new(), started(op)),
    };
    // A kernel reads blocks of channels, which fill a burst only in a deep map.
    let waste = match input.depth() {
        depth if depth == 16 || depth % 64 == 0 => 1.0,
        48.. => 2.0,
        ..16 if op.kind() == DepthwiseConv2d => 24.0,
        _ => 8.0,
    };
    steps.push(last.accessing(&input, Unit::KernelReadByte, waste).writing(output));
    steps
}

fn started(op: Op) -> Work {
    Work::NONE.with(Unit::Start, pieces(op))
}

/// Each batch is a step of its own, and so is each pixel under a long stride.
fn pieces(op: Op) -> f64 {
    let result = Map::of(op.result());
    let is_unrolled =
        op.sizes(Param::Stride).is_some_and(|it| it.iter().any(|&it| it > LONGEST_STRIDE));
    if is_unrolled && op.kind() != TransposeConv2d {
        result.pixels()
    } else {
        result.batches as f64
    }
}

fn convolution(npu: &Npu, op: Op, input: &Map) -> Work {
    let result = Map::of(op.result());
    let kernel: Vec<_> =
        shape::kernel_sizes(op).into_iter().map(|size| size.unwrap_or(1)).collect();
    let taps: usize = kernel.iter().product();
    let least_pixels = if op.kind() == DepthwiseConv2d { LEAST_DEPTHWISE_PIXELS } else { 1.0 };
    let pixels = result.pixels().max(least_pixels * result.batches as f64);
    let sums = pixels * in_blocks(result.depth()) * input.element_bytes as f64;
    // Where the input is shallow, the multipliers take four taps at once, not more channels.
    let products = match op.kind() {
        DepthwiseConv2d => (Unit::DepthwiseProduct, sums * taps.next_multiple_of(4) as f64),
        _ if input.depth() < 32 => (
            Unit::ConvolutionProduct,
            sums * taps.next_multiple_of(4) as f64 * in_blocks(input.depth()),
        ),
        _ => (Unit::ConvolutionProduct, sums * (taps * input.depth().next_multiple_of(16)) as f64),
    };
    let work = started(op)
        // The weights are never in the SRAM.
        .with(Unit::ExternalStart, pieces(op))
        .with(products.0, products.1)
        .with(Unit::KernelResult, result.padded_elements(npu))
        .with(Unit::WeightByte, pieces(op) * (compressed_bytes(op) + 10.0 * result.depth() as f64));

    // Each piece of a wide dilation is charged nearly like the whole.
    let dilations = op.sizes(Param::Dilation).unwrap_or_default();
    let repeats = dilations.iter().filter(|&&it| it > LONGEST_DILATION).product::<usize>() as f64;
    let is_spread =
        op.kind() == TransposeConv2d && op.sizes(Param::Stride).is_some_and(|it| it != [1, 1]);
    work.times(if is_spread && npu.transposes_freely { 2.0 } else { repeats })
}

/// Of the weights of a convolution. A zero takes about half a byte, and a sample tells how many there are.
fn compressed_bytes(op: Op) -> f64 {
    const SAMPLES: usize = 64;
    /// A large prime, so that the samples follow no pattern of the taps.
    const STEP: usize = 1_000_003;
    let bytes = Map::of(op.input(1)).bytes();
    let is_bytes = |it: &Tensor| it.element_type() == ElementType::I8 && it.len() > 0;
    let Some(weights) = op.input(1).constant().filter(is_bytes) else { return bytes };
    let zero = op.int(Param::WeightZp).unwrap_or(0).into();
    let mut scratch = Vec::new();
    let is_zero = |index: &usize| {
        let mut weight = [0_i128];
        weights.load(index * STEP % weights.len(), &mut weight, &mut scratch);
        weight == [zero]
    };
    bytes * (1.0 - 0.5 * (0..SAMPLES).filter(is_zero).count() as f64 / SAMPLES as f64)
}

/// Vela first transposes the second operand, which cancels against a transpose just before.
fn matmul(npu: &Npu, op: Op) -> (Vec<Work>, Work) {
    let [batches, _, columns] = Map::of(op.result()).sizes;
    let depth = Map::of(op.input(0)).depth();
    let second = placed(npu, op.input(1));
    let is_transposed = moves::is_undone_by_matmul(op.input(1));
    let before =
        if is_transposed { Vec::new() } else { moves::transpose(npu, &second, [0, 2, 1], false) };
    let products = Map::of(op.result()).elements() * second.element_bytes as f64 * in_blocks(depth);
    let results = Map::of(op.result()).padded_elements(npu);
    let work = Work::NONE.with(Unit::Start, batches as f64).with(Unit::KernelResult, results);
    // The U55 has no such operation, and multiplies and sums for each column.
    let starts = if npu.chains { 0 } else { batches * columns };
    (before, work.with(Unit::MatrixProduct, products).with(Unit::ElementwiseStart, starts as f64))
}

fn pool(npu: &Npu, op: Op) -> Work {
    let result = Map::of(op.result());
    let taps: usize = op.sizes(Param::Kernel).unwrap_or_default().iter().product();
    let elements = result.pixels() * in_blocks(result.depth()) * taps.max(4) as f64;
    started(op)
        .with(Unit::PooledElement, elements)
        .with(Unit::KernelResult, result.padded_elements(npu))
}

/// The input of a reduction as a map whose width is the axis.
fn along_width(op: Op, input: Value) -> Map {
    let shape = input.ty().static_shape().unwrap_or_default();
    let axis = op.axis().unwrap_or(0).min(shape.len());
    let (outer, rest) = shape.split_at(axis);
    let (length, inner) = rest.split_first().unwrap_or((&1, &[]));
    Map::of(input).reshaped([outer.iter().product(), *length, inner.iter().product()])
}

/// Only the depth can be summed.
fn sum(npu: &Npu, op: Op, input: &Map) -> (Vec<Work>, Work) {
    let rows = Map { sizes: along_width(op, op.input(0)).sizes, batches: 1, ..*input };
    let before =
        if rows.depth() > 1 { moves::transpose(npu, &rows, [0, 2, 1], false) } else { Vec::new() };
    let sums = Map::of(op.result()).elements();
    let work =
        started(op).with(Unit::SummedElement, sums * rows.sizes[1].next_multiple_of(16) as f64);
    (before, work.with(Unit::KernelResult, 2.0 * sums))
}

/// An extremum is a pool, which compares whole pixels.
fn comparison(op: Op) -> Work {
    let rows = along_width(op, op.input(0));
    let elements = rows.pixels() * in_blocks(rows.depth());
    Work::NONE.with(Unit::Start, 1.0).with(Unit::ComparedElement, elements)
}
