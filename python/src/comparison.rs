//! Whether two models agree.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use tosa_opt::{CompareOptions, ResultDifference};

use crate::arrays::{Array, arrays, tensors};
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
}

impl From<ResultDifference> for Difference {
    fn from(difference: ResultDifference) -> Self {
        let ResultDifference {
            function, index, variable, largest, relative, is_acceptable, ..
        } = difference;
        Self { function, index, variable, largest, relative, within_tolerance: is_acceptable }
    }
}

#[pyfunction]
pub fn compare(
    py: Python,
    first: &Module,
    second: &Module,
    arguments: Option<Vec<PyBackedBytes>>,
    function: Option<String>,
    tolerance: Option<f64>,
) -> PyResult<Verdict> {
    let (first, second) = (first.0.clone(), second.0.clone());
    worker::run(py, move |cancellation| {
        let mut options = CompareOptions::default();
        options.arguments = arguments.map(tensors).transpose()?;
        options.function = function;
        options.tolerance = tolerance;
        options.cancellation = cancellation.clone();
        // A wrong request must not pass for a difference.
        if options.function.is_some() || options.arguments.is_some() {
            let function = first.function(options.function.as_deref())?;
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
