//! Ops that collapse one axis, in the order of its indices.

use super::elementwise::{larger, smaller};
use super::map::{OVERFLOW, ScalarResult, has_float_arithmetic};
use super::{Call, EvalError, Result, accumulator_type, allocate, check_size};
use crate::dialect::OpKind;
use crate::tensor::{Class, ElementType, Lane, Scalar, Tensor};

/// About how many elements are loaded at a time.
const CHUNK: usize = 4096;
const SIDE_BY_SIDE: usize = 8;

pub fn evaluate(call: &Call) -> Result<Tensor> {
    use OpKind::*;
    let input = &call.operands[0];
    let ty = call.operands[0].element_type();
    let is_index = matches!(call.op.kind(), ArgMax | ArgMin);
    if ty.is_float() && !has_float_arithmetic(ty)
        || if is_index { call.ty.class() != Class::Integer } else { call.ty != ty }
    {
        return Err(call.unsupported());
    }
    let length = axis_length(input, call.axis()?);
    match (call.op.kind(), ty) {
        (ReduceAll, ElementType::I1) => reduce(call, 1, |all, _, a: i128| all & a, Ok),
        (ReduceAny, ElementType::I1) => reduce(call, 0, |any, _, a: i128| any | a, Ok),
        (ReduceMax | ReduceMin, _) if call.fits_f32() && length > 0 => extreme_value(call),
        (ReduceMax | ReduceMin | ArgMax | ArgMin, ElementType::Float(_)) => extreme::<f64>(call),
        (ReduceMax | ReduceMin | ArgMax | ArgMin, _) => extreme::<i128>(call),
        (ReduceSum, _) => match accumulator_type(call.op, ty, ty) {
            ElementType::F32 if call.fits_f32() && input.as_splat().is_none() => {
                reduce(call, 0.0, |sum, _, a: f32| sum + a, Ok)
            }
            ElementType::F64 => floats(call, length, 0.0, |sum, a| sum + a),
            ElementType::Float(format) => floats(call, length, 0.0, |sum, a| format.round(sum + a)),
            wide if ty.class() == Class::Integer => {
                let wide = wide.range();
                let range = ty.range();
                let times = input.as_splat().map_or(1, |_| length as i128);
                // A sum that has overflowed stays so.
                let add = |sum, _, a: i128| if wide.contains(&sum) { sum + a * times } else { sum };
                reduce(
                    call,
                    0,
                    add,
                    |sum| if range.contains(&sum) { Ok(sum) } else { Err(OVERFLOW) },
                )
            }
            _ => Err(call.unsupported()),
        },
        (ReduceProduct, ElementType::Float(format)) => {
            floats(call, length, 1.0, |product, a| format.round(product * a))
        }
        (ReduceProduct, _) if ty.class() == Class::Integer => match input.as_splat() {
            Some(_) => reduce(call, 1, |_, _, a| wrapping_power(a, length), Ok),
            None => reduce(call, 1, |product: i128, _, a| product.wrapping_mul(a), Ok),
        },
        _ => Err(call.unsupported()),
    }
}

/// A sum or a product along an axis of this length.
fn floats(
    call: &Call,
    length: usize,
    start: f64,
    step: impl Fn(f64, f64) -> f64 + Sync,
) -> Result<Tensor> {
    match call.operands[0].as_splat() {
        Some(_) => {
            reduce(call, start, |state, _, a| repeat(state, length, |state| step(state, a)), Ok)
        }
        None => reduce(call, start, |state, _, a| step(state, a), Ok),
    }
}

/// Takes `count` steps, and ends early once two more change nothing. Two, because a product of
/// negative numbers that has reached infinity or zero still flips its sign with each step.
fn repeat(start: f64, count: usize, step: impl Fn(f64) -> f64) -> f64 {
    let mut state = if count.is_multiple_of(2) { start } else { step(start) };
    for _ in 0..count / 2 {
        let next = step(step(state));
        if next.to_bits() == state.to_bits() {
            break;
        }
        state = next;
    }
    state
}

/// Unlike `wrapping_pow`, it takes exponents of more than 32 bits.
fn wrapping_power(base: i128, exponent: usize) -> i128 {
    (0..usize::BITS).rev().fold(1i128, |power, bit| {
        power.wrapping_mul(power).wrapping_mul(if exponent >> bit & 1 == 1 { base } else { 1 })
    })
}

/// Quicker than [`extreme`], since it keeps no index, and starts from a value that never wins.
fn extreme_value(call: &Call) -> Result<Tensor> {
    let ignores_nan = call.op.ignores_nan();
    let start = |loser| if ignores_nan { f32::NAN } else { loser };
    if call.op.kind() == OpKind::ReduceMax {
        reduce(call, start(f32::NEG_INFINITY), move |best, _, a| larger(best, a, ignores_nan), Ok)
    } else {
        reduce(call, start(f32::INFINITY), move |best, _, a| smaller(best, a, ignores_nan), Ok)
    }
}

/// The largest or smallest element, or the index at which it first occurs.
fn extreme<L: Lane>(call: &Call) -> Result<Tensor> {
    let kind = call.op.kind();
    let ignores_nan = call.op.ignores_nan();
    let pick =
        if matches!(kind, OpKind::ReduceMax | OpKind::ArgMax) { larger::<L> } else { smaller::<L> };
    let step = |best: Option<(L, usize)>, index, value: L| {
        let Some((best, at)) = best else { return Some((value, index)) };
        let next = pick(best, value, ignores_nan);
        Some((next, if next == best || next.is_nan() && best.is_nan() { at } else { index }))
    };
    let empty = "the axis is empty";
    let range = call.ty.range();
    match kind {
        OpKind::ReduceMax | OpKind::ReduceMin => {
            reduce(call, None, step, |best| Ok(best.ok_or(empty)?.0))
        }
        _ => reduce(call, None, step, |best| {
            Some(best.ok_or(empty)?.1 as i128).filter(|at| range.contains(at)).ok_or(OVERFLOW)
        }),
    }
}

/// About how many steps it takes at most until one more `value` no longer changes the size of a sum
/// or a product.
pub fn splat_steps(kind: OpKind, value: Scalar) -> usize {
    /// After this many equal terms, another no longer changes a sum in `f32` or a narrower type.
    const SATURATION: usize = 1 << 26;
    /// Twice the logarithm of the furthest that a product can get from 1, as rounding may halve a step.
    const REACH: f64 = 1500.0;
    let size = value.to_float().abs();
    match kind {
        _ if !value.ty().is_float() || size == 0.0 || !size.is_finite() => 1,
        OpKind::ReduceProduct if size == 1.0 => 1,
        OpKind::ReduceProduct => (REACH / libm::log(size).abs()) as usize,
        _ if value.ty() == ElementType::F64 => usize::MAX,
        _ => SATURATION,
    }
}

pub fn axis_length(input: &Tensor, axis: usize) -> usize {
    input.shape().get(axis).copied().unwrap_or(1)
}

/// Of a splat, `step` sees one element, which stands for the whole axis.
fn reduce<A: Lane, S: Copy + Send + Sync, R: Lane>(
    call: &Call,
    start: S,
    step: impl Fn(S, usize, A) -> S + Sync,
    finish: impl Fn(S) -> ScalarResult<R> + Sync,
) -> Result<Tensor> {
    let input = &call.operands[0];
    let axis = call.axis()?;
    let ty = call.ty;
    let length = axis_length(input, axis);
    if call.shape.contains(&0) {
        return Ok(Tensor::new(ty, &call.shape, Vec::new()));
    }
    if input.as_splat().is_some() || length == 0 {
        let result = finish(input.as_splat().map_or(start, |value| step(start, 0, A::of(value))));
        return Ok(Tensor::splat(
            result.map_err(EvalError::Unpredictable)?.to_scalar(ty),
            &call.shape,
        ));
    }

    // A row is the elements after the axis. Each run of `length` rows gives one row of the result.
    let row: usize = input.shape().iter().skip(axis + 1).product();
    check_size(&[row], size_of::<S>())?;
    let mut out = allocate(ty, &call.shape)?;
    // Each step waits for the one before, so runs along the last axis go side by side.
    let runs_at_once = if row == 1 && length <= CHUNK { SIDE_BY_SIDE } else { 1 };
    let fill =
        |(states, lanes, scratch): &mut (Vec<S>, Vec<A>, Vec<u8>), index, chunk: &mut [u8]| {
            let first_element = index * runs_at_once * length * row;
            states.clear();
            states.resize(chunk.len() / ty.width(), start);
            if runs_at_once > 1 {
                lanes.resize(SIDE_BY_SIDE * length, A::default());
                input.load(first_element, &mut lanes[..states.len() * length], scratch);
                let ends = fold_side_by_side(lanes, start, &step);
                states.iter_mut().zip(ends).for_each(|(state, end)| *state = end);
            } else {
                let rows_at_once = (CHUNK / row).max(1);
                for first in (0..length).step_by(rows_at_once) {
                    lanes.resize(rows_at_once.min(length - first) * row, A::default());
                    input.load(first_element + first * row, lanes, scratch);
                    for (index, values) in (first..).zip(lanes.chunks(row)) {
                        let pairs = states.iter_mut().zip(values);
                        pairs.for_each(|(state, &value)| *state = step(*state, index, value));
                    }
                }
            }
            let results =
                states.iter().map(|&state| finish(state)).collect::<ScalarResult<Vec<R>>>()?;
            R::store(ty, &results, chunk);
            Ok(())
        };
    call.workspace
        .fill_chunks(&mut out, runs_at_once * row * ty.width(), input.len(), fill)
        .map_err(EvalError::Unpredictable)?;
    Ok(Tensor::new(ty, &call.shape, out))
}

/// `lanes` has [`SIDE_BY_SIDE`] runs, one after another.
fn fold_side_by_side<A: Lane, S: Copy>(
    lanes: &[A],
    start: S,
    step: &impl Fn(S, usize, A) -> S,
) -> [S; SIDE_BY_SIDE] {
    let length = lanes.len() / SIDE_BY_SIDE;
    let runs: [_; SIDE_BY_SIDE] = std::array::from_fn(|run| &lanes[run * length..][..length]);
    (0..length).fold([start; SIDE_BY_SIDE], |states, index| {
        std::array::from_fn(|run| step(states[run], index, runs[run][index]))
    })
}
