//! The only place that knows passes and their options as text.

mod counterparts;
mod options;
mod pipeline;
mod shapes;
mod table;

use super::context::Pass;
use super::convert;
use super::targets::{Consumer, legalize, stages};
use crate::diagnostic::hint;
use crate::dialect::Release;
pub use counterparts::{nesting, title};
pub use pipeline::{parse_pipeline, print_pipeline};
pub use table::REGISTRY;

const CONVERSION: &str = "output-version";

#[derive(Debug, thiserror::Error)]
pub enum PipelineError {
    #[error("there is no pass called `{name}`{hint}")]
    UnknownPass { name: String, hint: String },
    #[error("{pass}: {why}")]
    BadOptions { pass: &'static str, why: String },
    #[error("passes can be nested under builtin.module, func.func or any, but not under `{0}`")]
    UnknownAnchor(String),
    #[error(
        "the pipeline is malformed at {0}: expected text such as builtin.module(func.func(canonicalize),cse)"
    )]
    Malformed(String),
}

pub fn parse_pass(name: &str, options: &str) -> Result<Pass, PipelineError> {
    let entry = REGISTRY.iter().find(|entry| entry.name == name);
    let entry = entry.ok_or_else(|| PipelineError::UnknownPass {
        name: name.into(),
        hint: hint(name, REGISTRY.iter().map(|entry| entry.name)),
    })?;
    entry.with_options(options).map_err(|why| PipelineError::BadOptions { pass: entry.name, why })
}

/// The pass that rewrites a module for another release.
pub fn conversion(release: Release) -> Pass {
    Pass::new(CONVERSION, |module, _, &release| convert::run(module, release), release)
}

/// The passes that make a module legal for `consumer`, optimize it and validate it.
pub fn for_consumer(consumer: &'static Consumer) -> Vec<Pass> {
    vec![
        Pass::new(CONVERSION, stages::convert, consumer),
        Pass::new(table::LEGALIZE, legalize::run, consumer.requirements()),
        Pass::new(table::OPTIMIZE, stages::optimize, consumer),
        Pass::new(table::VALIDATE, stages::check, consumer),
    ]
}
