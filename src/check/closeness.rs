//! How close two results are as a whole, whether or not each element is within the tolerance.

use std::fmt;

use super::difference::is_masked;
use crate::tensor::{Class, Tensor};

/// Figures that tell a little noise from a wrong result. Over several sets of arguments, each is
/// the worst that any set has given.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Closeness {
    /// The cosine of the angle between the two, as vectors. NaN if they differ in an element that is
    /// not finite.
    pub cosine_similarity: f64,
    /// The power of the expected result over that of the difference, in decibels. Infinite if they
    /// are equal.
    pub signal_to_noise: f64,
    /// The share of the elements that are out of tolerance, from 0 to 1.
    pub share_out_of_tolerance: f64,
    /// The share of the rows whose largest element is at the same place in both. A row runs along the
    /// last axis that is longer than 1. `None` for one element, and for truth values.
    pub top_class_agreement: Option<f64>,
}

impl Closeness {
    /// `None` if the shapes differ.
    pub(super) fn of(expected: &Tensor, found: &Tensor, share_outside: f64) -> Option<Self> {
        if expected.shape() != found.shape() {
            return None;
        }
        let [first, second] = [expected, found].map(Tensor::element_type);
        // A pass may have dropped the sign of the type.
        let is_same_integer = first.class() == Class::Integer
            && second.class() == Class::Integer
            && first.bits() == second.bits();
        let found = &if is_same_integer { found.reinterpreted(first) } else { found.clone() };
        let (cosine_similarity, signal_to_noise) = if expected == found {
            (1.0, f64::INFINITY)
        } else {
            Powers::of(expected, found).map_or((f64::NAN, f64::NEG_INFINITY), Powers::figures)
        };
        Some(Self {
            cosine_similarity,
            signal_to_noise,
            share_out_of_tolerance: share_outside,
            top_class_agreement: top_class_agreement(expected, found),
        })
    }

    /// Whether every row has its largest element at the same place in both.
    pub fn top_class_agrees(&self) -> Option<bool> {
        self.top_class_agreement.map(|share| share == 1.0)
    }

    pub(super) fn worst_of(self, other: Self) -> Self {
        let lower = |a: f64, b: f64| if a.is_nan() || a < b { a } else { b };
        let agreements = self.top_class_agreement.into_iter().chain(other.top_class_agreement);
        Self {
            cosine_similarity: lower(self.cosine_similarity, other.cosine_similarity),
            signal_to_noise: lower(self.signal_to_noise, other.signal_to_noise),
            share_out_of_tolerance: self.share_out_of_tolerance.max(other.share_out_of_tolerance),
            top_class_agreement: agreements.reduce(f64::min),
        }
    }
}

impl fmt::Display for Closeness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "cosine similarity {:.6}, signal-to-noise ratio {:.1} dB, {} of elements out of tolerance",
            self.cosine_similarity,
            self.signal_to_noise,
            percentage(self.share_out_of_tolerance)
        )?;
        match self.top_class_agreement {
            None => Ok(()),
            Some(1.0) => f.write_str(", top class agrees"),
            Some(0.0) => f.write_str(", top class differs"),
            Some(share) => write!(f, ", top class differs in {} of rows", percentage(1.0 - share)),
        }
    }
}

/// Only none is `0%`, and only all is `100%`.
fn percentage(share: f64) -> String {
    match 100.0 * share {
        0.0 => "0%".into(),
        100.0 => "100%".into(),
        ..0.01 => "<0.01%".into(),
        percent => format!("{:.2}%", percent.min(99.99)),
    }
}

/// Sums of products over all elements.
#[derive(Default)]
struct Powers {
    expected: f64,
    found: f64,
    shared: f64,
    noise: f64,
}

impl Powers {
    /// `None` if the two differ in an element that is not finite.
    fn of(expected: &Tensor, found: &Tensor) -> Option<Self> {
        let are_splats = expected.as_splat().is_some() && found.as_splat().is_some();
        let count = if are_splats { 1 } else { usize::MAX };
        // An attention mask that both have would drown all else.
        let pairs = || {
            let pairs = expected.scalars().zip(found.scalars()).take(count);
            let pairs = pairs.filter(|&(a, b)| !(a.ty().is_float() && is_masked(a, b)));
            let numbers = pairs.map(|(a, b)| (a.to_float(), b.to_float()));
            numbers.filter(|(a, b)| !(a.is_nan() && b.is_nan()))
        };
        if pairs().any(|(a, b)| !a.is_finite() || !b.is_finite()) {
            return None;
        }
        // In this unit, no square overflows.
        let unit = pairs().map(|(a, b)| a.abs().max(b.abs())).fold(f64::MIN_POSITIVE, f64::max);
        let mut powers = Self::default();
        for (a, b) in pairs().map(|(a, b)| (a / unit, b / unit)) {
            powers.expected += a * a;
            powers.found += b * b;
            powers.shared += a * b;
            powers.noise += (a - b) * (a - b);
        }
        Some(powers)
    }

    /// The cosine similarity and the signal-to-noise ratio.
    fn figures(self) -> (f64, f64) {
        if self.noise == 0.0 {
            return (1.0, f64::INFINITY);
        }
        let lengths = self.expected.sqrt() * self.found.sqrt();
        let cosine = if lengths == 0.0 { 0.0 } else { (self.shared / lengths).clamp(-1.0, 1.0) };
        (cosine, 10.0 * libm::log10(self.expected / self.noise))
    }
}

fn top_class_agreement(expected: &Tensor, found: &Tensor) -> Option<f64> {
    let classes = *expected.shape().iter().rfind(|&&size| size > 1)?;
    if expected.len() == 0 || expected.element_type().class() == Class::Bool {
        return None;
    }
    if expected == found || expected.as_splat().is_some() && found.as_splat().is_some() {
        return Some(1.0);
    }
    let rows = top_classes(expected, classes).zip(top_classes(found, classes));
    let agreeing = rows.filter(|(a, b)| a == b).count();
    Some(agreeing as f64 / (expected.len() / classes) as f64)
}

/// The place of the first largest element in each row. A NaN is the largest, as for `argmax`.
fn top_classes(tensor: &Tensor, classes: usize) -> impl Iterator<Item = usize> {
    let mut numbers = tensor.scalars().map(|element| element.to_float());
    (0..tensor.len() / classes).map(move |_| {
        let row = numbers.by_ref().take(classes).enumerate();
        let beats = |next: f64, top: f64| next > top || next.is_nan() && !top.is_nan();
        let top = row.reduce(|top, next| if beats(next.1, top.1) { next } else { top });
        top.map_or(0, |(place, _)| place)
    })
}
