//! Connected ops that can change their shape together, and what that would save.

use cranelift_entity::SecondaryMap;
use foldhash::{HashMap, HashSet};

use super::movable::{regrouped, shaped_inputs};
use crate::dialect::{Module, NewOp, Op, OpKind, Param, Value};
use crate::ir::{OpId, Type, ValueId};
use crate::passes::common::quantized_patterns::is_quantized;
use crate::passes::common::{LayoutChain, Regrouping, SMALL_RESULT, growth};
use crate::rewrite::{Edit, Patch, Planned};
use crate::tensor::{Shape, Tensor};

/// An op is tried in this many regions, which keeps the search linear.
const MAX_VISITS: u8 = 8;
/// The slices of a value with more users than this do not look for each other.
const MAX_SIBLINGS: usize = 64;

/// Finds the regions of one sweep.
pub struct Search {
    /// Where each op stands in the text. One that is newer waits for the next sweep.
    positions: HashMap<OpId, usize>,
    visits: SecondaryMap<OpId, u8>,
    is_quantized: bool,
}

pub struct Region<'m> {
    regrouping: Regrouping,
    /// In the order of the text, each with its new form.
    ops: Vec<(Op<'m>, NewOp)>,
    members: HashSet<OpId>,
    sources: Vec<Source<'m>>,
}

/// A value that flows into a region.
struct Source<'m> {
    value: Value<'m>,
    new_shape: Shape,
    first_user: OpId,
    /// Whether only the region uses it.
    is_exclusive: bool,
    /// Its data if it is a constant that can be reshaped now, and the bytes which that adds.
    constant: Option<(Tensor, usize)>,
}

impl Search {
    pub fn new(module: &Module) -> Self {
        Self {
            positions: module.op_ids().into_iter().zip(0..).collect(),
            visits: module.op_table(),
            is_quantized: is_quantized(module),
        }
    }

    pub fn may_change(&self, op: Op) -> bool {
        !self.is_quantized || op.inputs().chain(op.results()).all(|value| value.ty().is_float())
    }

    /// All the ops of one block that can be regrouped and that are connected to `seeds`. Copies
    /// of constants may take up to `room` bytes.
    pub fn grow<'m>(
        &mut self,
        regrouping: Regrouping,
        seeds: Vec<Op<'m>>,
        room: usize,
    ) -> Option<Region<'m>> {
        let block = seeds.first().and_then(|seed| seed.module.block_of(seed.id));
        let mut ops = Vec::new();
        let mut seen = HashSet::default();
        let mut pending = seeds;
        while let Some(op) = pending.pop() {
            if !seen.insert(op.id) || op.module.block_of(op.id) != block {
                continue;
            }
            let Some(new) = regrouped(op, &regrouping) else { continue };
            if !self.may_change(op) {
                continue;
            }
            if self.visits[op.id] == MAX_VISITS || !self.positions.contains_key(&op.id) {
                return None;
            }
            self.visits[op.id] += 1;
            pending.extend(op.result().users());
            pending.extend(shaped_inputs(op).filter_map(Value::op));
            // The slices of one value need only one reshape between them.
            if op.kind() == OpKind::Slice && op.input(0).users().len() <= MAX_SIBLINGS {
                pending.extend(op.input(0).users().filter(|user| user.kind() == OpKind::Slice));
            }
            ops.push((op, new));
        }
        ops.sort_by_key(|(op, _)| self.positions[&op.id]);
        let members = ops.iter().map(|(op, _)| op.id).collect();
        let mut region = Region { regrouping, ops, members, sources: Vec::new() };
        region.find_sources(room)?;
        Some(region)
    }
}

impl<'m> Region<'m> {
    fn contains(&self, op: Op) -> bool {
        self.members.contains(&op.id)
    }

    fn new_shape(&self, value: Value) -> Option<Shape> {
        self.regrouping.apply(&value.ty().static_shape()?)
    }

    fn find_sources(&mut self, mut room: usize) -> Option<()> {
        let mut uses = HashMap::<ValueId, usize>::default();
        let mut first_uses = Vec::new();
        for &(op, _) in &self.ops {
            for input in shaped_inputs(op).filter(|it| it.op().is_none_or(|op| !self.contains(op)))
            {
                let count = uses.entry(input.id).or_default();
                *count += 1;
                if *count == 1 {
                    first_uses.push((input, op.id));
                }
            }
        }
        for (value, first_user) in first_uses {
            // A reshape between two of the region's own ops is needed in any shape.
            if before_reshape(value).op().is_some_and(|op| self.contains(op)) {
                return None;
            }
            let is_exclusive = value.users().len() == uses[&value.id];
            let goes_away = is_exclusive && value.has_own_data();
            let constant = value.constant().map(|data| {
                let added = if goes_away { 0 } else { growth(data.stored_bytes(), 0) };
                (data, added)
            });
            let constant = constant.filter(|&(_, added)| added <= room.min(SMALL_RESULT));
            room -= constant.as_ref().map_or(0, |&(_, added)| added);
            let new_shape = self.new_shape(value)?;
            self.sources.push(Source { value, new_shape, first_user, is_exclusive, constant });
        }
        Some(())
    }

    pub fn saves_reshapes(&self) -> bool {
        let entering: isize = self.sources.iter().map(Source::more_ops).sum();
        let leaving: isize =
            self.ops.iter().map(|(op, new)| self.more_ops_after(*op, &new.results[0])).sum();
        entering + leaving < 0
    }

    /// How many more reshapes the users of `op` need, once its result has the type `new`.
    fn more_ops_after(&self, op: Op, new: &Type) -> isize {
        let (reshapes, has_others) = self.outside_users(op);
        let cancelled = reshapes.iter().filter(|reshape| reshape.ty() == new).count();
        isize::from(has_others && op.ty() != new) - cancelled as isize
    }

    /// The reshapes that can read `op`'s result in any shape, and whether there are other users.
    fn outside_users(&self, op: Op<'m>) -> (Vec<Op<'m>>, bool) {
        let is_reshape = |user: &Op| {
            user.kind() == OpKind::Reshape
                && user.ty().static_shape().is_some()
                && user.ty().element() == op.ty().element()
        };
        let outside = op.result().users().filter(|&user| !self.contains(user));
        let (reshapes, others): (Vec<_>, Vec<_>) = outside.partition(is_reshape);
        (reshapes, !others.is_empty())
    }

    /// Builds each op again beside the old one, and moves the users outside the region over.
    pub fn patch(&self, subject: Op) -> Option<Patch> {
        let mut patch = Patch::new(subject);
        let mut new_values = HashMap::default();
        for source in &self.sources {
            new_values.insert(source.value.id, source.plan(&mut patch)?);
        }
        for (op, new) in &self.ops {
            let mut new = new.clone();
            for (index, input) in shaped_inputs(*op).enumerate() {
                new = new.with_input(index, new_values.get(&input.id)?);
            }
            let result = patch.insert_before(op.id, new);
            let (mut replaced, has_others) = self.outside_users(*op);
            replaced.extend(has_others.then_some(*op));
            for old in replaced {
                let value = reshaped(&mut patch, old.id, result.clone(), old.ty())?;
                patch.edit(old.id, Edit::replace(value));
            }
            new_values.insert(op.result().id, result);
        }
        Some(patch)
    }

    /// Those that the patch may leave unused, each before the ones that it is made from.
    pub fn old_values(&self) -> Vec<ValueId> {
        let results = self.ops.iter().rev().map(|(op, _)| op.result().id);
        results.chain(self.sources.iter().map(|source| source.value.id)).collect()
    }

    pub fn added_bytes(&self) -> usize {
        self.sources.iter().filter_map(|source| Some(source.constant.as_ref()?.1)).sum()
    }
}

impl Source<'_> {
    /// How many more ops it takes to have it in the new shape.
    fn more_ops(&self) -> isize {
        let has_new_shape =
            |value: Value| value.ty().static_shape().as_ref() == Some(&self.new_shape);
        let in_chain = || {
            let chain = LayoutChain::ending_at(self.value).filter(|_| self.is_exclusive)?;
            let before = chain.least_cost()?.ops as isize;
            Some(chain.reshaped(&self.new_shape)?.least_cost()?.ops as isize - before)
        };
        if self.constant.is_some() {
            return 0;
        }
        in_chain().unwrap_or_else(|| isize::from(!has_new_shape(before_reshape(self.value))))
    }

    fn plan(&self, patch: &mut Patch) -> Option<Planned> {
        let ty = self.value.ty().with_shape(&self.new_shape);
        match &self.constant {
            Some((data, _)) => {
                Some(patch.constant_before(self.first_user, data.reshaped(&self.new_shape), &ty))
            }
            None => reshaped(patch, self.first_user, before_reshape(self.value).into(), &ty),
        }
    }
}

/// What `value` is a reshape of, or else itself.
fn before_reshape(value: Value) -> Value {
    let input = value.producer(OpKind::Reshape).map(|reshape| reshape.input(0));
    input.filter(|input| input.ty().element() == value.ty().element()).unwrap_or(value)
}

/// `value` as a `ty`, in front of `next`.
fn reshaped(patch: &mut Patch, next: OpId, value: Planned, ty: &Type) -> Option<Planned> {
    if value.ty == *ty {
        return Some(value);
    }
    let shape = ty.static_shape()?.to_vec();
    Some(
        patch.insert_before(
            next,
            NewOp::new(OpKind::Reshape, [value], ty).with(Param::Shape, shape),
        ),
    )
}
