//! Shorthand for passes that build ops one after another.
//! Each step gives `None` if the types or the release do not allow it, and omits an op that would
//! do nothing.

use crate::dialect::shape::is_reshape_target;
use crate::dialect::{Builder, Expr, Module, NewOp, OpKind, Param, sizes};
use crate::eval;
use crate::ir::{Definition, Dim, Origin, Type, ValueId};
use crate::tensor::{ElementType, Scalar, Tensor};

impl<'m> Builder<'m> {
    /// Inserts right after `value`'s definition, where all its users can see the result.
    pub(crate) fn after_definition(module: &'m mut Module, value: ValueId, origin: Origin) -> Self {
        let (block, next) = match module.definition(value) {
            Definition::Result(op) => {
                (module.block_of(op).expect("a used op is in a block"), module.next_op(op))
            }
            Definition::Argument(block) => (block, module.first_op(block)),
            Definition::Pending => unreachable!("the parser resolves every value"),
        };
        Self::at(module, block, next, origin)
    }

    /// Runs `steps`, and erases the ops that they built if they give up.
    pub(crate) fn attempt<T>(&mut self, steps: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let first = self.module.next_op_id();
        let outcome = steps(self);
        if outcome.is_none() {
            self.module.erase_since(first);
        }
        outcome
    }

    /// What an op on constants would give. Nothing is left in the graph.
    pub(crate) fn evaluate(&mut self, new: NewOp) -> Option<Tensor> {
        let first = self.module.next_op_id();
        let result = self.op(new).ok().and_then(|id| eval::known_result(self.module.op(id)));
        self.module.erase_since(first);
        result
    }

    /// `value`, if the release accepts its op. Some refuse a mix of exact and vague types.
    pub(crate) fn verified(&self, value: ValueId) -> Option<ValueId> {
        self.module.value(value).op()?.verify().is_ok().then_some(value)
    }

    /// An op with the element type of its first input and the shape that its rule gives.
    pub(crate) fn derive<const N: usize>(
        &mut self,
        kind: OpKind,
        inputs: [ValueId; N],
        with_params: impl FnOnce(NewOp) -> NewOp,
    ) -> Option<ValueId> {
        let like = self.module.type_of(inputs[0]);
        self.value(with_params(NewOp::inferred(kind, inputs, like))).ok()
    }

    /// A constant of one element that broadcasts against a tensor of type `like`.
    pub(crate) fn broadcastable(&mut self, number: Scalar, like: Type) -> ValueId {
        let shape = vec![1; like.rank().unwrap_or(0)];
        self.constant(Tensor::splat(number, &shape), Type::static_tensor(&shape, like.element()))
    }

    pub(crate) fn reshape_to(&mut self, value: ValueId, dims: &[Dim]) -> Option<ValueId> {
        let ty = self.module.type_of(value);
        if ty.dims() == Some(dims) {
            return Some(value);
        }
        if !is_reshape_target(dims) || ty.is_per_axis() {
            return None;
        }
        let reshape = NewOp::new(OpKind::Reshape, [value], ty.with_dims(Some(dims.to_vec())));
        self.value(reshape.with(Param::Shape, sizes(dims))).ok()
    }

    /// `padding` has the sizes before and after each dimension.
    pub(crate) fn pad_with(
        &mut self,
        value: ValueId,
        padding: &[usize],
        fill: Scalar,
    ) -> Option<ValueId> {
        self.pad(value, padding, ElementType::I64, fill, |fill| {
            Expr::Constant(fill.into(), Type::static_tensor(&[], fill.ty()))
        })
    }

    /// The same pad, in the spelling that old releases have for one that fills with a zero point.
    pub(crate) fn pad_with_zero_point(
        &mut self,
        value: ValueId,
        padding: &[usize],
        zero_point: Scalar,
    ) -> Option<ValueId> {
        self.pad(value, padding, ElementType::I32, zero_point, Expr::from)
    }

    fn pad(
        &mut self,
        value: ValueId,
        padding: &[usize],
        size_type: ElementType,
        fill: Scalar,
        spell: fn(Scalar) -> Expr,
    ) -> Option<ValueId> {
        if padding.iter().all(|&size| size == 0) {
            return Some(value);
        }
        let sizes = padding.iter().map(|&size| i32::try_from(size).ok().map(i64::from));
        let sizes = Tensor::from_ints(size_type, &sizes.collect::<Option<Vec<_>>>()?);
        // An old zero point need not fit the type that it belongs to.
        let stored = fill.saturate_to(self.module.type_of(value).storage()?);
        if stored.to_float() != fill.to_float() {
            return None;
        }
        self.derive(OpKind::Pad, [value], |pad| {
            pad.with(Param::Padding, Expr::constant(sizes, size_type.into()))
                .with(Param::PadConst, spell(stored))
        })
    }
}
