//! Rewrites that can be taken back, for a search that judges them by their result.
//!
//! During a trial, an erased op is only taken out of its block and off its operands, and each
//! change is logged. Trials nest.

use smallvec::SmallVec;

use super::Rewriter;
use crate::ir::{Attrs, BlockId, OpId, ValueId};

type Values = SmallVec<[ValueId; 4]>;

/// A change to an op, and how the op was before it.
pub(super) struct Change {
    op: OpId,
    operands: Values,
    kind: ChangeKind,
}

enum ChangeKind {
    Operands,
    Attrs(Attrs),
    Erased { block: BlockId, next: Option<OpId> },
}

/// The point at which a trial began.
pub struct Trial {
    changes: usize,
    records: usize,
    first_new: OpId,
    is_outermost: bool,
}

impl Rewriter<'_> {
    /// It must end in [`Self::keep`] or [`Self::undo`].
    pub fn begin_trial(&mut self) -> Trial {
        Trial {
            is_outermost: self.changes.is_none(),
            changes: self.changes.get_or_insert_default().len(),
            records: self.journal.records.len(),
            first_new: self.module.next_op_id(),
        }
    }

    pub fn keep(&mut self, trial: Trial) {
        if !trial.is_outermost {
            return;
        }
        for change in self.changes.take().into_iter().flatten() {
            if let ChangeKind::Erased { .. } = change.kind {
                self.module.erase(change.op);
            }
        }
    }

    pub fn undo(&mut self, trial: Trial) {
        let changes = self.changes.as_mut().map(|all| all.split_off(trial.changes));
        for Change { op, operands, kind } in changes.into_iter().flatten().rev() {
            self.module.set_operands(op, &operands);
            match kind {
                ChangeKind::Operands => {}
                ChangeKind::Attrs(attrs) => _ = self.module.replace_attrs(op, attrs),
                ChangeKind::Erased { block, next } => self.module.place(op, block, next),
            }
        }
        self.module.erase_since(trial.first_new);
        self.journal.records.truncate(trial.records);
        self.changes.take_if(|_| trial.is_outermost);
    }

    /// The ops that `trial` has made, changed or erased so far. One may come twice.
    pub fn touched_ops(&self, trial: &Trial) -> impl Iterator<Item = OpId> {
        let new = OpId::each_in(trial.first_new..self.module.next_op_id());
        new.chain(self.changes_in(trial).iter().map(|change| change.op))
    }

    /// The values that those ops read before.
    pub fn former_operands(&self, trial: &Trial) -> impl Iterator<Item = ValueId> {
        self.changes_in(trial).iter().flat_map(|change| change.operands.iter().copied())
    }

    fn changes_in(&self, trial: &Trial) -> &[Change] {
        self.changes.as_deref().map_or(&[], |all| &all[trial.changes..])
    }

    pub(super) fn is_on_trial(&self) -> bool {
        self.changes.is_some()
    }

    /// For users that are about to read another value.
    pub(super) fn log_users(&mut self, value: ValueId) {
        let Some(changes) = &mut self.changes else { return };
        for op in self.module.users(value) {
            let operands = self.module[op].operands().collect();
            changes.push(Change { op, operands, kind: ChangeKind::Operands });
        }
    }

    pub(super) fn log_amendment(&mut self, op: OpId, operands: Values, attrs: Attrs) {
        if let Some(changes) = &mut self.changes {
            changes.push(Change { op, operands, kind: ChangeKind::Attrs(attrs) });
        }
    }

    /// Erases `op`, but so that it can come back if a trial is under way.
    pub(super) fn erase_revocably(&mut self, op: OpId) {
        let (Some(changes), Some(block)) = (&mut self.changes, self.module.block_of(op)) else {
            return self.module.erase(op);
        };
        let kind = ChangeKind::Erased { block, next: self.module.next_op(op) };
        changes.push(Change { op, operands: self.module[op].operands().collect(), kind });
        self.module.detach(op);
        self.module.set_operands(op, &[]);
    }
}
