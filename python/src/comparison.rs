//! Whether two models agree.

use pyo3::prelude::*;
use tosa_opt::{CompareOptions, ResultDifference};

use crate::arrays::{Arguments, Array, arrays};
use crate::messages::{Fault, warning_text};
use crate::model::Module;
use crate::worker;

#[derive(IntoPyObject)]
pub struct Verdict {
    differences: Vec<Difference>,
    fault: Option<Fault>,
    counterexample: Option<Vec<Array>>,
    warnings: Vec<String>,
}

/// The fields of a `tosa_opt.Difference`.
#[derive(IntoPyObject)]
struct Difference {
    function: String,
    index: usize,
    variable: Option<String>,
    largest: f64,
    relative: f64,
    within_tolerance: bool,
    cosine_similarity: Option<f64>,
    signal_to_noise: Option<f64>,
    share_out_of_tolerance: Option<f64>,
    top_class_agrees: Option<bool>,
    top_class_agreement: Option<f64>,
}

impl From<ResultDifference> for Difference {
    fn from(difference: ResultDifference) -> Self {
        let closeness = difference.closeness;
        Self {
            function: difference.function,
            index: difference.index,
            variable: difference.variable,
            largest: difference.largest,
            relative: difference.relative,
            within_tolerance: difference.is_acceptable,
            cosine_similarity: closeness.map(|it| it.cosine_similarity),
            signal_to_noise: closeness.map(|it| it.signal_to_noise),
            share_out_of_tolerance: closeness.map(|it| it.share_out_of_tolerance),
            top_class_agrees: closeness.and_then(|it| it.top_class_agrees()),
            top_class_agreement: closeness.and_then(|it| it.top_class_agreement),
        }
    }
}

#[pyfunction]
pub fn compare(
    py: Python,
    first: &Module,
    second: &Module,
    arguments: Option<Arguments>,
    function: Option<String>,
    tolerance: Option<f64>,
) -> PyResult<Verdict> {
    let (first, second) = (first.0.clone(), second.0.clone());
    worker::run(py, move |cancellation| {
        let mut options = CompareOptions::default();
        options.function = function;
        options.tolerance = tolerance;
        options.cancellation = cancellation.clone();
        // A wrong request must not pass for a difference.
        if options.function.is_some() || arguments.is_some() {
            let function = first.function(options.function.as_deref())?;
            options.arguments = arguments.map(|arguments| arguments.of(function)).transpose()?;
            options.arguments.iter().try_for_each(|arguments| function.accepts(arguments))?;
        }
        let equivalence = first.compare(&second, &options, |_| {});
        Ok(Verdict {
            differences: equivalence.differences.into_iter().map(Difference::from).collect(),
            fault: equivalence.verdict.as_ref().err().map(Fault::from),
            counterexample: equivalence.counterexample.as_deref().map(arrays).transpose()?,
            warnings: equivalence.warnings.iter().map(warning_text).collect(),
        })
    })
}
