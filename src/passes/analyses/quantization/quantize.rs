//! Integers that are floats, scaled, moved by a zero point, rounded and clamped.

use super::{Channels, MAX_LENGTH};
use crate::dialect::OpKind::{self, *};
use crate::dialect::{Op, Param, Value};
use crate::eval::clamp_bound;
use crate::passes::analyses::{is_move, plain_dims};
use crate::tensor::{Class, ElementType};

/// `clamp(round(factor * x + bias) + zero_point, min, max)`. It does not say which way a tie goes.
#[derive(Clone)]
pub struct Quantization {
    /// It is positive.
    pub factor: Channels,
    pub bias: Channels,
    /// This and the bounds are whole numbers.
    pub zero_point: f64,
    pub min: f64,
    pub max: f64,
}

/// The result of a quantize step.
pub struct Quantized<'m> {
    pub input: Value<'m>,
    pub quantization: Quantization,
    /// How the result's bits are meant, which may be unsigned although its type is not.
    pub element: ElementType,
}

impl<'m> Quantized<'m> {
    /// The step that ends in `cast`, as far back as it treats all elements alike.
    pub fn ending_in(cast: Op<'m>) -> Option<Self> {
        plain_dims(cast.results().next().filter(|_| cast.kind() == Cast)?.ty())?;
        let stored = cast.ty().storage().filter(|ty| ty.class() == Class::Integer)?;
        let input = cast.input(0);
        let mut quantization = Quantization::scaling(Channels::uniform(1.0));
        if input.ty().is_float() {
            quantization = quantization.saturating_to(stored)?;
        }
        let (input, quantization) = quantization.absorbing_all(input);
        // A cast between integers wraps, so the bounds must have seen to the range.
        let holds_results = |element: &ElementType| {
            let (min, max) = element.range().into_inner();
            min as f64 <= quantization.min && quantization.max <= max as f64
        };
        let unsigned = ElementType::Unsigned(stored.bits() as u8);
        let element = [stored, unsigned].into_iter().find(holds_results)?;
        input.ty().is_float().then_some(Self { input, quantization, element })
    }

    /// The same, but it also goes back past layout ops. They are returned, the earliest first.
    pub fn through_layout(cast: Op<'m>) -> Option<(Self, Vec<Op<'m>>)> {
        let mut step = Self::ending_in(cast)?;
        let mut moves = Vec::new();
        while let Some(op) = step.input.op().filter(|op| is_move(op.kind()))
            && moves.len() < MAX_LENGTH
        {
            moves.insert(0, op);
            (step.input, step.quantization) = step.quantization.absorbing_all(op.input(0));
        }
        Some((step, moves))
    }
}

impl Quantization {
    /// It only scales and rounds.
    pub fn scaling(factor: Channels) -> Self {
        let bias = Channels::uniform(0.0);
        Self { factor, bias, zero_point: 0.0, min: f64::NEG_INFINITY, max: f64::INFINITY }
    }

    pub fn is_uniform(&self) -> bool {
        self.factor.as_uniform().and(self.bias.as_uniform()).is_some()
    }

    /// For values that have been multiplied by its factor already.
    pub fn unscaled(&self) -> Self {
        Self { factor: Channels::uniform(1.0), ..self.clone() }
    }

    /// What it makes of `number`. `None` if that depends on the channel.
    pub fn apply(&self, number: f64) -> Option<f64> {
        let scaled = self.factor.zip(&self.bias, |factor, bias| factor * number + bias)?;
        let rounded = scaled.map(|steps| steps.round_ties_even() + self.zero_point);
        rounded.map(|steps| steps.clamp(self.min, self.max)).as_uniform().filter(|it| !it.is_nan())
    }

    /// The same for the input of an op that picks elements.
    pub fn before(&self, op: Op) -> Option<Self> {
        Some(Self { factor: self.factor.before(op)?, bias: self.bias.before(op)?, ..*self })
    }

    /// Takes in the op that makes `value`, if that scales, moves, rounds or clamps another value.
    /// Returns that value, and what takes it to the same integers.
    pub fn absorbing<'m>(&self, value: Value<'m>) -> Option<(Value<'m>, Self)> {
        let op = value.op()?;
        match op.kind() {
            Add | Sub | Mul | Maximum | Minimum => {
                let (input, constant) = Channels::split_off(op)?;
                Some((input, self.combined_with(op, &constant)?))
            }
            Clamp => {
                let element = op.ty().storage()?;
                let bound = |param| Some(clamp_bound(op.scalar(param)?, element).to_float());
                Some((op.input(0), self.within(bound(Param::MinVal)?, bound(Param::MaxVal)?)?))
            }
            Cast => Some((op.input(0), self.after_cast(op)?)),
            Select if self.only_moves_by_whole_steps() => Some((rounded_by(op)?, self.clone())),
            // `floor(x + 0.5)` is another way to round.
            Floor if self.only_moves_by_whole_steps() => {
                Some((op.input(0), Self { bias: Channels::uniform(-0.5), ..self.clone() }))
            }
            _ => None,
        }
    }

    fn absorbing_all(mut self, mut value: Value<'_>) -> (Value<'_>, Self) {
        for _ in 0..MAX_LENGTH {
            match self.absorbing(value).filter(|(_, it)| it.is_uniform()) {
                Some(earlier) => (value, self) = earlier,
                None => break,
            }
        }
        (value, self)
    }

    fn only_moves_by_whole_steps(&self) -> bool {
        self.factor.is(1.0) && self.bias.is(0.0)
    }

    fn combined_with(&self, op: Op, constant: &Channels) -> Option<Self> {
        match op.kind() {
            Add => self.plus(constant),
            Sub => self.plus(&constant.map(|term| -term)),
            Maximum => self.within(constant.as_uniform()?, f64::INFINITY),
            Minimum => self.within(f64::NEG_INFINITY, constant.as_uniform()?),
            _ if op.ty().is_float() && constant.all(|factor| factor > 0.0) => {
                Some(Self { factor: self.factor.times(constant)?, ..self.clone() })
            }
            _ => None,
        }
    }

    /// The same with `terms` added to its input.
    pub fn plus(&self, terms: &Channels) -> Option<Self> {
        let steps = self.factor.times(terms)?;
        Some(match steps.as_uniform().filter(|steps| steps.fract() == 0.0) {
            Some(whole) if self.factor.is(1.0) => {
                Self { zero_point: self.zero_point + whole, ..self.clone() }
            }
            _ => Self { bias: self.bias.zip(&steps, |a, b| a + b)?, ..self.clone() },
        })
    }

    /// It rises with its input, so bounds on that are bounds on its result.
    fn within(&self, low: f64, high: f64) -> Option<Self> {
        let (min, max) = (self.apply(low)?, self.apply(high)?);
        (min <= max).then(|| Self { min, max, ..self.clone() })
    }

    fn saturating_to(&self, element: ElementType) -> Option<Self> {
        let (min, max) = element.range().into_inner();
        self.within(min as f64, max as f64)
    }

    fn after_cast(&self, cast: Op) -> Option<Self> {
        cast.input(0).ty().number().filter(|from| from.is_float())?;
        let to = cast.ty().number().filter(|to| to.bits() >= 16)?;
        match to.class() {
            Class::Float => Some(self.clone()),
            Class::Integer if self.only_moves_by_whole_steps() => self.saturating_to(to),
            _ => None,
        }
    }
}

/// The `x` of torch-mlir's rounding, which is `select(f < 0.5 or f == 0.5 and …, floor(x), ceil(x))`
/// with `f = x - floor(x)`.
fn rounded_by(select: Op<'_>) -> Option<Value<'_>> {
    let floor = select.input(1).producer(Floor)?;
    let x = floor.input(0);
    select.input(2).producer(Ceil).filter(|ceil| ceil.input(0) == x)?;

    let is_half = |value: Value| Channels::of(value, x.ty()).is_some_and(|it| it.is(0.5));
    let is_fraction =
        |value: Value| value.producer(Sub).is_some_and(|it| it.inputs().eq([x, floor.result()]));
    let is_below_half = |value: Value| {
        value.producer(Greater).is_some_and(|it| is_half(it.input(0)) && is_fraction(it.input(1)))
    };
    let is_tie = |value: Value| joins(value, Equal, is_fraction, is_half);
    let is_some_tie = |value: Value| joins(value, LogicalAnd, is_tie, |_| true);
    let rounds = joins(select.input(0), LogicalOr, is_below_half, is_some_tie);
    (rounds && x.ty().dims() == select.ty().dims()).then_some(x)
}

/// Whether `value` comes from a `kind` with one input of each sort, in either order.
fn joins<'m>(
    value: Value<'m>,
    kind: OpKind,
    is_one: impl Fn(Value<'m>) -> bool,
    is_other: impl Fn(Value<'m>) -> bool,
) -> bool {
    value.producer(kind).is_some_and(|op| {
        let (a, b) = (op.input(0), op.input(1));
        is_one(a) && is_other(b) || is_one(b) && is_other(a)
    })
}
