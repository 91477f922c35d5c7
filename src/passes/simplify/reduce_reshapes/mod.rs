//! Runs ops in the shape that makes the reshapes around them cancel, and merges what is left of
//! those with the transposes beside them. It is a step of `--tosa-optimize`.

mod movable;
mod region;

use crate::dialect::{Module, Op, OpKind};
use crate::ir::OpId;
use crate::passes::Context;
use crate::passes::common::{FoldState, LayoutChain, Regrouping, movable_shape};
use crate::rewrite::{Edit, Grade, MAX_ITERATIONS, Pattern, Rewriter, Rule};
use region::{Region, Search};

const MERGE: &[Pattern] = &[Pattern::exact("merge-reshapes-and-transposes", merge_chain)];
const CHANGE_SHAPE: Rule = Rule { name: "change-shape", grade: Grade::Exact };

pub fn run(module: &mut Module, context: &mut Context) {
    let Context { policy, journal, fold, .. } = context;
    Rewriter::new(module, policy, journal).iterate(MAX_ITERATIONS, |rewriter| {
        let mut search = Search::new(rewriter.module());
        rewriter.sweep(|rewriter, op| {
            if search.may_change(rewriter.module().op(op)) {
                rewriter.try_patterns(op, MERGE);
            }
        });
        for op in rewriter.module().op_ids() {
            cancel(rewriter, op, &mut search, fold);
        }
    });
}

fn merge_chain(op: Op) -> Option<Edit> {
    if !matches!(op.kind(), OpKind::Reshape | OpKind::Transpose) {
        return None;
    }
    let chain = LayoutChain::ending_at(op.result())?;
    if chain.least_cost()? < chain.present_cost {
        chain.shortest().map(Edit::replace)
    } else {
        None
    }
}

/// Tries to run the ops after a reshape in its input's shape, and else those before it in its
/// result's.
fn cancel(
    rewriter: &mut Rewriter,
    id: OpId,
    search: &mut Search,
    fold: &mut FoldState,
) -> Option<()> {
    let module = rewriter.module();
    let reshape =
        Some(module.op(id)).filter(|op| module.is_live(id) && op.kind() == OpKind::Reshape)?;
    let before = movable_shape(reshape.input(0).ty())?;
    let after = movable_shape(reshape.ty())?;
    let attempts = [
        (Regrouping::new(&after, &before)?, reshape.result().users().collect()),
        (Regrouping::new(&before, &after)?, Vec::from_iter(reshape.input(0).op())),
    ];
    let room = fold.room(module);
    let region = attempts
        .into_iter()
        .filter_map(|(regrouping, seeds)| search.grow(regrouping, seeds, room))
        .find(Region::saves_reshapes)?;

    let patch = region.patch(reshape)?;
    let old_values = region.old_values();
    let added_bytes = region.added_bytes();
    rewriter.apply(CHANGE_SHAPE, patch).ok()?;
    fold.allowance.record(added_bytes, 0);
    // A dead op would count as a user of the next region's values.
    old_values.into_iter().for_each(|value| rewriter.erase_if_dead(value));
    Some(())
}
