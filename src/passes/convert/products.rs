//! The matrix products that only some releases have.

use super::layout::{reshape, reshaped};
use super::refusal;
use crate::diagnostic::Result;
use crate::dialect::{NewOp, Op, OpKind, Param};
use crate::ir::{Dim, Type};

/// A convolution of images that have one pixel.
pub fn fully_connected_as_conv(op: Op, new: NewOp) -> Result<NewOp> {
    let [input, weight, result] = [op.input(0).ty(), op.input(1).ty(), op.ty()].map(dims::<2>);
    let (batch, depth, outputs) =
        (input[0].or(result[0]), input[1].or(weight[1]), weight[0].or(result[1]));
    let pixels = |count, channels| vec![count, Some(1), Some(1), channels];
    let conv = NewOp { kind: OpKind::Conv2d, ..new }
        .with_input(0, reshaped(op, op.input(0), pixels(batch, depth))?)
        .with_input(1, reshaped(op, op.input(1), pixels(outputs, depth))?)
        .with(Param::Pad, vec![0i64; 4])
        .with(Param::Stride, vec![1i64; 2])
        .with(Param::Dilation, vec![1i64; 2])
        .with_result(op.ty().with_dims(Some(pixels(batch, outputs))));
    reshape(op, conv, op.ty().with_dims(Some(vec![batch, outputs])))
}

/// `matmul_t` as a `matmul`, which does not broadcast a batch of one.
pub fn with_transposed_operand(op: Op, new: NewOp) -> Result<NewOp> {
    let right = op.input(1);
    let ([batch, ..], [right_batch, columns, depth]) =
        (dims::<3>(op.input(0).ty()), dims(right.ty()));
    let with_batch = |batch| right.ty().with_dims(Some(vec![batch, depth, columns]));
    let transposed = NewOp::new(OpKind::Transpose, [right], with_batch(right_batch))
        .with(Param::Perms, vec![0i64, 2, 1]);
    let right = match (batch, right_batch) {
        (Some(1), _) | (_, Some(2..)) => transposed,
        (Some(count), Some(1)) => NewOp::new(OpKind::Tile, [transposed], with_batch(batch))
            .with(Param::Multiples, vec![count, 1, 1]),
        _ => return Err(refusal(op, "cannot express a broadcast over a dynamic batch")),
    };
    Ok(NewOp { kind: OpKind::MatMul, ..new.with_input(1, right) })
}

/// The verifier has checked the rank of a ranked type.
fn dims<const RANK: usize>(ty: Type) -> [Dim; RANK] {
    ty.dims().and_then(|dims| dims.try_into().ok()).unwrap_or([None; RANK])
}
