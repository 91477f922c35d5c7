//! Averages of dequantized 8-bit values.
//!
//! An `avg_pool2d` rounds to its input's scale, and a finer result would show that. A depthwise
//! convolution with weights of 1 keeps the whole sum.

use super::accumulator::{Accumulator, Goal, Integers};
use super::products::{Product, accumulating_in_i32, plain_convolution};
use super::{I8, I32, dequantized_bytes, zero_point};
use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op, Param, Value};
use crate::ir::Type;
use crate::passes::analyses::quantization::Channels;
use crate::tensor::element_count;

pub fn average(pool: Op, goal: &Goal) -> Option<Integers> {
    let input = dequantized_bytes(pool.input(0))?;
    let ratio = input.scale.times(&goal.quantization.factor)?;
    if goal.element == I8 && goal.quantization.bias.is(0.0) && ratio.is_about_one() {
        return in_same_scale(pool, input)?.rescaled_to(goal);
    }
    let &[height, width] = &pool.sizes(Param::Kernel)?[..] else { return None };
    let new = plain_convolution(DepthwiseConv2d, &pool.ty().with_element(I32))
        .with_that_of(pool, Param::Pad)
        .with(Param::Stride, strides(pool)?);
    let sum = window_sums(new, input, height, width)?;
    if pool.int(Param::Pad) == Some(0) {
        let scale = sum.scale.map(|scale| scale / (height * width) as f64);
        return Accumulator { scale, ..sum }.rescaled_to(goal);
    }
    let [rows, columns] = [0, 1].map(|axis| window_sizes(pool, axis));
    let (rows, columns) = (rows?, columns?);
    let shares = rows.iter().flat_map(|row| columns.iter().map(move |it| (row * it).recip()));
    let shape = [1, rows.len(), columns.len(), 1];
    sum.times(&shares.collect::<Vec<_>>(), &shape, pool.ty(), goal)?.rescaled_to(goal)
}

fn in_same_scale(pool: Op, input: Accumulator) -> Option<Accumulator> {
    let new = NewOp::like(pool)
        .with_input(0, input.integers.expr.clone())
        .with_result(&pool.ty().with_element(I8))
        .with(Param::InputZp, zero_point(input.zero_point))
        .with(Param::OutputZp, zero_point(input.zero_point));
    Some(input.in_place_of(accumulating_in_i32(new)))
}

/// An NPU has no long strides, and an axis with one window needs none.
fn strides(pool: Op) -> Option<Vec<usize>> {
    let strides = pool.sizes(Param::Stride)?.into_iter().enumerate();
    Some(
        strides
            .map(|(axis, it)| if pool.ty().size(axis + 1) == Some(1) { 1 } else { it })
            .collect(),
    )
}

/// How many rows (0) or columns (1) of each window lie in the image. Padding does not count.
fn window_sizes(pool: Op, axis: usize) -> Option<Vec<f64>> {
    /// Each pixel of the result takes a constant.
    const MAX_SIZE: usize = 1 << 10;
    let kernel = *pool.sizes(Param::Kernel)?.get(axis)?;
    let stride = *pool.sizes(Param::Stride)?.get(axis)?;
    let before = *pool.sizes(Param::Pad)?.get(2 * axis)?;
    let end = before + pool.input(0).ty().size(axis + 1)?;
    let count = pool.ty().size(axis + 1).filter(|&count| count <= MAX_SIZE)?;
    let inside = |start: usize| (start + kernel).min(end).saturating_sub(start.max(before));
    Some((0..count).map(|index| inside(index * stride) as f64).collect())
}

/// Two `reduce_sum`s over the height and the width, as a global average pool is exported. An NPU
/// would compute them on `i32`, and transpose for each.
pub fn sum_over_image(value: Value, goal: &Goal) -> Option<Integers> {
    let outer = value.producer(ReduceSum)?;
    let inner = outer.input(0).producer(ReduceSum)?;
    let input = dequantized_bytes(inner.input(0)).filter(|it| it.scale.as_uniform().is_some())?;
    let &[batch, a, b, c] = input.integers.ty.dims()? else { return None };
    let mut axes = [inner.axis()?, outer.axis()?];
    axes.sort_unstable();
    let image = match axes {
        [1, 2] => input,
        [2, 3] => {
            let ty = input.integers.ty.with_dims(Some(vec![batch, b, c, a]));
            let transpose = NewOp::transpose(input.integers.expr.clone(), &[0, 2, 3, 1], &ty);
            input.in_place_of(transpose)
        }
        _ => return None,
    };
    let &[_, Some(height), Some(width), channels] = image.integers.ty.dims()? else { return None };
    let ty = Type::tensor(Some(vec![batch, Some(1), Some(1), channels]), I32);
    let sums = window_sums(plain_convolution(DepthwiseConv2d, &ty), image, height, width)?;
    sums.rescaled_to(goal)?.reshaped_like(value.ty())
}

fn window_sums(op: NewOp, image: Accumulator, height: usize, width: usize) -> Option<Accumulator> {
    let channels = image.integers.ty.size(3)?;
    let shape = [height, width, channels, 1];
    element_count(&shape)?;
    let ones = Integers::constant_of(I8, &[1.0], &shape)?;
    let weights = Accumulator::new(ones, Channels::uniform(1.0))?;
    let no_bias = Integers::constant(&[0.0], &[channels])?;
    Product::new(op, image, weights, height * width)?.biased(no_bias).accumulator()
}
