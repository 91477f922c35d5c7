//! What an op will cost, known from shapes before it runs.

use super::{matrix, reduce, result_shape, splats};
use crate::dialect::{Op, OpKind, Param, elementwise, not_tosa, shape};
use crate::tensor::{ElementType, Tensor, element_count};

/// What a step counts, unless it is one of the `f32` products that vector instructions do.
const SCALAR_STEP: usize = 8;
/// What it counts to spell out one element that is not stored, which takes memory as well as time.
const EXPANSION: usize = 512;

/// About how many steps a bound op takes, if that can be more than it stores elements.
pub fn work(op: Op, operands: &[Tensor]) -> usize {
    match splats::for_one_element(op, operands) {
        Some(operands) => steps(op, &operands, || 1),
        None => steps(op, operands, || {
            result_shape(op, operands).map_or(0, |shape| shape.iter().product())
        }),
    }
}

fn steps(op: Op, operands: &[Tensor], result_count: impl Fn() -> usize) -> usize {
    use OpKind::*;
    let is_splat = |operand: &Tensor| operand.as_splat().is_some();
    let sizes = |index: usize, skipped| operands[index].shape().iter().skip(skipped);
    let unstored = |operands: &[Tensor]| {
        operands.iter().filter(|operand| is_splat(operand)).map(Tensor::len).max().unwrap_or(0)
    };
    // A weight is laid out in whole panels, however few columns it has.
    let product = |depth: usize| {
        let weight = if operands[0].element_type() == ElementType::F32 { 1 } else { SCALAR_STEP };
        let panel = if is_splat(&operands[op.weight_index()]) { depth } else { 0 };
        let unstored = unstored(operands).max(panel.saturating_mul(matrix::COLUMNS));
        (depth.saturating_mul(weight), unstored)
    };
    let (each, unstored): (usize, usize) = match op.kind() {
        ReduceSum | ReduceProduct if let Some(value) = operands[0].as_splat() => {
            let length = reduce::axis_length(&operands[0], op.axis().unwrap_or_default());
            return reduce::splat_steps(op.kind(), value).min(length).saturating_mul(SCALAR_STEP);
        }
        Gather if operands.iter().all(is_splat) => return 0,
        Gather | RowGather | RowGatherBlockScaled => {
            (0, unstored(&operands[op.inputs().len() - 1..]))
        }
        Scatter | Resize => (1, unstored(operands)),
        Conv2d | Conv2dBlockScaled | Conv3d | DepthwiseConv2d | TransposeConv2d
        | FullyConnected | MatMul | MatMulT | MatMulTBlockScaled => {
            product(shape::product_depth(op.bind(operands)))
        }
        Fft2d | Rfft2d => {
            (sizes(0, 1).sum::<usize>().saturating_mul(SCALAR_STEP), unstored(operands))
        }
        AvgPool2d | AvgPool2dAdaptive | MaxPool2d | MaxPool2dAdaptive => {
            let kernel = op.sizes(Param::Kernel).and_then(|kernel| element_count(&kernel));
            let kernel = kernel.unwrap_or(usize::MAX);
            (kernel.saturating_mul(SCALAR_STEP), unstored(operands).max(kernel))
        }
        // One step for each element that they read or write, or no kernel at all.
        elementwise!()
        | Cast
        | Identity
        | Rescale
        | ApplyScale
        | Table
        | ArgMax
        | ArgMin
        | ReduceAll
        | ReduceAny
        | ReduceMax
        | ReduceMin
        | ReduceProduct
        | ReduceSum
        | Concat
        | Pad
        | Reshape
        | Reverse
        | Slice
        | Tile
        | Transpose
        | Dim
        | ConcatShape
        | SliceShape
        | AddShape
        | SubShape
        | MulShape
        | DivCeilShape
        | DivFloorShape
        | ModShape
        | MaxShape
        | MinShape
        | Exp2Shape
        | Log2CeilShape
        | Log2FloorShape
        | AssertEqualShape
        | CastFromBlockScaled
        | CastToBlockScaled
        | ReshapeBlockScaled => return 0,
        Const
        | ConstShape
        | CondIf
        | WhileLoop
        | Yield
        | Variable
        | VariableRead
        | VariableWrite
        | Custom
        | not_tosa!() => return 0,
    };
    each.saturating_mul(result_count()).max(unstored.saturating_mul(EXPANSION))
}
