//! A transposed convolution as an ordinary one with a mirrored kernel.

use super::Convolution;
use super::pointwise::add_bias;
use crate::dialect::{Builder, NewOp, OpKind, Param, sizes};
use crate::ir::{Dim, OpId, ValueId};
use crate::tensor::{Scalar, Tensor, element_count};

pub fn as_conv2d(builder: &mut Builder, id: OpId) -> Option<ValueId> {
    let op = builder.module.op(id);
    let conv = Convolution::of(op)?;
    let out_pad = op.ints(Param::OutPad)?.try_into().ok()?;
    let plain = NewOp::new(OpKind::Conv2d, [conv.input, conv.weight, conv.bias], op.ty())
        .with(Param::Stride, vec![1usize; 2])
        .with(Param::Dilation, vec![1usize; 2]);
    let plain = [Param::InputZp, Param::WeightZp, Param::AccType, Param::LocalBound]
        .into_iter()
        .fold(plain, |plain, param| plain.with_that_of(op, param));
    let steps = if conv.stride == [1, 1] { unstrided } else { strided };
    steps(builder, &conv, out_pad, plain)
}

/// The input is padded until the kernel can overlap it by a single pixel.
fn unstrided(
    builder: &mut Builder,
    conv: &Convolution,
    out_pad: [i64; 4],
    plain: NewOp,
) -> Option<ValueId> {
    let mut pad = Vec::new();
    for axis in 1..3 {
        let reach = conv.weight_shape[axis] as i128 - 1;
        let before = i128::from(out_pad[2 * axis - 2]);
        // An old `out_shape` overrules the padding at the far end.
        let after = match (conv.input_dims[axis], conv.result_dims[axis]) {
            (Some(input), Some(result)) => result as i128 - input as i128 - reach - before,
            (None, Some(_)) => return None,
            (_, None) => out_pad[2 * axis - 1].into(),
        };
        for extra in [before, after] {
            pad.push(i64::try_from(reach + extra).ok().filter(|&size| size >= 0)?);
        }
    }
    let weight = mirror(builder, conv.weight)?;
    builder.value(plain.with_input(1, weight).with(Param::Pad, pad)).ok()
}

/// Result pixels at the same offset within a stride see the same taps of the kernel. So each offset
/// is a small convolution: they run as channels of one, and are then interleaved.
fn strided(
    builder: &mut Builder,
    conv: &Convolution,
    [top, _, left, _]: [i64; 4],
    plain: NewOp,
) -> Option<ValueId> {
    let [outputs, kernel_y, kernel_x, channels] = conv.weight_shape;
    let [batch, height, width, _] = conv.input_dims;
    let [stride_y, stride_x] = conv.stride;
    let (taps_y, taps_x) = (kernel_y.div_ceil(stride_y), kernel_x.div_ceil(stride_x));
    let (rows, columns) = (height? + taps_y - 1, width? + taps_x - 1);
    // This bounds every product below.
    element_count(&[batch.unwrap_or(1), rows, columns, stride_y, stride_x, outputs, channels])?;
    let phases = stride_y * stride_x * outputs;
    let batched = |sizes: &[usize]| -> Vec<Dim> {
        [batch].into_iter().chain(sizes.iter().copied().map(Some)).collect()
    };

    let padding = [0, 0, 0, taps_y * stride_y - kernel_y, 0, taps_x * stride_x - kernel_x, 0, 0];
    let weight = builder.pad_with_zero_point(conv.weight, &padding, conv.weight_zp)?;
    let split = [outputs, taps_y, stride_y, taps_x, stride_x, channels].map(Some);
    let merged = [phases, taps_y, taps_x, channels].map(Some);
    let weight = shuffle(builder, weight, &split, [2, 4, 0, 1, 3, 5], &merged)?;
    let weight = mirror(builder, weight)?;

    let padding = [0, 0, taps_y - 1, taps_y - 1, taps_x - 1, taps_x - 1, 0, 0];
    let input = builder.pad_with_zero_point(conv.input, &padding, conv.input_zp)?;
    let ty = plain.results[0];
    let zero = Scalar::from_int(ty.number()?, 0);
    let no_bias = builder.constant(Tensor::splat(zero, &[phases]), ty.with_shape(&[phases]));
    let plain = plain.with_input(0, input).with_input(1, weight).with_input(2, no_bias);
    let plain = plain.with_result(ty.with_dims(Some(batched(&[rows, columns, phases]))));
    let image = builder.value(plain.with(Param::Pad, vec![0usize; 4])).ok()?;

    let (full_y, full_x) = (rows * stride_y, columns * stride_x);
    let split = batched(&[rows, columns, stride_y, stride_x, outputs]);
    let merged = batched(&[full_y, full_x, outputs]);
    let mut image = shuffle(builder, image, &split, [0, 1, 3, 2, 4, 5], &merged)?;

    let y = Framing::new(full_y, top, conv.result_dims[1]?)?;
    let x = Framing::new(full_x, left, conv.result_dims[2]?)?;
    if (y.kept, x.kept) != (full_y, full_x) {
        let dims = batched(&[y.kept, x.kept, outputs]);
        let slice = NewOp::new(OpKind::Slice, [image], ty.with_dims(Some(dims.clone())))
            .with(Param::Start, vec![0, y.skipped, x.skipped, 0])
            .with(Param::Size, sizes(&dims));
        image = builder.value(slice).ok()?;
    }
    let padding = [0, 0, y.before, y.after, x.before, x.after, 0, 0];
    let image = builder.pad_with_zero_point(image, &padding, zero)?;
    add_bias(builder, image, conv.bias)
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
    builder: &mut Builder,
    value: ValueId,
    split: &[Dim],
    perms: [usize; 6],
    merged: &[Dim],
) -> Option<ValueId> {
    let value = builder.reshape_to(value, split)?;
    let value =
        builder.derive(OpKind::Transpose, [value], |op| op.with(Param::Perms, perms.to_vec()))?;
    builder.reshape_to(value, merged)
}

/// Reverses both spatial axes of a weight.
fn mirror(builder: &mut Builder, weight: ValueId) -> Option<ValueId> {
    let dims = builder.module.type_of(weight).dims()?;
    (1..3usize).filter(|&axis| dims[axis] != Some(1)).try_fold(weight, |weight, axis| {
        builder.derive(OpKind::Reverse, [weight], |reverse| reverse.with(Param::Axis, axis))
    })
}
