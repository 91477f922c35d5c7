//! The handles that a `tosa_opt.Op` and a `tosa_opt.Value` wrap.
//!
//! A walk makes many small calls, so these work on the caller's own thread.

use pyo3::prelude::*;
use tosa_opt::Attribute;

use crate::arrays::{Array, array};
use crate::attributes::to_python;
use crate::messages::Place;
use crate::worker;

#[pyclass(frozen, eq, hash, module = "tosa_opt._native")]
#[derive(PartialEq, Hash)]
pub struct Op(pub tosa_opt::Op);

#[pyclass(frozen, eq, hash, from_py_object, module = "tosa_opt._native")]
#[derive(Clone, PartialEq, Hash)]
pub struct Value(pub tosa_opt::Value);

pub fn values(values: Vec<tosa_opt::Value>) -> Vec<Value> {
    values.into_iter().map(Value).collect()
}

#[pymethods]
impl Op {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn operands(&self) -> Vec<Value> {
        values(self.0.operands())
    }

    fn inputs(&self) -> Vec<Value> {
        values(self.0.inputs())
    }

    fn results(&self) -> Vec<Value> {
        values(self.0.results())
    }

    fn attribute_names(&self) -> Vec<String> {
        self.0.attribute_names()
    }

    fn attribute(&self, py: Python, name: &str) -> PyResult<Option<Py<PyAny>>> {
        let attribute = worker::run_here(py, || self.0.attribute(name))?;
        attribute.map(|attribute| to_python(py, attribute)).transpose()
    }

    fn parameters(&self, py: Python) -> PyResult<Py<PyAny>> {
        let parameters = worker::run_here(py, || self.0.parameters())?;
        let entries = parameters.into_iter().map(|(name, value)| (name.into(), value));
        to_python(py, Attribute::Dictionary(entries.collect()))
    }

    fn location(&self) -> Option<String> {
        self.0.location()
    }

    fn place(&self) -> Place {
        Place::from(&self.0.origin())
    }

    fn parent(&self) -> Option<Self> {
        self.0.parent().map(Self)
    }

    fn summary(&self) -> String {
        self.0.to_string()
    }
}

#[pymethods]
impl Value {
    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    fn r#type(&self) -> String {
        self.0.ty()
    }

    fn element_type(&self) -> String {
        self.0.element_type()
    }

    fn shape(&self) -> Option<Vec<Option<usize>>> {
        self.0.shape()
    }

    fn producer(&self) -> Option<Op> {
        self.0.producer().map(Op)
    }

    fn users(&self) -> Vec<Op> {
        self.0.users().into_iter().map(Op).collect()
    }

    fn constant(&self, py: Python) -> PyResult<Option<Array>> {
        worker::run_here(py, || self.0.constant()?.as_ref().map(array).transpose())
    }

    fn summary(&self) -> String {
        self.0.to_string()
    }
}
