//! A model repeats its layers. An op that no rule can tell from one that has passed needs no check.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

use crate::dialect::{Op, OpKind, Value};
use crate::ir::{Attr, Contents, OpId, Type};

/// A layer has fewer ops that differ. A power of two.
const MAX_PLACES: usize = 1024;

/// The last op that passed, for each hash of a kind and some types.
pub struct Passed(Vec<Option<OpId>>);

impl Passed {
    pub fn for_ops(count: usize) -> Self {
        Self(vec![None; count.min(MAX_PLACES).next_power_of_two()])
    }

    /// Whether a like op has come before. If not, `op` must pass, or else no other may follow.
    pub fn has_seen(&mut self, op: Op) -> bool {
        // The rules for the others also look at regions, or at the ops around.
        let is_plain = op.module[op.id].extras().is_none() && !op.def().is_terminator;
        let Some(result) = op.results().next().filter(|_| is_plain) else { return false };
        let mut hasher = FixedState::default().build_hasher();
        (op.kind(), result.ty()).hash(&mut hasher);
        op.operands().take(2).for_each(|operand| operand.ty().hash(&mut hasher));
        let place = hasher.finish() as usize & (self.0.len() - 1);
        self.0[place].replace(op.id).is_some_and(|other| are_alike(op, op.module.op(other)))
    }
}

fn are_alike(op: Op, other: Op) -> bool {
    // Rules may read the value of a parameter or a shape, but only the type of other operands.
    let inputs = op.inputs().len();
    let have_like_operand = |(index, (a, b)): (usize, (Value, Value))| {
        a == b || index < inputs && a.ty() == b.ty() && a.ty().shape_length().is_none()
    };
    let have_like_attrs = || match op.kind() {
        OpKind::Const => data_type(op).is_some_and(|ty| Some(ty) == data_type(other)),
        _ => op.attrs() == other.attrs(),
    };
    (op.kind(), op.release()) == (other.kind(), other.release())
        && op.operands().len() == other.operands().len()
        && op.operands().zip(other.operands()).enumerate().all(have_like_operand)
        && op.results().map(Value::ty).eq(other.results().map(Value::ty))
        && have_like_attrs()
}

/// The name and type of an op's only attribute, if that is dense.
fn data_type(op: Op<'_>) -> Option<(&str, &Type)> {
    match op.attrs().only()? {
        (name, Attr::Elements(elements)) if matches!(elements.contents, Contents::Dense(_)) => {
            Some((name, &elements.ty))
        }
        _ => None,
    }
}
