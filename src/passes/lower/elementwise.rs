//! Elementwise ops: a `linalg.generic` around a line of arithmetic.

use super::builder::{Lowered, Lowering};
use super::term::{Math, Operator, Relation, Term, Val, at_least_f32};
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
            b.map(&b.inputs(), formula)?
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
        Sigmoid => |_, x| {
            Term::from(1) / (x[0].to(at_least_f32(x[0].ty())).apply(ArithNegF).apply(MathExp) + 1)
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
        ArithmeticRightShift => |b, x| {
            if b.op().flag(Param::Round) {
                (x[0] >> x[1]) + x[1].exceeds(0).select((x[0] >> (x[1] - 1)) & 1, 0)
            } else {
                x[0] >> x[1]
            }
        },
        _ => return None,
    })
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
    let result = b.map(&b.inputs(), |b, x| {
        let clamped = b.emit(x[0].min(high).max(low));
        if skips_nan(b, ty) { x[0].is_nan().select(low, clamped) } else { clamped.into() }
    })?;
    Ok(vec![result])
}

fn multiply(b: &mut Lowering) -> Lowered {
    let shift = b.param(Param::Shift, ElementType::I8)?;
    let ty = b.result_number();
    let is_narrow = b.number(b.input(0)).range().end() <= ElementType::I32.range().end();
    if !is_narrow && shift.as_int().is_some_and(|shift| shift != 0) {
        return Err(b.error("a product that is shifted must fit 64 bits"));
    }
    let result = b.map(&b.inputs(), |b, x| match shift.as_int() {
        Some(0) => x[0].to(ty) * x[1],
        Some(_) if ty.bits() <= 32 => {
            b.apply_scale(x[0].to(ElementType::I32), x[1], shift, false).into()
        }
        _ => {
            let shift = b.emit_as(shift, ElementType::I64);
            let half = (Val::int(ElementType::Unsigned(64), 1) << shift) >> 1;
            (x[0].to(ElementType::I64) * x[1] + half) >> shift
        }
    })?;
    Ok(vec![result])
}

/// Narrow types are negated in 32 bits, and then saturate.
fn negate(b: &mut Lowering, ty: ElementType) -> Lowered {
    let wide = if ty.bits() < 32 { ElementType::I32 } else { ty };
    let offset =
        b.zero_point(Param::InputZp, ty, wide)? + b.zero_point(Param::OutputZp, ty, wide)?;
    let offset = b.emit(offset);
    Ok(vec![b.map(&b.inputs(), |_, x| (offset - x[0]).saturate(wide, ty))?])
}

fn cast(b: &mut Lowering, x: Val) -> Term {
    let is_float = x.ty().is_float();
    let to = b.result_number();
    match to {
        ElementType::I1 => x.compare(Relation::Unequal, 0),
        _ if is_float && !to.is_float() => round_to_integer(b, x, to),
        _ if !is_float && b.op().flag(Param::InputUnsigned) => x.unsigned().to(to),
        _ => x.to(to),
    }
}

/// Rounds to even, and saturates.
fn round_to_integer(b: &mut Lowering, x: Val, to: ElementType) -> Term {
    let ty = at_least_f32(x.ty());
    let (least, most) = to.range().into_inner();
    let rounded = b.emit(x.to(ty).apply(MathRoundEven));
    let low = Val::int(ty, least);
    let high = Val::int(ty, most);
    match ty {
        ElementType::Float(format) if to.bits() <= format.precision() => {
            rounded.min(high).max(low).to(to)
        }
        // The largest integer is no float, so `high` is the power of two just above it.
        _ => rounded.at_least(high).select(Val::int(to, most), rounded.max(low).to(to)),
    }
}
