//! Large graphs repeat themselves. An op that no rule can tell from one that has passed needs no check.

use strum::EnumCount;

use crate::dialect::{Family, Op, OpKind, Value};
use crate::ir::{Attr, Contents, OpId, Type};

/// The last op of each kind that passed.
pub struct Passed([Option<OpId>; OpKind::COUNT]);

impl Default for Passed {
    fn default() -> Self {
        Self([None; OpKind::COUNT])
    }
}

impl Passed {
    pub fn add(&mut self, op: Op) {
        self.0[op.kind() as usize] = Some(op.id);
    }

    pub fn has_any(&self, kinds: &[OpKind]) -> bool {
        kinds.iter().any(|&kind| self.0[kind as usize].is_some())
    }

    pub fn covers(&self, op: Op) -> bool {
        let Some(other) = self.0[op.kind() as usize].map(|other| op.module.op(other)) else {
            return false;
        };
        let has_like_attrs = match op.family() {
            // Rules may read the value of a parameter that is an operand.
            Family::Unary | Family::Broadcast => {
                op.inputs().len() == op.operands().len() && op.attrs() == other.attrs()
            }
            _ => {
                op.kind() == OpKind::Const
                    && dense_type(op).is_some_and(|ty| Some(ty) == dense_type(other))
            }
        };
        has_like_attrs
            && op.release() == other.release()
            && op.module[op.id].extras().is_none()
            && have_same_types(op.operands(), other.operands())
            && have_same_types(op.results(), other.results())
    }
}

#[inline]
fn have_same_types<'m>(
    a: impl ExactSizeIterator<Item = Value<'m>>,
    b: impl ExactSizeIterator<Item = Value<'m>>,
) -> bool {
    a.len() == b.len() && a.zip(b).all(|(a, b)| a.ty() == b.ty())
}

/// The name and type of an op's only attribute, if that is dense.
fn dense_type(op: Op<'_>) -> Option<(&str, &Type)> {
    match op.attrs().only()? {
        (name, Attr::Elements(elements)) if matches!(elements.contents, Contents::Dense(_)) => {
            Some((name, &elements.ty))
        }
        _ => None,
    }
}
