//! The ops that are to replace one op, added step by step.

use crate::dialect::{NewOp, Op, OpKind, Param, Value};
use crate::passes::analyses::movable_shape;
use crate::rewrite::{Edit, Patch, Planned};
use crate::tensor::{ElementType, Scalar, Shape};

/// All its tensors are integers of static sizes, and none is empty.
pub struct Sketch<'m> {
    pub patch: Patch,
    /// The `rescale` that is replaced together with the op.
    rescale: Option<Op<'m>>,
}

impl<'m> Sketch<'m> {
    pub fn of(op: Op) -> Option<Self> {
        let is_plain = |value: Value| {
            movable_shape(value.ty()).is_some()
                && matches!(value.ty().number(), Some(ElementType::Signless(_)))
        };
        let are_plain = op.inputs().chain(op.results()).all(is_plain);
        are_plain.then(|| Self { patch: Patch::new(op), rescale: None })
    }

    /// For an op whose sums are to be moved about. If only a `rescale` reads them, that comes first,
    /// and fewer bytes move. `None` for other sums of 48 bits, which no op can move.
    pub fn with_rescale(op: Op<'m>) -> Option<Self> {
        let sketch = Self::of(op)?;
        let bits = op.ty().number()?.bits();
        match sole_rescale(op).filter(|_| bits >= 32) {
            Some(rescale) => {
                let mut patch = Patch::new(rescale);
                patch.subject = op.id;
                Some(Self { patch, rescale: Some(rescale) })
            }
            None => (bits <= 32).then_some(sketch),
        }
    }

    pub fn add(&mut self, new: NewOp) -> Planned {
        self.patch.insert(new)
    }

    /// Applies the rescale that the sketch has taken over, if there is one.
    pub fn rescale(&mut self, sums: Planned) -> Planned {
        let Some(rescale) = self.rescale else { return sums };
        let zero = Scalar::from_int(element(&sums), 0);
        let ty = rescale.ty().with_shape(&shape(&sums));
        self.add(
            NewOp::like(rescale).with_input(0, sums).with(Param::InputZp, zero).with_result(&ty),
        )
    }

    pub fn finish(self, result: Planned) -> Option<Patch> {
        Some(self.patch.finish(Edit::replace(result)))
    }
}

fn sole_rescale(op: Op<'_>) -> Option<Op<'_>> {
    let sums = op.result();
    let user = sums.users().next().filter(|_| sums.users().len() == 1)?;
    let is_rescale = user.kind() == OpKind::Rescale && user.input(0) == sums;
    (is_rescale && user.result().block() == sums.block()).then_some(user)
}

pub fn shape(value: &Planned) -> Shape {
    value.ty.static_shape().expect("a sketch has static sizes")
}

pub fn element(value: &Planned) -> ElementType {
    value.ty.number().expect("a sketch has integers")
}

/// The shape of `value`, with another size on one axis.
pub fn shape_with(value: &Planned, axis: usize, size: usize) -> Shape {
    let mut sizes = shape(value);
    sizes[axis] = size;
    sizes
}
