//! What a pass is, and what the passes of one run share.

mod allowance;
mod names;
mod pass;

use crate::dialect::Module;
use crate::rewrite::{Journal, Policy, Rewriter};
pub use allowance::{Allowance, FoldOptions, Room, growth};
pub use names::ValueNames;
pub use pass::{Anchor, Pass};

/// A pass fails with all the errors that it found.
pub type PassResult = Result<(), Vec<crate::diagnostic::Diagnostic>>;

#[derive(Clone)]
pub struct Context {
    pub(super) policy: Policy,
    pub journal: Journal,
    /// What passes such as `print-op-stats` have printed.
    pub output: String,
    /// Whether validation reports the errors of one kind as one.
    pub groups_errors: bool,
    pub names: ValueNames,
    pub(super) allowance: Allowance,
    /// The report explains by these why an op has stayed. No pass reads them.
    pub(super) last_fold: FoldOptions,
}

impl Context {
    pub fn new(policy: Policy) -> Self {
        Self {
            policy,
            journal: Journal::default(),
            output: String::new(),
            groups_errors: false,
            names: ValueNames::default(),
            allowance: Allowance::default(),
            last_fold: FoldOptions::default(),
        }
    }

    pub(super) fn rewriter<'m>(&'m mut self, module: &'m mut Module) -> Rewriter<'m> {
        Rewriter::new(module, &self.policy, &mut self.journal)
    }

    /// For rules that add constants. `max_growth` widens the allowance for them alone.
    pub(super) fn rewriter_with_room<'m>(
        &'m mut self,
        module: &'m mut Module,
        max_growth: usize,
    ) -> (Rewriter<'m>, Room<'m>) {
        let room = Room { allowance: &mut self.allowance, max_growth, splats: self.policy.splats };
        (Rewriter::new(module, &self.policy, &mut self.journal), room)
    }

    /// Runs `work` under the policy that `change` makes of the present one.
    pub(super) fn under<T>(
        &mut self,
        change: impl FnOnce(Policy) -> Policy,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.policy.clone();
        self.policy = change(outer.clone());
        let result = work(self);
        self.policy = outer;
        result
    }

    /// For a pass that prepares a model for a consumer. While `work` runs, nothing is emulated, and
    /// the regions that use no value from outside stay so.
    pub(super) fn for_consumers<T>(
        &mut self,
        module: &mut Module,
        work: impl FnOnce(&mut Module, &mut Self) -> T,
    ) -> T {
        let policy = self.policy.clone().without_emulation().keeping_isolation(module);
        self.under(|_| policy, |context| work(module, context))
    }
}
