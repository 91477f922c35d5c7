//! Constants, and ops with constant operands.

use crate::dialect::OpKind::*;
use crate::dialect::{Family, NewOp, Op, Value};
use crate::eval::known_result;
use crate::ir::{Type, TypeKind};
use crate::passes::analyses::candidate;
use crate::rewrite::{Edit, Pattern, Rule};
use crate::tensor::ElementType;

/// Folds only where `mlir-opt` does, since tests written for it expect the other ops to stay.
pub const EVALUATE: Pattern =
    Rule::exact("evaluate").on_any(|def| def.is_tosa() && def.family != Family::Constant, evaluate);

fn evaluate(op: Op) -> Option<Edit> {
    let is_splat = |value: Value| is_dense(value) && value.splat().is_some();
    let is_quantized = || op.ty().quantized().is_some();
    let folds = match op.kind() {
        Cast if op.input(0).ty().block_scaled().is_some() => false,
        Add | Sub | Mul | IntDiv | Equal | Greater | GreaterEqual | Cast | Reciprocal => {
            op.inputs().all(is_splat)
        }
        Reshape => {
            let input = op.input(0);
            (is_splat(input) || is_dense(input) && input.has_one_user()) && !is_quantized()
        }
        Slice => {
            let picks_one =
                || op.ty().dims().is_some_and(|dims| dims.iter().all(|&dim| dim == Some(1)));
            (is_splat(op.input(0)) || is_dense(op.input(0)) && picks_one()) && !is_quantized()
        }
        Reverse | Transpose => is_splat(op.input(0)) && !is_quantized(),
        _ => false,
    };
    if folds && op.ty().static_shape().is_some() { candidate::evaluate(op) } else { None }
}

/// `add(c, x)` becomes `add(x, c)`.
pub const CONSTANT_TO_THE_RIGHT: Pattern =
    Rule::exact("constant-to-the-right").on_any(|def| def.is_commutative, move_to_the_right);

fn move_to_the_right(op: Op) -> Option<Edit> {
    if op.commutes() { swap_if_constant_is_left(op) } else { None }
}

/// The same for a float `maximum` or `minimum`, where the order decides between `0.0` and `-0.0`.
pub const FLOAT_EXTREMUM_CONSTANT_TO_THE_RIGHT: Pattern =
    Rule::as_mlir_opt("float-extremum-constant-to-the-right")
        .on(&[Maximum, Minimum], move_extremum_to_the_right);

fn move_extremum_to_the_right(op: Op) -> Option<Edit> {
    if op.commutes() { None } else { swap_if_constant_is_left(op) }
}

fn swap_if_constant_is_left(op: Op) -> Option<Edit> {
    let is_left = op.input(0).is_constant() && !op.input(1).is_constant();
    is_left.then(|| Edit::SetOperands(vec![op.input(1).id, op.input(0).id]))
}

/// Whether it is a constant that is written out, rather than kept in a resource.
fn is_dense(value: Value) -> bool {
    let elements = value.constant_attr().and_then(|attr| attr.as_elements());
    elements.is_some_and(|elements| elements.resource().is_none())
}

/// The data of a resource moves into its constant.
pub const INLINE_RESOURCE: Pattern = Rule::exact("inline-resource").on(&[Const], inline_resource);

fn inline_resource(op: Op) -> Option<Edit> {
    op.result().resource()?;
    op.result().constant().map(Edit::Constant)
}

pub const DIM_OF_STATIC_SIZE: Pattern = Rule::exact("dim-of-static-size").on(&[Dim], static_dim);

fn static_dim(op: Op) -> Option<Edit> {
    known_result(op).map(Edit::Constant)
}

/// An `arith.constant` that TOSA can hold becomes a `tosa.const`.
pub const ARITH_CONST_TO_TOSA_CONST: Pattern =
    Rule::exact("arith-const-to-tosa-const").on(&[ArithConstant], to_tosa);

fn to_tosa(op: Op) -> Option<Edit> {
    is_tosa_tensor(op.ty()).then(|| Edit::replace(NewOp { kind: Const, ..NewOp::like(op) }))
}

/// Whether TOSA's ops take a value of this type.
pub fn is_tosa_tensor(ty: &Type) -> bool {
    let is_plain = matches!(ty.kind(), TypeKind::Tensor { encoding: None, .. });
    is_plain && ty.storage().is_some_and(|ty| ty != ElementType::Index) && !ty.has_no_elements()
}
