//! The numbers that a value should take in a check, because something happens there further on.

use crate::tensor::{ElementType, Scalar};

const MAX_POINTS: usize = 48;
const MAX_SPANS: usize = 4;
/// A number beyond this stands for "no bound", as in a ReLU that is written as a `clamp`.
pub const LARGEST_THRESHOLD: f64 = 1e19;

/// A number at which an op changes its behavior, such as the bound of a `clamp`.
#[derive(Clone, Copy, PartialEq)]
pub struct Point {
    pub value: f64,
    /// If not, rounding decides on which side of the threshold `value` itself falls.
    pub is_exact: bool,
}

/// Evenly spaced numbers that should all be tried, such as the indices of a table's rows.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    pub first: f64,
    /// Positive.
    pub step: f64,
    pub count: usize,
}

impl Span {
    /// `None` if there are no numbers from `first` to `last`.
    pub fn new(first: f64, last: f64, step: f64) -> Option<Self> {
        let steps = ((last - first) / step + 1e-6).floor();
        let is_sound = (0.0..LARGEST_THRESHOLD).contains(&steps) && step.is_normal();
        is_sound.then(|| Self { first, step, count: (steps as usize).saturating_add(1) })
    }

    pub fn at(self, index: usize) -> f64 {
        self.first + self.step * index as f64
    }

    pub fn last(self) -> f64 {
        self.at(self.count - 1)
    }
}

/// Only so many are kept, so that a walk over the graph takes linear time. The first ones stay.
#[derive(Clone, Default)]
pub struct Landmarks {
    pub points: Vec<Point>,
    pub spans: Vec<Span>,
}

impl Landmarks {
    pub fn at(numbers: impl IntoIterator<Item = f64>) -> Self {
        let mut landmarks = Self::default();
        for value in numbers {
            landmarks.add_point(Point { value, is_exact: true });
        }
        landmarks
    }

    /// Every `step`th number from `first` to `last`.
    pub fn over(first: f64, last: f64, step: f64) -> Self {
        Self { points: Vec::new(), spans: Vec::from_iter(Span::new(first, last, step)) }
    }

    pub fn is_empty(&self) -> bool {
        self.points.is_empty() && self.spans.is_empty()
    }

    pub fn and(mut self, other: &Self) -> Self {
        other.points.iter().for_each(|&point| self.add_point(point));
        other.spans.iter().for_each(|&span| self.add_span(span));
        self
    }

    fn add_point(&mut self, point: Point) {
        let has_room = self.points.len() < MAX_POINTS;
        if has_room && point.value.abs() < LARGEST_THRESHOLD && !self.points.contains(&point) {
            self.points.push(point);
        }
    }

    fn add_span(&mut self, span: Span) {
        if self.spans.len() < MAX_SPANS && !self.spans.contains(&span) {
            self.spans.push(span);
        }
    }

    /// The points of `x`, if these belong to a rounded function of it that has this `inverse`.
    pub fn before(&self, inverse: impl Fn(f64) -> f64) -> Self {
        let mut moved = Self::default();
        for point in &self.points {
            moved.add_point(Point { value: inverse(point.value), is_exact: false });
        }
        moved
    }

    /// The landmarks of `x`, if these belong to `x * scale + offset`, which is computed in `ty`.
    pub fn before_linear(&self, scale: f64, offset: f64, ty: ElementType) -> Self {
        let inverse = |result: f64| (result - offset) / scale;
        let mut moved = Self::default();
        for point in &self.points {
            let value = inverse(point.value);
            // An `f64` may be narrowed, so its numbers must be exact in `f32`.
            let format = if ty == ElementType::F64 { ElementType::F32 } else { ty };
            let is_held = !ty.is_float() || Scalar::from_float(format, value).to_float() == value;
            let is_exact = point.is_exact && is_held && value * scale + offset == point.value;
            moved.add_point(Point { value, is_exact });
        }
        for span in &self.spans {
            let [a, b] = [span.first, span.last()].map(inverse);
            let step = span.step / scale.abs();
            Span::new(a.min(b), a.max(b), step).into_iter().for_each(|span| moved.add_span(span));
        }
        moved
    }
}
