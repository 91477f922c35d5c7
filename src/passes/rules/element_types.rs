//! Ops on element types that TOSA 1.0 does not have them for, as exporters write them, as narrowing
//! leaves them and as the 1.1 draft allows them, in terms of ops that it has.

use super::build::{cast_to, computed_in};
use crate::dialect::OpKind::*;
use crate::dialect::{Expr, NewOp, Op, Param, Value};
use crate::ir::{Attr, Case, Type};
use crate::rewrite::{Edit, Pattern, Rule};
use crate::tensor::{ElementType, Tensor};

/// TOSA has no bitwise ops or extrema on `i1`.
pub const LOGICAL_OP_ON_BOOLS: Pattern = Rule::exact("logical-op-on-bools")
    .on(&[BitwiseAnd, BitwiseNot, BitwiseOr, BitwiseXor, Maximum, Minimum], logical_op);

fn logical_op(op: Op) -> Option<Edit> {
    let kind = match op.kind() {
        BitwiseAnd | Minimum => LogicalAnd,
        BitwiseOr | Maximum => LogicalOr,
        BitwiseXor => LogicalXor,
        _ => LogicalNot,
    };
    let is_bool = |value: Value| value.ty().number() == Some(ElementType::I1);
    op.inputs()
        .chain(op.results())
        .all(is_bool)
        .then(|| Edit::replace(NewOp::new(kind, op.inputs(), op.ty())))
}

/// TOSA has these ops for `i32`, and for no narrower integer.
pub const COMPUTE_IN_I32: Pattern = Rule::exact("compute-in-i32").on(
    &[Abs, Add, Equal, Greater, GreaterEqual, IntDiv, Maximum, Minimum, ReduceSum, Sub],
    compute_in_i32,
);

pub const CONCAT_IN_I32: Pattern = Rule::exact("compute-in-i32").on(&[Concat], compute_in_i32);

fn compute_in_i32(op: Op) -> Option<Edit> {
    let is_narrow =
        |value: Value| matches!(value.ty().number(), Some(ElementType::Signless(1 | 8 | 16)));
    let is_comparison = matches!(op.kind(), Equal | Greater | GreaterEqual);
    if !op.inputs().all(is_narrow) {
        return None;
    }
    let inputs = op.inputs().map(|input| cast_to(input, ElementType::I32)).collect();
    let wide = NewOp { inputs, ..NewOp::like(op) };
    if is_comparison || !is_narrow(op.result()) {
        return Some(Edit::replace(wide));
    }
    Some(Edit::replace(computed_in(ElementType::I32, wide)))
}

/// TOSA has no `argmax` of `i32`. The first of the greatest elements is the first that equals them.
pub const ARGMAX_OF_MAXIMA: Pattern =
    Rule::exact("argmax-of-maxima").on(&[ArgMax], argmax_of_maxima);

fn argmax_of_maxima(op: Op) -> Option<Edit> {
    let input = op.input(0);
    let mut dims =
        input.ty().dims().filter(|_| input.ty().number() == Some(ElementType::I32))?.to_vec();
    let axis = op.axis()?;
    *dims.get_mut(axis)? = Some(1);
    let greatest =
        NewOp::new(ReduceMax, [input], &input.ty().with_dims(Some(dims))).with(Param::Axis, axis);
    let truths = input.ty().with_element(ElementType::I1);
    let is_greatest = NewOp::new(Equal, [Expr::from(input), greatest.into()], &truths);
    let marks = NewOp::cast(is_greatest, &truths.with_element(ElementType::I8));
    Some(Edit::replace(NewOp::like(op).with_input(0, marks)))
}

/// TOSA 1.0 gathers and scatters no `i1`.
pub const INDEX_BOOLS_AS_I8: Pattern =
    Rule::exact("index-bools-as-i8").on(&[Gather, Scatter], indexed_bools);

fn indexed_bools(op: Op) -> Option<Edit> {
    if op.ty().number() != Some(ElementType::I1) {
        return None;
    }
    let mut new = NewOp::like(op);
    for (index, data) in op.inputs().enumerate().filter(|&(index, _)| index != 1) {
        new = new.with_input(index, cast_to(data, ElementType::I8));
    }
    Some(Edit::replace(computed_in(ElementType::I8, new)))
}

/// The largest of narrow floats is one of them.
pub const MAXIMUM_IN_F32: Pattern =
    Rule::exact("maximum-in-f32").on(&[ArgMax, MaxPool2d], maximum_in_f32);

fn maximum_in_f32(op: Op) -> Option<Edit> {
    op.input(0).ty().number().filter(|element| element.is_float() && element.bits() < 32)?;
    let wide = NewOp::like(op).with_input(0, cast_to(op.input(0), ElementType::F32));
    Some(Edit::replace(if op.kind() == ArgMax {
        wide
    } else {
        computed_in(ElementType::F32, wide)
    }))
}

/// Products of mixed or narrow floats, and an average or a `resize` of 8-bit ones, compute in `f32` instead.
pub const WIDEN_FLOATS: Pattern = Rule::rounding("widen-floats").on(
    &[AvgPool2d, Conv2d, Conv3d, DepthwiseConv2d, MatMul, MatMulT, Resize, TransposeConv2d],
    wider_floats,
);

pub(super) fn wider_floats(op: Op) -> Option<Edit> {
    const WIDE: ElementType = ElementType::F32;
    let types = || op.inputs().chain(op.results()).map(Value::ty);
    if !types().all(Type::is_float) || types().all(|ty| ty.number() == Some(WIDE)) {
        return None;
    }
    let mut new = NewOp {
        inputs: op.inputs().map(|input| cast_to(input, WIDE)).collect(),
        ..NewOp::like(op)
    };
    if op.kind() != Resize {
        let zero = Expr::constant(Tensor::from_ints(WIDE, &[0]), &WIDE.into());
        let second = if op.kind() == AvgPool2d { Param::OutputZp } else { Param::WeightZp };
        new = new.with(Param::InputZp, zero.clone()).with(second, zero);
    }
    if op.attr(Param::AccType).is_some() {
        new = new.with(Param::AccType, Attr::Type(Type::from(WIDE)));
    }
    Some(Edit::replace(computed_in(WIDE, new)))
}

/// `SINGLE_ROUND` is one of the results that `INEXACT_ROUND` allows.
pub const ROUND_ONCE: Pattern = Rule::exact("round-once").on(&[ApplyScale, Rescale], round_once);

fn round_once(op: Op) -> Option<Edit> {
    op.case(Param::RoundingMode).filter(|&mode| mode == Case::InexactRound)?;
    Some(Edit::replace(NewOp::like(op).with(Param::RoundingMode, Attr::from(Case::SingleRound))))
}
