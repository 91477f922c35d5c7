//! `mlir-opt` for the TOSA dialect. `docs/architecture.md` describes the modules.

mod cli;
mod diagnostic;
mod dialect;
mod eval;
mod ir;
mod passes;
mod rewrite;
mod syntax;
mod tensor;

#[doc(hidden)]
pub use cli::run_command_line;
