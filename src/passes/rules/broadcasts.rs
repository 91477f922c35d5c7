//! The operands of elementwise ops, which broadcast.

use super::matching::plain_producer;
use crate::dialect::shape::is_reshape_target;
use crate::dialect::{Expr, Family, NewOp, Op, OpKind, Param, Value, sizes};
use crate::rewrite::{Edit, Pattern, Rule};

/// A tile that only stretches sizes of 1 to those of another input does what the op does anyway.
pub const BROADCAST_TILE: Pattern =
    Rule::exact("broadcast-tile").on_any(|def| def.family == Family::Broadcast, broadcast_tile);

fn broadcast_tile(op: Op) -> Option<Edit> {
    let (index, tile) = op.inputs().enumerate().find_map(|(index, input)| {
        let tile = plain_producer(input, OpKind::Tile)?;
        is_covered(op, input, tile).then_some((index, tile))
    })?;
    let mut operands: Vec<_> = op.operands().map(|operand| operand.id).collect();
    operands[index] = tile.input(0).id;
    Some(Edit::SetOperands(operands))
}

fn is_covered(op: Op, tiled: Value, tile: Op) -> bool {
    let rank = tiled.ty().rank();
    let another_has = |axis: usize, size: usize| {
        let mut others = op.inputs().filter(|&other| other != tiled && other.ty().rank() == rank);
        others.any(|other| other.ty().size(axis) == Some(size))
    };
    let is_broadcast = |(axis, times): (usize, usize)| {
        times == 1 || tile.input(0).ty().size(axis) == Some(1) && another_has(axis, times)
    };
    tile.sizes(Param::Multiples).is_some_and(|multiples| {
        rank == Some(multiples.len()) && multiples.into_iter().enumerate().all(is_broadcast)
    })
}

/// An input of a lower rank gets leading sizes of 1.
pub const EQUALIZE_RANKS: Pattern =
    Rule::exact("equalize-ranks").on_any(|def| def.family == Family::Broadcast, equalize_ranks);

fn equalize_ranks(op: Op) -> Option<Edit> {
    let rank = op.inputs().try_fold(0, |rank, input| Some(input.ty().rank()?.max(rank)))?;
    if op.inputs().all(|input| input.ty().rank() == Some(rank)) {
        return None;
    }
    let inputs = op.inputs().map(|input| raised(input, rank)).collect::<Option<_>>()?;
    Some(Edit::replace(NewOp { inputs, ..NewOp::like(op) }))
}

/// `value` with leading sizes of 1, if a reshape can say that.
fn raised(value: Value, rank: usize) -> Option<Expr> {
    if value.ty().rank() == Some(rank) {
        return Some(value.into());
    }
    let ty = value.ty().raised_to(rank);
    let sizes =
        sizes(ty.dims().filter(|dims| is_reshape_target(dims) && !ty.depends_on_position())?);
    let constant = value.constant().filter(|it| it.as_splat().is_some() || value.has_one_user());
    Some(match constant.zip(ty.static_shape()) {
        Some((tensor, shape)) => Expr::Constant(tensor.reshaped(&shape), ty),
        None => NewOp::new(OpKind::Reshape, [value], &ty).with(Param::Shape, sizes).into(),
    })
}
