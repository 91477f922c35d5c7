//! Concats of one part, of concats, of slices, and of too many parts.

use super::build::concat_along;
use super::matching::{is_plain, keep, plain_producer};
use crate::dialect::OpKind::*;
use crate::dialect::profiles::MAX_TENSOR_LIST_OF_8K;
use crate::dialect::{Expr, NewOp, Op, Param, Value};
use crate::rewrite::{Edit, Pattern, Rule};

/// Copying the parts of a concat that has other uses can double a list at each step, so it stops here.
const MAX_COPIED_PARTS: usize = 128;

/// A concat that grows by a part at a time would otherwise move its list once for each.
const MAX_MOVED_PARTS: usize = 1024;

pub const CONCAT_OF_ONE: Pattern = Rule::exact("concat-of-one").on(&[Concat], single_part);

fn single_part(op: Op) -> Option<Edit> {
    let part = op.inputs().next().filter(|_| op.inputs().len() == 1)?;
    let fits = part.ty().element() == op.ty().element() && part.ty().has_compatible_shape(op.ty());
    fits.then(|| Edit::replace(part))
}

/// `concat(concat(a, b), c)` becomes `concat(a, b, c)`. Only the outermost of a tree does the
/// work, so that each part moves once.
pub const CONCAT_OF_CONCAT: Pattern = Rule::exact("concat-of-concat").on(&[Concat], flatten);

fn flatten(op: Op) -> Option<Edit> {
    let mut users = op.result().users();
    if users.len() == 1 && users.all(|user| nested_in(user, op.result()).is_some()) {
        return None;
    }
    let mut parts = Vec::new();
    let mut pending = op.inputs().collect::<Vec<_>>();
    pending.reverse();
    while let Some(part) = pending.pop() {
        match nested_in(op, part) {
            Some(inner) if part.users().len() == 1 => pending.extend(inner.operands().rev()),
            Some(inner)
                if parts.len() + pending.len() + inner.inputs().len() <= MAX_COPIED_PARTS =>
            {
                parts.extend(inner.inputs().map(|part| part.id));
            }
            _ => parts.push(part.id),
        }
    }
    (!op.inputs().map(|part| part.id).eq(parts.iter().copied())).then_some(Edit::SetOperands(parts))
}

/// The concat that makes `part`, if `outer` can take its parts over.
fn nested_in<'m>(outer: Op, part: Value<'m>) -> Option<Op<'m>> {
    plain_producer(part, Concat).filter(|inner| {
        outer.kind() == Concat
            && is_plain(outer)
            && inner.axis() == outer.axis()
            && inner.inputs().len() <= MAX_MOVED_PARTS
    })
}

/// Slices that are put together again in their order are what they were cut from.
pub const CONCAT_OF_SLICES: Pattern =
    Rule::exact("concat-of-slices").on(&[Concat], concat_of_slices);

fn concat_of_slices(op: Op) -> Option<Edit> {
    let axis = op.axis()?;
    let whole = plain_producer(op.inputs().next()?, Slice)?.input(0);
    let mut next = vec![0; whole.ty().static_shape()?.len()];
    for part in op.inputs() {
        let slice = plain_producer(part, Slice)?;
        if slice.input(0) != whole || slice.sizes(Param::Start)? != next {
            return None;
        }
        *next.get_mut(axis)? += part.ty().size(axis)?;
    }
    keep(op, whole)
}

/// A concat of more parts than level 8k allows joins groups of them first.
pub const CONCAT_IN_GROUPS: Pattern = Rule::exact("concat-in-groups").on(&[Concat], in_groups);

fn in_groups(op: Op) -> Option<Edit> {
    if op.inputs().len() <= MAX_TENSOR_LIST_OF_8K || !is_plain(op) {
        return None;
    }
    let axis = op.axis()?;
    let join = |group: &[Value]| match group {
        [only] => Some(Expr::from(*only)),
        _ => {
            let parts = group.iter().map(|&part| (part.ty().size(axis), part.into()));
            concat_along(axis, parts.collect(), op.ty()).map(Expr::from)
        }
    };
    let parts: Vec<_> = op.inputs().collect();
    let inputs = parts.chunks(MAX_TENSOR_LIST_OF_8K).map(join).collect::<Option<_>>()?;
    Some(Edit::replace(NewOp { inputs, ..NewOp::like(op) }))
}
