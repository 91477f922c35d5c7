//! Elementwise arithmetic and sums of dequantized values, in `i32`.

use super::accumulator::{Accumulator, Goal, Integers};
use super::{I8, I32, dequantized, dequantized_bytes};
use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op, Value};
use crate::passes::analyses::quantization::{Channels, Quantization, computed_constant};
use crate::tensor::Scalar;

/// Dequantized values, and their products, sums and extrema, which integers compute exactly.
pub fn without_rounding(value: Value, depth: usize) -> Option<Accumulator> {
    const MAX_DEPTH: usize = 6;
    if let Some(integers) = dequantized(value) {
        return Some(integers);
    }
    let op = value.op().filter(|_| depth < MAX_DEPTH && value.ty().is_float())?;
    let input = |index| {
        let input = without_rounding(op.input(index), depth + 1)?;
        Some((input.widened(), input.integers.magnitude, input.scale.as_uniform()?))
    };
    let ty = op.ty().with_element(I32);
    let (new, magnitude, scale) = match op.kind() {
        Mul => {
            let (a, a_magnitude, a_scale) = input(0)?;
            let (b, b_magnitude, b_scale) = input(1)?;
            (NewOp::new(Mul, [a, b], &ty), a_magnitude * b_magnitude, a_scale * b_scale)
        }
        ReduceSum => {
            let (terms, magnitude, scale) = input(0)?;
            let count = op.input(0).ty().size(op.axis()?)? as f64;
            (NewOp::like(op).with_input(0, terms).with_result(&ty), magnitude * count, scale)
        }
        MaxPool2d | ReduceMax | ReduceMin => {
            let input =
                dequantized_bytes(op.input(0)).filter(|it| it.scale.as_uniform().is_some())?;
            let new = NewOp::like(op).with_input(0, input.integers.expr.clone());
            return Some(input.in_place_of(new.with_result(&ty.with_element(I8))));
        }
        _ => return None,
    };
    Accumulator::new(Integers { expr: new.into(), ty, magnitude }, Channels::uniform(scale))
}

/// A `mul` by any constant, such as a mask or a negative number.
pub fn product_with_constant(mul: Op, goal: &Goal) -> Option<Accumulator> {
    [(0, 1), (1, 0)].into_iter().find_map(|(data, constant)| {
        let data = without_rounding(mul.input(data), 0)?;
        let constant = computed_constant(mul.input(constant))?;
        let factors: Vec<_> = constant.stored_scalars().map(Scalar::to_float).collect();
        data.times(&factors, constant.shape(), mul.ty(), goal)
    })
}

/// A float constant, as a term of a sum or a part of a `concat` may be.
pub fn constant(value: Value, goal: &Goal) -> Option<Integers> {
    let floats = computed_constant(value).filter(|_| goal.quantization.is_uniform())?;
    let quantize = |float: Scalar| goal.quantization.apply(float.to_float());
    let numbers: Vec<_> = floats.stored_scalars().map(quantize).collect::<Option<_>>()?;
    Integers::constant_of(goal.element, &numbers, floats.shape())
}

/// What the two inputs of an `add` or its like are brought to, and what one step of theirs is in
/// steps of `goal`.
pub fn goal_for_terms(op: Op, goal: &Goal) -> Option<(Goal, Channels)> {
    /// By this much back ends expect the coarser of two 8-bit inputs to be widened.
    const WIDENING: f64 = (1 << 19) as f64;
    let factor = &goal.quantization.factor;
    let scale = |index| dequantized_bytes(op.input(index))?.scale.as_uniform();
    if let Some((a, b)) = scale(0).zip(scale(1)) {
        let unit = if a == b { a } else { a.max(b) / WIDENING };
        let quantization = Quantization::scaling(Channels::uniform(unit.recip()));
        let ratio = factor.map(|factor| factor * unit);
        let is_fine_enough = a == b || ratio.magnitude() <= goal.tolerance;
        return is_fine_enough.then(|| (goal.finer(1.0).with(quantization), ratio));
    }
    let broadcasts = op.inputs().any(|input| input.ty().dims() != op.ty().dims());
    let parts = goal.parts();
    let fits = factor.as_uniform().is_some() || !broadcasts;
    fits.then(|| (goal.finer(parts), Channels::uniform(parts.recip())))
}
