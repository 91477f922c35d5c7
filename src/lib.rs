//! `mlir-opt` for the TOSA dialect: reads textual MLIR, runs passes, and prints the result.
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
//! | Read, convert and write | [`Model`] |
//! | Run passes with options, logs or a [`Report`], and check that they keep results | [`Pipeline`] |
//! | Evaluate | [`Function`] and [`Tensor`] |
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
mod rewrite;
mod tensor;

pub use api::{
    Census, Equivalence, Error, Function, Leftover, Message, Model, Origin, Pass, PassLog,
    Pipeline, Progress, ReadOptions, Report, Rewrite, Severity, Source, Split, Tensor,
};
pub use check::ResultDifference;
pub use dialect::Release;
pub use formats::text::PrintOptions;
pub use rewrite::Grade;
pub use tensor::on_one_thread;

// The program compiles `cli` itself, where only the public items are in reach. It is here as well
// for those who embed the whole program.
#[cfg(feature = "cli")]
extern crate self as tosa_opt;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
