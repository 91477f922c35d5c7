//! Shape rules of the ops that slide a window over an image.

use super::{Inferred, agree, at_least, output_channels, ranked, size};
use crate::dialect::{Op, OpKind, Param};
use crate::ir::Dim;

/// A parameter with a number or two per spatial dimension, none of them below `least`.
fn bounded(op: Op, param: Param, least: i64) -> Result<Option<Vec<i128>>, String> {
    Ok(at_least(op, param, least)?.map(|values| values.into_iter().map(i128::from).collect()))
}

/// How many times a window fits along each spatial dimension. A remainder is ignored.
fn positions(op: Op, image: &[Dim], kernel: &[Dim]) -> Result<Vec<Dim>, String> {
    let (pads, strides) = (bounded(op, Param::Pad, 0)?, bounded(op, Param::Stride, 1)?);
    let dilations = bounded(op, Param::Dilation, 1)?.unwrap_or(vec![1; image.len()]);
    let one = |axis: usize| {
        let reach = (kernel[axis]? as i128 - 1) * dilations.get(axis)? + 1;
        let padded =
            image[axis]? as i128 + pads.as_ref()?.chunks(2).nth(axis)?.iter().sum::<i128>();
        Some(size((padded - reach).div_euclid(*strides.as_ref()?.get(axis)?) + 1))
    };
    (0..image.len()).map(|axis| one(axis).transpose()).collect()
}

pub fn pool(op: Op) -> Inferred {
    let [batch, height, width, channels] = ranked(op, 0)?;
    let kernel = bounded(op, Param::Kernel, 1)?.unwrap_or_default();
    let kernel = [0, 1].map(|axis| kernel.get(axis).map(|&size| size as usize));
    Ok(Some([&[batch][..], &positions(op, &[height, width], &kernel)?, &[channels]].concat()))
}

pub fn convolution(op: Op) -> Inferred {
    let (input, weight) = match op.kind() {
        OpKind::Conv3d => (ranked::<5>(op, 0)?.to_vec(), ranked::<5>(op, 1)?.to_vec()),
        _ => (ranked::<4>(op, 0)?.to_vec(), ranked::<4>(op, 1)?.to_vec()),
    };
    let last = input.len() - 1;
    let (kernel, outputs) = if op.kind() == OpKind::DepthwiseConv2d {
        let channels = agree("the input channels", input[3], weight[2])?;
        let outputs =
            channels.zip(weight[3]).map(|(channels, times)| size(channels as i128 * times as i128));
        (&weight[..2], outputs.transpose()?)
    } else {
        agree("the input channels", input[last], weight[last])?;
        (&weight[1..last], weight[0])
    };
    let spatial = match op.kind() {
        OpKind::TransposeConv2d => spread(op, &input[1..last], kernel)?,
        _ => positions(op, &input[1..last], kernel)?,
    };
    Ok(Some([&input[..1], &spatial, &[output_channels(op, outputs)?]].concat()))
}

/// The spatial sizes of a transposed convolution. Up to LLVM 20, `out_shape` may dictate them.
fn spread(op: Op, image: &[Dim], kernel: &[Dim]) -> Result<Vec<Dim>, String> {
    let (pads, strides) = (bounded(op, Param::OutPad, i64::MIN)?, bounded(op, Param::Stride, 1)?);
    let dictated = op.ints(Param::OutShape).unwrap_or_default();
    let one = |axis: usize| match dictated.get(axis + 1) {
        Some(&given) if given > 0 => Some(size(given.into())),
        _ => {
            let padding: i128 = pads.as_ref()?.chunks(2).nth(axis)?.iter().sum();
            Some(size(
                (image[axis]? as i128 - 1) * strides.as_ref()?.get(axis)?
                    + padding
                    + kernel[axis]? as i128,
            ))
        }
    };
    (0..image.len()).map(|axis| one(axis).transpose()).collect()
}

pub fn resize(op: Op) -> Inferred {
    let [batch, height, width, channels] = ranked(op, 0)?;
    let scale = bounded(op, Param::Scale, 1)?;
    let (offset, border) =
        (bounded(op, Param::Offset, i64::MIN)?, bounded(op, Param::Border, i64::MIN)?);
    let one = |axis: usize, input: Dim| {
        let &[up, down] = scale.as_ref()?.chunks(2).nth(axis)? else { return None };
        let span =
            (input? as i128 - 1) * up - offset.as_ref()?.get(axis)? + border.as_ref()?.get(axis)?;
        Some(size(span.div_euclid(down) + 1))
    };
    Ok(Some(vec![batch, one(0, height).transpose()?, one(1, width).transpose()?, channels]))
}
