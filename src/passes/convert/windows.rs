//! From TOSA 1.0 on, the parameters of a windowed op alone give its size.

use super::refusal;
use crate::diagnostic::Result;
use crate::dialect::{NewOp, Op, Param, Release, shape};

/// The size that `out_shape` dictates goes into the far side of `out_pad`, and the result's type
/// has the rest. A release that needs an `out_shape` gets it from that type.
pub fn without_out_shape(op: Op, new: NewOp) -> Result<NewOp> {
    let Some(out_shape) = op.ints(Param::OutShape) else { return Ok(new) };
    if out_shape.len() == 4 && op.module.release < Release::Llvm21 {
        return Ok(new);
    }
    let spread = shape::spread_sizes(op).unwrap_or_default();
    let mut pads = op.ints(Param::OutPad).unwrap_or_default();
    for (axis, pair) in pads.chunks_exact_mut(2).enumerate() {
        if let Some(wanted @ 1..) = out_shape.get(axis + 1).copied() {
            let refused =
                || refusal(op, "cannot express an out_shape for an input of dynamic size");
            let size = spread.get(axis).copied().flatten().ok_or_else(refused)?;
            let far_pad = i128::from(pair[1]) + i128::from(wanted) - size;
            pair[1] = far_pad.try_into().map_err(|_| refused())?;
        }
    }
    Ok(new.without(Param::OutShape).with(Param::OutPad, pads))
}
