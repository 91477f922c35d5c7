//! Convolutions and matrix products, as linalg's named ops.

use super::blocks;
use super::builder::{Lowered, Lowering, known};
use super::loops::{Access, identity};
use super::term::{Math, Val, signless};
use super::window::Window;
use crate::diagnostic::Result;
use crate::dialect::OpKind::{self, *};
use crate::dialect::{NewOp, Param, shape};
use crate::ir::{AffineExpr, AffineMap, Attrs, Type, ValueId};
use crate::passes::rules::build::product;
use crate::tensor::ElementType;

/// The two tensors that are multiplied, and their zero points.
struct Factors {
    input: ValueId,
    weights: ValueId,
    zero_points: [Val; 2],
}

impl Factors {
    /// For sums of the type `sum`.
    fn of(b: &mut Lowering, sum: ElementType) -> Result<Self> {
        let input = b.dims(b.input(0));
        let weights = b.dims(b.input(b.op().weight_index()));
        let from_end = 1 + usize::from(matches!(b.op().kind(), MatMul | DepthwiseConv2d));
        let depth = &weights[weights.len().saturating_sub(from_end)..];
        b.require_equal("depth", &input[input.len().saturating_sub(1)..], depth)?;
        if has_scales(b) {
            let input = blocks::scaled(b, [b.input(0), b.input(1)], sum)?;
            let weights = blocks::scaled(b, [b.input(2), b.input(3)], sum)?;
            return Ok(Self { input, weights, zero_points: [Val::int(ElementType::I32, 0); 2] });
        }
        let zero_point = |b: &mut Lowering, param, index| {
            b.zero_point(param, b.number(b.input(index)), ElementType::I32)
        };
        let zero_points = [zero_point(b, Param::InputZp, 0)?, zero_point(b, Param::WeightZp, 1)?];
        let [input, weights] = [0, 1].map(|index| summable(b, b.input(index), sum));
        Ok(Self { input, weights, zero_points })
    }

    fn is_quantized(&self) -> bool {
        self.zero_points.iter().any(|zero| zero.as_int() != Some(0))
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
        if self.is_quantized() {
            ins.extend(b.ids(&self.zero_points));
        }
        b.named(kinds[usize::from(self.is_quantized())], &ins, start, attrs)
    }
}

/// Whether each factor is followed by the scales of its blocks.
fn has_scales(b: &Lowering) -> bool {
    matches!(b.op().kind(), Conv2dBlockScaled | MatMulTBlockScaled)
}

/// Named ops widen their inputs to the type of the `sum` as signed numbers, in one step.
pub fn summable(b: &mut Lowering, tensor: ValueId, sum: ElementType) -> ValueId {
    let ty = b.number(tensor);
    let widens = signless(ty) == ty && ty != ElementType::I1 && ty.bits() < sum.bits();
    if widens { tensor } else { b.converted(tensor, sum) }
}

fn window_attrs(window: &Window) -> Attrs {
    window.attrs(|count| Type::static_tensor(&[count], ElementType::I64))
}

/// How loops of these sizes read the bias, which has one element or one for each channel.
fn bias(b: &mut Lowering, sizes: &[Val]) -> Result<Access> {
    let bias = b.input(if has_scales(b) { 4 } else { 2 });
    Ok(match b.dims(bias)[..] {
        [Some(1)] => (bias, AffineMap::new(sizes.len(), [AffineExpr::Constant(0)])),
        [None] => {
            let stretched = b.stretched_to(bias, 0, sizes[sizes.len() - 1])?;
            b.broadcasting(stretched, sizes)?
        }
        _ => b.broadcasting(bias, sizes)?,
    })
}

/// An accumulator that starts from the bias.
fn biased(b: &mut Lowering, sizes: &[Val]) -> Result<ValueId> {
    let ins = vec![bias(b, sizes)?];
    Ok(b.generate(sizes, &b.accumulator().into(), ins, |_, x| x[0].into()))
}

/// The sums in the result's element type.
fn narrowed(b: &mut Lowering, sums: ValueId) -> Result<ValueId> {
    let ty = b.ty(sums).with_element(b.element());
    if ty == b.ty(sums) { Ok(sums) } else { b.tosa(NewOp::cast(sums, &ty)) }
}

/// The sizes of a convolution's result, but for its channels.
fn batch_and_extent(b: &mut Lowering, window: &Window, input: ValueId) -> Result<Vec<Val>> {
    let dims = 0..window.kernel.len();
    let extent: Vec<_> =
        dims.map(|dim| window.result_size(b, input, dim)).collect::<Result<_>>()?;
    b.require_equal("batch size", &b.dims(input)[..1], &b.declared())?;
    let batch = known(b.declared()[0]).unwrap_or_else(|| b.dim(input, 0));
    Ok([batch].into_iter().chain(extent).collect())
}

pub fn conv(b: &mut Lowering) -> Lowered {
    let factors = Factors::of(b, b.accumulator())?;
    let rank = if b.op().kind() == Conv3d { 3 } else { 2 };
    let window = Window::of_convolution(b, factors.weights, 1, rank)?;
    convolve(b, factors, &window)
}

/// The weights have their filters first.
fn convolve(b: &mut Lowering, mut factors: Factors, window: &Window) -> Lowered {
    let mut sizes = batch_and_extent(b, window, factors.input)?;
    let rank = sizes.len() + 1;
    let declared = b.declared()[rank - 1];
    b.require_equal("number of filters", &b.dims(factors.weights)[..1], &[declared])?;
    sizes.push(known(declared).unwrap_or_else(|| b.size(factors.weights, 0)));

    factors.input = window.pad(b, factors.input, factors.zero_points[0]);
    let lacks_op = factors.is_quantized() && !b.has(LinalgConv2dFhwcQ);
    let kinds = match rank {
        5 => [LinalgConv3d, LinalgConv3dQ],
        _ if b.choices.prefers_hwcf || lacks_op => [LinalgConv2dHwcf, LinalgConv2dHwcfQ],
        _ => [LinalgConv2dFhwc, LinalgConv2dFhwcQ],
    };
    if kinds[0] != LinalgConv2dFhwc {
        factors.weights = b.transpose(factors.weights, &(1..rank).chain([0]).collect::<Vec<_>>());
    }
    let start = biased(b, &sizes)?;
    let sums = factors.accumulate(b, kinds, start, window_attrs(window));
    Ok(vec![narrowed(b, sums)?])
}

pub fn depthwise_conv(b: &mut Lowering) -> Lowered {
    let mut factors = Factors::of(b, b.accumulator())?;
    let window = Window::of_convolution(b, factors.weights, 0, 2)?;
    let outer = batch_and_extent(b, &window, factors.input)?;
    b.require_equal(
        "number of filters",
        &[product(&b.dims(factors.weights)[2..])],
        &b.declared()[3..],
    )?;
    let [channels, multiplier] = [2, 3].map(|axis| b.size(factors.weights, axis));
    let sizes = [&outer[..], &[b.emit(channels * multiplier)]].concat();

    factors.input = window.pad(b, factors.input, factors.zero_points[0]);
    let start = b.filled(&[&outer[..], &[channels, multiplier]].concat(), b.accumulator(), 0);
    let out = b.empty(&sizes, b.element());
    let kinds = [LinalgDepthwise, LinalgDepthwiseQ];
    let sums = factors.accumulate(b, kinds, start, window_attrs(&window));
    let sums = narrowed(b, sums)?;
    let sums = b.collapse_as_written(sums, &[1, 1, 1, 2]);
    let ins = vec![bias(b, &sizes)?, (sums, identity(4))];
    Ok(vec![b.overwrite(out, ins, |_, x| x[0].to(x[1].ty()) + x[1])])
}

/// A convolution with mirrored weights, of the input spread out by the stride.
pub fn transpose_conv(b: &mut Lowering) -> Lowered {
    let mut factors = Factors::of(b, b.accumulator())?;
    let stride = b.list(Param::Stride, 2, 1)?;
    let pad = b.list(Param::OutPad, 4, i64::MIN)?;
    let input = factors.input;
    let [_, kernel @ .., _] = b.shape::<4>(factors.weights)?;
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
    factors.weights =
        [1, 2].into_iter().fold(factors.weights, |weights, axis| b.reverse(weights, axis));
    convolve(b, factors, &Window::dense(&kernel))
}

pub fn fully_connected(b: &mut Lowering) -> Lowered {
    let mut factors = Factors::of(b, b.accumulator())?;
    b.ranked::<2>(factors.input)?;
    b.ranked::<2>(factors.weights)?;
    let sizes = b.result_sizes(&[(factors.input, 0), (factors.weights, 0)])?;
    factors.weights = b.transpose(factors.weights, &[1, 0]);
    let start = biased(b, &sizes)?;
    let sums = factors.accumulate(b, [LinalgMatmul, LinalgMatmulQ], start, Attrs::default());
    Ok(vec![narrowed(b, sums)?])
}

pub fn matmul(b: &mut Lowering) -> Lowered {
    // `mlir-opt` sums narrow floats in their own type.
    let sum = if b.choices.emulates { signless(b.result_number()) } else { b.accumulator() };
    let mut factors = Factors::of(b, sum)?;
    let batches = [b.ranked::<3>(factors.input)?[0], b.ranked::<3>(factors.weights)?[0]];
    if b.op().kind() != MatMul {
        factors.weights = b.transpose(factors.weights, &[0, 2, 1]);
    }
    if shape::broadcasts_batches(b.op()) || has_scales(b) {
        let [ours, theirs] = [factors.input, factors.weights].map(|tensor| b.size(tensor, 0));
        let all = match batches {
            [Some(1), _] | [None, Some(0 | 2..)] => theirs,
            [None, None] => b.emit(ours.equals(1).select(theirs, ours)),
            _ => ours,
        };
        factors.input = with_batch(b, factors.input, ours, all)?;
        factors.weights = with_batch(b, factors.weights, theirs, all)?;
    } else {
        b.require_equal("batch size", &batches[..1], &batches[1..])?;
    }
    let sizes = b.result_sizes(&[(factors.input, 0), (factors.input, 1), (factors.weights, 2)])?;
    let zero = b.int(sum, 0);
    let start = b.filled(&sizes, sum, zero);
    let kinds = [LinalgBatchMatmul, LinalgBatchMatmulQ];
    let sums = factors.accumulate(b, kinds, start, Attrs::default());
    Ok(vec![narrowed(b, sums)?])
}

/// `all` matrices, of a tensor whose `own` number of them is that or 1.
fn with_batch(b: &mut Lowering, tensor: ValueId, own: Val, all: Val) -> Result<ValueId> {
    if own == all {
        return Ok(tensor);
    }
    if own.dim().is_none() {
        return b.stretched_to(tensor, 0, all);
    }
    let [_, rows, columns] = b.shape(tensor)?;
    let sizes = [all, rows, columns];
    let ins = vec![b.broadcasting(tensor, &sizes)?];
    Ok(b.generate(&sizes, b.ty(tensor).element(), ins, |_, x| x[0].into()))
}
