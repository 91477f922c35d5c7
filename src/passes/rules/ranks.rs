//! Ops on tensors of more axes than level 8k allows, in terms of ops on fewer.
//!
//! Neighbouring axes that an op treats alike are joined. That leaves a reshape to the high rank
//! after the op, which goes once its users have been treated too.

use std::ops::Range;

use super::build::reshape_as;
use crate::dialect::OpKind::*;
use crate::dialect::profiles::MAX_RANK_OF_8K;
use crate::dialect::{Expr, Family, NewOp, Op, OpDef, Param, Value, shape};
use crate::ir::Type;
use crate::rewrite::{Edit, Pattern, Rule};
use crate::tensor::Shape;

pub const JOIN_AXES: Pattern = Rule::exact("join-axes").on_any(works_on_any_rank, join_axes);

fn works_on_any_rank(def: &OpDef) -> bool {
    use Family::*;
    matches!(def.family, Unary | Broadcast | Reduction | Layout)
        || matches!(def.kind, ArgMax | ArgMin | Rescale | Table)
}

fn join_axes(op: Op) -> Option<Edit> {
    let tensors = || op.inputs().chain(op.results()).map(Value::ty);
    let is_too_high = tensors().any(|ty| ty.rank() > Some(MAX_RANK_OF_8K));
    let is_plain = |ty: &Type| ty.static_shape().is_some() && !ty.depends_on_position();
    if !is_too_high || !tensors().all(is_plain) {
        return None;
    }
    let new = match op.kind() {
        Reshape => return reshape_of_constant(op),
        Transpose => transpose(op)?,
        _ => {
            let runs = runs(op)?;
            if runs.len() <= MAX_RANK_OF_8K { on_joined_axes(op, &runs)? } else { in_steps(op)? }
        }
    };
    Some(Edit::replace(new))
}

fn reshape_of_constant(op: Op) -> Option<Edit> {
    let shape = op.ty().static_shape().filter(|shape| shape.len() <= MAX_RANK_OF_8K)?;
    Some(Edit::Constant(op.input(0).constant()?.reshaped(&shape)))
}

/// The inputs that have the op's axes, which a table's entries do not.
fn data_inputs(op: Op<'_>) -> impl Iterator<Item = Value<'_>> {
    op.inputs().take(if op.kind() == Table { 1 } else { usize::MAX })
}

/// Whether `op` does something along `axis` that it could not do along a part of one.
fn singles_out(op: Op, axis: usize, rank: usize) -> bool {
    match op.kind() {
        Rescale => axis + 1 == rank,
        Pad | Slice | Tile => op.input(0).ty().size(axis) != op.ty().size(axis),
        _ => op.attr(Param::Axis).is_some() && op.axis() == Some(axis),
    }
}

/// The runs of axes that can each become one.
fn runs(op: Op) -> Option<Vec<Range<usize>>> {
    let rank = op.input(0).ty().rank()?;
    if data_inputs(op).any(|input| input.ty().rank() != Some(rank)) {
        return None;
    }
    let mut runs: Vec<Range<usize>> = Vec::new();
    // Which inputs broadcast along the last run, if that may grow.
    let mut open = None;
    for axis in 0..rank {
        let ones: Vec<_> = data_inputs(op).map(|input| input.ty().size(axis) == Some(1)).collect();
        let stands_alone = singles_out(op, axis, rank);
        let is_idle = !stands_alone && ones.iter().all(|&is_one| is_one);
        let continues = is_idle || !stands_alone && open.as_ref() == Some(&ones);
        match runs.last_mut() {
            Some(last) if continues => last.end += 1,
            _ if is_idle => {}
            last => {
                let start = last.map_or(0, |last| last.end);
                runs.push(start..axis + 1);
                open = (!stands_alone).then_some(ones);
            }
        }
    }
    if runs.is_empty() {
        runs.push(0..rank);
    }
    Some(runs)
}

fn joined(sizes: &[usize], runs: &[Range<usize>]) -> Shape {
    runs.iter().map(|run| sizes[run.clone()].iter().product()).collect()
}

fn on_joined_axes(op: Op, runs: &[Range<usize>]) -> Option<NewOp> {
    let joined_type = |ty: &Type| Some(ty.with_shape(&joined(&ty.static_shape()?, runs)));
    let mut new = NewOp::like(op);
    for (index, input) in data_inputs(op).enumerate() {
        new = new.with_input(index, reshape_as(input, &joined_type(input.ty())?)?);
    }
    let run_of_axis = op.axis().and_then(|axis| runs.iter().position(|run| run.contains(&axis)));
    if let Some(axis) = run_of_axis {
        new = new.with(Param::Axis, axis);
    }
    let result = if matches!(op.kind(), ArgMax | ArgMin) {
        let mut shape = joined(&op.input(0).ty().static_shape()?, runs);
        shape.remove(run_of_axis?);
        op.ty().with_shape(&shape)
    } else {
        joined_type(op.ty())?
    };
    // A run has at most one axis whose numbers are not idle.
    let sums = |numbers: &[usize], width: usize| -> Vec<usize> {
        let sum = |run: &Range<usize>, side| run.clone().map(|it| numbers[it * width + side]).sum();
        runs.iter().flat_map(|run| (0..width).map(move |side| sum(run, side))).collect()
    };
    new = match op.kind() {
        Pad => new.with(Param::Padding, sums(&op.sizes(Param::Padding)?, 2)),
        Slice => new
            .with(Param::Start, sums(&op.sizes(Param::Start)?, 1))
            .with(Param::Size, result.static_shape()?.to_vec()),
        Tile => new.with(Param::Multiples, joined(&op.sizes(Param::Multiples)?, runs).to_vec()),
        _ => new,
    };
    reshape_as(new.with_result(&result), op.ty())
}

/// For an op that treats too many axes differently. Each step treats fewer.
fn in_steps(op: Op) -> Option<NewOp> {
    if op.family() == Family::Broadcast {
        return without_broadcasts(op);
    }
    let from = op.input(0).ty().static_shape()?;
    let to = op.ty().static_shape()?;
    let axis = (0..from.len()).find(|&axis| from[axis] != to[axis])?;
    let mut between = from.clone();
    between[axis] = to[axis];
    let first = along(op, op.input(0).into(), &between, |other| other == axis)?;
    along(op, first.into(), &to, |other| other != axis)
}

/// What a pad, a slice or a tile does along the axes that are `chosen`.
fn along(op: Op, input: Expr, shape: &[usize], chosen: impl Fn(usize) -> bool) -> Option<NewOp> {
    let (param, width, idle) = match op.kind() {
        Pad => (Param::Padding, 2, 0),
        Slice => (Param::Start, 1, 0),
        Tile => (Param::Multiples, 1, 1),
        _ => return None,
    };
    let numbers = op.sizes(param)?.into_iter().enumerate();
    let numbers = numbers.map(|(index, number)| if chosen(index / width) { number } else { idle });
    let new = NewOp::like(op).with_input(0, input).with_result(&op.ty().with_shape(shape));
    let new = new.with(param, numbers.collect::<Vec<_>>());
    Some(if op.kind() == Slice { new.with(Param::Size, shape.to_vec()) } else { new })
}

fn without_broadcasts(op: Op) -> Option<NewOp> {
    let full = op.ty().static_shape()?;
    let mut new = NewOp::like(op);
    for (index, input) in op.inputs().enumerate() {
        let own = input.ty().static_shape()?;
        if own != full {
            let multiples = full.iter().zip(&own).map(|(full, own)| full.checked_div(*own));
            let tile = NewOp::new(Tile, [input], &input.ty().with_shape(&full))
                .with(Param::Multiples, multiples.collect::<Option<Vec<_>>>()?);
            new = new.with_input(index, tile);
        }
    }
    Some(new)
}

/// Axes that stay neighbours move as one. While that leaves too many, they move one at a time.
fn transpose(op: Op) -> Option<NewOp> {
    let mut shape = op.input(0).ty().static_shape()?.to_vec();
    let mut perms = op.sizes(Param::Perms)?;
    let mut value = Expr::from(op.input(0));
    let transposed = |value: Expr, shape: &[usize], perms: &[usize]| {
        let input = reshape_as(value, &op.ty().with_shape(shape))?;
        let ty = op.ty().with_shape(&shape::permuted(shape, perms)?);
        Some(Expr::from(NewOp::transpose(input, perms, &ty)))
    };
    loop {
        (shape, perms) = with_fewest_axes(&shape, &perms);
        if shape.len() <= MAX_RANK_OF_8K {
            break;
        }
        // The axis that belongs after the first of the result goes there.
        let (leader, follower) = (perms[0], perms[1]);
        let mut order: Vec<_> = (0..shape.len()).filter(|&axis| axis != follower).collect();
        order.insert(order.iter().position(|&axis| axis == leader)? + 1, follower);
        let (few_sizes, few_perms) = with_fewest_axes(&shape, &order);
        value = transposed(value, &few_sizes, &few_perms)?;
        shape = shape::permuted(&shape, &order)?;
        let place = |axis: &usize| order.iter().position(|other| other == axis);
        perms = perms.iter().map(place).collect::<Option<_>>()?;
    }
    if shape.len() > 1 {
        value = transposed(value, &shape, &perms)?;
    }
    reshape_as(value, op.ty())
}

/// The input's shape and the permutation of an equal transpose.
fn with_fewest_axes(shape: &[usize], perms: &[usize]) -> (Vec<usize>, Vec<usize>) {
    let long: Vec<_> = perms.iter().copied().filter(|&axis| shape[axis] != 1).collect();
    let are_neighbours =
        |&a: &usize, &b: &usize| a < b && shape[a + 1..b].iter().all(|&it| it == 1);
    let in_result: Vec<_> = long.chunk_by(are_neighbours).collect();
    let mut in_input = in_result.clone();
    in_input.sort_unstable();
    let sizes = in_input.iter().map(|run| run.iter().map(|&axis| shape[axis]).product());
    let places = in_result.iter().map(|run| in_input.partition_point(|other| other < run));
    (sizes.collect(), places.collect())
}
