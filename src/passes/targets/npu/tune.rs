//! Tries each rule where it matches, and keeps the rewrite if the estimates say that it gains.

use super::Npu;
use super::ledger::Ledger;
use super::tactics::{CLEAN_UPS, TACTICS, Tactic};
use crate::dialect::Module;
use crate::ir::OpId;
use crate::passes::context::Context;
use crate::passes::targets::mend::Demands;
use crate::rewrite::{Patch, Pattern, Rewriter, Trial};

/// One rewrite opens the way for another, but seldom for a third.
const MAX_ROUNDS: usize = 3;

/// `budgets` has the SRAM that the module may come to need on each NPU, if it does not need more already.
pub fn run(
    module: &mut Module,
    context: &mut Context,
    npus: &[&Npu],
    budgets: &[u64],
    demands: &Demands,
) {
    let mut rewriter = context.rewriter(module);
    rewriter.tidy();
    let ledger = Ledger::new(npus, demands, rewriter.module());
    let peaks = npus.iter().map(|npu| npu.peak_sram_bytes(rewriter.module()));
    let budgets = peaks.zip(budgets).map(|(peak, &budget)| peak.max(budget)).collect();
    let mut tuner = Tuner { rewriter, ledger, npus, budgets, demands };
    for _ in 0..MAX_ROUNDS {
        let gains = TACTICS.iter().filter(|tactic| tuner.apply_everywhere(tactic)).count();
        tuner.rewriter.tidy();
        if gains == 0 {
            break;
        }
    }
}

struct Tuner<'a> {
    rewriter: Rewriter<'a>,
    ledger: Ledger<'a>,
    npus: &'a [&'a Npu],
    budgets: Vec<u64>,
    demands: &'a Demands<'a>,
}

/// A trial of the rewriter, and the same point in the ledger.
struct Attempt {
    trial: Trial,
    then: usize,
}

/// Whether an attempt must show that the model still fits its SRAM, which takes a look at all ops.
#[derive(Clone, Copy, PartialEq)]
enum Sram {
    Checked,
    Unchecked,
}

impl Tuner<'_> {
    /// Returns whether anything has changed. Most rewrites leave the peak of the SRAM alone, so
    /// they are checked one by one only if they fail together.
    fn apply_everywhere(&mut self, tactic: &Tactic) -> bool {
        let ops = self.rewriter.module().op_ids();
        let attempt = self.begin();
        let has_changed = self.apply(tactic, &ops, Sram::Unchecked);
        if !has_changed || self.fits_sram() {
            self.rewriter.keep(attempt.trial);
            return has_changed;
        }
        self.undo(attempt);
        self.apply(tactic, &ops, Sram::Checked)
    }

    fn apply(&mut self, tactic: &Tactic, ops: &[OpId], sram: Sram) -> bool {
        ops.iter().filter(|&&op| self.improve(tactic, op, sram)).count() > 0
    }

    /// Applies the alternative that gains most at `op`, if any does.
    fn improve(&mut self, tactic: &Tactic, op: OpId, sram: Sram) -> bool {
        let proposals = self.proposals(tactic.alternatives, op);
        let last = proposals.len().saturating_sub(1);
        let (mut best, mut best_gain) = (None, 0);
        for (index, (pattern, patch)) in proposals.into_iter().enumerate() {
            let attempt = self.begin();
            let gain = self.attempt(&attempt, pattern, patch, tactic.follow_ups);
            let gain = gain.filter(|_| sram == Sram::Unchecked || self.fits_sram()).unwrap_or(0);
            if gain > best_gain && index == last {
                // Nothing is left to beat it, so it need not be undone and applied again.
                self.rewriter.keep(attempt.trial);
                return true;
            }
            self.undo(attempt);
            if gain == 0 {
                let why = "it is not expected to save cycles within the NPU's limits";
                self.rewriter.refuse(pattern.rule, op, why);
            } else if gain > best_gain {
                (best, best_gain) = (Some(pattern), gain);
            }
        }
        best.is_some_and(|pattern| self.apply_winner(pattern, op, tactic.follow_ups))
    }

    fn apply_winner(&mut self, pattern: &Pattern, op: OpId, follow_ups: &[Tactic]) -> bool {
        let Some(patch) = pattern.propose(self.rewriter.module().op(op)) else { return false };
        let attempt = self.begin();
        let gains = self.attempt(&attempt, pattern, patch, follow_ups).is_some();
        if gains {
            self.rewriter.keep(attempt.trial)
        } else {
            self.undo(attempt)
        }
        gains
    }

    fn proposals<'p>(&self, patterns: &'p [Pattern], op: OpId) -> Vec<(&'p Pattern, Patch)> {
        let module = self.rewriter.module();
        let live = patterns.iter().filter(|_| module.is_live(op));
        live.filter_map(|pattern| Some((pattern, pattern.propose(module.op(op))?))).collect()
    }

    /// Returns the cycles that are saved, unless the attempt is to be undone.
    fn attempt(
        &mut self,
        attempt: &Attempt,
        pattern: &Pattern,
        patch: Patch,
        follow_ups: &[Tactic],
    ) -> Option<u64> {
        self.rewriter.apply(pattern.rule, patch).ok()?;
        self.rewriter.follow_up(|rewriter, op| _ = rewriter.try_patterns(op, &CLEAN_UPS));
        let neighbours = self.neighbours(&attempt.trial);
        self.ledger.update(self.rewriter.module(), neighbours);
        for tactic in follow_ups {
            self.apply(tactic, &self.neighbours(&attempt.trial), Sram::Unchecked);
        }
        let gain = self.ledger.gain_since(attempt.then)?;
        let module = self.rewriter.module();
        let mut touched =
            self.rewriter.touched_ops(&attempt.trial).filter(|&op| module.is_live(op));
        (!touched.any(|op| self.demands.breaks_tosa(module.op(op)))).then_some(gain)
    }

    /// The ops that `trial` has touched, and those whose results have gained or lost a reader.
    fn neighbours(&self, trial: &Trial) -> Vec<OpId> {
        let module = self.rewriter.module();
        let touched = self.rewriter.touched_ops(trial);
        let operands = self.rewriter.former_operands(trial).map(|value| module.value(value));
        let operands = operands.filter(|value| !value.is_constant());
        // A reader's cost depends on whether it is the only one, so two are enough to see a change.
        let others = operands.flat_map(|value| value.op().into_iter().chain(value.users().take(2)));
        let mut ops: Vec<_> = touched.chain(others.map(|op| op.id)).collect();
        ops.sort();
        ops.dedup();
        ops
    }

    fn fits_sram(&self) -> bool {
        let peaks = self.npus.iter().map(|npu| npu.peak_sram_bytes(self.rewriter.module()));
        peaks.zip(&self.budgets).all(|(peak, &budget)| peak <= budget)
    }

    fn begin(&mut self) -> Attempt {
        Attempt { trial: self.rewriter.begin_trial(), then: self.ledger.now() }
    }

    fn undo(&mut self, attempt: Attempt) {
        self.rewriter.undo(attempt.trial);
        self.ledger.roll_back(attempt.then);
    }
}
