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

#![warn(missing_docs)]

mod api;
mod cli;
mod diagnostic;
mod dialect;
mod eval;
mod formats;
mod ir;
mod passes;
mod rewrite;

mod tensor;

pub use api::{Error, Model};
#[doc(hidden)]
pub use cli::run_command_line;
pub use dialect::Release;
