//! The second rule: a group of constant ops folds as a whole, and is weighed as one op.

use foldhash::{HashMap, HashSet};

use super::groups::{self, Group, users};
use super::neighbourhood::Neighbourhood;
use super::single::Folder;
use crate::dialect::{Module, Value};
use crate::eval::{EvalError, Results};
use crate::ir::{OpId, ValueId};
use crate::passes::analyses::candidate::{Candidate, Reason, replacement};
use crate::rewrite::{Rewriter, Rule};
use crate::tensor::Tensor;

const RULE: Rule = Rule::exact("fold-group");

/// Returns whether it evaluated a group. Whether that folded or failed, new groups may now form.
pub fn fold(rewriter: &mut Rewriter, folder: &mut Folder) -> bool {
    let groups = groups::find(rewriter.module(), folder);
    let mut neighbourhood = Neighbourhood::of(rewriter.module(), &groups);
    let has_tried = fold_each(rewriter, folder, groups);
    // A `cond_if` joins no group, but may fold after one and so complete the next.
    let mut goes_on = has_tried;
    while goes_on {
        let mut touched = Vec::new();
        rewriter.follow_up(|rewriter, op| {
            touched.push(op);
            folder.fold(rewriter, op);
        });
        let module = rewriter.module();
        let groups = groups::find_among(neighbourhood.around(module, touched), folder);
        goes_on = fold_each(rewriter, folder, groups);
    }
    has_tried
}

fn fold_each(rewriter: &mut Rewriter, folder: &mut Folder, groups: Vec<Group>) -> bool {
    let mut has_tried = false;
    for group in groups {
        if let Err(reason) = check_size(rewriter.module(), &group, folder) {
            rewriter.refuse(RULE, group.ops[group.ops.len() - 1], reason);
            continue;
        }
        has_tried = true;
        let Some(outputs) = evaluate(rewriter.module(), &group, folder) else { continue };
        folder.room.record(group.added, group.freed);
        for (op, results) in outputs {
            let edit = replacement(rewriter.module().op(op), results);
            if let Err(error) = rewriter.apply_edit(RULE, op, edit) {
                folder.kept.insert(op, EvalError::Invalid(error.error().text.clone()).into());
            }
        }
    }
    has_tried
}

/// Like a single op, a group draws on the allowance only if the weights that it reads go away.
pub fn check_size(module: &Module, group: &Group, folder: &mut Folder) -> Result<(), Reason> {
    if group.shares_an_input && group.added.saturating_sub(group.freed) > folder.options.max_growth
    {
        return Err(Reason::SharedOperand);
    }
    folder.check_widening(group.ops.iter().map(|&op| module.op(op)), group.added, group.freed)?;
    folder.check_growth(module, group.added, group.freed)
}

/// The results of the ops that have users outside the group. If an op fails, it and all that
/// depend on it are no longer constant ops, so the group is given up and will be formed anew.
pub fn evaluate(
    module: &Module,
    group: &Group,
    folder: &mut Folder,
) -> Option<Vec<(OpId, Results)>> {
    let inside: HashSet<_> = group.ops.iter().copied().collect();
    let mut values = LiveValues::default();
    let mut outputs = Vec::new();
    let mut is_whole = true;
    for op in group.ops.iter().map(|&op| module.op(op)) {
        let operands = op.operands().map(|operand| values.take(operand.uncast()));
        let Some(operands) = operands.collect() else { continue };
        match (Candidate { op, operands }).compute(|_| Ok(())) {
            Ok(results) => {
                op.results()
                    .zip(&results)
                    .for_each(|(result, tensor)| values.define(result, tensor));
                if op.results().flat_map(users).any(|user| !inside.contains(&user.id))
                    || op.is_dead()
                {
                    outputs.push((op.id, results));
                }
            }
            Err(reason) => {
                folder.kept.insert(op.id, reason);
                is_whole = false;
            }
        }
    }
    is_whole.then_some(outputs)
}

/// Each computed value with the uses that it has left, so that it is freed after the last.
#[derive(Default)]
struct LiveValues(HashMap<ValueId, (Tensor, usize)>);

impl LiveValues {
    fn define(&mut self, value: Value, tensor: &Tensor) {
        self.0.insert(value.id, (tensor.clone(), users(value).count()));
    }

    fn take(&mut self, value: Value) -> Option<Tensor> {
        match self.0.get_mut(&value.id) {
            None => value.constant(),
            Some((_, 1)) => self.0.remove(&value.id).map(|(tensor, _)| tensor),
            Some((tensor, uses)) => {
                *uses -= 1;
                Some(tensor.clone())
            }
        }
    }
}
