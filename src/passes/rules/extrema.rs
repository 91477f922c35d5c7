//! Maxima and minima of integers, which can be taken in any order and in any number of steps.

use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op};
use crate::passes::analyses::{Geometry, exact_quotient, image_shape, movable_shape};
use crate::rewrite::{Patch, Pattern, Planned, Rule};
use crate::tensor::Shape;

/// The elements that an NPU compares at once, which must lie along the last axis.
const LANES: usize = 16;

/// A pool takes as long as its window is large. A column and a row are smaller than a square.
pub const SEPARATE_MAX_POOL: Pattern =
    Rule::exact("separate-max-pool").around(&[MaxPool2d], separate);

fn separate(op: Op) -> Option<Patch> {
    let whole = Geometry::of(op).filter(|it| it.kernel.iter().all(|&size| size > 2))?;
    let mut shape = image_shape(op.input(0)).filter(|_| !op.ty().is_float())?;
    let mut patch = Patch::new(op);
    let mut x = Planned::from(op.input(0));
    for axis in [0, 1] {
        let mut line = Geometry::plain([1, 1]);
        line.kernel[axis] = whole.kernel[axis];
        line.stride[axis] = whole.stride[axis];
        line.pad[axis] = whole.pad[axis];
        shape[axis + 1] = whole.steps(axis, shape[axis + 1])?;
        let pool = NewOp::like(op).with_input(0, &x).with_result(&op.ty().with_shape(&shape));
        x = patch.insert(line.applied_to(pool));
    }
    patch.giving(x)
}

/// For many rows: the last axis changes places with the nearest one that has several elements.
pub const REDUCE_TRANSPOSED: Pattern =
    Rule::exact("reduce-transposed").around(&[ReduceMax, ReduceMin], reduce_transposed);

fn reduce_transposed(op: Op) -> Option<Patch> {
    let shape = shape_if_along_rows(op)?;
    let last = shape.len() - 1;
    let axis = shape[..last].iter().rposition(|&size| size > 1)?;
    let mut perms: Vec<_> = (0..shape.len()).collect();
    perms.swap(axis, last);
    let mut patch = Patch::new(op);
    let x = patch.transpose(&op.input(0).into(), &perms);
    let extrema = patch.reduce(op.kind(), &x, axis);
    let extrema = patch.reshape(&extrema, &op.ty().static_shape()?);
    patch.giving(extrema)
}

/// For long rows: each is broken into short ones, which are first compared with one another.
pub const REDUCE_IN_TWO_STEPS: Pattern =
    Rule::exact("reduce-in-two-steps").around(&[ReduceMax, ReduceMin], reduce_in_two_steps);

fn reduce_in_two_steps(op: Op) -> Option<Patch> {
    let shape = shape_if_along_rows(op)?;
    let (&length, outer) = shape.split_last()?;
    let pieces = exact_quotient(length, LANES).filter(|&pieces| pieces > 1)?;
    let mut patch = Patch::new(op);
    let x = patch.reshape(&op.input(0).into(), &[1, outer.iter().product(), pieces, LANES]);
    let x = patch.reduce(op.kind(), &x, 2);
    let extrema = patch.reduce(op.kind(), &x, 3);
    let extrema = patch.reshape(&extrema, &op.ty().static_shape()?);
    patch.giving(extrema)
}

/// The shape of the input, if `op` reduces integers along their last axis.
fn shape_if_along_rows(op: Op) -> Option<Shape> {
    let shape = movable_shape(op.input(0).ty())?;
    (op.axis()? + 1 == shape.len() && !op.ty().is_float()).then_some(shape)
}
