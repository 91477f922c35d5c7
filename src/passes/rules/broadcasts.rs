//! The operands of elementwise ops, which broadcast.

use super::build::reshaped;
use super::matching::plain_producer;
use crate::dialect::{Family, NewOp, Op, OpKind, Param, Value};
use crate::ir::Type;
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
    let is_raised = |input: Value| input.ty().rank() < Some(rank);
    if !op.inputs().any(is_raised)
        || op.inputs().any(|it| is_raised(it) && it.ty().has_no_elements())
    {
        return None;
    }
    with_rank(op, rank).ok().map(Edit::replace)
}

/// Fails with the type of an input, if no reshape can give it that.
pub fn with_rank(op: Op, rank: usize) -> Result<NewOp, Type> {
    let mut new = NewOp::like(op);
    for (index, input) in op.inputs().enumerate() {
        if input.ty().rank().is_some_and(|own| own < rank) {
            let ty = input.ty().raised_to(rank);
            new = new.with_input(index, reshaped(input, &ty).ok_or(ty)?);
        }
    }
    Ok(new)
}
