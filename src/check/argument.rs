//! One argument of the two functions that are compared: its type, and the numbers worth giving it.

use std::ops::RangeInclusive;

use super::landmarks::{Landmarks, Point, Span};
use crate::ir::Type;
use crate::tensor::{ElementType, Scalar};

/// An 8-bit argument with fewer elements needs several sets to take each of its values.
const FEW_BYTES: usize = 1 << 10;

pub struct Argument {
    /// That of the first function, with the sizes that the second one pins.
    pub ty: Type,
    /// The integers that both functions can take.
    pub range: RangeInclusive<i128>,
    /// At and beside its landmarks. Those that only one function has come first.
    pub candidates: Vec<Point>,
    /// The narrowest comes first, since it is the most likely to fit every table.
    pub spans: Vec<Span>,
}

impl Argument {
    pub fn new(types: [&Type; 2], landmarks: [&Landmarks; 2]) -> Self {
        let (ty, range) = common_type(types);
        let mut argument = Self { ty, range, candidates: Vec::new(), spans: Vec::new() };
        argument.add_candidates(landmarks);
        argument.add_spans(landmarks);
        argument
    }

    /// The type in which its numbers are drawn. The scale of a block follows from them.
    pub fn element(&self) -> ElementType {
        match self.ty.value_element() {
            Some(ElementType::BlockScaled(_)) => ElementType::F32,
            element => element.unwrap_or(ElementType::Index),
        }
    }

    /// The nearest number to `value` that it can hold.
    pub fn scalar(&self, value: f64) -> Scalar {
        if self.element().is_float() {
            Scalar::from_float(self.element(), value)
        } else {
            Scalar::from_int(self.element(), self.limited(value.round() as i128))
        }
    }

    pub fn limited(&self, integer: i128) -> i128 {
        integer.clamp(*self.range.start(), *self.range.end())
    }

    /// The number that many `steps` beside `value`. A step is wide enough to be seen in `bf16`.
    pub fn beside(&self, value: f64, steps: i8) -> f64 {
        let step = if self.element().is_float() { value.abs().max(0.1) / 64.0 } else { 1.0 };
        value + f64::from(steps) * step
    }

    /// What all its elements are in turn: its candidates, and the numbers that are special anyway.
    pub fn levels(&self) -> Vec<Point> {
        let mut special = vec![0.0, 1.0, -1.0];
        if !self.element().is_float() {
            special.extend([*self.range.start() as f64, *self.range.end() as f64]);
        }
        let mut levels = self.candidates.clone();
        for value in special {
            self.push_new(&mut levels, Point { value, is_exact: true });
        }
        levels
    }

    fn add_candidates(&mut self, [first, second]: [&Landmarks; 2]) {
        let is_shared =
            |point: &Point| first.points.contains(point) && second.points.contains(point);
        let all = first.points.iter().chain(&second.points).copied();
        let (shared, changed): (Vec<_>, Vec<_>) = all.partition(is_shared);
        let mut candidates = Vec::new();
        for points in [&changed, &shared] {
            for &point in points.iter().filter(|it| it.is_exact || !self.element().is_float()) {
                self.push_new(&mut candidates, point);
            }
            for point in points {
                for steps in [1, -1] {
                    let value = self.beside(point.value, steps);
                    self.push_new(&mut candidates, Point { value, is_exact: false });
                }
            }
        }
        for point in self.between_neighbours(changed) {
            self.push_new(&mut candidates, point);
        }
        self.candidates = candidates;
    }

    /// Where a threshold has moved by less than a step, but by more than rounding explains.
    fn between_neighbours(&self, mut points: Vec<Point>) -> Vec<Point> {
        let ElementType::Float(format) = self.element() else { return Vec::new() };
        let rounding = (-f64::from(format.precision())).exp2().max(1e-6) * 64.0;
        points.sort_by(|a, b| a.value.total_cmp(&b.value));
        let mut middles = Vec::new();
        for pair in points.windows(2) {
            let [low, high] = [pair[0].value, pair[1].value];
            if high - low > rounding * high.abs().max(1.0) && high < self.beside(low, 1) {
                middles.push(Point { value: low.midpoint(high), is_exact: true });
            }
        }
        middles
    }

    /// Adds `point` as the argument holds it, unless that is there already or is not finite.
    fn push_new(&self, points: &mut Vec<Point>, point: Point) {
        let value = self.scalar(point.value).to_float();
        if value.is_finite() && points.iter().all(|known| known.value != value) {
            points.push(Point { value, ..point });
        }
    }

    fn add_spans(&mut self, landmarks: [&Landmarks; 2]) {
        for &span in landmarks.iter().flat_map(|it| &it.spans) {
            let held = self.part_held(span).filter(|span| !self.spans.contains(span));
            self.spans.extend(held);
        }
        self.spans.sort_by(|a, b| (a.last() - a.first).total_cmp(&(b.last() - b.first)));
        let is_few =
            self.ty.static_shape().is_some_and(|it| it.iter().product::<usize>() < FEW_BYTES);
        if is_few && self.element().bits() == 8 && !self.element().is_float() {
            let all = Span::new(*self.range.start() as f64, *self.range.end() as f64, 1.0);
            self.spans.extend(all.filter(|all| !self.spans.contains(all)));
        }
    }

    /// The numbers of `span` that the argument can take.
    fn part_held(&self, span: Span) -> Option<Span> {
        if self.element().is_float() {
            return Some(span);
        }
        let first = span.first.ceil().max(*self.range.start() as f64);
        let last = span.last().floor().min(*self.range.end() as f64);
        Span::new(first, last, span.step.max(1.0))
    }
}

/// A pass may have pinned the sizes of an argument, or narrowed it on the promise that it fits.
fn common_type([first, second]: [&Type; 2]) -> (Type, RangeInclusive<i128>) {
    let dims = match (first.dims(), second.dims()) {
        (Some(a), Some(b)) => Some(a.iter().zip(b).map(|(a, b)| a.or(*b)).collect()),
        (a, b) => a.or(b).map(<[_]>::to_vec),
    };
    let integers =
        [first, second].into_iter().filter_map(Type::storage).filter(|ty| !ty.is_float());
    let range = integers.min_by_key(|ty| ty.bits()).unwrap_or(ElementType::I32).range();
    (if first.is_tensor() { first.with_dims(dims) } else { first.clone() }, range)
}
