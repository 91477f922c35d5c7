//! Finds the regions whose transposes cancel in another layout.

use cranelift_entity::EntityRef;
use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use petgraph::unionfind::UnionFind;

use super::change::{AxisChange, can_be_permuted, permuted_inputs};
use super::emulation;
use super::perms::Perms;
use super::plan::{Plan, Source, Transposed};
use super::region::{Exit, Region};
use super::route::{Route, Router};
use super::shuffle::Shuffle;
use crate::diagnostic::counted;
use crate::dialect::{Module, Op, OpKind, Value};
use crate::ir::OpId;
use crate::passes::analyses::LayoutChain;
use crate::passes::analyses::quantized_patterns::is_inside_pattern;
use crate::passes::context::Room;
use crate::rewrite::{Edit, Rewriter, Rule};

const ABSORB: Rule = Rule::exact("absorb-transpose");
const CHANGE_LAYOUT: Rule = Rule::exact("change-layout");

/// How far the search for a better layout goes.
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Whether new transposes may come to a region's edge.
    pub relocates: bool,
    /// Whether a region goes on through a [`Shuffle`].
    pub crosses_shuffles: bool,
    /// Whether a later step merges a new transpose with the reshapes and transposes before it.
    pub counts_on_merging: bool,
    /// Whether no new op may come between those of a quantized pattern.
    pub keeps_quantization: bool,
}

/// How the number of transposes would change.
#[derive(Default)]
struct Balance {
    removed: usize,
    added: usize,
}

pub fn reduce(mut rewriter: Rewriter, mut room: Room, options: Options) {
    let emulates = rewriter.policy().emulates();
    let mut known = Transposed::default();
    rewriter.erase_dead_ops();
    absorb_all(&mut rewriter, &mut room, &mut known);
    for ops in connected_ops(rewriter.module(), options, emulates) {
        let Some(region) = in_best_layout(rewriter.module(), &ops, &mut room) else { continue };
        let Some(Balance { removed, added }) = balance(&region, options) else { continue };
        if emulates && !emulation::takes_region(&region) {
            rewriter.refuse(CHANGE_LAYOUT, ops[0], "mlir-opt leaves it, and so does emulation");
        } else if removed <= added || added > 0 && !options.relocates {
            let why = format!("it would remove {} and add {added}", counted(removed, "transpose"));
            rewriter.refuse(CHANGE_LAYOUT, ops[0], why);
        } else if let Some(plan) = region.plan(region.ops[0], &known) {
            plan.apply(CHANGE_LAYOUT, &mut rewriter, &mut room, &mut known);
        }
    }
    rewriter.erase_dead_ops();
    if emulates {
        // Only now are the producers free that a transpose shared with a region.
        absorb_all(&mut rewriter, &mut room, &mut known);
    }
}

fn absorb_all(rewriter: &mut Rewriter, room: &mut Room, known: &mut Transposed) {
    let emulates = rewriter.policy().emulates();
    for op in rewriter.module().op_ids() {
        if let Some(plan) = absorb_into_producer(rewriter.module().op(op), room, known, emulates) {
            plan.apply(ABSORB, rewriter, room, known);
        }
    }
    rewriter.erase_dead_ops();
}

/// Removes a transpose that comes right after a constant, a reshape or its own inverse.
fn absorb_into_producer(
    op: Op,
    room: &mut Room,
    known: &Transposed,
    emulates: bool,
) -> Option<Plan> {
    let perms = Perms::of(op)?;
    let value = op.input(0);
    if emulates && !emulation::absorbs(value, &perms, |_| false) {
        return None;
    }
    let change = AxisChange::Permute(perms);
    let is_exclusive = value.users().len() == 1;
    let route = Router::new(op.module, room).route(value, &change, is_exclusive)?;
    let is_absorbed = match route {
        Route::Existing(existing) => existing != op.result(),
        Route::Constant { .. } => true,
        Route::Reshape(..) => value.producer(OpKind::Reshape).is_some(),
        Route::Transpose(..) => false,
    };
    if !is_absorbed || route.ty() != *op.ty() {
        return None;
    }
    let mut plan = Plan::new(op);
    let new =
        plan.bring(&Source { value, first_user: op.id, is_exclusive, route }, &change, known)?;
    plan.patch.edit(op.id, Edit::replace(new));
    plan.leftovers.push(value.id);
    Some(plan)
}

/// Each set of connected ops that work in any layout, in the order of the text.
fn connected_ops(module: &Module, options: Options, emulates: bool) -> Vec<Vec<OpId>> {
    let is_shuffle =
        |op| options.crosses_shuffles && Shuffle::ending_at(op).is_some_and(|it| it.moves_data());
    let candidates = module.ops().filter(|&op| !emulates || emulation::is_elementwise(op));
    let movable: Vec<_> = candidates.filter(|&op| can_be_permuted(op) || is_shuffle(op)).collect();
    let mut sets = UnionFind::new(module.next_op_id().index());
    let mut seen = HashSet::default();
    for &op in &movable {
        for producer in permuted_inputs(op).filter_map(|(_, input)| input.op()) {
            if seen.contains(&producer.id) && producer.ty().rank() == op.ty().rank() {
                sets.union(op.id.index(), producer.id.index());
            }
        }
        seen.insert(op.id);
    }
    let mut lists = IndexMap::<_, Vec<_>, foldhash::fast::FixedState>::default();
    for op in movable {
        lists.entry(sets.find_mut(op.id.index())).or_default().push(op.id);
    }
    lists.into_values().collect()
}

/// The region of `ops`, in the layout that cancels the most transposes at its edges.
fn in_best_layout<'m>(module: &'m Module, ops: &[OpId], room: &mut Room) -> Option<Region<'m>> {
    if !ops.iter().all(|&op| module.is_live(op)) {
        return None;
    }
    let ops: Vec<_> = ops.iter().map(|&op| module.op(op)).collect();
    let leaving = ops.iter().flat_map(|op| op.result().users()).filter_map(Perms::of);
    let mut seen = HashSet::default();
    let inputs = ops.iter().flat_map(|&op| permuted_inputs(op)).map(|(_, input)| input);
    let entering =
        inputs.filter(|input| seen.insert(input.id)).filter_map(|it| Perms::of(it.op()?));

    let rank = ops[0].ty().rank()?;
    let layouts = leaving.chain(entering.map(|perms| perms.inverse()));
    let mut votes = HashMap::<Perms, usize>::default();
    let mut leader = None;
    let mut most = 0;
    for perms in layouts.filter(|perms| perms.axes().len() == rank) {
        let count = votes.entry(perms.clone()).or_default();
        *count += 1;
        // Of two with as many votes, the one that got its last vote later wins.
        if *count >= most {
            most = *count;
            leader = Some(perms);
        }
    }
    let best = leader?;
    Region::new(AxisChange::Permute(best), ops, Router::new(module, room))
}

/// `None` if the region must keep its layout.
fn balance(region: &Region, options: Options) -> Option<Balance> {
    let AxisChange::Permute(perms) = &region.change else { return None };
    let must_stay_whole = |value| options.keeps_quantization && is_inside_pattern(value);
    let mut balance = Balance::default();
    for &Source { value, is_exclusive, ref route, .. } in &region.sources {
        let has_rank = value.ty().rank() == Some(perms.axes().len());
        if let Some(transpose) = value.op().filter(|&op| has_rank && Perms::of(op).is_some()) {
            balance.removed += usize::from(is_exclusive);
            // One between two of the region's own ops is needed in any layout.
            if region.computes(transpose.input(0)) {
                return None;
            }
        }
        if must_stay_whole(value) && !value.is_constant() {
            return None;
        }
        match merged_transposes(value, perms).filter(|_| options.counts_on_merging && is_exclusive)
        {
            Some(Balance { removed, added }) => {
                balance.removed += removed;
                balance.added += added;
            }
            None => balance.added += usize::from(matches!(route, Route::Transpose(..))),
        }
    }
    for &op in &region.ops {
        let mut has_other_users = false;
        for (_, exit) in region.exits(op) {
            if let Exit::Transpose(rest) = exit {
                let is_free = rest.is_identity() || rest.is_reshape_of(&perms.ty(op.ty()));
                balance.removed += 1;
                balance.added += usize::from(!is_free);
            } else {
                has_other_users = true;
            }
        }
        if has_other_users && must_stay_whole(op.result()) {
            return None;
        }
        balance.added += usize::from(has_other_users && !perms.is_reshape_of(op.ty()));
    }
    Some(balance)
}

/// What a transpose of `source` comes to, if that is a reshape with a transpose before it.
fn merged_transposes(source: Value, perms: &Perms) -> Option<Balance> {
    source.producer(OpKind::Reshape)?;
    let chain = LayoutChain::ending_at(source).filter(|it| it.present_cost.transposes > 0)?;
    let removed = chain.present_cost.transposes;
    Some(Balance { removed, added: chain.transposed(perms.axes())?.least_cost()?.transposes })
}
