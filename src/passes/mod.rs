//! The passes, and the registry that names them. Knows nothing of flags or files.

mod arith_const;
mod canonicalize;
mod common;
mod convert;
mod cse;
mod decompose;
mod fold;
mod fuse_conv_affine;
mod infer_shapes;
mod inline;
mod lower;
mod make_broadcastable;
mod op_stats;
mod optimize;
mod options;
mod pipeline;
mod reduce_transposes;
mod report;
mod retype;
mod scale_reciprocal;
mod set_input_shapes;
mod strip_debuginfo;
mod symbol_dce;
mod validate;
mod view_op_graph;

use crate::diagnostic::Diagnostic;
use crate::dialect::Module;
use crate::rewrite::Outcome;
pub use options::{OptionDef, OptionKind, Options};
pub use pipeline::{Pass, PipelineError, parse_pipeline};
pub use report::Census;

/// Every pass, in the order that `--help` lists them.
pub static REGISTRY: &[&PassDef] = &[
    &fold::PASS,
    &optimize::PASS,
    &canonicalize::PASS,
    &cse::PASS,
    &inline::PASS,
    &symbol_dce::PASS,
    &strip_debuginfo::PASS,
    &infer_shapes::PASS,
    &set_input_shapes::PASS,
    &make_broadcastable::PASS,
    &decompose::PASS,
    &reduce_transposes::PASS,
    &fuse_conv_affine::PASS,
    &scale_reciprocal::PASS,
    &retype::SIGNLESS,
    &retype::NARROW_I64,
    &retype::NARROW_F64,
    &arith_const::PASS,
    &validate::PASS,
    &validate::ATTACH_TARGET,
    &lower::PIPELINE,
    &lower::LINALG,
    &lower::LINALG_NAMED,
    &lower::ARITH,
    &lower::TENSOR,
    &lower::SCF,
    &view_op_graph::PASS,
    &op_stats::PASS,
];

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
