//! `mlir-opt` for the TOSA dialect: reads a model, runs passes, and writes the result.
//!
//! ```
//! let text = r#"
//!   func.func @main() -> tensor<2xf32> {
//!     %0 = "tosa.const"() <{values = dense<[4.0, -0.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
//!     %1 = tosa.reciprocal %0 : (tensor<2xf32>) -> tensor<2xf32>
//!     return %1 : tensor<2xf32>
//!   }"#;
//! let model = tosa_opt::Model::parse("example.mlir", text, None)?;
//! let folded = model.run_passes("tosa-layerwise-constant-fold")?;
//! assert!(folded.to_string().contains("dense<[2.500000e-01, -2.000000e+00]>"));
//! # Ok::<(), tosa_opt::Error>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Read, convert and write, in any [`Format`] | [`Model`] |
//! | Run passes with options, logs or a [`Report`], and check that they keep results | [`Pipeline`] |
//! | Make a model legal and fast for IREE, Vela or Arm's tools | [`Pass::for_target`] and [`Target`] |
//! | Evaluate, and look at the values on the way | [`Function`] and [`Tensor`] |
//! | Walk the graph, and write a rewrite of your own | [`Model::ops`] and [`Model::rewrite`] |
//! | Shrink a model that makes a tool fail | [`Model::reduce`] |
//! | Find where two models differ | [`Model::compare`] |
//! | Work on a model that is larger than memory | [`Source::map`] or [`Source::copy`] |
//! | Write a file whole or not at all | [`write_file`] and [`OutputFile`] |
//! | End long work from another thread | [`Cancellation`] |
//! | Learn what went wrong, and where | [`Error`] and [`Origin`] |
//!
//! The `tosa-opt` program uses nothing else. It is the default feature `cli`.

#![warn(missing_docs)]

mod api;
mod check;
mod diagnostic;
mod dialect;
mod eval;
mod formats;
mod ir;
mod passes;
mod reduce;
mod rewrite;
mod storage;
mod tensor;

pub use api::{
    Attribute, Builder, Cancellation, Census, CompareOptions, EncodeOptions, Encoded, Equivalence,
    Error, ErrorKind, Function, Inspection, Leftover, Message, Model, NewOp, NpuEstimate,
    NpzWriter, OnValue, Op, OpCost, Origin, OutputFile, Part, Pass, PassLog, Pipeline, Port,
    Progress, ReadOptions, Report, Rewrite, Severity, Source, Split, Target, Tensor, Value, Weight,
    read_npz, write_file,
};
pub use check::{Closeness, ResultDifference};
pub use diagnostic::Setting;
pub use dialect::Release;
pub use formats::Format;
pub use formats::text::PrintOptions;
pub use rewrite::Grade;
pub use tensor::on_one_thread;

/// Has `cargo test` run the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../docs/rewriting.md")]
struct RewritingManual;

// `cli` is here so that the Python package can embed the whole program. It names the library as any
// other client does, and `tests/architecture.rs` keeps it to the public items.
#[cfg(feature = "cli")]
extern crate self as tosa_opt;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{run_as, run_command_line};
