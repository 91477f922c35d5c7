//! Where refined values meet what has a fixed type: signatures, calls and ops of other dialects.

use foldhash::HashSet;

use super::{Inference, refined, widened};
use crate::diagnostic::Result;
use crate::dialect::{Op, OpKind, Param, Value};
use crate::ir::{Attr, OpId, Type};
use crate::passes::legalize::casts::Casts;

impl Inference<'_> {
    /// An order in which a call already sees its callee's new results, unless it is recursive.
    pub(super) fn callees_first(&self, functions: &[OpId]) -> Vec<OpId> {
        let mut waiting: HashSet<_> = functions.iter().copied().collect();
        let mut stack: Vec<_> = functions.iter().rev().map(|&id| (id, false)).collect();
        let mut order = Vec::new();
        while let Some((function, is_ready)) = stack.pop() {
            if is_ready {
                order.push(function);
            } else if waiting.remove(&function) {
                stack.push((function, true));
                let ops = self.module.descendants(function);
                stack.extend(ops.iter().filter_map(|op| Some((*self.callees.get(op)?, false))));
            }
        }
        order
    }

    pub(super) fn update_signature(&mut self, id: OpId) {
        let function = self.module.op(id);
        let Some(body) = function.body(0) else { return };
        let inputs = self.module.arguments(body).iter().map(|&it| self.module.type_of(it));
        let mut results = function.signature().1.to_vec();
        if self.options.refines_results {
            let returned = self.exits(id, OpKind::Return).into_iter().reduce(widened);
            for (result, ty) in results.iter_mut().zip(returned.unwrap_or_default()) {
                *result = refined(result, ty.dims()).unwrap_or(result.clone());
            }
        }
        let signature = Type::function(inputs.cloned().collect(), results);
        self.module.set_param(id, Param::FunctionType, Attr::Type(signature));
    }

    /// Casts each value back for the users that cannot take its new type.
    pub(super) fn mend_uses(&mut self) {
        let ops = self.module.op_ids();
        ops.iter().for_each(|&op| self.visit_call(op));
        let mut casts = Casts::new(OpKind::TensorCast);
        // Backwards, so that a conditional is checked with its branches already mended.
        for &id in ops.iter().rev() {
            let check = match self.module.op(id).kind() {
                OpKind::CondIf => self.verify_again(id),
                _ => self.check_yield(self.module.op(id)),
            };
            if let Err(conflict) = check {
                self.conflicts.insert(id, conflict);
            }
            let types = self.operand_types(self.module.op(id));
            casts.adapt_operands(self.module, id, &types);
        }
        ops.into_iter().for_each(|op| self.drop_if_idle_cast(op));
    }

    fn check_yield(&self, op: Op) -> Result<()> {
        let gives_results = |parent: &Op| match parent.kind() {
            OpKind::WhileLoop => parent.body(1) == self.module.block_of(op.id),
            kind => kind == OpKind::CondIf,
        };
        let Some(parent) = op.parent().filter(|it| op.kind() == OpKind::Yield && gives_results(it))
        else {
            return Ok(());
        };
        let is_at_odds = |(operand, result): &(Value, Value)| {
            self.declared.contains_key(&operand.id)
                && !operand.ty().has_compatible_shape(result.ty())
        };
        op.operands().zip(parent.results()).find(is_at_odds).map_or(Ok(()), |(operand, result)| {
            Err(op.error(format_args!("expected {}, found {}", result.ty(), operand.ty())))
        })
    }

    /// The types that `op` needs its operands to have.
    fn operand_types(&self, op: Op) -> Vec<Type> {
        let former = || op.operands().map(|operand| self.declared_type(operand.id)).collect();
        let callee = self.callees.get(&op.id).map(|&callee| self.module.op(callee));
        match (op.kind(), callee.or_else(|| op.parent())) {
            _ if self.conflicts.contains_key(&op.id) => former(),
            (OpKind::Call, Some(callee)) => callee.signature().0.to_vec(),
            (OpKind::Return, Some(function)) => function.signature().1.to_vec(),
            (OpKind::Yield, Some(parent)) if !parent.def().is_tosa() => former(),
            (OpKind::WhileLoop, _) => self.loop_operand_types(op),
            (kind, _) if op.def().is_tosa() || kind == OpKind::TensorCast => {
                op.operands().map(Value::ty).cloned().collect()
            }
            _ => former(),
        }
    }

    /// The text of a loop gives the condition's arguments the types of its operands.
    fn loop_operand_types(&self, op: Op) -> Vec<Type> {
        let arguments = op.body(0).map(|block| self.module.arguments(block)).unwrap_or_default();
        let one = |(operand, &argument): (Value, &_)| {
            let is_matched = self.declared_type(operand.id) == self.declared_type(argument);
            self.module.type_of(if is_matched { argument } else { operand.id })
        };
        op.operands().zip(arguments).map(one).cloned().collect()
    }

    /// Erases a cast that inference has left with nothing to do.
    fn drop_if_idle_cast(&mut self, id: OpId) {
        let op = self.module.op(id);
        if op.kind() != OpKind::TensorCast || op.input(0).ty() != op.ty() {
            return;
        }
        let input = op.input(0).id;
        let result = op.result().id;
        if self.declared.contains_key(&input) || self.declared.contains_key(&result) {
            self.module.replace_uses(result, input);
            self.module.erase(id);
        }
    }
}
