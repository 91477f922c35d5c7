//! The passes, and the registry that names them. Knows nothing of flags or files.

mod common;
mod convert;
mod fold;
mod inspect;
mod legalize;
mod lower;
mod optimize;
mod options;
mod pipeline;
mod registry;
mod simplify;

use crate::diagnostic::Diagnostic;
use crate::dialect::Module;
use crate::rewrite::Outcome;
pub use inspect::report::Census;
pub use options::{OptionDef, OptionKind, Options};
pub use pipeline::{Pass, PipelineError, parse_pipeline};
pub use registry::REGISTRY;

/// A pass fails with all the errors that it found.
pub type PassResult = Result<(), Vec<Diagnostic>>;

pub struct PassDef {
    pub name: &'static str,
    pub summary: &'static str,
    pub options: &'static [OptionDef],
    pub run: fn(&mut Module, &Options, &mut Context) -> PassResult,
}

/// What the passes that run on one module share.
#[derive(Clone, Default)]
pub struct Context {
    /// Whether to leave out the float rewrites that do not hold for NaN, infinity or `-0.0`.
    pub strict_float: bool,
    /// What passes have to say, other than errors. It goes to standard error.
    pub log: String,
    /// The revision of the module, and the setting of `strict_float`, at which the canonicalization
    /// patterns last found nothing to do. Pipelines tend to ask again at once.
    canonical: Option<(u64, bool)>,
}

impl Context {
    pub fn new(strict_float: bool) -> Self {
        Self { strict_float, ..Self::default() }
    }

    fn is_canonical(&self, module: &Module) -> bool {
        self.canonical == Some((module.revision(), self.strict_float))
    }

    /// Records how a run of the driver that included the canonicalization patterns ended.
    fn record_outcome(&mut self, module: &Module, outcome: Outcome) {
        self.canonical =
            (outcome == Outcome::Converged).then_some((module.revision(), self.strict_float));
    }
}
