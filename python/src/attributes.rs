//! Attributes to and from Python's own data.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString};
use tosa_opt::Attribute;

use crate::arrays::array;
use crate::graph::Value;
use crate::messages::exception;

/// Converting recurses, and a list may hold itself.
const MAX_DEPTH: usize = 16;

/// A tensor becomes a tuple, which nothing else does.
pub fn to_python(py: Python, attribute: Attribute) -> PyResult<Py<PyAny>> {
    match attribute {
        Attribute::Bool(truth) => truth.into_py_any(py),
        Attribute::Integer(integer) => integer.into_py_any(py),
        Attribute::Float(float) => float.into_py_any(py),
        Attribute::Text(text) => text.into_py_any(py),
        Attribute::List(items) => {
            let items = items.into_iter().map(|item| to_python(py, item));
            items.collect::<PyResult<Vec<_>>>()?.into_py_any(py)
        }
        Attribute::Dictionary(entries) => {
            let dictionary = PyDict::new(py);
            for (name, entry) in entries {
                dictionary.set_item(name, to_python(py, entry)?)?;
            }
            dictionary.into_py_any(py)
        }
        Attribute::Tensor(tensor) => {
            array(&tensor).map_err(|error| exception(py, &error))?.into_py_any(py)
        }
        Attribute::Value(value) => Value(value).into_py_any(py),
        other => format!("{other:?}").into_py_any(py),
    }
}

pub fn from_python(object: &Bound<PyAny>, depth: usize) -> PyResult<Attribute> {
    if depth > MAX_DEPTH {
        return Err(PyValueError::new_err("a parameter is nested too deeply"));
    }
    let inner = |object: Bound<PyAny>| from_python(&object, depth + 1);
    Ok(if object.is_instance_of::<PyBool>() {
        Attribute::Bool(object.extract()?)
    } else if object.is_instance_of::<PyInt>() {
        Attribute::Integer(object.extract()?)
    } else if object.is_instance_of::<PyFloat>() {
        Attribute::Float(object.extract()?)
    } else if object.is_instance_of::<PyString>() {
        Attribute::Text(object.extract()?)
    } else if let Ok(items) = object.cast::<PyList>() {
        Attribute::List(items.iter().map(inner).collect::<PyResult<_>>()?)
    } else if let Ok(entries) = object.cast::<PyDict>() {
        let entries = entries.iter().map(|(name, entry)| Ok((name.extract()?, inner(entry)?)));
        Attribute::Dictionary(entries.collect::<PyResult<_>>()?)
    } else if let Ok(value) = object.cast::<Value>() {
        Attribute::Value(value.get().0.clone())
    } else {
        let found = object.get_type().name()?;
        return Err(PyTypeError::new_err(format!("a parameter cannot be a {found}")));
    })
}
