//! Adds ops of static sizes to a patch. Each works out its own type, and adds nothing if it would do
//! nothing.

mod arithmetic;
mod moves;
mod picks;

pub use picks::repeats;

use crate::dialect::{NewOp, Op};
use crate::rewrite::{Edit, Patch, Planned};
use crate::tensor::{ElementType, Shape};

/// Only for a value that a rule has found to be a tensor of numbers, with static sizes.
impl Planned {
    pub fn shape(&self) -> Shape {
        self.ty.static_shape().expect("the sizes are static")
    }

    /// Its shape, with another size on one axis.
    pub fn shape_with(&self, axis: usize, size: usize) -> Shape {
        let mut sizes = self.shape();
        sizes[axis] = size;
        sizes
    }

    pub fn element(&self) -> ElementType {
        self.ty.number().expect("the elements are numbers")
    }
}

impl Patch {
    /// Ends the patch by replacing its root.
    pub fn giving(self, replacement: Planned) -> Option<Self> {
        Some(self.finish(Edit::replace(replacement)))
    }

    /// A copy of `op`, which must not depend on its shape, that reads `x`.
    pub fn again(&mut self, op: Op, x: &Planned) -> Planned {
        self.insert(NewOp::like(op).with_input(0, x).with_result(&op.ty().with_shape(&x.shape())))
    }
}
