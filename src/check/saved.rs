//! Holds the results of a run against saved ones.

use super::difference::{Allowance, ResultDifference, compare, compare_with};
use super::leeway::{MOST_NOISE, compute_in_narrow_floats};
use crate::dialect::Op;
use crate::eval::{Interpreter, Precision, Program};
use crate::tensor::Tensor;

/// Each of `pairs` is a saved result, and what `function` has given for it on `arguments`.
pub fn compare_with_saved(
    function: Op,
    arguments: Option<&[Tensor]>,
    pairs: &[[Tensor; 2]],
    tolerance: Option<f64>,
) -> Vec<ResultDifference> {
    let mut differences: Vec<_> =
        pairs.iter().map(|[saved, own]| compare(saved, own, tolerance)).collect();
    if let Some(arguments) = arguments
        && tolerance.is_none()
        && differences.iter().any(|difference| !difference.is_acceptable)
        && compute_in_narrow_floats(function.module.ops())
    {
        let program = Program::of(function.module);
        let mut interpreter = Interpreter::for_calls(&program).in_precision(Precision::Single);
        let wide = interpreter.call(function, arguments).unwrap_or_default();
        for ((difference, [saved, own]), wide) in differences.iter_mut().zip(pairs).zip(&wide) {
            if !difference.is_acceptable {
                // Only the function's own distance from its wide run is known to be noise.
                let allowance =
                    Allowance { wide: Some(wide), most_noise: MOST_NOISE, ..Allowance::default() };
                *difference = compare_with(own, saved, allowance);
            }
        }
    }
    let describe = |(index, (difference, [saved, own])): (usize, (_, &[Tensor; 2]))| {
        ResultDifference::new(function.symbol_text(), index, difference, [saved, own])
    };
    differences.into_iter().zip(pairs).enumerate().map(describe).collect()
}
