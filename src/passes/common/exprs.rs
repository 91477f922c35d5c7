//! Small expressions that several passes build.

use crate::dialect::{Expr, NewOp, OpKind, Value};
use crate::ir::Type;
use crate::tensor::{ElementType, Scalar, Tensor};

/// One element that broadcasts against a tensor of type `like`.
pub fn broadcast_constant(value: Scalar, like: Type) -> Expr {
    Expr::constant(Tensor::splat(value, &vec![1; like.rank().unwrap_or(0)]), like)
}

/// The low `bits` of `value` as a `wide` number, whether or not a cast extends their sign.
pub fn zero_extension(value: Value, bits: u32, wide: ElementType) -> NewOp {
    let ty = value.ty().with_element(wide);
    let mask = broadcast_constant(Scalar::from_int(wide, (1 << bits) - 1), ty);
    NewOp::new(OpKind::BitwiseAnd, [NewOp::new(OpKind::Cast, [value], ty).into(), mask], ty)
}
