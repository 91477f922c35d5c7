//! Pools and resizing, which compute each output pixel from a few input pixels, channel by channel.

use super::elementwise::larger;
use super::map::{ScalarResult, has_float_arithmetic};
use super::scale::scale;
use super::window::Window;
use super::{Call, EvalError, Result, accumulator_type, allocate, check_size, malformed, resize};
use crate::dialect::{OpKind, Param};
use crate::tensor::{ElementType, Lane, Tensor};

pub fn evaluate(call: &Call) -> Result<Tensor> {
    let ty = call.operands[0].element_type();
    if call.op.kind() == OpKind::Resize
        && matches!(ty, ElementType::BlockScaled(_))
        && ty == call.ty
    {
        // The nearest pixel is copied with all its blocks, so its bits may pass for integers.
        let operands = &[call.operands[0].reinterpreted(ElementType::I16)];
        let bits =
            evaluate(&Call { operands, ty: ElementType::I16, shape: call.shape.clone(), ..*call })?;
        return Ok(bits.reinterpreted(ty));
    }
    if ty.is_float() != call.ty.is_float()
        || ty.is_float() && !(has_float_arithmetic(ty) && has_float_arithmetic(call.ty))
    {
        return Err(call.unsupported());
    }
    match (call.op.kind(), accumulator_type(call.op, ty, call.ty)) {
        (OpKind::Resize, _) => resize::evaluate(call),
        (OpKind::MaxPool2d | OpKind::MaxPool2dAdaptive, _) if call.fits_f32() => {
            max_pool(call, if call.op.ignores_nan() { f32::NAN } else { f32::NEG_INFINITY })
        }
        (OpKind::MaxPool2d | OpKind::MaxPool2dAdaptive, ElementType::Float(_)) => {
            max_pool(call, if call.op.ignores_nan() { f64::NAN } else { f64::NEG_INFINITY })
        }
        (OpKind::MaxPool2d | OpKind::MaxPool2dAdaptive, _) => {
            max_pool(call, *call.ty.range().start())
        }
        (_, ElementType::Float(format)) => pool(
            call,
            0.0,
            |sum, value| format.round(sum + value),
            |sum, count| Ok(sum / count as f64),
        ),
        (_, accumulator) => integer_average(call, accumulator),
    }
}

fn max_pool<L: Lane>(call: &Call, start: L) -> Result<Tensor> {
    let ignores_nan = call.op.ignores_nan();
    pool(call, start, move |best, value| larger(best, value, ignores_nan), |best, _| Ok(best))
}

/// Divides by multiplying with a fixed-point reciprocal of the count, as the specification does.
fn integer_average(call: &Call, accumulator: ElementType) -> Result<Tensor> {
    let input_zp: i128 = call.zero_point(Param::InputZp, call.operands[0].element_type())?;
    let output_zp: i128 = call.zero_point(Param::OutputZp, call.ty)?;
    let range = accumulator.range();
    let (min, max) = call.ty.range().into_inner();
    let add = |sum, value: i128| if range.contains(&sum) { sum + value - input_zp } else { sum };
    pool(call, 0, add, |sum, count| {
        if count == 0 || !range.contains(&sum) {
            return Err("a window is all padding, or its sum overflows");
        }
        let bits = count.next_power_of_two().ilog2();
        let reciprocal = (((1 << 30) + 1) << bits) / count as i128;
        Ok((scale(sum, reciprocal, (30 + bits).into(), false)? + output_zp).clamp(min, max))
    })
}

/// `finish` also gets the number of pixels in the window that are not padding.
fn pool<L: Lane>(
    call: &Call,
    start: L,
    step: impl Fn(L, L) -> L + Sync,
    finish: impl Fn(L, usize) -> ScalarResult<L> + Sync,
) -> Result<Tensor> {
    let kernel = call.sizes(Param::Kernel)?;
    check_size(&kernel, 2 * size_of::<usize>())?;
    let window = Window::new(call, kernel.get(..2).ok_or_else(|| malformed(Param::Kernel))?)?;
    each_pixel(call, |taps, pixel, input: &[L], results| {
        window.taps(pixel, taps);
        results.fill(start);
        for pixel in taps.iter().flatten() {
            let values = &input[pixel * results.len()..];
            results
                .iter_mut()
                .zip(values)
                .for_each(|(result, &value)| *result = step(*result, value));
        }
        let count = taps.iter().flatten().count();
        results
            .iter_mut()
            .try_for_each(|result| finish(*result, count).map(|value| *result = value))
    })
}

/// Calls `fill(scratch, pixel, input, channels)` for each output pixel.
pub fn each_pixel<L: Lane>(
    call: &Call,
    fill: impl Fn(&mut Vec<Option<usize>>, usize, &[L], &mut [L]) -> ScalarResult<()> + Sync,
) -> Result<Tensor> {
    let mut out = allocate(call.ty, &call.shape)?;
    let channels = call.shape[3];
    check_size(call.operands[0].shape(), size_of::<L>())?;
    let input = call.operands[0].to_lanes::<L>();
    let work = out.len();
    let fill = |(scratch, results): &mut (Vec<_>, Vec<L>), pixel, chunk: &mut [u8]| {
        results.resize(channels, L::default());
        fill(scratch, pixel, &input, results).map(|()| L::store(call.ty, results, chunk))
    };
    call.workspace
        .fill_chunks(&mut out, channels * call.ty.width(), work, fill)
        .map_err(EvalError::Unpredictable)?;
    Ok(Tensor::new(call.ty, &call.shape, out))
}
