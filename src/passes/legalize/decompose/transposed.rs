//! A transposed convolution as an ordinary one with a mirrored kernel.

use super::Convolution;
use super::steps::{add_bias, pad, reshape};
use crate::dialect::{NewOp, Op, OpKind, PadFill, Param, shape, sizes};
use crate::ir::Dim;
use crate::passes::rules::expansions::integer_patch;
use crate::rewrite::{Patch, Pattern, Planned, Rule};
use crate::tensor::{Scalar, Tensor, element_count};

/// Puts the zero point between the input's pixels, which leaves a stride of 1. That takes more
/// multiplications than [`strided`], but moves no sums, as an NPU may be unable to.
pub const SPREAD_TRANSPOSE_CONV2D: Pattern =
    Rule::exact("spread-transpose-conv2d").around(&[OpKind::TransposeConv2d], on_spread_input);

fn on_spread_input(op: Op) -> Option<Patch> {
    let mut patch = integer_patch(op)?;
    let mut conv = Convolution::of(op)?;
    for (axis, stride) in [1, 2].into_iter().zip(conv.stride) {
        conv.input = patch.spread(&conv.input, axis, stride, conv.input_zp?)?;
        conv.input_dims[axis] = conv.input.ty.size(axis);
    }
    let plain = as_conv2d(&mut patch, op, Convolution { stride: [1, 1], ..conv })?;
    let result = patch.insert(plain);
    patch.giving(result)
}

pub fn as_conv2d(patch: &mut Patch, op: Op, conv: Convolution) -> Option<NewOp> {
    let out_pad = op.ints(Param::OutPad)?.try_into().ok()?;
    let mut plain = NewOp::new(OpKind::Conv2d, op.inputs(), op.ty())
        .with(Param::Stride, vec![1usize; 2])
        .with(Param::Dilation, vec![1usize; 2]);
    for param in [Param::InputZp, Param::WeightZp, Param::AccType, Param::LocalBound] {
        plain = plain.with_that_of(op, param);
    }
    let steps = if conv.stride == [1, 1] { unstrided } else { strided };
    steps(patch, conv, out_pad, plain)
}

/// The input is padded until the kernel can overlap it by a single pixel.
fn unstrided(
    patch: &mut Patch,
    conv: Convolution,
    out_pad: [i64; 4],
    plain: NewOp,
) -> Option<NewOp> {
    let mut padding = Vec::new();
    for axis in 1..3 {
        let reach = conv.weight_shape[axis] as i128 - 1;
        let before = i128::from(out_pad[2 * axis - 2]);
        // The result's size overrules the padding at the far end.
        let after = match (conv.input_dims[axis], conv.result_dims[axis]) {
            (Some(input), Some(result)) => result as i128 - input as i128 - reach - before,
            (None, Some(_)) => return None,
            (_, None) => out_pad[2 * axis - 1].into(),
        };
        for extra in [before, after] {
            padding.push(i64::try_from(reach + extra).ok().filter(|&size| size >= 0)?);
        }
    }
    let weight = mirror(patch, conv.weight);
    Some(plain.with_input(0, conv.input).with_input(1, weight).with(Param::Pad, padding))
}

/// Result pixels at the same offset within a stride see the same taps of the kernel. So each offset
/// is a small convolution: they run as channels of one, and are then interleaved.
fn strided(
    patch: &mut Patch,
    conv: Convolution,
    [top, _, left, _]: [i64; 4],
    plain: NewOp,
) -> Option<NewOp> {
    let [outputs, kernel_y, kernel_x, channels] = conv.weight_shape;
    let [batch, height, width, _] = conv.input_dims;
    let [stride_y, stride_x] = conv.stride;
    let taps_y = kernel_y.div_ceil(stride_y);
    let taps_x = kernel_x.div_ceil(stride_x);
    let rows = height? + taps_y - 1;
    let columns = width? + taps_x - 1;
    // This bounds every product below.
    element_count(&[batch.unwrap_or(1), rows, columns, stride_y, stride_x, outputs, channels])?;
    let phases = stride_y * stride_x * outputs;
    let batched = |sizes: &[usize]| -> Vec<Dim> {
        [batch].into_iter().chain(sizes.iter().copied().map(Some)).collect()
    };

    let padding = [0, 0, 0, taps_y * stride_y - kernel_y, 0, taps_x * stride_x - kernel_x, 0, 0];
    let weight = pad(patch, conv.weight, &padding, PadFill::ZeroPoint(conv.weight_zp?))?;
    let split = [outputs, taps_y, stride_y, taps_x, stride_x, channels].map(Some);
    let merged = [phases, taps_y, taps_x, channels].map(Some);
    let weight = shuffle(patch, weight, &split, [2, 4, 0, 1, 3, 5], &merged)?;
    let weight = mirror(patch, weight);

    let padding = [0, 0, taps_y - 1, taps_y - 1, taps_x - 1, taps_x - 1, 0, 0];
    let input = pad(patch, conv.input, &padding, PadFill::ZeroPoint(conv.input_zp?))?;
    let ty = plain.results[0].clone();
    let zero = Scalar::from_int(ty.number()?, 0);
    let no_bias = patch.constant(Tensor::splat(zero, &[phases]), &ty.with_shape(&[phases]));
    let plain = plain.with_input(0, input).with_input(1, weight).with_input(2, no_bias);
    let plain = plain.with_result(&ty.with_dims(Some(batched(&[rows, columns, phases]))));
    let image = patch.insert(plain.with(Param::Pad, vec![0usize; 4]));

    let full_y = rows * stride_y;
    let full_x = columns * stride_x;
    let split = batched(&[rows, columns, stride_y, stride_x, outputs]);
    let merged = batched(&[full_y, full_x, outputs]);
    let mut image = shuffle(patch, image, &split, [0, 1, 3, 2, 4, 5], &merged)?;

    let y = Framing::new(full_y, top, conv.result_dims[1]?)?;
    let x = Framing::new(full_x, left, conv.result_dims[2]?)?;
    if (y.kept, x.kept) != (full_y, full_x) {
        let dims = batched(&[y.kept, x.kept, outputs]);
        let slice = NewOp::new(OpKind::Slice, [image], &ty.with_dims(Some(dims.clone())))
            .with(Param::Start, vec![0, y.skipped, x.skipped, 0])
            .with(Param::Size, sizes(&dims));
        image = patch.insert(slice);
    }
    let padding = [0, 0, y.before, y.after, x.before, x.after, 0, 0];
    let image = pad(patch, image, &padding, PadFill::ZeroPoint(zero))?;
    add_bias(patch, image, conv.bias)
}

/// How one axis of the computed pixels is cropped and padded to give that of the result.
struct Framing {
    skipped: usize,
    kept: usize,
    before: usize,
    after: usize,
}

impl Framing {
    /// The first computed pixel lands at `offset`. `None` if no pixel lands in the result.
    fn new(computed: usize, offset: i64, result: usize) -> Option<Self> {
        let distance = usize::try_from(offset.unsigned_abs()).ok()?;
        let (skipped, before) = if offset < 0 { (distance, 0) } else { (0, distance) };
        let kept = computed.checked_sub(skipped)?.min(result.checked_sub(before)?);
        (kept > 0).then_some(Self { skipped, kept, before, after: result - before - kept })
    }
}

/// Splits dimensions, reorders them and merges them again.
fn shuffle(
    patch: &mut Patch,
    value: Planned,
    split: &[Dim],
    perms: [usize; 6],
    merged: &[Dim],
) -> Option<Planned> {
    let value = reshape(patch, value, split)?;
    let ty = value.ty.with_dims(Some(shape::permuted(split, &perms)?));
    let value = patch.insert(NewOp::transpose(value, &perms, &ty));
    reshape(patch, value, merged)
}

/// Reverses both spatial axes of a weight.
fn mirror(patch: &mut Patch, mut weight: Planned) -> Planned {
    for axis in 1..3usize {
        if weight.ty.size(axis) != Some(1) {
            weight = patch
                .insert(NewOp::new(OpKind::Reverse, [&weight], &weight.ty).with(Param::Axis, axis));
        }
    }
    weight
}
