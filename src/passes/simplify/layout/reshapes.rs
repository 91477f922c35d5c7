//! Finds the regions whose reshapes cancel in another shape.

use cranelift_entity::SecondaryMap;
use foldhash::HashMap;

use super::change::AxisChange;
use super::plan::{Plan, Source, Transposed};
use super::region::{Exit, Region, connected};
use super::route::{Route, Router, before_reshape};
use crate::dialect::{Module, Op, OpKind};
use crate::ir::OpId;
use crate::passes::analyses::quantized_patterns::is_quantized;
use crate::passes::analyses::{LayoutChain, Regrouping, movable_shape};
use crate::passes::context::Room;
use crate::passes::rules::layout::MERGE_RESHAPES_AND_TRANSPOSES;
use crate::rewrite::{MAX_ITERATIONS, Patterns, Rewriter, Rule};

static MERGE: Patterns = Patterns::new(&[MERGE_RESHAPES_AND_TRANSPOSES]);
const CHANGE_SHAPE: Rule = Rule::exact("change-shape");

/// An op is tried in this many regions, which keeps the search linear.
const MAX_VISITS: u8 = 8;

pub fn reduce(mut rewriter: Rewriter, mut room: Room) {
    rewriter.iterate(MAX_ITERATIONS, |rewriter| {
        let mut search = Search::new(rewriter.module());
        rewriter.sweep(|rewriter, op| {
            if search.may_change(rewriter.module().op(op)) {
                rewriter.try_patterns(op, &MERGE);
            }
        });
        for op in rewriter.module().op_ids() {
            if let Some(plan) = search.cancel(rewriter.module().op(op), &mut room) {
                plan.apply(CHANGE_SHAPE, rewriter, &mut room, &mut Transposed::default());
            }
        }
    });
}

/// Finds the regions of one sweep.
struct Search {
    /// Where each op stands in the text. One that is newer waits for the next sweep.
    positions: HashMap<OpId, usize>,
    visits: SecondaryMap<OpId, u8>,
    is_quantized: bool,
}

impl Search {
    fn new(module: &Module) -> Self {
        Self {
            positions: module.op_ids().into_iter().zip(0..).collect(),
            visits: module.op_table(),
            is_quantized: is_quantized(module),
        }
    }

    fn may_change(&self, op: Op) -> bool {
        !self.is_quantized || op.inputs().chain(op.results()).all(|value| value.ty().is_float())
    }

    /// Tries to run the ops after a reshape in its input's shape, and else those before it in its
    /// result's.
    fn cancel(&mut self, reshape: Op, room: &mut Room) -> Option<Plan> {
        if !reshape.module.is_live(reshape.id) || reshape.kind() != OpKind::Reshape {
            return None;
        }
        let before = movable_shape(reshape.input(0).ty())?;
        let after = movable_shape(reshape.ty())?;
        let attempts = [
            (Regrouping::new(&after, &before)?, reshape.result().users().collect()),
            (Regrouping::new(&before, &after)?, Vec::from_iter(reshape.input(0).op())),
        ];
        let mut regions = attempts.into_iter().filter_map(|(regrouping, seeds)| {
            let change = AxisChange::Regroup(regrouping);
            let ops = self.grow(&change, seeds)?;
            Region::new(change, ops, Router::new(reshape.module, room))
        });
        regions.find(saves_reshapes)?.plan(reshape, &Transposed::default())
    }

    /// All the ops of one block that can take `change` and that are connected to `seeds`.
    fn grow<'m>(&mut self, change: &AxisChange, seeds: Vec<Op<'m>>) -> Option<Vec<Op<'m>>> {
        let is_fresh =
            |op: &Op| self.visits[op.id] < MAX_VISITS && self.positions.contains_key(&op.id);
        let mut ops = Vec::new();
        let mut is_whole = true;
        for op in connected(change, seeds, |op| self.may_change(op)) {
            is_whole = is_fresh(&op);
            if !is_whole {
                break;
            }
            ops.push(op);
        }
        ops.iter().for_each(|op| self.visits[op.id] += 1);
        if !is_whole {
            return None;
        }
        ops.sort_by_key(|op| self.positions[&op.id]);
        Some(ops)
    }
}

fn saves_reshapes(region: &Region) -> bool {
    // A reshape between two of the region's own ops is needed in any shape.
    if region.sources.iter().any(|source| region.computes(before_reshape(source.value))) {
        return false;
    }
    let entering: isize = region.sources.iter().map(more_ops_before).sum();
    let leaving: isize = region.ops.iter().map(|&op| more_ops_after(op, region)).sum();
    entering + leaving < 0
}

/// How many more ops it takes to have `source` in the new shape.
fn more_ops_before(source: &Source) -> isize {
    let Route::Reshape(input, ty) = &source.route else { return 0 };
    let in_chain = || {
        let chain = LayoutChain::ending_at(source.value).filter(|_| source.is_exclusive)?;
        let before = chain.least_cost()?.ops as isize;
        Some(chain.reshaped(&ty.static_shape()?)?.least_cost()?.ops as isize - before)
    };
    in_chain().unwrap_or_else(|| isize::from(input.ty().dims() != ty.dims()))
}

/// How many more reshapes the users of `op` need, once its result has the new shape.
fn more_ops_after<'m>(op: Op<'m>, region: &Region<'m>) -> isize {
    let new = region.change.ty(op.ty());
    let mut cancelled = 0;
    let mut is_needed_unchanged = false;
    for (user, exit) in region.exits(op) {
        match exit {
            Exit::Reshape => cancelled += isize::from(Some(user.ty()) == new.as_ref()),
            _ => is_needed_unchanged = true,
        }
    }
    isize::from(is_needed_unchanged && Some(op.ty()) != new.as_ref()) - cancelled
}
