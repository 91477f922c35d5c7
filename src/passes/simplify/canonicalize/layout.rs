//! Reshapes, transposes and other moves that do nothing, or that combine.

use super::arithmetic::spans_one;
use super::{is_plain, keep_input, plain_producer, read_from};
use crate::dialect::{NewOp, Op, OpKind, Param, shape, sizes};
use crate::eval::pad_value;
use crate::ir::Dim;
use crate::rewrite::Edit;

/// Equal types mean equal shapes if the number of elements determines the one dynamic size.
pub fn reshape_to_same(op: Op) -> Option<Edit> {
    if is_determined(op.ty().dims()?) { keep_input(op) } else { None }
}

pub fn reshape_of_reshape(op: Op) -> Option<Edit> {
    let inner = plain_producer(op.input(0), OpKind::Reshape)?;
    read_from(op, inner.input(0))
}

pub fn transpose_nothing(op: Op) -> Option<Edit> {
    if op.sizes(Param::Perms)?.is_sorted() { keep_input(op) } else { None }
}

pub fn transpose_of_transpose(op: Op) -> Option<Edit> {
    let inner = plain_producer(op.input(0), OpKind::Transpose)?;
    let both = shape::permuted(&inner.sizes(Param::Perms)?, &op.sizes(Param::Perms)?)?;
    if let Some(perms) = op.foreign_perms(&both) {
        return Some(Edit::Amend(vec![inner.input(0).into(), perms.into()], op.attrs().clone()));
    }
    Some(Edit::replace(
        NewOp::new(OpKind::Transpose, [inner.input(0)], op.ty()).with(Param::Perms, both),
    ))
}

/// A transpose that moves only dimensions of size 1 is a reshape. One that can merge with
/// another transpose is left to do that.
pub fn transpose_of_ones(op: Op) -> Option<Edit> {
    let dims = op.input(0).ty().dims()?;
    let perms = op.sizes(Param::Perms)?;
    let moved = shape::permuted(dims, &perms)?;
    let mut neighbours = op.input(0).op().into_iter().chain(op.result().users());
    let applies = shape::keeps_order(dims, &perms)
        && is_determined(dims)
        && is_plain(op)
        && op.ty().has_compatible_shape(&op.ty().with_dims(Some(moved.clone())))
        && neighbours.all(|other| other.kind() != OpKind::Transpose);
    let reshape =
        NewOp::new(OpKind::Reshape, [op.input(0)], op.ty()).with(Param::Shape, sizes(&moved));
    applies.then(|| Edit::replace(reshape))
}

/// Reversing one element, or equal ones.
pub fn reverse_nothing(op: Op) -> Option<Edit> {
    if spans_one(op) || op.input(0).splat().is_some() && is_plain(op) {
        keep_input(op)
    } else {
        None
    }
}

pub fn tile_once(op: Op) -> Option<Edit> {
    if op.ints(Param::Multiples)?.iter().all(|&times| times == 1) { keep_input(op) } else { None }
}

pub fn pad_nothing(op: Op) -> Option<Edit> {
    if op.ints(Param::Padding)?.iter().all(|&size| size == 0) { keep_input(op) } else { None }
}

/// A pad that leaves its value out gets it as an operand.
pub fn spell_out_pad_value(op: Op) -> Option<Edit> {
    let ty = op.ty().number().filter(|_| is_plain(op))?;
    let operands = op.operands_with_pad_value(pad_value(op.scalar(Param::PadConst)?, ty))?;
    Some(Edit::Amend(operands, op.to_extra_attrs()))
}

/// Two `tensor.cast`s become one, unless the type between them asserts a size that no other does.
pub fn cast_of_cast(op: Op) -> Option<Edit> {
    let source = op.input(0).producer(OpKind::TensorCast)?.input(0);
    let ends = [source.ty(), op.ty()].map(|ty| ty.dims());
    let is_implied = op.input(0).ty().dims().is_none_or(|between| {
        let is_known = |(axis, dim): (usize, &Dim)| {
            dim.is_none() || ends.iter().flatten().any(|dims| dims.get(axis) == Some(dim))
        };
        ends.iter().any(Option::is_some) && between.iter().enumerate().all(is_known)
    });
    if is_implied && source.ty().has_compatible_shape(op.ty()) {
        read_from(op, source)
    } else {
        None
    }
}

/// Whether the number of elements tells all the sizes.
fn is_determined(dims: &[Dim]) -> bool {
    match dims.iter().filter(|dim| dim.is_none()).count() {
        0 => true,
        1 => !dims.contains(&Some(0)),
        _ => false,
    }
}
