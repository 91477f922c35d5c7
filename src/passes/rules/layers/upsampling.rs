//! Ops that enlarge an image, as a convolution of the small one.
//!
//! The pixels of the large image that have one offset within their small pixel are a phase. Each
//! phase is an ordinary convolution. They are computed as channels, and interleaved after the tail.

use std::ops::Range;

use super::{Convolution, of_channels, picked, replacing, through_tail};
use crate::dialect::OpKind::*;
use crate::dialect::{NewOp, Op, OpKind, Param};
use crate::ir::{Attr, Case};
use crate::passes::analyses::{Geometry, Layer, Scaling, Window, exact_quotient, image_shape};
use crate::rewrite::{Patch, Pattern, Planned, Rule};
use crate::tensor::{ElementType, Tensor};

const MAX_PHASES: usize = 64;
const I8: ElementType = ElementType::I8;

pub const TRANSPOSED_LAYER_IN_PHASES: Pattern =
    Rule::exact("transposed-layer-in-phases").around(&[TransposeConv2d], transposed_in_phases);

fn transposed_in_phases(op: Op) -> Option<Patch> {
    let layer = Layer::of(op)?;
    let result = image_shape(op.result())?;
    let weights = op.input(1).constant()?;
    let [outputs, kernel_y, kernel_x, depth] = weights.shape()[..] else { return None };
    let [stride_y, stride_x] = op.sizes(Param::Stride)?[..] else { return None };
    let [top, _, left, _] = op.ints(Param::OutPad)?[..] else { return None };
    let [top, left] = [usize::try_from(-top).ok()?, usize::try_from(-left).ok()?];
    if !(2..=MAX_PHASES).contains(&(stride_y * stride_x)) {
        return None;
    }
    let image = image_shape(op.input(0))?;
    let down = Phases::new(kernel_y, stride_y, image[1], top..top + result[1])?;
    let across = Phases::new(kernel_x, stride_x, image[2], left..left + result[2])?;

    let mut picks = Vec::new();
    let mut channels = Vec::new();
    for (taps_y, taps_x) in pairs(&down.taps, &across.taps) {
        for output in 0..outputs {
            let old = |(y, x): (&Option<usize>, &Option<usize>)| {
                Some((output * kernel_y + (*y)?) * kernel_x + (*x)?)
            };
            picks.extend(pairs(taps_y, taps_x).map(old));
            channels.push(output);
        }
    }
    let kernel = [down.taps[0].len(), across.taps[0].len()];
    let flat = weights.reshaped(&[outputs * kernel_y * kernel_x, depth]);
    let weights = picked(&flat, 0, &picks, op.scalar(Param::WeightZp)?);
    let template = NewOp { kind: Conv2d, ..NewOp::like(op) };
    let convolution = Convolution {
        template: template
            .without(Param::OutPad)
            .with_input(2, of_channels(&op.input(2).constant()?, &channels)),
        weights: weights.reshaped(&[channels.len(), kernel[0], kernel[1], depth]),
        geometry: Geometry { pad: [down.pad, across.pad], ..Geometry::plain(kernel) },
    };

    let mut patch = replacing(&layer);
    let sums = convolution.build(&mut patch, &op.input(0).into())?;
    let y = through_tail(&mut patch, sums, &layer, Some(&channels))?;
    let y = depth_to_space(&mut patch, &y, [stride_y, stride_x]);
    let y = patch.slice(&y, &Window::whole(&result));
    patch.giving(y)
}

/// One axis of a transposed convolution.
struct Phases {
    /// For each phase, the old tap that each new one stands for.
    taps: Vec<Vec<Option<usize>>>,
    pad: [usize; 2],
}

impl Phases {
    /// `wanted` is the part of the whole result that is left after `out_pad`.
    fn new(kernel: usize, stride: usize, size: usize, wanted: Range<usize>) -> Option<Self> {
        // Small pixel `i` adds tap `t` to large pixel `i * stride + t`. So the first row of the
        // phases reads these small pixels, counted from `before` pixels in front of the image.
        let before = (kernel - 1).saturating_sub(wanted.start) / stride;
        let count = before + wanted.start.div_ceil(stride) + 1;
        let tap = |phase: usize, pixel: usize| {
            let tap = (wanted.start + phase + before * stride).checked_sub(pixel * stride)?;
            (tap < kernel).then_some(tap)
        };
        let taps = |phase| (0..count).map(|pixel| tap(phase, pixel)).collect();
        let after = (wanted.len().div_ceil(stride) + count - 1).saturating_sub(before + size);
        (count <= kernel + 1)
            .then(|| Self { taps: (0..stride).map(taps).collect(), pad: [before, after] })
    }
}

/// For a whole factor. The U55 has no bilinear `resize`.
pub const BILINEAR_IN_PHASES: Pattern =
    Rule::exact("bilinear-in-phases").around(&[Resize], bilinear_in_phases);

fn bilinear_in_phases(op: Op) -> Option<Patch> {
    /// From this depth on, a depthwise convolution for each phase fills the NPU.
    const DEEP: usize = 16;
    let layer = Layer::of(op).filter(|_| op.is_bilinear())?;
    let result = image_shape(op.result())?;
    let depth = result[3];
    let (down, across) = (blends(op, 0)?, blends(op, 1)?);
    let factors = [down.len(), across.len()];
    let image = image_shape(op.input(0))?;
    let covers = (0..2).all(|axis| result[axis + 1] <= factors[axis] * image[axis + 1]);
    if factors[0] * factors[1] > MAX_PHASES || !covers {
        return None;
    }
    let outer_product = |(y, x): (&[i64; 3], &[i64; 3])| pairs(y, x).map(|(y, x)| y * x).collect();
    let kernels: Vec<Vec<i64>> = pairs(&down, &across).map(outer_product).collect();

    let mut patch = replacing(&layer);
    let x = with_repeated_edges(&mut patch, op.input(0).into());
    let mut parts = Vec::new();
    for kernels in kernels.chunks(if depth < DEEP { kernels.len() } else { 1 }) {
        let sums = blending(op, kernels, depth)?.build(&mut patch, &x)?;
        let channels: Vec<_> = (0..kernels.len() * depth).map(|it| it % depth).collect();
        parts.push(through_tail(&mut patch, sums, &layer, Some(&channels))?);
    }
    let y = patch.concat(&parts, 3);
    let y = depth_to_space(&mut patch, &y, factors);
    let y = patch.slice(&y, &Window::whole(&result));
    patch.giving(y)
}

/// For each phase along one axis, the weights of the pixel before, of its own and of that after.
fn blends(resize: Op, axis: usize) -> Option<Vec<[i64; 3]>> {
    let [up, down] = resize.sizes(Param::Scale)?[2 * axis..][..2] else { return None };
    let offset = resize.ints(Param::Offset)?[axis];
    let unit = up as i64;
    let blend = |phase: usize| {
        let position = (phase * down) as i64 + offset;
        (position.abs() <= unit)
            .then(|| [(-position).max(0), unit - position.abs(), position.max(0)])
    };
    (0..exact_quotient(up, down)?).map(blend).collect()
}

/// A convolution that puts each of `depth` channels through each 3x3 kernel.
fn blending(resize: Op, kernels: &[Vec<i64>], depth: usize) -> Option<Convolution> {
    let (kind, shape, mut weights): (OpKind, _, Vec<i64>) = if let [kernel] = kernels {
        let weights = kernel.iter().flat_map(|&weight| vec![weight; depth]);
        (DepthwiseConv2d, [3, 3, depth, 1], weights.collect())
    } else {
        let mut weights = vec![0; kernels.len() * depth * 9 * depth];
        for (output, filter) in weights.chunks_mut(9 * depth).enumerate() {
            for (tap, &weight) in kernels[output / depth].iter().enumerate() {
                filter[tap * depth + output % depth] = weight;
            }
        }
        (Conv2d, [kernels.len() * depth, 3, 3, depth], weights)
    };
    // No weight is negative, so a zero point makes room for those up to 255.
    let zero_point = match weights.iter().max()? {
        ..=127 => 0,
        128..=255 => -128,
        _ => return None,
    };
    weights.iter_mut().for_each(|weight| *weight += zero_point);
    let weights = Tensor::from_ints(I8, &weights).reshaped(&shape);
    let mut convolution =
        Convolution::without_bias(kind, weights, Geometry::plain([3, 3]), resize)?;
    convolution.template = convolution.template.with(Param::WeightZp, Attr::int(I8, zero_point));
    Some(convolution)
}

fn with_repeated_edges(patch: &mut Patch, mut image: Planned) -> Planned {
    for axis in [1, 2] {
        let size = image.shape()[axis];
        let first = patch.slice_along(&image, axis, 0..1);
        let last = patch.slice_along(&image, axis, size - 1..size);
        image = patch.concat(&[first, image, last], axis);
    }
    image
}

/// Spreads the channels, which are in the order row, column and channel, over blocks of pixels.
fn depth_to_space(patch: &mut Patch, image: &Planned, [down, across]: [usize; 2]) -> Planned {
    let [batch, height, width, depth] = image.shape()[..] else { unreachable!("it is an image") };
    let x = patch.reshape(image, &[batch * height, width, down, depth / down]);
    let x = if down > 1 && width > 1 { patch.transpose(&x, &[0, 2, 1, 3]) } else { x };
    patch.reshape(&x, &[batch, height * down, width * across, depth / down / across])
}

fn pairs<'a, T>(a: &'a [T], b: &'a [T]) -> impl Iterator<Item = (&'a T, &'a T)> {
    a.iter().flat_map(move |a| b.iter().map(move |b| (a, b)))
}

/// Between copies of one pixel there is nothing to blend. What the scale and the `rescale` do to
/// that pixel is a table, if anything.
pub const BILINEAR_OF_ONE_PIXEL: Pattern =
    Rule::exact("bilinear-of-one-pixel").around(&[Resize], bilinear_of_one_pixel);

fn bilinear_of_one_pixel(op: Op) -> Option<Patch> {
    let [_, 1, 1, _] = image_shape(op.input(0))? else { return None };
    let rescale = Layer::of(op).filter(|_| op.is_bilinear())?.tail[0];
    let scaling = Scaling::of(rescale)?;
    let [up_y, _, up_x, _] = op.ints(Param::Scale)?[..] else { return None };
    if op.input(0).ty().number() != Some(I8) || rescale.ty().number() != Some(I8) {
        return None;
    }
    let mut patch = Patch::new(rescale);
    patch.subject = op.id;
    let pixel = patch.table(&op.input(0).into(), |value| scaling.apply(value * up_y * up_x, I8))?;
    let nearest = NewOp::like(op).with(Param::Mode, Attr::from(Case::NearestNeighbor));
    let image = patch.insert(nearest.with_input(0, pixel).with_result(rescale.ty()));
    patch.giving(image)
}
