//! The greedy worklist driver, and the one gate that every pattern's edit passes.
//! Knows nothing of any particular pattern.

mod constants;
mod twins;

use std::collections::VecDeque;

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use crate::diagnostic::Result;
use crate::dialect::{Builder, Expr, Family, Module, NewOp, Op, OpKind};
use crate::ir::{Attrs, OpId, ValueId};
use crate::tensor::Tensor;
pub use twins::Twins;

/// The edit that a pattern asks for. A pattern only reads, so declining cannot leave half a change.
pub enum Rewrite {
    /// One replacement for each result. One of a more exact type gets a `tensor.cast`.
    Replace(SmallVec<[Expr; 1]>),
    /// Turns an op of one result and no regions into a constant of that type. It is the commonest
    /// edit, and this way it makes no op and moves no use.
    Constant(Tensor),
    /// Keeps the op, with its attributes and regions.
    SetOperands(Vec<ValueId>),
    /// Keeps the op, with these operands and attributes in place of its own.
    Amend(Vec<Expr>, Attrs),
}

impl Rewrite {
    pub fn with(replacement: impl Into<Expr>) -> Option<Self> {
        Some(Self::Replace([replacement.into()].into()))
    }
}

/// Why a run of the driver stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Converged,
    HitIterationLimit,
}

pub const MAX_ITERATIONS: usize = 10;

/// Patterns that undo each other must end in a report, not in a hang.
const MAX_EDITS_PER_OP: usize = 1000;

/// An op with this many operands waits for all others, so that it is not read again for each one.
const WIDE: usize = 32;

/// Runs `pattern` to a fixed point.
pub fn apply(module: &mut Module, mut pattern: impl FnMut(Op) -> Option<Rewrite>) -> Outcome {
    iterate(module, MAX_ITERATIONS, |rewriter| _ = rewriter.sweep(&mut pattern))
}

/// Merges and hoists constants, and erases dead ops.
pub fn tidy(module: &mut Module) {
    apply(module, |_| None);
}

/// Merges and hoists constants and then runs `iteration`, until that changes nothing.
pub fn iterate(
    module: &mut Module,
    limit: usize,
    mut iteration: impl FnMut(&mut Rewriter),
) -> Outcome {
    let mut rewriter = Rewriter::new(module);
    for _ in 0..limit {
        constants::merge_and_hoist(rewriter.module);
        let before = rewriter.edits;
        iteration(&mut rewriter);
        if rewriter.edits == before {
            return Outcome::Converged;
        }
    }
    Outcome::HitIterationLimit
}

pub struct Rewriter<'m> {
    module: &'m mut Module,
    /// The last is visited next.
    worklist: VecDeque<OpId>,
    queued: SecondaryMap<OpId, bool>,
    edits: usize,
}

impl<'m> Rewriter<'m> {
    pub fn new(module: &'m mut Module) -> Self {
        Self { module, worklist: VecDeque::new(), queued: SecondaryMap::new(), edits: 0 }
    }

    pub fn module(&self) -> &Module {
        self.module
    }

    /// Erases each op if it is dead and else offers it to `pattern`, and visits it again whenever
    /// its surroundings change. Returns whether anything did.
    ///
    /// It goes top-down, so that a chain of replacements moves each use only once.
    pub fn sweep(&mut self, mut pattern: impl FnMut(Op) -> Option<Rewrite>) -> bool {
        self.worklist = self.module.op_ids().into();
        self.worklist.make_contiguous().reverse();
        self.queued = self.module.op_table();
        self.worklist.iter().for_each(|&op| self.queued[op] = true);
        let (before, limit) =
            (self.edits, self.edits + MAX_EDITS_PER_OP * (self.worklist.len() + 1));
        while let Some(id) = self.worklist.pop_back() {
            self.queued[id] = false;
            if !self.module.is_live(id) || self.edits > limit {
                continue;
            }
            let op = self.module.op(id);
            if op.is_dead() {
                self.erase(id);
            } else if let Some(rewrite) = pattern(op) {
                // A rewrite that this release does not allow is one that does not apply.
                let _ = self.rewrite(id, rewrite);
            }
        }
        self.edits != before
    }

    /// Fails, and changes nothing, if the module's release cannot express the result or rejects it.
    pub fn rewrite(&mut self, op: OpId, rewrite: Rewrite) -> Result<()> {
        match rewrite {
            Rewrite::SetOperands(operands) => {
                self.amend(op, &operands, self.module[op].attrs.clone())?
            }
            Rewrite::Amend(operands, attrs) => {
                let first = self.module.next_op_id();
                let operands =
                    self.build(op, operands, |builder, operand| builder.value(operand))?;
                self.amend(op, &operands, attrs).inspect_err(|_| self.module.erase_since(first))?;
            }
            Rewrite::Constant(tensor) => {
                let result = self.module.op(op).result();
                if result.parameter_users().next().is_some() {
                    return self.rewrite(
                        op,
                        Rewrite::Replace([Expr::Constant(tensor, result.ty())].into()),
                    );
                }
                self.make_constant(op, tensor);
            }
            Rewrite::Replace(replacements) => {
                let (results, first) = (self.module[op].results(), self.module.next_op_id());
                let values =
                    self.build(op, results.clone().zip(replacements), build_replacement)?;
                for (result, &value) in results.clone().zip(&values) {
                    self.module
                        .check_as_parameter(result, value)
                        .inspect_err(|_| self.module.erase_since(first))?;
                }
                for (result, value) in results.zip(values) {
                    self.queue_users(result);
                    self.module.replace_uses(result, value);
                }
                self.erase(op);
            }
        }
        Ok(())
    }

    fn make_constant(&mut self, op: OpId, tensor: Tensor) {
        let former: SmallVec<[ValueId; 4]> = self.module[op].operands().collect();
        Builder::before(self.module, op).overwrite_with_constant(op, tensor);
        self.queue(op);
        self.queue_users(self.module.op(op).result().id);
        former.into_iter().for_each(|operand| self.queue_neighbours(operand));
        self.edits += 1;
    }

    fn amend(&mut self, op: OpId, operands: &[ValueId], attrs: Attrs) -> Result<()> {
        let former: Vec<_> = self.module[op].operands().collect();
        let former_attrs = std::mem::replace(&mut self.module[op].attrs, attrs);
        self.module.set_operands(op, operands);
        if let Err(error) = self.module.op(op).verify() {
            self.module[op].attrs = former_attrs;
            self.module.set_operands(op, &former);
            return Err(error);
        }
        former.into_iter().for_each(|operand| self.queue_neighbours(operand));
        self.module[op].results().for_each(|result| self.queue_users(result));
        self.queue(op);
        self.edits += 1;
        Ok(())
    }

    /// Builds a value for each item, before `op`. If one fails, nothing of them is left.
    fn build<Item>(
        &mut self,
        op: OpId,
        items: impl IntoIterator<Item = Item>,
        build: impl Fn(&mut Builder, Item) -> Result<ValueId>,
    ) -> Result<SmallVec<[ValueId; 2]>> {
        let first = self.module.next_op_id();
        let mut builder = Builder::before(self.module, op);
        let values: Result<_> = items.into_iter().map(|item| build(&mut builder, item)).collect();
        let created = self.module.newest_until(first).map(|op| self.module.op(op));
        // A constant is valid by construction, and most rewrites make nothing else.
        let verdict = created.filter(|op| op.family() != Family::Constant).try_for_each(Op::verify);
        let values = values
            .and_then(|values| verdict.map(|()| values))
            .inspect_err(|_| self.module.erase_since(first))?;
        self.module.newest_until(first).for_each(|created| self.queue(created));
        Ok(values)
    }

    /// `op`'s results must have no users left.
    pub fn erase(&mut self, op: OpId) {
        let mut operands: SmallVec<[ValueId; 4]> = self.module[op].operands().collect();
        for nested in self.module.descendants(op) {
            operands.extend(self.module[nested].operands());
        }
        self.module.erase(op);
        operands.into_iter().for_each(|operand| self.queue_neighbours(operand));
        self.edits += 1;
    }

    /// A value that lost a use may now be dead, or have a single user.
    fn queue_neighbours(&mut self, value: ValueId) {
        if self.module.users(value).len() <= 2 {
            self.queue_users(value);
            self.module.value(value).op().map(|op| op.id).into_iter().for_each(|op| self.queue(op));
        }
    }

    fn queue_users(&mut self, value: ValueId) {
        let users: SmallVec<[OpId; 4]> =
            self.module.users(value).filter(|&user| !self.queued[user]).collect();
        users.into_iter().for_each(|user| self.queue(user));
    }

    fn queue(&mut self, op: OpId) {
        if !std::mem::replace(&mut self.queued[op], true) {
            match self.module[op].operands().len() {
                ..WIDE => self.worklist.push_back(op),
                WIDE.. => self.worklist.push_front(op),
            }
        }
    }
}

fn build_replacement(builder: &mut Builder, (result, new): (ValueId, Expr)) -> Result<ValueId> {
    let (value, ty) = (builder.value(new)?, builder.module.type_of(result));
    if builder.module.type_of(value) == ty {
        Ok(value)
    } else {
        builder.value(NewOp::new(OpKind::TensorCast, [value], ty))
    }
}
