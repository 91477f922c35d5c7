//! Permutations of axes.

use smallvec::SmallVec;

use crate::dialect::shape::is_reshape_target;
use crate::dialect::{Op, OpKind, Param, shape};
use crate::ir::Type;
use crate::passes::analyses::plain_dims;

/// Axis `i` of the result is axis `self.0[i]` of the input.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Perms(SmallVec<[usize; 6]>);

impl Perms {
    pub fn new(axes: Vec<usize>) -> Self {
        Self(axes.into())
    }

    /// `None` unless `op` is a transpose whose permutation is known and fits its types.
    pub fn of(op: Op) -> Option<Self> {
        if op.kind() != OpKind::Transpose {
            return None;
        }
        let perms = Self(op.sizes(Param::Perms)?.into());
        let input = op.input(0).ty();
        let rank = plain_dims(input)?.len();
        let is_valid = perms.0.len() == rank
            && (0..rank).all(|axis| perms.0.contains(&axis))
            && plain_dims(op.ty()).is_some()
            && op.ty().element() == input.element()
            && op.ty().has_compatible_shape(&perms.ty(input));
        is_valid.then_some(perms)
    }

    pub fn inverse(&self) -> Self {
        Self::new(shape::inverse(&self.0))
    }

    /// This permutation followed by `next`.
    pub fn then(&self, next: &Self) -> Self {
        Self(next.apply(&self.0).into())
    }

    pub fn is_identity(&self) -> bool {
        self.0.iter().copied().eq(0..self.0.len())
    }

    /// Whether a reshape can do the same to a `ty`.
    pub fn is_reshape_of(&self, ty: &Type) -> bool {
        let dims = ty.dims().unwrap_or_default();
        is_reshape_target(dims) && shape::keeps_order(dims, &self.0)
    }

    pub fn axes(&self) -> &[usize] {
        &self.0
    }

    /// Reorders a list that has an item for each axis.
    pub fn apply<T: Copy>(&self, items: &[T]) -> Vec<T> {
        self.0.iter().map(|&axis| items[axis]).collect()
    }

    pub fn ty(&self, ty: &Type) -> Type {
        ty.with_dims(ty.dims().map(|dims| self.apply(dims)))
    }
}
