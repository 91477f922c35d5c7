//! Integers that stand for real numbers, and the `rescale` that takes them to another scale.

use super::{I8, I32, zero_point};
use crate::dialect::OpKind::*;
use crate::dialect::{Expr, NewOp, Param};
use crate::ir::Type;
use crate::passes::analyses::quantization::{Channels, Quantization};
use crate::passes::rules::build::{broadcast_constant, reshape_as};
use crate::passes::rules::signs::unit_rescale;
use crate::tensor::{ElementType, Scalar, Tensor};

/// No value on the way is larger, so that the sum of two fits an `i32`.
const ROOMY: f64 = (1 << 29) as f64;

/// The integers that are wanted: those of the result, or finer ones on the way there.
#[derive(Clone)]
pub struct Goal {
    pub quantization: Quantization,
    pub element: ElementType,
    /// The error, in its own steps, that one approximation may add.
    pub tolerance: f64,
}

#[derive(Clone)]
pub struct Integers {
    pub expr: Expr,
    pub ty: Type,
    /// None of them is further from the zero point.
    pub magnitude: f64,
}

/// `scale * (integers - zero_point)`.
#[derive(Clone)]
pub struct Accumulator {
    pub integers: Integers,
    /// Only `i8` has another than 0.
    pub zero_point: i64,
    pub scale: Channels,
}

impl Goal {
    pub fn bytes(quantization: Quantization) -> Self {
        Self { quantization, element: I8, tolerance: 0.25 }
    }

    pub fn with(&self, quantization: Quantization) -> Self {
        Self { quantization, ..*self }
    }

    /// Into how many parts a step is cut, for a value that is rounded on the way to it.
    pub fn parts(&self) -> f64 {
        if self.element == I8 { 256.0 } else { 1.0 }
    }

    /// For a term of a sum: `i32`, with `parts` steps to each of its own, and no bias or bounds.
    pub fn finer(&self, parts: f64) -> Self {
        let factor = self.quantization.factor.map(|factor| factor * parts);
        let tolerance = self.tolerance * parts / 2.0;
        Self { quantization: Quantization::scaling(factor), element: I32, tolerance }
    }

    /// Holds `integers`, which have its element type, within its bounds.
    pub fn clamped(&self, integers: Integers) -> Integers {
        let Quantization { min, max, .. } = self.quantization;
        let (lowest, highest) = self.element.range().into_inner();
        let sides = [(Maximum, min, min > lowest as f64), (Minimum, max, max < highest as f64)];
        let number = |bound| Scalar::from_float(self.element, bound);
        let Integers { mut expr, ty, mut magnitude } = integers;
        if self.element == I8 && sides.iter().any(|&(.., cuts)| cuts) {
            let clamp = NewOp::new(Clamp, [expr], &ty).with(Param::MinVal, number(min));
            expr = clamp.with(Param::MaxVal, number(max)).into();
        } else {
            for (kind, bound, _) in sides.into_iter().filter(|&(.., cuts)| cuts) {
                expr = NewOp::new(kind, [expr, broadcast_constant(number(bound), &ty)], &ty).into();
                magnitude = magnitude.max(bound.abs());
            }
        }
        Integers { expr, ty, magnitude }
    }
}

impl Integers {
    /// The nearest to `numbers`, which are one number or fill `shape`. `None` if one is too large.
    pub fn constant(numbers: &[f64], shape: &[usize]) -> Option<Self> {
        Self::constant_of(I32, numbers, shape)
    }

    pub fn constant_of(element: ElementType, numbers: &[f64], shape: &[usize]) -> Option<Self> {
        if !numbers.iter().all(|number| number.abs() <= ROOMY) {
            return None;
        }
        let whole = |&number| Scalar::from_float(element, number);
        let tensor = match numbers {
            [number] => Tensor::splat(whole(number), shape),
            _ => Tensor::from_scalars(element, shape, numbers.iter().map(whole)),
        };
        let ty = Type::static_tensor(shape, element);
        let magnitude = numbers.iter().fold(0.0, |largest, it| it.abs().ceil().max(largest));
        Some(Self { expr: Expr::Constant(tensor, ty.clone()), ty, magnitude })
    }

    pub fn reshaped_like(self, like: &Type) -> Option<Self> {
        let ty = like.with_element(self.ty.element());
        Some(Self { expr: reshape_as(self.expr, &ty)?.into(), ty, ..self })
    }
}

impl Accumulator {
    /// `None` if the integers may have overflowed.
    pub fn new(integers: Integers, scale: Channels) -> Option<Self> {
        let fits = integers.magnitude <= f64::from(i32::MAX);
        fits.then_some(Self { integers, zero_point: 0, scale })
    }

    /// The same numbers as `i32`, without a zero point.
    pub fn widened(&self) -> Expr {
        let Integers { expr, ty, .. } = &self.integers;
        if ty.number() == Some(I32) {
            return expr.clone();
        }
        let widening = unit_rescale(expr.clone(), ty, &ty.with_element(I32));
        widening.with(Param::InputZp, zero_point(self.zero_point)).into()
    }

    /// The same numbers, as the op `moved` has arranged or picked them.
    pub fn in_place_of(self, moved: NewOp) -> Self {
        let ty = moved.results[0].clone();
        Self { integers: Integers { expr: moved.into(), ty, ..self.integers }, ..self }
    }

    /// Its product with a constant of `shape`, which gets as many bits as there is room for.
    /// `None` if those are too few for `goal`.
    pub fn times(
        &self,
        factors: &[f64],
        shape: &[usize],
        result: &Type,
        goal: &Goal,
    ) -> Option<Self> {
        let largest = factors.iter().fold(0.0, |largest, it| it.abs().max(largest));
        let unit = largest / (ROOMY / self.integers.magnitude - 1.0).floor();
        let scale = self.scale.as_uniform()? * unit;
        let error = self.integers.magnitude * scale / 2.0 * goal.quantization.factor.magnitude();
        let units: Vec<_> = factors.iter().map(|factor| factor / unit).collect();
        let constant = Integers::constant(&units, shape)?;
        let ty = result.with_element(I32);
        let expr = NewOp::new(Mul, [self.widened(), constant.expr], &ty).into();
        let magnitude = self.integers.magnitude * constant.magnitude;
        let product = Self::new(Integers { expr, ty, magnitude }, Channels::uniform(scale));
        product.filter(|_| (0.0..=goal.tolerance).contains(&error))
    }

    pub fn rescaled_to(self, goal: &Goal) -> Option<Integers> {
        let Quantization { factor, bias, zero_point, .. } = &goal.quantization;
        let has_zero_point = goal.element == I8 && (-128.0..=127.0).contains(zero_point);
        if !bias.is(0.0) || *zero_point != 0.0 && !has_zero_point {
            return self.with_bias_rescaled_to(goal);
        }
        let ratio = self.scale.times(factor)?;
        if ratio.on_last_axis(&self.integers.ty).is_none() {
            return self.by_product_rescaled_to(&ratio, goal);
        }
        Some(goal.clamped(self.rescale(&ratio, *zero_point as i64, goal.element)?))
    }

    fn with_bias_rescaled_to(self, goal: &Goal) -> Option<Integers> {
        let Quantization { bias, zero_point, .. } = &goal.quantization;
        let parts = goal.parts();
        let Integers { expr, ty, magnitude } = self.rescaled_to(&goal.finer(parts))?;
        let terms = bias.map(|bias| (bias + zero_point) * parts);
        let (terms, shape) = terms.broadcast_to(&ty)?;
        let terms = Integers::constant(terms, &shape)?;
        let expr = NewOp::new(Add, [expr, terms.expr], &ty).into();
        let sum = Integers { expr, ty, magnitude: magnitude + terms.magnitude };
        let ratio = Channels::uniform(parts.recip());
        Some(goal.clamped(Self::new(sum, ratio.clone())?.rescale(&ratio, 0, goal.element)?))
    }

    /// A `rescale` has its channels only on the last axis.
    fn by_product_rescaled_to(self, ratio: &Channels, goal: &Goal) -> Option<Integers> {
        let ty = self.integers.ty.clone();
        let (factors, shape) = ratio.broadcast_to(&ty)?;
        let goal = goal.with(goal.quantization.unscaled());
        let unscaled = Self { scale: Channels::uniform(1.0), ..self };
        unscaled.times(factors, &shape, &ty, &goal)?.rescaled_to(&goal)
    }

    fn rescale(self, ratio: &Channels, output_zp: i64, element: ElementType) -> Option<Integers> {
        let Integers { expr, ty: from, magnitude } = self.integers;
        let ty = from.with_element(element);
        let scaled = (magnitude * ratio.magnitude()).ceil();
        if ratio.is_about_one() && ty == from && self.zero_point == output_zp {
            return Some(Integers { expr, ty, magnitude });
        }
        let fixed = ratio.on_last_axis(&from)?.iter().map(|&ratio| fixed_point(ratio, magnitude));
        let (multipliers, shifts): (Vec<_>, Vec<_>) = fixed.collect::<Option<_>>()?;
        let rescale = unit_rescale(expr, &from, &ty)
            .with(Param::PerChannel, multipliers.len() > 1)
            .with(Param::Multiplier, multipliers)
            .with(Param::Shift, shifts)
            .with(Param::InputZp, zero_point(self.zero_point))
            .with(Param::OutputZp, zero_point(output_zp));
        Some(Integers { expr: rescale.into(), ty, magnitude: scaled })
    }
}

/// `ratio` as `multiplier / 2^shift`. `None` unless values up to `magnitude` fit in `shift` bits,
/// without which a `rescale` is unpredictable.
fn fixed_point(ratio: f64, magnitude: f64) -> Option<(i64, i64)> {
    const MAX_SHIFT: i32 = 62;
    let (_, exponent) = libm::frexp(ratio);
    let shift = if ratio == 0.0 { MAX_SHIFT } else { (31 - exponent).min(MAX_SHIFT) };
    let multiplier = libm::ldexp(ratio, shift).round().min(i32::MAX.into());
    let fits = ratio.is_finite() && shift >= 2 && magnitude < libm::ldexp(1.0, shift - 1);
    fits.then_some((multiplier as i64, shift.into()))
}
