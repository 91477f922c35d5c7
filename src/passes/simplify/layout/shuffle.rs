//! A reshape that splits axes, a transpose, and a reshape that joins them into as many as before.
//! Together they work in any layout. A channel shuffle and a pixel shuffle are of this form.

use std::ops::Range;

use super::perms::Perms;
use crate::dialect::{Expr, NewOp, Op, OpKind, Value};
use crate::passes::analyses::movable_shape;
use crate::passes::rules::build::reshape_as;
use crate::tensor::Shape;

pub struct Shuffle<'m> {
    pub split: Op<'m>,
    pub transpose: Op<'m>,
    join: Op<'m>,
    /// For each axis of the input, the axes that it is split into.
    split_axes: Vec<Range<usize>>,
    /// For each axis of the result, the axes that it is joined from.
    joined_axes: Vec<Range<usize>>,
}

impl<'m> Shuffle<'m> {
    pub fn ending_at(join: Op<'m>) -> Option<Self> {
        let only_for = |op: Op<'m>, kind| {
            op.input(0).producer(kind).filter(|_| op.input(0).users().len() == 1)
        };
        if join.kind() != OpKind::Reshape {
            return None;
        }
        let transpose = only_for(join, OpKind::Transpose).filter(|&op| Perms::of(op).is_some())?;
        let split = only_for(transpose, OpKind::Reshape)?;
        let shape = |value: Value| {
            movable_shape(value.ty()).filter(|_| value.ty().element() == join.ty().element())
        };
        let split_axes = parts(&shape(split.input(0))?, &shape(split.result())?)?;
        let joined_axes = parts(&shape(join.result())?, &shape(transpose.result())?)?;
        (split_axes.len() == joined_axes.len()).then_some(Self {
            split,
            transpose,
            join,
            split_axes,
            joined_axes,
        })
    }

    /// Whether it has more than one element.
    pub fn moves_data(&self) -> bool {
        self.join.ty().dims().is_some_and(|dims| dims.iter().any(|&size| size != Some(1)))
    }

    pub fn input(&self) -> Value<'m> {
        self.split.input(0)
    }

    /// Its result in the layout `perms`, from an `input` in that layout.
    pub fn in_layout(&self, input: Expr, perms: &Perms) -> Option<NewOp> {
        let reordered = |parts: &[Range<usize>]| -> Vec<usize> {
            perms.axes().iter().flat_map(|&axis| parts[axis].clone()).collect()
        };
        let before = Perms::new(reordered(&self.split_axes));
        let after = Perms::new(reordered(&self.joined_axes));
        let own = before.inverse().then(&Perms::of(self.transpose)?).then(&after);

        let split = reshape_as(input, &before.ty(self.split.ty()))?;
        let transpose = NewOp::transpose(split, own.axes(), &after.ty(self.transpose.ty()));
        reshape_as(transpose, &perms.ty(self.join.ty()))
    }
}

/// For each axis of `whole`, the axes of `split` that it consists of.
fn parts(whole: &Shape, split: &Shape) -> Option<Vec<Range<usize>>> {
    let mut parts: Vec<Range<usize>> = Vec::new();
    let mut end = 0;
    for &size in whole {
        let start = end;
        end += usize::from(size == 1 && split.get(end) == Some(&1));
        while split.get(start..end)?.iter().product::<usize>() != size {
            end += 1;
        }
        parts.push(start..end);
    }
    // Only sizes of 1 can be left.
    parts.last_mut()?.end = split.len();
    Some(parts)
}
