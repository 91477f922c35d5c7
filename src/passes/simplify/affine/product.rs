//! A matrix product or a convolution, as a linear map from input channels to output channels.

use std::ops::Range;

use super::accuracy::format_of;
use super::numbers::Numbers;
use crate::dialect::{Op, OpKind, Param};
use crate::tensor::{Shape, Tensor};

/// The channels are the last axis of its first input and of its result. Its weight is the second input.
pub struct Product<'m> {
    op: Op<'m>,
    weight_shape: Shape,
    /// The axes of the weight that count the channels.
    input_axis: usize,
    output_axes: Range<usize>,
}

impl<'m> Product<'m> {
    pub fn of(op: Op<'m>) -> Option<Self> {
        use OpKind::*;
        let axes = |rank: usize| match op.kind() {
            MatMul => (rank - 2, rank - 1..rank),
            MatMulT => (rank - 1, rank - 2..rank - 1),
            DepthwiseConv2d => (rank - 2, rank - 2..rank),
            _ => (rank - 1, 0..1),
        };
        if !is_linear(op) {
            return None;
        }
        let weight_shape =
            op.input(1).ty().static_shape().filter(|it| it.len() >= 2 && !it.contains(&0))?;
        let (input_axis, output_axes) = axes(weight_shape.len());
        Some(Self { op, weight_shape, input_axis, output_axes })
    }

    pub fn has_bias(&self) -> bool {
        !is_matrix_product(self.op)
    }

    /// The factors for the weight that scale the input channels by `factors`.
    pub fn scaling_inputs(&self, factors: &Numbers) -> Option<Numbers> {
        self.on_weight_axes(factors, self.input_axis..self.input_axis + 1)
    }

    /// The factors for the weight that scale the output channels by `factors`.
    pub fn scaling_outputs(&self, factors: &Numbers) -> Option<Numbers> {
        self.on_weight_axes(factors, self.output_axes.clone())
    }

    fn on_weight_axes(&self, factors: &Numbers, axes: Range<usize>) -> Option<Numbers> {
        let count = factors.per_channel()?.len();
        let mut shape = vec![1; self.weight_shape.len()];
        if count > 1 {
            shape[axes.clone()].copy_from_slice(&self.weight_shape[axes]);
        }
        (shape.iter().product::<usize>() == count)
            .then(|| Numbers::new(factors.tensor().reshaped(&shape)))
    }

    /// What `offsets` on the input channels add to each output channel. `None` if that is not the
    /// same everywhere, as at the edge of a padded image or with several weight matrices.
    pub fn offsets_of_outputs(&self, offsets: &Numbers, weight: &Tensor) -> Option<Vec<f64>> {
        let shape = &self.weight_shape;
        let is_even = match self.op.kind() {
            OpKind::MatMul | OpKind::MatMulT => {
                shape[..shape.len() - 2].iter().all(|&size| size == 1)
            }
            OpKind::TransposeConv2d => false,
            _ => self.op.ints(Param::Pad).unwrap_or_default().iter().all(|&size| size == 0),
        };
        let offsets = offsets
            .per_channel()
            .filter(|it| is_even && [1, shape[self.input_axis]].contains(&it.len()))?;
        // A huge splat would have to be spelled out.
        if weight.as_splat().is_some() && weight.len() > 1 << 16 {
            return None;
        }

        let stride_after = |axis: usize| -> usize { shape[axis..].iter().product() };
        let input_stride = stride_after(self.input_axis + 1);
        let output_stride = stride_after(self.output_axes.end);
        let mut sums = vec![0.0; shape[self.output_axes.clone()].iter().product()];
        let mut row = vec![0.0; shape[shape.len() - 1]];
        let mut scratch = Vec::new();
        // Along a row of the weight, each kind of channel either stays or moves on by one.
        let input_step = usize::from(self.input_axis + 1 == shape.len() && offsets.len() > 1);
        let output_step = usize::from(self.output_axes.end == shape.len());
        for start in (0..weight.len()).step_by(row.len()) {
            weight.load(start, &mut row, &mut scratch);
            let input = start / input_stride % offsets.len();
            let output = start / output_stride % sums.len();
            for (index, element) in row.iter().enumerate() {
                sums[output + index * output_step] += offsets[input + index * input_step] * element;
            }
        }
        Some(sums)
    }
}

pub fn is_matrix_product(op: Op) -> bool {
    matches!(op.kind(), OpKind::MatMul | OpKind::MatMulT)
}

/// Whether it is a product of floats without zero points.
pub fn is_linear(op: Op) -> bool {
    let is_zero = |param| op.scalar(param).is_some_and(|number| number.to_float() == 0.0);
    op.is_product()
        && op.inputs().chain(op.results()).all(|value| format_of(value).is_some())
        && is_zero(Param::InputZp)
        && is_zero(Param::WeightZp)
}
