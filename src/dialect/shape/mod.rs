//! The shape of an op's result, from those of its inputs and from its parameters.
//! One rule serves the verifier, shape inference and the evaluator.

mod blocks;
mod layout;
mod windows;

use super::{Family, Op, OpKind, Param, Release, elementwise, not_tosa};
use crate::ir::Dim;

pub use blocks::{keeps_blocks, scales_for};
pub use layout::{can_hold, inverse, is_reshape_target, keeps_order, padded, permuted};
pub use windows::{Travel, kernel_sizes, spread_sizes, travels};

/// The highest rank that a type may have.
pub const MAX_RANK: usize = 1024;

/// The largest window, and the most padding, that the specification's level 8K allows.
pub const MAX_KERNEL: i128 = 8192;

/// The dimensions of a ranked result, or `None` for an unranked one.
pub type Dims = Option<Vec<Dim>>;

/// Fails with the reason why no shape can satisfy the op.
type Inferred = Result<Dims, String>;

/// What is known of the shape of `op`'s first result. A `!tosa.shape` counts as a list.
#[rustfmt::skip]
pub fn infer(op: Op) -> Inferred {
    use OpKind::*;
    match op.kind() {
        elementwise!() if op.family() == Family::Broadcast => broadcast((0..op.inputs().len()).map(|index| op.input_dims(index))),
        elementwise!() | Cast | Identity | Rescale | Table | ApplyScale | CastFromBlockScaled | CastToBlockScaled => Ok(op.input_dims(0)),
        ArgMax | ArgMin | ReduceAll | ReduceAny | ReduceMax | ReduceMin | ReduceProduct | ReduceSum => reduce(op),

        Conv2d | Conv2dBlockScaled | Conv3d | DepthwiseConv2d | TransposeConv2d => windows::convolution(op),
        AvgPool2d | AvgPool2dAdaptive | MaxPool2d | MaxPool2dAdaptive | Resize => windows::image(op),
        FullyConnected => fully_connected(op),
        MatMul | MatMulT | MatMulTBlockScaled => matrix_product(op, matrices(op, 0)?, matrices(op, op.weight_index())?),
        Fft2d => fourier(op),
        Rfft2d => real_fourier(op),

        Concat => layout::concat(op),
        Pad => layout::pad(op),
        Reshape | ReshapeBlockScaled => layout::reshape(op),
        Reverse => layout::reverse(op),
        Slice => layout::slice(op),
        Tile => layout::tile(op),
        Transpose => layout::transpose(op),
        Gather | RowGather | RowGatherBlockScaled => layout::gather(op),
        Scatter => layout::scatter(op),

        _ if op.is_shape_cast() => Ok(op.input_dims(0)),
        Const | ConstShape | CondIf | WhileLoop | Yield | Variable | VariableRead | VariableWrite | Custom | Dim
        | ConcatShape | SliceShape | AddShape | SubShape | MulShape | DivCeilShape | DivFloorShape | ModShape
        | MaxShape | MinShape | Exp2Shape | Log2CeilShape | Log2FloorShape | AssertEqualShape
        | not_tosa!() => Ok(declared(op)),
    }
}

/// How many terms each sum of a convolution or a matrix product has. A size that is not known
/// counts as 1.
pub fn product_depth(op: Op) -> usize {
    let weight = op.input_dims(op.weight_index()).unwrap_or_default();
    let summed: Vec<Dim> = match op.kind() {
        OpKind::DepthwiseConv2d => weight.into_iter().take(2).collect(),
        _ if op.is_convolution() => weight.into_iter().skip(1).collect(),
        _ => op.input_dims(0).unwrap_or_default().pop().into_iter().collect(),
    };
    summed.into_iter().flatten().fold(1, usize::saturating_mul)
}

fn declared(op: Op) -> Dims {
    let ty = op.results().next()?.ty();
    match ty.shape_length() {
        Some(length) => Some(vec![Some(length)]),
        None => ty.dims().map(<[_]>::to_vec),
    }
}

fn fully_connected(op: Op) -> Inferred {
    let [batch, depth] = ranked(op, 0)?;
    let [outputs, weight_depth] = ranked(op, 1)?;
    agree("the input channels", depth, weight_depth)?;
    Ok(Some(vec![batch, output_channels(op, outputs)?]))
}

fn fourier(op: Op) -> Inferred {
    let parts = ranked::<3>(op, 0)?.into_iter().zip(ranked::<3>(op, 1)?);
    let one = |(real, imaginary)| agree("the sizes of the two parts", real, imaginary);
    parts.map(one).collect::<Result<_, _>>().map(Some)
}

fn real_fourier(op: Op) -> Inferred {
    let [batch, height, width] = ranked(op, 0)?;
    Ok(Some(vec![batch, height, width.map(|width| width / 2 + 1)]))
}

/// Like [`infer`], for any of `op`'s results.
pub fn infer_result(op: Op, index: usize) -> Inferred {
    match op.kind() {
        OpKind::CastToBlockScaled | OpKind::ReshapeBlockScaled | OpKind::RowGatherBlockScaled
            if index == 1 =>
        {
            Ok(infer(op)?.map(scales_for))
        }
        OpKind::Fft2d | OpKind::Rfft2d => infer(op),
        _ if index == 0 => infer(op),
        _ => Ok(None),
    }
}

/// Shapes are aligned at their last dimension, and a size of 1 stretches.
pub fn broadcast(shapes: impl Iterator<Item = Dims>) -> Inferred {
    let Some(mut shapes) = shapes.collect::<Option<Vec<_>>>() else { return Ok(None) };
    let longest = (0..shapes.len()).max_by_key(|&index| shapes[index].len());
    let mut result = longest.map(|index| shapes.swap_remove(index)).unwrap_or_default();
    for shape in &shapes {
        for (size, &other) in result.iter_mut().rev().zip(shape.iter().rev()) {
            *size = match (*size, other) {
                (Some(1), size) | (size, Some(1)) => size,
                (Some(a), Some(b)) if a != b => {
                    return Err(format!("the sizes {a} and {b} do not broadcast"));
                }
                (a, b) => a.or(b),
            };
        }
    }
    Ok(Some(result))
}

/// Whether a matrix product has any number of batch dimensions, and they broadcast.
pub fn broadcasts_batches(op: Op) -> bool {
    op.kind() == OpKind::MatMulT || op.kind() == OpKind::MatMul && op.release() >= Release::Llvm24
}

/// The dimensions of an operand of a matrix product.
fn matrices(op: Op, input: usize) -> Inferred {
    if broadcasts_batches(op) {
        Ok(op.input_dims(input))
    } else {
        Ok(Some(ranked::<3>(op, input)?.to_vec()))
    }
}

pub fn matrix_product(op: Op, left: Dims, right: Dims) -> Inferred {
    let is_block_scaled = op.kind() == OpKind::MatMulTBlockScaled;
    let (Some(left), Some(right)) = (left, right) else { return Ok(None) };
    let ([batch @ .., rows, depth], [other_batch @ .., first, second]) = (&left[..], &right[..])
    else {
        return Err("its operands must have a rank of at least 2".into());
    };
    let (other_depth, columns) =
        if op.kind() == OpKind::MatMul { (first, second) } else { (second, first) };
    agree("the inner dimensions", *depth, *other_depth)?;
    let batch = if broadcasts_batches(op) {
        broadcast([batch, other_batch].into_iter().map(|dims| Some(dims.to_vec())))?
    } else {
        let unshared = other_batch[0].filter(|&size| size != 1 || !is_block_scaled);
        Some(vec![agree("the batch sizes", batch[0], unshared)?])
    };
    Ok(batch.map(|batch| [&batch[..], &[*rows, *columns]].concat()))
}

fn reduce(op: Op) -> Inferred {
    let Some(mut dims) = op.input_dims(0) else { return Ok(None) };
    match (op.family(), op.axis()) {
        // Before TOSA 1.0, a scalar could be reduced along axis 0.
        (Family::Reduction, Some(0)) if dims.is_empty() => {}
        (Family::Reduction, _) => {
            let axis = axis(op, dims.len())?;
            dims[axis] = Some(1);
        }
        _ => drop(dims.remove(axis(op, dims.len())?)),
    }
    Ok(Some(dims))
}

/// The numbers of a parameter, if they are known. None may be below `least`.
pub fn at_least(op: Op, param: Param, least: i64) -> Result<Option<Vec<i64>>, String> {
    match op.ints(param) {
        Some(values) if values.iter().any(|&value| value < least) => Err(format!(
            "`{}` must have no number below {least}, found {values:?}",
            param.into_str()
        )),
        values => Ok(values),
    }
}

fn axis(op: Op, rank: usize) -> Result<usize, String> {
    let found = || op.int(Param::Axis).unwrap_or_default();
    op.axis()
        .filter(|&axis| axis < rank)
        .ok_or_else(|| format!("axis {} is outside a tensor of rank {rank}", found()))
}

/// The dimensions of an input that must have rank `N`.
fn ranked<const N: usize>(op: Op, input: usize) -> Result<[Dim; N], String> {
    op.input_dims(input).map_or(Ok([None; N]), |dims| {
        let rank = dims.len();
        dims.try_into()
            .map_err(|_| format!("operand {input} must have rank {N}, found rank {rank}"))
    })
}

/// Two sizes that must be the same.
fn agree(what: &str, a: Dim, b: Dim) -> Result<Dim, String> {
    match (a, b) {
        (Some(a), Some(b)) if a != b => Err(format!("{what} must agree, found {a} and {b}")),
        _ => Ok(a.or(b)),
    }
}

/// A bias has one element per output channel, or one for all.
fn output_channels(op: Op, of_weight: Dim) -> Result<Dim, String> {
    let [of_bias] = ranked(op, op.bias_index())?;
    agree(
        "the output channels of the weight and the bias",
        of_weight,
        of_bias.filter(|&size| size != 1),
    )
}

/// A computed size, which may have come out negative or absurd.
fn size(value: i128) -> Result<usize, String> {
    let size = i64::try_from(value).ok().and_then(|value| usize::try_from(value).ok());
    size.ok_or_else(|| format!("a dimension of the result would have the size {value}"))
}
