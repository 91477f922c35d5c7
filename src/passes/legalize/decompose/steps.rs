//! The steps that decompositions share. Each adds nothing if it would do nothing, and gives `None`
//! if the types do not allow it.

use crate::dialect::{NewOp, OpKind, PadFill, shape};
use crate::ir::Dim;
use crate::passes::rules::build::reshape_to;
use crate::rewrite::{Patch, Planned};

pub fn reshape(patch: &mut Patch, value: Planned, dims: &[Dim]) -> Option<Planned> {
    if value.ty.dims() == Some(dims) {
        return Some(value);
    }
    Some(patch.insert(reshape_to(&value, &value.ty, dims)?))
}

/// `padding` has the sizes before and after each dimension.
pub fn pad(patch: &mut Patch, value: Planned, padding: &[usize], fill: PadFill) -> Option<Planned> {
    if padding.iter().all(|&size| size == 0) {
        return Some(value);
    }
    let amounts: Vec<_> = padding.iter().map(|&size| size as i64).collect();
    let dims = shape::padded(value.ty.dims()?, &amounts).ok()?;
    Some(patch.insert(NewOp::pad(&value, padding, fill, &value.ty.with_dims(Some(dims)))?))
}

/// The op that adds a bias to the channels of an image.
pub fn add_bias(patch: &mut Patch, image: Planned, bias: Planned) -> Option<NewOp> {
    if image.ty.number()? != bias.ty.number()? {
        return None;
    }
    let length = bias.ty.size(0);
    let bias = reshape(patch, bias, &[Some(1), Some(1), Some(1), length])?;
    Some(NewOp::new(OpKind::Add, [&image, &bias], &image.ty))
}
