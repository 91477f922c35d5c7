//! Dequantize, op, quantize, as the integer op and a `rescale`.
//!
//! The rule starts at the quantize step and carries it up the graph, past the ops that only pick
//! elements. An op that computes gives an [`Accumulator`], which is rescaled at once. So each
//! `rescale` stands right after its op, where an NPU fuses it.

mod accumulator;
mod arithmetic;
mod pools;
mod products;
mod softmax;
mod weights;

use super::signs;
use crate::dialect::OpKind::*;
use crate::dialect::{Expr, NewOp, Op, Param, Value};
use crate::ir::Type;
use crate::passes::analyses::quantization::{
    Dequantized, Quantization, Quantized, computed_constant,
};
use crate::passes::analyses::{ByteFunction, plain_dims};
use crate::rewrite::{Edit, Patch, Pattern, Rule};
use crate::tensor::{ElementType, Scalar};
use accumulator::{Accumulator, Goal, Integers};

const I8: ElementType = ElementType::I8;
const I32: ElementType = ElementType::I32;

/// These keep the work for one quantize step constant, however its floats branch and meet.
const MAX_DEPTH: usize = 32;
const MAX_VISITS: usize = 1024;

/// Each result is within 1 of what the floats give in real numbers.
pub const FLOATS_AS_INTEGERS: Pattern =
    Rule::rounding("floats-as-integers").around(&[Cast], floats_as_integers);

fn floats_as_integers(cast: Op) -> Option<Patch> {
    let mut search = Search::new(cast);
    let result = search.result_of(cast)?;
    Some(search.patch.finish(Edit::replace(result)))
}

/// If `cast` ends a quantize step that the rule must leave, the float op that is the reason.
pub fn obstacle_to(cast: Op<'_>) -> Option<Op<'_>> {
    let mut search = Search::new(cast);
    if search.result_of(cast).is_some() { None } else { search.obstacle?.op() }
}

struct Search<'m> {
    /// For the values that are used twice.
    patch: Patch,
    depth: usize,
    visits: usize,
    /// The first value for which it has found no integers.
    obstacle: Option<Value<'m>>,
}

impl<'m> Search<'m> {
    fn new(cast: Op) -> Self {
        Self { patch: Patch::new(cast), depth: 0, visits: 0, obstacle: None }
    }

    fn result_of(&mut self, cast: Op<'m>) -> Option<Expr> {
        let Quantized { input, mut quantization, element } = Quantized::ending_in(cast)?;
        // Folding quantizes a constant exactly.
        if cast.ty().number() != Some(I8) || computed_constant(input).is_some() {
            return None;
        }
        if element.is_unsigned() {
            let Quantization { zero_point, min, max, .. } = &mut quantization;
            [zero_point, min, max].into_iter().for_each(|number| *number -= 128.0);
        }
        let signed = self.quantized(input, &Goal::bytes(quantization))?.expr;
        Some(if element.is_unsigned() { plus_128(signed, cast.ty()).into() } else { signed })
    }

    /// The integers that `goal` makes of the floats `value`, computed without floats.
    fn quantized(&mut self, value: Value<'m>, goal: &Goal) -> Option<Integers> {
        if self.depth == MAX_DEPTH || self.visits == MAX_VISITS {
            return None;
        }
        plain_dims(value.ty()).filter(|_| !value.ty().has_no_elements())?;
        self.visits += 1;
        self.depth += 1;
        let integers = self.by_producer(value, goal);
        self.depth -= 1;
        if integers.is_none() {
            self.obstacle.get_or_insert(value);
        }
        integers
    }

    fn by_producer(&mut self, value: Value<'m>, goal: &Goal) -> Option<Integers> {
        if let Some(pooled) = pools::sum_over_image(value, goal) {
            return Some(pooled);
        }
        if let Some(exact) = arithmetic::without_rounding(value, 0) {
            return exact.rescaled_to(goal);
        }
        if let Some(constant) = arithmetic::constant(value, goal) {
            return Some(constant);
        }
        let op = value.op()?;
        if let Some((input, quantization)) = goal.quantization.absorbing(value)
            && let Some(integers) = self.quantized(input, &goal.with(quantization))
        {
            return Some(integers);
        }
        match op.kind() {
            Conv2d | Conv3d | DepthwiseConv2d | FullyConnected | TransposeConv2d => {
                products::convolution(op, goal)
            }
            MatMul => products::matmul(op, goal),
            AvgPool2d => pools::average(op, goal),
            Add | Sub | Maximum | Minimum => self.aligned(op, goal),
            Mul => arithmetic::product_with_constant(op, goal)
                .or_else(|| softmax::probabilities(op, goal, &mut self.patch))?
                .rescaled_to(goal),
            Resize if op.is_bilinear() => None,
            MaxPool2d | Resize if goal.element != I8 => None,
            Concat | Gather | Identity | MaxPool2d | Pad | ReduceMax | ReduceMin | Reshape
            | Resize | Reverse | Slice | Tile | Transpose => self.picked(op, goal),
            _ => None,
        }
    }

    /// For an op that picks some elements of its inputs, and that may so come after the rounding.
    fn picked(&mut self, op: Op<'m>, goal: &Goal) -> Option<Integers> {
        let earlier = goal.with(goal.quantization.before(op)?);
        let ty = op.ty().with_element(goal.element);
        let mut new = NewOp::like(op).with_result(&ty);
        let mut magnitude: f64 = 0.0;
        for (index, input) in op.inputs().enumerate().filter(|(_, it)| it.ty().is_float()) {
            let integers = self.quantized(input, &earlier)?;
            magnitude = magnitude.max(integers.magnitude);
            new = new.with_input(index, integers.expr);
        }
        if op.kind() == Pad {
            let fill = earlier.quantization.apply(op.scalar(Param::PadConst)?.to_float())?;
            magnitude = magnitude.max(fill.abs());
            new = new.with(Param::PadConst, Scalar::from_float(goal.element, fill));
        }
        Some(Integers { expr: new.into(), ty, magnitude })
    }

    /// For an op whose two inputs must have one scale.
    fn aligned(&mut self, op: Op<'m>, goal: &Goal) -> Option<Integers> {
        let (term_goal, ratio) = arithmetic::goal_for_terms(op, goal)?;
        let a = self.quantized(op.input(0), &term_goal)?;
        let b = self.quantized(op.input(1), &term_goal)?;
        let ty = op.ty().with_element(I32);
        let magnitude = a.magnitude + b.magnitude;
        let expr = NewOp::new(op.kind(), [a.expr, b.expr], &ty).into();
        let result = Accumulator::new(Integers { expr, ty, magnitude }, ratio)?;
        result.rescaled_to(&goal.with(goal.quantization.unscaled()))
    }
}

/// The signed integers that `value` is dequantized from.
fn dequantized(value: Value) -> Option<Accumulator> {
    let floats = Dequantized::of(value)?;
    let mut zero_point = floats.whole_zero_point()?;
    let source = floats.source;
    let element = source.ty().number()?;
    let signed: Expr = match floats.element {
        ElementType::Unsigned(8) => {
            zero_point -= 128;
            less_128(source)?
        }
        // Only 8 bits may have a zero point.
        ElementType::Signless(bits) if bits == 8 || zero_point == 0 => source.into(),
        _ => return None,
    };
    let integers = Integers {
        expr: floats.moved(signed, &Type::from(element), zero_point),
        ty: value.ty().with_element(element),
        magnitude: -*element.range().start() as f64 + zero_point.abs() as f64,
    };
    Some(Accumulator { integers, zero_point, scale: floats.scale })
}

/// The same, for the ops that take only 8 bits.
fn dequantized_bytes(value: Value) -> Option<Accumulator> {
    dequantized(value).filter(|it| it.integers.ty.number() == Some(I8))
}

/// Unsigned bytes as signed ones. Between two layers, that only undoes [`plus_128`].
fn less_128(unsigned: Value) -> Option<Expr> {
    let adds_128 = |function: &ByteFunction| {
        let flipped = (i8::MIN..=i8::MAX).map(|value| value ^ i8::MIN);
        function.moves.is_empty() && flipped.eq(function.entries.iter().copied())
    };
    match ByteFunction::ending_at(unsigned).next().filter(adds_128) {
        Some(function) => Some(function.source.into()),
        None => signs::lowered(unsigned),
    }
}

fn plus_128(signed: Expr, ty: &Type) -> NewOp {
    let rescale = signs::unit_rescale(signed, ty, ty).with(Param::OutputUnsigned, true);
    rescale.with(Param::OutputZp, zero_point(128))
}

fn zero_point(number: i64) -> Scalar {
    Scalar::from_int(I32, number.into())
}
