//! Which ops an expansion takes: those whose tensors are integers of static sizes, and not empty.
//! And the `rescale` after such an op, which its expansion takes along.

use crate::dialect::{NewOp, Op, OpKind, Param, Value};
use crate::passes::analyses::movable_shape;
use crate::rewrite::{Patch, Planned};
use crate::tensor::{ElementType, Scalar};

/// An empty patch of `op`, if it is such an op.
pub fn integer_patch(op: Op) -> Option<Patch> {
    let is_plain = |value: Value| {
        movable_shape(value.ty()).is_some()
            && matches!(value.ty().number(), Some(ElementType::Signless(_)))
    };
    op.inputs().chain(op.results()).all(is_plain).then(|| Patch::new(op))
}

/// The `rescale` that is replaced together with an op, if there is one.
pub struct Tail<'m>(Option<Op<'m>>);

/// For an op whose sums are to be moved about. If only a `rescale` reads them, that comes first,
/// and fewer bytes move. `None` for other sums of 48 bits, which no op can move.
pub fn patch_with_tail(op: Op<'_>) -> Option<(Patch, Tail<'_>)> {
    let alone = integer_patch(op)?;
    let bits = op.ty().number()?.bits();
    let Some(rescale) = sole_rescale(op).filter(|_| bits >= 32) else {
        return (bits <= 32).then_some((alone, Tail(None)));
    };
    let mut patch = Patch::new(rescale);
    patch.subject = op.id;
    Some((patch, Tail(Some(rescale))))
}

impl Tail<'_> {
    pub fn apply(&self, patch: &mut Patch, sums: Planned) -> Planned {
        let Some(rescale) = self.0 else { return sums };
        let zero = Scalar::from_int(sums.element(), 0);
        let ty = rescale.ty().with_shape(&sums.shape());
        let new = NewOp::like(rescale).with_input(0, sums).with(Param::InputZp, zero);
        patch.insert(new.with_result(&ty))
    }
}

fn sole_rescale(op: Op<'_>) -> Option<Op<'_>> {
    let sums = op.result();
    let user = sums.sole_user()?;
    let is_rescale = user.kind() == OpKind::Rescale && user.input(0) == sums;
    (is_rescale && user.result().block() == sums.block()).then_some(user)
}
