//! How an op is written once neighbouring axes of its operands are joined or split.

use crate::dialect::{NewOp, Op, OpKind, Param, Value};
use crate::passes::analyses::{Regrouping, exact_quotient, movable_shape};
use crate::tensor::Shape;

/// `new`, which is a copy of `op`, with its parameters regrouped. `inputs` are those that change
/// their shape. `None` if it cannot work that way.
pub fn parameters<'m>(
    op: Op<'m>,
    new: NewOp,
    inputs: impl Iterator<Item = Value<'m>>,
    regrouping: &Regrouping,
) -> Option<NewOp> {
    let rewrite: fn(NewOp, &Shapes) -> Option<NewOp> = match op.kind() {
        OpKind::Concat => concat,
        OpKind::Slice => slice,
        OpKind::Pad => pad,
        OpKind::Tile => return None,
        _ if op.setting(Param::Axis).is_some() => along_one_axis,
        _ => elementwise,
    };
    let fitting =
        |value: Value| movable_shape(value.ty()).filter(|it| regrouping.apply(it).is_some());
    let inputs = inputs.map(fitting).collect::<Option<_>>()?;
    rewrite(new, &Shapes { op, regrouping, inputs, result: fitting(op.result())? })
}

/// An op with its old shapes, each of which can be regrouped.
struct Shapes<'a> {
    op: Op<'a>,
    regrouping: &'a Regrouping,
    inputs: Vec<Shape>,
    result: Shape,
}

/// An input may broadcast over all of a group, but not over a part of one.
fn elementwise(new: NewOp, shapes: &Shapes) -> Option<NewOp> {
    let fits = |input: &Shape| {
        let mut groups = shapes.regrouping.groups.iter();
        groups.all(|group| [1, group.count(&shapes.result)].contains(&group.count(input)))
    };
    shapes.inputs.iter().all(fits).then_some(new)
}

/// The axis must be neither joined with another nor split.
fn along_one_axis(new: NewOp, shapes: &Shapes) -> Option<NewOp> {
    let axis = shapes.op.axis()?;
    let input = &shapes.inputs[0];
    let group = shapes.regrouping.group_of(axis)?;
    let stays_whole = group.count(input) == input[axis] && group.step == 1;
    (stays_whole && !group.new_axes.is_empty()).then(|| new.with(Param::Axis, group.leading_axis))
}

/// Within the axis's group, each part must be one stretch of whole steps.
fn concat(new: NewOp, shapes: &Shapes) -> Option<NewOp> {
    let axis = shapes.op.axis()?;
    let group = shapes.regrouping.group_of(axis)?;
    let is_outermost = shapes.result[group.old_axes.start..axis].iter().all(|&size| size == 1);
    let has_whole_steps =
        shapes.inputs.iter().all(|part| group.count(part).is_multiple_of(group.step));
    let fits = is_outermost && has_whole_steps && !group.new_axes.is_empty();
    fits.then(|| new.with(Param::Axis, group.leading_axis))
}

/// To each group, it must add whole steps at the two ends.
fn pad(new: NewOp, shapes: &Shapes) -> Option<NewOp> {
    let Shapes { op, regrouping, inputs, result } = shapes;
    let old = op.sizes(Param::Padding).filter(|sizes| sizes.len() == 2 * result.len())?;
    let mut padding = vec![0; 2 * regrouping.apply(result)?.len()];
    for (index, &size) in old.iter().enumerate().filter(|&(_, &size)| size > 0) {
        let axis = index / 2;
        let group = regrouping.group_of(axis)?;
        let is_outermost = result[group.old_axes.start..axis].iter().all(|&size| size == 1);
        let added = size * inputs[0][axis + 1..group.old_axes.end].iter().product::<usize>();
        if !is_outermost
            || group.new_axes.is_empty()
            || !group.count(&inputs[0]).is_multiple_of(group.step)
        {
            return None;
        }
        padding[2 * group.leading_axis + index % 2] = exact_quotient(added, group.step)?;
    }
    Some(new.with(Param::Padding, padding))
}

/// Of each group, it must take one stretch of whole steps.
fn slice(new: NewOp, shapes: &Shapes) -> Option<NewOp> {
    let Shapes { op, regrouping, inputs, result } = shapes;
    let input = &inputs[0];
    let starts = op.sizes(Param::Start).filter(|starts| starts.len() == input.len())?;
    let sizes = regrouping.apply(result)?;
    let mut new_starts = vec![0; sizes.len()];
    for group in &regrouping.groups {
        let axes = group.old_axes.clone();
        if axes.clone().any(|axis| starts[axis].saturating_add(result[axis]) > input[axis]) {
            return None;
        }
        let Some(last_cut) = axes.clone().rfind(|&axis| result[axis] != input[axis]) else {
            continue;
        };
        let is_one_stretch = result[axes.start..last_cut].iter().all(|&size| size == 1);
        let offset = axes.fold(0, |offset, axis| offset * input[axis] + starts[axis]);
        let has_whole_steps =
            [offset, group.count(result)].iter().all(|it| it.is_multiple_of(group.step));
        if !is_one_stretch || !has_whole_steps {
            return None;
        }
        new_starts[group.leading_axis] = offset / group.step;
    }
    Some(new.with(Param::Start, new_starts).with(Param::Size, sizes.to_vec()))
}
