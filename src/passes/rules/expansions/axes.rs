//! Ops that work along an axis: reductions, reverses, transposes, slices, gathers and scatters.

use super::integers::integer_patch;
use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op, Param};
use crate::rewrite::{Patch, Pattern, Planned, Rule};
use crate::tensor::ElementType;

/// Each greatest element gets its position as a key, and each other the largest `i16`. The least key
/// is the answer.
pub const ARGMAX_AS_REDUCTIONS: Pattern =
    Rule::exact("argmax-as-reductions").around(&[ArgMax], argmax);

fn argmax(op: Op) -> Option<Patch> {
    let mut patch = integer_patch(op)?;
    op.input(0).ty().number().filter(|ty| matches!(ty.bits(), 8 | 16))?;
    let x = patch.view_around(&op.input(0).into(), op.axis()?);
    let last = i16::try_from(x.shape()[1] - 1).ok()?;
    let greatest = patch.reduce(ReduceMax, &x, 1);
    let greatest = patch.widen(greatest);
    let x = patch.widen(x);
    let shortfall = patch.binary(Sub, &greatest, &x);
    // A shortfall is below 2^16, so that this and the sum fit.
    let penalty = patch.with_number(Mul, &shortfall, i16::MAX.into());
    let positions = patch.numbers_along(1, &Vec::from_iter(0..=last.into()), &x);
    let keys = patch.binary(Add, &penalty, &positions);
    let keys = patch.saturate(keys, ElementType::I16);
    let first = patch.reduce(ReduceMin, &keys, 1);
    let first = patch.cast(first, op.ty().number()?);
    let result = patch.reshape(&first, &op.ty().static_shape()?);
    patch.giving(result)
}

/// The two halves of the axis meet, until one element is left. They overlap if the size is odd.
pub const EXTREMUM_BY_HALVING: Pattern =
    Rule::exact("extremum-by-halving").around(&[ReduceMax, ReduceMin], extremum);

fn extremum(op: Op) -> Option<Patch> {
    let mut patch = integer_patch(op)?;
    op.ty().number().filter(|&ty| ty == ElementType::I32)?;
    let kind = if op.kind() == ReduceMax { Maximum } else { Minimum };
    let axis = op.axis()?;
    let mut rest = Planned::from(op.input(0));
    while let size @ 2.. = *rest.shape().get(axis)? {
        let half = size.div_ceil(2);
        let front = patch.slice_along(&rest, axis, 0..half);
        let back = patch.slice_along(&rest, axis, size - half..size);
        rest = patch.binary(kind, &front, &back);
    }
    patch.giving(rest)
}

/// The last axis is reversed as the middle one of three.
pub const REVERSE_INNER_AXIS: Pattern =
    Rule::exact("reverse-inner-axis").around(&[Reverse], reverse);

fn reverse(op: Op) -> Option<Patch> {
    let mut patch = integer_patch(op)?;
    let sizes = op.ty().static_shape()?;
    let axis = op.axis().filter(|&axis| axis + 1 == sizes.len())?;
    let rows = patch.view_around(&op.input(0).into(), axis);
    let reversed = patch.insert(NewOp::new(Reverse, [&rows], &rows.ty).with(Param::Axis, 1usize));
    let result = patch.reshape(&reversed, &sizes);
    patch.giving(result)
}

/// The op works on each half of its input's longest axis, other than one that it sums.
pub const WORK_IN_HALVES: Pattern =
    Rule::exact("work-in-halves").around(&[ReduceSum, Transpose], in_halves);

fn in_halves(op: Op) -> Option<Patch> {
    let mut patch = integer_patch(op)?;
    let input = Planned::from(op.input(0));
    let sizes = input.shape();
    let free_axes = (0..sizes.len()).filter(|&axis| Some(axis) != op.axis() && sizes[axis] > 1);
    let axis = free_axes.max_by_key(|&axis| sizes[axis])?;
    let result_axis = match op.sizes(Param::Perms) {
        Some(perms) => perms.iter().position(|&source| source == axis)?,
        None => axis,
    };
    let middle = sizes[axis] / 2;
    let halves = [0..middle, middle..sizes[axis]].map(|range| {
        let ty =
            op.ty().with_shape(&Planned::from(op.result()).shape_with(result_axis, range.len()));
        let half = patch.slice_along(&input, axis, range);
        patch.insert(NewOp::like(op).with_input(0, half).with_result(&ty))
    });
    let result = patch.concat(&halves, result_axis);
    patch.giving(result)
}

/// With constant indices, a gather or a scatter only picks rows.
pub const INDEXING_AS_SLICES: Pattern =
    Rule::exact("indexing-as-slices").around(&[Gather, Scatter], indexing);

fn indexing(op: Op) -> Option<Patch> {
    let mut patch = integer_patch(op)?;
    let mut source = Planned::from(op.input(0));
    let [batches, rows, _] = source.shape()[..] else { return None };
    let index = |it: Option<i128>| usize::try_from(it?).ok().filter(|&index| index < rows);
    let indices = op.input(1).constant()?.scalars().map(|it| index(it.as_int()));
    let indices: Vec<_> = indices.collect::<Option<_>>()?;
    if op.kind() == Scatter {
        source = patch.concat(&[source, op.input(2).into()], 1);
    }
    // The rows of all batches are numbered as one list.
    let [_, stored, channels] = source.shape()[..] else { return None };
    let mut picks = Vec::new();
    for (batch, indices) in indices.chunks(indices.len() / batches).enumerate() {
        let own = if op.kind() == Gather { indices.to_vec() } else { after_scatter(rows, indices) };
        picks.extend(own.into_iter().map(|row| batch * stored + row));
    }
    let list = patch.reshape(&source, &[batches * stored, channels]);
    let picked = patch.take(&list, 0, &picks)?;
    let result = patch.reshape(&picked, &op.ty().static_shape()?);
    patch.giving(result)
}

/// Where each row of a scatter's result is, if the new rows follow the old ones.
fn after_scatter(rows: usize, indices: &[usize]) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..rows);
    for (number, &row) in indices.iter().enumerate() {
        sources[row] = rows + number;
    }
    sources
}
