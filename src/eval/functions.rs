//! Transcendental functions on `f32`, with the bits that `libm` gives in `f64`, but as vector code.
//!
//! An approximation decides nearly every result, since all that lies within its error rounds to one
//! `f32`. Only a value that is too close to a tie goes to `libm`. This is Ziv's strategy.

use std::f64::consts::{FRAC_2_SQRT_PI, LN_2, LOG2_E};
use std::sync::LazyLock;

use multiversion::multiversion;

/// A bound on the relative error of each approximation.
const ERROR: f64 = 1e-11;
/// To add this rounds a small number to a whole one, which then stands in the sum's low bits.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

pub trait Function: Sync {
    fn exact(x: f64) -> f64;
    /// Without branches. A NaN stands for a result that it does not know.
    fn approximate(&self, x: f64) -> f64;
}

#[multiversion(targets("x86_64+avx2"))]
pub fn apply<F: Function>(function: &F, inputs: &[f32], out: &mut [f32]) {
    for (result, &x) in out.iter_mut().zip(inputs) {
        let near = function.approximate(x.into());
        let (low, high) = ((near * (1.0 - ERROR)) as f32, (near * (1.0 + ERROR)) as f32);
        *result = if low == high { low } else { f32::NAN };
    }
    const GROUP: usize = 32;
    for (results, inputs) in out.chunks_mut(GROUP).zip(inputs.chunks(GROUP)) {
        // No early exit, so that the test becomes vector code.
        if results.iter().fold(false, |any, result| any | result.is_nan()) {
            let open = results.iter_mut().zip(inputs).filter(|(result, _)| result.is_nan());
            open.for_each(|(result, &x)| *result = F::exact(x.into()) as f32);
        }
    }
}

/// The coefficient of the highest power comes first.
#[inline(always)]
fn polynomial<const N: usize>(x: f64, coefficients: [f64; N]) -> f64 {
    let mut sum = coefficients[0];
    for coefficient in &coefficients[1..] {
        sum = sum * x + coefficient;
    }
    sum
}

/// `1 / n!`, from `n = 10` down to 0.
const TAYLOR_OF_EXP: [f64; 11] = {
    let mut terms = [1.0; 11];
    let mut n = 1;
    while n <= 10 {
        terms[10 - n] = terms[11 - n] / n as f64;
        n += 1;
    }
    terms
};

pub struct Exp;

impl Function for Exp {
    fn exact(x: f64) -> f64 {
        libm::exp(x)
    }

    /// `2^k * e^r`, with a Taylor series for the small `r`.
    #[inline(always)]
    fn approximate(&self, x: f64) -> f64 {
        // Beyond this, every result is zero or infinite in `f32`.
        let x = x.clamp(-120.0, 120.0);
        let k = x * LOG2_E + ROUNDER;
        let r = x - (k - ROUNDER) * LN_2;
        let series = polynomial(r, TAYLOR_OF_EXP);
        series * f64::from_bits(k.to_bits().wrapping_add(1023) << 52)
    }
}

pub struct Sigmoid;

impl Function for Sigmoid {
    fn exact(x: f64) -> f64 {
        1.0 / (1.0 + libm::exp(-x))
    }

    #[inline(always)]
    fn approximate(&self, x: f64) -> f64 {
        1.0 / (1.0 + Exp.approximate(-x))
    }
}

pub struct Tanh;

impl Function for Tanh {
    fn exact(x: f64) -> f64 {
        libm::tanh(x)
    }

    /// Near zero the quotient would cancel, and the Taylor series is short.
    #[inline(always)]
    fn approximate(&self, x: f64) -> f64 {
        let square = x * x;
        let terms = [62.0 / 2835.0, -17.0 / 315.0, 2.0 / 15.0, -1.0 / 3.0, 1.0];
        let series = x * polynomial(square, terms);
        let growth = Exp.approximate(2.0 * x);
        if x.abs() < 0.1 { series } else { (growth - 1.0) / (growth + 1.0) }
    }
}

/// Its value and its slope at evenly spaced nodes from 0 on. Beyond 4 it is 1 in `f32`.
pub struct Erf([[f64; 2]; 512]);

const NODES_PER_UNIT: f64 = 64.0;

pub static ERF: LazyLock<Erf> = LazyLock::new(|| {
    Erf(std::array::from_fn(|index| {
        let node = index as f64 / NODES_PER_UNIT;
        [libm::erf(node), FRAC_2_SQRT_PI * libm::exp(-node * node)]
    }))
});

impl Function for Erf {
    fn exact(x: f64) -> f64 {
        libm::erf(x)
    }

    /// The Taylor series around the nearest node `a`.
    #[inline(always)]
    fn approximate(&self, x: f64) -> f64 {
        let size = x.abs().clamp(0.0, 4.0);
        let index = size * NODES_PER_UNIT + ROUNDER;
        let [value, slope] = self.0[index.to_bits() as usize % self.0.len()];
        let a = (index - ROUNDER) / NODES_PER_UNIT;
        let (step, square) = (size - a, a * a);
        let terms = [
            (square * (4.0 * square - 12.0) + 3.0) * (1.0 / 30.0),
            a * (0.5 - square * (1.0 / 3.0)),
            (2.0 * square - 1.0) * (1.0 / 3.0),
            -a,
            1.0,
        ];
        let series = polynomial(step, terms);
        (value + slope * step * series).copysign(x)
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;

    /// Takes one in `stride` of the bit patterns of `f32`.
    fn sweep<F: Function>(function: &F, stride: usize) {
        (0..=u32::from(u16::MAX)).into_par_iter().for_each(|high| {
            let low = (0..=u32::from(u16::MAX)).skip(high as usize % stride).step_by(stride);
            let inputs: Vec<_> = low.map(|low| f32::from_bits(high << 16 | low)).collect();
            let mut results = vec![0.0; inputs.len()];
            apply(function, &inputs, &mut results);
            for (x, found) in inputs.into_iter().zip(results) {
                let expected = F::exact(x.into()) as f32;
                let are_nans = found.is_nan() && expected.is_nan();
                assert!(are_nans || found.to_bits() == expected.to_bits(), "at {x:e}");
            }
        });
    }

    fn sweep_all(stride: usize) {
        sweep(&Exp, stride);
        sweep(&Sigmoid, stride);
        sweep(&Tanh, stride);
        sweep(&*ERF, stride);
    }

    #[test]
    fn a_sample_has_the_bits_of_libm() {
        sweep_all(8191);
    }

    #[test]
    #[ignore = "it takes minutes, even with --release"]
    fn every_f32_has_the_bits_of_libm() {
        sweep_all(1);
    }
}
