//! Sums over an image's height or width, as the mean of a global pool has them.

use super::Convolution;
use crate::dialect::OpKind::*;
use crate::dialect::{Op, Param};
use crate::ir::Attr;
use crate::passes::analyses::{Geometry, Scaling, movable_shape};
use crate::rewrite::{Patch, Pattern, Rule};
use crate::tensor::{ElementType, Scalar, Tensor};

/// An Ethos-U sums only along the last axis, and transposes for any other.
pub const SUM_AS_DEPTHWISE: Pattern =
    Rule::exact("sum-as-depthwise").around(&[ReduceSum], as_depthwise);

fn as_depthwise(op: Op) -> Option<Patch> {
    // A second sum takes this one with it.
    if op.result().users().any(|user| user.kind() == ReduceSum) {
        return None;
    }
    let inner = op.input(0).producer(ReduceSum);
    let (x, widening) = Scaling::widening_to(inner.unwrap_or(op).input(0))?;
    let is_plain = widening.is_unit()
        && x.ty().number() == Some(ElementType::I8)
        && op.ty().number() == Some(ElementType::I32);
    let image: [usize; 4] = movable_shape(&x.ty().raised_to(4))?[..].try_into().ok()?;
    let sums: [usize; 4] = movable_shape(&op.ty().raised_to(4))?[..].try_into().ok()?;
    if !is_plain || image[0] != sums[0] || image[3] != sums[3] {
        return None;
    }
    let kernel = [image[1] / sums[1], image[2] / sums[2]];
    let ones =
        Tensor::splat(Scalar::from_int(ElementType::I8, 1), &[kernel[0], kernel[1], image[3], 1]);
    let mut convolution =
        Convolution::without_bias(DepthwiseConv2d, ones, Geometry::plain(kernel), op)?;
    convolution.template =
        convolution.template.with(Param::InputZp, Attr::int(ElementType::I32, widening.input_zp));

    let mut patch = Patch::new(op);
    let x = patch.reshape(&x.into(), &image);
    let sums = convolution.build(&mut patch, &x)?;
    let sums = patch.reshape(&sums, &op.ty().static_shape()?);
    patch.giving(sums)
}
