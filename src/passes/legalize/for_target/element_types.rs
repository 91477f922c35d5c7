//! Ops on element types that no profile has them for, as exporters write them and as narrowing
//! leaves them, in terms of ops that TOSA has.

use crate::dialect::{Expr, Module, NewOp, Op, OpKind, Param, Value};
use crate::eval::clamp_bound;
use crate::passes::Context;
use crate::passes::common::{broadcast_constant, cast_to};
use crate::passes::inspect::validate::has_cast;
use crate::passes::simplify::peephole::extrema_as_clamp;
use crate::rewrite::{Edit, Pattern};
use crate::tensor::{ElementType, Scalar};

const PATTERNS: &[Pattern] = &[
    Pattern::exact("cast-to-same", cast_to_same),
    Pattern::exact("cast-in-two-steps", cast_in_two_steps),
    Pattern::exact("clamp-as-extrema", clamp_as_extrema),
    Pattern::exact("logical-op-on-bools", logical_op),
    Pattern::exact("compute-in-i32", compute_in_i32),
];

pub fn mend(module: &mut Module, context: &mut Context) {
    let matches = |op: Op| PATTERNS.iter().any(|pattern| (pattern.find)(op).is_some());
    // A sweep also drops dead ops, and a legal module is to stay as it is.
    if module.ops().any(matches) {
        // TOSA has a clamp for narrow integers, so a pair of extrema need not be widened.
        const FIRST: &[Pattern] = &[Pattern::exact("extrema-as-clamp", extrema_as_clamp)];
        for patterns in [FIRST, PATTERNS] {
            context.rewriter(module).sweep(|rewriter, op| _ = rewriter.try_patterns(op, patterns));
        }
    }
}

fn cast_types(op: Op) -> Option<(ElementType, ElementType)> {
    let is_plain = op.kind() == OpKind::Cast && !op.flag(Param::InputUnsigned);
    if is_plain { op.input(0).ty().number().zip(op.ty().number()) } else { None }
}

fn cast_to_same(op: Op) -> Option<Edit> {
    cast_types(op).filter(|(from, to)| from == to).map(|_| Edit::replace(op.input(0)))
}

/// By way of a type that holds every value of the first.
fn cast_in_two_steps(op: Op) -> Option<Edit> {
    let (from, to) = cast_types(op).filter(|&(from, to)| from != to && !has_cast(from, to))?;
    let input = op.input(0);
    if from.is_float() && to == ElementType::I1 {
        let wide = input.ty().with_element(ElementType::F32);
        let zero = broadcast_constant(Scalar::from_int(ElementType::F32, 0), &wide);
        let is_zero = NewOp::new(OpKind::Equal, [cast_to(input, ElementType::F32), zero], op.ty());
        let is_there = from == ElementType::F32 || has_cast(from, ElementType::F32);
        return is_there.then(|| Edit::replace(NewOp::new(OpKind::LogicalNot, [is_zero], op.ty())));
    }
    let between = match from {
        ElementType::I1 => ElementType::I8,
        _ if from.is_float() => ElementType::F32,
        _ => return None,
    };
    let is_there = has_cast(from, between) && has_cast(between, to);
    is_there.then(|| Edit::replace(NewOp::like(op).with_input(0, cast_to(input, between))))
}

fn clamp_as_extrema(op: Op) -> Option<Edit> {
    const WIDE: ElementType = ElementType::I32;
    if op.kind() != OpKind::Clamp || op.ty().number() != Some(WIDE) {
        return None;
    }
    op.ty().rank()?;
    let sides =
        [(OpKind::Maximum, Param::MinVal, i32::MIN), (OpKind::Minimum, Param::MaxVal, i32::MAX)];
    let mut result = Expr::from(op.input(0));
    for (kind, param, unbounded) in sides {
        let bound = clamp_bound(op.scalar(param)?, WIDE);
        if bound.as_int() != Some(unbounded.into()) {
            result = NewOp::new(kind, [result, broadcast_constant(bound, op.ty())], op.ty()).into();
        }
    }
    Some(Edit::replace(result))
}

fn logical_op(op: Op) -> Option<Edit> {
    let kind = match op.kind() {
        OpKind::BitwiseAnd | OpKind::Minimum => OpKind::LogicalAnd,
        OpKind::BitwiseOr | OpKind::Maximum => OpKind::LogicalOr,
        OpKind::BitwiseXor => OpKind::LogicalXor,
        OpKind::BitwiseNot => OpKind::LogicalNot,
        _ => return None,
    };
    let is_bool = |value: Value| value.ty().number() == Some(ElementType::I1);
    op.inputs()
        .chain(op.results())
        .all(is_bool)
        .then(|| Edit::replace(NewOp::new(kind, op.inputs(), op.ty())))
}

/// TOSA has these ops for `i32`, and for no narrower integer.
fn compute_in_i32(op: Op) -> Option<Edit> {
    use OpKind::*;
    let is_narrow =
        |value: Value| matches!(value.ty().number(), Some(ElementType::Signless(1 | 8 | 16)));
    let is_comparison = matches!(op.kind(), Equal | Greater | GreaterEqual);
    let is_arithmetic =
        matches!(op.kind(), Abs | Add | IntDiv | Maximum | Minimum | ReduceSum | Sub);
    if !(is_comparison || is_arithmetic) || !op.inputs().all(is_narrow) {
        return None;
    }
    let inputs = op.inputs().map(|input| cast_to(input, ElementType::I32)).collect();
    let wide = NewOp { inputs, ..NewOp::like(op) };
    if is_comparison || !is_narrow(op.result()) {
        return Some(Edit::replace(wide));
    }
    Some(Edit::replace(NewOp::new(
        Cast,
        [wide.with_result(&op.ty().with_element(ElementType::I32))],
        op.ty(),
    )))
}
