//! Elementwise ops: a `linalg.generic` around a line of arithmetic.

use super::builder::{Lowered, Lowering};
use super::casts::cast;
use super::term::{Math, Operator, Term, Val, at_least_f32};
use crate::dialect::OpKind::{self, *};
use crate::dialect::Param;
use crate::eval::clamp_bound;
use crate::tensor::ElementType;

type Formula = fn(&mut Lowering, &[Val]) -> Term;

pub fn lower(b: &mut Lowering) -> Lowered {
    let kind = b.op().kind();
    let ty = b.number(b.input(0));
    let result = match kind {
        Clamp => return clamp(b, ty),
        Mul if !ty.is_float() => return multiply(b),
        Negate if !ty.is_float() => return negate(b, ty),
        _ => {
            let specific = if ty.is_float() { for_floats(kind) } else { for_integers(kind) };
            let formula = specific.or(for_any(kind));
            let formula =
                formula.ok_or_else(|| b.error(format_args!("it is not defined on {ty}")))?;
            b.map(formula)?
        }
    };
    Ok(vec![result])
}

fn for_any(kind: OpKind) -> Option<Formula> {
    Some(match kind {
        Add => |_, x| x[0] + x[1],
        Sub => |_, x| x[0] - x[1],
        Maximum => |b, x| extremum(b, Operator::Max, x[0], x[1]),
        Minimum => |b, x| extremum(b, Operator::Min, x[0], x[1]),
        Equal => |_, x| x[0].equals(x[1]),
        Greater => |_, x| x[0].exceeds(x[1]),
        GreaterEqual => |_, x| x[0].at_least(x[1]),
        Select => |_, x| x[0].select(x[1], x[2]),
        Cast => |b, x| cast(b, x[0]),
        _ => return None,
    })
}

fn for_floats(kind: OpKind) -> Option<Formula> {
    Some(match kind {
        Mul => |_, x| x[0] * x[1],
        Pow => |_, x| x[0].binary(Operator::Pow, x[1]),
        Negate => |_, x| x[0].apply(ArithNegF),
        Abs => |_, x| x[0].apply(MathAbsF),
        Ceil => |_, x| x[0].apply(MathCeil),
        Floor => |_, x| x[0].apply(MathFloor),
        Exp => |_, x| x[0].apply(MathExp),
        Log => |_, x| x[0].apply(MathLog),
        Sin => |_, x| x[0].apply(MathSin),
        Cos => |_, x| x[0].apply(MathCos),
        Tanh => |_, x| x[0].apply(MathTanh),
        Erf => |_, x| x[0].apply(MathErf),
        Rsqrt => |_, x| x[0].apply(MathRsqrt),
        Reciprocal => |_, x| Term::from(1) / x[0],
        Sigmoid => |b, x| {
            // In `f16`, the exponential overflows long before the result is 0.
            let ty = if b.choices.emulates { x[0].ty() } else { at_least_f32(x[0].ty()) };
            let one = b.int(ty, 1);
            one / (x[0].to(ty).apply(ArithNegF).apply(MathExp) + one)
        },
        _ => return None,
    })
}

fn for_integers(kind: OpKind) -> Option<Formula> {
    Some(match kind {
        Abs => |_, x| {
            if x[0].ty().is_unsigned() { x[0].into() } else { x[0].max(Term::from(0) - x[0]) }
        },
        IntDiv => |_, x| x[0] / x[1],
        Clz => |_, x| x[0].apply(MathCtlz),
        BitwiseAnd | LogicalAnd => |_, x| x[0] & x[1],
        BitwiseOr | LogicalOr => |_, x| x[0] | x[1],
        BitwiseXor | LogicalXor => |_, x| x[0] ^ x[1],
        BitwiseNot | LogicalNot => |_, x| x[0] ^ -1,
        LogicalLeftShift => |_, x| x[0] << x[1],
        LogicalRightShift => |_, x| x[0].unsigned() >> x[1],
        ArithmeticRightShift => |b, x| shift_right(b, x[0], x[1]),
        _ => return None,
    })
}

/// To round is to add the last bit that was shifted out.
fn shift_right(b: &mut Lowering, x: Val, places: Val) -> Term {
    let shifted = b.emit(x >> places);
    if !b.op().flag(Param::Round) {
        return shifted.into();
    }
    let [one, zero] = [1, 0].map(|number| b.int(x.ty(), number));
    let [no, yes] = [0, 1].map(|truth| b.int(ElementType::I1, truth));
    let last_bit = (x >> (places - one)).to(ElementType::I1) & yes;
    shifted + places.exceeds(zero).select(last_bit, no)
}

/// Whether the op skips NaN among numbers of this type.
pub fn skips_nan(b: &Lowering, ty: ElementType) -> bool {
    ty.is_float() && b.op().ignores_nan()
}

/// The larger or the smaller of two values, under the op's `nan_mode`.
pub fn extremum(b: &mut Lowering, operator: Operator, x: Val, y: Val) -> Term {
    let propagating = b.emit(x.binary(operator, y));
    if !skips_nan(b, x.ty()) {
        return propagating.into();
    }
    let [x_is_nan, y_is_nan] = [x, y].map(|value| b.emit(value.is_nan()));
    y_is_nan.select(x, x_is_nan.select(y, propagating))
}

fn clamp(b: &mut Lowering, ty: ElementType) -> Lowered {
    let bound = |param| b.op().scalar(param).map(|bound| Val::Known(clamp_bound(bound, ty)));
    let bounds = bound(Param::MinVal).zip(bound(Param::MaxVal));
    let (low, high) = bounds.ok_or_else(|| b.error("its bounds must be numbers"))?;
    let result = b.map(|b, x| {
        let [low, high] = [low, high].map(|bound| b.spell(bound));
        if !ty.is_float() {
            return b.clamp(x[0], [low, high]).into();
        }
        let clamped = b.emit(x[0].min(high).max(low));
        if skips_nan(b, ty) { x[0].is_nan().select(low, clamped) } else { clamped.into() }
    })?;
    Ok(vec![result])
}

fn multiply(b: &mut Lowering) -> Lowered {
    let is_fixed = b.varying_parameters().is_empty();
    let fixed = is_fixed.then(|| b.param(Param::Shift, ElementType::I8)).transpose()?;
    let ty = b.result_number();
    let is_narrow = b.number(b.input(0)).range().end() <= ElementType::I32.range().end();
    if !is_narrow && fixed.is_some_and(|shift| shift.as_int() != Some(0)) {
        return Err(b.error("a product that is shifted must fit 64 bits"));
    }
    let result = b.map(|b, x| {
        let shift = fixed.unwrap_or_else(|| x[2]);
        if shift.as_int() == Some(0) {
            return x[0].to(ty) * x[1];
        }
        if is_narrow && ty.bits() <= 32 {
            let shift = b.emit_as(shift, ElementType::I8);
            let shift = b.spell(shift);
            let [left, right] = [x[0], x[1]].map(|factor| b.emit_as(factor, ElementType::I32));
            return b.apply_scale([left, right, shift], false).into();
        }
        let shift = b.emit_as(shift, ElementType::I64);
        let half = (Val::int(ElementType::Unsigned(64), 1) << shift) >> 1;
        (x[0].to(ElementType::I64) * x[1] + half) >> shift
    })?;
    Ok(vec![result])
}

/// The input is taken from the sum of the zero points, in a type that holds the result, which then
/// saturates.
fn negate(b: &mut Lowering, ty: ElementType) -> Lowered {
    const I64: ElementType = ElementType::I64;
    let mut fixed = None;
    if b.varying_parameters().is_empty() {
        let sum =
            b.zero_point(Param::InputZp, ty, I64)? + b.zero_point(Param::OutputZp, ty, I64)?;
        fixed = Some(b.emit(sum));
    }
    let largest = fixed.and_then(Val::as_int).map(|sum| ty.range().end() + sum.abs() + 1);
    let holds = |wide: &ElementType| largest.is_some_and(|it| it <= *wide.range().end());
    let wide = [ElementType::I16, ElementType::I32].into_iter().find(holds).unwrap_or(I64);
    let result = b.map(|b, x| {
        let sum =
            fixed.map_or_else(|| x[1].read_as(ty).to(wide) + x[2].read_as(ty), |sum| sum.to(wide));
        let sum = b.emit(sum);
        let sum = b.spell(sum);
        let difference = b.emit(sum - x[0]);
        b.saturate(difference, ty).into()
    })?;
    Ok(vec![result])
}
