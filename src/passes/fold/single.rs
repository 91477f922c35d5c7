//! The first rule: an op folds if each of its inputs is a splat or has no other user.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::emulation::mlir_opt_folds;
use super::quantization::protected_ops;
use crate::dialect::{Family, Module, Op, Value};
use crate::eval::{self, Results};
use crate::ir::OpId;
use crate::passes::analyses::candidate::{Candidate, Reason, is_on_constants, replacement};
use crate::passes::analyses::stored_weights::widens_stored_weight;
use crate::passes::context::{FoldOptions, Room, growth};
use crate::rewrite::{Rewriter, Rule, SMALL_RESULT, Splats};

const RULE: Rule = Rule::exact("fold");

pub struct Folder<'a> {
    pub options: FoldOptions,
    pub room: Room<'a>,
    /// Whether it folds only what `mlir-opt` does.
    pub emulates: bool,
    /// Ops that stay whatever else folds, so that they are not evaluated again.
    pub kept: HashMap<OpId, Reason>,
    /// Whether an op on constants has stayed since this was last cleared.
    pub has_declined: bool,
}

/// What folding an op gives.
pub struct Folded {
    results: Results,
    /// The stored bytes of the inputs that go away with the op.
    freed: usize,
}

impl<'a> Folder<'a> {
    pub fn new(module: &Module, options: FoldOptions, room: Room<'a>, emulates: bool) -> Self {
        let kept = if options.is_for_consumer { protected_ops(module) } else { HashMap::default() };
        Self { options, room, emulates, kept, has_declined: false }
    }

    /// Returns whether the op was evaluated, even if a user then rejected the value as a parameter.
    #[inline]
    pub fn fold(&mut self, rewriter: &mut Rewriter, id: OpId) -> bool {
        // Most ops leave here, before anything large is set up.
        is_on_constants(rewriter.module().op(id)) && self.fold_constants(rewriter, id)
    }

    #[inline(never)]
    fn fold_constants(&mut self, rewriter: &mut Rewriter, id: OpId) -> bool {
        let op = rewriter.module().op(id);
        match self.decide(op) {
            None => false,
            Some(Ok(Folded { results, freed })) => {
                let added = self.bytes_of(&results);
                let edit = replacement(op, results);
                if rewriter.apply_edit(RULE, id, edit).is_ok() {
                    self.room.record(added, freed);
                }
                true
            }
            Some(Err(reason)) => {
                self.has_declined = true;
                rewriter.refuse(RULE, id, reason);
                false
            }
        }
    }

    /// `None` unless `op` is a computation on constants alone.
    pub fn decide(&mut self, op: Op) -> Option<Result<Folded, Reason>> {
        Some(Candidate::of(op)?.and_then(|candidate| self.evaluate(&candidate)))
    }

    fn evaluate(&mut self, candidate: &Candidate) -> Result<Folded, Reason> {
        let op = candidate.op;
        if let Some(reason) = self.kept.get(&op.id) {
            return Err(reason.clone());
        }
        if self.emulates && !mlir_opt_folds(op, self.options.reduces_shared) {
            return Err(Reason::Emulation);
        }
        let freed = self.freed_bytes(candidate)?;
        let mut results = candidate.compute(|bytes| {
            self.check_widening([op], bytes, freed)?;
            self.check_growth(op.module, bytes, freed)
        });
        // A splat costs nothing to compute, so it can be weighed in full afterwards.
        if self.room.splats == Splats::InFull
            && let Ok(splats) = &results
        {
            results = self.check_growth(op.module, self.bytes_of(splats), freed).and(results);
        }
        if let Err(reason) = &results {
            // Growth may pass later, and for an op with a kernel it is cheap to check again.
            let is_growth = matches!(reason, Reason::Growth { .. } | Reason::Allowance { .. });
            if !is_growth || !eval::has_kernel(op) {
                self.kept.insert(op.id, reason.clone());
            }
        }
        Ok(Folded { results: results?, freed })
    }

    fn bytes_of(&self, results: &Results) -> usize {
        results.iter().map(|data| self.room.splats.bytes_of(data)).fold(0, usize::saturating_add)
    }

    /// Whether a fold may add `added` bytes where it frees `freed`.
    pub fn check_growth(
        &mut self,
        module: &Module,
        added: usize,
        freed: usize,
    ) -> Result<(), Reason> {
        let bytes = growth(added, freed);
        if added > SMALL_RESULT && bytes > self.options.max_growth {
            Err(Reason::Growth { bytes })
        } else if self.room.allowance.shortfall(module, bytes) > self.options.max_growth {
            Err(Reason::Allowance { bytes })
        } else {
            Ok(())
        }
    }

    /// A weight that is stored narrow was made so on purpose. The allowance does not pay for
    /// undoing that, however small the result of `ops` is.
    pub fn check_widening<'m>(
        &self,
        ops: impl IntoIterator<Item = Op<'m>>,
        added: usize,
        freed: usize,
    ) -> Result<(), Reason> {
        let bytes = growth(added, freed);
        if bytes > self.options.max_growth && ops.into_iter().any(widens_stored_weight) {
            return Err(Reason::Growth { bytes });
        }
        Ok(())
    }

    fn freed_bytes(&self, candidate: &Candidate) -> Result<usize, Reason> {
        let may_share = self.options.reduces_shared && candidate.op.family() == Family::Reduction;
        let mut inputs: SmallVec<[_; 3]> = candidate.inputs().collect();
        inputs.sort_unstable_by_key(|(value, _)| value.id);
        inputs.dedup_by_key(|(value, _)| value.id);
        let mut freed = 0usize;
        for (value, tensor) in inputs {
            if !is_exclusive(value) {
                if tensor.as_splat().is_none() && !may_share {
                    return Err(Reason::SharedOperand);
                }
            } else if value.uncast().has_own_data() {
                freed = freed.saturating_add(self.room.splats.bytes_of(tensor));
            }
        }
        Ok(freed)
    }
}

fn is_exclusive(value: Value) -> bool {
    value.has_one_user() && value.uncast().has_one_user()
}
