//! The forward walk that carries shapes from operands to results, and through regions.

use super::{Inference, widened};
use crate::diagnostic::Result;
use crate::dialect::{Builder, Family, OpKind, Value, shape};
use crate::eval::known_result;
use crate::ir::{OpId, Type, ValueId};
use crate::passes::rules::strides;

/// A loop whose types still change after this many rounds keeps those that it declares.
const MAX_ROUNDS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Round {
    /// A loop around the op may yet widen its types, so no op may be rewritten.
    Tentative,
    Final,
}

/// What a loop's values have been seen to be. It outlives a round of an enclosing loop and only
/// ever widens, so nested loops add their rounds up rather than multiply them.
pub struct Loop {
    carried: Vec<Type>,
    rounds: usize,
}

impl Inference<'_> {
    pub(super) fn visit_regions(&mut self, op: OpId, round: Round) {
        for block in self.module.blocks_in(op).collect::<Vec<_>>() {
            let mut next = self.module.first_op(block);
            while let Some(op) = next {
                next = self.module.next_op(op);
                self.visit(op, round);
            }
        }
    }

    fn visit(&mut self, id: OpId, round: Round) {
        let op = self.module.op(id);
        match (op.kind(), op.family()) {
            (OpKind::CondIf, _) => self.visit_if(id, round),
            (OpKind::WhileLoop, _) => self.visit_loop(id, round),
            (OpKind::Call, _) => self.visit_call(id),
            (_, Family::Shape) if self.options.folds_shapes && round == Round::Final => {
                self.fold_shape(id);
            }
            (kind, _) if op.def().is_tosa() || kind == OpKind::TensorCast => {
                self.visit_plain(id, round)
            }
            _ => {}
        }
    }

    fn visit_plain(&mut self, id: OpId, round: Round) {
        self.conflicts.remove(&id);
        if let Err(conflict) = self.refine_results(id).and_then(|()| self.settle(id, round)) {
            self.module[id].results().for_each(|result| _ = self.refine(result, None));
            // An op that made no sense before any type changed is left as it is.
            if self.module[id].operands().any(|operand| self.declared.contains_key(&operand)) {
                self.conflicts.insert(id, conflict);
            }
        }
    }

    /// Trims a window that the new sizes do not fit, and verifies the op.
    fn settle(&mut self, id: OpId, round: Round) -> Result<()> {
        if self.options.trims_windows
            && let Some(trimmed) = strides::trimmed(self.module.op(id))
        {
            if round == Round::Tentative {
                return Ok(());
            }
            Builder::before(self.module, id).overwrite(id, trimmed)?;
        }
        self.verify_again(id)
    }

    /// Exact shapes bring rules into play that dynamic ones escaped, such as a stride that must divide.
    pub(super) fn verify_again(&self, id: OpId) -> Result<()> {
        let op = self.module.op(id);
        if op.operands().chain(op.results()).any(|it| self.declared.contains_key(&it.id)) {
            op.verify()
        } else {
            Ok(())
        }
    }

    fn refine_results(&mut self, id: OpId) -> Result<()> {
        for (index, result) in self.module[id].results().enumerate() {
            self.refine(result, None);
            let op = self.module.op(id);
            let dims = shape::infer_result(op, index).map_err(|why| op.error(why))?;
            if !self.refine(result, dims.as_deref()) {
                let declared = self.module.type_of(result);
                return Err(self.module.op(id).error(format_args!(
                    "the result is declared as {declared}, but its operands make it {}",
                    declared.with_dims(dims)
                )));
            }
        }
        Ok(())
    }

    /// A call has exactly its callee's result types.
    pub(super) fn visit_call(&mut self, id: OpId) {
        if let Some(&callee) = self.callees.get(&id) {
            let results = self.module.op(callee).signature().1.to_vec();
            self.refine_all(self.module[id].results(), &results);
        }
    }

    fn visit_if(&mut self, id: OpId, round: Round) {
        let inputs: Vec<_> =
            self.module.op(id).operands().skip(1).map(|it| it.ty().clone()).collect();
        self.refine_arguments(id, &inputs);
        self.visit_regions(id, round);
        let yielded = self.exits(id, OpKind::Yield).into_iter().reduce(widened);
        self.refine_all(self.module[id].results(), &yielded.unwrap_or_default());
    }

    /// Assumes that the body keeps the shapes that enter it, and widens them until that is true.
    fn visit_loop(&mut self, id: OpId, round: Round) {
        let entering = |(input, result): (Value, Value)| {
            let fits = input.ty().has_compatible_shape(&self.declared_type(result.id));
            if fits { input.ty().clone() } else { self.declared_type(input.id) }
        };
        let op = self.module.op(id);
        let inputs: Vec<_> = op.operands().zip(op.results()).map(entering).collect();
        let mut state = match self.loops.remove(&id) {
            Some(Loop { carried, rounds }) => Loop { carried: widened(carried, inputs), rounds },
            None => Loop { carried: inputs, rounds: 0 },
        };
        loop {
            self.refine_arguments(id, &state.carried);
            self.visit_regions(id, Round::Tentative);
            let yielded = self.exits(id, OpKind::Yield).pop().unwrap_or_default();
            let next = widened(state.carried.clone(), yielded);
            if next == state.carried {
                break;
            }
            state.rounds += 1;
            state.carried = if state.rounds < MAX_ROUNDS {
                next
            } else {
                self.journal.hit_limit(
                    self.module.op(id),
                    format_args!("{MAX_ROUNDS} rounds of shape inference"),
                );
                next.into_iter().map(|ty| ty.with_dims(None)).collect()
            };
        }
        if round == Round::Final && (self.options.folds_shapes || self.options.trims_windows) {
            self.visit_regions(id, round);
        }
        self.refine_all(self.module[id].results(), &state.carried);
        self.loops.insert(id, state);
    }

    fn refine_arguments(&mut self, id: OpId, types: &[Type]) {
        for block in self.module.blocks_in(id).collect::<Vec<_>>() {
            self.refine_all(self.module.arguments(block).to_vec(), types);
        }
    }

    /// Values beyond the end of `types` get their declared type.
    fn refine_all(&mut self, values: impl IntoIterator<Item = ValueId>, types: &[Type]) {
        for (index, value) in values.into_iter().enumerate() {
            self.refine(value, types.get(index).and_then(|ty| ty.dims()));
        }
    }

    fn fold_shape(&mut self, id: OpId) {
        let op = self.module.op(id);
        let Some(sizes) = known_result(op) else { return };
        let ty = op.ty().clone();
        let producers: Vec<_> = op.operands().filter_map(|it| Some(it.op()?.id)).collect();
        let constant = Builder::before(self.module, id).constant(sizes, &ty);
        if let Err(conflict) =
            self.module.check_as_parameter(self.module.op(id).result().id, constant)
        {
            self.conflicts.insert(id, conflict);
            return self.module.erase_if_dead(constant);
        }
        self.module.supersede(id, constant);
        for producer in producers {
            let op = self.module.op(producer);
            if op.family() == Family::Constant && op.is_dead() {
                self.module.erase(producer);
            }
        }
    }
}
