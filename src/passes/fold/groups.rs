//! Finds the groups of constant ops, and what folding each would add and free.
//! It goes by types alone, and computes nothing.

use foldhash::{HashMap, HashSet};
use petgraph::unionfind::UnionFind;

use super::single::Folder;
use crate::dialect::{Module, Op, OpKind, Value};
use crate::eval;
use crate::ir::{OpId, ValueId};
use crate::passes::analyses::candidate::{Reason, check_quantized, is_computation};
use crate::rewrite::Splats;
use crate::tensor::{Scalar, Shape, Tensor};

/// The stored bytes that any group may compute along the way.
const MAX_COMPUTED: usize = crate::eval::addressable(4 << 30);
/// How many more it may compute for each that it frees.
const COMPUTED_PER_FREED: usize = 64;

/// Constant ops that are joined by their results or by constants that they share.
#[derive(Default)]
pub struct Group {
    /// Each comes after those whose results it uses.
    pub ops: Vec<OpId>,
    /// The stored bytes of the results that something outside the group uses.
    pub added: usize,
    /// Those of the constants that only the group uses.
    pub freed: usize,
    /// Whether something outside the group uses one of its inputs that is not a splat.
    pub shares_an_input: bool,
    /// The stored bytes of all its results.
    computed: usize,
}

/// What is known of an op of some group without computing it.
struct Member {
    /// Its entry in [`Members::sets`].
    index: usize,
    /// Whether its results are sure to be splats.
    is_splat: bool,
    /// Of each of its results.
    shape: Shape,
}

/// The ops of all groups, and which belong together.
struct Members<'m> {
    in_order: Vec<Op<'m>>,
    by_op: HashMap<OpId, Member>,
    sets: UnionFind<usize>,
    /// For each constant that is not a splat, the first member that uses it.
    first_users: HashMap<Storage<'m>, usize>,
}

/// Where a constant's bytes live. Several constants may view one resource.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Storage<'m> {
    Own(ValueId),
    Resource(&'m [u8]),
}

/// No group has an op that the folder keeps, or one that depends on such an op.
pub fn find(module: &Module, folder: &Folder) -> Vec<Group> {
    find_among(module.ops(), folder)
}

/// Each of `ops` must come after those whose results it uses.
pub fn find_among<'m>(ops: impl IntoIterator<Item = Op<'m>>, folder: &Folder) -> Vec<Group> {
    let members = Members::join(ops, &folder.kept);
    let mut groups: Vec<_> =
        members.partition().iter().map(|ops| members.weigh(ops, folder.room.splats)).collect();
    groups.retain(Group::is_affordable);
    groups
}

impl Group {
    fn is_affordable(&self) -> bool {
        self.computed.saturating_sub(self.freed.saturating_mul(COMPUTED_PER_FREED)) <= MAX_COMPUTED
    }
}

impl<'m> Members<'m> {
    fn join(ops: impl IntoIterator<Item = Op<'m>>, kept: &HashMap<OpId, Reason>) -> Self {
        let mut members = Self {
            in_order: Vec::new(),
            by_op: HashMap::default(),
            sets: UnionFind::new_empty(),
            first_users: HashMap::default(),
        };
        for op in ops {
            if members.knows_operands_of(op)
                && can_join(op)
                && !kept.contains_key(&op.id)
                && let Some(shape) = members.result_shape(op)
            {
                members.add(op, shape);
            }
        }
        members
    }

    fn member_for(&self, value: Value) -> Option<&Member> {
        self.by_op.get(&value.op()?.id)
    }

    fn knows_operands_of(&self, op: Op) -> bool {
        let is_known = |value: Value| {
            self.member_for(value).is_some() || value.is_constant() && value.constant().is_some()
        };
        op.operands().map(Value::uncast).all(is_known)
    }

    /// Puts `op` in one set with the producers of its operands and the other users of its weights.
    fn add(&mut self, op: Op<'m>, shape: Shape) {
        let index = self.sets.new_set();
        let mut is_splat = eval::keeps_splats(op);
        for (position, value) in op.operands().map(Value::uncast).enumerate() {
            let is_input = position < op.inputs().len();
            if let Some(&Member { index: producer, is_splat: gives_splat, .. }) =
                self.member_for(value)
            {
                self.sets.union(index, producer);
                is_splat &= gives_splat || !is_input;
            } else if is_input && value.splat().is_none() {
                let first_user = *self.first_users.entry(storage(value)).or_insert(index);
                self.sets.union(index, first_user);
                is_splat = false;
            }
        }
        self.by_op.insert(op.id, Member { index, is_splat, shape });
        self.in_order.push(op);
    }

    /// The declared shape or, if that is not static, the one that the shapes of its inputs give.
    fn result_shape(&self, op: Op) -> Option<Shape> {
        if let Some(length) = op.ty().shape_length() {
            return Some([length][..].into());
        }
        let stand_in = |(position, value): (usize, Value)| {
            // A parameter's value matters, and is not known until its op has folded.
            value.constant().or_else(|| {
                let member = self.member_for(value).filter(|_| position < op.inputs().len())?;
                let zero = Scalar::from_bits(eval::element_of(value.ty()).ok()?, 0);
                Some(Tensor::splat(zero, &member.shape))
            })
        };
        op.ty().static_shape().or_else(|| {
            let operands: Vec<_> = op
                .operands()
                .map(Value::uncast)
                .enumerate()
                .map(stand_in)
                .collect::<Option<_>>()?;
            eval::result_shape(op.bind(&operands), &operands).ok()
        })
    }

    fn set_of(&self, op: Op) -> Option<usize> {
        Some(self.sets.find(self.by_op.get(&op.id)?.index))
    }

    /// The ops of each set, in the order of the text.
    fn partition(&self) -> Vec<Vec<Op<'m>>> {
        let mut lists = Vec::new();
        let mut positions = HashMap::default();
        for &op in &self.in_order {
            let position = *positions.entry(self.set_of(op)).or_insert_with(|| {
                lists.push(Vec::new());
                lists.len() - 1
            });
            lists[position].push(op);
        }
        lists
    }

    fn weigh(&self, ops: &[Op<'m>], splats: Splats) -> Group {
        let set = self.set_of(ops[0]);
        let is_internal = |value: Value| users(value).all(|user| self.set_of(user) == set);
        let mut group = Group { ops: ops.iter().map(|op| op.id).collect(), ..Group::default() };
        for op in ops {
            for result in op.results() {
                let bytes = |splats| result_bytes(result, &self.by_op[&op.id], splats);
                group.computed = group.computed.saturating_add(bytes(Splats::AsOneElement));
                if !is_internal(result) {
                    group.added = group.added.saturating_add(bytes(splats));
                }
            }
        }

        let mut seen = HashSet::default();
        let mut released_views = HashMap::<Storage, usize>::default();
        let inputs = ops.iter().flat_map(|op| op.inputs()).map(Value::uncast);
        for constant in inputs.filter(|input| input.is_constant() && seen.insert(input.id)) {
            if !is_internal(constant) {
                group.shares_an_input |= constant.splat().is_none();
                continue;
            }
            let released = released_views.entry(storage(constant)).or_default();
            *released += 1;
            if constant.resource().is_none_or(|it| ops[0].module.resources.uses(it) == *released) {
                let bytes = constant.constant().map_or(0, |data| splats.bytes_of(&data));
                group.freed = group.freed.saturating_add(bytes);
            }
        }
        group
    }
}

pub fn can_join(op: Op) -> bool {
    is_computation(op) && eval::has_kernel(op) && check_quantized(op).is_ok()
}

fn storage(constant: Value<'_>) -> Storage<'_> {
    constant
        .resource()
        .map_or(Storage::Own(constant.id), |resource| Storage::Resource(&resource.name))
}

/// The users of `value`, and in place of a `tensor.cast` those of its result.
pub fn users(value: Value<'_>) -> impl Iterator<Item = Op<'_>> {
    let is_cast = |user: &Op| user.kind() == OpKind::TensorCast;
    let through_casts = value.users().filter(is_cast).flat_map(|cast| cast.result().users());
    value.users().filter(move |user| !is_cast(user)).chain(through_casts)
}

fn result_bytes(result: Value, member: &Member, splats: Splats) -> usize {
    let count = member.shape.iter().product();
    result.ty().value_element().map_or(0, |ty| splats.bytes(ty, count, member.is_splat))
}
