//! The regions on either side of a reshape or a transpose, in the layout of the other side. Whether
//! that gains anything is for the caller to judge.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::change::{AxisChange, can_be_permuted};
use super::perms::Perms;
use super::plan::Transposed;
use super::region::{Region, connected};
use super::route::Router;
use crate::dialect::Op;
use crate::dialect::OpKind::*;
use crate::ir::OpId;
use crate::passes::analyses::{Regrouping, movable_shape};
use crate::rewrite::{Patch, Pattern, Rule};

const MAX_OPS: usize = 256;
/// How far apart in the text the ops of a region may stand.
const MAX_DISTANCE: usize = 4096;

pub const SINK_LAYOUT_OP: Pattern =
    Rule::exact("sink-layout-op").around(&[Reshape, Transpose], sink);

fn sink(op: Op) -> Option<Patch> {
    let change = match Perms::of(op) {
        Some(perms) => AxisChange::Permute(perms.inverse()),
        None => regrouping(op, [1, 0])?,
    };
    propose(op, change, op.result().users().collect())
}

pub const HOIST_LAYOUT_OP: Pattern =
    Rule::exact("hoist-layout-op").around(&[Reshape, Transpose], hoist);

fn hoist(op: Op) -> Option<Patch> {
    let change = match Perms::of(op) {
        Some(perms) => AxisChange::Permute(perms),
        None => regrouping(op, [0, 1])?,
    };
    let others = op.input(0).users().filter(|user| user.id != op.id);
    propose(op, change, others.chain(op.input(0).op()).collect())
}

/// From one side of `reshape` to the other. Its input is 0, and its result 1.
fn regrouping(reshape: Op, [from, to]: [usize; 2]) -> Option<AxisChange> {
    let shapes = [movable_shape(reshape.input(0).ty())?, movable_shape(reshape.ty())?];
    let regrouping = Regrouping::new(&shapes[from], &shapes[to]);
    regrouping.filter(|_| reshape.kind() == Reshape).map(AxisChange::Regroup)
}

fn propose(subject: Op, change: AxisChange, seeds: Vec<Op>) -> Option<Patch> {
    let may_change = |op: Op| match &change {
        AxisChange::Permute(perms) => {
            can_be_permuted(op) && op.ty().rank() == Some(perms.axes().len())
        }
        AxisChange::Regroup(_) => true,
    };
    // The sums of a product stay next to their `rescale`.
    let is_free = |op: Op| op.kind() != Rescale || !op.input(0).op().is_some_and(holds_its_rescale);
    let members = connected(&change, seeds, |op| may_change(op) && is_free(op));
    let members: HashSet<_> = members.take(MAX_OPS).map(|op| op.id).collect();

    let ops = in_order_of_text(&members, subject).filter(|ops| !ops.is_empty())?;
    let region = Region::new(change, ops, Router::frugal())?;
    Some(region.plan(subject, &Transposed::default())?.patch)
}

/// Looks for `members` on both sides of `centre`.
fn in_order_of_text<'m>(members: &HashSet<OpId>, centre: Op<'m>) -> Option<Vec<Op<'m>>> {
    let module = centre.module;
    let mut found = VecDeque::new();
    let mut earlier = Some(centre.id);
    let mut later = Some(centre.id);
    for _ in 0..MAX_DISTANCE {
        if found.len() == members.len() {
            return Some(found.into_iter().map(|op| module.op(op)).collect());
        }
        earlier = earlier.and_then(|op| module.previous_op(op));
        later = later.and_then(|op| module.next_op(op));
        if let Some(op) = earlier.filter(|op| members.contains(op)) {
            found.push_front(op);
        }
        found.extend(later.filter(|op| members.contains(op)));
    }
    None
}

fn holds_its_rescale(op: Op) -> bool {
    op.is_product() || op.kind() == Resize
}
