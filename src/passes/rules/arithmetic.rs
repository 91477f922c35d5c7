//! Identities of elementwise ops and of reductions.

use super::matching::{keep, keep_input, spans_one};
use crate::dialect::OpKind::*;
use crate::dialect::{Expr, Family, Op, Param, Value};
use crate::passes::analyses::candidate;
use crate::rewrite::{Edit, Pattern, Rule};
use crate::tensor::{Scalar, Tensor};

/// Many selects may share a chain of `not`s, and each would peel all of it.
const MAX_PEELED_NOTS: usize = 256;

/// `x + 0` and `x - 0` are `x`. On floats that holds for `x + -0.0` and `x - 0.0`.
pub const ADD_ZERO: Pattern = Rule::exact("add-zero").on(&[Add, Sub], add_zero);

fn add_zero(op: Op) -> Option<Edit> {
    let is_neutral = |number: Scalar| {
        let is_negative = number.to_float().is_sign_negative();
        is_zero(number) && (!number.ty().is_float() || is_negative == (op.kind() == Add))
    };
    keep(op, beside_neutral(op, is_neutral)?)
}

/// `x + 0.0` is `x`, unless that is `-0.0`.
pub const ADD_FLOAT_ZERO: Pattern =
    Rule::as_mlir_opt("add-float-zero").on(&[Add, Sub], add_float_zero);

fn add_float_zero(op: Op) -> Option<Edit> {
    keep(op, beside_neutral(op, is_zero).filter(is_unknown)?)
}

/// `x * 1` is `x`, where 1 is scaled by the shift.
pub const MULTIPLY_BY_ONE: Pattern = Rule::exact("multiply-by-one").on(&[Mul], multiply_by_one);

fn multiply_by_one(op: Op) -> Option<Edit> {
    let is_one = |number: Scalar| match number.as_int() {
        Some(value) => op
            .int(Param::Shift)
            .is_some_and(|shift| (0..63).contains(&shift) && value == 1 << shift),
        None => number.to_float() == 1.0,
    };
    keep(op, beside_neutral(op, is_one)?)
}

/// `x * 0` is 0 on integers.
pub const MULTIPLY_BY_ZERO: Pattern = Rule::exact("multiply-by-zero").on(&[Mul], multiply_by_zero);

fn multiply_by_zero(op: Op) -> Option<Edit> {
    let (_, zero) = beside_zero(op).filter(|(_, zero)| !zero.ty().is_float())?;
    op.int(Param::Shift).and_then(|_| filled(op, zero))
}

/// `x * 0.0` is `0.0`, unless `x` is negative, infinite or NaN.
pub const MULTIPLY_BY_FLOAT_ZERO: Pattern =
    Rule::as_mlir_opt("multiply-by-float-zero").on(&[Mul], multiply_by_float_zero);

fn multiply_by_float_zero(op: Op) -> Option<Edit> {
    let (_, zero) = beside_zero(op).filter(|(x, zero)| zero.ty().is_float() && is_unknown(x))?;
    filled(op, zero)
}

pub const DIVIDE_BY_ONE: Pattern = Rule::exact("divide-by-one").on(&[IntDiv], divide_by_one);

fn divide_by_one(op: Op) -> Option<Edit> {
    keep(op, beside_neutral(op, |number| number.as_int() == Some(1))?)
}

/// `0 / x` is 0 wherever it is defined. A constant `x` may show that it is not.
pub const DIVIDE_ZERO: Pattern = Rule::exact("divide-zero").on(&[IntDiv], divide_zero);

fn divide_zero(op: Op) -> Option<Edit> {
    let zero = number(op.input(0)).filter(|&number| is_zero(number))?;
    match op.input(1) {
        _ if op.input(0).ty() != op.ty() => None,
        divisor if is_unknown(&divisor) => filled(op, zero),
        divisor => evaluate_in_place_of(op, divisor),
    }
}

/// `x == x`, for types without a NaN.
pub const EQUAL_TO_ITSELF: Pattern = Rule::exact("equal-to-itself").on(&[Equal], equal_to_itself);

fn equal_to_itself(op: Op) -> Option<Edit> {
    let is_reflexive = op.input(0) == op.input(1) && !op.input(0).ty().storage()?.is_float();
    if is_reflexive { filled(op, Scalar::from_int(op.ty().number()?, 1)) } else { None }
}

pub const ABS_OF_ABS: Pattern = Rule::exact("abs-of-abs").on(&[Abs], abs_of_abs);

fn abs_of_abs(op: Op) -> Option<Edit> {
    op.input(0).producer(Abs).and_then(|_| keep_input(op))
}

/// `-(-x)` is `x` without zero points, except on narrow integers, whose negation saturates.
pub const NEGATE_OF_NEGATE: Pattern =
    Rule::exact("negate-of-negate").on(&[Negate], negate_of_negate);

fn negate_of_negate(op: Op) -> Option<Edit> {
    let inner = op.input(0).producer(Negate)?;
    let is_exact = |negate: Op| {
        let is_wide = negate
            .ty()
            .number()
            .is_some_and(|ty| ty.is_float() || ty.bits() >= 32 && !ty.is_unsigned());
        let is_unset = |param| negate.scalar(param).is_some_and(is_zero);
        is_wide && is_unset(Param::InputZp) && is_unset(Param::OutputZp)
    };
    if is_exact(op) && is_exact(inner) && inner.ty().element() == op.ty().element() {
        keep(op, inner.input(0))
    } else {
        None
    }
}

/// A select between equal values, or on a constant condition, where nothing can broadcast.
pub const SELECT_DECIDED: Pattern = Rule::exact("select-decided").on(&[Select], select_decided);

fn select_decided(op: Op) -> Option<Edit> {
    let [condition, on_true, on_false] = [0, 1, 2].map(|index| op.input(index));
    let chosen =
        if on_true == on_false || condition.splat()?.bits() != 0 { on_true } else { on_false };
    let shape = chosen.ty().static_shape()?;
    if op.inputs().all(|input| input.ty().static_shape().as_ref() == Some(&shape)) {
        keep(op, chosen)
    } else {
        None
    }
}

/// `select(not(p), a, b)` becomes `select(p, b, a)`.
pub const SELECT_OF_NOT: Pattern = Rule::exact("select-of-not").on(&[Select], select_of_not);

fn select_of_not<'m>(op: Op<'m>) -> Option<Edit> {
    let not_of = |op: &Op<'m>| op.input(0).producer(LogicalNot);
    let nots = std::iter::successors(not_of(&op), not_of).zip(1..).take(MAX_PEELED_NOTS + 1);
    let (innermost, count) = nots.last().filter(|&(_, count)| count <= MAX_PEELED_NOTS)?;
    let [a, b] = if count % 2 == 1 { [2, 1] } else { [1, 2] };
    Some(Edit::SetOperands(vec![innermost.input(0).id, op.input(a).id, op.input(b).id]))
}

/// The largest of one element is the first.
pub const ARGMAX_OF_ONE: Pattern = Rule::exact("argmax-of-one").on(&[ArgMax], argmax_of_one);

fn argmax_of_one(op: Op) -> Option<Edit> {
    if spans_one(op) { filled(op, Scalar::from_int(op.ty().number()?, 0)) } else { None }
}

/// Reducing one element leaves it as it is.
pub const REDUCE_ONE: Pattern =
    Rule::exact("reduce-one").on_any(|def| def.family == Family::Reduction, reduce_one);

fn reduce_one(op: Op) -> Option<Edit> {
    let adds_float_zero = op.kind() == ReduceSum && op.input(0).ty().is_float();
    if spans_one(op) && !adds_float_zero { keep_input(op) } else { None }
}

/// A sum starts from `0.0`, so this is `x + 0.0` again.
pub const SUM_ONE_FLOAT: Pattern =
    Rule::as_mlir_opt("sum-one-float").on(&[ReduceSum], sum_one_float);

fn sum_one_float(op: Op) -> Option<Edit> {
    if spans_one(op) && is_unknown(&op.input(0)) { keep_input(op) } else { None }
}

/// Where `mlir-opt` would apply an identity that some floats break to a constant, the op is
/// evaluated instead.
pub const EVALUATE_IDENTITY: Pattern =
    Rule::exact("evaluate-identity").on(&[Add, Sub, Mul, ReduceSum], evaluate_identity);

fn evaluate_identity(op: Op) -> Option<Edit> {
    if !op.ty().is_float() || op.inputs().any(|input| is_unknown(&input)) {
        return None;
    }
    let x = match op.kind() {
        Add | Sub => beside_neutral(op, is_zero)?,
        Mul => beside_zero(op)?.0,
        _ => Some(op.input(0)).filter(|_| spans_one(op))?,
    };
    evaluate_in_place_of(op, x)
}

/// Provided that the result just takes the place of the constant `x`.
fn evaluate_in_place_of(op: Op, x: Value) -> Option<Edit> {
    let is_replaced = x.is_constant() && x.has_one_user() && x.ty() == op.ty();
    if is_replaced { candidate::evaluate(op) } else { None }
}

fn is_unknown(value: &Value) -> bool {
    !value.uncast().is_constant()
}

/// The operand whose partner is a neutral splat that does not broadcast it.
fn beside_neutral(op: Op, is_neutral: impl Fn(Scalar) -> bool) -> Option<Value> {
    let lhs = op.input(0);
    let rhs = op.input(1);
    let sides = if matches!(op.kind(), Add | Mul) { 2 } else { 1 };
    [(lhs, rhs), (rhs, lhs)].into_iter().take(sides).find_map(|(x, partner)| {
        let fits = number(partner).is_some_and(&is_neutral) && !may_stretch(partner, x);
        (fits && x.ty() == op.ty()).then_some(x)
    })
}

/// The operand whose partner is a splat of zero, and that zero.
fn beside_zero(op: Op) -> Option<(Value, Scalar)> {
    let lhs = op.input(0);
    let rhs = op.input(1);
    [(lhs, rhs), (rhs, lhs)]
        .into_iter()
        .find_map(|(x, partner)| Some((x, number(partner).filter(|&number| is_zero(number))?)))
}

/// Whether broadcasting with `constant` could change the run-time shape of `x`.
fn may_stretch(constant: Value, x: Value) -> bool {
    let (Some(sizes), dims) = (constant.ty().dims(), x.ty().dims().unwrap_or_default()) else {
        return true;
    };
    let mut pairs = sizes.iter().rev().zip(dims.iter().rev());
    sizes.len() > dims.len() || pairs.any(|(size, dim)| *size != Some(1) && size != dim)
}

/// Replaces `op` with a splat, if its type is static and holds such elements.
fn filled(op: Op, element: Scalar) -> Option<Edit> {
    let shape = op.ty().static_shape().filter(|_| op.ty().number() == Some(element.ty()))?;
    Some(Edit::replace(Expr::Constant(Tensor::splat(element, &shape), op.ty().clone())))
}

/// The value of a splat. What a quantized one stores is not its value.
fn number(value: Value) -> Option<Scalar> {
    value.ty().number().and_then(|_| value.splat())
}

fn is_zero(number: Scalar) -> bool {
    number.to_float() == 0.0
}
