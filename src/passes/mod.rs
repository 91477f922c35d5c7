//! The passes, and the registry that names them. Knows nothing of flags or files.

mod canonicalize;
mod cse;
mod fold;
mod options;
mod pipeline;

use crate::diagnostic::Diagnostic;
use crate::dialect::Module;
pub use options::{OptionDef, OptionKind, Options};
pub use pipeline::{Pass, PipelineError, parse_pipeline};

/// Every pass, in the order that `--help` lists them.
pub static REGISTRY: &[&PassDef] = &[&fold::PASS, &canonicalize::PASS, &cse::PASS];

/// A pass fails with all the errors that it found.
pub type PassResult = Result<(), Vec<Diagnostic>>;

pub struct PassDef {
    pub name: &'static str,
    pub summary: &'static str,
    pub options: &'static [OptionDef],
    pub run: fn(&mut Module, &Options, &mut Context) -> PassResult,
}

/// What all the passes of a run share.
#[derive(Clone, Default)]
pub struct Context {
    /// Whether to leave out the two float identities that do not hold for NaN, infinity or `-0.0`.
    pub strict_float: bool,
    /// What passes have to say, other than errors. It goes to standard error.
    pub log: String,
}
