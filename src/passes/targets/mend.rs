//! Holds a module to TOSA's rules and to a consumer's limits: mends the ops that break one, and
//! names those that are left.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::limits::{Limits, tosa};
use crate::diagnostic::{Diagnostic, counted};
use crate::dialect::profiles::{self, Validator};
use crate::dialect::{Family, Module, Op};
use crate::ir::OpId;
use crate::passes::context::{Context, FoldOptions, PassResult};
use crate::passes::fold::Folder;
use crate::rewrite::{Grade, Pattern, Policy, Rewriter, Rule};

/// All that a module is held to.
pub struct Demands<'v> {
    validator: &'v Validator,
    limits: Vec<&'static Limits>,
}

impl<'v> Demands<'v> {
    pub fn new(validator: &'v Validator, limits: &[&'static Limits]) -> Self {
        let unchecked = validator.is_strict.then_some(&tosa::UNCHECKED);
        Self { validator, limits: limits.iter().copied().chain(unchecked).collect() }
    }

    pub fn are_met(&self, module: &Module) -> bool {
        !module.ops().any(|op| self.breaks_tosa(op) || self.hits_a_limit(op))
    }

    pub fn breaks_tosa(&self, op: Op) -> bool {
        self.validator.rejects(op)
    }

    pub fn hits_a_limit(&self, op: Op) -> bool {
        self.limits.iter().any(|limits| limits.hit_by(op).next().is_some())
    }

    /// TOSA's rules come first, since an op that breaks one mostly hits a limit too.
    pub fn check(&self, module: &Module, in_groups: bool) -> PassResult {
        self.validator.check(module, in_groups)?;
        let objection = |op| self.limits.iter().find_map(|limits| limits.objection_to(op));
        let errors: Vec<Diagnostic> = module.ops().filter_map(objection).collect();
        if errors.is_empty() { Ok(()) } else { Err(profiles::grouped(errors, in_groups)) }
    }

    fn mends_for(&self, op: Op) -> Vec<&'static Pattern> {
        let of_tosa = if self.validator.rejects(op) { tosa::MENDS } else { &[] };
        let hits = self.limits.iter().flat_map(|limits| limits.hit_by(op));
        of_tosa.iter().chain(hits.flat_map(|limit| limit.mends)).collect()
    }

    /// Mends what it can. A mend may round, and then a line says so.
    pub fn mend(&self, module: &mut Module, context: &mut Context) {
        // A sweep also drops dead ops, and a module that meets the demands is to stay as it is.
        if self.are_met(module) {
            return;
        }
        let rounded = context.under(Policy::with_rounding, |context| self.sweep(module, context));
        for (rule, count) in rounded {
            let ops = counted(count, "op");
            context.output +=
                &format!("tosa-legalize: applied {rule} to {ops}, which may round differently\n");
        }
    }

    /// Returns how often each rule that rounds was applied.
    ///
    /// What a mend makes of constants is folded. No other rule runs, since it might undo a mend.
    fn sweep(&self, module: &mut Module, context: &mut Context) -> BTreeMap<&'static str, usize> {
        let (mut rewriter, room) = context.rewriter_with_room(module, 0);
        let options = FoldOptions { is_for_consumer: true, ..FoldOptions::default() };
        let mut folder = Folder::new(rewriter.module(), options, room, false);
        let mut foldable = HashSet::default();
        let mut rounded = BTreeMap::new();
        rewriter.sweep(|rewriter, op| {
            if foldable.contains(&op) && folder.fold(rewriter, op) {
                return;
            }
            let first_new = rewriter.module().next_op_id();
            let is_constant = rewriter.module().op(op).family() == Family::Constant;
            let Some(rule) = self.mend_op(rewriter, op) else { return };
            // To fold the mend of a constant would give that constant again.
            if !is_constant {
                foldable.extend(rewriter.module().newest_until(first_new));
            }
            if rule.grade > Grade::Exact {
                *rounded.entry(rule.name).or_default() += 1;
            }
        });
        rounded
    }

    /// Returns the rule that it has applied.
    fn mend_op(&self, rewriter: &mut Rewriter, op: OpId) -> Option<Rule> {
        self.mends_for(rewriter.module().op(op)).into_iter().find_map(|pattern| {
            let patch = pattern.propose(rewriter.module().op(op))?;
            rewriter.apply(pattern.rule, patch).ok().map(|_| pattern.rule)
        })
    }
}
