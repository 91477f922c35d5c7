//! The -1 in a shape, which stands for a size that follows from the others. The specification has
//! no -1, so Arm's tools and Vela reject it.

use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op, Param, shape};
use crate::ir::Dim;
use crate::rewrite::{Edit, Pattern, Rule};

/// A -1 becomes the size that the result's type has.
pub const SPELL_OUT_SLICE_SIZES: Pattern = Rule::exact("spell-out-slice-sizes")
    .on(&[Slice], |op| spell_out(op, |axis| op.ty().size(axis)));

/// The same for every op that has such a list, and also where only its operands tell the size.
pub const SPELL_OUT_SIZES: Pattern = Rule::exact("spell-out-sizes")
    .on(&[Reshape, ReshapeBlockScaled, Slice, Tile], spell_out_inferred);

fn spell_out_inferred(op: Op) -> Option<Edit> {
    let inferred = shape::infer(op).ok()??;
    spell_out(op, |axis| op.ty().size(axis).or(*inferred.get(axis)?))
}

fn spell_out(op: Op, result_size: impl Fn(usize) -> Dim) -> Option<Edit> {
    let param = match op.kind() {
        Slice => Param::Size,
        Tile => Param::Multiples,
        _ => Param::Shape,
    };
    let written = op.ints(param).filter(|sizes| sizes.contains(&-1))?;
    let resolve = |axis: usize| {
        let once = if op.kind() == Tile { op.input(0).ty().size(axis)? } else { 1 };
        Some(result_size(axis)?.checked_div(once)? as i64).filter(|&size| size > 0)
    };
    let mut known = written.clone();
    for (axis, size) in known.iter_mut().enumerate().filter(|(_, size)| **size == -1) {
        *size = resolve(axis).unwrap_or(-1);
    }
    (known != written).then(|| Edit::replace(NewOp::like(op).with(param, known)))
}
