//! Draws a seeded set of arguments.

use std::ops::RangeInclusive;

use fastrand::Rng;
use num_integer::Integer;

use super::argument::Argument;
use super::landmarks::{Point, Span};
use super::sizes::Sizes;
use crate::eval::{EvalError, check_size, convert, element_of};
use crate::tensor::{Scalar, Tensor, Workspace};

/// The largest random argument, in elements.
const MAX_ELEMENTS: usize = 1 << 28;
/// The share by which [`Set::is_nudged`] moves a float: at least one step of a `bf16`.
const NUDGE: f64 = 1.0 / 128.0;

/// Where the elements of one set of arguments come from.
#[derive(Clone)]
pub enum Draw {
    /// Floats and integers from these ranges, as far as their types go.
    Between(RangeInclusive<f64>, RangeInclusive<i128>),
    /// Each is one of these numbers, or a neighbour of one.
    Around(Vec<f64>),
    /// All are this number, or its neighbour that many steps away.
    All(f64, i8),
    /// About half the floats, and always the first, are among these numbers.
    Special(Vec<f64>),
    /// Each is 0 or 1, as in a mask.
    Mask,
    /// For each argument, which of its elements are positive or true. The list repeats.
    Signs(Vec<Vec<bool>>),
    /// Each argument has one of these in all its elements.
    Levels(Vec<Point>),
    /// Round by round, each argument goes through its candidates, and then mixes them at random.
    Candidates { round: usize },
    /// Round by round, each argument goes through its first span, and `argument` through `span`.
    Sweep { argument: usize, span: usize, round: usize },
}

/// One set of arguments. The same fields give the same numbers.
#[derive(Clone)]
pub struct Set {
    pub draw: Draw,
    pub sizes: Sizes,
    pub seed: usize,
    /// Whether an argument that has a span stays within it, as an index must.
    pub is_confined: bool,
    /// Whether each float whose exact value does not matter is moved a little.
    pub is_nudged: bool,
}

impl Set {
    pub fn new(draw: Draw, sizes: Sizes, seed: usize) -> Self {
        Self { draw, sizes, seed, is_confined: false, is_nudged: false }
    }

    pub fn tensors(
        &self,
        workspace: &Workspace,
        arguments: &[Argument],
    ) -> Result<Vec<Tensor>, EvalError> {
        let mut random = Rng::with_seed(self.seed as u64);
        let mut tensors = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            let wanted = element_of(&argument.ty)?;
            let shape = self.sizes.shape(index, argument);
            let count = check_size(&shape, 1)?;
            if count > MAX_ELEMENTS {
                return Err(EvalError::TooLarge("2^28 elements for a random argument"));
            }
            let mut sampler = Sampler::new(self, index, argument, count, &mut random);
            let scalars = (0..count).map(|position| sampler.element(position));
            let drawn = Tensor::from_scalars(argument.element(), &shape, scalars);
            tensors.push(convert(workspace, &drawn, wanted)?);
        }
        Ok(tensors)
    }
}

/// Draws the elements of one argument.
struct Sampler<'a> {
    set: &'a Set,
    index: usize,
    argument: &'a Argument,
    count: usize,
    /// The span that it goes through or stays within, and the stride of [`Self::swept`].
    span: Option<(Span, usize)>,
    random: &'a mut Rng,
}

impl<'a> Sampler<'a> {
    fn new(
        set: &'a Set,
        index: usize,
        argument: &'a Argument,
        count: usize,
        random: &'a mut Rng,
    ) -> Self {
        let chosen = match set.draw {
            Draw::Sweep { argument, span, .. } if argument == index => span,
            _ => 0,
        };
        let span = argument.spans.get(chosen).map(|&span| (span, stride_through(span.count)));
        Self { set, index, argument, count, span, random }
    }

    fn element(&mut self, position: usize) -> Scalar {
        let drawn = self.drawn(position);
        match self.span.filter(|_| self.set.is_confined) {
            Some((span, stride)) if !(span.first..=span.last()).contains(&drawn.to_float()) => {
                self.swept(span, stride, self.set.seed * self.count + position)
            }
            _ => drawn,
        }
    }

    fn drawn(&mut self, position: usize) -> Scalar {
        match &self.set.draw {
            Draw::Between(floats, integers) => self.between(floats.clone(), integers.clone()),
            Draw::Around(numbers) => {
                let number = numbers[self.random.usize(..numbers.len())];
                let steps = self.random.i8(-1..=1);
                self.near(number, steps)
            }
            Draw::All(number, steps) => self.near(*number, *steps),
            Draw::Special(numbers) => {
                if self.argument.element().is_float() && (position == 0 || self.random.bool()) {
                    self.argument.scalar(numbers[self.random.usize(..numbers.len())])
                } else {
                    self.between(-1.0..=1.0, 0..=7)
                }
            }
            Draw::Mask => self.argument.scalar(f64::from(u8::from(self.random.bool()))),
            Draw::Signs(signs) => {
                let signs = &signs[self.index];
                if signs[position % signs.len()] {
                    self.between(0.05..=2.0, 1..=7)
                } else {
                    self.between(-2.0..=-0.05, -7..=-1)
                }
            }
            Draw::Levels(levels) => self.at(levels[self.index]),
            Draw::Candidates { round } => self.candidate(round * self.count + position),
            Draw::Sweep { round, .. } => match self.span {
                Some((span, stride)) => self.swept(span, stride, round * self.count + position),
                // Beside indices, there is often a mask.
                None if round.is_even() => self.between(0.05..=1.0, 0..=1),
                None => self.between(-1.0..=1.0, 1..=7),
            },
        }
    }

    fn between(&mut self, floats: RangeInclusive<f64>, integers: RangeInclusive<i128>) -> Scalar {
        let argument = self.argument;
        if argument.element().is_float() {
            let value = floats.start() + (floats.end() - floats.start()) * self.random.f64();
            return self.at(Point { value, is_exact: false });
        }
        let held = argument.limited(*integers.start())..=argument.limited(*integers.end());
        Scalar::from_int(argument.element(), self.random.i128(held))
    }

    fn near(&self, number: f64, steps: i8) -> Scalar {
        self.at(Point { value: self.argument.beside(number, steps), is_exact: steps == 0 })
    }

    fn at(&self, point: Point) -> Scalar {
        let moves = self.set.is_nudged && !point.is_exact && self.argument.element().is_float();
        self.argument.scalar(if moves { point.value * (1.0 + NUDGE) } else { point.value })
    }

    fn candidate(&mut self, turn: usize) -> Scalar {
        let candidates = &self.argument.candidates;
        if let Some(&candidate) = candidates.get(turn) {
            return self.at(candidate);
        }
        match self.random.choice(candidates) {
            Some(&candidate) if self.random.bool() => self.at(candidate),
            _ => self.between(-1.0..=1.0, 0..=7),
        }
    }

    /// Starts at the end of `span` and jumps about in it, so that a few turns touch all its parts.
    /// No number comes twice before all have come, as the indices of a `scatter` need.
    fn swept(&self, span: Span, stride: usize, turn: usize) -> Scalar {
        let from_end = (turn as u128 * stride as u128 % span.count as u128) as usize;
        let value = span.at(span.count - 1 - from_end);
        let moves = self.set.is_nudged && self.argument.element().is_float();
        self.argument.scalar(if moves { value + span.step / 4.0 } else { value })
    }
}

/// A stride that visits each of `count` places once. The golden ratio spreads the visits best.
fn stride_through(count: usize) -> usize {
    let golden = (count as f64 * 0.618) as usize;
    (golden..count).find(|stride| stride.gcd(&count) == 1).unwrap_or(1)
}
