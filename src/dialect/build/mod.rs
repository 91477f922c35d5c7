//! Turns a [`NewOp`] into ops of the module's release.

mod numbers;
mod operand;
mod parts;
mod results;

use super::{Expr, Module, NewOp, OpKind, Opcode};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Attrs, BlockId, Definition, Elements, OpId, Origin, Type, ValueId};
use crate::tensor::Tensor;
use parts::OpParts;

/// Inserts ops at one place. It fails only if the release cannot express one.
pub struct Builder<'m> {
    pub module: &'m mut Module,
    block: BlockId,
    next: Option<OpId>,
    origin: Origin,
}

impl<'m> Builder<'m> {
    /// Inserts before `op`, with its origin.
    pub fn before(module: &'m mut Module, op: OpId) -> Self {
        let block = module.block_of(op).expect("the op is in a block");
        Self { block, next: Some(op), origin: module[op].origin.clone(), module }
    }

    /// Inserts into `block`, before `next` or else at the end.
    pub fn at(module: &'m mut Module, block: BlockId, next: Option<OpId>, origin: Origin) -> Self {
        Self { module, block, next, origin }
    }

    /// Inserts right after `value`'s definition, where all its users can see the result.
    pub fn after_definition(module: &'m mut Module, value: ValueId, origin: Origin) -> Self {
        let (block, next) = match module.definition(value) {
            Definition::Result(op) => {
                (module.block_of(op).expect("a used op is in a block"), module.next_op(op))
            }
            Definition::Argument(block) => (block, module.first_op(block)),
            Definition::Pending => unreachable!("a reader resolves every value"),
        };
        Self::at(module, block, next, origin)
    }

    /// Inserts an op exactly as given.
    pub fn insert(
        &mut self,
        kind: OpKind,
        operands: &[ValueId],
        results: &[Type],
        attrs: Attrs,
    ) -> OpId {
        let opcode = Opcode { op: kind, release: self.module.release };
        let op = self.module.create_op(
            opcode,
            operands,
            results.iter().cloned(),
            attrs,
            self.origin.clone(),
        );
        self.module.place(op, self.block, self.next);
        op
    }

    /// Like [`Self::insert`], for an op of one result.
    pub fn insert_value(
        &mut self,
        kind: OpKind,
        operands: &[ValueId],
        ty: &Type,
        attrs: Attrs,
    ) -> ValueId {
        let op = self.insert(kind, operands, std::slice::from_ref(ty), attrs);
        self.module.op(op).result().id
    }

    pub fn value(&mut self, expr: impl Into<Expr>) -> Result<ValueId> {
        match expr.into() {
            Expr::Value(value) => Ok(value),
            Expr::Constant(tensor, ty) => Ok(self.constant(tensor, &ty)),
            Expr::Op(new) => self.op(*new).map(|op| self.module.op(op).result().id),
            Expr::Planned(_) => unreachable!("whoever plans an op resolves it before building"),
            Expr::Attr(attr) => {
                Err(Diagnostic::new(self.origin.position, format!("{attr} is not a value")))
            }
        }
    }

    pub fn constant(&mut self, tensor: Tensor, ty: &Type) -> ValueId {
        let (kind, attrs) = self.constant_parts(tensor, ty);
        self.insert_value(kind, &[], ty, attrs)
    }

    fn constant_parts(&self, tensor: Tensor, ty: &Type) -> (OpKind, Attrs) {
        let tensor = tensor.stored_in(&self.module.workspace);
        let (kind, elements) = match self.module.release.storage_of(ty) {
            _ if ty.shape_length().is_some() => (OpKind::ConstShape, Elements::dense(tensor)),
            Some(storage) if ty.quantized().is_some() => {
                (OpKind::Const, Elements::dense(tensor.reinterpreted(storage)))
            }
            _ => (OpKind::Const, Elements::of_type(ty, tensor)),
        };
        let mut attrs = Attrs::default();
        if let Some(slot) = kind.def().slots(self.module.release).next() {
            attrs.set(slot.name, elements.into());
        }
        (kind, attrs)
    }

    pub fn op(&mut self, new: NewOp) -> Result<OpId> {
        let OpParts { kind, operands, results, attrs, .. } = OpParts::of(new, self)?;
        Ok(self.insert(kind, &operands, &results, attrs))
    }

    /// Makes `op` into `new`. It keeps its results, its regions and its place.
    pub fn overwrite(&mut self, op: OpId, new: NewOp) -> Result<()> {
        let OpParts { kind, operands, attrs, .. } = OpParts::of(new, self)?;
        self.redefine(op, kind, &operands, attrs);
        Ok(())
    }

    /// Like [`Self::overwrite`], for an op of one result and no regions.
    pub fn overwrite_with_constant(&mut self, op: OpId, tensor: Tensor) {
        let (kind, attrs) = self.constant_parts(tensor, self.module.op(op).ty());
        self.redefine(op, kind, &[], attrs);
    }

    fn redefine(&mut self, op: OpId, kind: OpKind, operands: &[ValueId], attrs: Attrs) {
        self.module.set_operands(op, operands);
        self.module[op].kind = Opcode { op: kind, release: self.module.release };
        self.module.replace_attrs(op, attrs);
    }
}
