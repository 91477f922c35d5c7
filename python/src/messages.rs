//! Errors and their places, for Python.

use pyo3::prelude::*;
use tosa_opt::{Error, Origin};

/// The fields of a `tosa_opt.Place`.
#[derive(IntoPyObject)]
pub struct Place {
    file: String,
    offset: usize,
    line: Option<usize>,
    column: Option<usize>,
    op: Option<String>,
}

/// What a `tosa_opt.Error` is made from.
#[derive(IntoPyObject)]
pub struct Fault {
    /// As the program shows it.
    text: String,
    message: String,
    place: Option<Place>,
    /// The first error's notes.
    notes: Vec<(String, Option<Place>)>,
}

impl From<&Origin> for Place {
    fn from(origin: &Origin) -> Self {
        let (line, column) = origin.line_and_column().unzip();
        let op = origin.op().map(str::to_owned);
        Self { file: origin.file().into(), offset: origin.offset(), line, column, op }
    }
}

impl From<&Error> for Fault {
    fn from(error: &Error) -> Self {
        let notes = error.messages()[0].notes.iter();
        Self {
            text: error.to_string(),
            message: error.message().into(),
            place: error.origin().map(Place::from),
            notes: notes.map(|it| (it.text.clone(), it.origin.as_ref().map(Place::from))).collect(),
        }
    }
}

pub fn exception(py: Python, error: &Error) -> PyErr {
    let errors = py.import("tosa_opt._errors");
    match errors.and_then(|errors| errors.call_method1("error_from", (Fault::from(error),))) {
        Ok(exception) => PyErr::from_value(exception),
        Err(failure) => failure,
    }
}
