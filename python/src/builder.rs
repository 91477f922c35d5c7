//! The rewrite that a `tosa_opt.Builder` wraps.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use tosa_opt::{Error, Tensor};

use crate::attributes::from_python;
use crate::graph::{Op, Value, values};
use crate::messages::exception;
use crate::model::Module;
use crate::worker;

/// `None` once it is finished.
#[pyclass(module = "tosa_opt._native")]
pub struct Builder(pub Option<tosa_opt::Builder>);

#[pymethods]
impl Builder {
    fn next_op(&mut self) -> Option<Op> {
        self.0.as_mut()?.next_op().map(Op)
    }

    fn op(
        &mut self,
        py: Python,
        name: &str,
        operands: Vec<Value>,
        parameters: Vec<(String, Bound<PyAny>)>,
        result_types: Vec<String>,
    ) -> PyResult<Vec<Value>> {
        let mut new = self.open(py)?.op(name, operands.into_iter().map(|value| value.0));
        for (name, value) in &parameters {
            new = new.with(name, from_python(value, 0)?);
        }
        for ty in &result_types {
            new = new.result_type(ty);
        }
        worker::run_here(py, || new.values()).map(values)
    }

    fn constant(
        &mut self,
        py: Python,
        file: PyBackedBytes,
        element_type: Option<String>,
    ) -> PyResult<Value> {
        let builder = self.open(py)?;
        let constant = worker::run_here(py, || {
            let data = Tensor::from_npy("the array", file)?;
            builder.constant_as(&data, &element_type.unwrap_or_else(|| data.element_type()))
        });
        constant.map(Value)
    }

    fn replace(&mut self, py: Python, replacements: Vec<Value>) -> PyResult<()> {
        let replacements: Vec<_> = replacements.into_iter().map(|value| value.0).collect();
        let builder = self.open(py)?;
        worker::run_here(py, || builder.replace(&replacements))
    }

    fn finish(&mut self, py: Python) -> PyResult<Module> {
        let builder = self.0.take().ok_or_else(|| finished(py))?;
        worker::run(py, |_| builder.finish().map(Module::new))
    }
}

impl Builder {
    fn open(&mut self, py: Python) -> PyResult<&mut tosa_opt::Builder> {
        self.0.as_mut().ok_or_else(|| finished(py))
    }
}

fn finished(py: Python) -> PyErr {
    exception(py, &Error::new(None, "the rewrite that this builder belongs to is over"))
}
