//! The least and the largest number that a tensor can hold when the model runs.
//!
//! A NaN is in no range. It makes a cast to integers unpredictable, and so never shows there.

use foldhash::{HashMap, HashSet};

use crate::dialect::{Family, Module, Op, OpKind, Param, Value, shape};
use crate::eval::{clamp_bound, pad_value};
use crate::ir::ValueId;
use crate::tensor::{ElementType, Scalar, Tensor};

/// Both ends belong to it. They are exact for integers up to 2^53.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub const ALL: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);

    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    /// Every value of a type.
    pub fn of_type(ty: ElementType) -> Self {
        if ty.is_float() {
            return Self::ALL;
        }
        Self::new(*ty.range().start() as f64, *ty.range().end() as f64)
    }

    pub fn of_data(data: &Tensor) -> Self {
        Self::around(data.stored_scalars().map(Scalar::to_float))
    }

    /// The smallest that holds these numbers. It skips NaN, which infinity times zero is.
    fn around(numbers: impl IntoIterator<Item = f64>) -> Self {
        let mut range = Self::new(f64::INFINITY, f64::NEG_INFINITY);
        for number in numbers {
            range = Self::new(range.low.min(number), range.high.max(number));
        }
        if range.low <= range.high { range } else { Self::ALL }
    }

    pub fn is_within(self, other: Self) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    /// The largest absolute value.
    pub fn magnitude(self) -> f64 {
        self.high.max(-self.low)
    }

    /// The smallest absolute value.
    pub fn least_magnitude(self) -> f64 {
        self.low.max(-self.high).max(0.0)
    }

    fn absolute(self) -> Self {
        Self::new(self.least_magnitude(), self.magnitude())
    }

    /// What is left of it if each value saturates at `bounds`.
    pub fn clamped_to(self, bounds: Self) -> Self {
        self.map(|number| number.max(bounds.low).min(bounds.high))
    }

    fn union(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// For a function that only rises or only falls.
    fn map(self, function: impl Fn(f64) -> f64) -> Self {
        Self::around([function(self.low), function(self.high)])
    }

    /// For a function that only rises or only falls in each of its arguments.
    fn combine(self, other: Self, function: impl Fn(f64, f64) -> f64) -> Self {
        let corners =
            [self.low, self.high].map(|a| [other.low, other.high].map(|b| function(a, b)));
        // Where a corner is infinity times zero, the numbers beside it give zero.
        Self::around(corners.into_iter().flatten().map(|it| if it.is_nan() { 0.0 } else { it }))
    }

    fn symmetric(magnitude: f64) -> Self {
        Self::new(-magnitude, magnitude)
    }
}

/// What the caller takes for granted of a value, in place of what its op would give.
pub type Assumption<'a> = &'a dyn Fn(Value) -> Option<Interval>;

pub struct Ranges<'a> {
    known: HashMap<ValueId, Interval>,
    assumed: Assumption<'a>,
}

impl<'a> Ranges<'a> {
    /// Works out the range of the result of each op that `is_asked_for`, and of the values that it
    /// takes for that. So it seldom reads a weight.
    pub fn of(module: &Module, is_asked_for: impl Fn(Op) -> bool, assumed: Assumption<'a>) -> Self {
        let ops: Vec<_> = module.ops().filter(|op| op.results().len() == 1).collect();
        let mut wanted = HashSet::default();
        let mut needed_ops = Vec::new();
        for &op in ops.iter().rev() {
            let is_wanted = is_asked_for(op) || wanted.contains(&op.result().id);
            if is_wanted && assumed(op.result()).is_none() {
                needed_ops.push(op);
                if reads_inputs(op) {
                    wanted.extend(op.operands().map(|operand| operand.id));
                }
            }
        }
        let mut ranges = Self { known: HashMap::default(), assumed };
        needed_ops.into_iter().rev().for_each(|op| ranges.learn(op));
        ranges
    }

    /// The range of one value, as far as the few ops before it tell. It reads no product's weights.
    pub fn near(value: Value) -> Interval {
        const MAX_OPS: usize = 12;
        let mut ranges = Ranges { known: HashMap::default(), assumed: &|_| None };
        let mut budget = MAX_OPS;
        ranges.look_back(value, &mut budget);
        ranges.get(value)
    }

    fn look_back(&mut self, value: Value, budget: &mut usize) {
        let is_readable = |op: &Op| op.results().len() == 1 && !op.is_product();
        let Some(op) = value.op().filter(is_readable).filter(|_| *budget > 0) else { return };
        *budget -= 1;
        if reads_inputs(op) {
            // A bound is mostly the last input.
            let inputs: Vec<_> = op.inputs().take(*budget).collect();
            inputs.into_iter().rev().for_each(|input| self.look_back(input, budget));
        }
        self.learn(op);
    }

    fn learn(&mut self, op: Op) {
        if let Some((range, ty)) = self.of_result(op).zip(op.ty().storage()) {
            self.known.insert(op.result().id, stored_as(range, ty));
        }
    }

    pub fn get(&self, value: Value) -> Interval {
        let of_type = || value.ty().storage().map_or(Interval::ALL, Interval::of_type);
        let known = self.known.get(&value.id).copied();
        known.or_else(|| (self.assumed)(value)).unwrap_or_else(of_type)
    }

    /// In real numbers, before the result is stored in its type.
    fn of_result(&self, op: Op) -> Option<Interval> {
        use OpKind::*;
        if op.family() == Family::Constant {
            return op.result().constant().map(|data| Interval::of_data(&data));
        }
        let input = |index| self.get(op.input(index));
        let axis_size = || Some(op.input(0).ty().size(op.axis()?).unwrap_or(MAX_SIZE) as f64);
        Some(match op.kind() {
            ArgMax | ArgMin => Interval::new(0.0, axis_size()? - 1.0),
            Cos | Erf | Sin | Tanh => Interval::symmetric(1.0),
            _ if !reads_inputs(op) => return None,

            Concat => op.inputs().map(|part| self.get(part)).reduce(Interval::union)?,
            Pad => input(0).union(padding(op)?),
            Scatter => input(0).union(input(2)),
            Select => input(1).union(input(2)),
            Cast => cast(op, input(0))?,
            Clamp => clamp(op, input(0))?,
            // Beside a NaN that is ignored, either operand is the result.
            Maximum | Minimum if op.ignores_nan() => input(0).union(input(1)),
            Maximum => input(0).combine(input(1), f64::max),
            Minimum => input(0).combine(input(1), f64::min),

            Abs => input(0).absolute(),
            Negate if is_zero(op, Param::InputZp) && is_zero(op, Param::OutputZp) => {
                input(0).map(|x| -x)
            }
            Ceil => input(0).map(f64::ceil),
            Floor => input(0).map(f64::floor),
            Exp => input(0).map(libm::exp),
            Log if input(0).low > 0.0 => input(0).map(libm::log),
            Rsqrt if input(0).low > 0.0 => input(0).map(|x| x.sqrt().recip()),
            Reciprocal if input(0).least_magnitude() > 0.0 => input(0).map(f64::recip),
            Sigmoid => input(0).map(|x| (1.0 + libm::exp(-x)).recip()),
            Add => input(0).combine(input(1), |a, b| a + b),
            Sub => self.difference(op),
            Mul if !is_zero(op, Param::Shift) => return None,
            Mul if op.input(0) == op.input(1) => input(0).absolute().map(|x| x * x),
            // `x * sigmoid(x)` is least at about -0.28.
            Mul if is_silu(op) => {
                let plain = input(0).combine(input(1), |a, b| a * b);
                Interval::new(plain.low.max(-0.3), plain.high.max(0.0))
            }
            Mul => input(0).combine(input(1), |a, b| a * b),
            Pow => power(input(0), input(1))?,
            IntDiv => quotient(input(0), input(1)),
            // The largest term of a softmax is 1.
            ReduceSum if sums_softmax(op) => Interval::new(1.0, 2.0 * axis_size()?),
            ReduceSum => sum(op, input(0), axis_size()?),
            AvgPool2d | Resize => input(0).union(Interval::symmetric(0.0)),
            _ if op.is_product() => {
                op.input(op.weight_index()).ty().static_shape()?;
                let terms = input(0).combine(input(op.weight_index()), |a, b| a * b);
                let bias = op.inputs().nth(2).map_or(Interval::symmetric(0.0), |it| self.get(it));
                sum(op, terms, shape::product_depth(op) as f64).combine(bias, |a, b| a + b)
            }
            ReduceProduct => {
                Interval::symmetric(libm::pow(input(0).magnitude().max(1.0), axis_size()?))
            }

            BitwiseNot if !op.ty().storage()?.is_unsigned() => input(0).map(|x| -x - 1.0),
            BitwiseAnd | BitwiseOr | BitwiseXor => bitwise(op, input(0), input(1)),
            LogicalLeftShift => input(0).combine(input(1), |x, places| x * libm::exp2(places)),
            LogicalRightShift if input(0).low < 0.0 => return None,
            ArithmeticRightShift | LogicalRightShift => {
                let places = input(1).clamped_to(Interval::new(0.0, 63.0));
                let exact = input(0).combine(places, |x, places| x / libm::exp2(places));
                Interval::new(exact.low.floor(), exact.high.ceil())
            }
            _ if only_moves(op) => input(0),
            _ => return None,
        })
    }

    /// The two operands are not independent in a remainder, nor in a softmax.
    fn difference(&self, op: Op) -> Interval {
        let x = op.input(0);
        let plain = self.get(x).combine(self.get(op.input(1)), |a, b| a - b);
        if subtracted_maximum(op).is_some() {
            return Interval::new(plain.low, 0.0);
        }
        match divisor_of_remainder(op) {
            Some(divisor) => {
                let largest = (self.get(divisor).magnitude() - 1.0).max(0.0);
                self.get(x).union(Interval::symmetric(0.0)).clamped_to(Interval::symmetric(largest))
            }
            None => plain,
        }
    }
}

/// No level of TOSA has a longer axis.
const MAX_SIZE: usize = i32::MAX as usize;

/// Whether each element of its result is one of its first input's.
fn only_moves(op: Op) -> bool {
    use OpKind::*;
    op.family() == Family::Layout
        || matches!(op.kind(), Identity | TensorCast | ReduceMax | ReduceMin | MaxPool2d)
}

/// Whether the ranges of its operands may tell something of its result.
fn reads_inputs(op: Op) -> bool {
    // On integers, these also depend on zero points and scales.
    let is_weighted_sum =
        op.is_product() || matches!(op.kind(), OpKind::AvgPool2d | OpKind::Resize);
    only_moves(op)
        || matches!(op.family(), Family::Unary | Family::Broadcast | Family::Reduction)
        || is_weighted_sum && op.ty().is_float()
}

fn is_zero(op: Op, param: Param) -> bool {
    op.scalar(param).is_some_and(|number| number.to_float() == 0.0)
}

/// A float rounds. An integer that does not fit may become any.
fn stored_as(range: Interval, ty: ElementType) -> Interval {
    let all = Interval::of_type(ty);
    match ty {
        ElementType::Float(format) if format.has_arithmetic() => range.map(|it| format.round(it)),
        _ if !ty.is_float() && range.is_within(all) => range,
        _ => all,
    }
}

fn padding(op: Op) -> Option<Interval> {
    let value = pad_value(op.scalar(Param::PadConst)?, op.ty().storage()?);
    Some(Interval::around([value.to_float()]))
}

fn cast(op: Op, input: Interval) -> Option<Interval> {
    let from = op.input(0).ty().storage()?;
    let to = op.ty().storage()?;
    Some(match to {
        ElementType::I1 => Interval::of_type(to),
        _ if op.flag(Param::InputUnsigned) && input.low < 0.0 => {
            Interval::new(0.0, libm::exp2(from.bits().into()) - 1.0)
        }
        _ if from.is_float() && !to.is_float() => {
            input.map(f64::round_ties_even).clamped_to(Interval::of_type(to))
        }
        _ => input,
    })
}

fn clamp(op: Op, input: Interval) -> Option<Interval> {
    let ty = op.ty().storage()?;
    let bound = |param| Some(clamp_bound(op.scalar(param)?, ty).to_float());
    let bounds = Interval::new(bound(Param::MinVal)?, bound(Param::MaxVal)?);
    let clamped = input.clamped_to(bounds);
    // A NaN that is ignored becomes the lower bound.
    Some(if op.ignores_nan() { Interval::new(bounds.low, clamped.high) } else { clamped })
}

fn power(base: Interval, exponent: Interval) -> Option<Interval> {
    let is_even = exponent.low == exponent.high && exponent.low % 2.0 == 0.0;
    if exponent.low < 0.0 && base.least_magnitude() == 0.0 {
        return None;
    }
    let sizes = base.absolute().combine(exponent, libm::pow);
    Some(if base.low >= 0.0 || is_even { sizes } else { Interval::symmetric(sizes.high) })
}

fn is_silu(product: Op) -> bool {
    let gates = |x: usize, gate: usize| {
        let sigmoid = product.input(gate).producer(OpKind::Sigmoid);
        sigmoid.is_some_and(|sigmoid| sigmoid.input(0) == product.input(x))
    };
    gates(0, 1) || gates(1, 0)
}

/// Whether it is the sum of `exp(x - max(x))` along the axis of that maximum.
fn sums_softmax(sum: Op) -> bool {
    let shifted =
        sum.input(0).producer(OpKind::Exp).and_then(|exp| subtracted_maximum(exp.input(0).op()?));
    shifted.is_some_and(|maximum| maximum.axis() == sum.axis())
}

/// The `reduce_max` of `x - max(x)`.
fn subtracted_maximum(op: Op<'_>) -> Option<Op<'_>> {
    let subtrahend = (op.kind() == OpKind::Sub).then(|| op.input(1))?;
    subtrahend.producer(OpKind::ReduceMax).filter(|maximum| maximum.input(0) == op.input(0))
}

fn quotient(dividend: Interval, divisor: Interval) -> Interval {
    if divisor.low > 0.0 || divisor.high < 0.0 {
        return dividend.combine(divisor, |a, b| (a / b).trunc());
    }
    // A division by zero is unpredictable, so the divisors nearest to it are 1 and -1.
    let by_one = dividend.union(Interval::symmetric(0.0));
    if divisor.low < 0.0 { Interval::symmetric(dividend.magnitude()) } else { by_one }
}

/// The `n` of `x - x / n * n`.
fn divisor_of_remainder(difference: Op<'_>) -> Option<Value<'_>> {
    let product =
        difference.input(1).producer(OpKind::Mul).filter(|&it| is_zero(it, Param::Shift))?;
    [(0, 1), (1, 0)].into_iter().find_map(|(quotient, divisor)| {
        let division = product.input(quotient).producer(OpKind::IntDiv)?;
        let divisor = product.input(divisor);
        let is_remainder = division.input(0) == difference.input(0) && division.input(1) == divisor;
        is_remainder.then_some(divisor)
    })
}

/// It holds each partial sum too.
fn sum(op: Op, terms: Interval, count: f64) -> Interval {
    // To round a sum of floats adds at most as much again as the term did.
    let slack = if op.ty().is_float() { 2.0 } else { 1.0 };
    terms.union(Interval::symmetric(0.0)).map(|term| term * count * slack)
}

fn bitwise(op: Op, a: Interval, b: Interval) -> Interval {
    let masks = [a, b].into_iter().filter(|range| range.low >= 0.0).map(|range| range.high);
    if op.kind() == OpKind::BitwiseAnd
        && let Some(high) = masks.reduce(f64::min)
    {
        return Interval::new(0.0, high);
    }
    // The result needs no more bits than the operands do.
    let both = a.union(b);
    let needed = (both.high + 1.0).max(-both.low) as u128;
    let bound = needed.next_power_of_two() as f64;
    Interval::new(if both.low >= 0.0 { 0.0 } else { -bound }, bound - 1.0)
}
