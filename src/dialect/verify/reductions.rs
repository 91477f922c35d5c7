//! The ops that work along one axis.

use super::require;
use super::sizes::{agree, has_inferred_shape};
use crate::diagnostic::Result;
use crate::dialect::{Op, Param, Release};
use crate::tensor::ElementType;

/// A scalar counts as having the axis 0.
pub fn axis(op: Op) -> Result<()> {
    let axis = op.int(Param::Axis).unwrap_or(0);
    require!(op, axis >= 0, "`axis` must not be negative, found {axis}");
    for rank in [op.input(0).ty(), op.ty()].into_iter().filter_map(|ty| ty.rank()) {
        require!(op, axis < rank.max(1) as i64, "axis {axis} is outside a tensor of rank {rank}");
    }
    Ok(())
}

pub fn result(op: Op) -> Result<()> {
    if let Some(axis) = op.axis().filter(|_| op.release() > Release::Llvm17) {
        agree(op, "the result's size along the axis", Some(1), op.ty().size(axis))?;
    }
    has_inferred_shape(op)
}

/// For `argmax` and `argmin`.
pub fn index(op: Op) -> Result<()> {
    let element = op.ty().element();
    let is_index = element.is_integer() || element.number() == Some(ElementType::Index);
    require!(op, is_index, "its result must hold integers, found {element}");
    axis_of_input(op)
}

pub fn axis_of_input(op: Op) -> Result<()> {
    let (axis, Some(rank)) = (op.int(Param::Axis).unwrap_or(0), op.input(0).ty().rank()) else {
        return Ok(());
    };
    require!(
        op,
        (0..rank as i64).contains(&axis),
        "axis {axis} is outside a tensor of rank {rank}"
    );
    Ok(())
}
