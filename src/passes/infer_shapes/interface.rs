//! Where refined values meet what has a fixed type: signatures, calls and ops of other dialects.

use super::{Inference, refined, widened};
use crate::dialect::{Op, OpKind, Param, Value};
use crate::ir::{Attr, OpId, Type};
use crate::passes::retype::{Casts, set_attr};

impl Inference<'_> {
    pub(super) fn update_signature(&mut self, id: OpId) {
        let function = self.module.op(id);
        let Some(body) = function.body(0) else { return };
        let inputs = self.module.arguments(body).iter().map(|&it| self.module.type_of(it));
        let mut results = function.signature().1.to_vec();
        if self.settings.refines_results {
            let returned = self.exits(id, OpKind::Return).into_iter().reduce(widened);
            for (result, ty) in results.iter_mut().zip(returned.unwrap_or_default()) {
                *result = refined(*result, ty.dims()).unwrap_or(*result);
            }
        }
        let signature = Type::function(inputs.collect(), results);
        set_attr(self.module, id, Param::FunctionType, Attr::Type(signature));
    }

    /// A call has exactly its callee's result types.
    pub(super) fn update_calls(&mut self) {
        for (call, callee) in self.module.callees() {
            let types = self.module.op(callee).signature().1;
            for (result, ty) in self.module[call].results().zip(types) {
                self.refine(result, ty.dims());
            }
        }
    }

    pub(super) fn insert_casts(&mut self) {
        if self.declared.is_empty() {
            return;
        }
        let (ops, callees) = (self.module.op_ids(), self.module.callees());
        let mut casts = Casts::new(OpKind::TensorCast);
        for &id in &ops {
            let op = self.module.op(id);
            let types = match callees.get(&id) {
                Some(&callee) => self.module.op(callee).signature().0.to_vec(),
                None => self.operand_types(op),
            };
            casts.adapt_operands(self.module, id, &types);
        }
        for id in ops {
            self.drop_if_idle_cast(id);
        }
    }

    /// The types that `op` needs its operands to have.
    fn operand_types(&self, op: Op) -> Vec<Type> {
        let parent = op.parent().filter(|_| op.def().is_terminator);
        let types_of = |values: &[_]| values.iter().map(|&it| self.module.type_of(it)).collect();
        let bounds: Vec<Type> = match (op.kind(), parent) {
            (OpKind::Return, Some(function)) if function.kind() == OpKind::Function => {
                return function.signature().1.to_vec();
            }
            (OpKind::Yield, Some(parent)) if parent.def().is_tosa() => {
                let is_condition = parent.kind() == OpKind::WhileLoop
                    && parent.body(0) == self.module.block_of(op.id);
                parent.results().filter(|_| !is_condition).map(|it| it.ty()).collect()
            }
            (OpKind::WhileLoop, _) => {
                op.body(0).map_or_else(Vec::new, |block| types_of(self.module.arguments(block)))
            }
            _ => Vec::new(),
        };
        let is_flexible = match op.kind() {
            OpKind::Yield => parent.is_some_and(|parent| parent.def().is_tosa()),
            kind => op.def().is_tosa() || kind == OpKind::TensorCast,
        } && !self.conflicts.contains_key(&op.id);
        let one = |(index, operand): (usize, Value)| {
            let (declared, ty) = (self.declared_type(operand.id), operand.ty());
            match bounds.get(index) {
                _ if !is_flexible => declared,
                Some(&bound) if !bound.has_compatible_shape(ty) => declared,
                // The text of a loop gives the condition's arguments the types of its operands.
                Some(&bound) if op.kind() == OpKind::WhileLoop && ty != declared => {
                    ty.with_dims(bound.dims().map(<[_]>::to_vec))
                }
                _ => ty,
            }
        };
        op.operands().enumerate().map(one).collect()
    }

    /// Erases a cast that inference has left with nothing to do.
    fn drop_if_idle_cast(&mut self, id: OpId) {
        let op = self.module.op(id);
        if op.kind() != OpKind::TensorCast || op.input(0).ty() != op.ty() {
            return;
        }
        let (input, result) = (op.input(0).id, op.result().id);
        if self.declared.contains_key(&input) || self.declared.contains_key(&result) {
            self.module.replace_uses(result, input);
            self.module.erase(id);
        }
    }
}
