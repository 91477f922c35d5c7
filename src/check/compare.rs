//! How far apart two results are, and whether that is acceptable.

use crate::tensor::{ElementType, FloatFormat, Scalar, Tensor};

pub struct Difference {
    /// The largest between two elements. Infinite if only one is NaN, or if the shapes differ.
    pub largest: f64,
    /// For floats, the share of an element's size by which it may be off.
    pub tolerance: Option<f64>,
    pub is_acceptable: bool,
}

/// Integers must be equal. A float may be off by the tolerance times its own size plus the median
/// size, which allows for sums that cancel. The two types may differ in width or sign.
pub fn compare(expected: &Tensor, found: &Tensor) -> Difference {
    let tolerance = [expected, found]
        .into_iter()
        .filter_map(|tensor| tolerance(tensor.element_type()))
        .reduce(f64::max);
    let mut difference = Difference { largest: 0.0, tolerance, is_acceptable: true };
    if expected.shape() != found.shape() {
        return Difference { largest: f64::INFINITY, is_acceptable: false, ..difference };
    }
    let count =
        if expected.as_splat().is_some() && found.as_splat().is_some() { 1 } else { usize::MAX };
    let median = median_size(expected.scalars().take(count));
    for (a, b) in expected.scalars().zip(found.scalars()).take(count) {
        let gap = distance(a, b);
        difference.largest = difference.largest.max(gap);
        difference.is_acceptable &= gap == 0.0
            || gap.is_finite() && gap <= tolerance.unwrap_or(0.0) * (a.to_float().abs() + median);
    }
    difference
}

fn tolerance(ty: ElementType) -> Option<f64> {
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
        _ if a.ty().bits() == b.ty().bits() && a.bits() == b.bits() => 0.0,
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
