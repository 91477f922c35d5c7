//! The second rule: a group of constant ops folds as a whole if it leaves no more than it frees.

use foldhash::{HashMap, HashSet};
use petgraph::unionfind::UnionFind;

use super::single::Folder;
use crate::dialect::{Module, Op, OpKind, Value, shape_length};
use crate::eval::{self, Results};
use crate::ir::{OpId, ValueId};
use crate::passes::common::candidate::{
    Candidate, blob_of, check_quantized, is_computation, replacement,
};
use crate::rewrite::Rewriter;
use crate::tensor::{Scalar, Shape, Tensor};

/// The stored bytes that any group may compute along the way.
const MAX_COMPUTED: usize = 4 << 30;
/// How many more it may compute for each that it frees.
const COMPUTED_PER_FREED: usize = 64;

/// Constant ops that are joined by their results or by constants that they share.
#[derive(Default)]
pub struct Group {
    /// Each comes after those whose results it uses.
    pub ops: Vec<OpId>,
    /// The stored bytes of the results that something outside the group uses.
    left: usize,
    /// Those of the constants that only the group uses.
    freed: usize,
    /// Those of all its results.
    computed: usize,
}

/// What is known of an op of some group without computing it.
struct Member {
    index: usize,
    /// Whether its results are sure to be splats.
    is_splat: bool,
    /// Of each of its results.
    shape: Shape,
}

impl Group {
    pub fn growth(&self) -> usize {
        self.left.saturating_sub(self.freed)
    }

    fn is_affordable(&self) -> bool {
        self.computed.saturating_sub(self.freed.saturating_mul(COMPUTED_PER_FREED)) <= MAX_COMPUTED
    }
}

/// Where a constant's bytes live. Several constants may view one resource.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Storage {
    Own(ValueId),
    Blob(*const ()),
}

fn storage(constant: Value) -> Storage {
    blob_of(constant).map_or(Storage::Own(constant.id), |(blob, _)| Storage::Blob(blob))
}

/// Returns whether there may now be more to fold.
pub fn fold(rewriter: &mut Rewriter, folder: &mut Folder) -> bool {
    let mut groups = find(rewriter.module(), folder);
    groups.retain(|group| group.growth() <= folder.max_growth);
    for group in &groups {
        for (op, results) in evaluate(rewriter.module(), group, folder).unwrap_or_default() {
            let rewrite = replacement(rewriter.module().op(op), results);
            if let Err(error) = rewriter.rewrite(op, rewrite) {
                folder
                    .failed
                    .insert(op, eval::EvalError::Invalid(error.error().text.clone()).into());
            }
        }
    }
    !groups.is_empty()
}

/// The groups that are left once the ops that fail in those of an acceptable size are set aside.
pub fn find_evaluable(module: &Module, folder: &mut Folder) -> Vec<Group> {
    for group in find(module, folder) {
        if group.growth() <= folder.max_growth {
            evaluate(module, &group, folder);
        }
    }
    find(module, folder)
}

/// Decides from types alone, and computes nothing.
fn find(module: &Module, folder: &Folder) -> Vec<Group> {
    let (mut members, mut order) = (HashMap::<OpId, Member>::default(), Vec::new());
    let (mut sets, mut first_users) = (UnionFind::<usize>::new_empty(), HashMap::default());
    for op in module.ops() {
        let member = |value: Value| members.get(&value.op()?.id);
        let is_known =
            |value| member(value).is_some() || value.is_constant() && value.constant().is_some();
        if !op.operands().map(Value::uncast).all(is_known)
            || !can_join(op)
            || folder.failed.contains_key(&op.id)
        {
            continue;
        }
        let Some(shape) = result_shape(op, &members) else { continue };
        let (index, mut is_splat) = (sets.new_set(), eval::keeps_splats(op));
        for (position, value) in op.operands().map(Value::uncast).enumerate() {
            let is_input = position < op.inputs().len();
            let (other, has_one_value) = match member(value) {
                Some(member) => (member.index, member.is_splat),
                None if is_input && value.splat().is_none() => {
                    (*first_users.entry(storage(value)).or_insert(index), false)
                }
                None => (index, true),
            };
            sets.union(index, other);
            is_splat &= has_one_value || !is_input;
        }
        members.insert(op.id, Member { index, is_splat, shape });
        order.push(op);
    }

    let (mut groups, mut numbers) = (Vec::<Group>::new(), HashMap::default());
    let (mut seen, mut views) = (HashSet::default(), HashMap::<Storage, usize>::default());
    let set_of = |op: Op| members.get(&op.id).map(|member| sets.find(member.index));
    for op in order {
        let number = *numbers.entry(set_of(op)).or_insert(groups.len());
        groups.resize_with(groups.len().max(number + 1), Group::default);
        let is_internal = |value: Value| users(value).all(|user| set_of(user) == set_of(op));
        let group = &mut groups[number];
        group.ops.push(op.id);
        for result in op.results() {
            let bytes = stored_bytes(result, &members[&op.id]);
            group.computed = group.computed.saturating_add(bytes);
            group.left = group.left.saturating_add(if is_internal(result) { 0 } else { bytes });
        }
        for constant in op
            .inputs()
            .map(Value::uncast)
            .filter(|input| input.is_constant() && seen.insert(input.id) && is_internal(*input))
        {
            let released = views.entry(storage(constant)).or_default();
            *released += 1;
            if blob_of(constant).is_none_or(|(_, all)| *released == all) {
                group.freed += constant.constant().map_or(0, |tensor| tensor.stored_bytes());
            }
        }
    }
    groups.retain(Group::is_affordable);
    groups
}

fn can_join(op: Op) -> bool {
    is_computation(op) && eval::has_kernel(op) && check_quantized(op).is_ok()
}

/// The declared shape or, if that is not static, the one that the shapes of its inputs give.
fn result_shape(op: Op, members: &HashMap<OpId, Member>) -> Option<Shape> {
    if let Some(length) = shape_length(op.ty()) {
        return Some([length][..].into());
    }
    let stand_in = |(position, value): (usize, Value)| {
        // A parameter's value matters, and is not known until its op has folded.
        value.constant().or_else(|| {
            let member = members.get(&value.op()?.id).filter(|_| position < op.inputs().len())?;
            let zero = Scalar::from_bits(eval::element_of(value.ty()).ok()?, 0);
            Some(Tensor::splat(zero, &member.shape))
        })
    };
    op.ty().static_shape().or_else(|| {
        let operands: Vec<_> =
            op.operands().map(Value::uncast).enumerate().map(stand_in).collect::<Option<_>>()?;
        eval::result_shape(op.bind(&operands), &operands).ok()
    })
}

/// The users of `value`, and in place of a `tensor.cast` those of its result.
fn users(value: Value<'_>) -> impl Iterator<Item = Op<'_>> {
    value.users().flat_map(|user| {
        let is_cast = user.kind() == OpKind::TensorCast;
        is_cast
            .then(|| user.result().users())
            .into_iter()
            .flatten()
            .chain((!is_cast).then_some(user))
    })
}

fn stored_bytes(result: Value, member: &Member) -> usize {
    let count: usize = if member.is_splat { 1 } else { member.shape.iter().product() };
    count.saturating_mul(result.ty().storage().map_or(0, |ty| ty.width()))
}

/// The results of the ops that have users outside the group. If an op fails, it and all that
/// depend on it are no longer constant ops, so the group is given up and will be formed anew.
fn evaluate(module: &Module, group: &Group, folder: &mut Folder) -> Option<Vec<(OpId, Results)>> {
    let inside: HashSet<_> = group.ops.iter().copied().collect();
    // Each value, with the uses that it has left, so that it is freed after the last.
    let mut values = HashMap::<ValueId, (Tensor, usize)>::default();
    let (mut outputs, mut is_whole) = (Vec::new(), true);
    for op in group.ops.iter().map(|&op| module.op(op)) {
        let take = |operand: Value| match values.get_mut(&operand.id) {
            None => operand.constant(),
            Some((_, 1)) => values.remove(&operand.id).map(|(tensor, _)| tensor),
            Some((tensor, uses)) => {
                *uses -= 1;
                Some(tensor.clone())
            }
        };
        let Some(operands) = op.operands().map(Value::uncast).map(take).collect() else {
            continue;
        };
        let Ok(results) = Candidate { op, operands }
            .compute(|_| Ok(()))
            .map_err(|reason| folder.failed.insert(op.id, reason))
        else {
            is_whole = false;
            continue;
        };
        values.extend(
            op.results()
                .zip(&results)
                .map(|(result, tensor)| (result.id, (tensor.clone(), users(result).count()))),
        );
        if op.results().flat_map(users).any(|user| !inside.contains(&user.id)) || op.is_dead() {
            outputs.push((op.id, results));
        }
    }
    is_whole.then_some(outputs)
}
