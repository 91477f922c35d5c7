//! A float softmax of dequantized 8-bit values, in tables and `i32` arithmetic.

use super::accumulator::{Accumulator, Goal, Integers};
use super::{I8, I32, dequantized_bytes, zero_point};
use crate::dialect::OpKind::{self, *};
use crate::dialect::{Expr, NewOp, Op, Param, Value};
use crate::ir::Type;
use crate::passes::analyses::quantization::Channels;
use crate::passes::rules::build::broadcast_constant;
use crate::passes::rules::signs::unit_rescale;
use crate::passes::rules::tables::table;
use crate::rewrite::{Patch, Planned};
use crate::tensor::Scalar;

/// A probability of 1, and the 1 of the reciprocals.
const ONE: f64 = (1 << 29) as f64;

/// `exp(x - max(x)) * reciprocal(sum(exp(x - max(x))))`.
struct Softmax<'m> {
    logits: Value<'m>,
    max: Op<'m>,
    sum: Op<'m>,
}

impl<'m> Softmax<'m> {
    fn ending_in(mul: Op<'m>) -> Option<Self> {
        let (exp, reciprocal) = [(0, 1), (1, 0)]
            .into_iter()
            .find_map(|(a, b)| mul.input(a).producer(Exp).zip(mul.input(b).producer(Reciprocal)))?;
        let sum =
            reciprocal.input(0).producer(ReduceSum).filter(|it| it.input(0) == exp.result())?;
        let sub = exp.input(0).producer(Sub)?;
        let logits = sub.input(0);
        let max = sub.input(1).producer(ReduceMax).filter(|max| max.input(0) == logits)?;
        (max.axis() == sum.axis()).then_some(Self { logits, max, sum })
    }
}

pub fn probabilities(mul: Op, goal: &Goal, patch: &mut Patch) -> Option<Accumulator> {
    let Softmax { logits, max, sum } = Softmax::ending_in(mul)?;
    let logits = dequantized_bytes(logits)?;
    let scale = logits.scale.as_uniform()?;
    let bits = bits_of_powers(logits.integers.ty.size(sum.axis()?)?, goal)?;

    let distances = patch.insert(distances_from_max(logits, max));
    let powers = powers(&distances, scale, bits);
    let powers = patch.insert(powers);
    let sums = NewOp::like(sum).with_input(0, &powers).with_result(&sum.ty().with_element(I32));
    let sums = patch.insert(sums);
    let quotients = quotients(&powers, &sums, patch);
    let integers = Integers { expr: quotients.into(), ty: powers.ty, magnitude: ONE + 1.0 };
    Accumulator::new(integers, Channels::uniform(ONE.recip()))
}

/// The bits of fraction that each of `count` powers needs, so that their errors do not show in the
/// sum. `None` if that sum would overflow.
fn bits_of_powers(count: usize, goal: &Goal) -> Option<u32> {
    let steps = goal.quantization.factor.magnitude();
    let is_enough = |&bits: &u32| count as f64 * steps / f64::from(2 << bits) <= goal.tolerance;
    let most = 30u32.checked_sub(count.checked_next_power_of_two()?.ilog2())?;
    // With the bit of the largest power, which is 1, these fill two bytes and three.
    [15, 23].into_iter().map(|bits| most.min(bits)).find(is_enough)
}

/// `x - max(x) + 127`, which is an `i8`.
fn distances_from_max(logits: Accumulator, max: Op) -> NewOp {
    let ty = logits.integers.ty.clone();
    let wide = ty.with_element(I32);
    let largest = NewOp::like(max)
        .with_input(0, logits.integers.expr.clone())
        .with_result(&max.ty().with_element(I8));
    let terms = [logits.widened(), logits.in_place_of(largest).widened()];
    unit_rescale(NewOp::new(Sub, terms, &wide), &wide, &ty).with(Param::OutputZp, zero_point(127))
}

/// `exp(scale * distance) * 2^bits`, from a table for each of its bytes.
fn powers(distances: &Planned, scale: f64, bits: u32) -> NewOp {
    let wide = distances.ty.with_element(I32);
    let power = |distance: i32| libm::ldexp(libm::exp(scale * f64::from(distance)), bits as i32);
    let byte = |index: u32| {
        let entry = |distance| ((power(distance).round() as i32 >> (8 * index) & 0xff) - 128) as i8;
        let bytes = table(distances, (-255..=0).map(entry), &distances.ty);
        unit_rescale(bytes, &distances.ty, &wide)
            .with(Param::InputZp, zero_point(-128))
            .with(Param::Shift, vec![30 - 8 * i64::from(index)])
    };
    (1..=bits / 8).fold(byte(0), |lower, index| NewOp::new(Add, [lower, byte(index)], &wide))
}

/// `ONE * powers / sums`. Not every NPU divides, so this scales each sum to an `x` between 1/2 and
/// 1, and finds `1 / x` by Newton's method, whose two steps give 16 bits.
fn quotients(powers: &Planned, sums: &Planned, patch: &mut Patch) -> NewOp {
    let ty = &sums.ty;
    let number = |number: f64| broadcast_constant(Scalar::from_float(I32, number), ty);
    let binary = |kind: OpKind, a: Expr, b: Expr| NewOp::new(kind, [a, b], ty);

    let places = patch.insert(binary(Sub, NewOp::new(Clz, [sums], ty).into(), number(1.0)));
    let x = patch.insert(NewOp::new(LogicalLeftShift, [sums, &places], ty));
    // The line that is nearest to 1 / x in that range.
    let slope = fraction_of(&x, number(32.0 / 17.0 * ONE), ty);
    let mut reciprocal = patch.insert(binary(Sub, number(48.0 / 17.0 * ONE), slope.into()));
    for _ in 0..2 {
        // r + r * (1 - x * r). The error is small, so it has room for the two bits that it lacks.
        let error = binary(Sub, number(ONE), fraction_of(&x, &reciprocal, ty).into());
        let error = binary(LogicalLeftShift, error.into(), number(2.0));
        let correction = fraction_of(error, &reciprocal, ty);
        reciprocal = patch.insert(binary(Add, reciprocal.into(), correction.into()));
    }
    let scaled = NewOp::new(LogicalLeftShift, [powers, &places], &powers.ty);
    fraction_of(scaled, reciprocal, &powers.ty)
}

/// `fraction / 2^31 * whole`.
fn fraction_of(fraction: impl Into<Expr>, whole: impl Into<Expr>, ty: &Type) -> NewOp {
    NewOp::new(Mul, [fraction.into(), whole.into()], ty).with(Param::Shift, 31)
}
