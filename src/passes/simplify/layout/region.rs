//! Connected ops that take a change of axes together.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::change::AxisChange;
use super::perms::Perms;
use super::plan::{Plan, Source, Transposed};
use super::route::{Router, reshaped_if_needed, transposed};
use super::shuffle::Shuffle;
use crate::dialect::{Expr, Op, OpKind, Value};
use crate::ir::OpId;
use crate::rewrite::{Edit, Planned};

/// The slices of a value with more users than this do not look for each other.
const MAX_SIBLINGS: usize = 64;

pub struct Region<'m> {
    pub change: AxisChange,
    /// In the order of the text.
    pub ops: Vec<Op<'m>>,
    members: HashSet<OpId>,
    /// The values that flow in.
    pub sources: Vec<Source<'m>>,
}

/// A value from outside, and how the region's ops use it.
struct Entrance<'m> {
    value: Value<'m>,
    first_user: OpId,
    uses: usize,
}

/// How an op outside a region reads one of its results after the change.
pub enum Exit {
    /// It is a reshape, and takes the elements in any shape.
    Reshape,
    /// It is a transpose, whose job this one does instead.
    Transpose(Perms),
    /// It needs the value as it was.
    Unchanged,
}

impl<'m> Region<'m> {
    /// `None` if a value that flows in cannot take the change.
    pub fn new(change: AxisChange, ops: Vec<Op<'m>>, mut router: Router) -> Option<Self> {
        let members =
            ops.iter().flat_map(|&op| with_inner_ops(op, &change)).map(|op| op.id).collect();
        let mut region = Self { change, ops, members, sources: Vec::new() };
        let mut entering = IndexMap::<_, Entrance, foldhash::fast::FixedState>::default();
        for &op in &region.ops {
            for (_, input) in region.change.inputs(op) {
                if !region.computes(input) {
                    let first = Entrance { value: input, first_user: op.id, uses: 0 };
                    entering.entry(input.id).or_insert(first).uses += 1;
                }
            }
        }
        for Entrance { value, first_user, uses } in entering.into_values() {
            let is_exclusive = value.users().len() == uses;
            let route = router.route(value, &region.change, is_exclusive)?;
            region.sources.push(Source { value, first_user, is_exclusive, route });
        }
        Some(region)
    }

    pub fn computes(&self, value: Value) -> bool {
        value.op().is_some_and(|op| self.members.contains(&op.id))
    }

    /// The users of `op`'s result that are outside the region.
    pub fn exits(&self, op: Op<'m>) -> impl Iterator<Item = (Op<'m>, Exit)> {
        let outside = op.result().users().filter(|user| !self.members.contains(&user.id));
        outside.map(move |user| (user, self.exit(op, user)))
    }

    fn exit(&self, op: Op, user: Op) -> Exit {
        let is_reshape = user.kind() == OpKind::Reshape && user.ty().element() == op.ty().element();
        match &self.change {
            AxisChange::Regroup(_) if is_reshape => Exit::Reshape,
            AxisChange::Permute(perms) if is_reshape && perms.is_reshape_of(op.ty()) => {
                Exit::Reshape
            }
            AxisChange::Permute(perms) => match Perms::of(user) {
                Some(own) if own.ty(op.ty()) == *user.ty() => {
                    Exit::Transpose(perms.inverse().then(&own))
                }
                _ => Exit::Unchanged,
            },
            AxisChange::Regroup(_) => Exit::Unchanged,
        }
    }

    /// Builds each op again beside the old one, and moves the users outside the region over.
    pub fn plan(&self, subject: Op, known: &Transposed) -> Option<Plan> {
        let mut plan = Plan::new(subject);
        let mut changed = HashMap::default();
        for source in &self.sources {
            changed.insert(source.value.id, plan.bring(source, &self.change, known)?);
        }
        for &op in &self.ops {
            let new = self.change.rewrite(op, |input| changed.get(&input.id).map(Expr::from))?;
            let result = plan.patch.insert_before(op.id, new);
            self.move_users(op, &result, &mut plan)?;
            changed.insert(op.result().id, result);
        }
        let old_ops = self.ops.iter().rev().flat_map(|&op| with_inner_ops(op, &self.change));
        plan.leftovers.extend(old_ops.map(|op| op.result().id));
        plan.leftovers.extend(self.sources.iter().map(|source| source.value.id));
        Some(plan)
    }

    fn move_users(&self, op: Op<'m>, result: &Planned, plan: &mut Plan) -> Option<()> {
        let mut is_needed_unchanged = false;
        for (user, exit) in self.exits(op) {
            let edit = match exit {
                Exit::Reshape if result.ty == *user.ty() && user.ty().static_shape().is_some() => {
                    Edit::replace(result)
                }
                Exit::Reshape => {
                    let parameters = user.parameter_operands().map(Expr::from);
                    Edit::Amend(
                        [result.into()].into_iter().chain(parameters).collect(),
                        user.attrs().clone(),
                    )
                }
                Exit::Transpose(rest) => Edit::replace(transposed(result, &rest)?),
                Exit::Unchanged => {
                    is_needed_unchanged = true;
                    continue;
                }
            };
            plan.patch.edit(user.id, edit);
        }
        if is_needed_unchanged {
            let back = match &self.change {
                AxisChange::Permute(perms) => transposed(result, &perms.inverse()),
                AxisChange::Regroup(_) => reshaped_if_needed(result, op.ty()),
            };
            plan.patch.edit(op.id, Edit::replace(back?));
        }
        Some(())
    }
}

/// The ops of one block that can take `change`, that `may_change`, and that are connected to `seeds`.
pub fn connected<'m>(
    change: &AxisChange,
    seeds: Vec<Op<'m>>,
    may_change: impl Fn(Op) -> bool,
) -> impl Iterator<Item = Op<'m>> {
    let block = seeds.first().and_then(|seed| seed.module.block_of(seed.id));
    let mut seen = HashSet::default();
    let mut pending = seeds;
    std::iter::from_fn(move || {
        let op = std::iter::from_fn(|| pending.pop()).find(|&op| {
            seen.insert(op.id)
                && op.module.block_of(op.id) == block
                && may_change(op)
                && change.rewrite(op, |input| Some(input.into())).is_some()
        })?;
        pending.extend(op.result().users());
        pending.extend(change.inputs(op).into_iter().filter_map(|(_, input)| input.op()));
        // The slices of one value need only one change between them.
        if op.kind() == OpKind::Slice && op.input(0).users().len() <= MAX_SIBLINGS {
            pending.extend(op.input(0).users().filter(|user| user.kind() == OpKind::Slice));
        }
        Some(op)
    })
}

/// `op`, and the two ops before it if it stands for a shuffle.
fn with_inner_ops<'m>(op: Op<'m>, change: &AxisChange) -> impl Iterator<Item = Op<'m>> + use<'m> {
    let shuffle = Shuffle::ending_at(op).filter(|_| matches!(change, AxisChange::Permute(_)));
    [op].into_iter().chain(shuffle.into_iter().flat_map(|it| [it.transpose, it.split]))
}
