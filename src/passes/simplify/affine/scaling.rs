//! Whether scaled weights have left the range in which their format is precise.

use multiversion::multiversion;

use crate::eval;
use crate::tensor::{FloatFormat, Tensor, Workspace};

/// Fails with the reason if a weight has overflowed or become zero, or if all those that share a
/// factor have become subnormal. The model has computed ordinary numbers from those weights.
pub fn check_range(
    workspace: &Workspace,
    format: FloatFormat,
    before: &Tensor,
    after: &Tensor,
    factors: &Tensor,
) -> Result<(), &'static str> {
    if let [Some(before), Some(after), Some(factor)] =
        [before, after, factors].map(Tensor::as_splat)
    {
        let [before, after] = &[before, after].map(Tensor::from);
        let factors = &[factor.to_float()];
        return Scaling { format, before, after, factors, channels: 1, run: 1 }.check();
    }
    let shape = before.shape();
    let varies = |axis: &usize| factors.shape()[*axis] != 1;
    let first = (0..shape.len()).find(varies).unwrap_or(shape.len() - 1);
    let end = (0..shape.len()).rfind(varies).map_or(first, |last| last + 1);
    let mut channels = vec![1; shape.len()];
    channels[first..end].copy_from_slice(&shape[first..end]);
    let factors: Vec<f64> = eval::broadcast(workspace, factors, &channels)
        .map_err(|_| "a constant is too large")?
        .to_lanes();
    let run = shape[end..].iter().product();
    Scaling { format, before, after, factors: &factors, channels: factors.len(), run }.check()
}

/// A weight before and after each of its output channels was multiplied by a factor.
struct Scaling<'a> {
    format: FloatFormat,
    before: &'a Tensor,
    after: &'a Tensor,
    /// One for all channels, or one for each.
    factors: &'a [f64],
    channels: usize,
    /// How many weights in a row belong to one channel.
    run: usize,
}

/// What is known of one channel's scaled weights.
#[derive(Clone, Default)]
struct Channel {
    has_normal: bool,
    has_shrunk_to_subnormal: bool,
}

impl Scaling<'_> {
    fn check(&self) -> Result<(), &'static str> {
        let smallest_normal = self.format.smallest_normal();
        let mut channels = vec![Channel::default(); self.channels];
        // A depthwise weight has runs of 1, so it is read one element of every channel at a time.
        let length = if self.run == 1 { self.channels } else { self.run };
        let mut before = vec![0.0; length];
        let mut after = vec![0.0; length];
        let mut scratch = Vec::new();
        for start in (0..self.after.len()).step_by(length.max(1)) {
            self.after.load(start, &mut after, &mut scratch);
            let first = start / self.run % self.channels;
            if are_all_normal(&after, smallest_normal) {
                channels[first..][..length / self.run]
                    .iter_mut()
                    .for_each(|it| it.has_normal = true);
                continue;
            }
            self.before.load(start, &mut before, &mut scratch);
            for (index, (&before, &after)) in before.iter().zip(&after).enumerate() {
                let channel = if self.run == 1 { index } else { first };
                self.check_one(before, after, channel, &mut channels[channel])?;
            }
        }
        if channels.iter().any(|channel| channel.has_shrunk_to_subnormal && !channel.has_normal) {
            return Err("all the scaled weights of a channel would be subnormal");
        }
        Ok(())
    }

    fn check_one(
        &self,
        before: f64,
        after: f64,
        index: usize,
        channel: &mut Channel,
    ) -> Result<(), &'static str> {
        let smallest_normal = self.format.smallest_normal();
        if !after.is_finite() {
            return Err("the scaled weights would overflow");
        }
        if after.abs() >= smallest_normal {
            channel.has_normal = true;
            return Ok(());
        }
        let factor = self.factors[index % self.factors.len()].abs();
        if after == 0.0 && before.abs() >= smallest_normal && factor != 0.0 {
            return Err("a scaled weight would underflow to zero");
        }
        channel.has_shrunk_to_subnormal |= before != 0.0 && 0.0 < factor && factor < 1.0;
        Ok(())
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn are_all_normal(values: &[f64], smallest_normal: f64) -> bool {
    // Without an early exit, this is vector code.
    values
        .iter()
        .fold(true, |all, value| all & (value.abs() >= smallest_normal) & value.is_finite())
}
