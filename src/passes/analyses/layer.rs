//! A quantized convolution, as an NPU runs it: with its `rescale` and its activation.

use super::movable_shape;
use super::quantized_patterns::narrowing_rescale_of;
use crate::dialect::{NewOp, Op, OpKind, Param, Value, shape};

/// An op on integer images, and the ops that only its result goes through.
pub struct Layer<'m> {
    pub head: Op<'m>,
    /// The narrowing `rescale`, and then any clamps and tables.
    pub tail: Vec<Op<'m>>,
}

/// How a window slides over an image. Each list has the height first.
#[derive(Clone, Copy, PartialEq)]
pub struct Geometry {
    pub kernel: [usize; 2],
    pub stride: [usize; 2],
    pub dilation: [usize; 2],
    /// Before and after.
    pub pad: [[usize; 2]; 2],
}

impl<'m> Layer<'m> {
    pub fn of(head: Op<'m>) -> Option<Self> {
        image_shape(head.result())?;
        let is_beside = |op: &Op| op.result().block() == head.result().block();
        let mut tail = vec![narrowing_rescale_of(head.result()).filter(is_beside)?];
        while let Some(next) = tail.last().and_then(|&last| activation_of(last)).filter(is_beside) {
            tail.push(next);
        }
        Some(Self { head, tail })
    }

    pub fn last(&self) -> Op<'m> {
        self.tail[self.tail.len() - 1]
    }
}

fn activation_of(op: Op<'_>) -> Option<Op<'_>> {
    let user = op.result().sole_user()?;
    let is_activation = matches!(user.kind(), OpKind::Clamp | OpKind::Table);
    (is_activation && user.ty() == op.ty() && user.input(0) == op.result()).then_some(user)
}

/// Batch, height, width and channels.
pub fn image_shape(value: Value) -> Option<[usize; 4]> {
    movable_shape(value.ty())?[..].try_into().ok()
}

impl Geometry {
    /// A window that takes every step, and has neither gaps nor padding.
    pub fn plain(kernel: [usize; 2]) -> Self {
        Self { kernel, stride: [1, 1], dilation: [1, 1], pad: [[0, 0]; 2] }
    }

    /// Of a two-dimensional convolution or pool.
    pub fn of(op: Op) -> Option<Self> {
        let kernel = match op.sizes(Param::Kernel) {
            Some(sizes) => sizes,
            None => shape::kernel_sizes(op).into_iter().collect::<Option<_>>()?,
        };
        let pad = op.sizes(Param::Pad)?;
        Some(Self {
            kernel: kernel.try_into().ok()?,
            stride: op.sizes(Param::Stride)?.try_into().ok()?,
            dilation: op.sizes(Param::Dilation).map_or(Some([1, 1]), |it| it.try_into().ok())?,
            pad: pad.as_chunks().0.try_into().ok()?,
        })
    }

    /// How far apart the first and the last tap are.
    pub fn reach(&self, axis: usize) -> usize {
        (self.kernel[axis] - 1) * self.dilation[axis]
    }

    /// The result's size along `axis`, for an input of this size.
    pub fn steps(&self, axis: usize, size: usize) -> Option<usize> {
        let [before, after] = self.pad[axis];
        Some((size + before + after).checked_sub(self.reach(axis) + 1)? / self.stride[axis] + 1)
    }

    /// Gives a convolution or a pool this geometry. A convolution's weights must agree with it.
    pub fn applied_to(&self, new: NewOp) -> NewOp {
        let (param, sizes) = match new.kind {
            OpKind::AvgPool2d | OpKind::MaxPool2d => (Param::Kernel, self.kernel),
            _ => (Param::Dilation, self.dilation),
        };
        new.with(param, sizes.to_vec())
            .with(Param::Stride, self.stride.to_vec())
            .with(Param::Pad, self.pad.concat())
    }
}
