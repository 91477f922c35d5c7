//! Convolutions and matrix products, as linalg's named ops.

use super::builder::{Lowered, Lowering};
use super::term::{Math, Val, signless};
use super::window::Window;
use crate::diagnostic::Result;
use crate::dialect::OpKind::{self, *};
use crate::dialect::{Param, shape};
use crate::ir::{Attrs, Type, ValueId};
use crate::tensor::ElementType;

/// The two tensors that are multiplied, and their zero points.
struct Factors {
    input: ValueId,
    weights: ValueId,
    zero_points: [Val; 2],
}

impl Factors {
    fn of(b: &mut Lowering) -> Result<Self> {
        let input = b.sizes(b.input(0));
        let weights = b.sizes(b.input(1));
        let depth = weights
            .len()
            .saturating_sub(1 + usize::from(matches!(b.op().kind(), MatMul | DepthwiseConv2d)));
        b.require_equal("depth", &input[input.len().saturating_sub(1)..], &weights[depth..])?;
        let zero_point = |b: &mut Lowering, param, index| {
            b.zero_point(param, b.number(b.input(index)), ElementType::I32)
        };
        let zero_points = [zero_point(b, Param::InputZp, 0)?, zero_point(b, Param::WeightZp, 1)?];
        Ok(Self { input: summable(b, b.input(0)), weights: summable(b, b.input(1)), zero_points })
    }

    /// Adds the products to `start` with the first op, or with the second if there are zero points.
    fn accumulate(
        &self,
        b: &mut Lowering,
        kinds: [OpKind; 2],
        start: ValueId,
        attrs: Attrs,
    ) -> ValueId {
        let mut ins = vec![self.input, self.weights];
        let is_quantized = self.zero_points.iter().any(|zero| zero.as_int() != Some(0));
        if is_quantized {
            ins.extend(b.ids(&self.zero_points));
        }
        b.named(kinds[usize::from(is_quantized)], &ins, start, attrs)
    }

    fn convolve(
        mut self,
        b: &mut Lowering,
        kinds: [OpKind; 2],
        window: &Window,
        start: ValueId,
    ) -> ValueId {
        self.input = window.pad(b, self.input, self.zero_points[0]);
        let attrs = window.attrs(|count| Type::static_tensor(&[count], ElementType::I64));
        self.accumulate(b, kinds, start, attrs)
    }
}

/// Named ops widen their inputs to the accumulator as signed numbers, in one step.
pub fn summable(b: &mut Lowering, tensor: ValueId) -> ValueId {
    let ty = b.number(tensor);
    let sum = b.accumulator();
    let widens = signless(ty) == ty && ty != ElementType::I1 && ty.bits() < sum.bits();
    if widens { tensor } else { b.converted(tensor, sum) }
}

/// The bias, as it is marked for [`Lowering::broadcast`].
fn bias(b: &Lowering) -> (ValueId, bool) {
    (b.input(2), b.dims(b.input(2)).contains(&None))
}

/// An accumulator that starts from the bias.
fn biased(b: &mut Lowering, sizes: &[Val]) -> Result<ValueId> {
    b.broadcast(sizes, &b.accumulator().into(), &[bias(b)], |_, x| x[0].into())
}

fn finish(b: &mut Lowering, sums: ValueId) -> Lowered {
    Ok(vec![b.converted(sums, b.element())])
}

pub fn conv_filters_first(b: &mut Lowering) -> Lowered {
    let factors = Factors::of(b)?;
    let [filters, height, width, _] = b.shape(factors.weights)?;
    let window = Window::of_convolution(b, &[height, width])?;
    convolution(b, factors, [LinalgConv2dFhwc, LinalgConv2dFhwcQ], &window, filters)
}

pub fn conv_filters_last(b: &mut Lowering) -> Lowered {
    let (rank, kinds) = match b.op().kind() {
        Conv3d => (5, [LinalgConv3d, LinalgConv3dQ]),
        _ => (4, [LinalgConv2dHwcf, LinalgConv2dHwcfQ]),
    };
    let mut factors = Factors::of(b)?;
    let sizes = b.sizes_of_rank(factors.weights, rank)?;
    let window = Window::of_convolution(b, &sizes[1..rank - 1])?;
    factors.weights = b.transpose(factors.weights, &(1..rank).chain([0]).collect::<Vec<_>>());
    convolution(b, factors, kinds, &window, sizes[0])
}

fn convolution(
    b: &mut Lowering,
    factors: Factors,
    kinds: [OpKind; 2],
    window: &Window,
    filters: Val,
) -> Lowered {
    let sizes = window.result_sizes(b, factors.input, filters)?;
    let start = biased(b, &sizes)?;
    let sums = factors.convolve(b, kinds, window, start);
    finish(b, sums)
}

pub fn depthwise_conv(b: &mut Lowering) -> Lowered {
    let factors = Factors::of(b)?;
    let [height, width, channels, multiplier] = b.shape(factors.weights)?;
    let window = Window::of_convolution(b, &[height, width])?;
    let filters = b.emit(channels * multiplier);
    let sizes = window.result_sizes(b, factors.input, filters)?;
    let start = b.filled(&[&sizes[..3], &[channels, multiplier]].concat(), b.accumulator(), 0);
    let sums = factors.convolve(b, [LinalgDepthwise, LinalgDepthwiseQ], &window, start);
    let inputs = [(b.collapse(sums, &[1, 1, 1, 2]), false), bias(b)];
    Ok(vec![b.broadcast(&sizes, &b.element(), &inputs, |_, x| x[0] + x[1])?])
}

/// A convolution with mirrored weights, of the input spread out by the stride.
pub fn transpose_conv(b: &mut Lowering) -> Lowered {
    let mut factors = Factors::of(b)?;
    let stride = b.list(Param::Stride, 2, 1)?;
    let pad = b.list(Param::OutPad, 4, i64::MIN)?;
    let input = factors.input;
    let [filters, kernel @ .., _] = b.shape::<4>(factors.weights)?;
    let [batch, extent @ .., channels] = b.shape::<4>(input)?;
    let [height, width] = [0, 1].map(|dim| {
        b.emit((extent[dim] - 1) * stride[dim] + pad[2 * dim] + pad[2 * dim + 1] + kernel[dim])
    });
    let sizes = [batch, b.emit(height + kernel[0] - 1), b.emit(width + kernel[1] - 1), channels];
    factors.input = b.generate(&sizes, b.ty(input).element(), Vec::new(), |b, _| {
        let [n, spread @ .., c] = b.positions::<4>();
        let [(y, is_on_row), (x, is_on_column)] = [0, 1].map(|dim| {
            let offset = b.emit(spread[dim] - (kernel[dim] - 1 + pad[2 * dim]));
            let nearest = b.emit((offset / stride[dim]).max(0).min(extent[dim] - 1));
            (nearest, (nearest * stride[dim]).equals(offset))
        });
        (is_on_row & is_on_column).select(b.extract(input, [n, y, x, c]), factors.zero_points[0])
    });
    factors.weights = b.reverse(factors.weights, &[1, 2]);
    convolution(b, factors, [LinalgConv2dFhwc, LinalgConv2dFhwcQ], &Window::dense(&kernel), filters)
}

pub fn fully_connected(b: &mut Lowering) -> Lowered {
    let mut factors = Factors::of(b)?;
    let [rows, _] = b.shape(factors.input)?;
    let [columns, _] = b.shape(factors.weights)?;
    factors.weights = b.transpose(factors.weights, &[1, 0]);
    let sizes = b.fit([rows, columns]);
    let start = biased(b, &sizes)?;
    let sums = factors.accumulate(b, [LinalgMatmul, LinalgMatmulQ], start, Attrs::default());
    finish(b, sums)
}

/// `all` matrices, of a tensor whose `own` number of them is that or 1.
fn with_batch(b: &mut Lowering, tensor: ValueId, own: Val, all: Val) -> Result<ValueId> {
    if own == all {
        return Ok(tensor);
    }
    let [_, rows, columns] = b.shape(tensor)?;
    let element = b.ty(tensor).element().clone();
    b.broadcast(&[all, rows, columns], &element, &[(tensor, own.dim().is_none())], |_, x| {
        x[0].into()
    })
}

pub fn matmul(b: &mut Lowering) -> Lowered {
    let mut factors = Factors::of(b)?;
    let [mut batch, rows, _] = b.shape(factors.input)?;
    let [matrices, ..] = b.shape::<3>(factors.weights)?;
    if b.op().kind() == MatMulT {
        factors.weights = b.transpose(factors.weights, &[0, 2, 1]);
    }
    let [.., columns] = b.shape::<3>(factors.weights)?;
    if shape::broadcasts_batches(b.op()) {
        let all = match (batch.dim(), matrices.dim()) {
            (Some(1), _) | (None, Some(0 | 2..)) => matrices,
            (None, None) => b.emit(batch.equals(1).select(matrices, batch)),
            _ => batch,
        };
        factors.input = with_batch(b, factors.input, batch, all)?;
        factors.weights = with_batch(b, factors.weights, matrices, all)?;
        batch = all;
    } else {
        b.require_equal("batch size", &[batch], &[matrices])?;
    }
    let sizes = b.fit([batch, rows, columns]);
    let start = b.filled(&sizes, b.accumulator(), 0);
    let sums =
        factors.accumulate(b, [LinalgBatchMatmul, LinalgBatchMatmulQ], start, Attrs::default());
    finish(b, sums)
}
