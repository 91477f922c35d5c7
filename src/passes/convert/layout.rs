//! Ops that only move data, and the reshapes that other conversions need.

use super::refusal;
use crate::diagnostic::{Diagnostic, Result};
use crate::dialect::{Expr, Family, NewOp, Op, OpKind, Value};
use crate::ir::{Dim, Type};
use crate::passes::rules::build::{self, reshape_as};

/// `input` of `op` in other dimensions.
pub fn reshaped(op: Op, input: Value, dims: Vec<Dim>) -> Result<Expr> {
    let ty = input.ty().with_dims(Some(dims));
    build::reshaped(input, &ty).ok_or_else(|| unwritable_reshape(op, &ty))
}

/// A reshape to the ranked type `ty`, on behalf of `op`.
pub fn reshape(op: Op, input: impl Into<Expr>, ty: &Type) -> Result<NewOp> {
    reshape_as(input, ty).ok_or_else(|| unwritable_reshape(op, ty))
}

pub fn unwritable_reshape(op: Op, ty: &Type) -> Diagnostic {
    refusal(op, format_args!("needs a reshape to {ty}, which cannot be written"))
}

/// Before TOSA 1.0, these ops also took a tensor of rank 0, and left it as it was.
pub fn is_identity_on_scalar(op: Op) -> bool {
    matches!(op.family(), Family::Layout | Family::Reduction)
        && op.kind() != OpKind::Reshape
        && op.inputs().len() == 1
        && op.input(0).ty().rank() == Some(0)
        && op.input(0).ty().has_compatible_shape(op.ty())
}

/// An identity in the place of `op`.
pub fn identity(op: Op) -> NewOp {
    NewOp { kind: OpKind::Identity, params: Vec::new(), ..NewOp::like(op) }
}
