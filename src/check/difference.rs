//! How far apart two results are, and whether that is acceptable.

use std::fmt;

use super::Closeness;
use crate::tensor::{ElementType, FloatFormat, Scalar, Tensor};

/// Attention masks add or subtract at least this. Such numbers say nothing of the size of the others.
const MASKED: f64 = 9e3;
/// How many times the first function's rounding noise the second one may have.
const NOISE_FACTOR: f64 = 2.0;
/// An element that is this many times as noisy as nine in ten has crossed a threshold.
const OUTLIER: f64 = 8.0;

/// How far one result of a function, or one variable, is from what it should be.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ResultDifference {
    /// With its `@`.
    pub function: String,
    /// Which of its results this is. Variables follow the results.
    pub index: usize,
    /// The name of the variable, with its `@`, if this is the state that the function leaves.
    pub variable: Option<String>,
    /// The largest between two elements. Infinite if only one is NaN, or if the shapes differ.
    pub largest: f64,
    /// For floats, the largest as a share of an element's size. Otherwise it is `largest`.
    pub relative: f64,
    /// For floats, the most that `relative` may be.
    pub tolerance: Option<f64>,
    /// Whether those two are measured from a run with wider floats, which allows for rounding noise.
    pub allows_for_noise: bool,
    /// Whether every element is within that.
    pub is_acceptable: bool,
    /// How close the two are as a whole. `None` if their shapes differ.
    pub closeness: Option<Closeness>,
}

impl ResultDifference {
    /// `difference` is that of the two tensors.
    pub(super) fn new(
        function: String,
        index: usize,
        difference: Difference,
        [expected, found]: [&Tensor; 2],
    ) -> Self {
        Self {
            function,
            index,
            variable: None,
            largest: difference.largest,
            relative: difference.relative,
            tolerance: difference.tolerance,
            allows_for_noise: difference.allows_for_noise,
            is_acceptable: difference.is_acceptable,
            closeness: Closeness::of(expected, found, difference.share_outside),
        }
    }

    /// Takes in what another set of arguments has shown for the same result.
    pub(super) fn merge(&mut self, other: Self) {
        let largest = self.largest.max(other.largest);
        let closeness = self.closeness.zip(other.closeness).map(|(a, b)| a.worst_of(b));
        if (!other.is_acceptable, other.relative) > (!self.is_acceptable, self.relative) {
            *self = other;
        }
        self.largest = largest;
        self.closeness = closeness;
    }

    fn subject(&self) -> String {
        match &self.variable {
            Some(name) => format!("variable {name}"),
            None => format!("result {}", self.index),
        }
    }

    fn bound(&self) -> String {
        match self.tolerance {
            None => "(must be exact)".into(),
            Some(share) if self.allows_for_noise => {
                format!("(relative tolerance {share:.3e}, against a run with wider floats)")
            }
            Some(share) => format!("(relative tolerance {share:e})"),
        }
    }

    /// The text of the error, for the two tensors that it was made from.
    pub(crate) fn complaint(&self, expected: &Tensor, found: &Tensor) -> String {
        let subject = format!("{} of {}", self.subject(), self.function);
        if self.largest == 0.0 {
            format!("{subject} differs by the sign of a zero {}", self.bound())
        } else if expected.shape() == found.shape() {
            let share = self.tolerance.filter(|_| self.largest.is_finite());
            let share = share.map(|_| format!(", or {} of its size", brief(self.relative)));
            let largest = brief(self.largest) + &share.unwrap_or_default();
            format!("{subject} differs by up to {largest} {}", self.bound())
        } else {
            format!(
                "{subject} has the shape {:?} where {:?} is expected",
                found.shape(),
                expected.shape()
            )
        }
    }
}

impl fmt::Display for ResultDifference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let figure = brief(self.relative);
        write!(
            f,
            "{} {}: largest difference {figure} {}",
            self.function,
            self.subject(),
            self.bound()
        )?;
        self.closeness.iter().try_for_each(|closeness| write!(f, "; {closeness}"))
    }
}

/// A difference, to four digits.
pub fn brief(difference: f64) -> String {
    if difference == 0.0 { "0".into() } else { format!("{difference:.3e}") }
}

/// The fields of a [`ResultDifference`] that two tensors decide.
pub struct Difference {
    pub largest: f64,
    pub relative: f64,
    pub tolerance: Option<f64>,
    pub allows_for_noise: bool,
    pub is_acceptable: bool,
    /// The share of the elements that are not.
    pub share_outside: f64,
}

/// What a comparison allows for.
#[derive(Clone, Copy, Default)]
pub struct Allowance<'a> {
    /// In place of the one for the type.
    pub tolerance: Option<f64>,
    /// No element counts as smaller than this.
    pub least_size: f64,
    /// What is expected, as a run with wider floats gives it.
    pub wide: Option<&'a Tensor>,
    /// Noise whose mean is larger than this drowns the result, and is not allowed for.
    pub most_noise: f64,
    /// Whether `0.0` differs from `-0.0`.
    pub tells_zeros_apart: bool,
}

/// Integers must be equal. A float may be off by the tolerance times its own size plus the median
/// size, which allows for sums that cancel. The two types may differ in width or sign.
pub fn compare(expected: &Tensor, found: &Tensor, tolerance: Option<f64>) -> Difference {
    compare_with(expected, found, Allowance { tolerance, ..Allowance::default() })
}

/// True only if [`compare`] would object. It is many times as quick, and settles most pairs.
pub fn are_far_apart(expected: &Tensor, found: &Tensor, tolerance: Option<f64>) -> bool {
    let has_elements = |tensor: &Tensor| tensor.as_splat().is_none();
    if expected.shape() != found.shape() || !has_elements(expected) && !has_elements(found) {
        return false;
    }
    let Some(tolerance) = tolerance_between(expected, found, tolerance) else {
        return expected.element_type() == found.element_type() && expected != found;
    };
    let larger = |most: f64, size: f64| if size > most { size } else { most };
    let (mut largest, mut widest_gap) = (0.0, 0.0);
    each_chunk([expected, found], |[expected, found]| {
        for (a, b) in expected.iter().zip(found) {
            largest = larger(largest, a.abs());
            widest_gap = larger(widest_gap, (a - b).abs());
        }
    });
    // Neither an element's own size nor the median exceeds the largest.
    widest_gap > tolerance * 2.0 * largest
}

/// Hands out the elements of tensors of one length, a few thousand at a time.
pub fn each_chunk<const N: usize>(tensors: [&Tensor; N], mut read: impl FnMut(&[Vec<f64>; N])) {
    const CHUNK: usize = 2048;
    let (mut chunks, mut scratch) = (tensors.map(|_| Vec::new()), Vec::new());
    let count = tensors[0].len();
    for start in (0..count).step_by(CHUNK) {
        for (chunk, tensor) in chunks.iter_mut().zip(tensors) {
            chunk.resize(CHUNK.min(count - start), 0.0);
            tensor.load(start, chunk, &mut scratch);
        }
        read(&chunks);
    }
}

/// `None` unless both are floats.
fn tolerance_between(a: &Tensor, b: &Tensor, chosen: Option<f64>) -> Option<f64> {
    let usual = usual_tolerance(a.element_type())?.max(usual_tolerance(b.element_type())?);
    Some(chosen.unwrap_or(usual))
}

/// With a wide run, an element that is too far from the expected one is held against that run. It
/// may be off by the tolerance, plus a multiple of what the expected elements are off by.
pub fn compare_with(expected: &Tensor, found: &Tensor, allowance: Allowance) -> Difference {
    let tolerance = tolerance_between(expected, found, allowance.tolerance);
    let mut difference = Difference {
        largest: 0.0,
        relative: 0.0,
        tolerance,
        allows_for_noise: false,
        is_acceptable: true,
        share_outside: 0.0,
    };
    if expected.shape() != found.shape() {
        let infinite = f64::INFINITY;
        return Difference {
            largest: infinite,
            relative: infinite,
            is_acceptable: false,
            ..difference
        };
    }
    if expected == found {
        return difference;
    }
    let wide = allowance.wide.filter(|wide| wide.shape() == expected.shape());
    let are_splats = [expected, found].into_iter().chain(wide).all(|it| it.as_splat().is_some());
    let count = if are_splats { 1 } else { usize::MAX };
    let pairs = || expected.scalars().zip(found.scalars()).take(count);
    let median = median_size(pairs().filter(|&(a, b)| !is_masked(a, b)).map(|(a, _)| a));
    let ruler = Ruler { base: tolerance.map(|_| median.max(allowance.least_size)) };

    // Each pair, how far it is off, and whether that is measured from the wide run.
    let measures = || {
        let mut wide_elements = wide.map(Tensor::scalars);
        let ruler = &ruler;
        pairs().map(move |(a, b)| {
            let relative = ruler.measure(a, b);
            match wide_elements.as_mut().and_then(Iterator::next) {
                Some(wide) if relative > tolerance.unwrap_or(0.0) => {
                    ((a, b), ruler.measure(wide, b), true)
                }
                _ => ((a, b), relative, false),
            }
        })
    };
    let mut has_used_wide = false;
    for ((a, b), relative, is_from_wide) in measures() {
        has_used_wide |= is_from_wide;
        difference.largest = difference.largest.max(distance(a, b));
        difference.relative = difference.relative.max(relative);
    }
    if let Some((wide, tolerance)) = wide.zip(tolerance).filter(|_| has_used_wide) {
        let errors_of = |tensor: &Tensor| {
            let pairs = wide.scalars().zip(tensor.scalars()).take(count);
            Errors::new(pairs.map(|(wide, element)| ruler.measure(wide, element)))
        };
        let noise = errors_of(expected);
        // A small error in every element is not noise, though no one element would stand out.
        let is_as_noisy = errors_of(found).mean <= tolerance + NOISE_FACTOR * noise.mean;
        let is_worth_a_mention = noise.largest > tolerance / 100.0;
        if is_as_noisy && is_worth_a_mention && noise.mean <= allowance.most_noise {
            difference.tolerance = Some(tolerance + NOISE_FACTOR * noise.largest);
            difference.allows_for_noise = true;
        }
    }
    let bound = difference.tolerance.unwrap_or(0.0);
    if difference.relative > bound || allowance.tells_zeros_apart {
        let outside = measures().filter(|&((a, b), relative, _)| {
            relative > bound || allowance.tells_zeros_apart && are_opposite_zeros(a, b)
        });
        let outside = outside.count();
        difference.is_acceptable = outside == 0;
        difference.share_outside = outside as f64 / expected.len().clamp(1, count) as f64;
    }
    difference
}

pub fn is_masked(a: Scalar, b: Scalar) -> bool {
    a.to_float().abs() >= MASKED && a.to_float() == b.to_float()
}

fn are_opposite_zeros(a: Scalar, b: Scalar) -> bool {
    let [a, b] = [a, b].map(Scalar::to_float);
    a == 0.0 && b == 0.0 && a.is_sign_negative() != b.is_sign_negative()
}

/// Measures in the unit of the tolerance.
struct Ruler {
    /// What is added to the size of a float. `None` for integers, whose unit is 1.
    base: Option<f64>,
}

impl Ruler {
    fn measure(&self, from: Scalar, to: Scalar) -> f64 {
        let gap = distance(from, to);
        match self.base {
            Some(base) if gap > 0.0 && gap.is_finite() => gap / (from.to_float().abs() + base),
            _ => gap,
        }
    }
}

/// How far the elements of a tensor are from those of a wide run, where both are finite.
#[derive(Default)]
struct Errors {
    mean: f64,
    /// Without outliers.
    largest: f64,
}

impl Errors {
    fn new(errors: impl Iterator<Item = f64>) -> Self {
        let mut errors: Vec<f64> = errors.filter(|error| error.is_finite()).collect();
        let mean = errors.iter().sum::<f64>() / errors.len().max(1) as f64;
        errors.retain(|&error| error > 0.0);
        let Some(largest) = errors.iter().copied().reduce(f64::max) else { return Self::default() };
        let place = errors.len() * 9 / 10;
        let usual = *errors.select_nth_unstable_by(place, f64::total_cmp).1;
        Self { mean, largest: largest.min(OUTLIER * usual) }
    }
}

fn usual_tolerance(ty: ElementType) -> Option<f64> {
    let ElementType::Float(format) = ty else { return None };
    Some(match format {
        // An f64 model may have been narrowed.
        FloatFormat::F64 | FloatFormat::F32 => 1e-4,
        FloatFormat::F16 => 1e-2,
        FloatFormat::BF16 => 5e-2,
        _ => 0.25,
    })
}

fn distance(a: Scalar, b: Scalar) -> f64 {
    match (a.as_int().zip(b.as_int()), a.to_float(), b.to_float()) {
        // A pass may have dropped the sign of the type.
        (Some(_), ..) if a.ty().bits() == b.ty().bits() && a.bits() == b.bits() => 0.0,
        (Some((a, b)), ..) => a.abs_diff(b) as f64,
        (_, a, b) if a == b || a.is_nan() && b.is_nan() => 0.0,
        (_, a, b) if a.is_nan() || b.is_nan() => f64::INFINITY,
        (_, a, b) => (a - b).abs(),
    }
}

/// Of the elements that are finite and not zero.
pub fn median_size(elements: impl Iterator<Item = Scalar>) -> f64 {
    let mut sizes: Vec<f64> =
        elements.map(|element| element.to_float().abs()).filter(|size| size.is_normal()).collect();
    let middle = sizes.len() / 2;
    if sizes.is_empty() { 0.0 } else { *sizes.select_nth_unstable_by(middle, f64::total_cmp).1 }
}
