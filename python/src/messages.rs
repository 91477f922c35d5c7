//! Errors and their places, for Python.

use pyo3::prelude::*;
use tosa_opt::{Error, Message, Origin, Setting};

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
    /// With its place and its notes.
    text: String,
    kind: String,
    remedy: Option<String>,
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
        let error = error.clone().worded(in_python);
        let notes = error.messages()[0].notes.iter();
        Self {
            text: error.to_string(),
            kind: error.kind().to_string(),
            remedy: error.remedy().map(in_python),
            message: error.message().into(),
            place: error.origin().map(Place::from),
            notes: notes.map(|it| (it.text.clone(), it.origin.as_ref().map(Place::from))).collect(),
        }
    }
}

pub fn warning_text(warning: &Message) -> String {
    warning.clone().worded(&in_python).to_string()
}

/// How a setting that a message names is asked for in Python.
pub fn in_python(setting: &Setting) -> String {
    match setting {
        Setting::Passes(pipeline) => format!("run_passes({pipeline:?})"),
        Setting::Target(name) => format!("for_target({name:?})"),
        Setting::InputRelease(Some(release)) => format!("release={release}"),
        Setting::InputRelease(None) => "release=N".into(),
        Setting::OutputRelease => "convert_to=N".into(),
        Setting::Bytecode => "format=\"bytecode\"".into(),
        Setting::Function => "function=NAME".into(),
        Setting::Arguments => "arguments=".into(),
        Setting::FastMath => "fast_math=True".into(),
        Setting::KeepNames => "keep_names=True".into(),
        Setting::BytecodeVersion(_) => setting.to_string(),
    }
}

pub fn exception(py: Python, error: &Error) -> PyErr {
    let errors = py.import("tosa_opt._errors");
    match errors.and_then(|errors| errors.call_method1("error_from", (Fault::from(error),))) {
        Ok(exception) => PyErr::from_value(exception),
        Err(failure) => failure,
    }
}
