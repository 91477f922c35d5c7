//! Convolutions and matrix products of dequantized 8-bit values.

use super::accumulator::{Accumulator, Goal, Integers};
use super::{I32, dequantized_bytes, weights, zero_point};
use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op, OpKind, Param};
use crate::ir::{Attr, Type};
use crate::passes::analyses::movable_shape;
use crate::passes::analyses::quantization::{Channels, Quantization};
use crate::passes::rules::build::reshape_to;

pub fn convolution(op: Op, goal: &Goal) -> Option<Integers> {
    let shape = movable_shape(op.input(1).ty())?;
    let count: usize = shape.iter().product();
    let (channels, stride) = match op.kind() {
        DepthwiseConv2d => (shape.get(2..)?.iter().product(), 1),
        _ => (*shape.first()?, count / shape[0]),
    };
    let input = first_factor(op)?;
    let weights = weights::of(op.input(1), channels, stride)?;

    let own_bias = op.input(op.bias_index());
    let goal = goal.with(goal.quantization.plus(&Channels::of(own_bias, own_bias.ty())?)?);
    let new = NewOp::like(op).with_result(&op.ty().with_element(I32));
    let new = if op.attr(Param::AccType).is_some() { accumulating_in_i32(new) } else { new };
    with_bias(Product::new(new, input, weights, count / channels)?, channels, &goal)
}

pub fn matmul(op: Op, goal: &Goal) -> Option<Integers> {
    let &[batch, Some(terms @ 1..), Some(columns @ 1..)] = op.input(1).ty().dims()? else {
        return None;
    };
    let a = first_factor(op)?;
    let b = weights::of(op.input(1), columns, 1)?;
    let is_plain = goal.quantization.bias.is(0.0) && b.scale.as_uniform().is_some();
    if !is_plain && batch == Some(1) && weights::are_constant(op.input(1)) {
        return linear_layer(a, b, goal)?.reshaped_like(op.ty());
    }
    let new = NewOp::like(op).with_result(&op.ty().with_element(I32));
    Product::new(new, a, b, terms)?.accumulator()?.rescaled_to(goal)
}

/// Only a convolution takes a bias, and an NPU fuses a scale for each channel only into that.
fn linear_layer(input: Accumulator, weights: Accumulator, goal: &Goal) -> Option<Integers> {
    let rows = input.integers.ty.size(1);
    let &[_, terms, columns] = &weights.integers.ty.static_shape()?[..] else { return None };
    let by_column = weights.integers.ty.with_shape(&[1, columns, terms]);
    let transpose = NewOp::transpose(weights.integers.expr.clone(), &[0, 2, 1], &by_column);
    let kernel = reshape_to(transpose, &by_column, &[columns, 1, 1, terms].map(Some))?;
    let image = [Some(1), rows, Some(1), Some(terms)];
    let image = reshape_to(input.integers.expr.clone(), &input.integers.ty, &image)?;

    let ty = Type::tensor(Some(vec![Some(1), rows, Some(1), Some(columns)]), I32);
    let new = plain_convolution(Conv2d, &ty);
    let product = Product::new(new, input.in_place_of(image), weights.in_place_of(kernel), terms)?;
    with_bias(product, columns, goal)
}

/// A convolution with no operands yet, which neither pads nor strides.
pub fn plain_convolution(kind: OpKind, result: &Type) -> NewOp {
    let new = NewOp::new(kind, Vec::<NewOp>::new(), result)
        .with(Param::Pad, vec![0usize; 4])
        .with(Param::Stride, vec![1usize; 2])
        .with(Param::Dilation, vec![1usize; 2]);
    accumulating_in_i32(new)
}

pub fn accumulating_in_i32(new: NewOp) -> NewOp {
    new.with(Param::AccType, Attr::Type(I32.into()))
}

fn first_factor(op: Op) -> Option<Accumulator> {
    let is_zero = |param| op.scalar(param).is_some_and(|it| it.to_float() == 0.0);
    dequantized_bytes(op.input(0)).filter(|_| is_zero(Param::InputZp) && is_zero(Param::WeightZp))
}

/// An integer product that may still lack its bias.
pub struct Product {
    op: NewOp,
    magnitude: f64,
    scale: Channels,
}

impl Product {
    /// Gives `op` its two factors. Each of its results adds up `terms` products.
    pub fn new(op: NewOp, input: Accumulator, weights: Accumulator, terms: usize) -> Option<Self> {
        let input_scale = input.scale.as_uniform()?;
        let magnitude = input.integers.magnitude * weights.integers.magnitude * terms as f64;
        let op = NewOp { inputs: vec![input.integers.expr, weights.integers.expr], ..op }
            .with(Param::InputZp, zero_point(input.zero_point))
            .with(Param::WeightZp, zero_point(weights.zero_point));
        Some(Self { op, magnitude, scale: weights.scale.map(|scale| scale * input_scale) })
    }

    pub fn biased(mut self, bias: Integers) -> Self {
        self.op.inputs.push(bias.expr);
        Self { magnitude: self.magnitude + bias.magnitude, ..self }
    }

    pub fn accumulator(self) -> Option<Accumulator> {
        let ty = self.op.results[0].clone();
        let integers = Integers { expr: self.op.into(), ty, magnitude: self.magnitude };
        Accumulator::new(integers, self.scale)
    }
}

/// The convolution adds the goal's bias itself, unless its integers are too coarse or too fine.
fn with_bias(product: Product, channels: usize, goal: &Goal) -> Option<Integers> {
    let (bias, goal) = match whole_bias(&product.scale, channels, goal) {
        Some(bias) => {
            let rest = Quantization { bias: Channels::uniform(0.0), ..goal.quantization.clone() };
            (bias, goal.with(rest))
        }
        None => (Integers::constant(&[0.0], &[channels])?, goal.clone()),
    };
    product.biased(bias).accumulator()?.rescaled_to(&goal)
}

fn whole_bias(scale: &Channels, channels: usize, goal: &Goal) -> Option<Integers> {
    let ratio = scale.times(&goal.quantization.factor)?;
    let units = goal.quantization.bias.zip(&ratio, |bias, ratio| bias / ratio)?;
    let errors = units.zip(&ratio, |units, ratio| (units - units.round()) * ratio)?;
    let bias = Integers::constant(&units.listed(channels, 1)?, &[channels])?;
    (errors.magnitude() <= goal.tolerance).then_some(bias)
}
