//! How far apart two results are, and whether that is acceptable.

use std::fmt;

use crate::tensor::{ElementType, FloatFormat, Scalar, Tensor};

/// Attention masks add this or less. Such numbers say nothing of the size of the others.
const MASKED: f64 = -9e3;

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
    /// For floats, the share of an element's size by which it may be off.
    pub tolerance: Option<f64>,
    /// Whether every element is within that.
    pub is_acceptable: bool,
}

impl ResultDifference {
    pub(crate) fn new(
        function: String,
        index: usize,
        expected: &Tensor,
        found: &Tensor,
        tolerance: Option<f64>,
    ) -> Self {
        let Difference { largest, tolerance, is_acceptable } = compare(expected, found, tolerance);
        Self { function, index, variable: None, largest, tolerance, is_acceptable }
    }

    fn subject(&self) -> String {
        match &self.variable {
            Some(name) => format!("variable {name}"),
            None => format!("result {}", self.index),
        }
    }

    fn summary(&self) -> String {
        match self.tolerance {
            Some(share) => format!("{} (relative tolerance {share:e})", brief(self.largest)),
            None => format!("{} (must be exact)", brief(self.largest)),
        }
    }

    /// The text of the error, for the two tensors that it was made from.
    pub(crate) fn complaint(&self, expected: &Tensor, found: &Tensor) -> String {
        let subject = format!("{} of {}", self.subject(), self.function);
        if expected.shape() == found.shape() {
            format!("{subject} differs by up to {}", self.summary())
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
        write!(f, "{} {}: largest difference {}", self.function, self.subject(), self.summary())
    }
}

/// A difference, to four digits.
pub fn brief(difference: f64) -> String {
    if difference == 0.0 { "0".into() } else { format!("{difference:.3e}") }
}

pub struct Difference {
    pub largest: f64,
    pub tolerance: Option<f64>,
    pub is_acceptable: bool,
}

/// Integers must be equal. A float may be off by the tolerance times its own size plus the median
/// size, which allows for sums that cancel. The two types may differ in width or sign.
pub fn compare(expected: &Tensor, found: &Tensor, given_tolerance: Option<f64>) -> Difference {
    let usual = usual_tolerance(expected.element_type()).zip(usual_tolerance(found.element_type()));
    let tolerance = usual.map(|(a, b)| given_tolerance.unwrap_or(a.max(b)));
    let mut difference = Difference { largest: 0.0, tolerance, is_acceptable: true };
    if expected.shape() != found.shape() {
        return Difference { largest: f64::INFINITY, is_acceptable: false, ..difference };
    }
    if expected == found {
        return difference;
    }
    let count =
        if expected.as_splat().is_some() && found.as_splat().is_some() { 1 } else { usize::MAX };
    let pairs = || expected.scalars().zip(found.scalars()).take(count);
    let is_masked = |a: Scalar, b: Scalar| a.to_float() <= MASKED && a.to_float() == b.to_float();
    let median = median_size(pairs().filter(|&(a, b)| !is_masked(a, b)).map(|(a, _)| a));
    for (a, b) in pairs() {
        let gap = distance(a, b);
        difference.largest = difference.largest.max(gap);
        difference.is_acceptable &= gap == 0.0
            || gap.is_finite() && gap <= tolerance.unwrap_or(0.0) * (a.to_float().abs() + median);
    }
    difference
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
fn median_size(elements: impl Iterator<Item = Scalar>) -> f64 {
    let mut sizes: Vec<f64> =
        elements.map(|element| element.to_float().abs()).filter(|size| size.is_normal()).collect();
    let middle = sizes.len() / 2;
    if sizes.is_empty() { 0.0 } else { *sizes.select_nth_unstable_by(middle, f64::total_cmp).1 }
}
