//! Shape rules of the ops that slide a window over an image.

use super::{Inferred, agree, at_least, output_channels, ranked, size};
use crate::dialect::{Op, OpKind, Param};
use crate::ir::Dim;

/// How a window, or the sampling point of a resize, moves along one spatial axis.
#[derive(Clone, Copy)]
pub struct Travel {
    /// From its first position to the last that the input and the padding have room for.
    pub distance: i128,
    pub step: i128,
}

impl Travel {
    /// The result has an element for each.
    pub fn stops(self) -> i128 {
        self.distance.div_euclid(self.step) + 1
    }

    /// How much room is left beyond the last stop. From TOSA 1.0 on there must be none.
    pub fn remainder(self) -> i128 {
        self.distance.rem_euclid(self.step)
    }
}

/// The numbers of a parameter, none of them below `least`. Empty if they are not known.
fn numbers(op: Op, param: Param, least: i64) -> Result<Vec<i128>, String> {
    Ok(at_least(op, param, least)?.into_iter().flatten().map(i128::from).collect())
}

/// What a parameter has for the two ends of an axis.
fn pair(numbers: &[i128], axis: usize) -> Option<[i128; 2]> {
    numbers.as_chunks().0.get(axis).copied()
}

fn spatial_rank(op: Op) -> usize {
    if op.kind() == OpKind::Conv3d { 3 } else { 2 }
}

/// The sizes of an input's spatial axes, which start at `first`.
fn spatial_sizes(op: Op, input: usize, first: usize) -> Vec<Dim> {
    let dims = op.input_dims(input).unwrap_or_default();
    (first..first + spatial_rank(op)).map(|axis| *dims.get(axis)?).collect()
}

/// The size of a convolution's or a pool's window along each spatial axis, without dilation.
pub fn kernel_sizes(op: Op) -> Vec<Dim> {
    match op.kind() {
        OpKind::DepthwiseConv2d => spatial_sizes(op, 1, 0),
        OpKind::Conv2d | OpKind::Conv2dBlockScaled | OpKind::Conv3d | OpKind::TransposeConv2d => {
            spatial_sizes(op, op.weight_index(), 1)
        }
        _ => {
            let sizes = op.sizes(Param::Kernel).unwrap_or_default();
            (0..2).map(|axis| sizes.get(axis).copied()).collect()
        }
    }
}

/// For each spatial axis of a forward convolution, a pool or a resize, if enough is known.
pub fn travels(op: Op) -> Result<Vec<Option<Travel>>, String> {
    if op.kind() == OpKind::Resize { resize_travels(op) } else { window_travels(op) }
}

fn window_travels(op: Op) -> Result<Vec<Option<Travel>>, String> {
    at_least(op, Param::Kernel, 1)?;
    let pads = numbers(op, Param::Pad, 0)?;
    let strides = numbers(op, Param::Stride, 1)?;
    let dilations = numbers(op, Param::Dilation, 1)?;
    let travel = |(axis, (image, kernel)): (usize, (Dim, Dim))| {
        let reach = (kernel? as i128 - 1) * dilations.get(axis).unwrap_or(&1) + 1;
        let [before, after] = pair(&pads, axis)?;
        Some(Travel {
            distance: image? as i128 + before + after - reach,
            step: *strides.get(axis)?,
        })
    };
    Ok(spatial_sizes(op, 0, 1).into_iter().zip(kernel_sizes(op)).enumerate().map(travel).collect())
}

fn resize_travels(op: Op) -> Result<Vec<Option<Travel>>, String> {
    let scale = numbers(op, Param::Scale, 1)?;
    let offset = numbers(op, Param::Offset, i64::MIN)?;
    let border = numbers(op, Param::Border, i64::MIN)?;
    let travel = |(axis, image): (usize, Dim)| {
        let [up, down] = pair(&scale, axis)?;
        let distance = (image? as i128 - 1) * up - offset.get(axis)? + border.get(axis)?;
        Some(Travel { distance, step: down })
    };
    Ok(spatial_sizes(op, 0, 1).into_iter().enumerate().map(travel).collect())
}

/// The spatial sizes that a transposed convolution's input, kernel, strides and padding give.
pub fn spread_sizes(op: Op) -> Result<Vec<Option<i128>>, String> {
    let pads = numbers(op, Param::OutPad, i64::MIN)?;
    let strides = numbers(op, Param::Stride, 1)?;
    let spread = |(axis, (image, kernel)): (usize, (Dim, Dim))| {
        let [before, after] = pair(&pads, axis)?;
        Some((image? as i128 - 1) * strides.get(axis)? + before + after + kernel? as i128)
    };
    Ok(spatial_sizes(op, 0, 1).into_iter().zip(kernel_sizes(op)).enumerate().map(spread).collect())
}

/// The spatial sizes of the result. A remainder is ignored.
fn result_sizes(op: Op) -> Result<Vec<Dim>, String> {
    let mut sizes = match op.kind() {
        OpKind::TransposeConv2d => spread_sizes(op)?,
        _ => travels(op)?.into_iter().map(|travel| travel.map(Travel::stops)).collect(),
    };
    // Up to LLVM 20, a transposed convolution's `out_shape` may dictate them.
    let dictated = op.ints(Param::OutShape).unwrap_or_default();
    for (size, &given) in sizes.iter_mut().zip(dictated.iter().skip(1)) {
        if given > 0 {
            *size = Some(given.into());
        }
    }
    sizes.into_iter().map(|computed| computed.map(size).transpose()).collect()
}

/// For pools and resizes, which keep the channels.
pub fn image(op: Op) -> Inferred {
    let [batch, _, _, channels] = ranked(op, 0)?;
    Ok(Some([&[batch][..], &result_sizes(op)?, &[channels]].concat()))
}

pub fn convolution(op: Op) -> Inferred {
    let operand = |input| match op.kind() {
        OpKind::Conv3d => ranked::<5>(op, input).map(Vec::from),
        _ => ranked::<4>(op, input).map(Vec::from),
    };
    let input = operand(0)?;
    let weight = operand(op.weight_index())?;
    let last = input.len() - 1;
    let outputs = if op.kind() == OpKind::DepthwiseConv2d {
        let channels = agree("the input channels", input[3], weight[2])?;
        let outputs =
            channels.zip(weight[3]).map(|(channels, times)| channels as i128 * times as i128);
        outputs.map(size).transpose()?
    } else {
        agree("the input channels", input[last], weight[last])?;
        weight[0]
    };
    Ok(Some([&input[..1], &result_sizes(op)?, &[output_channels(op, outputs)?]].concat()))
}
