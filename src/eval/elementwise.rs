//! The scalar rule of each elementwise op.

use num_traits::Float;

use super::map::{OVERFLOW, ScalarResult, has_float_arithmetic, map};
use super::{Call, EvalError, Result, functions, malformed};
use crate::dialect::{OpKind, Param};
use crate::tensor::{Class, ElementType, Lane, Scalar, Tensor, Workspace};

const BAD_SHIFT: &str = "the shift is out of range";

pub fn evaluate(call: &Call) -> Result<Tensor> {
    use Class::*;
    use OpKind::*;
    let ty = call.operands[0].element_type();
    let bits = ty.bits();
    let amount = |places: i128| {
        u32::try_from(places).ok().filter(|&places| places < bits).ok_or("a shift is out of range")
    };
    let unsigned = |value: i128| value & ((1 << bits) - 1);
    match (call.op.kind(), ty.class()) {
        (Add, Integer) => call.integers(|[a, b]| Ok(a + b)),
        (Sub, Integer) => call.integers(|[a, b]| Ok(a - b)),
        (Mul, Integer) => mul(call),
        (IntDiv, Integer) => call.integers(|[a, b]| a.checked_div(b).ok_or("a divisor is zero")),
        (Abs, Integer) => call.integers(|[a]| Ok(a.abs())),
        (Negate, Integer) => negate(call),

        (Maximum, Integer | Bool) => call.integers(|[a, b]| Ok(a.max(b))),
        (Minimum, Integer | Bool) => call.integers(|[a, b]| Ok(a.min(b))),
        (Clamp, Integer | Bool) => clamp::<i128>(call),

        (BitwiseAnd, Integer | Bool) | (LogicalAnd, Bool) => call.wrapping(|[a, b]| Ok(a & b)),
        (BitwiseOr, Integer | Bool) | (LogicalOr, Bool) => call.wrapping(|[a, b]| Ok(a | b)),
        (BitwiseXor, Integer | Bool) | (LogicalXor, Bool) => call.wrapping(|[a, b]| Ok(a ^ b)),
        (BitwiseNot, Integer | Bool) | (LogicalNot, Bool) => call.wrapping(|[a]| Ok(!a)),
        (Clz, Integer) => {
            call.wrapping(|[a]| Ok((unsigned(a).leading_zeros() + bits - 128).into()))
        }
        (LogicalLeftShift, Integer) => call.wrapping(|[a, b]| Ok(a << amount(b)?)),
        (LogicalRightShift, Integer) => call.wrapping(|[a, b]| Ok(unsigned(a) >> amount(b)?)),
        (ArithmeticRightShift, Integer) => {
            let rounds = call.op.flag(Param::Round);
            call.wrapping(|[a, b]| {
                amount(b).map(|places| if rounds { shift_rounding(a, places) } else { a >> places })
            })
        }

        (Equal | Greater | GreaterEqual, Float) if has_float_arithmetic(ty) => compare::<f64>(call),
        (Equal | Greater | GreaterEqual, Integer | Bool) => compare::<i128>(call),
        (Select, Bool) => select(call),
        (_, Float) if call.fits_f32() => on_floats::<f32>(call),
        (_, Float) => on_floats::<f64>(call),
        _ => Err(call.unsupported()),
    }
}

/// Arithmetic is done in `F`. The other functions have the value that `libm` gives in `f64`.
fn on_floats<F: Lane + Float>(call: &Call) -> Result<Tensor> {
    use OpKind::*;
    match call.op.kind() {
        Add => call.arithmetic(|[a, b]: [F; 2]| a + b),
        Sub => call.arithmetic(|[a, b]: [F; 2]| a - b),
        Mul if call.int(Param::Shift)? == 0 => call.arithmetic(|[a, b]: [F; 2]| a * b),
        Mul => Err(EvalError::Unpredictable(BAD_SHIFT)),
        Reciprocal => call.arithmetic(|[a]: [F; 1]| a.recip()),
        Rsqrt => {
            let root = call.floats(|[a]: [F; 1]| a.sqrt())?;
            map(call.workspace, [&root], call.ty, &call.shape, |[root]: [F; 1]| Ok(root.recip()))
        }
        Abs => call.arithmetic(|[a]: [F; 1]| a.abs()),
        Negate => call.arithmetic(|[a]: [F; 1]| -a),
        Ceil => call.floats(|[a]: [F; 1]| a.ceil()),
        Floor => call.floats(|[a]: [F; 1]| a.floor()),
        Maximum => extremum(call, larger::<F>),
        Minimum => extremum(call, smaller::<F>),
        Clamp => clamp::<F>(call),

        Pow => call.apply(true, |[base, exponent]| pow(base, exponent)),
        Log => call.floats(|[a]| libm::log(a)),
        Sin => call.floats(|[a]| libm::sin(a)),
        Cos => call.floats(|[a]| libm::cos(a)),
        Exp => call.function(&functions::Exp),
        Tanh => call.function(&functions::Tanh),
        Erf => call.function(&*functions::ERF),
        Sigmoid => call.function(&functions::Sigmoid),
        _ => Err(call.unsupported()),
    }
}

/// Of two equal values, such as the two zeros, the first.
#[inline]
pub fn larger<L: Lane>(a: L, b: L, ignore_nan: bool) -> L {
    if (a >= b) | keeps_first(a, b, ignore_nan) { a } else { b }
}

/// Of two equal values, the second.
#[inline]
pub fn smaller<L: Lane>(a: L, b: L, ignore_nan: bool) -> L {
    if (a < b) | keeps_first(a, b, ignore_nan) { a } else { b }
}

/// Without branches, which random data would mispredict.
#[inline]
fn keeps_first<L: Lane>(a: L, b: L, ignore_nan: bool) -> bool {
    (ignore_nan & b.is_nan()) | (!ignore_nan & a.is_nan())
}

/// Divides by `2^places`, and rounds a half up.
pub fn shift_rounding(value: i128, places: u32) -> i128 {
    (value + (1 << places >> 1)) >> places
}

/// The product of two float tensors, of which the second broadcasts to the first.
pub fn multiply(workspace: &Workspace, tensor: &Tensor, factors: &Tensor) -> Result<Tensor> {
    combine(workspace, [tensor, factors], tensor.element_type(), tensor.shape(), |a, b| a * b)
}

/// Applies `rule` to two float tensors that broadcast to `shape`, and rounds once to `ty`.
pub fn combine(
    workspace: &Workspace,
    inputs: [&Tensor; 2],
    ty: ElementType,
    shape: &[usize],
    rule: impl Fn(f64, f64) -> f64 + Sync,
) -> Result<Tensor> {
    map(workspace, inputs, ty, shape, |[a, b]: [f64; 2]| Ok(rule(a, b)))
}

fn extremum<F: Lane>(call: &Call, pick: impl Fn(F, F, bool) -> F + Sync) -> Result<Tensor> {
    let ignores_nan = call.op.ignores_nan();
    call.floats(move |[a, b]| pick(a, b, ignores_nan))
}

fn mul(call: &Call) -> Result<Tensor> {
    match call.int(Param::Shift)? {
        0 => call.wrapping(|[a, b]| Ok(a.wrapping_mul(b))),
        shift @ 1..=63 => call.integers(|[a, b]| {
            let rounded =
                a.checked_mul(b).and_then(|product| product.checked_add(1 << (shift - 1)));
            rounded.map(|product| product >> shift).ok_or(OVERFLOW)
        }),
        _ => Err(EvalError::Unpredictable(BAD_SHIFT)),
    }
}

/// The specification has no negative base at all, but real models raise one to a whole power.
fn pow(base: f64, exponent: f64) -> ScalarResult<f64> {
    if !base.is_finite() || !exponent.is_finite() {
        Err("an operand is infinite or NaN")
    } else if base < 0.0 && exponent.fract() != 0.0 {
        Err("a negative base has a fractional exponent")
    } else if base == 0.0 && exponent <= 0.0 {
        Err("a base of zero has an exponent that is not positive")
    } else if exponent == 2.0 && base == f64::from(base as f32) {
        // As in every norm. The square of an `f32` is exact in `f64`.
        Ok(base * base)
    } else {
        Ok(libm::pow(base, exponent))
    }
}

/// Narrow types are negated in 32 bits and then saturate. Wider ones can overflow.
fn negate(call: &Call) -> Result<Tensor> {
    let zero_point = |param| call.zero_point::<i128>(param, call.ty);
    let offset = zero_point(Param::InputZp)? + zero_point(Param::OutputZp)?;
    let (min, max) =
        if call.ty.bits() < 32 { call.ty.range().into_inner() } else { (i128::MIN, i128::MAX) };
    call.integers(|[a]| Ok((offset - a).clamp(min, max)))
}

/// A clamp's bound as a value of its input's type `ty`.
pub fn clamp_bound(bound: Scalar, ty: ElementType) -> Scalar {
    let is_storage = !ty.is_float()
        && !bound.ty().is_float()
        && bound.ty().bits() == ty.bits()
        && ty.bits() < 64;
    if is_storage { Scalar::from_bits(ty, bound.bits()) } else { bound.saturate_to(ty) }
}

fn clamp<L: Lane>(call: &Call) -> Result<Tensor> {
    let ty = call.operands[0].element_type();
    let bound = |param| {
        call.op
            .scalar(param)
            .map(|bound| L::of(clamp_bound(bound, ty)))
            .ok_or_else(|| malformed(param))
    };
    let min = bound(Param::MinVal)?;
    let max = bound(Param::MaxVal)?;
    let ignore = call.op.ignores_nan();
    if min > max || min.is_nan() || max.is_nan() {
        return Err(EvalError::Invalid("its bounds are NaN or in the wrong order".into()));
    }
    call.apply(ty.is_float(), move |[a]| Ok(smaller(larger(a, min, ignore), max, ignore)))
}

fn compare<L: Lane>(call: &Call) -> Result<Tensor> {
    let inputs = [&call.operands[0], &call.operands[1]];
    let kind = call.op.kind();
    if inputs[0].element_type() != inputs[1].element_type() {
        return Err(call.unsupported());
    }
    let if_equal = kind != OpKind::Greater;
    let if_greater = kind != OpKind::Equal;
    map(call.workspace, inputs, ElementType::I1, &call.shape, |[a, b]: [L; 2]| {
        Ok(i128::from(if_equal & (a == b) | if_greater & (a > b)))
    })
}

/// Works on bits, so that a NaN keeps its payload.
fn select(call: &Call) -> Result<Tensor> {
    if call.operands[1..].iter().any(|operand| operand.element_type() != call.ty) {
        return Err(call.unsupported());
    }
    let bits = ElementType::Unsigned(call.ty.bits() as u8);
    let [on_true, on_false] = [1, 2].map(|index| call.operands[index].reinterpreted(bits));
    let pick = |[condition, a, b]: [i128; 3]| Ok(if condition == 1 { a } else { b });
    Ok(map(call.workspace, [&call.operands[0], &on_true, &on_false], bits, &call.shape, pick)?
        .reinterpreted(call.ty))
}
