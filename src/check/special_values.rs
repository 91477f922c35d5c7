//! When NaN, infinity and the zeros are fair arguments.
//!
//! Two right versions of a model may part on them, since `x * 0` is 0 in real numbers. So they are
//! tried only if the caller asks for the same numbers, or if a model says what a NaN should do.

use super::plan::{Step, ops_in};
use super::samples::Draw;
use crate::dialect::{Op, OpKind};

const ALL: [f64; 5] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 0.0, -0.0];

/// One set that mixes them all, and then one for each.
pub fn all() -> Vec<Step> {
    let mut steps = vec![Step::probe(Draw::Special(ALL.to_vec()), true)];
    steps.extend(ALL.map(|value| Step::probe(Draw::Special(vec![value]), false)));
    steps
}

/// A set with NaNs, if one function has more ops that look out for them than the other.
pub fn nans(functions: [Op; 2]) -> Vec<Step> {
    let [ours, theirs] = functions.map(|it| ops_in(it).filter(|&op| handles_nan(op)).count());
    if ours == theirs {
        return Vec::new();
    }
    vec![Step::probe(Draw::Special(vec![f64::NAN]), true)]
}

/// Whether `op` ignores NaNs, or tests for them by comparing a value with itself.
fn handles_nan(op: Op) -> bool {
    let is_test =
        matches!(op.kind(), OpKind::Equal | OpKind::GreaterEqual) && op.input(0) == op.input(1);
    (is_test || op.ignores_nan()) && op.input(0).ty().is_float()
}
