//! The second rule: a group of constant ops folds as a whole if it leaves no more than it frees.

use foldhash::{HashMap, HashSet};
use petgraph::unionfind::UnionFind;

use super::candidate::{
    Candidate, blob_of, check_quantized, is_computation, keeps_splats, replacement, uncast,
};
use super::single::Folder;
use crate::dialect::{Module, Op, Value};
use crate::eval::{self, Results};
use crate::ir::{OpId, ValueId};
use crate::rewrite::Rewriter;
use crate::tensor::Tensor;

/// Constant ops that are joined by their results or by constants that they share.
#[derive(Default)]
pub struct Group {
    /// Each comes after those whose results it uses.
    pub ops: Vec<OpId>,
    /// The stored bytes of the results that something outside the group uses.
    left: usize,
    /// Those of the constants that only the group uses.
    freed: usize,
}

impl Group {
    pub fn growth(&self) -> usize {
        self.left.saturating_sub(self.freed)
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

/// Decides from types alone, and computes nothing.
pub fn find(module: &Module, folder: &Folder) -> Vec<Group> {
    // For each member: its index, and whether its results are sure to be splats.
    let (mut members, mut order) = (HashMap::<OpId, (usize, bool)>::default(), Vec::new());
    let (mut sets, mut first_users) = (UnionFind::<usize>::new_empty(), HashMap::default());
    for op in module.ops() {
        let member = |value: Value| members.get(&value.op()?.id).copied();
        let is_known =
            |value| member(value).is_some() || value.is_constant() && value.constant().is_some();
        if !op.operands().map(uncast).all(is_known)
            || !can_join(op)
            || folder.failed.contains_key(&op.id)
        {
            continue;
        }
        let (index, mut is_splat) = (sets.new_set(), keeps_splats(op));
        for (position, value) in op.operands().map(uncast).enumerate() {
            let is_input = position < op.inputs().len();
            let (other, has_one_value) = member(value).unwrap_or_else(|| match value.splat() {
                None if is_input => (*first_users.entry(storage(value)).or_insert(index), false),
                _ => (index, true),
            });
            sets.union(index, other);
            is_splat &= has_one_value || !is_input;
        }
        members.insert(op.id, (index, is_splat));
        order.push(op);
    }

    let (mut groups, mut numbers) = (Vec::<Group>::new(), HashMap::default());
    let (mut seen, mut views) = (HashSet::default(), HashMap::<Storage, usize>::default());
    let set_of = |op: Op| members.get(&op.id).map(|&(index, _)| sets.find(index));
    for op in order {
        let number = *numbers.entry(set_of(op)).or_insert(groups.len());
        groups.resize_with(groups.len().max(number + 1), Group::default);
        let is_internal = |value: Value| users(value).all(|user| set_of(user) == set_of(op));
        let group = &mut groups[number];
        group.ops.push(op.id);
        for result in op.results().filter(|&result| !is_internal(result)) {
            group.left = group.left.saturating_add(stored_bytes(result, members[&op.id].1));
        }
        for constant in op
            .inputs()
            .map(uncast)
            .filter(|input| input.is_constant() && seen.insert(input.id) && is_internal(*input))
        {
            let released = views.entry(storage(constant)).or_default();
            *released += 1;
            if blob_of(constant).is_none_or(|(_, all)| *released == all) {
                group.freed += constant.constant().map_or(0, |tensor| tensor.stored_bytes());
            }
        }
    }
    groups
}

fn can_join(op: Op) -> bool {
    let has_known_size =
        |result: Value| !result.ty().is_tensor() || result.ty().static_shape().is_some();
    is_computation(op)
        && eval::has_kernel(op)
        && check_quantized(op).is_ok()
        && op.results().all(has_known_size)
}

/// The users of `value`, and in place of a `tensor.cast` those of its result.
fn users(value: Value<'_>) -> impl Iterator<Item = Op<'_>> {
    value.users().flat_map(|user| {
        let is_cast = user.kind() == crate::dialect::OpKind::TensorCast;
        is_cast
            .then(|| user.result().users())
            .into_iter()
            .flatten()
            .chain((!is_cast).then_some(user))
    })
}

fn stored_bytes(result: Value, is_splat: bool) -> usize {
    let count =
        result.ty().static_shape().filter(|_| !is_splat).map_or(1, |shape| shape.iter().product());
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
        let Some(operands) = op.operands().map(uncast).map(take).collect() else {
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
