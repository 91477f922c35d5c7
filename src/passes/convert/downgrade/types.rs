//! The element types that the 1.1 draft adds to older ops, by way of those that TOSA 1.0 has.

use crate::dialect::{Expr, NewOp, Op, OpKind, Param, Value};
use crate::ir::{Attr, Type};
use crate::passes::common::broadcast_constant;
use crate::passes::common::cast_to;
use crate::passes::convert::elementwise;
use crate::tensor::{ElementType, Scalar, Tensor};

/// Lets `new` give `element`s, which are then cast to what `op` gives.
fn giving(element: ElementType, new: NewOp, op: Op) -> NewOp {
    if op.ty().number() == Some(element) {
        return new;
    }
    NewOp::new(OpKind::Cast, [new.with_result(&op.ty().with_element(element))], op.ty())
}

pub fn unsigned_cast(op: Op) -> Option<NewOp> {
    if op.kind() != OpKind::Cast || !op.flag(Param::InputUnsigned) {
        return None;
    }
    let input = op.input(0);
    if input.ty().number() == Some(ElementType::I32) && op.ty().number() == Some(ElementType::F16) {
        // An `f32` is exact for all integers that do not overflow an `f16`.
        return Some(giving(ElementType::F32, NewOp::like(op), op));
    }
    if input.ty().number() != Some(ElementType::I32) || op.ty().number() != Some(ElementType::F32) {
        // The mask of 32 bits or more would be an `i64`.
        let is_masked_widely = input.ty().number()?.bits() >= 32 && op.ty().is_float();
        return elementwise::unsigned_cast(op, NewOp::like(op)).ok().filter(|_| !is_masked_widely);
    }
    // Each half is exact as a float, so only their sum rounds, as the cast would.
    let half = |kind, operand| {
        let constant = broadcast_constant(Scalar::from_int(ElementType::I32, operand), input.ty());
        NewOp::new(OpKind::Cast, [NewOp::new(kind, [input.into(), constant], input.ty())], op.ty())
    };
    let weight = broadcast_constant(Scalar::from_int(ElementType::F32, 1 << 16), op.ty());
    let high =
        NewOp::new(OpKind::Mul, [half(OpKind::LogicalRightShift, 16).into(), weight], op.ty());
    Some(NewOp::new(OpKind::Add, [high, half(OpKind::BitwiseAnd, 0xFFFF)], op.ty()))
}

pub fn bool_cast(op: Op) -> Option<NewOp> {
    if op.kind() != OpKind::Cast {
        return None;
    }
    let input = op.input(0);
    match (input.ty().number()?, op.ty().number()?) {
        (ElementType::I1, ElementType::F32) => {
            Some(NewOp::like(op).with_input(0, cast_to(input, ElementType::I8)))
        }
        // By way of an integer, 0.25 would be false.
        (ElementType::F32, ElementType::I1) => {
            let zero = broadcast_constant(Scalar::from_int(ElementType::F32, 0), input.ty());
            let is_zero = NewOp::new(OpKind::Equal, [input.into(), zero], op.ty());
            Some(NewOp::new(OpKind::LogicalNot, [is_zero], op.ty()))
        }
        _ => None,
    }
}

pub fn indexed_bools(op: Op) -> Option<NewOp> {
    if !matches!(op.kind(), OpKind::Gather | OpKind::Scatter)
        || op.ty().number() != Some(ElementType::I1)
    {
        return None;
    }
    let mut new = NewOp::like(op);
    for (index, data) in op.inputs().enumerate().filter(|&(index, _)| index != 1) {
        new = new.with_input(index, cast_to(data, ElementType::I8));
    }
    Some(giving(ElementType::I8, new, op))
}

/// Products of mixed or narrow floats, and a `resize` of 8-bit ones, compute in `f32` instead.
pub fn wider_floats(op: Op) -> Option<NewOp> {
    use OpKind::*;
    const WIDE: ElementType = ElementType::F32;
    let needs_widening = match op.kind() {
        MatMul | MatMulT => !has_matmul_types_of_1_0(op),
        kind => matches!(kind, Conv2d | Conv3d | DepthwiseConv2d | TransposeConv2d | Resize),
    };
    let types = || op.inputs().chain(op.results()).map(Value::ty);
    if !needs_widening
        || !types().all(Type::is_float)
        || types().all(|ty| ty.number() == Some(WIDE))
    {
        return None;
    }
    let mut new = NewOp {
        inputs: op.inputs().map(|input| cast_to(input, WIDE)).collect(),
        ..NewOp::like(op)
    };
    if op.kind() != Resize {
        let zero = Expr::constant(Tensor::from_ints(WIDE, &[0]), &WIDE.into());
        new = new.with(Param::InputZp, zero.clone()).with(Param::WeightZp, zero);
    }
    if op.attr(Param::AccType).is_some() {
        new = new.with(Param::AccType, Attr::Type(Type::from(WIDE)));
    }
    Some(giving(WIDE, new, op))
}

/// Such a product of floats is downgraded for its shapes alone.
fn has_matmul_types_of_1_0(op: Op) -> bool {
    let factor = op.input(0).ty();
    let results: &[_] = match factor.number() {
        Some(ElementType::F16) => &[ElementType::F16, ElementType::F32],
        _ if factor.micro_format().is_some() => &[ElementType::F16],
        _ => &[ElementType::F32],
    };
    factor.element() == op.input(1).ty().element()
        && op.ty().number().is_some_and(|result| results.contains(&result))
}
