//! The matrix products that only some releases have.

use super::layout::{reshape, reshaped, unwritable_reshape};
use super::{misreading, refusal};
use crate::diagnostic::{Result, Setting};
use crate::dialect::{NewOp, Op, OpKind, Param};
use crate::ir::{Dim, Type};
use crate::passes::analyses::DynamicSizes;
use crate::passes::rules::products::{self, Obstacle};

/// A convolution of images that have one pixel.
pub fn fully_connected_as_conv(op: Op, new: NewOp) -> Result<NewOp> {
    let [input, weight, result] =
        [op.input(0).ty(), op.input(1).ty(), op.ty()].map(rows_and_columns);
    let batch = input[0].or(result[0]);
    let depth = input[1].or(weight[1]);
    let outputs = weight[0].or(result[1]);
    let pixels = |count, channels| vec![count, Some(1), Some(1), channels];
    let conv = NewOp { kind: OpKind::Conv2d, ..new }
        .with_input(0, reshaped(op, op.input(0), pixels(batch, depth))?)
        .with_input(1, reshaped(op, op.input(1), pixels(outputs, depth))?)
        .with(Param::Pad, vec![0i64; 4])
        .with(Param::Stride, vec![1i64; 2])
        .with(Param::Dilation, vec![1i64; 2])
        .with_result(&op.ty().with_dims(Some(pixels(batch, outputs))));
    reshape(op, conv, &op.ty().with_dims(Some(vec![batch, outputs])))
}

/// The verifier has checked the rank of a ranked type.
fn rows_and_columns(ty: &Type) -> [Dim; 2] {
    ty.dims().and_then(|dims| dims.try_into().ok()).unwrap_or([None; 2])
}

/// Before LLVM 24 there is only `matmul`, and its operands have one and the same batch dimension.
pub fn with_one_batch(op: Op, dynamic: &DynamicSizes) -> Result<NewOp> {
    products::with_one_batch(op, dynamic).map_err(|obstacle| match obstacle {
        Obstacle::MayBroadcast => {
            misreading(op, "a dynamic batch may be 1, which only LLVM 24 broadcasts")
                .advise("{} pins dynamic sizes", [Setting::Passes("tosa-set-input-shapes")])
        }
        Obstacle::DynamicTile => refusal(op, "cannot express a broadcast over a dynamic batch"),
        Obstacle::Reshape(ty) => unwritable_reshape(op, &ty),
        Obstacle::Mismatch(why) => op.error(why),
    })
}
