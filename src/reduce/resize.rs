//! Shrinks axes of arguments and constants, and carries that through the ops which follow.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use num_integer::Integer;

use super::interface::open_functions;
use crate::dialect::{Builder, Expr, Module, NewOp, Op, OpKind, Param, shape};
use crate::eval;
use crate::ir::{Attr, OpId, Type, ValueId};

#[derive(Clone, Copy)]
pub struct Axis {
    pub value: ValueId,
    pub index: usize,
}

/// The type that each changed value had.
type FormerTypes = HashMap<ValueId, Type>;

/// Gives each of `axes` the `size`. `None` if an op has no meaning then.
pub fn resize(module: &mut Module, axes: &[Axis], size: usize) -> Option<()> {
    let mut former = FormerTypes::default();
    let mut constants = Vec::new();
    for &Axis { value, index } in axes {
        let ty = module.type_of(value).clone();
        if let Entry::Vacant(entry) = former.entry(value) {
            entry.insert(ty.clone());
            let constant = module.value(value).op();
            constants.extend(constant.map(|op| (op.id, op.result().constant())));
        }
        let mut dims = ty.dims()?.to_vec();
        dims[index] = Some(size);
        module.set_type(value, ty.with_dims(Some(dims)));
    }
    for (op, data) in constants {
        let data =
            eval::crop(&module.workspace, &data?, &module.op(op).ty().static_shape()?).ok()?;
        Builder::before(module, op).overwrite_with_constant(op, data);
    }
    for id in module.op_ids() {
        let op = module.op(id);
        if op.operands().any(|operand| former.contains_key(&operand.id)) && !op.def().is_terminator
        {
            follow(module, id, &mut former)?;
        }
    }
    open_functions(module).into_iter().for_each(|function| function.update_type(module));
    Some(())
}

/// Fits an op to the new types of its operands.
fn follow(module: &mut Module, id: OpId, former: &mut FormerTypes) -> Option<()> {
    let op = module.op(id);
    if !op.def().is_tosa() && !op.is_shape_cast() {
        return None;
    }
    if let Some(refitted) = with_fitting_parameters(op, former) {
        let parameters = op.parameter_operands().filter_map(|it| Some(it.op()?.id)).collect();
        Builder::before(module, id).overwrite(id, refitted).ok()?;
        module.erase_dead(parameters);
    }
    for (index, result) in module[id].results().enumerate() {
        let declared = module.type_of(result).clone();
        let inferred = shape::infer_result(module.op(id), index).ok()?;
        let (Some(old), Some(new)) = (declared.dims(), inferred) else { continue };
        // A dynamic size stays so, since that may be what the test fails on.
        let dims: Vec<_> = old.iter().zip(new).map(|(&old, new)| old.and(new.or(old))).collect();
        if dims != old {
            if dims.contains(&Some(0)) || declared.depends_on_position() {
                return None;
            }
            module.set_type(result, declared.with_dims(Some(dims)));
            former.insert(result, declared);
        }
    }
    // An old release's verifier lets many wrong sizes pass.
    let op = module.op(id);
    op.verify().and_then(|()| op.check_error_conditions()).ok()
}

/// `None` unless `op` has parameters that spell out sizes.
fn with_fitting_parameters(op: Op, former: &FormerTypes) -> Option<NewOp> {
    let input = op.inputs().next()?;
    let shape = input.ty().static_shape()?;
    match op.kind() {
        OpKind::Reshape => {
            let before = former.get(&input.id)?.static_shape()?;
            let target = regrouped(&before, &shape, &op.ty().static_shape()?);
            Some(NewOp::like(op).with(Param::Shape, target))
        }
        OpKind::Slice => {
            let mut starts = op.sizes(Param::Start)?;
            let mut lengths = op.sizes(Param::Size)?;
            for ((start, length), &size) in starts.iter_mut().zip(&mut lengths).zip(&shape) {
                *length = size.min(*length);
                *start = (size - *length).min(*start);
            }
            Some(NewOp::like(op).with(Param::Start, starts).with(Param::Size, lengths))
        }
        OpKind::Rescale if op.flag(Param::PerChannel) => {
            let for_channels = |param| {
                let numbers = op.tensor(param).filter(|it| it.shape().len() == 1)?;
                let channels = numbers.len().min(*shape.last()?);
                let numbers = eval::crop(&op.module.workspace, &numbers, &[channels]).ok()?;
                Some(Expr::Attr(Attr::Array(numbers.into())))
            };
            let rescale = NewOp::like(op).with(Param::Multiplier, for_channels(Param::Multiplier)?);
            Some(rescale.with(Param::Shift, for_channels(Param::Shift)?))
        }
        _ => None,
    }
}

/// What the `target` of a reshape becomes when its input goes from the shape `before` to `after`.
fn regrouped(before: &[usize], after: &[usize], target: &[usize]) -> Vec<usize> {
    let count: usize = after.iter().product();
    // A size that the reshape only passes on follows the input's.
    let mut axes: Vec<_> = before.iter().zip(after).collect();
    let passed_on = |size: &usize| match axes.iter().position(|(old, _)| *old == size) {
        Some(axis) => *axes.remove(axis).1,
        None => *size,
    };
    let mut sizes: Vec<_> = target.iter().map(passed_on).collect();

    let mut left = count;
    for size in &mut sizes {
        *size = size.gcd(&left);
        left = left.checked_div(*size).unwrap_or(0);
    }
    if let Some(longest) = (0..target.len()).max_by_key(|&axis| target[axis]) {
        sizes[longest] *= left;
    }
    sizes
}
