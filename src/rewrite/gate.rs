//! The gate that every patch passes. It checks the rule's grade and the result's
//! validity, tells the journal, and feeds the worklist.

use std::fmt::Display;

use smallvec::SmallVec;

use super::rule::Find;
use super::{Edit, Patch, Pattern, Patterns, Place, Record, Rewriter, Rule, SMALL_RESULT, Splats};
use crate::diagnostic::Result;
use crate::dialect::{Builder, Expr, Family, NewOp, Op, OpKind};
use crate::ir::{Attrs, Location, OpId, ValueId};
use crate::tensor::Tensor;

type Values = SmallVec<[ValueId; 4]>;

/// An edit that has passed its checks, and that can no longer fail.
enum Staged {
    Replace(Values),
    Constant(Tensor),
    /// The op has its new operands and attributes already. These are the former ones.
    Amended(Values, Attrs),
    MergeInto(OpId),
}

type StagedEdits = SmallVec<[(OpId, Staged); 1]>;

impl Rewriter<'_> {
    /// Offers `op` to each pattern in turn, up to the first that matches and whose grade is on.
    /// Returns whether there was one.
    #[inline]
    pub fn try_patterns(&mut self, id: OpId, patterns: &Patterns) -> bool {
        for &Pattern { rule, find, .. } in patterns.for_kind(self.module.op(id).kind()) {
            let is_on = self.policy.objection_to(rule.grade).is_none();
            if !is_on && !self.journal.is_recording {
                continue;
            }
            let op = self.module.op(id);
            match find {
                Find::Edit(find) => {
                    let Some(edit) = find(op) else { continue };
                    if self.policy.splats == Splats::InFull && makes_large_splat(op, &edit) {
                        self.refuse(
                            rule,
                            id,
                            "the output would hold its result element by element",
                        );
                        continue;
                    }
                    let _ = self.apply_edit(rule, id, edit);
                }
                Find::Patch(find) => {
                    let Some(patch) = find(op) else { continue };
                    let _ = self.apply(rule, patch);
                }
            }
            if is_on {
                return true;
            }
        }
        false
    }

    /// Returns the values that the patch has inserted. It fails, and changes nothing, if the rule's
    /// grade is off, or if the module's release cannot express the result or rejects it.
    pub fn apply(&mut self, rule: Rule, patch: Patch) -> Result<Vec<ValueId>> {
        self.all_or_nothing(rule, patch.subject, |rewriter, staged| rewriter.stage(patch, staged))
    }

    /// Like [`Self::apply`], for a patch that is one edit.
    pub fn apply_edit(&mut self, rule: Rule, op: OpId, edit: Edit) -> Result<()> {
        self.all_or_nothing(rule, op, |rewriter, staged| {
            rewriter.stage_and_verify(op, edit, &[], staged)
        })
    }

    /// Commits what `stage` has staged, or undoes it if that fails.
    fn all_or_nothing<T>(
        &mut self,
        rule: Rule,
        root: OpId,
        stage: impl FnOnce(&mut Self, &mut StagedEdits) -> Result<T>,
    ) -> Result<T> {
        if let Some(why) = self.policy.objection_to(rule.grade) {
            self.refuse(rule, root, why);
            return Err(self.module.op(root).error(why));
        }
        if !self.journal.take_fuel() {
            return Err(self.module.op(root).error("no more rewrites may be tried"));
        }
        let record = self.journal.is_recording.then(|| Record::new(rule, self.module.op(root)));
        let first_new = self.module.next_op_id();
        let mut staged = StagedEdits::new();
        let result = stage(self, &mut staged);
        match &result {
            Ok(_) => {
                self.module.newest_until(first_new).for_each(|new| self.queue(new));
                staged.drain(..).for_each(|(op, edit)| self.commit(op, edit));
                if let Some(record) = record {
                    self.journal.records.push(record);
                }
            }
            Err(error) => {
                self.roll_back(staged, first_new);
                self.refuse(rule, root, &error.error().text);
            }
        }
        result
    }

    /// For a rule that matches `op`, but has a reason of its own to leave it.
    pub fn refuse(&mut self, rule: Rule, op: OpId, why: impl Display) {
        self.journal.refused(rule, self.module.op(op), why);
    }

    /// Does all that can fail.
    fn stage(&mut self, patch: Patch, staged: &mut StagedEdits) -> Result<Vec<ValueId>> {
        let mut inserted = Vec::with_capacity(patch.insertions.len());
        for (place, expr) in patch.insertions {
            inserted.push(self.build(place, expr, &inserted)?);
        }
        for (op, edit) in patch.edits {
            self.stage_and_verify(op, edit, &inserted, staged)?;
        }
        Ok(inserted)
    }

    #[inline(always)]
    fn stage_and_verify(
        &mut self,
        op: OpId,
        edit: Edit,
        inserted: &[ValueId],
        staged: &mut StagedEdits,
    ) -> Result<()> {
        let edit = self.stage_edit(op, edit, inserted)?;
        let is_amended = matches!(edit, Staged::Amended(..));
        staged.push((op, edit));
        if is_amended { self.module.op(op).verify() } else { Ok(()) }
    }

    fn stage_edit(&mut self, op: OpId, edit: Edit, inserted: &[ValueId]) -> Result<Staged> {
        match edit {
            Edit::Constant(tensor) => {
                let result = self.module.op(op).result();
                if result.parameter_users().next().is_none() && !self.is_on_trial() {
                    return Ok(Staged::Constant(tensor));
                }
                // The users must accept its value as a parameter, which only a replacement checks.
                // And only a replacement can be taken back.
                self.stage_replacement(op, [Expr::Constant(tensor, result.ty().clone())], inserted)
            }
            Edit::Replace(replacements) => self.stage_replacement(op, replacements, inserted),
            Edit::MergeInto(earlier) => Ok(Staged::MergeInto(earlier)),
            Edit::SetOperands(operands) => {
                Ok(self.amend(op, &operands, self.module[op].attrs().clone()))
            }
            Edit::Amend(operands, attrs) => {
                let built = operands
                    .into_iter()
                    .map(|operand| self.build(Place::Before(op), operand, inserted));
                let operands: Values = built.collect::<Result<_>>()?;
                Ok(self.amend(op, &operands, attrs))
            }
        }
    }

    fn stage_replacement(
        &mut self,
        op: OpId,
        replacements: impl IntoIterator<Item = Expr>,
        inserted: &[ValueId],
    ) -> Result<Staged> {
        let mut values = Values::new();
        for (result, replacement) in self.module[op].results().zip(replacements) {
            let mut value = self.build(Place::Before(op), replacement, inserted)?;
            let ty = self.module.type_of(result);
            if self.module.type_of(value) != ty {
                let cast = NewOp::new(OpKind::TensorCast, [value], ty);
                value = self.build(Place::Before(op), cast.into(), inserted)?;
            }
            self.module.check_as_parameter(result, value)?;
            values.push(value);
        }
        Ok(Staged::Replace(values))
    }

    fn amend(&mut self, op: OpId, operands: &[ValueId], attrs: Attrs) -> Staged {
        let former = self.module[op].operands().collect();
        self.module.set_operands(op, operands);
        Staged::Amended(former, self.module.replace_attrs(op, attrs))
    }

    /// Builds `expr`, and verifies the ops that this makes.
    fn build(&mut self, place: Place, mut expr: Expr, inserted: &[ValueId]) -> Result<ValueId> {
        expr.resolve_planned(inserted);
        let first = self.module.next_op_id();
        let mut builder = match place {
            Place::Before(next) => Builder::before(self.module, next),
            Place::After(value, like) => {
                let origin = self.module.op(like).origin();
                Builder::after_definition(self.module, value, origin)
            }
        };
        let value = builder.value(expr)?;
        let created = self.module.newest_until(first).map(|op| self.module.op(op));
        // A constant is valid by construction, and most rewrites make nothing else.
        created.filter(|op| op.family() != Family::Constant).try_for_each(Op::verify)?;
        Ok(value)
    }

    fn roll_back(&mut self, staged: StagedEdits, first_new: OpId) {
        for (op, edit) in staged.into_iter().rev() {
            if let Staged::Amended(operands, attrs) = edit {
                self.amend(op, &operands, attrs);
            }
        }
        self.module.erase_since(first_new);
    }

    fn replace(&mut self, op: OpId, values: Values) {
        for (result, value) in self.module[op].results().zip(values) {
            self.queue_users(result);
            self.log_users(result);
            self.module.replace_uses(result, value);
        }
        self.erase(op);
    }

    #[inline(always)]
    fn commit(&mut self, op: OpId, edit: Staged) {
        match edit {
            Staged::Replace(values) => self.replace(op, values),
            Staged::MergeInto(earlier) => {
                if self.module[earlier].origin.location == Some(Location::unknown()) {
                    self.module[earlier].origin = self.module.op(op).origin();
                }
                let results = self.module[earlier].results().collect();
                self.replace(op, results);
            }
            Staged::Constant(tensor) => {
                let former: Values = self.module[op].operands().collect();
                Builder::before(self.module, op).overwrite_with_constant(op, tensor);
                self.queue(op);
                self.queue_users(self.module.op(op).result().id);
                former.into_iter().for_each(|operand| self.queue_neighbours(operand));
                self.edits += 1;
            }
            Staged::Amended(former, attrs) => {
                former.iter().for_each(|&operand| self.queue_neighbours(operand));
                self.log_amendment(op, former, attrs);
                self.module[op].results().for_each(|result| self.queue_users(result));
                self.queue(op);
                self.edits += 1;
            }
        }
    }
}

/// Whether `edit` turns `op` into a large constant, where it had no such operand.
fn makes_large_splat(op: Op, edit: &Edit) -> bool {
    let operands = op.operands().filter_map(|operand| operand.constant());
    let largest =
        operands.map(|data| Splats::InFull.bytes_of(&data)).fold(SMALL_RESULT, usize::max);
    edit.new_constant().is_some_and(|data| Splats::InFull.bytes_of(data) > largest)
}
