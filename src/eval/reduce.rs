//! Ops that collapse one axis, in the order of its indices.

use super::elementwise::{larger, smaller};
use super::map::{OVERFLOW, Outcome, has_float_arithmetic};
use super::{Call, EvalError, Result, allocate, check_size};
use crate::dialect::OpKind;
use crate::tensor::{Class, ElementType, FloatFormat, Lane, Tensor, fill_pieces};

/// About how many elements are loaded at a time.
const PIECE: usize = 4096;

pub fn evaluate(call: &Call) -> Result<Tensor> {
    use OpKind::*;
    let ty = call.operands[0].element_type();
    let is_index = matches!(call.op.kind(), ArgMax | ArgMin);
    if ty.is_float() && !has_float_arithmetic(ty)
        || if is_index { call.ty.class() != Class::Integer } else { call.ty != ty }
    {
        return Err(call.unsupported());
    }
    match (call.op.kind(), ty) {
        (ReduceAll, ElementType::I1) => reduce(call, 1, |all, _, a: i128| all & a, Ok),
        (ReduceAny, ElementType::I1) => reduce(call, 0, |any, _, a: i128| any | a, Ok),
        (ReduceMax | ReduceMin | ArgMax | ArgMin, ElementType::Float(_)) => extreme::<f64>(call),
        (ReduceMax | ReduceMin | ArgMax | ArgMin, _) => extreme::<i128>(call),
        (ReduceSum, ElementType::Float(format)) => {
            let format = if format.precision() < FloatFormat::F16.precision() {
                FloatFormat::F32
            } else {
                format
            };
            reduce(call, 0.0, |sum, _, a: f64| format.round(sum + a), Ok)
        }
        (ReduceProduct, ElementType::Float(format)) => {
            reduce(call, 1.0, |product, _, a: f64| format.round(product * a), Ok)
        }
        (ReduceSum, _) if ty.class() == Class::Integer => {
            // Narrow types are summed in 32 bits. A sum that has overflowed stays so.
            let (wide, range) =
                (if ty.bits() < 32 { ElementType::I32 } else { ty }.range(), ty.range());
            let (input, axis) = (&call.operands[0], call.axis()?);
            let times = input.as_splat().map_or(1, |_| axis_length(input, axis) as i128);
            let add = |sum, _, a: i128| if wide.contains(&sum) { sum + a * times } else { sum };
            reduce(call, 0, add, |sum| if range.contains(&sum) { Ok(sum) } else { Err(OVERFLOW) })
        }
        (ReduceProduct, _) if ty.class() == Class::Integer => {
            reduce(call, 1, |product: i128, _, a| product.wrapping_mul(a), Ok)
        }
        _ => Err(call.unsupported()),
    }
}

/// The largest or smallest element, or the index at which it first occurs.
fn extreme<L: Lane>(call: &Call) -> Result<Tensor> {
    let (kind, ignores_nan) = (call.op.kind(), call.op.ignores_nan());
    let pick =
        if matches!(kind, OpKind::ReduceMax | OpKind::ArgMax) { larger::<L> } else { smaller::<L> };
    let step = |best: Option<(L, usize)>, index, value: L| {
        let Some((best, at)) = best else { return Some((value, index)) };
        let next = pick(best, value, ignores_nan);
        Some((next, if next == best || next.is_nan() && best.is_nan() { at } else { index }))
    };
    let (empty, range) = ("the axis is empty", call.ty.range());
    match kind {
        OpKind::ReduceMax | OpKind::ReduceMin => {
            reduce(call, None, step, |best| Ok(best.ok_or(empty)?.0))
        }
        _ => reduce(call, None, step, |best| {
            Some(best.ok_or(empty)?.1 as i128).filter(|at| range.contains(at)).ok_or(OVERFLOW)
        }),
    }
}

/// How many elements along the axis have to be visited, which of a splat is seldom all.
pub fn steps(kind: OpKind, input: &Tensor, axis: usize) -> usize {
    /// After this many equal terms, another no longer changes a sum in `f32` or a narrower type.
    const SATURATION: usize = 1 << 26;
    let (length, ty) = (axis_length(input, axis), input.element_type());
    match kind {
        _ if input.as_splat().is_none() => length,
        OpKind::ReduceProduct => length,
        OpKind::ReduceSum if ty == ElementType::F64 => length,
        OpKind::ReduceSum if ty.is_float() => length.min(SATURATION),
        _ => 1,
    }
}

fn axis_length(input: &Tensor, axis: usize) -> usize {
    input.shape().get(axis).copied().unwrap_or(1)
}

fn reduce<A: Lane, S: Copy + Send + Sync, R: Lane>(
    call: &Call,
    start: S,
    step: impl Fn(S, usize, A) -> S + Sync,
    finish: impl Fn(S) -> Outcome<R> + Sync,
) -> Result<Tensor> {
    let (input, axis, ty) = (&call.operands[0], call.axis()?, call.ty);
    let length = steps(call.op.kind(), input, axis);
    if call.shape.contains(&0) {
        return Ok(Tensor::new(ty, &call.shape, Vec::new()));
    }
    if input.as_splat().is_some() || length == 0 {
        let value = input.as_splat().map(A::of).unwrap_or_default();
        let result = finish((0..length).fold(start, |state, index| step(state, index, value)));
        return Ok(Tensor::splat(
            result.map_err(EvalError::Unpredictable)?.to_scalar(ty),
            &call.shape,
        ));
    }

    // A row is the elements after the axis. Each run of `length` rows gives one row of the result.
    let row: usize = input.shape().iter().skip(axis + 1).product();
    check_size(&[row], size_of::<S>())?;
    let mut out = allocate(ty, &call.shape)?;
    let fill = |(states, lanes, scratch): &mut (Vec<S>, Vec<A>, Vec<u8>), run, piece: &mut [u8]| {
        states.clear();
        states.resize(row, start);
        let rows_at_once = (PIECE / row).max(1);
        for first in (0..length).step_by(rows_at_once) {
            lanes.resize(rows_at_once.min(length - first) * row, A::default());
            input.load((run * length + first) * row, lanes, scratch);
            for (index, values) in (first..).zip(lanes.chunks(row)) {
                states
                    .iter_mut()
                    .zip(values)
                    .for_each(|(state, &value)| *state = step(*state, index, value));
            }
        }
        let results = states.iter().map(|&state| finish(state)).collect::<Outcome<Vec<R>>>()?;
        R::store(ty, &results, piece);
        Ok(())
    };
    fill_pieces(&mut out, row * ty.width(), input.len(), fill).map_err(EvalError::Unpredictable)?;
    Ok(Tensor::new(ty, &call.shape, out))
}
