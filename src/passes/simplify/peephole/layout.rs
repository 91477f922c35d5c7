//! Slices, tiles and other moves of data that can go, or merge.

use crate::dialect::{NewOp, Op, OpKind, Param, Value};
use crate::eval::known_result;
use crate::passes::simplify::canonicalize::{is_plain, keep, keep_input, plain_producer};
use crate::rewrite::Edit;

pub fn identity(op: Op) -> Option<Edit> {
    keep_input(op)
}

pub fn static_dim(op: Op) -> Option<Edit> {
    known_result(op).map(Edit::Constant)
}

/// A slice from 0 to the end of each axis. A size of -1 runs to the end.
pub fn whole_slice(op: Op) -> Option<Edit> {
    let dims = op.input(0).ty().dims()?;
    let sizes = op.ints(Param::Size).filter(|sizes| sizes.len() == dims.len())?;
    let reaches_end = |(&size, &dim): (&i64, &Option<usize>)| {
        size == -1 || dim.is_some_and(|dim| dim as i64 == size)
    };
    let is_whole = op.ints(Param::Start)?.iter().all(|&start| start == 0)
        && sizes.iter().zip(dims).all(reaches_end);
    if is_whole { keep_input(op) } else { None }
}

pub fn slice_of_slice(op: Op) -> Option<Edit> {
    let inner = plain_producer(op.input(0), OpKind::Slice).filter(|_| is_plain(op))?;
    let [mut starts, inner_starts] = [op.sizes(Param::Start)?, inner.sizes(Param::Start)?];
    let [mut sizes, inner_sizes] = [op.ints(Param::Size)?, inner.ints(Param::Size)?];
    if [inner_starts.len(), sizes.len(), inner_sizes.len()] != [starts.len(); 3] {
        return None;
    }
    for axis in 0..starts.len() {
        if inner_sizes[axis] != -1 {
            let left = inner_sizes[axis]
                .checked_sub(starts[axis] as i64)
                .filter(|&left| left >= sizes[axis].max(1))?;
            if sizes[axis] == -1 {
                sizes[axis] = left;
            }
        }
        starts[axis] += inner_starts[axis];
    }
    let slice = NewOp::like(op).with_input(0, inner.input(0));
    Some(Edit::replace(slice.with(Param::Start, starts).with(Param::Size, sizes)))
}

/// Slices that are put together again in their order are what they were cut from.
pub fn concat_of_slices(op: Op) -> Option<Edit> {
    let axis = op.axis()?;
    let whole = plain_producer(op.inputs().next()?, OpKind::Slice)?.input(0);
    let mut next = vec![0; whole.ty().static_shape()?.len()];
    for part in op.inputs() {
        let slice = plain_producer(part, OpKind::Slice)?;
        if slice.input(0) != whole || slice.sizes(Param::Start)? != next {
            return None;
        }
        *next.get_mut(axis)? += part.ty().size(axis)?;
    }
    keep(op, whole)
}

pub fn reverse_of_reverse(op: Op) -> Option<Edit> {
    let inner = plain_producer(op.input(0), OpKind::Reverse)?;
    if inner.axis() == op.axis() { keep(op, inner.input(0)) } else { None }
}

pub fn gather_of_one_row(op: Op) -> Option<Edit> {
    op.int(Param::RowCount).filter(|&rows| rows == 1)?;
    Some(Edit::replace(NewOp { kind: OpKind::Gather, ..NewOp::like(op).without(Param::RowCount) }))
}

/// A tile that only stretches sizes of 1 to those of another input does what the op does anyway.
pub fn broadcast_tile(op: Op) -> Option<Edit> {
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
