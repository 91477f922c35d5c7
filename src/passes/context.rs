//! What the passes of one run share.

use super::common::FoldState;
use crate::dialect::Module;
use crate::ir::ValueId;
use crate::rewrite::{Journal, Policy, Rewriter};

#[derive(Clone, Default)]
pub struct Context {
    pub policy: Policy,
    pub journal: Journal,
    /// What passes such as `--print-op-stats` have printed.
    pub output: String,
    /// Whether validation reports the errors of one kind as one.
    pub groups_errors: bool,
    /// What the input file calls its values, if a pass asks for them by name.
    pub value_names: Vec<(String, ValueId)>,
    /// What they are called when the input is printed.
    pub printed_names: Vec<(String, ValueId)>,
    pub(super) fold: FoldState,
    /// The revision at which the canonicalization patterns last found nothing to do under the
    /// present policy. Pipelines tend to ask again at once.
    pub(super) canonical_at: Option<u64>,
}

impl Context {
    pub fn new(policy: Policy) -> Self {
        Self { policy, ..Self::default() }
    }

    pub(super) fn rewriter<'m>(&'m mut self, module: &'m mut Module) -> Rewriter<'m> {
        Rewriter::new(module, &self.policy, &mut self.journal)
    }

    /// Runs `work` under another policy.
    pub(super) fn under<T>(&mut self, policy: Policy, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.policy, policy);
        self.canonical_at = None;
        let result = work(self);
        self.policy = outer;
        self.canonical_at = None;
        result
    }

    /// The policy of a pass whose whole job is rules of the rounding grade. To ask for the pass
    /// is to ask for those.
    pub(super) fn with_rounding(&self) -> Policy {
        Policy { reassociate: true, ..self.policy.clone() }
    }
}
