//! A read-only view of a value.

use super::{Family, Module, Op, OpKind, Param};
use crate::ir::{Attr, BlockId, Definition, Origin, Resource, Type, ValueId};
use crate::tensor::{Scalar, Tensor};

#[derive(Clone, Copy)]
pub struct Value<'m> {
    module: &'m Module,
    pub id: ValueId,
}

impl<'m> Value<'m> {
    pub(super) fn new(module: &'m Module, id: ValueId) -> Self {
        Self { module, id }
    }

    pub fn ty(self) -> &'m Type {
        self.module.type_of(self.id)
    }

    /// `None` for a block argument.
    pub fn op(self) -> Option<Op<'m>> {
        let Definition::Result(op) = self.module.definition(self.id) else { return None };
        Some(self.module.op(op))
    }

    /// The block in which it is defined.
    pub fn block(self) -> Option<BlockId> {
        match self.module.definition(self.id) {
            Definition::Result(op) => self.module.block_of(op),
            Definition::Argument(block) => Some(block),
            Definition::Pending => None,
        }
    }

    /// The op that has it as a result, or as an argument of one of its blocks.
    pub fn owner(self) -> Option<Op<'m>> {
        self.op().or_else(|| Some(self.module.op(self.module.owner_of(self.block()?)?)))
    }

    /// Where it is defined.
    pub fn origin(self) -> Option<Origin> {
        if let Some(op) = self.op() {
            return Some(op.origin());
        }
        let block = self.block()?;
        let position = self.module.argument_index(block, self.id)?;
        Some(self.module.argument_origins(block)[position].clone())
    }

    pub fn producer(self, kind: OpKind) -> Option<Op<'m>> {
        self.op().filter(|op| op.kind() == kind)
    }

    /// Looks through the cast that gives a folded constant its op's less exact type.
    pub fn uncast(self) -> Self {
        self.producer(OpKind::TensorCast).map_or(self, |cast| cast.input(0))
    }

    /// One entry per use.
    pub fn users(self) -> impl ExactSizeIterator<Item = Op<'m>> + Clone {
        self.module.users(self.id).map(move |op| self.module.op(op))
    }

    /// The users that take it as a parameter rather than as data.
    pub fn parameter_users(self) -> impl Iterator<Item = Op<'m>> {
        self.users().filter(move |user| user.parameter_operands().any(|operand| operand == self))
    }

    pub fn is_unused(self) -> bool {
        self.users().len() == 0
    }

    /// The op of its only use.
    pub fn sole_user(self) -> Option<Op<'m>> {
        self.users().next().filter(|_| self.users().len() == 1)
    }

    /// Whether one op has all its uses, however many they are.
    pub fn has_one_user(self) -> bool {
        let mut users = self.module.users(self.id);
        users.next().is_some_and(|first| users.all(|user| user == first))
    }

    /// Whether a constant op defines it, be its data at hand or not.
    pub fn is_constant(self) -> bool {
        self.op().is_some_and(|op| op.family() == Family::Constant)
    }

    /// The attribute of the constant op that defines it.
    #[inline(always)]
    pub fn constant_attr(self) -> Option<&'m Attr> {
        let op = self.op().filter(|op| op.family() == Family::Constant)?;
        // Nearly always, the value is the only attribute.
        op.attrs().only().map(|(_, attr)| attr).or_else(|| op.attr(Param::Values))
    }

    /// The resource that it views, if it is such a constant.
    pub fn resource(self) -> Option<&'m Resource> {
        Some(self.constant_attr()?.as_elements()?.resource()?)
    }

    /// False for a constant whose resource something else views too.
    pub fn has_own_data(self) -> bool {
        self.resource().is_none_or(|resource| self.module.resources.uses(resource) == 1)
    }

    /// Its elements, if it is a constant whose data is at hand.
    #[inline(always)]
    pub fn constant(self) -> Option<Tensor> {
        let tensor = self.constant_attr()?.to_tensor()?;
        match self.ty().value_element() {
            Some(ty) if ty == tensor.element_type() => Some(tensor),
            // The data of a quantized constant need not have its storage type's sign.
            Some(ty) => (self.ty().quantized().is_some()
                && ty.bits() == tensor.element_type().bits())
            .then(|| tensor.reinterpreted(ty)),
            None => (self.ty().shape_length() == Some(tensor.len()))
                .then(|| tensor.reshaped(&[tensor.len()])),
        }
    }

    pub fn splat(self) -> Option<Scalar> {
        // Patterns ask this of most operands, so the usual case does not copy the tensor.
        match self.constant_attr()?.as_elements().filter(|elements| elements.ty == *self.ty()) {
            Some(elements) => elements.tensor()?.as_splat(),
            None => self.constant()?.as_splat(),
        }
    }
}

impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
