//! `tosa_opt._native`: the library's items, as plain data for the Python half of the package.

mod arrays;
mod attributes;
mod buffer;
mod builder;
mod comparison;
mod graph;
mod messages;
mod model;
mod worker;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::{self, Write};

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::builder::Builder;
    #[pymodule_export]
    use super::comparison::compare;
    #[pymodule_export]
    use super::graph::{Op, Value};
    #[pymodule_export]
    use super::model::Module;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the program, and tells whether it has succeeded.
    #[pyfunction]
    fn command_line(py: Python, arguments: Vec<OsString>) -> PyResult<bool> {
        super::worker::run(py, |_| {
            let succeeded = tosa_opt::run_as("tosaopt", arguments.into_iter());
            // Rust flushes it when its own `main` ends, and here there is none.
            Ok(io::stdout().flush().is_ok() && succeeded)
        })
    }
}
