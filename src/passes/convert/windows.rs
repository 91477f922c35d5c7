//! From TOSA 1.0 on, the parameters of a windowed op alone give its size, and without a remainder.

use super::refusal;
use crate::diagnostic::Result;
use crate::dialect::{NewOp, Op, OpKind, Param, Release, sizes};
use crate::ir::Dim;

/// Takes off the far edges that no window reaches: first the padding, and then the input itself.
pub fn with_exact_strides(op: Op, mut new: NewOp) -> NewOp {
    let input = op.input(0);
    let (Some(dims), Some(mut pads)) = (input.ty().dims(), op.ints(Param::Pad)) else { return new };
    let mut kept = dims.to_vec();
    for axis in 0..pads.len() / 2 {
        let Some(excess) = excess(op, axis) else { continue };
        let of_padding = excess.min(pads[2 * axis + 1]);
        let size = dims[axis + 1].and_then(|size| size.checked_sub((excess - of_padding) as usize));
        if size.is_some() {
            (pads[2 * axis + 1], kept[axis + 1]) = (pads[2 * axis + 1] - of_padding, size);
        }
    }
    if kept != dims {
        let slice = NewOp::new(OpKind::Slice, [input], input.ty().with_dims(Some(kept.clone())));
        let start = vec![0i64; kept.len()];
        new = new.with_input(0, slice.with(Param::Start, start).with(Param::Size, sizes(&kept)));
    }
    new.with(Param::Pad, pads)
}

/// How much of a padded spatial dimension lies beyond the last window.
fn excess(op: Op, axis: usize) -> Option<i64> {
    let kernel = match op.kind() {
        OpKind::AvgPool2d | OpKind::MaxPool2d => nth(op, Param::Kernel, axis)?,
        OpKind::DepthwiseConv2d => size(op, 1, axis)?,
        _ => size(op, 1, axis + 1)?,
    };
    let reach = (kernel - 1) * nth(op, Param::Dilation, axis).unwrap_or(1) + 1;
    let pads = [nth(op, Param::Pad, 2 * axis)?, nth(op, Param::Pad, 2 * axis + 1)?];
    let room = size(op, 0, axis + 1)? + pads[0] + pads[1] - reach;
    let excess = room.checked_rem(nth(op, Param::Stride, axis)?)?;
    (room >= 0 && pads[1] >= 0).then_some(excess as i64)
}

/// Shrinks the border to where the last sample lies.
pub fn with_exact_border(op: Op, new: NewOp) -> NewOp {
    let exact = |axis: usize| {
        let (up, down) = (nth(op, Param::Scale, 2 * axis)?, nth(op, Param::Scale, 2 * axis + 1)?);
        let (offset, border) = (nth(op, Param::Offset, axis)?, nth(op, Param::Border, axis)?);
        let span = (size(op, 0, axis + 1)? - 1) * up - offset + border;
        i64::try_from(border - span.checked_rem_euclid(down)?).ok()
    };
    let borders = op.ints(Param::Border).unwrap_or_default().into_iter().enumerate();
    let borders: Vec<_> = borders.map(|(axis, border)| exact(axis).unwrap_or(border)).collect();
    new.with(Param::Border, borders)
}

/// The size that `out_shape` dictates goes into the far side of `out_pad`, and the result's type
/// has the rest. A release that needs an `out_shape` gets it from that type.
pub fn without_out_shape(op: Op, new: NewOp) -> Result<NewOp> {
    let Some(out_shape) = op.ints(Param::OutShape) else { return Ok(new) };
    if out_shape.len() == 4 && op.module.release < Release::Llvm21 {
        return Ok(new);
    }
    let far_pad = |axis: usize, wanted: i128| {
        let spread = (size(op, 0, axis + 1)? - 1) * nth(op, Param::Stride, axis)?;
        let near_pad = nth(op, Param::OutPad, 2 * axis)?;
        i64::try_from(wanted - spread - size(op, 1, axis + 1)? - near_pad).ok()
    };
    let mut pads = op.ints(Param::OutPad).unwrap_or_default();
    for (axis, pair) in pads.chunks_exact_mut(2).enumerate() {
        if let Some(wanted @ 1..) = out_shape.get(axis + 1).copied() {
            let refused =
                || refusal(op, "cannot express an out_shape for an input of dynamic size");
            pair[1] = far_pad(axis, wanted.into()).ok_or_else(refused)?;
        }
    }
    Ok(new.without(Param::OutShape).with(Param::OutPad, pads))
}

/// Wide enough that a product of two cannot overflow.
fn nth(op: Op, param: Param, index: usize) -> Option<i128> {
    op.ints(param)?.get(index).map(|&number| number.into())
}

fn size(op: Op, input: usize, axis: usize) -> Option<i128> {
    let dim: Dim = *op.input(input).ty().dims()?.get(axis)?;
    dim.map(|size| size as i128)
}
