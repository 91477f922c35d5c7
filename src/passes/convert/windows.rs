//! From TOSA 1.0 on, the parameters of a windowed op alone give its size, and without a remainder.

use super::refusal;
use crate::diagnostic::Result;
use crate::dialect::{NewOp, Op, OpKind, Param, Release, shape, sizes};

/// Takes off the far edges that no window reaches: first the padding, and then the input itself.
pub fn with_exact_strides(op: Op, mut new: NewOp) -> NewOp {
    let input = op.input(0);
    let (Some(dims), Some(mut pads)) = (input.ty().dims(), op.ints(Param::Pad)) else { return new };
    let mut kept = dims.to_vec();
    for (axis, travel) in shape::travels(op).unwrap_or_default().into_iter().enumerate() {
        let Some(travel) = travel.filter(|travel| travel.distance >= 0) else { continue };
        let excess = travel.remainder() as i64;
        let of_padding = excess.min(pads[2 * axis + 1]);
        let size = dims[axis + 1].and_then(|size| size.checked_sub((excess - of_padding) as usize));
        if size.is_some() {
            pads[2 * axis + 1] -= of_padding;
            kept[axis + 1] = size;
        }
    }
    if kept != dims {
        let slice = NewOp::new(OpKind::Slice, [input], &input.ty().with_dims(Some(kept.clone())));
        let start = vec![0i64; kept.len()];
        new = new.with_input(0, slice.with(Param::Start, start).with(Param::Size, sizes(&kept)));
    }
    new.with(Param::Pad, pads)
}

/// Shrinks the border to where the last sample lies.
pub fn with_exact_border(op: Op, new: NewOp) -> NewOp {
    let mut borders = op.ints(Param::Border).unwrap_or_default();
    for (border, travel) in borders.iter_mut().zip(shape::travels(op).unwrap_or_default()) {
        *border = border.saturating_sub(travel.map_or(0, |travel| travel.remainder() as i64));
    }
    new.with(Param::Border, borders)
}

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
