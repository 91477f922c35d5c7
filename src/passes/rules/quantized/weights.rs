//! The second factor of a product, as 8-bit integers with a scale for each channel of the result.

use super::accumulator::{Accumulator, Integers};
use super::{I8, dequantized_bytes};
use crate::dialect::Value;
use crate::passes::analyses::quantization::{Channels, Dequantized, computed_constant};
use crate::tensor::Tensor;

/// Its channels are `stride` elements apart. Their scales are given as on a last axis, where the
/// product has them.
pub fn of(value: Value, channels: usize, stride: usize) -> Option<Accumulator> {
    match dequantized_bytes(value) {
        Some(weights) => {
            let scale = Channels::new(weights.scale.listed(channels, stride)?, 1);
            Some(Accumulator { scale, ..weights })
        }
        None => recovered(&computed_constant(value)?, channels, stride),
    }
}

pub fn are_constant(value: Value) -> bool {
    computed_constant(Dequantized::of(value).map_or(value, |it| it.source)).is_some()
}

/// Floats that folding has made of symmetric 8-bit weights, as those weights again.
fn recovered(floats: &Tensor, channels: usize, stride: usize) -> Option<Accumulator> {
    let numbers: Vec<_> = floats.stored_scalars().map(|number| number.to_float()).collect();
    let channels = channels.min(numbers.len());
    let channel_of = |index: usize| index / stride % channels;
    let mut by_channel = vec![Vec::new(); channels];
    for (index, &number) in numbers.iter().enumerate() {
        by_channel[channel_of(index)].push(number);
    }
    let scales: Vec<_> = by_channel.iter().map(|it| common_step(it)).collect::<Option<_>>()?;
    let steps = |(index, number): (usize, &f64)| number / scales[channel_of(index)];
    let steps: Vec<_> = numbers.iter().enumerate().map(steps).collect();
    Accumulator::new(Integers::constant_of(I8, &steps, floats.shape())?, Channels::new(scales, 1))
}

/// A number of which each of `numbers` is a multiple that fits an `i8`.
fn common_step(numbers: &[f64]) -> Option<f64> {
    /// A few roundings of an `f32` near 128.
    const TOLERANCE: f64 = 1e-4;
    /// For a channel of zeros, where it only sets how finely the bias is rounded.
    const ANY_STEP: f64 = 1.0 / 1024.0;
    let largest = numbers.iter().fold(0.0, |largest, number| number.abs().max(largest));
    let fits = |steps: f64| (steps - steps.round()).abs() < TOLERANCE && steps < 127.5;
    let candidates = (1..=128).rev().map(|count| largest / f64::from(count));
    candidates
        .chain([ANY_STEP])
        .find(|step| largest <= 128.5 * step && numbers.iter().all(|number| fits(number / step)))
}
