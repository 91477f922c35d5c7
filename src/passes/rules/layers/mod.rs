//! Convolutions in other forms that give the same sums. Most keep the `rescale` and the activation
//! next to the convolution, since an NPU runs the three as one [layer](Layer).

pub mod channels;
pub mod dilations;
pub mod strides;
pub mod sums;
pub mod taps;
pub mod upsampling;

use crate::dialect::{Expr, NewOp, Op, OpKind, Param};
use crate::ir::Attr;
use crate::passes::analyses::{Geometry, Layer};
use crate::rewrite::{Patch, Planned};
use crate::tensor::{Scalar, Tensor};

/// A `conv2d` or a `depthwise_conv2d` that is yet to be built.
#[derive(Clone)]
struct Convolution {
    /// For its kind, its bias, its zero points and its accumulator.
    template: NewOp,
    weights: Tensor,
    geometry: Geometry,
}

impl Convolution {
    /// `None` unless its weights are constant.
    fn like(op: Op) -> Option<Self> {
        let weights = op.input(1).constant().filter(|_| op.input(1).ty().quantized().is_none())?;
        Some(Self { template: NewOp::like(op), weights, geometry: Geometry::of(op)? })
    }

    /// One that adds no bias to its sums, which are the elements of `like`.
    fn without_bias(kind: OpKind, weights: Tensor, geometry: Geometry, like: Op) -> Option<Self> {
        let sums = like.ty().number()?;
        let zero = Expr::constant(Tensor::from_ints(sums, &[0]), like.ty());
        let template = NewOp::new(kind, [zero.clone(), zero.clone(), zero], like.ty());
        let template = template.with(Param::AccType, Attr::Type(sums.into()));
        Some(Self { template, weights, geometry })
    }

    fn is_depthwise(&self) -> bool {
        self.template.kind == OpKind::DepthwiseConv2d
    }

    /// The axis of the weights along which the taps of an image's height (0) or width (1) lie.
    fn tap_axis(&self, axis: usize) -> usize {
        axis + usize::from(!self.is_depthwise())
    }

    /// Gives it these of its taps along one axis, and `zero` for each `None`.
    fn pick_taps(&mut self, axis: usize, taps: &[Option<usize>], zero: Scalar) {
        self.weights = picked(&self.weights, self.tap_axis(axis), taps, zero);
        self.geometry.kernel[axis] = taps.len();
    }

    fn build(&self, patch: &mut Patch, input: &Planned) -> Option<Planned> {
        let [batch, height, width, _] = input.shape()[..] else { return None };
        let sizes = self.weights.shape();
        let channels = if self.is_depthwise() { sizes[2] * sizes[3] } else { sizes[0] };
        let steps = |axis, size| self.geometry.steps(axis, size);
        let ty = self.template.results[0].with_shape(&[
            batch,
            steps(0, height)?,
            steps(1, width)?,
            channels,
        ]);
        let weights = Expr::constant(self.weights.clone(), &self.weights.element_type().into());
        let new = self.template.clone().with_input(0, input).with_input(1, weights);
        Some(patch.insert(self.geometry.applied_to(new).with_result(&ty)))
    }
}

/// A patch that replaces a whole layer, and is told of as a change of its head.
fn replacing(layer: &Layer) -> Patch {
    let mut patch = Patch::new(layer.last());
    patch.subject = layer.head.id;
    patch
}

/// Puts `sums` through the tail of `layer`. They have these of its `channels`, or else all.
fn through_tail(
    patch: &mut Patch,
    sums: Planned,
    layer: &Layer,
    channels: Option<&[usize]>,
) -> Option<Planned> {
    let (&rescale, activations) = layer.tail.split_first()?;
    let ty = rescale.ty().with_shape(&sums.shape());
    let mut new = NewOp::like(rescale).with_input(0, sums).with_result(&ty);
    if let Some(channels) = channels.filter(|_| rescale.flag(Param::PerChannel)) {
        for param in [Param::Multiplier, Param::Shift] {
            new = new.with(param, of_channels(&rescale.tensor(param)?, channels));
        }
    }
    let rescaled = patch.insert(new);
    Some(activations.iter().fold(rescaled, |x, &op| patch.again(op, &x)))
}

/// A constant with these entries of `list`, which has one for each channel, or one for all.
fn of_channels(list: &Tensor, channels: &[usize]) -> Expr {
    let entries: Vec<_> = list.scalars().collect();
    let picked = channels.iter().map(|&channel| entries[channel.min(entries.len() - 1)]);
    let element = list.element_type();
    Expr::constant(Tensor::from_scalars(element, &[channels.len()], picked), &element.into())
}

/// The slices of `tensor` at these positions of one axis, and slices of `fill` for each `None`.
fn picked(tensor: &Tensor, axis: usize, picks: &[Option<usize>], fill: Scalar) -> Tensor {
    let mut shape = tensor.shape().to_vec();
    let count = shape[axis + 1..].iter().product();
    let filler = Tensor::splat(fill.saturate_to(tensor.element_type()), &[count]).to_bytes();
    let old = tensor.to_bytes();
    let mut new = Vec::new();
    for block in old.chunks(shape[axis] * filler.len()) {
        for pick in picks {
            new.extend(pick.map_or(&filler[..], |at| &block[at * filler.len()..][..filler.len()]));
        }
    }
    shape[axis] = picks.len();
    Tensor::new(tensor.element_type(), &shape, new)
}
